//! Runs plans against stored data. Nothing here touches a socket or a clock: the [`Context`] brings the request.

mod auto_snapshot;
mod context;
mod ddl;
mod describe;
mod outcome;
mod read;
mod stored;
#[cfg(test)]
pub(crate) mod testing;
mod view;
mod write;

use std::sync::Arc;

use helenus_cql::analyse::select::Select;
use helenus_cql::analyse::{Operation, Plan};
use helenus_cql::expr::Value;
use helenus_cql::schema::{Schema, TableId};
use helenus_protocol::ServerError;
use helenus_protocol::message::BatchKind;
use rpds::{RedBlackTreeMapSync, VectorSync};

pub(crate) use context::Context;
use context::Sequences;
pub(crate) use outcome::{Failure, Outcome, Rows};
pub(crate) use stored::StoredTable;

use crate::findings::{Findings, Monitor};

/// A schema and the data of its tables. A clone copies nothing.
#[derive(Clone, Debug)]
pub(crate) struct Database {
    schema: Schema,
    /// A table that was never written to may have no entry.
    tables: RedBlackTreeMapSync<TableId, StoredTable>,
    sequences: Sequences,
    /// In microseconds.
    last_request: i64,
    monitor: Arc<Monitor>,
    /// If asked for: each table that was dropped or truncated, and the database just before.
    kept: Option<VectorSync<(String, Self)>>,
}

impl Database {
    /// A database with only the system keyspaces.
    pub(crate) fn new() -> Self {
        Self {
            schema: Schema::new(),
            tables: RedBlackTreeMapSync::default(),
            sequences: Sequences::default(),
            last_request: i64::MIN,
            monitor: Arc::default(),
            kept: None,
        }
    }

    /// The same schema and data, with no findings or automatic snapshots from the requests that made them.
    pub(crate) fn snapshot(&self) -> Self {
        Self {
            monitor: Arc::new(Monitor::since(self.last_request)),
            kept: self.kept.as_ref().map(|_| VectorSync::default()),
            ..self.clone()
        }
    }

    pub(crate) fn findings(&self) -> Findings {
        self.monitor.findings(&self.schema)
    }

    pub(crate) fn schema(&self) -> &Schema {
        &self.schema
    }

    /// What a table holds; `None` is as good as empty.
    pub(crate) fn table(&self, id: TableId) -> Option<&StoredTable> {
        self.tables.get(&id)
    }

    /// Runs a plan that was made for the present schema. A refusal changes nothing.
    pub(crate) fn execute(
        &mut self,
        plan: &Plan,
        context: &mut Context<'_>,
    ) -> Result<Outcome, Failure> {
        check_values(plan, context.values)?;
        self.with_sequences(context, |database, context| match &plan.operation {
            Operation::Select(select) => Ok(Outcome::Rows(database.select(select, context)?)),
            Operation::Write(statement) => Ok(write::single(database, statement, context)?),
            Operation::Batch(batch) => Ok(write::batch(database, batch, context)?),
            Operation::Truncate(table) => Ok(ddl::truncate(database, table, context)?),
            Operation::Use(name) => {
                Ok(Outcome::Keyspace(database.schema.resolve_keyspace(name)?.name.clone()))
            }
            Operation::Ddl { ddl, keyspace } => {
                ddl::apply(database, ddl, keyspace.as_deref(), context)
            }
            Operation::Describe { describe, keyspace } => Ok(Outcome::Rows(describe::describe(
                database,
                describe,
                keyspace.as_deref(),
                context,
            )?)),
        })
    }

    /// Runs a BATCH message, in which each statement has its own values. A refusal changes nothing.
    pub(crate) fn batch<'a>(
        &mut self,
        kind: BatchKind,
        statements: &[(&Plan, &'a [Value])],
        context: &mut Context<'a>,
    ) -> Result<Outcome, Failure> {
        for (plan, values) in statements {
            check_values(plan, values)?;
        }
        self.with_sequences(context, |database, context| {
            write::message(database, kind, statements, context)
        })
    }

    fn select(&mut self, select: &Select, context: &mut Context<'_>) -> Result<Rows, ServerError> {
        let rows = read::select(self, select, context);
        // A query that fails among tombstones is the one most worth a finding.
        if (rows.is_ok() || context.scan.tombstones > 0)
            && let Some(keyspace) = self.schema.keyspace(&select.table.keyspace)
        {
            Arc::make_mut(&mut self.monitor).read(&select.table, &keyspace.replication, context);
        }
        rows
    }

    /// Lends the request the counters that it draws on through a shared reference.
    fn with_sequences<'a, T>(
        &mut self,
        context: &mut Context<'a>,
        run: impl FnOnce(&mut Self, &mut Context<'a>) -> T,
    ) -> T {
        context.sequences.set(self.sequences);
        self.last_request = context.now;
        let result = run(self, context);
        self.sequences = context.sequences.get();
        result
    }
}

fn check_values(plan: &Plan, values: &[Value]) -> Result<(), ServerError> {
    let (markers, values) = (plan.variables.len(), values.len());
    if markers == values {
        return Ok(());
    }
    Err(ServerError::invalid(format!(
        "The statement has {markers} bind markers, but {values} values were bound"
    )))
}
