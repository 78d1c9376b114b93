//! Forged paging states. The input is a statement's number, a page size, and the state.

use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

use helenus_protocol::message::Parameters;
use helenus_testserver::TestServer;

use crate::client::{Client, one};
use crate::execution::check_rows;

const SCHEMA: &str = "
    CREATE TABLE t (a int, b text, c int, d text, s int STATIC, v int, w int, PRIMARY KEY ((a, b), c, d))
        WITH CLUSTERING ORDER BY (c DESC, d ASC);
    CREATE INDEX ON t (v);
    CREATE INDEX ON t (w) USING 'sai'";

const READS: [&str; 12] = [
    "SELECT * FROM t",
    "SELECT * FROM t PER PARTITION LIMIT 3 LIMIT 9",
    "SELECT DISTINCT a, b, s FROM t",
    "SELECT * FROM t WHERE a = 1 AND b = 'x' AND c > 0 ORDER BY c ASC",
    "SELECT * FROM t WHERE a IN (0, 2) AND b = 'x' AND c IN (0, 2)",
    "SELECT * FROM t WHERE token(a, b) > 0 AND d = '1' ALLOW FILTERING",
    "SELECT c, count(*) FROM t GROUP BY a, b, c",
    "SELECT max(v) FROM t",
    "SELECT * FROM t WHERE v = 1",
    "SELECT * FROM t WHERE w > 0",
    "SELECT * FROM system_schema.columns",
    "DESCRIBE FULL SCHEMA",
];

/// Reads change nothing, so one server takes every input.
fn connection() -> MutexGuard<'static, (Client, TestServer)> {
    static SHARED: LazyLock<Mutex<(Client, TestServer)>> = LazyLock::new(|| {
        let insert = |n| {
            let (a, c, d) = (n / 6, n % 3, n % 2);
            format!(
                "INSERT INTO t (a, b, c, d, s, v, w) VALUES ({a}, 'x', {c}, '{d}', 1, {d}, {c});"
            )
        };
        let rows: String = (0..24).map(insert).collect();
        let server = TestServer::builder().schema(SCHEMA).schema(rows).start().unwrap();
        Mutex::new((Client::new(&server), server))
    });
    SHARED.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(crate) fn seeds() -> Vec<Vec<u8>> {
    let seed = |read| Some([&[read, 2], &next_state(read, 2, None)?[..]].concat());
    (0..).zip(READS).filter_map(|(read, _)| seed(read)).collect()
}

pub(crate) fn check(input: &[u8]) {
    let &[read, size, ref state @ ..] = input else { return };
    next_state(read, size, Some(state));
    // A checksum stops almost every change, so the state also goes with a right one.
    let body = &state[..state.len().saturating_sub(4)];
    let sealed = [body, &crc32fast::hash(body).to_be_bytes()].concat();
    if let Some(next) = next_state(read, size, Some(&sealed)) {
        next_state(read, size, Some(&next));
    }
}

fn next_state(read: u8, size: u8, paging_state: Option<&[u8]>) -> Option<Vec<u8>> {
    let (client, _) = &mut *connection();
    client.traffic.clear();
    let parameters = Parameters { page_size: Some((size % 8).into()), paging_state, ..one() };
    let page = client.query(READS[usize::from(read) % READS.len()], parameters)?;
    check_rows(&page);
    page.paging_state.map(<[u8]>::to_vec)
}
