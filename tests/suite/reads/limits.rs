use helenus_protocol::{Consistency, ErrorCode};
use helenus_testserver::TestServer;

use super::{Reader, numbers};

const TABLE: &str = "CREATE TABLE t (k int, c int, d int, v int, PRIMARY KEY (k, c, d))";

#[test]
fn more_than_a_thousand_tombstones_in_one_read_warn() {
    let mut reader = Reader::start(TABLE);
    reader.run(&format!("DELETE FROM t WHERE k IN (1, 2) AND c = 1 AND d IN ({})", numbers(1000)));
    assert_eq!(reader.warnings("SELECT * FROM t WHERE k IN (1, 2)"), [""; 0]);
    assert!(reader.warnings("SELECT * FROM t")[0].contains("2000 tombstones"));
    reader.run("INSERT INTO t (k, c, d, v) VALUES (1, 0, 0, null)");
    assert!(reader.warnings("SELECT * FROM t WHERE k = 1")[0].contains("1001 tombstones"));
    assert_eq!(reader.warnings("SELECT * FROM t WHERE k = 1 LIMIT 1"), [""; 0]);
}

#[test]
fn a_deleted_collection_counts_only_in_a_row_that_has_nothing_else() {
    let mut reader = Reader::start("CREATE TABLE t (k int, c int, s set<int>, PRIMARY KEY (k, c))");
    reader.run(&format!("DELETE s FROM t WHERE k = 1 AND c IN ({})", numbers(1001)));
    reader.run(&format!("UPDATE t SET s = {{1}} WHERE k = 2 AND c IN ({})", numbers(1001)));
    assert!(reader.warnings("SELECT * FROM t WHERE k = 1")[0].contains("1001 tombstones"));
    assert_eq!(reader.warnings("SELECT * FROM t WHERE k = 2"), [""; 0]);
}

#[test]
fn a_range_tombstone_counts_once_for_each_end() {
    let mut reader = Reader::start(TABLE);
    reader
        .run(&format!("DELETE FROM t WHERE k = 1 AND c IN ({}) AND d > 0 AND d < 9", numbers(501)));
    assert!(reader.warnings("SELECT * FROM t WHERE k = 1")[0].contains("1002 tombstones"));
    assert_eq!(reader.warnings("SELECT * FROM t WHERE k = 1 AND c > 0"), [""; 0]);
}

#[test]
fn more_than_a_hundred_thousand_tombstones_fail_the_read_until_they_are_purgeable() {
    let mut reader = Reader::start(TABLE);
    reader.run(&format!(
        "DELETE FROM t WHERE k = 1 AND c IN ({}) AND d IN ({})",
        numbers(100),
        numbers(1000)
    ));
    assert_eq!(reader.refusal("SELECT * FROM t WHERE k = 1"), None);
    reader.run("DELETE FROM t WHERE k = 1 AND c = -1 AND d = 0");
    assert_eq!(reader.refusal("SELECT * FROM t WHERE k = 1"), Some(ErrorCode::ReadFailure));
    reader.server.clock().advance(std::time::Duration::from_secs(11 * 86_400));
    assert_eq!(reader.warnings("SELECT * FROM t WHERE k = 1"), [""; 0]);
}

#[test]
fn an_aggregate_over_several_partitions_warns() {
    let mut reader = Reader::start(TABLE);
    assert_eq!(
        reader.warnings("SELECT count(*) FROM t"),
        [
            "Aggregation query over the whole table, which slows as it grows: restrict the partition key"
        ]
    );
    assert!(
        reader.warnings("SELECT k FROM t WHERE k IN (1, 2) GROUP BY k")[0]
            .contains("over several partitions")
    );
    for clause in ["k = 1", "k IN (1)", "token(k) > 0"] {
        assert_eq!(reader.warnings(&format!("SELECT count(*) FROM t WHERE {clause}")), [""; 0]);
    }
}

#[test]
fn in_lists_that_multiply_past_the_limit_are_refused() {
    let mut reader = Reader::start(TABLE);
    let lists = format!("k = 1 AND c IN ({0}) AND d IN ({0})", numbers(317));
    for statement in ["SELECT * FROM t", "UPDATE t SET v = 1", "DELETE FROM t"] {
        assert_eq!(reader.refusal(&format!("{statement} WHERE {lists}")), Some(ErrorCode::Invalid));
    }
    assert_eq!(reader.run("SELECT * FROM t"), [""; 0]);
    let across = format!("SELECT * FROM t WHERE k IN ({0}) AND c IN ({0})", numbers(3200));
    assert_eq!(reader.refusal(&across), Some(ErrorCode::Invalid));
}

#[test]
fn a_long_value_that_an_in_list_would_copy_too_often_is_refused() {
    let mut reader = Reader::start("CREATE TABLE t (k int, c int, d text, PRIMARY KEY (k, c, d))");
    for operator in ["=", ">"] {
        let select = |count| {
            format!(
                "SELECT * FROM t WHERE k = 1 AND c IN ({}) AND d {operator} '{}'",
                numbers(count),
                "x".repeat(60_000)
            )
        };
        assert_eq!(reader.refusal(&select(10)), None);
        assert_eq!(reader.refusal(&select(2000)), Some(ErrorCode::Invalid));
    }
}

#[test]
fn in_beside_a_storage_attached_index_needs_a_read_of_one_replica() {
    let schema =
        "CREATE TABLE t (k int PRIMARY KEY, a int, b int); CREATE INDEX ON t (a) USING 'sai'";
    let mut reader = Reader::of(TestServer::builder().schema(schema).nodes(3).start().unwrap());
    let select = "SELECT k FROM t WHERE a = 1 AND b IN (1, 2) ALLOW FILTERING";
    let mut refusal =
        |level| reader.client.query_at(select, level).unwrap().error().map(|error| error.code);
    assert_eq!(refusal(Consistency::One), None);
    assert_eq!(refusal(Consistency::Quorum), Some(ErrorCode::Invalid));
}
