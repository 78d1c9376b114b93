//! Drivers beside each other. Each is a process of its own, and so is each server.

mod canned;
mod client;
mod fixture;
mod server;
mod workloads;

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use self::client::{Client, Driver, Run};
use self::server::{Server, ServerKind};
pub(crate) use self::server::{ServerFlags, serve};
use self::workloads::{Setup, Workload};
use crate::cassandra::Cassandra;
use crate::measure::interleave;
use crate::report::{Row, Section, Target};
use crate::{Flags, Outcome};

pub(crate) fn report(flags: &Flags, real: Option<&Cassandra>) -> Outcome<Vec<Section>> {
    let mut stage = Stage { flags, real, clients: HashMap::new(), servers: HashMap::new() };
    let mut sections = Vec::new();
    for (title, workloads) in workloads::all() {
        let mut rows = Vec::new();
        for workload in workloads.iter().filter(|workload| flags.wants(title, workload.name)) {
            if workload.setup.server != ServerKind::Cassandra || real.is_some() {
                eprintln!("{title}: {}", workload.name);
                rows.extend(stage.measure(workload)?);
            }
        }
        sections.push(Section { title: title.into(), rows });
    }
    Ok(sections)
}

/// The processes. They stay up between workloads, so that Java warms up only once.
struct Stage<'a> {
    flags: &'a Flags,
    real: Option<&'a Cassandra>,
    clients: HashMap<(Driver, Setup), Client>,
    servers: HashMap<ServerKind, Server>,
}

impl Stage<'_> {
    fn measure(&mut self, workload: &Workload) -> Outcome<Vec<Row>> {
        let mut contenders = Vec::new();
        for &driver in workload.drivers {
            if !self.flags.without.iter().any(|name| name == driver.name()) {
                contenders.push((driver, self.client(driver, workload.setup)?.warm_up(workload)?));
            }
        }
        let runs = interleave(self.flags.rounds, &mut contenders, |&mut (driver, count)| {
            self.client(driver, workload.setup)?.run(workload, count)
        })?;
        let row = |suffix: &str, unit, cost: fn(&Run) -> f64| Row {
            name: format!("{}{suffix}", workload.name),
            unit,
            costs: (contenders.iter().zip(&runs))
                .map(|((driver, _), runs)| (driver.name(), runs.iter().map(cost).collect()))
                .collect(),
            target: Some(Target::Ratio(workload.target)),
        };
        Ok(match workload.setup.server {
            ServerKind::Cassandra => vec![
                row(": 1 / throughput", workload.unit(), |run| run.wall),
                row(": 99th percentile", "µs", |run| run.slowest_percent),
            ],
            _ => vec![row("", workload.unit(), |run| run.cpu)],
        })
    }

    fn client(&mut self, driver: Driver, setup: Setup) -> Outcome<&mut Client> {
        let server = match self.servers.entry(setup.server) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => new.insert(Server::start(setup.server, self.real)?),
        };
        Ok(match self.clients.entry((driver, setup)) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => new.insert(Client::start(driver, setup, server)?),
        })
    }
}
