//! What an operation costs the server on some data, and on ten times as much.

use std::time::{Duration, Instant};

use helenus::{Session, UntypedRow, query};
use helenus_testserver::{Snapshot, TestServer};

use super::load::{drive, own_servers_cpu, scatter};
use super::startup::{KEYSPACE, create_table};
use crate::Outcome;
use crate::measure::{MICROSECOND, Samples};
use crate::report::{Row, Target};

const OPERATIONS: u32 = 2000;
const PAGE: u32 = 20;

/// Data of one shape. Every marker of its statements takes the same number.
struct Shape {
    name: &'static str,
    /// The smaller size.
    size: u32,
    schema: &'static str,
    /// Run for each number below the size.
    fill: &'static str,
    operations: &'static [(&'static str, Operation)],
}

#[derive(Clone, Copy)]
enum Operation {
    /// Run with numbers scattered below the size.
    Within(&'static str),
    /// Run with numbers from the size up.
    Beyond(&'static str),
    /// A page from the middle of this read.
    LaterPage(&'static str),
    CreateTable,
    /// Takes a snapshot and starts a server from it.
    Fork,
}

use Operation::{Beyond, CreateTable, Fork, LaterPage, Within};

const ADD_PARTITION: &str = "INSERT INTO t (k, v) VALUES (?, ?)";
const ADD_ROW: &str = "INSERT INTO t (k, c, v) VALUES (0, ?, 1)";
const ADD_ELEMENTS: &str = "UPDATE t SET m[?] = 1, l = l + [1], v = 1 WHERE k = 0";
const ADD_RANGE: &str = "DELETE FROM t WHERE k = 0 AND c = ? AND d > 0";

const SHAPES: [Shape; 5] = [
    Shape {
        name: "partitions",
        size: 100_000,
        schema: "CREATE TABLE t (k int PRIMARY KEY, v int); CREATE INDEX ON t (v) USING 'sai'",
        fill: ADD_PARTITION,
        operations: &[
            ("Point read", Within("SELECT * FROM t WHERE k = ?")),
            ("Indexed insert", Beyond(ADD_PARTITION)),
            ("Indexed lookup", Within("SELECT * FROM t WHERE v = ?")),
            ("Later page", LaterPage("SELECT * FROM t")),
            ("Snapshot and fork", Fork),
        ],
    },
    Shape {
        name: "rows in a partition",
        size: 100_000,
        schema: "CREATE TABLE t (k int, c int, v int, PRIMARY KEY (k, c))",
        fill: ADD_ROW,
        operations: &[
            ("Point read", Within("SELECT * FROM t WHERE k = 0 AND c = ?")),
            ("Append", Beyond(ADD_ROW)),
            ("Slice", Within("SELECT * FROM t WHERE k = 0 AND c >= ? LIMIT 20")),
            (
                "Reversed slice",
                Within("SELECT * FROM t WHERE k = 0 AND c <= ? ORDER BY c DESC LIMIT 20"),
            ),
            ("Later page", LaterPage("SELECT * FROM t WHERE k = 0")),
        ],
    },
    Shape {
        name: "elements of a map and a list",
        size: 10_000,
        schema: "CREATE TABLE t (k int PRIMARY KEY, v int, m map<int, int>, l list<int>)",
        fill: ADD_ELEMENTS,
        operations: &[
            ("Read of another column", Within("SELECT v FROM t WHERE k = 0")),
            ("Read of an element", Within("SELECT m[?] FROM t WHERE k = 0")),
            ("Append", Beyond(ADD_ELEMENTS)),
        ],
    },
    Shape {
        name: "range tombstones",
        size: 10_000,
        schema: "CREATE TABLE t (k int, c int, d int, PRIMARY KEY (k, c, d))",
        fill: ADD_RANGE,
        operations: &[
            ("Point read", Within("SELECT * FROM t WHERE k = 0 AND c = ? AND d = 1")),
            ("Insert", Within("INSERT INTO t (k, c, d) VALUES (0, ?, 5)")),
            ("Range deletion", Beyond(ADD_RANGE)),
        ],
    },
    Shape {
        name: "tables",
        size: 100,
        schema: KEYSPACE,
        fill: "",
        operations: &[
            ("Point read of no row", Within("SELECT * FROM app.t0 WHERE k = ?")),
            ("CREATE TABLE", CreateTable),
        ],
    },
];

pub(super) async fn rows(rounds: u16) -> Outcome<Vec<Row>> {
    let mut rows = Vec::new();
    for shape in &SHAPES {
        let sizes = [shape.size, 10 * shape.size];
        let snapshots = [shape.build(sizes[0]).await?, shape.build(sizes[1]).await?];
        for (name, operation) in shape.operations {
            let mut costs = <[Samples; 2]>::default();
            for side in [0, 1].repeat(rounds.into()) {
                let cost = operation.cost(&snapshots[side].start()?, sizes[side]).await?;
                costs[side].add(cost, MICROSECOND);
            }
            rows.push(Row {
                name: format!("{} {}: {name}", shape.size, shape.name),
                unit: "µs",
                costs: ["That size", "10 times it"].into_iter().zip(costs).collect(),
                target: Some(Target::Growth(2.0)),
            });
        }
    }
    Ok(rows)
}

impl Shape {
    async fn build(&self, size: u32) -> Outcome<Snapshot> {
        let server = TestServer::builder().schema(self.schema).start()?;
        let db = Session::connect(server.url()).await?;
        match self.fill {
            "" => create_tables(&db, 0, size).await?,
            fill => drive(size, async |number| run(&db, fill, number).await).await?,
        }
        Ok(server.snapshot())
    }
}

impl Operation {
    /// The server's CPU time for one operation; for a fork, the time that it takes.
    async fn cost(self, server: &TestServer, size: u32) -> Outcome<Duration> {
        let db = &Session::connect(server.url()).await?;
        let cursor = match self {
            LaterPage(text) => query(text, ()).page::<UntypedRow>(db, size / 2, None).await?.next,
            _ => None,
        };
        let count = if matches!(self, CreateTable) { 50 } else { OPERATIONS };
        let before = own_servers_cpu()?;
        match self {
            Within(text) => {
                drive(count, async |index| run(db, text, scatter(index, size)).await).await?
            }
            Beyond(text) => {
                drive(count, async |index| run(db, text, size.cast_signed() + index).await).await?
            }
            LaterPage(text) => {
                drive(count, async |_| {
                    query(text, ()).page::<UntypedRow>(db, PAGE, cursor.clone()).await
                })
                .await?
            }
            CreateTable => create_tables(db, size, count).await?,
            Fork => {
                let start = Instant::now();
                return Ok(server.snapshot().start().map(|_fork| start.elapsed())?);
            }
        }
        Ok(own_servers_cpu()?.saturating_sub(before) / count)
    }
}

async fn create_tables(db: &Session, first: u32, count: u32) -> Outcome {
    drive(count, async |index| {
        query(create_table(first + index.cast_unsigned()), ()).execute(db).await
    })
    .await
}

async fn run(db: &Session, text: &str, number: i32) -> helenus::Result<()> {
    match text.matches('?').count() {
        0 => query(text, ()).execute(db).await,
        1 => query(text, (number,)).execute(db).await,
        _ => query(text, (number, number)).execute(db).await,
    }
}
