//! Measures the test server and prints Markdown tables. `docs/server-performance.md` has the method.

mod cassandra;
mod load;
mod requests;
mod samples;
mod scaling;
mod startup;

use std::process::Command;

use clap::{Parser, ValueEnum};

type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

/// What the Helenus test server costs.
#[derive(Parser)]
struct Flags {
    /// The parts to run; by default all
    parts: Vec<Part>,
    /// Compare with real Cassandra, which needs Java 17 and Maven, on this free port
    #[arg(long, value_name = "PORT")]
    cassandra: Option<u16>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Part {
    /// Start-up and memory, in this build
    Startup,
    /// The same, in a debug build
    DebugStartup,
    /// CPU per request, and DDL
    Requests,
    /// The cost of an operation on ten times the data
    Scaling,
}

/// One thread drives all load, so the rest of the process's CPU time is the server's.
#[tokio::main(flavor = "current_thread")]
async fn main() -> Outcome {
    let flags = Flags::parse();
    for part in if flags.parts.is_empty() { Part::value_variants() } else { &flags.parts } {
        match part {
            Part::Startup => startup::report().await?,
            Part::DebugStartup => run_in_debug_build()?,
            Part::Requests => requests::report(flags.cassandra).await?,
            Part::Scaling => scaling::report().await?,
        }
    }
    Ok(())
}

fn run_in_debug_build() -> Outcome {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.current_dir(env!("CARGO_MANIFEST_DIR")).args(["run", "-q", "--", "startup"]);
    if cargo.status()?.success() { Ok(()) } else { Err("the debug build failed".into()) }
}
