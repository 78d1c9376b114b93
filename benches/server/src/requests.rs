//! The server's CPU for a prepared request, and the time that DDL takes.

use std::time::{Duration, Instant};

use helenus::testing::TestServer;
use helenus::uuid::Uuid;
use helenus::{Session, Timestamp, query};

use crate::Outcome;
use crate::cassandra::Cassandra;
use crate::load::{drive, own_servers_cpu, scatter};
use crate::samples::{Samples, print_heading};
use crate::startup::{KEYSPACE, create_table, first_row};

/// Rounds that do not count, in which the JVM compiles.
const WARM_UP: u32 = 4;
const ROUNDS: u32 = 7;
const REQUESTS: u32 = 100_000;
const ROWS: u32 = 10_000;
const TABLES: u32 = 20;
const NAMES: [&str; 4] =
    ["CPU per INSERT", "CPU per point SELECT", "CPU per CREATE TABLE", "Time per CREATE TABLE"];

struct Contender<'a> {
    db: Session,
    cpu: Box<dyn Fn() -> Outcome<Duration> + 'a>,
    samples: [Samples; 4],
}

pub(crate) async fn report(cassandra_port: Option<u16>) -> Outcome {
    let start = Instant::now();
    let real = cassandra_port.map(Cassandra::start).transpose()?;
    let mut theirs = None;
    let mut footprint = String::new();
    if let Some(real) = &real {
        theirs = Some(Contender::new(&real.url, || real.cpu()).await?);
        footprint = format!(
            "\nCassandra gave its first row after {:.1?}, in {} MB.",
            start.elapsed(),
            real.memory()? / 1_000_000
        );
    }
    let server = TestServer::start()?;
    let mut ours = Contender::new(&server.url(), || Ok(own_servers_cpu())).await?;
    for round in 0..WARM_UP + ROUNDS {
        for contender in theirs.iter_mut().chain([&mut ours]) {
            let costs = contender.round(round).await?;
            contender
                .samples
                .iter_mut()
                .zip(costs)
                .filter(|_| round >= WARM_UP)
                .for_each(|(all, cost)| all.add(cost));
        }
    }
    print_heading(&["", "Helenus", "Cassandra", "Cassandra / Helenus"]);
    for (index, (name, ours)) in NAMES.iter().zip(&ours.samples).enumerate() {
        match theirs.as_ref().map(|theirs| &theirs.samples[index]) {
            Some(theirs) => println!("| {name} | {ours} | {theirs} | {:.1} |", theirs.over(ours)),
            None => println!("| {name} | {ours} | | |"),
        }
    }
    println!("{footprint}");
    Ok(())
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
