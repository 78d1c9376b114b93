//! From nothing to the first row, and the memory of a server that waits.

use std::cell::Cell;
use std::time::{Duration, Instant};

use helenus::{Session, Version, query};
use helenus_testserver::TestServer;
use kassandra_tester::KassandraTester;
use kassandra_tester::kassandra::KassandraSession;
use kassandra_tester::kassandra::frame::request::query::Query;

use crate::Outcome;
use crate::cassandra::Cassandra;
use crate::measure::{MILLISECOND, Samples};
use crate::process::resident_bytes;
use crate::report::{Row, Target};

const ROUNDS: usize = 21;
const IDLE_SERVERS: u64 = 100;
pub(super) const KEYSPACE: &str =
    "CREATE KEYSPACE app WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 1}";

/// The time until the server listens, and until the first row is back.
type Times = [Duration; 2];

pub(super) async fn rows(real: Option<&Cassandra>) -> Outcome<Vec<Row>> {
    let once = |figure| Samples(vec![figure]);
    let row = |name: &str, unit, costs, target: Option<f64>| Row {
        name: name.into(),
        unit,
        costs,
        target: target.map(Target::Cost),
    };
    let [_, cold] = helenus(&schema(1)).await?;
    let mut memory = vec![("Helenus", once(idle_bytes().await? as f64 / 1e6))];
    memory.extend(real.map(|real| ("Cassandra", once(real.idle_bytes as f64 / 1e6))));
    let [mut listening, first_row] = compare(&schema(1)).await?;
    listening.extend(real.map(|real| ("Cassandra", once(real.listened_after.as_secs_f64() * 1e3))));
    let [_, of_many] = compare(&schema(50)).await?;
    let cold = vec![("Helenus", once(cold.div_duration_f64(MILLISECOND)))];
    Ok(vec![
        row("Listening, with 1 table", "ms", listening, (!cfg!(debug_assertions)).then_some(1.0)),
        row("First row, with 1 table", "ms", first_row, Some(10.0)),
        row("First row, with 50 tables", "ms", of_many, Some(30.0)),
        row("First row of a process's first server", "ms", cold, None),
        row("Memory of an idle server and its session", "MB", memory, Some(2.0)),
    ])
}

async fn compare(schema: &[String]) -> Outcome<[Vec<(&'static str, Samples)>; 2]> {
    let mut stages =
        [(); 2].map(|()| ["Helenus", "kassandra"].map(|name| (name, Samples::default())));
    for _ in 0..ROUNDS {
        for (side, times) in [helenus(schema).await?, kassandra(schema).await?].iter().enumerate() {
            stages
                .iter_mut()
                .zip(times)
                .for_each(|(all, time)| all[side].1.add(*time, MILLISECOND));
        }
    }
    Ok(stages.map(Vec::from))
}

pub(super) fn create_table(number: u32) -> String {
    format!(
        "CREATE TABLE app.t{number} (k int, c int, name text, at timestamp, score double, PRIMARY KEY (k, c))"
    )
}

fn schema(tables: u32) -> Vec<String> {
    [KEYSPACE.to_owned()].into_iter().chain((0..tables).map(create_table)).collect()
}

pub(super) async fn first_row(db: &Session) -> Outcome {
    query("INSERT INTO app.t0 (k, c, name) VALUES (?, ?, ?)", (1, 2, "a")).execute(db).await?;
    let (name,) = query("SELECT name FROM app.t0 WHERE k = ?", (1,)).one::<(String,)>(db).await?;
    if name == "a" { Ok(()) } else { Err("the wrong row came back".into()) }
}

async fn helenus(schema: &[String]) -> Outcome<Times> {
    let start = Instant::now();
    let server = TestServer::builder().schema(schema.join(";")).start()?;
    let listening = start.elapsed();
    let db = Session::connect(server.url()).await?;
    first_row(&db).await?;
    Ok([listening, start.elapsed()])
}

/// It too gets its schema before it listens, with no client in between.
async fn kassandra(schema: &[String]) -> Outcome<Times> {
    let start = Instant::now();
    let mut store = KassandraSession::new();
    for statement in schema {
        let statement = Query::simple(statement);
        store
            .process(statement.map_err(|error| error.to_string())?)
            .map_err(|error| error.to_string())?;
    }
    let times = &Cell::new(None);
    let client = async |address| -> Outcome {
        let listening = start.elapsed();
        let db = Session::builder().contact_point(address).protocol(Version::V4).connect().await?;
        first_row(&db).await?;
        times.set(Some([listening, start.elapsed()]));
        Ok(())
    };
    let client = &client;
    // The tester drops the client's error.
    let report =
        |address| async move { client(address).await.inspect_err(|error| eprintln!("{error}")) };
    KassandraTester::new(store).in_scope(report).await?;
    Ok(times.get().ok_or("kassandra gave no row")?)
}

async fn idle_bytes() -> Outcome<u64> {
    let resident = || resident_bytes(std::process::id());
    let before = resident()?;
    let mut idle = Vec::new();
    for _ in 0..IDLE_SERVERS {
        let server = TestServer::builder().schema(schema(1).join(";")).start()?;
        let db = Session::connect(server.url()).await?;
        first_row(&db).await?;
        idle.push((db, server));
    }
    Ok(resident()?.saturating_sub(before) / IDLE_SERVERS)
}
