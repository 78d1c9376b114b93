//! Where requests go.

use std::collections::BTreeSet;

use helenus::metadata::Node;
use helenus::policy::{LoadBalancer, Route};
use helenus::testing::{Fault, When};
use helenus::{Consistency, Report};
use helenus_protocol::Token;
use helenus_tests::TestDb;

use super::*;

/// The nodes that got the writes to 60 partitions.
async fn coordinators(server: &TestServer, db: &Session) -> BTreeSet<usize> {
    server.clear_requests();
    db.execute_all((0..60).map(|k| insert(k, 0).consistency(Consistency::One)), 1).await.unwrap();
    server.requests().map(|request| request.node).collect()
}

#[tokio::test]
async fn tokens_are_the_servers_for_every_tail_length_and_composite_key() {
    let db = TestDb::new("CREATE TABLE one (a blob PRIMARY KEY); CREATE TABLE two (a blob, b text, PRIMARY KEY ((a, b)))").await;
    let mut rng = fastrand::Rng::with_seed(2);
    for length in 1..=48 {
        let key: Vec<u8> = (0..length).map(|_| rng.u8(100..)).collect();
        query("INSERT INTO one (a) VALUES (?)", (&key,)).execute(&db).await.unwrap();
        query("INSERT INTO two (a, b) VALUES (?, 'é')", (&key,)).execute(&db).await.unwrap();
    }
    for (text, second) in
        [("SELECT a, token(a) FROM one", None), ("SELECT a, token(a, b) FROM two", Some("é"))]
    {
        let rows = query(text, ()).all::<(Vec<u8>, i64)>(&db).await.unwrap();
        assert_eq!(rows.len(), 48);
        for (first, token) in rows {
            let (parts, mut key): (Vec<_>, _) =
                ([&first[..]].into_iter().chain(second.map(str::as_bytes)).collect(), Vec::new());
            helenus_protocol::write_partition_key(parts, &mut key);
            assert_eq!(Token::of(&key), Token(token));
        }
    }
}

/// The test server hashes with the driver's code, so the number is from DataStax's Python driver.
#[test]
fn tail_bytes_are_signed_at_every_length() {
    let key = Vec::from_iter(200..248_u8);
    let tokens = (1..=key.len()).map(|length| Token::of(&key[..length]).0);
    assert_eq!(tokens.fold(0, |all, token| all ^ token), -2_112_089_870_655_863_834);
}

#[tokio::test]
async fn a_request_goes_to_the_node_that_holds_its_partition() {
    for replication in
        ["'SimpleStrategy', 'replication_factor': 1", "'NetworkTopologyStrategy', 'datacenter1': 1"]
    {
        let schema = format!(
            "ALTER KEYSPACE test WITH replication = {{'class': {replication}}};
             CREATE TABLE two (a int, b text, v int, PRIMARY KEY ((a, b)))"
        );
        let (server, db) = start_with(builder().nodes(4).schema(schema), "").await;
        until_up(&db, 4).await;
        for a in 0..40 {
            let report = Report::new();
            query("UPDATE two SET v = ? WHERE b = ? AND a = ?", (0, "b", a))
                .report_to(&report)
                .execute(&db)
                .await
                .unwrap();
            let token = query("SELECT token(a, b) FROM two WHERE a = ? AND b = 'b'", (a,))
                .one::<(i64,)>(&db)
                .await
                .unwrap()
                .0;
            assert_eq!(report.coordinator(), Some(db.replicas("test", token)[0].address()));
        }
        // The server agrees: without node 0, just the writes that went there are unavailable.
        server.clear_requests();
        db.execute_all((0..40).map(|k| insert(k, 0)), 1).await.unwrap();
        let went_there: BTreeSet<_> =
            server.requests().node(0).map(|request| request.values[0].clone()).collect();
        server.node(0).stop();
        for k in 0..40 {
            assert_eq!(
                insert(k, 0).execute(&db).await.is_err(),
                went_there.contains(&k.to_string())
            );
        }
    }
}

#[tokio::test]
async fn the_local_rack_and_datacenter_come_first_and_others_only_if_asked() {
    let server =
        builder().rack("eu", "a", 1).rack("eu", "b", 1).datacenter("us", 2).start().unwrap();
    let settings = || Session::builder().contact_point(server.node(0).address()).keyspace("test");
    let local = settings().connect().await.unwrap();
    let in_rack = settings().rack("b").connect().await.unwrap();
    let roaming =
        Session::connect(format!("{}/test?failover=true", server.address())).await.unwrap();
    eventually("both local nodes were used", async || {
        coordinators(&server, &local).await == [0, 1].into()
    })
    .await;
    assert!(coordinators(&server, &roaming).await.is_subset(&[0, 1].into()));
    eventually("only the rack was used", async || {
        // One slow reply does not make a slow node.
        server.inject(When::write().times(1), Fault::Delay(SHORT / 4));
        coordinators(&server, &in_rack).await == [1].into()
    })
    .await;

    until_up(&roaming, 4).await;
    server.clear_requests();
    server.inject(When::write().times(2), Fault::WriteTimeout { applied: false });
    insert(1, 1).execute(&roaming).await.unwrap();
    assert!(server.requests().all(|request| request.node < 2), "a retry left a living datacenter");

    server.node(0).stop();
    server.node(1).stop();
    assert!(coordinators(&server, &roaming).await.is_subset(&[2, 3].into()));
    assert_fails(
        insert(1, 1).timeout(PATIENT).execute(&local).await,
        ErrorKind::Connection,
        "no node",
    );
}

#[tokio::test]
async fn an_unclear_or_unknown_datacenter_is_an_error() {
    let server = builder().datacenter("eu", 1).datacenter("us", 1).start().unwrap();
    let both = format!("{},{}", server.node(0).address(), server.node(1).address());
    assert_fails(Session::connect(&both).await, ErrorKind::Config, "several datacenters (eu, us)");
    assert_fails(
        Session::connect(format!("{both}?dc=EU")).await,
        ErrorKind::Config,
        "the cluster has eu, us",
    );
    assert_fails(
        Session::connect(format!("{both}?dc=us&rack=z")).await,
        ErrorKind::Config,
        "no rack `z`",
    );
    let db = Session::connect(format!("{both}/test?dc=us")).await.unwrap();
    assert_eq!(coordinators(&server, &db).await, [1].into());
}

#[tokio::test]
async fn conditional_writes_to_a_partition_share_a_coordinator() {
    let (server, db) = start(3).await;
    until_up(&db, 3).await;
    for c in 0..30 {
        assert!(
            query("INSERT INTO t (k, c) VALUES (?, ?) IF NOT EXISTS", (1, c))
                .lwt(&db)
                .await
                .unwrap()
                .is_applied()
        );
    }
    assert_eq!(server.requests().map(|request| request.node).collect::<BTreeSet<_>>().len(), 1);
}

#[tokio::test]
async fn a_slow_or_busy_replica_is_avoided() {
    let (server, db) = start(3).await;
    until_up(&db, 3).await;
    let slow = server.inject(When::write().node(0), Fault::Delay(SHORT / 2));
    db.execute_all((0..300).map(|k| insert(k, 0)), 1).await.unwrap();
    assert!(slow.hits() < 30, "the slow node got {} of 300", slow.hits());
    slow.remove();

    let stuck = server.inject(When::write().node(1), Fault::NoReply { applied: false });
    let writes = (0..300).map(|k| insert(k, 0).timeout(SHORT * 3));
    let writes = futures_util::stream::iter(writes.map(|write| write.execute(&db)));
    futures_util::StreamExt::count(futures_util::StreamExt::buffer_unordered(writes, 40)).await;
    assert!(stuck.hits() < 60, "the busy node got {} of 300", stuck.hits());
}

/// The number of writes that each node got, least first, when `count` are made at one moment.
async fn shares(server: &TestServer, db: &Session, count: i32, text: &str) -> [usize; 3] {
    server.clear_requests();
    let write = |k| query("INSERT INTO t (k, c, v) VALUES (?, 0, ?)", (k, text)).execute(db);
    futures_util::future::try_join_all((0..count).map(write)).await.unwrap();
    let mut shares = [0, 1, 2].map(|node| server.requests().node(node).count());
    shares.sort_unstable();
    shares
}

#[tokio::test]
async fn small_requests_made_together_share_a_replica_and_others_are_spread() {
    let (server, db) = start(3).await;
    until_up(&db, 3).await;
    let mut used = BTreeSet::new();
    // A node that answers late on a busy machine attracts none for a while.
    eventually("each node took a whole burst", async || {
        if shares(&server, &db, 20, "small").await == [0, 0, 20] {
            used.extend(server.requests().map(|request| request.node));
        }
        used.len() == 3
    })
    .await;
    for (count, text) in [(300, "small"), (20, &"large".repeat(4000))] {
        eventually("all nodes had a part", async || {
            shares(&server, &db, count, text).await[0] * 5 >= count.try_into().unwrap()
        })
        .await;
    }
}

#[tokio::test]
async fn a_burst_is_spread_over_nodes_that_are_full_slow_or_have_several_connections() {
    let (server, db) = start(3).await;
    for (option, count) in [("max_in_flight=1", 2), ("connections=4", 20)] {
        let db = Session::connect(format!("{}?{option}", server.url())).await.unwrap();
        until_up(&db, 3).await;
        shares(&server, &db, 300, "small").await;
        for _ in 0..10 {
            assert!(shares(&server, &db, count, "small").await[1] > 0, "{option}");
        }
    }

    until_up(&db, 3).await;
    server.inject(When::write(), Fault::Delay(Duration::from_millis(20)));
    for _ in 0..6 {
        shares(&server, &db, 300, "small").await;
    }
    // Long enough for the nodes' latencies to be forgotten.
    tokio::time::sleep(Duration::from_millis(1100)).await;
    assert!(shares(&server, &db, 30, "small").await[2] < 20);
}

#[tokio::test]
async fn a_balancer_of_ones_own_chooses() {
    struct Only(helenus::uuid::Uuid);
    impl LoadBalancer for Only {
        fn pick<'a>(&self, route: &Route<'a>) -> Option<&'a Node> {
            route.nodes().find(|node| node.host_id() == self.0)
        }
    }
    let server = builder().nodes(3).start().unwrap();
    let db = Session::builder()
        .url(server.url())
        .load_balancer(Only(server.node(2).host_id()))
        .connect()
        .await
        .unwrap();
    until_up(&db, 3).await;
    assert_eq!(coordinators(&server, &db).await, [2].into());
    server.node(2).stop();
    assert_fails(insert(1, 1).execute(&db).await, ErrorKind::Connection, "balancer");
}
