use helenus_cql::schema::{Table, TableId};

use super::view::{CachedFilter, Projection};
use super::{Context, Database};
use crate::index::Indexes;
use crate::storage::{
    Blob, Cell, ColumnData, Deletion, Life, Partition, PartitionKey, Row, RowChange, Seconds,
    TableData,
};

/// All that is kept for one table or view.
#[derive(Clone, Debug, Default)]
pub(crate) struct StoredTable {
    pub(crate) data: TableData,
    pub(crate) indexes: Indexes,
    /// Cells of dropped columns that are dated after the drop. They come back if the column does.
    pub(super) orphans: TableData,
    /// Every change to a counter, with no deletions.
    counted: TableData,
    pub(super) view_filter: CachedFilter,
}

impl StoredTable {
    /// Cassandra's counter cache outlives deletions, so a counter in a deleted row goes on from its old value.
    fn resume_counters(&mut self, key: &PartitionKey, update: &mut Partition) {
        let count = |data: &TableData, row: Option<&Blob>, column| {
            data.partition(key)?
                .row_or_statics(row.map(Blob::as_ref))?
                .cell(column, Seconds::MIN)
                .map(Cell::count)
        };
        let mut changes = Partition::default();
        update.rewrite(|sort_key, row| {
            let mut counters = Row::default();
            for (column, data) in row.clone().columns() {
                let ColumnData::Cell(cell @ Cell { life: Life::Counter, .. }) = data else {
                    continue;
                };
                counters.put(column, data.clone());
                if count(&self.data, sort_key, column).is_none() {
                    let old = count(&self.counted, sort_key, column).unwrap_or(0);
                    row.put(column, ColumnData::Cell(Cell::counter(cell.timestamp, old)));
                }
            }
            changes.put(sort_key.cloned(), counters);
        });
        self.counted.merge(key.clone(), changes, None);
    }
}

impl Database {
    /// Merges a write into a table, and brings its indexes and views up to date. Returns the partition's row count.
    pub(super) fn store(
        &mut self,
        table: &Table,
        key: PartitionKey,
        mut update: Partition,
        context: &Context<'_>,
    ) -> usize {
        if !table.dropped.is_empty() {
            update.rewrite(|_, row| {
                for dropped in &table.dropped {
                    row.purge_column(
                        dropped.column.id,
                        Deletion { timestamp: dropped.timestamp, at: Seconds::MAX },
                    );
                }
            });
        }
        if table.is_counter() {
            self.change_table(table.id, |stored| stored.resume_counters(&key, &mut update));
        }
        if table.indexes.is_empty() && table.views.is_empty() {
            return self.change_table(table.id, |stored| stored.data.merge(key, update, None));
        }
        let mut changed = Vec::new();
        let rows = self.change_table(table.id, |StoredTable { data, indexes, .. }| {
            let mut observer = |change: RowChange<'_>| {
                indexes.row_changed(table, &key, &change);
                if !table.views.is_empty() && change.clustering.is_some() {
                    changed.push((change.before.cloned(), change.after.clone()));
                }
            };
            data.merge(key.clone(), update, Some(&mut observer))
        });
        let schema = self.schema.clone();
        for view in schema.views_of(table) {
            self.change_table(view.id, |stored| {
                let projection =
                    Projection::new(&schema, table, view, &mut stored.view_filter, context);
                for (before, after) in &changed {
                    projection.follow(&mut stored.data, &key, before.as_ref(), after);
                }
            });
        }
        rows
    }

    pub(super) fn change_table<T>(
        &mut self,
        id: TableId,
        change: impl FnOnce(&mut StoredTable) -> T,
    ) -> T {
        if let Some(stored) = self.tables.get_mut(&id) {
            return change(stored);
        }
        let mut stored = StoredTable::default();
        let result = change(&mut stored);
        self.tables.insert_mut(id, stored);
        result
    }
}
