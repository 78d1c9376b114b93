//! Findings, the dump and automatic snapshots.

use std::time::Duration;

use helenus_testserver::FindingKind;

use super::*;

#[test]
fn findings_are_of_clients_and_not_of_scripts_or_of_a_snapshots_past() {
    let fixture = "BEGIN BATCH INSERT INTO t (k, c) VALUES (1, 1); INSERT INTO t (k, c) VALUES (2, 1); APPLY BATCH";
    let server = builder().schema(fixture).start().unwrap();
    let mut client = connect(server.node(0));
    run(&mut client, "UPDATE test.t SET v = 1 WHERE k = 1 AND c = 1 IF EXISTS");
    server.findings().assert_none();

    run(&mut client, INSERT);
    run(&mut client, "SELECT * FROM test.t");
    let found: Vec<_> =
        server.findings().into_iter().map(|finding| (finding.kind, finding.table)).collect();
    let kinds = [FindingKind::MixedConditionalWrites, FindingKind::FullScan];
    assert_eq!(found, kinds.map(|kind| (kind, "test.t".to_owned())));
    server.snapshot().start().unwrap().findings().assert_none();
}

#[test]
fn findings_stop_at_their_limit() {
    let (server, mut client) = start(1);
    for number in 0..501 {
        run(&mut client, &format!("CREATE TABLE test.t{number} (k int PRIMARY KEY, v int)"));
        run(&mut client, &format!("SELECT * FROM test.t{number} WHERE v = 1 ALLOW FILTERING"));
    }
    let found = Vec::from_iter(server.findings());
    assert_eq!((found.len(), &*found[999].table), (1000, "test.t499"));
}

#[test]
fn the_dump_changes_with_the_clock_only_when_something_expires() {
    let (server, mut client) = start(1);
    run(&mut client, &format!("{INSERT} USING TTL 600"));
    server.clock().advance(Duration::from_secs(300));
    assert_eq!(server.dump(), "test.t\n  k = 1\n    c = 1 (ttl 600): v = 1 (ttl 600)\n");
    server.clock().advance(Duration::from_secs(300));
    assert_eq!(server.dump(), "test.t\n  k = 1\n    c = 1 (expired): v (expired)\n");
}

#[test]
fn a_dropped_table_is_kept_only_if_the_builder_asks() {
    for (builder, expected) in [(builder(), &[][..]), (builder().auto_snapshot(), &["test.t: 1"])] {
        let server = builder.schema("TRUNCATE t").start().unwrap();
        let mut client = connect(server.node(0));
        run(&mut client, INSERT);
        run(&mut client, "DROP TABLE test.t");
        let kept = server.auto_snapshots().into_iter().map(|(table, snapshot)| {
            let restored = snapshot.start().unwrap();
            format!("{table}: {}", run(&mut connect(restored.node(0)), SELECT).concat())
        });
        assert_eq!(kept.collect::<Vec<_>>(), expected);
    }
}
