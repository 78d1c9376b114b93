//! From nothing to the first row, and the memory of a server that waits.

use std::cell::Cell;
use std::time::{Duration, Instant};

use cpu_time::ProcessTime;
use helenus::testing::TestServer;
use helenus::{Session, Version, query};
use kassandra_tester::KassandraTester;
use kassandra_tester::kassandra::KassandraSession;
use kassandra_tester::kassandra::frame::request::query::Query;

use crate::Outcome;
use crate::load::of_process;
use crate::samples::{Samples, print_heading};

const ROUNDS: usize = 21;
const IDLE_SERVERS: u64 = 100;
pub(crate) const KEYSPACE: &str =
    "CREATE KEYSPACE app WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 1}";

/// The time until the server listens, the time until the first row is back, and the CPU time that
/// server and client took for that row.
type Times = [Duration; 3];

pub(crate) async fn report() -> Outcome {
    let [first_listening, first_row, _] = helenus(&schema(1)).await?;
    let memory = idle_memory().await?;
    let build = if cfg!(debug_assertions) { "Debug build" } else { "Release build" };
    print_heading(&[build, "Helenus", "kassandra", "kassandra / Helenus"]);
    for tables in [1, 50] {
        let schema = schema(tables);
        let [mut ours, mut theirs] = <[[Samples; 3]; 2]>::default();
        for _ in 0..ROUNDS {
            ours.iter_mut().zip(helenus(&schema).await?).for_each(|(all, time)| all.add(time));
            theirs.iter_mut().zip(kassandra(&schema).await?).for_each(|(all, time)| all.add(time));
        }
        let row = |name: &str, stage: usize| {
            let (ours, theirs) = (&ours[stage], &theirs[stage]);
            println!("| {name} | {ours} | {theirs} | {:.1} |", theirs.over(ours));
        };
        if tables == 1 {
            row("Listening", 0);
        }
        row(&format!("First row, schema of {tables}"), 1);
        row(&format!("CPU for the first row, schema of {tables}"), 2);
    }
    println!("| Listening, first server of a process | {first_listening:.1?} | | |");
    println!("| First row, first server of a process | {first_row:.1?} | | |");
    println!("| Memory of an idle server and its session | {} kB | | |", memory / 1000);
    Ok(())
}

pub(crate) fn create_table(number: u32) -> String {
    format!(
        "CREATE TABLE app.t{number} (k int, c int, name text, at timestamp, score double, PRIMARY KEY (k, c))"
    )
}

fn schema(tables: u32) -> Vec<String> {
    [KEYSPACE.to_owned()].into_iter().chain((0..tables).map(create_table)).collect()
}

pub(crate) async fn first_row(db: &Session) -> Outcome {
    query("INSERT INTO app.t0 (k, c, name) VALUES (?, ?, ?)", (1, 2, "a")).execute(db).await?;
    let (name,) = query("SELECT name FROM app.t0 WHERE k = ?", (1,)).one::<(String,)>(db).await?;
    if name == "a" { Ok(()) } else { Err("the wrong row came back".into()) }
}

async fn helenus(schema: &[String]) -> Outcome<Times> {
    let (start, cpu) = (Instant::now(), ProcessTime::now());
    let server = TestServer::builder().schema(schema.join(";")).start()?;
    let listening = start.elapsed();
    let db = Session::connect(server.url()).await?;
    first_row(&db).await?;
    Ok([listening, start.elapsed(), cpu.elapsed()])
}

/// It too gets its schema before it listens, with no client in between.
async fn kassandra(schema: &[String]) -> Outcome<Times> {
    let (start, cpu) = (Instant::now(), ProcessTime::now());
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
        times.set(Some([listening, start.elapsed(), cpu.elapsed()]));
        Ok(())
    };
    let client = &client;
    // The tester drops the client's error.
    let report =
        |address| async move { client(address).await.inspect_err(|error| eprintln!("{error}")) };
    KassandraTester::new(store).in_scope(report).await?;
    Ok(times.get().ok_or("kassandra gave no row")?)
}

async fn idle_memory() -> Outcome<u64> {
    let resident = || of_process(sysinfo::get_current_pid()?, |process| process.memory());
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
