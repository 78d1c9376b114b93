//! Nodes that stop, pause, join and leave.

use std::net::SocketAddr;

use Consistency::{All, EachQuorum, LocalQuorum, Quorum};
use helenus_protocol::ErrorDetail;
use helenus_protocol::message::{Event, EventKind};

use super::*;

/// The replicas required and alive, if the statement is Unavailable.
fn shortage(client: &mut RawClient, text: &str, level: Consistency) -> Option<(i32, i32)> {
    client.query_at(text, level).unwrap().error().map(|error| match error.detail {
        ErrorDetail::Unavailable { required, alive, .. } => (required, alive),
        _ => panic!("{error:?}"),
    })
}

fn next_event(client: &mut RawClient) -> Event {
    match client.receive().unwrap().response() {
        Response::Event(event) => *event,
        other => panic!("{other:?}"),
    }
}

fn peer_ports(client: &mut RawClient) -> Vec<u16> {
    let mut ports: Vec<_> = run(client, "SELECT native_port FROM system.peers_v2")
        .iter()
        .map(|port| port.parse().unwrap())
        .collect();
    ports.sort_unstable();
    ports
}

#[test]
fn levels_are_judged_against_the_nodes_that_are_up() {
    let (server, mut client) = start(3);
    server.node(1).stop();
    assert_eq!(shortage(&mut client, INSERT, Quorum), None);
    assert_eq!(shortage(&mut client, SELECT, All), Some((3, 2)));
    assert_eq!(code(client.query("TRUNCATE test.t")), Some(ErrorCode::Truncate));
    server.node(2).pause();
    assert_eq!(shortage(&mut client, "DELETE FROM test.t WHERE k = 1", Quorum), Some((2, 1)));
    server.node(1).start();
    server.node(2).resume();
    assert_eq!(rows(&connect(server.node(1)).query_at(SELECT, All).unwrap()), ["1"]);
}

#[test]
fn batches_and_scans_have_rules_of_their_own() {
    let batch =
        "BEGIN BATCH DELETE FROM test.t WHERE k = 1; DELETE FROM test.t WHERE k = 2; APPLY BATCH";
    let (server, mut client) = start(3);
    server.node(1).stop();
    assert_eq!(shortage(&mut client, batch, Consistency::Serial), None);
    server.node(2).stop();
    assert_eq!(shortage(&mut client, batch, Consistency::One), Some((2, 0)));
    assert_eq!(shortage(&mut client, batch, Consistency::Any), Some((2, 1)));
    assert_eq!(shortage(&mut client, "SELECT * FROM test.t", Consistency::Serial), Some((2, 1)));
}

#[test]
fn with_one_replica_only_the_keys_of_the_stopped_node_are_unavailable() {
    let (server, mut client) = start(3);
    run(
        &mut client,
        "ALTER KEYSPACE test WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 1}",
    );
    let lost_keys = |down: usize| {
        server.node(down).stop();
        let mut client = connect(server.node((down + 1) % 3));
        assert_eq!(shortage(&mut client, "SELECT * FROM test.t", Quorum), Some((1, 0)));
        let is_lost = |key: &i32| {
            shortage(&mut client, &format!("SELECT * FROM test.t WHERE k = {key}"), Quorum)
                .is_some()
        };
        let keys: Vec<_> = (0..60).filter(is_lost).collect();
        server.node(down).start();
        assert!(!keys.is_empty());
        keys
    };
    let mut keys = [0, 1, 2].map(lost_keys).concat();
    keys.sort_unstable();
    assert_eq!(keys, (0..60).collect::<Vec<_>>());
}

#[test]
fn local_levels_count_the_datacenter_of_the_coordinator() {
    let server =
        builder().rack("eu", "a", 2).rack("eu", "b", 1).datacenter("us", 2).start().unwrap();
    assert!(server.url().ends_with("/test?dc=eu"));
    server.node(4).stop();
    let (mut eu, mut us) = (connect(server.node(2)), connect(server.node(3)));
    assert_eq!(run(&mut eu, "SELECT data_center, rack FROM system.local"), ["'eu' | 'b'"]);
    assert_eq!(shortage(&mut eu, INSERT, LocalQuorum), None);
    assert_eq!(shortage(&mut us, INSERT, LocalQuorum), Some((2, 1)));
    assert_eq!(shortage(&mut us, INSERT, Quorum), None);
    assert_eq!(shortage(&mut eu, INSERT, EachQuorum), Some((2, 0)));
}

#[test]
fn a_restart_closes_connections_and_forgets_prepared_statements() {
    let (server, mut client) = start(1);
    let select = Statement::prepare(&mut client, SELECT);
    server.node(0).stop();
    assert!(client.query(SELECT).is_err());
    #[cfg(target_os = "linux")]
    assert!(RawClient::open(server.address(), Version::V5).is_err());
    server.node(0).start();
    let mut client = connect(server.node(0));
    assert_eq!(code(select.execute(&mut client, &[])), Some(ErrorCode::Unprepared));
    assert_eq!(Statement::prepare(&mut client, SELECT), select);
}

#[test]
fn a_stopped_node_misses_schema_changes_until_it_is_back() {
    let (server, mut client) = start(2);
    let version = |client: &mut RawClient, table| {
        run(client, &format!("SELECT schema_version FROM system.{table}"))
    };
    server.node(1).stop();
    run(&mut client, "ALTER TABLE test.t ADD w int");
    assert_ne!(version(&mut client, "local"), version(&mut client, "peers_v2"));
    server.node(1).start();
    assert_eq!(version(&mut client, "local"), version(&mut client, "peers_v2"));
}

#[test]
fn one_node_can_speak_an_older_protocol_than_the_others() {
    let (server, _) = start(2);
    server.node(1).set_max_protocol_version(4).unwrap();
    let is_v5 = |index| RawClient::connect(server.node(index).address(), Version::V5).is_ok();
    assert!(is_v5(0) && !is_v5(1));
    let mut old = RawClient::connect(server.node(1).address(), Version::V4).unwrap();
    assert_eq!(run(&mut old, "SELECT native_protocol_version FROM system.local"), ["'4'"]);
}

#[test]
fn a_paused_node_runs_what_it_was_sent_when_it_resumes() {
    let (server, mut client) = start(2);
    let mut other = connect(server.node(1));
    server.node(0).pause();
    client.send(1, &query(INSERT)).unwrap();
    assert!((0..20).all(|_| run(&mut other, SELECT).is_empty()));
    server.node(0).resume();
    assert_eq!(client.receive().unwrap().response(), Response::Void);
    assert_eq!(run(&mut other, SELECT), ["1"]);
}

#[test]
fn events_and_peers_follow_the_nodes() {
    let (server, mut watcher) = start(1);
    watcher.call(&Request::Register(vec![EventKind::Topology, EventKind::Status])).unwrap();
    let mut client = connect(server.node(0));
    let node = server.add_node().unwrap();
    let (old, host_id) = (node.address(), node.host_id());
    assert_eq!(peer_ports(&mut client), [old.port()]);
    node.restart_elsewhere().unwrap();
    let new = node.address();
    assert_eq!(peer_ports(&mut client), [new.port()]);
    assert_eq!(run(&mut connect(node), "SELECT host_id FROM system.local"), [host_id.to_string()]);
    node.leave();
    assert_eq!((peer_ports(&mut client), server.nodes().count()), (vec![], 1));
    use Event::{Down, NewNode, RemovedNode, Up};
    for event in
        [NewNode(old), Up(old), Down(old), NewNode(new), Up(new), Down(new), RemovedNode(new)]
    {
        assert_eq!(next_event(&mut watcher), event);
    }
}

#[test]
fn a_node_can_advertise_an_address_on_which_it_does_not_listen() {
    let (server, mut client) = start(1);
    server.node(0).advertise(SocketAddr::from(([127, 0, 0, 9], 19)));
    assert_eq!(
        run(&mut client, "SELECT rpc_address, rpc_port FROM system.local"),
        ["0x7f000009 | 19"]
    );
    assert_eq!(code(connect(server.node(0)).query(INSERT)), None);
}

#[cfg(target_os = "linux")]
#[test]
fn nodes_that_share_a_port_are_told_apart_in_system_peers() {
    let server = builder().nodes(3).shared_port().start().unwrap();
    assert!(server.nodes().all(|node| node.address().port() == server.address().port()));
    let mut peers = run(&mut connect(server.node(1)), "SELECT rpc_address FROM system.peers");
    peers.sort();
    assert_eq!(peers, ["0x7f000001", "0x7f000003"]);
}
