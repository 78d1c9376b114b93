//! The test server as a program, for users of any driver.

use std::error::Error;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use clap::Parser;
use helenus_testserver::TestServer;

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

/// An Apache Cassandra for tests. It listens on loopback only and keeps its data in memory.
#[derive(Parser)]
#[command(version)]
struct Flags {
    /// The first node's port; further nodes take the next ones. 0 picks free ports
    #[arg(long, default_value_t = 9042)]
    port: u16,
    /// The number of nodes
    #[arg(long, default_value_t = 1)]
    nodes: usize,
    /// Put the nodes on one port of 127.0.0.1, 127.0.0.2 and so on
    #[arg(long)]
    shared_port: bool,
    /// A CQL script to run first, in the keyspace `test`; may be repeated
    #[arg(long, value_name = "FILE")]
    schema: Vec<PathBuf>,
    /// Make clients log in with this password
    #[arg(long)]
    password: Option<String>,
    /// The user that goes with --password
    #[arg(long, default_value = "cassandra", requires = "password")]
    user: String,
    /// The newest protocol version to speak: 4 or 5
    #[arg(long, default_value_t = 5, value_name = "VERSION")]
    max_protocol_version: u8,
    /// Obey lines on standard input, and exit when it ends: `stop NODE`, `start NODE`,
    /// `pause NODE`, `resume NODE` and `advance SECONDS`. Each is answered with `ok` or `error: ...`
    #[arg(long)]
    commands: bool,
}

fn main() -> ExitCode {
    match run(&Flags::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

fn run(flags: &Flags) -> Outcome {
    let server = start(flags)?;
    let mut out = io::stdout();
    for node in server.nodes() {
        writeln!(out, "listening on {}", node.address())?;
    }
    if !flags.commands {
        loop {
            std::thread::park();
        }
    }
    for line in io::stdin().lines() {
        match obey(&server, &line?) {
            Ok(()) => writeln!(out, "ok")?,
            Err(error) => writeln!(out, "error: {error}")?,
        }
    }
    Ok(())
}

fn start(flags: &Flags) -> Outcome<TestServer> {
    let mut builder = TestServer::builder().port(flags.port).nodes(flags.nodes);
    builder = builder.max_protocol_version(flags.max_protocol_version);
    builder = flags.schema.iter().fold(builder, |builder, path| builder.schema_file(path));
    if flags.shared_port {
        builder = builder.shared_port();
    }
    if let Some(password) = &flags.password {
        builder = builder.password(&flags.user, password);
    }
    Ok(builder.start()?)
}

fn obey(server: &TestServer, line: &str) -> Outcome {
    let (verb, number) = line.trim().split_once(' ').unwrap_or((line.trim(), ""));
    let number =
        || number.trim().parse::<u32>().map_err(|_| format!("`{verb}` needs a whole number"));
    let node = || -> Outcome<_> {
        let index = usize::try_from(number()?)?;
        Ok(server
            .nodes()
            .nth(index)
            .ok_or(format!("there is no node {index}; they are numbered from 0"))?)
    };
    match verb {
        "stop" => node()?.stop(),
        "start" => node()?.start(),
        "pause" => node()?.pause(),
        "resume" => node()?.resume(),
        "advance" => server.clock().advance(Duration::from_secs(number()?.into())),
        _ => {
            return Err(format!(
                "unknown command `{verb}`: use stop, start, pause, resume or advance"
            )
            .into());
        }
    }
    Ok(())
}
