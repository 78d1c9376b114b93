//! Another process, spoken to a line at a time.

use std::io::{BufRead, BufReader, Lines, Write};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::time::Duration;

use nix::unistd::Pid;

use crate::Outcome;

/// It is killed when this is dropped.
pub(crate) struct Process {
    child: Child,
    input: ChildStdin,
    output: Lines<BufReader<ChildStdout>>,
}

impl Process {
    pub(crate) fn start(command: &mut Command) -> Outcome<Self> {
        let started = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut child = started.map_err(|error| format!("cannot start {command:?}: {error}"))?;
        let (input, output) = child.stdin.take().zip(child.stdout.take()).ok_or("no pipes")?;
        Ok(Self { child, input, output: BufReader::new(output).lines() })
    }

    pub(crate) fn line(&mut self) -> Outcome<String> {
        Ok(self.output.next().ok_or("the process ended early")??)
    }

    pub(crate) fn ask(&mut self, line: &str) -> Outcome<String> {
        self.input.write_all(format!("{line}\n").as_bytes())?;
        self.line()
    }

    pub(crate) fn cpu_time(&self) -> Outcome<Duration> {
        cpu_time(self.child.id())
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// The time that all threads of a process have run, in user space and in the kernel.
pub(crate) fn cpu_time(process: u32) -> Outcome<Duration> {
    Ok(nix::time::clock_getcpuclockid(Pid::from_raw(process.try_into()?))?.now()?.into())
}

/// The start of a command whose program, given next, stays on these cores, such as "0" or "0,1".
pub(crate) fn on_cores(cores: &str) -> Command {
    let mut command = Command::new("taskset");
    command.args(["--cpu-list", cores]);
    command
}

pub(crate) fn resident_bytes(process: u32) -> Outcome<u64> {
    let status = procfs::process::Process::new(process.try_into()?)?.status()?;
    Ok(status.vmrss.ok_or("the process has no memory")? << 10)
}
