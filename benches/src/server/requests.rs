//! The server's CPU for a prepared request, and the time that DDL takes.

use std::time::{Duration, Instant};

use helenus::uuid::Uuid;
use helenus::{Session, Timestamp, query};
use helenus_testserver::TestServer;

use super::load::{drive, own_servers_cpu, scatter};
use super::startup::{KEYSPACE, create_table, first_row};
use crate::Outcome;
use crate::cassandra::Cassandra;
use crate::measure::{MICROSECOND, Samples};
use crate::process::cpu_time;
use crate::report::{Row, Target};

/// Rounds that do not count, in which the JVM compiles.
const WARM_UP: u32 = 4;
const REQUESTS: u32 = 100_000;
const ROWS: u32 = 10_000;
const TABLES: u32 = 20;
const TARGETS: [(&str, f64); 4] = [
    ("INSERT, 64 in flight", 10.0),
    ("Point SELECT, 64 in flight", 10.0),
    ("CREATE TABLE", 30.0),
    ("CREATE TABLE, until the driver returns", 30.0),
];

struct Contender<'a> {
    db: Session,
    cpu: Box<dyn Fn() -> Outcome<Duration> + 'a>,
    samples: [Samples; 4],
}

pub(super) async fn rows(rounds: u16, real: Option<&Cassandra>) -> Outcome<Vec<Row>> {
    let server = TestServer::start()?;
    let mut contenders = vec![("Helenus", Contender::new(&server.url(), own_servers_cpu).await?)];
    if let Some(real) = real {
        contenders.push(("Cassandra", Contender::new(&real.url(), || cpu_time(real.java)).await?));
    }
    for round in 0..WARM_UP + u32::from(rounds) {
        for (_, contender) in &mut contenders {
            let costs = contender.round(round).await?;
            let counted = contender.samples.iter_mut().zip(costs).filter(|_| round >= WARM_UP);
            counted.for_each(|(all, cost)| all.add(cost, MICROSECOND));
        }
    }
    let row = |(index, (name, target)): (usize, (&str, f64))| Row {
        name: name.into(),
        unit: "µs",
        costs: contenders.iter().map(|(name, it)| (*name, it.samples[index].clone())).collect(),
        target: Some(Target::Ratio(target)),
    };
    Ok(TARGETS.into_iter().enumerate().map(row).collect())
}

impl<'a> Contender<'a> {
    async fn new(url: &str, cpu: impl Fn() -> Outcome<Duration> + 'a) -> Outcome<Self> {
        let db = Session::builder().url(url).timeout(Duration::from_secs(60)).connect().await?;
        db.execute_script(&format!("{KEYSPACE}; {}", create_table(0))).await?;
        first_row(&db).await?;
        db.execute_script("CREATE TABLE app.plain (id uuid PRIMARY KEY, n bigint, body text, at timestamp, score double)").await?;
        Ok(Self { db, cpu: Box::new(cpu), samples: Default::default() })
    }

    async fn round(&self, round: u32) -> Outcome<[Duration; 4]> {
        let db = &self.db;
        let id = |index| Uuid::from_u64_pair(1, scatter(index, ROWS).cast_unsigned().into());
        let insert = "INSERT INTO app.plain (id, n, body, at, score) VALUES (?, ?, ?, ?, ?)";
        let select = "SELECT id, n, body, at, score FROM app.plain WHERE id = ?";
        let body = "thirty-two bytes of a plain text";

        let before = (self.cpu)()?;
        drive(REQUESTS, async |index| {
            query(insert, (id(index), 7_i64, body, Timestamp(1), 0.5)).execute(db).await
        })
        .await?;
        let written = (self.cpu)()?;
        drive(REQUESTS, async |index| {
            query(select, (id(index),)).one::<(Uuid, i64, String, Timestamp, f64)>(db).await
        })
        .await?;
        let read = (self.cpu)()?;

        let start = Instant::now();
        for table in 1..=TABLES {
            query(create_table(round * TABLES + table), ()).execute(db).await?;
        }
        let (took, created) = (start.elapsed(), (self.cpu)()?);
        Ok([
            (written - before) / REQUESTS,
            (read - written) / REQUESTS,
            (created - read) / TABLES,
            took / TABLES,
        ])
    }
}
