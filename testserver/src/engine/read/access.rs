//! Whether the cluster can answer a query at its consistency level, and what Cassandra warns of.

use helenus_cql::analyse::restrictions::Test;
use helenus_cql::analyse::select::Ordering;
use helenus_cql::schema::{ColumnKind, IndexKind, Origin, Schema};
use helenus_protocol::{Consistency, Replication, ServerError};

use super::query::{Partitions, Query};
use super::{Result, nearest};
use crate::cluster::Access;
use crate::engine::Context;
use crate::index;

pub(super) fn check(schema: &Schema, query: &Query<'_>, context: &mut Context<'_>) -> Result<()> {
    let table = &query.select.table;
    Access::Read.allows(context.consistency)?;
    let level = match query.select.ordering {
        Ordering::Nearest(_) => nearest::check(query, context)?,
        _ => context.consistency,
    };
    if !query.is_empty() {
        query.filter.iter().try_for_each(|condition| index::check_search(table, condition))?;
    }
    warn_of_aggregation(query, context);
    let Some(keyspace) =
        schema.keyspace(&table.keyspace).filter(|_| table.origin != Origin::Virtual)
    else {
        return Ok(());
    };
    let (coordinator, replication) = (context.coordinator, &keyspace.replication);
    check_reconciliation(query, replication, level)?;
    match &query.partitions {
        Partitions::Keys(keys)
            if keys.len() > 1 && level.is_serial() && !query.is_paged(context) =>
        {
            Err(ServerError::invalid(format!(
                "Consistency {level} reads one partition at a time; query each key by itself"
            )))
        }
        Partitions::Keys(keys) => keys
            .iter()
            .try_for_each(|key| coordinator.check(replication, key.token, level, Access::Read)),
        Partitions::Tokens(tokens, _) => {
            coordinator.check_range(replication, tokens.clone(), level)
        }
    }
}

fn warn_of_aggregation(query: &Query<'_>, context: &mut Context<'_>) {
    let restrictions = &query.select.restrictions;
    if query.select.grouping.is_none() {
        return;
    }
    // Clients' tests look for the first two words of these.
    if !restrictions.has_partition() {
        context.warnings.push("Aggregation query over the whole table, which slows as it grows: restrict the partition key".into());
    } else if restrictions.has_partition_in() {
        context
            .warnings
            .push("Aggregation query over several partitions, all on one coordinator: query each key of the IN by itself".into());
    }
}

/// When replicas may each hold a part of a matching row, storage-attached indexes rule out filtering by `IN`, used or not.
fn check_reconciliation(
    query: &Query<'_>,
    replication: &Replication,
    level: Consistency,
) -> Result<()> {
    let filter = &query.filter;
    let Some(list) = filter.iter().find(|condition| matches!(condition.test, Test::In(_))) else {
        return Ok(());
    };
    let mut values =
        filter.iter().map(|condition| condition.column).filter(|column| !column.is_primary_key());
    let spans_cells = values.clone().any(|column| column.kind == ColumnKind::Static)
        && filter.len() > 1
        || values.next().is_some_and(|first| values.any(|other| other.id != first.id));
    let has_attached =
        query.select.table.indexes.iter().any(|index| index.kind != IndexKind::Secondary);
    if replication.total() > 1
        && !matches!(level, Consistency::One | Consistency::LocalOne)
        && spans_cells
        && has_attached
    {
        return Err(ServerError::invalid(format!(
            "IN on {} cannot be combined with other filters in a table with storage-attached indexes at consistency {level}; use ONE, or query each value by itself",
            list.column.name
        )));
    }
    Ok(())
}
