//! Whether a read is sure to reach a replica that a write reached.
//!
//! The replicas of a test server are never stale, so only this finding tells that those of a real cluster could be.

use helenus_protocol::{Consistency, Replication};

use super::FindingKind;
use super::monitor::Report;
use crate::engine::Context;

/// The levels at which a table has been written and read, each once for each datacenter.
#[derive(Clone, Debug, Default)]
pub(super) struct Levels {
    writes: Vec<Reach>,
    reads: Vec<Reach>,
}

/// The replicas that a request waits for.
#[derive(Clone, Debug)]
struct Reach {
    level: Consistency,
    /// The coordinator's.
    datacenter: String,
    replicas: usize,
}

impl Levels {
    pub(super) fn read(
        &mut self,
        replication: &Replication,
        context: &Context<'_>,
        report: &mut Report<'_>,
    ) {
        if note(&mut self.reads, replication, context) {
            self.check(replication, report);
        }
    }

    pub(super) fn write(
        &mut self,
        replication: &Replication,
        context: &Context<'_>,
        report: &mut Report<'_>,
    ) {
        if note(&mut self.writes, replication, context) {
            self.check(replication, report);
        }
    }

    fn check(&self, replication: &Replication, report: &mut Report<'_>) {
        for (write, read) in
            self.writes.iter().flat_map(|write| self.reads.iter().map(move |read| (write, read)))
        {
            // A serial read finishes the transactions before it, whatever level they commit at.
            report.raise_if(!read.level.is_serial() && !overlap(write, read, replication), FindingKind::WeakConsistency, || {
                format!(
                    "a read at {} in {} can miss a write at {} in {}; use a quorum of the same replicas for both",
                    read.level, read.datacenter, write.level, write.datacenter
                )
            });
        }
    }
}

/// Adds the request's level, and says whether it is new.
fn note(seen: &mut Vec<Reach>, replication: &Replication, context: &Context<'_>) -> bool {
    let (level, datacenter) = (context.consistency, &*context.coordinator.node.datacenter);
    let is_new = !seen.iter().any(|reach| reach.level == level && reach.datacenter == datacenter);
    if is_new {
        // A hint is enough for ANY.
        let replicas = if level == Consistency::Any {
            0
        } else {
            context.coordinator.required(replication, level)
        };
        seen.push(Reach { level, datacenter: datacenter.to_owned(), replicas });
    }
    is_new
}

fn overlap(write: &Reach, read: &Reach, replication: &Replication) -> bool {
    let factors = match replication {
        Replication::Local => return true,
        Replication::Simple(factor) => return write.replicas + read.replicas > *factor,
        Replication::NetworkTopology(factors) => factors,
    };
    // The most replicas that the request can do without in one datacenter.
    let spared = |reach: &Reach, datacenter: &str, factor: usize| match reach.level {
        Consistency::EachQuorum => factor.saturating_sub(factor / 2 + 1),
        level if level.is_local() && reach.datacenter == datacenter => {
            factor.saturating_sub(reach.replicas)
        }
        level if level.is_local() => factor,
        _ => factors.values().sum::<usize>().saturating_sub(reach.replicas).min(factor),
    };
    write.replicas + read.replicas > factors.values().sum()
        || factors.iter().any(|(name, &factor)| {
            spared(write, name, factor) + spared(read, name, factor) < factor
        })
}
