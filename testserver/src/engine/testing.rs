//! A database that unit tests drive with CQL text.

use bytes::Bytes;
use helenus_cql::analyse::analyse;
use helenus_cql::expr::Value;
use helenus_cql::syntax::parse;
use helenus_protocol::{Consistency, ServerError};

use super::{Context, Database, Failure, Outcome};
use crate::cluster::{Cluster, Coordinator, Node};

/// A cluster with the keyspace `test` in use, which has a replica on every node.
pub(crate) struct Bench {
    pub(crate) database: Database,
    /// The clock, in microseconds.
    pub(crate) now: i64,
    pub(crate) consistency: Consistency,
    /// The index of the coordinator.
    pub(crate) node: usize,
    /// Those of the last statement.
    pub(crate) warnings: Vec<String>,
    cluster: Cluster,
}

impl Bench {
    /// One node, on which `statements` have run.
    pub(crate) fn new(statements: &[&str]) -> Self {
        Self::in_datacenters(&["dc1"], statements)
    }

    /// A node in each of `datacenters`, which may repeat.
    pub(crate) fn in_datacenters(datacenters: &[&str], statements: &[&str]) -> Self {
        let node = |(index, datacenter): (u8, &&str)| {
            Node::new(index, ([127, 0, 0, 1], 9042).into(), datacenter, "rack1")
        };
        let mut bench = Self {
            database: Database::new(),
            now: 1_800_000_000_000_000,
            consistency: Consistency::Quorum,
            node: 0,
            warnings: Vec::new(),
            cluster: Cluster::new((0..).zip(datacenters).map(node).collect()),
        };
        let factors: String = datacenters
            .chunk_by(|a, b| a == b)
            .map(|nodes| format!(", '{}': {}", nodes[0], nodes.len()))
            .collect();
        bench.run(&format!("CREATE KEYSPACE test WITH replication = {{'class': 'NetworkTopologyStrategy'{factors}}}"));
        statements.iter().for_each(|statement| drop(bench.run(statement)));
        bench
    }

    /// Runs a statement that must succeed.
    #[track_caller]
    pub(crate) fn run(&mut self, cql: &str) -> Outcome {
        self.try_run(cql, &[]).unwrap()
    }

    pub(crate) fn try_run(&mut self, cql: &str, values: &[&[u8]]) -> Result<Outcome, ServerError> {
        let values: Vec<_> =
            values.iter().map(|value| Value::Bytes(Bytes::copy_from_slice(value))).collect();
        self.now += 10;
        let mut context = Context::new(
            Coordinator { cluster: &self.cluster, node: &self.cluster.nodes()[self.node] },
            self.now,
        );
        (context.values, context.consistency) = (&values, self.consistency);
        let plan = parse(cql)
            .and_then(|statement| analyse(&statement, self.database.schema(), Some("test")));
        let outcome =
            plan.map_err(Failure::from).and_then(|plan| self.database.execute(&plan, &mut context));
        self.warnings = context.warnings;
        outcome.map_err(|failure| match failure {
            Failure::Refused(diagnostic) => ServerError::new(diagnostic.code, diagnostic.message),
            Failure::Error(error) => error,
        })
    }

    pub(crate) fn dump(&self) -> String {
        crate::dump::Dump { database: &self.database, now: self.now / 1_000_000 }.to_string()
    }
}
