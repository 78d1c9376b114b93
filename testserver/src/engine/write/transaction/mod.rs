//! Lightweight transactions: writes to one partition that apply only if all their conditions hold.

mod answer;
mod condition;
mod expectations;

use helenus_cql::analyse::write::{self, Write};
use helenus_protocol::{Consistency, Replication, ServerError};

use self::expectations::Expectations;
use super::budget::Budget;
use super::mutation::{self, Mutations};
use super::stamp::Stamp;
use super::target::Target;
use super::{Result, Statement, commit, replication};
use crate::cluster::Access;
use crate::engine::{Context, Database, Rows};

/// Runs statements of which at least one has a condition. All are on one table.
pub(super) fn run<'v>(
    database: &mut Database,
    is_batch: bool,
    statements: &[Statement<'_, 'v>],
    context: &mut Context<'v>,
) -> Result<Rows> {
    let table = &*statements[0].0.table;
    let mut targets: Vec<Target<'_>> = Vec::with_capacity(statements.len());
    let (mut expectations, budget) = (Expectations::default(), &mut Budget::default());
    for &(write, values) in statements {
        context.values = values;
        check_no_in(write)?;
        let target = Target::resolve(write, context, budget)?;
        if target.keys.len() != 1 || targets.first().is_some_and(|first| first.keys != target.keys)
        {
            let message = "An IF clause confines its batch to one partition: give all statements the same partition key";
            return Err(ServerError::invalid(message));
        }
        expectations.add(write, &target.rows, context)?;
        targets.push(target);
    }
    let key = &targets[0].keys[0];
    let replicas = replication(database, table)?;
    Access::Write.allows(context.consistency)?;
    if context.consistency == Consistency::EachQuorum
        && !matches!(replicas, Replication::NetworkTopology(_))
    {
        return Err(ServerError::invalid(
            "A conditional write at EACH_QUORUM needs NetworkTopologyStrategy: use QUORUM",
        ));
    }
    context.coordinator.check(replicas, key.token, context.serial_consistency, Access::Paxos)?;

    let partition = database.table(table.id).and_then(|stored| stored.data.partition(key));
    let current =
        answer::Current::read(table, partition, statements, &expectations, context.now_seconds);
    if !expectations.hold(&current.partition, context.now_seconds)? {
        return Ok(current.rejected(key, is_batch, statements));
    }

    let mut mutations = Mutations::new();
    for (&(write, values), target) in
        statements.iter().zip(&targets).filter(|(_, target)| !target.rows.is_empty())
    {
        context.values = values;
        mutation::collect(
            |_| Some(&current.partition),
            write,
            target,
            Stamp::conditional(write, context)?,
            context,
            budget,
            &mut mutations,
        )?;
    }
    mutation::combine(&mut mutations);
    context.coordinator.check(replicas, key.token, context.consistency, Access::Write)?;
    commit(database, mutations, true, context)?;
    Ok(answer::applied(table))
}

fn check_no_in(write: &Write) -> Result<()> {
    let key = match &write.target {
        write::Target::Update(rows) | write::Target::Delete(rows) if rows.has_partition_in() => {
            "partition key"
        }
        write::Target::Update(rows) | write::Target::Delete(rows) if rows.has_clustering_in() => {
            "clustering key columns"
        }
        _ => return Ok(()),
    };
    Err(ServerError::invalid(format!(
        "An IF clause rules out IN on the {key}: restrict each column by ="
    )))
}
