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
    /// A part of a batch without conditions, for which Cassandra takes any level.
    Batch,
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
        let replicas = Replicas::of(self, replication, range);
        match access {
            Access::Read | Access::Paxos if level.is_serial() => replicas.agree(level),
            _ => replicas.meet(level),
        }
    }

    /// Whether every partition within `tokens` can be read at `level`.
    pub(crate) fn check_range(
        self,
        replication: &Replication,
        tokens: RangeInclusive<Token>,
        level: Consistency,
    ) -> Verdict {
        Access::Read.allows(level)?;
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
        let mut neighbours = self.cluster.nodes.iter().filter(is_neighbour).peekable();
        if neighbours.peek().is_none() || neighbours.any(|node| node.is_up) {
            return Ok(());
        }
        // At ANY the coordinator counts itself, but still wants two.
        at_least(Consistency::Two, 2, usize::from(level == Consistency::Any))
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

    /// With no Paxos round, all that is left of a serial level is the size of its quorum.
    fn meet(&self, level: Consistency) -> Verdict {
        match (level, self.replication) {
            (Consistency::Any, _) => Ok(()),
            (Consistency::EachQuorum, Replication::NetworkTopology(factors)) => {
                factors.iter().try_for_each(|(name, &factor)| {
                    // Cassandra reports none alive at this level, however many there are.
                    let required = majority(factor);
                    let detail = unavailable(level, required, 0);
                    at_least(level, required, self.alive(Some(name)))
                        .map_err(|error| error.with_detail(detail))
                })
            }
            _ => {
                let scope = self.scope(level).filter(|_| !level.is_serial());
                at_least(
                    level,
                    self.coordinator.required(self.replication, level),
                    self.alive(scope),
                )
            }
        }
    }

    /// Paxos wants a majority of the replicas that exist, and then reads at an ordinary quorum.
    fn agree(&self, level: Consistency) -> Verdict {
        let scope = self.scope(level);
        at_least(level, majority(self.existing(scope)), self.alive(scope))?;
        self.meet(if level.is_local() { Consistency::LocalQuorum } else { Consistency::Quorum })
    }

    /// The datacenter whose replicas count at `level`; `None` for all.
    fn scope(&self, level: Consistency) -> Option<&'a str> {
        level.is_local().then_some(&self.coordinator.node.datacenter)
    }

    /// The replicas that the keyspace asks for. SimpleStrategy knows no datacenters.
    fn factor(&self, datacenter: Option<&str>) -> usize {
        match (self.replication, datacenter) {
            (Replication::NetworkTopology(factors), Some(name)) => {
                factors.get(name).copied().unwrap_or(0)
            }
            _ => self.replication.total(),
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
    if alive >= required {
        return Ok(());
    }
    let message = format!(
        "Too few replicas are up for consistency {level}: it needs {required}, with {alive} alive"
    );
    Err(ServerError::new(ErrorCode::Unavailable, message)
        .with_detail(unavailable(level, required, alive)))
}

fn unavailable(consistency: Consistency, required: usize, alive: usize) -> ErrorDetail {
    let [required, alive] = [required, alive].map(|count| i32::try_from(count).unwrap_or(i32::MAX));
    ErrorDetail::Unavailable { consistency, required, alive }
}
