//! Judges a consistency level against the live replicas of a token.

use std::ops::RangeInclusive;

use helenus_protocol::{Consistency, ErrorCode, ErrorDetail, Replication, ServerError, Token};

use super::{Cluster, Node};

type Verdict = Result<(), ServerError>;

/// The node that a request was sent to, in its cluster.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Coordinator<'a> {
    pub(crate) cluster: &'a Cluster,
    pub(crate) node: &'a Node,
}

/// What a request does with a partition, which decides the levels that it may ask for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Access {
    Read,
    Write,
    CounterWrite,
    /// The round in which replicas agree on a condition.
    Paxos,
}

impl Access {
    /// Refuses a level that makes no sense for this access, whatever nodes are up.
    pub(crate) fn allows(self, level: Consistency) -> Verdict {
        let fix = match self {
            Self::Read if level == Consistency::Any => "is for writes only; read at ONE or higher",
            Self::CounterWrite if level == Consistency::Any => {
                "cannot write a counter; use ONE or higher"
            }
            Self::Write | Self::CounterWrite if level.is_serial() => {
                "is not a level for writes; set it as the serial consistency of a statement with IF"
            }
            Self::Paxos if !level.is_serial() => {
                "is no serial consistency; use SERIAL or LOCAL_SERIAL"
            }
            _ => return Ok(()),
        };
        Err(ServerError::invalid(format!("Consistency {level} {fix}")))
    }
}

impl Coordinator<'_> {
    /// Whether the partition at `token` can be reached at `level`.
    pub(crate) fn check(
        self,
        replication: &Replication,
        token: Token,
        level: Consistency,
        access: Access,
    ) -> Verdict {
        access.allows(level)?;
        let range = self.depends_on_token(replication).then(|| self.cluster.ring().range_of(token));
        Replicas::of(self, replication, range).meet(level)
    }

    /// Whether every partition within `tokens` can be read at `level`.
    pub(crate) fn check_range(
        self,
        replication: &Replication,
        tokens: RangeInclusive<Token>,
        level: Consistency,
    ) -> Verdict {
        Access::Read.allows(level)?;
        if level.is_serial() {
            return Err(ServerError::invalid(format!(
                "Consistency {level} reads one partition only; give its whole key"
            )));
        }
        if !self.depends_on_token(replication) {
            return Replicas::of(self, replication, None).meet(level);
        }
        let ends = self.cluster.ring().tokens();
        let place = |token: &Token| ends.partition_point(|end| end < token);
        (place(tokens.start())..=place(tokens.end())).try_for_each(|range| {
            Replicas::of(self, replication, Some(range % ends.len())).meet(level)
        })
    }

    /// TRUNCATE needs every node of the cluster, even one that holds none of the table.
    pub(crate) fn check_truncate(self) -> Verdict {
        let Some(down) = self.cluster.nodes.iter().find(|node| !node.is_up) else { return Ok(()) };
        let message = format!("TRUNCATE needs every node, and node {} is down", down.index);
        Err(ServerError::new(ErrorCode::Truncate, message))
    }

    /// A logged batch is first stored on another node of the datacenter, if it has others.
    pub(crate) fn check_batchlog(self, level: Consistency) -> Verdict {
        let is_neighbour =
            |node: &&Node| node.datacenter == self.node.datacenter && node.index != self.node.index;
        let mut neighbours = self.cluster.nodes.iter().filter(is_neighbour);
        if self.cluster.is_all_up
            || level == Consistency::Any
            || neighbours.clone().next().is_none()
        {
            return Ok(());
        }
        at_least(Consistency::Two, 2, if neighbours.any(|node| node.is_up) { 2 } else { 0 })
    }

    /// Otherwise every token has as many live replicas in each datacenter as any other.
    fn depends_on_token(self, replication: &Replication) -> bool {
        let is_remote = |node: &Node| node.datacenter != self.node.datacenter;
        match replication {
            Replication::Local => false,
            Replication::Simple(_) if self.cluster.nodes.iter().any(is_remote) => true,
            _ => !self.cluster.is_all_up,
        }
    }

    /// The number of replicas that must answer at `level`.
    pub(crate) fn required(self, replication: &Replication, level: Consistency) -> usize {
        let replicas = Replicas::of(self, replication, None);
        let scope = replicas.scope(level);
        match (level, replication) {
            (Consistency::Any | Consistency::One | Consistency::LocalOne, _) => 1,
            (Consistency::Two, _) => 2,
            (Consistency::Three, _) => 3,
            (Consistency::All, _) => replicas.factor(None),
            // Paxos wants a majority of the replicas that exist, however many the keyspace asks for.
            (Consistency::Serial | Consistency::LocalSerial, _) => {
                majority(replicas.existing(scope))
            }
            (Consistency::EachQuorum, Replication::NetworkTopology(factors)) => {
                factors.values().copied().map(majority).sum()
            }
            _ => majority(replicas.factor(scope)),
        }
    }
}

/// The replicas of one range of the ring.
struct Replicas<'a> {
    coordinator: Coordinator<'a>,
    replication: &'a Replication,
    /// Their positions in the cluster; `None` where counting the nodes is enough.
    positions: Option<Vec<usize>>,
}

impl<'a> Replicas<'a> {
    fn of(
        coordinator: Coordinator<'a>,
        replication: &'a Replication,
        range: Option<usize>,
    ) -> Self {
        let positions =
            range.map(|range| coordinator.cluster.ring().range_replicas(range, replication));
        Self { coordinator, replication, positions }
    }

    fn meet(&self, level: Consistency) -> Verdict {
        match (level, self.replication) {
            (Consistency::Any, _) => Ok(()),
            (Consistency::EachQuorum, Replication::NetworkTopology(factors)) => {
                factors.iter().try_for_each(|(name, &factor)| {
                    at_least(level, majority(factor), self.alive(Some(name)))
                })
            }
            _ => {
                let required = self.coordinator.required(self.replication, level);
                at_least(level, required, self.alive(self.scope(level)))?;
                // Inside its round, Paxos reads at a quorum of the replicas that the keyspace asks for.
                match level {
                    Consistency::Serial => self.meet(Consistency::Quorum),
                    Consistency::LocalSerial => self.meet(Consistency::LocalQuorum),
                    _ => Ok(()),
                }
            }
        }
    }

    /// The datacenter whose replicas count at `level`; `None` for all.
    fn scope(&self, level: Consistency) -> Option<&'a str> {
        level.is_local().then_some(&self.coordinator.node.datacenter)
    }

    /// The replicas that the keyspace asks for. SimpleStrategy knows no datacenters.
    fn factor(&self, datacenter: Option<&str>) -> usize {
        match (self.replication, datacenter) {
            (Replication::Local, _) => 1,
            (Replication::Simple(factor), _) => *factor,
            (Replication::NetworkTopology(factors), None) => factors.values().sum(),
            (Replication::NetworkTopology(factors), Some(name)) => {
                factors.get(name).copied().unwrap_or(0)
            }
        }
    }

    /// The replicas that there are nodes for.
    fn existing(&self, datacenter: Option<&str>) -> usize {
        match (self.replication, datacenter) {
            (Replication::NetworkTopology(factors), None) => {
                factors.keys().map(|name| self.existing(Some(name))).sum()
            }
            _ => {
                let nodes =
                    self.coordinator.cluster.nodes.iter().filter(|node| node.is_in(datacenter));
                self.factor(datacenter).min(nodes.count())
            }
        }
    }

    fn alive(&self, datacenter: Option<&str>) -> usize {
        let Some(positions) = &self.positions else { return self.existing(datacenter) };
        let nodes = positions.iter().map(|&position| &self.coordinator.cluster.nodes[position]);
        nodes.filter(|node| node.is_up && node.is_in(datacenter)).count()
    }
}

fn majority(replicas: usize) -> usize {
    replicas / 2 + 1
}

fn at_least(level: Consistency, required: usize, alive: usize) -> Verdict {
    if alive >= required { Ok(()) } else { Err(unavailable(level, required, alive)) }
}

/// The error for a level that too few replicas are alive for.
fn unavailable(consistency: Consistency, required: usize, alive: usize) -> ServerError {
    let message = format!(
        "Cannot achieve consistency level {consistency}: it needs {required} replicas, with {alive} alive"
    );
    let [required, alive] = [required, alive].map(|count| i32::try_from(count).unwrap_or(i32::MAX));
    ServerError::new(ErrorCode::Unavailable, message).with_detail(ErrorDetail::Unavailable {
        consistency,
        required,
        alive,
    })
}
