use std::sync::Arc;

use super::select::Select;
use super::write::{Batch, Write};
use crate::expr::{Markers, Variable};
use crate::schema::Table;
use crate::syntax::{Ddl, Describe, Name};

/// A statement with every name resolved and every term typed.
#[derive(Clone, Debug)]
pub struct Plan {
    /// What each bind marker takes, in text order.
    pub variables: Vec<Variable>,
    /// The markers that give the partition key's columns, in the key's order; empty unless they give all.
    pub partition_key: Vec<u16>,
    /// The tables that are read or written, each once.
    pub tables: Vec<Arc<Table>>,
    /// What to do.
    pub operation: Operation,
}

/// What a plan does. Like Cassandra, the analyser leaves the last three kinds to be judged when they run.
#[derive(Clone, Debug)]
pub enum Operation {
    /// Read rows.
    Select(Box<Select>),
    /// Insert, update or delete.
    Write(Box<Write>),
    /// Make several writes as one.
    Batch(Box<Batch>),
    /// Empty a table.
    Truncate(Arc<Table>),
    /// Choose the connection's keyspace.
    Use(Name),
    /// Change the schema.
    Ddl {
        /// The change.
        ddl: Box<Ddl>,
        /// The keyspace that was in use.
        keyspace: Option<Arc<str>>,
    },
    /// Describe the schema.
    Describe {
        /// What to describe.
        describe: Describe,
        /// The keyspace that was in use.
        keyspace: Option<Arc<str>>,
    },
}

impl Plan {
    pub(super) fn new(operation: Operation, tables: Vec<Arc<Table>>, markers: Markers) -> Self {
        let mut partition_key = match &tables[..] {
            [table] => markers.partition_key(table.partition_key().len()),
            _ => Vec::new(),
        };
        let variables = markers.into_variables();
        // The marker of a batch's own timestamp belongs to no table, and then Cassandra names no key.
        if variables.windows(2).any(|pair| pair[0].table != pair[1].table) {
            partition_key.clear();
        }
        Self { variables, partition_key, tables, operation }
    }

    /// Whether it is a lightweight transaction.
    pub fn is_conditional(&self) -> bool {
        self.writes().iter().any(|write| write.condition.is_some())
    }

    /// The writes that it makes: one, those of a batch, or none.
    pub(crate) fn writes(&self) -> &[Write] {
        match &self.operation {
            Operation::Write(write) => std::slice::from_ref(write),
            Operation::Batch(batch) => &batch.writes,
            _ => &[],
        }
    }
}
