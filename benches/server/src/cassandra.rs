//! A real Cassandra node for the length of a comparison.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use sysinfo::{Pid, ProcessesToUpdate, System};

use crate::Outcome;
use crate::load::of_process;

pub(crate) struct Cassandra {
    launcher: Child,
    java: Pid,
    pub(crate) url: String,
}

impl Cassandra {
    pub(crate) fn start(port: u16) -> Outcome<Self> {
        let mut run =
            Command::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/cassandra/run"));
        // The launcher stops the node when `cat` ends, which is when this process lets go of it.
        let command = r#"echo "$HELENUS_URL" "$(cat "$HELENUS_STATE/node1.pid")"; cat"#;
        run.env("HEAP", "2G").args(["--port", &port.to_string(), "sh", "-c", command]);
        let mut launcher = run.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let mut line = String::new();
        BufReader::new(launcher.stdout.take().ok_or("no pipe")?).read_line(&mut line)?;
        let (url, script) = line.trim().split_once(' ').ok_or("Cassandra did not start")?;
        let script = script.parse().ok();
        let mut system = System::new();
        system.refresh_processes(ProcessesToUpdate::All, true);
        let java = system.processes().values().find(|process| process.parent() == script);
        Ok(Self {
            launcher,
            java: java.ok_or("Cassandra has no process")?.pid(),
            url: url.to_owned(),
        })
    }

    pub(crate) fn cpu(&self) -> Outcome<Duration> {
        of_process(self.java, |java| Duration::from_millis(java.accumulated_cpu_time()))
    }

    pub(crate) fn memory(&self) -> Outcome<u64> {
        of_process(self.java, |java| java.memory())
    }
}

impl Drop for Cassandra {
    /// Waiting closes the launcher's input first.
    fn drop(&mut self) {
        _ = self.launcher.wait();
    }
}
