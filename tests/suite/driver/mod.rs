//! The driver. Tests that use `TestDb` also run against `HELENUS_URL`.

mod batches;
mod bulk;
mod chaos;
mod connections;
mod cursors;
mod garbage;
mod metadata;
mod migrations;
mod prepared;
mod proxy;
mod retries;
mod routing;
mod scripts;
mod security;
mod spans;
mod topology;
mod verbs;

use std::time::Duration;

use helenus::testing::{Builder, TestServer};
use helenus::{ErrorKind, Query, Session, query};

const SCHEMA: &str = "
    CREATE TABLE t (k int, c int, v text, l list<int>, PRIMARY KEY (k, c));
    CREATE TABLE counts (k int PRIMARY KEY, n counter)";

/// Long enough for a reply on a busy machine, and short enough to wait out.
const SHORT: Duration = Duration::from_millis(400);
/// Windows takes seconds to refuse a connection.
const PATIENT: Duration = Duration::from_secs(60);

fn builder() -> Builder {
    TestServer::builder().schema(SCHEMA)
}

async fn start(nodes: usize) -> (TestServer, Session) {
    start_with(builder().nodes(nodes), "").await
}

/// A server, and a session with these URL options.
async fn start_with(builder: Builder, options: &str) -> (TestServer, Session) {
    let server = builder.start().unwrap();
    let url = server.url();
    let joint = if url.contains('?') { '&' } else { '?' };
    (server, Session::connect(format!("{url}{joint}{options}")).await.unwrap())
}

fn insert(k: i32, c: i32) -> Query<'static, (i32, i32, String)> {
    query("INSERT INTO t (k, c, v) VALUES (?, ?, ?)", (k, c, format!("{k}/{c}")))
}

fn select(k: i32) -> Query<'static, (i32,)> {
    query("SELECT c FROM t WHERE k = ?", (k,))
}

fn increment(k: i32) -> Query<'static, (i32,)> {
    query("UPDATE counts SET n = n + 1 WHERE k = ?", (k,))
}

async fn fill(db: &Session, k: i32, rows: i32) {
    db.execute_all((0..rows).map(|c| insert(k, c)), 16).await.unwrap();
}

async fn clusterings(db: &Session, k: i32) -> Vec<i32> {
    select(k).all(db).await.unwrap().into_iter().map(|(c,)| c).collect()
}

#[track_caller]
fn assert_fails<T>(result: helenus::Result<T>, kind: ErrorKind, words: &str) -> helenus::Error {
    let Err(error) = result else { panic!("it succeeded, where {kind:?} was expected") };
    assert!(error.kind() == kind && error.to_string().contains(words), "{error:?}");
    error
}

/// Waits for something that a background task brings about.
async fn eventually(what: &str, mut holds: impl AsyncFnMut() -> bool) {
    let deadline = tokio::time::Instant::now() + Duration::from_secs(30);
    while !holds().await {
        assert!(tokio::time::Instant::now() < deadline, "it never came about that {what}");
        tokio::time::sleep(Duration::from_millis(5)).await;
    }
}

async fn until_up(db: &Session, count: usize) {
    eventually("the nodes were up", async || {
        db.nodes().iter().filter(|node| node.is_up()).count() == count
    })
    .await;
}
