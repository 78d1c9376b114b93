//! A real Cassandra node for the length of a run.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use crate::Outcome;
use crate::process::resident_bytes;

pub(crate) struct Cassandra {
    launcher: Child,
    pub(crate) java: u32,
    pub(crate) address: String,
    pub(crate) listened_after: Duration,
    pub(crate) idle_bytes: u64,
}

impl Cassandra {
    pub(crate) fn start(port: u16) -> Outcome<Self> {
        let mut run = Command::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/cassandra/run"));
        // The launcher stops the node when `cat` ends, which is when this process lets go of it.
        let command = r#"pgrep -P "$(cat "$HELENUS_STATE/node1.pid")" java; cat"#;
        run.env("HEAP", "2G").args(["--port", &port.to_string(), "sh", "-c", command]);
        let (start, mut line) = (Instant::now(), String::new());
        let mut launcher = run.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        BufReader::new(launcher.stdout.take().ok_or("no pipe")?).read_line(&mut line)?;
        let java = line.trim().parse().map_err(|_| "Cassandra did not start")?;
        Ok(Self {
            launcher,
            java,
            address: format!("127.0.0.1:{port}"),
            listened_after: start.elapsed(),
            idle_bytes: resident_bytes(java)?,
        })
    }

    pub(crate) fn url(&self) -> String {
        format!("cassandra://{}", self.address)
    }
}

impl Drop for Cassandra {
    /// Waiting closes the launcher's input first.
    fn drop(&mut self) {
        _ = self.launcher.wait();
    }
}
