//! The programs in `benches/clients`, which run workloads to order.
//!
//! A client gets the server's address and its options as arguments. It answers each line
//! `VERB INTERFACE TABLE CONCURRENCY COUNT TIMED STATEMENT` with `ROWS P99_MICROSECONDS`.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use super::server::{Server, ServerKind};
use super::workloads::{Setup, Workload};
use crate::Outcome;
use crate::process::{Process, on_cores};

const ROUND: Duration = Duration::from_millis(80);
/// Real Cassandra collects garbage now and then, which a short round would catch or miss by luck.
const REAL_ROUND: Duration = Duration::from_millis(300);
/// Time for the JIT compiler, the first time that Java meets a verb.
const JAVA_WARM_UP: Duration = Duration::from_secs(4);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Driver {
    Helenus,
    Scylla,
    Cdrs,
    Java,
    Gocql,
}

impl Driver {
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Helenus => "Helenus",
            Self::Scylla => "scylla",
            Self::Cdrs => "cdrs",
            Self::Java => "Java",
            Self::Gocql => "gocql",
        }
    }
}

pub(super) struct Client {
    driver: Driver,
    process: Process,
    is_timed: bool,
    verbs_met: HashSet<&'static str>,
}

/// Microseconds. The first two are for each request, or each row of a scan.
pub(super) struct Run {
    pub(super) cpu: f64,
    pub(super) wall: f64,
    pub(super) slowest_percent: f64,
}

impl Client {
    pub(super) fn start(driver: Driver, setup: Setup, server: &Server) -> Outcome<Self> {
        let is_real = setup.server == ServerKind::Cassandra;
        let program = format!("client-{}", driver.name().to_lowercase());
        let mut command = on_cores(if setup.options == "threads" || is_real { "0,1" } else { "0" });
        command.arg(std::env::current_exe()?.with_file_name(program)).arg(&server.address);
        command.args(setup.options.split_whitespace());
        command.args(server.authority.iter().map(|path| format!("tls={path}")));
        let process = Process::start(&mut command)?;
        Ok(Self { driver, process, is_timed: is_real, verbs_met: HashSet::new() })
    }

    /// Runs the workload until it is warm, and returns how many operations fill a round.
    pub(super) fn warm_up(&mut self, workload: &Workload) -> Outcome<u32> {
        let round = if self.is_timed { REAL_ROUND } else { ROUND };
        let is_cold = self.verbs_met.insert(workload.verb) && self.driver == Driver::Java;
        let warm_at = Instant::now() + if is_cold { JAVA_WARM_UP } else { Duration::ZERO };
        let mut count = workload.concurrency;
        self.run(workload, count)?;
        loop {
            let start = Instant::now();
            self.run(workload, count)?;
            let (took, filled) = (start.elapsed(), round.as_micros() * u128::from(count));
            if took < round / 4 {
                count *= 3;
            } else if Instant::now() > warm_at {
                return Ok(u32::try_from(filled / took.as_micros())?.max(4 * workload.concurrency));
            }
        }
    }

    pub(super) fn run(&mut self, workload: &Workload, count: u32) -> Outcome<Run> {
        let Workload { verb, interface, table, concurrency, .. } = workload;
        let (timed, text) = (self.is_timed, workload.statement());
        let order =
            format!("{verb} {interface} {} {concurrency} {count} {timed} {text}", table.name);
        let (cpu, wall) = (self.process.cpu_time()?, Instant::now());
        let answer = self.process.ask(&order)?;
        let (wall, cpu) = (wall.elapsed(), self.process.cpu_time()? - cpu);
        let (rows, slowest_percent) = answer.split_once(' ').ok_or("a garbled answer")?;
        let due = f64::from(count) * f64::from(workload.rows());
        if rows.parse::<f64>()? != due {
            return Err(format!("{} handled {rows} rows of {due}", self.driver.name()).into());
        }
        let units = if workload.is_scan() { due } else { count.into() };
        let each = |time: Duration| time.as_secs_f64() * 1e6 / units;
        Ok(Run { cpu: each(cpu), wall: each(wall), slowest_percent: slowest_percent.parse()? })
    }
}
