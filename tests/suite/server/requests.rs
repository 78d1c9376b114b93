//! The request log.

use helenus_testserver::{Fault, Kind, When};

use super::*;

#[test]
fn executions_are_listed_with_their_values_level_and_coordinator() {
    let (server, mut client) = start(2);
    server.inject(When::read(), Fault::ReadTimeout);
    run(&mut client, "SELECT key FROM system.local");
    let insert = Statement::prepare(&mut client, "INSERT INTO test.t (k, c) VALUES (?, ?)");
    insert.execute(&mut client, &[1, -2]).unwrap();
    connect(server.node(1)).query_at(SELECT, Consistency::Quorum).unwrap();
    client.query("CREATE ROLE app WITH PASSWORD = 'secret'").unwrap();

    let log = server.requests().to_string();
    let lines: Vec<_> = log.lines().collect();
    assert_eq!(lines[0], "node 0 ONE: INSERT INTO test.t (k, c) VALUES (?, ?) [1, -2]");
    assert_eq!(lines[1], format!("node 1 QUORUM: {SELECT} -> read timeout (fault)"));
    assert!(
        lines.len() == 3 && lines[2].contains("CREATE ROLE") && !log.contains("secret"),
        "{log}"
    );
    let kinds: Vec<_> =
        server.requests().table("t").map(|request| (request.kind, request.is_prepared)).collect();
    assert_eq!(kinds, [(Kind::Write, true), (Kind::Read, false)]);
    assert_eq!(server.requests().node(1).count(), 1);
    assert_eq!(server.requests_matching(When::prepare()).count(), 1);
    assert_eq!(server.requests_matching(When::read().including_metadata()).count(), 2);
    server.clear_requests();
    assert_eq!(server.requests().count(), 0);
}

#[test]
fn a_full_log_drops_its_oldest_requests_and_says_how_many() {
    let (server, mut client) = start(1);
    let select = Statement::prepare(&mut client, "SELECT * FROM test.t WHERE k = ?");
    server.clear_requests();
    (0..10_005).for_each(|key| drop(select.execute(&mut client, &[key]).unwrap()));
    let mut requests = server.requests();
    assert_eq!((requests.len(), requests.dropped()), (10_000, 5));
    assert_eq!(requests.next().unwrap().values, ["5"]);
}
