//! Plays seeded statements on the test server and on real Cassandra, and shrinks each difference to a script.

mod duel;
mod generate;
mod report;
mod shrink;

use std::net::SocketAddr;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::atomic::{AtomicU64, Ordering};
use std::{fs, io, thread};

use clap::Parser;
use helenus_tests::raw::real_cassandra;

use self::duel::{Duel, Verdict};
use self::generate::{Generator, Statement};
use self::report::Report;

/// The table is emptied after this many statements, which keeps the history of a difference short.
const EPISODE: usize = 250;

/// Compares the test server with the Apache Cassandra at HELENUS_URL.
#[derive(Parser)]
struct Options {
    /// The first seed. Each seed makes one schema and its statements [default: a random one]
    #[arg(long)]
    seed: Option<u32>,
    /// How many seeds to play, counting up from the first
    #[arg(long, default_value_t = 10)]
    seeds: u64,
    /// How many statements each seed plays
    #[arg(long, default_value_t = 2000)]
    statements: usize,
    /// How many seeds to play at once
    #[arg(long, default_value_t = 2)]
    jobs: usize,
    /// A seed ends after this many differences
    #[arg(long, default_value_t = 1)]
    differences: usize,
    /// The folder for the script of each difference
    #[arg(long, default_value = "target/differential")]
    out: PathBuf,
    /// Cassandra's port on 127.0.0.1, in the place of HELENUS_URL
    #[arg(long)]
    port: Option<u16>,
}

fn main() -> io::Result<ExitCode> {
    let options = Options::parse();
    let cassandra =
        options.port.map(|port| SocketAddr::from(([127, 0, 0, 1], port))).or_else(real_cassandra);
    let cassandra = cassandra
        .ok_or_else(|| io::Error::other("start this with tests/cassandra/run, or give --port"))?;
    let first = u64::from(options.seed.unwrap_or_else(|| fastrand::u32(..)));
    println!("seeds {first} to {}", first + options.seeds - 1);
    let next = AtomicU64::new(first);
    let job = || -> io::Result<Report> {
        let mut report = Report::default();
        let seeds = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        for seed in seeds.take_while(|seed| *seed < first + options.seeds) {
            play_seed(seed, cassandra, &options, &mut report)?;
            eprintln!("seed {seed} is done");
        }
        Ok(report)
    };
    let reports: io::Result<Vec<Report>> = thread::scope(|scope| {
        let jobs: Vec<_> = (0..options.jobs).map(|_| scope.spawn(job)).collect();
        jobs.into_iter().map(|job| job.join().expect("a job panicked")).collect()
    });
    let report = reports?.into_iter().fold(Report::default(), Report::merge);
    print!("{report}");
    Ok(if report.passes() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn play_seed(
    seed: u64,
    cassandra: SocketAddr,
    options: &Options,
    report: &mut Report,
) -> io::Result<()> {
    let mut generator = Generator::new(seed);
    let mut duel = Duel::start(cassandra, format!("differential_{seed}"))?;
    let (mut history, mut differences): (Vec<Statement>, _) = (Vec::new(), 0);
    let mut schema = generator.schema().into_iter();
    for _ in 0..options.statements {
        let statement = schema.next().unwrap_or_else(|| generator.statement());
        let (verdict, steps) = duel.play(&statement)?;
        report.count(&statement, verdict);
        let (is_schema, has_diverged) =
            (statement.is_schema(), !verdict.is_agreed() && !statement.is_read());
        if verdict == Verdict::Differs {
            let case = shrink::shrink(&mut duel, &history, &statement, steps)?;
            let path = options.out.join(format!("seed_{seed}_{differences}.cql"));
            fs::create_dir_all(&options.out)?;
            fs::write(&path, case)?;
            println!("{} differs: {}", statement.kind, path.display());
            differences += 1;
        }
        if differences == options.differences || (is_schema && has_diverged) {
            break;
        }
        history.extend((!is_schema).then_some(statement));
        if has_diverged || verdict == Verdict::Differs || history.len() == EPISODE {
            duel.empty_table()?;
            history.clear();
            generator.restart();
        }
    }
    duel.finish()
}
