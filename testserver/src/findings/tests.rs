use helenus_protocol::Consistency::{
    self, All, Any, EachQuorum, LocalOne, LocalQuorum, One, Quorum, Serial,
};

use super::FindingKind::{self, *};
use crate::engine::testing::Bench;

const TABLE: &str = "CREATE TABLE t (k int, c int, s int STATIC, v int, b blob, l list<int>, f frozen<set<int>>, PRIMARY KEY (k, c))";

fn kinds(bench: &Bench) -> Vec<FindingKind> {
    bench.database.findings().iter().map(|finding| finding.kind).collect()
}

fn after(statements: &[&str]) -> Vec<FindingKind> {
    kinds(&Bench::new(&[&[TABLE], statements].concat()))
}

fn numbers(count: usize) -> String {
    (0..count).map(|number| number.to_string()).collect::<Vec<_>>().join(", ")
}

#[test]
fn ordinary_work_finds_nothing() {
    let found = after(&[
        "INSERT INTO t (k, c, v, l) VALUES (1, 1, null, [1])",
        "BEGIN BATCH UPDATE t SET v = 1 WHERE k = 1 AND c = 2; DELETE FROM t WHERE k = 1 AND c < 2; APPLY BATCH",
        "INSERT INTO t (k, c) VALUES (1, 3) IF NOT EXISTS",
        "UPDATE t SET v = 2 WHERE k = 1 AND c = 3 IF v = null",
        "SELECT * FROM t WHERE k = 1 AND c > 0 ALLOW FILTERING",
        "SELECT * FROM t WHERE token(k) > 0 AND token(k) <= 1000",
        "SELECT * FROM system_schema.tables",
    ]);
    assert_eq!(found, []);
}

#[test]
fn scans_and_filters_are_found_once() {
    assert_eq!(after(&["SELECT * FROM t", "SELECT k FROM t"]), [FullScan]);
    assert_eq!(after(&["SELECT * FROM t WHERE k = 1 AND v = 1 ALLOW FILTERING"]), [Filtering]);
    assert_eq!(after(&["SELECT * FROM t WHERE v = 1 ALLOW FILTERING"]), [Filtering, FullScan]);
    assert_eq!(after(&["CREATE INDEX ON t (v)", "SELECT * FROM t WHERE v = 1"]), []);
}

#[test]
fn tombstones_are_found_past_a_thousand() {
    let delete = format!("DELETE FROM t WHERE k = 1 AND c IN ({})", numbers(1000));
    let (one_more, read) =
        ("UPDATE t SET v = null WHERE k = 1 AND c = -1", "SELECT * FROM t WHERE k = 1");
    assert_eq!(after(&[&delete, read]), []);
    assert_eq!(after(&[&delete, one_more, read]), [TombstonesWritten, TombstonesRead]);
    assert_eq!(after(&[&delete, "TRUNCATE t", one_more, read]), []);
}

#[test]
fn a_value_is_large_past_a_mebibyte() {
    let mut bench = Bench::new(&[TABLE]);
    for (size, expected) in [(1 << 20, &[][..]), ((1 << 20) + 1, &[LargeValue])] {
        bench.try_run("INSERT INTO t (k, c, b) VALUES (1, 1, ?)", &[&vec![0; size]]).unwrap();
        assert_eq!(kinds(&bench), expected);
    }
    let text = "LargeValue in test.t: a value of 1048577 bytes was written to column b; split it over rows of under 1 MiB\n";
    assert_eq!(bench.database.findings().to_string(), text);
}

#[test]
fn a_collection_is_large_past_a_thousand_elements() {
    let set = |change: &str| format!("UPDATE t SET {change} WHERE k = 1 AND c = 1");
    let full = set(&format!("l = [{}]", numbers(1000)));
    assert_eq!(after(&[&full, &full, &set("l[0] = 1")]), []);
    assert_eq!(after(&[&full, &set("l += [1]")]), [LargeCollection]);
    assert_eq!(after(&[&set(&format!("f = {{{}}}", numbers(1001)))]), [LargeCollection]);
}

#[test]
fn a_partition_is_large_by_its_rows() {
    let fill = format!(
        "UPDATE w SET v = 1 WHERE k = 1 AND a IN ({}) AND b IN ({})",
        numbers(100),
        numbers(1000)
    );
    let mut bench =
        Bench::new(&["CREATE TABLE w (k int, a int, b int, v int, PRIMARY KEY (k, a, b))", &fill]);
    assert_eq!(kinds(&bench), []);
    bench.run("INSERT INTO w (k, a, b) VALUES (1, -1, -1)");
    assert_eq!(kinds(&bench), [LargePartition]);
}

#[test]
fn a_partition_is_large_by_its_bytes_and_not_by_overwrites() {
    let (mut bench, value) = (Bench::new(&[TABLE]), vec![0; 1 << 20]);
    for (rows, expected) in [(2, &[][..]), (110, &[LargePartition])] {
        for row in 0..110 {
            bench
                .try_run(
                    &format!("INSERT INTO t (k, c, b) VALUES (1, {}, ?)", row % rows),
                    &[&value],
                )
                .unwrap();
        }
        assert_eq!(kinds(&bench), expected);
    }
}

#[test]
fn a_batch_is_found_when_it_has_two_keys() {
    let batch =
        "BEGIN UNLOGGED BATCH DELETE FROM t WHERE k = 1; DELETE FROM t WHERE k = 2; APPLY BATCH";
    assert_eq!(after(&[batch]), [BatchAcrossPartitions]);
}

#[test]
fn conditional_and_plain_writes_mix_in_either_order() {
    let (plain, conditional) = (
        "INSERT INTO t (k, c) VALUES (1, 1)",
        "UPDATE t SET v = 1 WHERE k = 1 AND c = 1 IF v = null",
    );
    assert_eq!(after(&[plain, conditional]), [MixedConditionalWrites]);
    for later in [plain, "DELETE FROM t WHERE k = 1", "DELETE FROM t WHERE k = 1 AND c > 0"] {
        assert_eq!(after(&[conditional, later]), [MixedConditionalWrites], "{later}");
    }
    assert_eq!(
        after(&[
            conditional,
            "DELETE FROM t WHERE k = 1 AND c > 1",
            "UPDATE t SET s = 1 WHERE k = 1"
        ]),
        []
    );
    let simple = [
        "CREATE TABLE u (k int PRIMARY KEY)",
        "INSERT INTO u (k) VALUES (1)",
        "DELETE FROM u WHERE k = 1 IF EXISTS",
    ];
    assert_eq!(after(&simple), [MixedConditionalWrites]);
}

#[test]
fn a_snapshot_forgets_how_its_rows_were_written() {
    let mut bench = Bench::new(&[TABLE, "INSERT INTO t (k, c) VALUES (1, 1)", "SELECT * FROM t"]);
    bench.database = bench.database.snapshot();
    bench.run("DELETE FROM t WHERE k = 1 AND c = 1 IF EXISTS");
    assert_eq!(kinds(&bench), []);
}

#[test]
fn levels_must_share_a_replica() {
    let is_weak = |datacenters: &[&str], write: Consistency, read: Consistency, reader: usize| {
        let mut bench = Bench::in_datacenters(datacenters, &[TABLE]);
        bench.consistency = write;
        bench.run("INSERT INTO t (k, c) VALUES (1, 1)");
        (bench.consistency, bench.node) = (read, reader);
        bench.run("SELECT * FROM t WHERE k = 1");
        kinds(&bench) == [WeakConsistency]
    };
    let (one, three, six) = (["a"], ["a"; 3], ["a", "a", "a", "b", "b", "b"]);
    assert!(!is_weak(&one, One, One, 0) && is_weak(&one, Any, One, 0));
    assert!(is_weak(&three, One, Quorum, 0) && is_weak(&three, Quorum, LocalOne, 0));
    assert!(
        !is_weak(&three, Quorum, LocalQuorum, 1)
            && !is_weak(&three, All, One, 0)
            && !is_weak(&three, One, Serial, 0)
    );
    assert!(
        !is_weak(&six, LocalQuorum, LocalQuorum, 1) && is_weak(&six, LocalQuorum, LocalQuorum, 3)
    );
    assert!(!is_weak(&six, EachQuorum, LocalQuorum, 3) && !is_weak(&six, Quorum, Quorum, 3));
    assert!(is_weak(&six, Quorum, LocalQuorum, 0) && is_weak(&six, EachQuorum, LocalOne, 0));
}

#[test]
fn levels_are_judged_anew_when_replication_changes() {
    let alter = |factor| {
        format!(
            "ALTER KEYSPACE test WITH replication = {{'class': 'NetworkTopologyStrategy', 'a': {factor}}}"
        )
    };
    let statements =
        [TABLE, &alter(1), "DELETE FROM t WHERE k = 1", &alter(3), "SELECT * FROM t WHERE k = 1"];
    assert_eq!(kinds(&Bench::in_datacenters(&["a"; 3], &statements)), []);
}

#[test]
fn a_query_that_tombstones_overwhelm_is_found_though_it_fails() {
    let mut bench = Bench::new(&["CREATE TABLE w (k int, a int, b int, PRIMARY KEY (k, a, b))"]);
    for first in ["1", "2"] {
        let halves = (0..60).map(|a| format!("{first}{a:02}")).collect::<Vec<_>>().join(", ");
        bench.run(&format!(
            "DELETE FROM w WHERE k = 1 AND a IN ({halves}) AND b IN ({})",
            numbers(1000)
        ));
    }
    assert!(bench.try_run("SELECT * FROM w WHERE k = 1", &[]).is_err());
    assert!(bench.database.findings().contains(TombstonesRead));
}

#[test]
fn features_that_stock_cassandra_refuses_are_found_while_the_schema_has_them() {
    let view = "CREATE MATERIALIZED VIEW m AS SELECT k, c FROM t WHERE k IS NOT NULL AND c IS NOT NULL PRIMARY KEY (c, k)";
    let features = [
        view,
        "ALTER TABLE t ALTER v MASKED WITH DEFAULT",
        "ALTER TABLE t ADD path list<'LineStringType'>",
        "ALTER TABLE t WITH nodesync = {'enabled': 'true'}",
    ];
    features
        .into_iter()
        .for_each(|feature| assert_eq!(after(&[feature]), [NonStockFeature], "{feature}"));
    assert_eq!(after(&[view, "DROP MATERIALIZED VIEW m"]), []);
}

#[test]
#[should_panic(expected = "FullScan in test.t: a query reads the whole table")]
fn assert_none_shows_what_was_found() {
    let findings = Bench::new(&[TABLE, "SELECT * FROM t"]).database.findings();
    findings.clone().except(FullScan).assert_none();
    findings.assert_none();
}
