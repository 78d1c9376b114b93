//! What schema changes and `TRUNCATE` do to data.

use std::sync::Arc;

use helenus_cql::schema::{ColumnId, DdlContext, Effect, Table};
use helenus_cql::syntax::Ddl;
use helenus_protocol::ServerError;
use helenus_protocol::message::{Change, SchemaTarget};

use super::view::Projection;
use super::{Context, Database, Failure, Outcome, StoredTable, write};
use crate::storage::{Deletion, Partition, Row, Seconds, TableData};

pub(super) fn apply(
    database: &mut Database,
    ddl: &Ddl,
    keyspace: Option<&str>,
    context: &mut Context<'_>,
) -> Result<Outcome, Failure> {
    let datacenters: Vec<&str> =
        context.coordinator.cluster.nodes().iter().map(|node| &*node.datacenter).collect();
    let applied = database
        .schema
        .apply(ddl, &DdlContext { keyspace, now: context.now, datacenters: &datacenters })?;
    context.warnings.extend(applied.warnings);
    let dropped = applied.effects.iter().filter_map(|effect| match effect {
        Effect::Dropped(table) => Some(&**table),
        _ => None,
    });
    dropped.for_each(|table| database.keep_before_losing(table));
    let old = std::mem::replace(&mut database.schema, applied.schema);
    for effect in &applied.effects {
        match effect {
            Effect::Created(table) => fill_view(database, table, context),
            Effect::Altered(table) => {
                let old = old.table(&table.keyspace, &table.name).unwrap_or(table);
                database.change_table(table.id, |stored| alter(stored, old, table));
            }

            Effect::Dropped(table) => {
                database.tables.remove_mut(&table.id);
                Arc::make_mut(&mut database.monitor).dropped(table.id);
            }
        }
    }
    if applied.change.as_ref().is_some_and(|change| {
        (change.change, change.target) == (Change::Updated, SchemaTarget::Keyspace)
    }) {
        Arc::make_mut(&mut database.monitor).replication_changed();
    }
    Ok(applied.change.map_or(Outcome::Void, Outcome::SchemaChange))
}

pub(super) fn truncate(
    database: &mut Database,
    table: &Table,
    context: &Context<'_>,
) -> Result<Outcome, ServerError> {
    if let Some(view) = &table.view {
        return Err(ServerError::invalid(format!(
            "Cannot TRUNCATE the view {table}: truncate its table {}",
            view.base
        )));
    }
    write::replication(database, table)?;
    context.coordinator.check_truncate()?;
    database.keep_before_losing(table);
    let schema = database.schema.clone();
    for table in schema.views_of(table).map(Arc::as_ref).chain([table]) {
        Arc::make_mut(&mut database.monitor).emptied(table.id);
        database.change_table(table.id, |stored| {
            *stored = StoredTable::default();
            stored.indexes.sync(table, &stored.data);
        });
    }
    Ok(Outcome::Void)
}

/// A new view starts with the rows that its table already has.
fn fill_view(database: &mut Database, view: &Table, context: &Context<'_>) {
    let base = view
        .view
        .as_ref()
        .and_then(|definition| database.schema.table(&view.keyspace, &definition.base));
    if let Some((base, stored)) = base.and_then(|base| Some((base, database.table(base.id)?))) {
        let data =
            Projection::new(&database.schema, base, view, &mut None, context).build(&stored.data);
        database.change_table(view.id, |stored| stored.data = data);
    }
}

fn alter(stored: &mut StoredTable, old: &Table, new: &Table) {
    for dropped in &new.dropped {
        let (id, drop) =
            (dropped.column.id, Deletion { timestamp: dropped.timestamp, at: Seconds::MAX });
        match (old.column_by_id(id), new.column_by_id(id)) {
            (Some(_), None) => move_column(&mut stored.data, &mut stored.orphans, id, drop),
            (None, Some(_)) => move_column(&mut stored.orphans, &mut stored.data, id, drop),
            _ => {}
        }
    }
    stored.indexes.sync(new, &stored.data);
}

/// Takes a column out of `from`, and puts into `to` those of its cells that outlive the drop.
fn move_column(from: &mut TableData, to: &mut TableData, column: ColumnId, drop: Deletion) {
    from.rewrite(|key, partition| {
        let mut moved = Partition::default();
        partition.rewrite(|clustering, row| {
            row.purge_column(column, drop);
            if let Some(data) = row.take(column) {
                let mut survivor = Row::new(row.clustering().into(), 1);
                survivor.put(column, data);
                moved.put(clustering.cloned(), survivor);
            }
        });
        to.merge(key.clone(), moved, None);
    });
}
