//! Following a cluster as it changes.

use std::net::SocketAddr;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use helenus::metadata::{ClusterEvent, ClusterEvents};
use helenus::testing::{Fault, When};
use helenus::{ErrorCode, ServerError};

use super::*;

/// A loopback address at which nothing listens: no test's server can take a port this low.
fn dead_address(number: u16) -> SocketAddr {
    ([127, 0, 0, 1], 2 + 2 * number).into()
}

async fn expect(events: &mut ClusterEvents, wanted: impl Fn(&ClusterEvent) -> bool) {
    let found = async { while !wanted(&events.next().await.unwrap()) {} };
    tokio::time::timeout(Duration::from_secs(30), found).await.expect("the event never came");
}

#[tokio::test]
async fn nodes_that_join_fail_return_and_leave_are_followed() {
    let server = builder().nodes(2).start().unwrap();
    let db = Session::builder()
        .contact_point(server.address())
        .keyspace("test")
        .connect()
        .await
        .unwrap();
    let mut events = db.events();
    let new = server.add_node().unwrap();
    let id = new.host_id();
    expect(&mut events, |event| matches!(event, ClusterEvent::Added(node) if node.host_id() == id))
        .await;
    until_up(&db, 3).await;
    eventually("the new node was used", async || {
        insert(fastrand::i32(..), 0).execute(&db).await.unwrap();
        server.requests().node(new.index()).count() > 0
    })
    .await;

    new.stop();
    expect(&mut events, |event| matches!(event, ClusterEvent::Down(node) if node.host_id() == id))
        .await;
    new.start();
    expect(&mut events, |event| matches!(event, ClusterEvent::Up(node) if node.host_id() == id))
        .await;
    new.leave();
    expect(
        &mut events,
        |event| matches!(event, ClusterEvent::Removed(node) if node.host_id() == id),
    )
    .await;
    assert_eq!(db.nodes().len(), 2);
}

#[tokio::test]
async fn when_every_node_moves_the_contact_names_are_resolved_again() {
    let server = builder().nodes(3).start().unwrap();
    let address = Arc::new(Mutex::new(server.address()));
    let resolved = address.clone();
    let settings = Session::builder()
        .url("pods/test")
        .resolve_with(move |_, _| Ok(vec![*resolved.lock().unwrap()]));
    let db = settings.longest_reconnect_delay(SHORT).connect().await.unwrap();
    let before = db.nodes();
    server.nodes().for_each(|node| node.restart_elsewhere().unwrap());
    *address.lock().unwrap() = server.address();
    eventually("all were reached", async || {
        let reached = |node: &helenus::metadata::Node| {
            node.is_up() && server.nodes().any(|at| at.address() == node.address())
        };
        // The nodes from before are the same nodes, at new addresses.
        before.iter().all(reached)
    })
    .await;
    insert(1, 1).execute(&db).await.unwrap();
}

#[tokio::test]
async fn a_hung_control_node_is_left_for_another() {
    let server = builder().nodes(2).start().unwrap();
    let db =
        Session::connect(format!("{}/test?connect_timeout=3s", server.address())).await.unwrap();
    let hang =
        server.inject(When::read().including_metadata().node(0), Fault::NoReply { applied: false });
    server.add_node().unwrap();
    until_up(&db, 3).await;
    assert!(hang.hits() > 0);
}

#[tokio::test]
async fn nodes_behind_nat_are_reached_by_contact_point_or_translation() {
    let server = builder().nodes(3).start().unwrap();
    let hidden = [0, 1, 2].map(dead_address);
    server.nodes().for_each(|node| node.advertise(hidden[node.index()]));
    let third = server.node(2).address();
    let settings = Session::builder()
        .contact_point(server.node(0).address())
        .contact_point(server.node(1).address());
    let translate = move |address| if address == hidden[2] { third } else { address };
    let db = settings.keyspace("test").translate_addresses(translate).connect().await.unwrap();
    until_up(&db, 3).await;
    server.node(0).restart();
    eventually("node 0 was used again", async || {
        insert(fastrand::i32(..), 1).execute(&db).await.unwrap();
        server.requests().node(0).count() > 0
    })
    .await;
}

#[tokio::test]
async fn an_address_that_leads_to_another_cluster_is_not_used() {
    let (server, stranger) = (builder().nodes(2).start().unwrap(), builder().start().unwrap());
    server.node(1).advertise(stranger.address());
    let db = Session::connect(format!("{}/test", server.address())).await.unwrap();
    db.execute_all((0..30).map(|k| insert(k, 0)), 1).await.unwrap();
    assert_eq!(stranger.requests().count(), 0);
}

#[tokio::test]
async fn one_live_contact_point_is_enough() {
    let server = builder().start().unwrap();
    let dead = dead_address(0);
    assert_eq!(
        Session::connect(format!("{dead},{}", server.address())).await.unwrap().nodes().len(),
        1
    );
    assert_eq!(
        assert_fails(
            Session::connect(dead.to_string()).await,
            ErrorKind::Connection,
            "cannot connect"
        )
        .node(),
        Some(dead)
    );
}

#[tokio::test]
async fn a_server_without_v5_or_peers_v2_works() {
    let server = builder().max_protocol_version(4).start().unwrap();
    for modern in ["peers_v2", "rpc_port"] {
        let unknown = ServerError::new(ErrorCode::Invalid, "unknown");
        server.inject(When::read().including_metadata().containing(modern), Fault::Error(unknown));
    }
    let db = Session::connect(server.url()).await.unwrap();
    db.execute_script("CREATE TABLE old (k int PRIMARY KEY)").await.unwrap();
    assert_eq!(db.nodes()[0].address(), server.address());
    assert!(server.requests_matching(When::read().table("system.peers")).count() > 0);
}

/// A proxy to node 0 under which peers have another schema version for the first `looks` looks,
/// and which lists a peer of nulls.
async fn lagging(server: &TestServer, looks: usize) -> (Session, Arc<AtomicUsize>) {
    let seen = Arc::new(AtomicUsize::new(0));
    let counted = seen.clone();
    let proxy = proxy::rewriting(server.address(), move |table| {
        if &*table.columns[0].table == "peers_v2" {
            if &*table.columns[1].name == "schema_version" && counted.fetch_add(1, Relaxed) < looks
            {
                table.rows.iter_mut().for_each(|row| row[1] = Some(vec![7; 16]));
            }
            table.rows.push(vec![None; table.columns.len()]);
        }
    });
    struct ViaProxy(SocketAddr);
    impl helenus::policy::LoadBalancer for ViaProxy {
        fn pick<'a>(
            &self,
            route: &helenus::policy::Route<'a>,
        ) -> Option<&'a helenus::metadata::Node> {
            route.nodes().find(|node| node.address() == self.0)
        }
    }
    let proxy = proxy.await;
    let db = Session::builder()
        .url(format!("{proxy}/test?protocol=4"))
        .load_balancer(ViaProxy(proxy))
        .connect()
        .await
        .unwrap();
    until_up(&db, db.nodes().iter().filter(|node| node.is_local()).count()).await;
    (db, seen)
}

#[tokio::test]
async fn ddl_waits_for_live_peers_and_not_for_dead_or_null_ones() {
    let server = builder().nodes(2).start().unwrap();
    let create =
        |name: &str| query(format!("CREATE TABLE IF NOT EXISTS {name} (k int PRIMARY KEY)"), ());
    for _ in ["creates it", "finds that a rival has just created it"] {
        let (db, looks) = lagging(&server, 3).await;
        create("a").execute(&db).await.unwrap();
        assert_eq!(looks.load(Relaxed), 4);
    }

    let (db, _) = lagging(&server, usize::MAX).await;
    let stuck = create("b").timeout(SHORT * 2).execute(&db).await;
    assert!(assert_fails(stuck, ErrorKind::Timeout, "changed the schema").may_have_applied());
    server.node(1).stop();
    create("c").execute(&db).await.unwrap();

    server
        .inject(When::read().including_metadata().containing("schema_version"), Fault::ServerError);
    assert_fails(create("d").execute(&db).await, ErrorKind::Server, "changed the schema");
}

#[tokio::test]
async fn nodes_behind_nat_are_found_whenever_their_contact_points_come_up() {
    let server = builder().nodes(3).start().unwrap();
    let url = format!("{}?longest_reconnect_delay=100ms", server.url());
    server.nodes().zip(0..).for_each(|(node, number)| node.advertise(dead_address(number)));
    server.node(2).stop();
    let db = Session::connect(url).await.unwrap();
    server.node(2).start();
    until_up(&db, 3).await;

    server.nodes().for_each(|node| node.stop());
    until_up(&db, 0).await;
    for count in 1..=3 {
        server.node(count - 1).start();
        until_up(&db, count).await;
    }
}

#[tokio::test]
async fn ddl_waits_for_another_datacenter_but_not_for_ever() {
    let server = builder().datacenter("eu", 1).datacenter("us", 1).start().unwrap();
    let (db, looks) = lagging(&server, 3).await;
    db.execute_script("CREATE TABLE a (k int PRIMARY KEY)").await.unwrap();
    assert_eq!(looks.load(Relaxed), 4);

    let (db, looks) = lagging(&server, usize::MAX).await;
    query("DROP TABLE a", ()).timeout(SHORT * 8).execute(&db).await.unwrap();
    let before = looks.load(Relaxed);
    db.execute_script("CREATE TABLE b (k int PRIMARY KEY)").await.unwrap();
    assert_eq!(looks.load(Relaxed), before + 1, "it is known for dead now");
}
