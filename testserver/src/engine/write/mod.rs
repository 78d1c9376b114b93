//! `INSERT`, `UPDATE`, `DELETE` and batches.
//!
//! A write goes in three steps, and only the last changes anything: statements become [`Mutation`]s, those are checked
//! against Cassandra's limits and the live replicas, and then all are stored.

mod budget;
mod cells;
mod limits;
mod mutation;
mod size;
mod stamp;
mod target;
#[cfg(test)]
mod tests;
mod transaction;
mod values;

use std::sync::Arc;

use helenus_cql::analyse::write::{Batch, Write, check_batch};
use helenus_cql::analyse::{Operation, Plan};
use helenus_cql::expr::Value;
use helenus_cql::schema::{Origin, Table};
use helenus_protocol::message::BatchKind;
use helenus_protocol::{Replication, ServerError};
use smallvec::SmallVec;

use self::budget::Budget;
pub(super) use self::limits::partition_key;
use self::mutation::{Mutation, Mutations};
use self::stamp::Stamp;
use self::target::Target;
use super::{Context, Database, Failure, Outcome};
use crate::cluster::Access;
use crate::findings::Observed;
use crate::storage::PartitionKey;

type Result<T, E = ServerError> = std::result::Result<T, E>;

/// A write with its bound values.
type Statement<'p, 'v> = (&'p Write, &'v [Value]);

pub(super) fn single(
    database: &mut Database,
    write: &Write,
    context: &mut Context<'_>,
) -> Result<Outcome> {
    run(database, None, &[(write, context.values)], context)
}

/// `BEGIN BATCH`.
pub(super) fn batch(
    database: &mut Database,
    batch: &Batch,
    context: &mut Context<'_>,
) -> Result<Outcome> {
    if batch.writes.is_empty() {
        return Ok(Outcome::Void);
    }
    context.timestamp = stamp::timestamp(batch.timestamp.as_ref(), context)?;
    let statements: SmallVec<[_; 8]> =
        batch.writes.iter().map(|write| (write, context.values)).collect();
    run(database, Some(batch.kind), &statements, context)
}

/// The protocol's BATCH message.
pub(super) fn message<'v>(
    database: &mut Database,
    kind: BatchKind,
    plans: &[(&Plan, &'v [Value])],
    context: &mut Context<'v>,
) -> Result<Outcome, Failure> {
    let statements =
        plans.iter().enumerate().map(|(index, (plan, values))| match &plan.operation {
            Operation::Write(write) => Ok((&**write, *values)),
            _ => Err(ServerError::invalid(format!(
                "Statement {} of the batch is no INSERT, UPDATE or DELETE",
                index + 1
            ))),
        });
    let statements = statements.collect::<Result<Vec<_>>>()?;
    // Each statement has a text of its own, so a place in one would mislead.
    check_batch(kind, statements.iter().map(|(write, _)| *write))
        .map_err(|fault| ServerError::invalid(fault.message))?;
    Ok(run(database, Some(kind), &statements, context)?)
}

/// Where the replicas of a table that may be written to are.
pub(super) fn replication<'a>(database: &'a Database, table: &Table) -> Result<&'a Replication> {
    match database.schema.keyspace(&table.keyspace) {
        Some(keyspace) if table.origin != Origin::Virtual => Ok(&keyspace.replication),
        _ => Err(ServerError::invalid(format!("The virtual table {table} cannot be modified"))),
    }
}

fn run<'v>(
    database: &mut Database,
    batch: Option<BatchKind>,
    statements: &[Statement<'_, 'v>],
    context: &mut Context<'v>,
) -> Result<Outcome> {
    if statements.iter().any(|(write, _)| write.condition.is_some()) {
        return transaction::run(database, batch.is_some(), statements, context).map(Outcome::Rows);
    }
    let (mut mutations, budget) = (Mutations::new(), &mut Budget::default());
    for &(write, values) in statements {
        context.values = values;
        // Cassandra does not judge the level of a batch before it has something to write, nor by its counters.
        if batch.is_none() {
            let access =
                if write.table.is_counter() { Access::CounterWrite } else { Access::Write };
            access.allows(context.consistency)?;
        }
        limits::check_read_level(write, context.consistency)?;
        let target = Target::resolve(write, context, budget)?;
        if !target.rows.is_empty() {
            let stamp = Stamp::plain(write, context)?;
            let read = |key: &PartitionKey| database.table(write.table.id)?.data.partition(key);
            mutation::collect(read, write, &target, stamp, context, budget, &mut mutations)?;
        }
    }
    mutation::combine(&mut mutations);
    if let Some(kind) = batch {
        limits::check_batch(kind, statements, &mutations, context)?;
    }
    for Mutation { table, key, .. } in &mutations {
        context.coordinator.check(
            replication(database, table)?,
            key.token,
            context.consistency,
            if batch.is_some() { Access::Batch } else { Access::Write },
        )?;
    }
    let spread =
        batch.and(mutations.first()).map(|first| (first.table, mutation::partitions(&mutations)));
    commit(database, mutations, false, context)?;
    if let Some((table, partitions)) = spread {
        Arc::make_mut(&mut database.monitor).batch(table, partitions);
    }
    Ok(Outcome::Void)
}

/// Stores all of the mutations or none.
fn commit(
    database: &mut Database,
    mutations: Mutations<'_>,
    is_conditional: bool,
    context: &mut Context<'_>,
) -> Result<()> {
    limits::check_mutations(&mutations, context)?;
    for Mutation { table, key, update } in mutations {
        let stored = database.tables.get(&table.id).map(|stored| &stored.data);
        if let Some(keyspace) = database.schema.keyspace(&table.keyspace) {
            let write = Observed { table, key: &key, update: &update, is_conditional, stored };
            Arc::make_mut(&mut database.monitor).write(&write, &keyspace.replication, context);
        }
        let rows = database.store(table, key.clone(), update, context);
        Arc::make_mut(&mut database.monitor).grown(table, &key, rows);
    }
    Ok(())
}
