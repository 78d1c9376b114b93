//! Stream ids, deadlines, framing, back-pressure and closing.

use futures_util::future::{join_all, try_join_all};
use helenus::testing::{Fault, When};
use helenus::{Compression, Version};
use helenus_tests::TestDb;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpListener;

use super::*;

const NO_REPLY: Fault = Fault::NoReply { applied: false };

fn in_flight(db: &Session) -> usize {
    db.nodes().iter().map(|node| node.in_flight()).sum()
}

fn connects(server: &TestServer) -> usize {
    server.requests_matching(When::any().including_metadata().containing("USE ")).count()
}

#[tokio::test]
async fn a_late_reply_reaches_no_other_caller() {
    let (server, db) = start(1).await;
    db.execute_all([insert(1, 1), insert(2, 2)], 1).await.unwrap();
    clusterings(&db, 1).await;
    for is_cancelled in [false, true] {
        server.inject(When::read().times(1), Fault::Delay(SHORT));
        let late = select(1)
            .timeout(if is_cancelled { Duration::MAX } else { SHORT / 8 })
            .all::<(i32,)>(&db);
        assert!(!matches!(tokio::time::timeout(SHORT / 4, late).await, Ok(Ok(_))));
        // The late reply comes while this one waits, on the id that it would have reused.
        server.inject(When::read().times(1), Fault::Delay(SHORT * 2));
        assert_eq!(clusterings(&db, 2).await, [2]);
        assert_eq!(in_flight(&db), 0);
    }
}

#[tokio::test]
async fn a_timed_out_write_may_have_been_applied() {
    let (server, db) = start(1).await;
    fill(&db, 1, 1).await;
    server.inject(When::any(), NO_REPLY);
    assert!(
        assert_fails(
            insert(1, 1).timeout(SHORT).execute(&db).await,
            ErrorKind::Timeout,
            "may have been applied"
        )
        .may_have_applied()
    );
    assert!(
        !assert_fails(select(1).timeout(SHORT).all::<(i32,)>(&db).await, ErrorKind::Timeout, "")
            .may_have_applied()
    );
    assert!(db.nodes()[0].metrics().timeouts >= 1);
}

#[tokio::test]
async fn a_connection_with_too_many_held_ids_is_replaced() {
    let (server, db) = start_with(builder(), "max_in_flight=16").await;
    fill(&db, 1, 1).await;
    server.inject(When::write().times(16), NO_REPLY);
    let lost = join_all((0..16).map(|c| insert(1, c).timeout(SHORT).execute(&db))).await;
    assert!(lost.iter().all(Result::is_err));
    fill(&db, 2, 20).await;
    assert_eq!((connects(&server), in_flight(&db)), (2, 0));
}

#[tokio::test]
async fn callers_past_the_limit_wait_their_turn() {
    let (server, db) = start_with(builder(), "max_in_flight=4").await;
    fill(&db, 0, 1).await;
    increment(0).execute(&db).await.unwrap();
    server.clear_requests();
    server.node(0).pause();
    // Unconstrained, so that they get in line in their order.
    let writes = try_join_all((0..200).map(|c| insert(1, c).execute(&db)));
    let mut writes = Box::pin(tokio::task::unconstrained(writes));
    assert!(tokio::time::timeout(SHORT, &mut writes).await.is_err());
    let impatient = increment(1).timeout(SHORT / 4).execute(&db).await;
    assert!(!assert_fails(impatient, ErrorKind::Timeout, "").may_have_applied());
    server.inject(When::write().times(4), Fault::Delay(SHORT));
    server.node(0).resume();
    eventually("the first four arrived", async || server.requests().count() >= 4).await;
    assert_eq!(server.requests().count(), 4);
    writes.await.unwrap();
    let order: Vec<i32> =
        server.requests().map(|request| request.values[1].parse().unwrap()).collect();
    assert_eq!(order, Vec::from_iter(0..200));
}

#[tokio::test]
async fn large_and_many_messages_cross_every_framing() {
    let db = TestDb::new(SCHEMA).await;
    let mut rng = fastrand::Rng::with_seed(1);
    let large: String = (0..400_000).map(|_| rng.alphanumeric()).collect();
    let settings = [
        db.builder().protocol(Version::V5),
        db.builder().protocol(Version::V4),
        db.builder().protocol(Version::V5).compression(Compression::Lz4),
        db.builder().protocol(Version::V4).compression(Compression::Lz4),
        db.builder().compression(Compression::Snappy),
    ];
    for (k, builder) in (0..).zip(settings) {
        let db = builder.connect().await.unwrap();
        let size = |c: usize| if c.is_multiple_of(50) { large.len() - c } else { c };
        let write = |c| {
            query(
                "INSERT INTO t (k, c, v) VALUES (?, ?, ?)",
                (k, i32::try_from(c).unwrap(), &large[..size(c)]),
            )
        };
        db.execute_all((0..150).map(write), 150).await.unwrap();
        let read = |c| query("SELECT v FROM t WHERE k = ? AND c = ?", (k, c)).one::<(String,)>(&db);
        let values = try_join_all((0..150).map(read)).await.unwrap();
        assert!(
            values.iter().enumerate().all(|(c, (value,))| *value == large[..size(c)]),
            "setting {k}"
        );
    }
}

#[tokio::test]
async fn a_reply_may_come_a_byte_at_a_time() {
    for options in ["protocol=4", "protocol=5", "compression=lz4"] {
        let (server, db) = start_with(builder(), options).await;
        fill(&db, 1, 2).await;
        server.inject(When::read(), Fault::ByteByByte);
        assert_eq!(clusterings(&db, 1).await, [0, 1]);
    }
}

#[tokio::test]
async fn each_connection_of_a_mixed_cluster_finds_its_version() {
    let server = builder().nodes(3).start().unwrap();
    server.node(1).set_max_protocol_version(4).unwrap();
    let db = Session::connect(server.url()).await.unwrap();
    eventually("every node had answered a read", async || {
        let k = fastrand::i32(..);
        insert(k, k).execute(&db).await.unwrap();
        assert_eq!(clusterings(&db, k).await, [k]);
        (0..3).all(|node| {
            server.requests_matching(When::read().node(node)).any(|read| read.error.is_none())
        })
    })
    .await;
    let only_v5 = Session::builder().contact_point(server.node(1).address()).protocol(Version::V5);
    assert_fails(only_v5.connect().await, ErrorKind::Protocol, "protocol version");
}

/// Answers whatever each client sends first with `answer`, and keeps the connection open.
async fn answering(answer: Vec<u8>) -> (String, tokio::sync::mpsc::UnboundedReceiver<u8>) {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let (url, (versions, received)) =
        (listener.local_addr().unwrap().to_string(), tokio::sync::mpsc::unbounded_channel());
    tokio::spawn(async move {
        let mut open = Vec::new();
        while let Ok((mut socket, _)) = listener.accept().await {
            let _ = versions.send(socket.read_u8().await.unwrap());
            socket.write_all(&answer).await.unwrap();
            open.push(socket);
        }
    });
    (url, received)
}

#[tokio::test]
async fn a_refusal_that_echoes_the_version_still_steps_down() {
    let refusal = [&[0x85, 0, 0, 0, 0, 0, 0, 0, 8, 0, 0, 0, 0x0A, 0, 2][..], b"no"].concat();
    let (url, mut versions) = answering(refusal).await;
    assert_fails(Session::connect(url).await, ErrorKind::Protocol, "no");
    assert_eq!(
        [versions.try_recv().ok(), versions.try_recv().ok(), versions.try_recv().ok()],
        [Some(5), Some(4), None]
    );
}

#[tokio::test]
async fn garbage_or_silence_from_a_server_is_an_error() {
    let ready_then_garbage = [&[0x85, 0, 0, 0, 2, 0, 0, 0, 0][..], &[7; 40]].concat();
    for (answer, kind, words) in [
        (b"HTTP/1.1 400 Bad Request\r\n\r\n".to_vec(), ErrorKind::Protocol, "check the port"),
        (ready_then_garbage, ErrorKind::Protocol, "checksum"),
        (Vec::new(), ErrorKind::Timeout, "accept a connection"),
    ] {
        let (url, _versions) = answering(answer).await;
        let connect = Session::connect(format!("{url}?connect_timeout=3s"));
        let result = tokio::time::timeout(Duration::from_secs(30), connect).await;
        assert_fails(result.expect("the handshake never ended"), kind, words);
    }
}

#[tokio::test]
async fn a_heartbeat_finds_a_hung_node_and_it_is_used_again_later() {
    let (server, db) = start_with(
        builder().nodes(3),
        "heartbeat_interval=50ms&connect_timeout=3s&longest_reconnect_delay=100ms",
    )
    .await;
    until_up(&db, 3).await;
    server.node(2).pause();
    until_up(&db, 2).await;
    server.node(2).resume();
    until_up(&db, 3).await;
}

#[tokio::test]
async fn close_lets_requests_end_and_leaves_no_task() {
    let tasks = || tokio::runtime::Handle::current().metrics().num_alive_tasks();
    let (server, db) = start(3).await;
    server.inject(When::prepare(), Fault::Delay(SHORT / 4));
    server.inject(When::write(), Fault::Delay(SHORT / 4));
    let mut events = db.events();
    let (writes, ()) =
        tokio::join!(try_join_all((0..9).map(|k| increment(k).execute(&db))), db.close());
    writes.unwrap();
    assert_fails(increment(1).execute(&db).await, ErrorKind::Closed, "closed");
    assert!(tasks() == 0 && db.nodes().iter().all(|node| !node.is_up()));
    while events.next().await.is_some() {}

    drop(Session::connect(server.url()).await.unwrap());
    eventually("a dropped session's tasks ended", async || tasks() == 0).await;
}

#[test]
fn a_session_whose_runtime_is_gone_gives_errors() {
    let runtime = || tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
    let (_server, db) = runtime().block_on(start(1));
    assert_fails(runtime().block_on(insert(1, 1).execute(&db)), ErrorKind::Closed, "runtime");
}

#[tokio::test]
async fn futures_that_nobody_polls_hold_up_no_other_caller() {
    use futures_util::FutureExt;
    let (_server, db) = start_with(builder(), "max_in_flight=4").await;
    fill(&db, 1, 1).await;
    // Four are sent, the others are in line, and the last has begun a PREPARE.
    let mut forgotten: Vec<_> = (0..100).map(|c| insert(1, c).execute(&db).boxed()).collect();
    forgotten.push(increment(1).execute(&db).boxed());
    assert!(forgotten.iter_mut().all(|write| write.now_or_never().is_none()));
    fill(&db, 2, 20).await;
    increment(1).execute(&db).await.unwrap();
    try_join_all(forgotten).await.unwrap();
    assert_eq!(clusterings(&db, 1).await.len(), 100);
}
