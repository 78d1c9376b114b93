use helenus_protocol::ErrorCode;

use super::Reader;

/// Partition 1 comes before partition 2 on the ring. Each has the rows 10, 20, 30 and 40.
fn reader() -> Reader {
    Reader::start(
        "CREATE TABLE t (k int, c int, s int STATIC, v int, PRIMARY KEY (k, c));
         CREATE INDEX ON t (v) USING 'sai';
         UPDATE t SET s = 0, v = 0 WHERE k IN (1, 2) AND c IN (10, 20, 30, 40)",
    )
}

/// What follows a first page of two rows, when `write` comes between.
fn after(select: &str, write: &str) -> Vec<String> {
    let mut reader = reader();
    let first = reader.page(select, 2, None);
    assert_eq!(first.rows.len(), 2);
    reader.run(write);
    reader.rest(select, 2, first.next)
}

#[test]
fn a_page_resumes_after_a_row_that_was_deleted() {
    for clause in [
        "k = 1",
        "k IN (0, 1)",
        "token(k) <= token(1)",
        "k = 1 AND v = 0",
        "token(k) <= token(1) AND v >= 0",
    ] {
        let select = format!("SELECT c FROM t WHERE {clause}");
        assert_eq!(
            after(&select, "DELETE FROM t WHERE k = 1 AND c IN (20, 30)"),
            ["40"],
            "{clause}"
        );
    }
}

#[test]
fn later_pages_show_only_what_is_written_ahead() {
    let write = "UPDATE t SET v = 0 WHERE k = 1 AND c IN (15, 25, 35)";
    assert_eq!(after("SELECT c FROM t WHERE k = 1", write), ["25", "30", "35", "40"]);
    assert_eq!(
        after("SELECT c FROM t WHERE k = 1 ORDER BY c DESC", write),
        ["25", "20", "15", "10"]
    );
    assert_eq!(after("SELECT c FROM t WHERE k = 1 LIMIT 3", write), ["25"]);
    assert_eq!(after("SELECT c FROM t WHERE k = 1 GROUP BY c", write), ["25", "30", "35", "40"]);
}

#[test]
fn a_scan_goes_on_past_a_partition_that_was_deleted() {
    let rest = after("SELECT k, c FROM t PER PARTITION LIMIT 3", "DELETE FROM t WHERE k = 1");
    assert_eq!(rest, ["2 | 10", "2 | 20", "2 | 30"]);
}

#[test]
fn a_resumed_partition_does_not_show_its_static_columns_alone() {
    assert_eq!(
        after("SELECT c, s FROM t WHERE k = 1", "DELETE FROM t WHERE k = 1 AND c > 0"),
        [""; 0]
    );
}

#[test]
fn a_full_last_page_is_followed_by_an_empty_one_unless_a_limit_is_reached() {
    let mut reader = reader();
    let select = "SELECT c FROM t WHERE k = 1";
    let full = reader.page(select, 4, None);
    let last = reader.page(select, 4, Some(&full.next.unwrap()));
    assert_eq!((last.rows.len(), last.next), (0, None));
    for limit in ["LIMIT 4", "PER PARTITION LIMIT 4"] {
        assert_eq!(reader.page(&format!("{select} {limit}"), 4, None).next, None);
    }
}

#[test]
fn every_garbled_state_is_refused() {
    let mut reader = reader();
    let select = "SELECT c FROM t";
    let state = reader.page(select, 2, None).next.unwrap();
    for at in 1..state.len() {
        let mut changed = state.clone();
        changed[at] ^= 0x80;
        for garbled in [&changed[..], &state[..at]] {
            assert_eq!(
                reader.ask(select, 2, Some(garbled)).error().map(|error| error.code),
                Some(ErrorCode::Protocol)
            );
        }
    }
}
