//! Limits and warnings, whose statements are too large for golden scripts. The sizes are those that Cassandra reports.

use helenus_protocol::ErrorCode;

use crate::engine::testing::Bench;

fn bench() -> Bench {
    Bench::new(&[
        "CREATE TYPE p (x int)",
        "CREATE TABLE t (k int, c text, s int STATIC, v text, l list<int>, m map<text, int>, u p, PRIMARY KEY (k, c))",
        "CREATE TABLE n (k int, c text, a counter, PRIMARY KEY (k, c))",
        "CREATE TABLE b (k int, c int, v blob, PRIMARY KEY (k, c)) WITH gc_grace_seconds = 0",
    ])
}

fn padded(key: usize, bytes: usize) -> String {
    format!("INSERT INTO t (k, c, v) VALUES ({key}, '', '{}');", "x".repeat(bytes))
}

#[track_caller]
fn assert_refused(bench: &mut Bench, cql: &str, values: &[&[u8]], cause: &str) {
    let before = bench.dump();
    let error = bench.try_run(cql, values).unwrap_err();
    assert!(error.code == ErrorCode::Invalid && error.message.contains(cause), "{error:?}");
    assert_eq!(bench.dump(), before);
}

#[test]
fn a_batch_is_measured_as_cassandra_measures_it() {
    let mut bench = bench();
    let counters = format!(
        "BEGIN COUNTER BATCH UPDATE n SET a += 1 WHERE k IN (1, 2) AND c = '{}'; APPLY BATCH",
        "x".repeat(3000)
    );
    let with = |statements| format!("BEGIN BATCH {} {statements} APPLY BATCH", padded(0, 6000));
    for (batch, size) in [
        (with("INSERT INTO t (k, c) VALUES (1, 'ab') USING TTL 5;"), 6134),
        (
            with(
                "UPDATE t SET s = 1, l = [1, 2], m['a'] = 1, u.x = 1, v = null WHERE k = 1 AND c = 'a';",
            ),
            6332,
        ),
        (with("DELETE FROM t WHERE k = 1;"), 6099),
        (
            with("DELETE FROM t WHERE k = 1 AND c > 'ab'; DELETE FROM t WHERE k = 1 AND c < 'a';"),
            6130,
        ),
        (with("DELETE FROM t WHERE k = 1 AND c = 'a';"), 6121),
        (counters, 6212),
    ] {
        bench.run(&batch);
        assert!(
            bench.warnings[0].contains(&format!("writes {size} bytes")),
            "{size}: {:?}",
            bench.warnings
        );
    }
}

#[test]
fn only_a_batch_across_partitions_can_be_too_large() {
    let mut bench = bench();
    let batch =
        |second| format!("BEGIN BATCH {} {} APPLY BATCH", padded(1, 60_000), padded(second, 1));
    assert_refused(&mut bench, &batch(2), &[], "over the limit of 51200");
    bench.run(&batch(1));
    assert_eq!(bench.warnings, [""; 0]);
}

#[test]
fn batches_warn_of_many_unlogged_partitions_and_of_no_grace() {
    let mut bench = bench();
    let mut warnings = |kind, table, partitions| {
        let deletes: String =
            (0..partitions).map(|key| format!("DELETE FROM {table} WHERE k = {key};")).collect();
        bench.run(&format!("BEGIN {kind} BATCH {deletes} APPLY BATCH"));
        bench.warnings.concat()
    };
    assert_eq!([warnings("UNLOGGED", "b", 10), warnings("", "t", 11)], ["", ""]);
    assert!(
        warnings("UNLOGGED", "t", 11)
            .starts_with("An unlogged batch across 11 partitions of test.t")
    );
    assert!(warnings("", "b", 1).contains("gc_grace_seconds is 0"));
}

#[test]
fn a_mutation_may_not_pass_sixteen_mebibytes() {
    let (mut bench, value) = (bench(), vec![0; 6 << 20]);
    assert_refused(
        &mut bench,
        "UPDATE b SET v = ? WHERE k = 1 AND c IN (1, 2, 3)",
        &[&value],
        "one write holds at most",
    );
    bench.try_run("UPDATE b SET v = ? WHERE k IN (1, 2) AND c IN (1, 2)", &[&value]).unwrap();
}

#[test]
fn keys_may_not_pass_sixty_four_kibibytes() {
    let mut bench = Bench::new(&[
        "CREATE TABLE t (k blob, j blob, c blob, d blob, PRIMARY KEY ((k, j), c, d))",
    ]);
    let (insert, bytes) = ("INSERT INTO t (k, j, c, d) VALUES (?, 0x, ?, 0x00)", vec![1; 70_000]);
    assert_refused(&mut bench, insert, &[&bytes[..65_530], &[]], "takes 65536 bytes");
    assert_refused(&mut bench, insert, &[&bytes, &[]], "The partition key");
    assert_refused(&mut bench, insert, &[&[], &bytes[..65_535]], "The clustering key");
    bench.try_run(insert, &[&bytes[..65_529], &bytes[..65_534]]).unwrap();
}

#[test]
fn a_ttl_may_not_end_after_2106() {
    let mut bench = bench();
    bench.now = 4_000_000_000_000_000;
    assert_refused(
        &mut bench,
        "INSERT INTO b (k, c) VALUES (1, 1) USING TTL 300000000",
        &[],
        "after February 2106",
    );
    bench.run("INSERT INTO b (k, c) VALUES (1, 1) USING TTL 290000000");
}

#[test]
fn a_batch_whose_last_statement_is_refused_changes_nothing() {
    let batch = format!(
        "BEGIN BATCH {} UPDATE t SET l[0] = 1 WHERE k = 2 AND c = ''; APPLY BATCH",
        padded(1, 1)
    );
    assert_refused(&mut bench(), &batch, &[], "has no index");
}

#[test]
fn lists_of_keys_may_not_multiply_without_bound() {
    let keys = (0..400).map(|key| key.to_string()).collect::<Vec<_>>().join(", ");
    assert_refused(
        &mut bench(),
        &format!("DELETE FROM b WHERE k IN ({keys}) AND c IN ({keys})"),
        &[],
        "split",
    );
}

#[test]
fn one_large_value_may_not_be_copied_without_bound() {
    let keys = (0..50_000).map(|key| key.to_string()).collect::<Vec<_>>().join(", ");
    let update = format!("UPDATE b SET v = ? WHERE k IN ({keys}) AND c = 1");
    assert_refused(&mut bench(), &update, &[&vec![0; 8 << 20]], "at most 256 MiB");
}

#[test]
fn a_views_row_expires_with_the_cell_that_keeps_it() {
    let mut bench = Bench::new(&[
        "CREATE TABLE t (k int PRIMARY KEY, g int, v int)",
        "CREATE MATERIALIZED VIEW by_g AS SELECT * FROM t WHERE g IS NOT NULL AND k IS NOT NULL PRIMARY KEY (g, k)",
        "CREATE MATERIALIZED VIEW keys AS SELECT k FROM t WHERE k IS NOT NULL PRIMARY KEY (k)",
        "UPDATE t USING TTL 10 SET g = 1 WHERE k = 1",
        "UPDATE t USING TTL 20 SET v = 1 WHERE k = 1",
    ]);
    for expected in [[1, 1], [0, 1], [0, 0]] {
        let rows = ["by_g", "keys"].map(|view| match bench.run(&format!("SELECT * FROM {view}")) {
            crate::engine::Outcome::Rows(rows) => rows.count,
            other => panic!("{other:?}"),
        });
        assert_eq!(rows, expected);
        bench.now += 10_000_000;
    }
}
