//! Secondary and storage-attached indexes.
//!
//! An index maps each term to the places that hold it. It only tells a read which rows to skip: every row that it
//! points to is checked again, so a cell that has expired since it was indexed does no harm.
//! Entries are made and removed as if nothing had expired, so that the two always pair up.

mod analyser;
mod limits;
mod lookup;
mod terms;
mod vector;

use std::sync::Arc;

use helenus_cql::schema::{Column, ColumnKind, Index, Table};
use helenus_protocol::CqlType;
pub(crate) use limits::{check_search, validate};
pub(crate) use lookup::Lookups;
use rpds::RedBlackTreeMapSync;
pub(crate) use terms::{Search, Terms};
pub(crate) use vector::Vector;

use crate::storage::{Blob, PartitionKey, Row, RowChange, TableData};

/// The indexes of one table. A clone copies no entries.
#[derive(Clone, Debug, Default)]
pub(crate) struct Indexes(Vec<Contents>);

#[derive(Clone, Debug)]
struct Contents {
    definition: Arc<Index>,
    /// How often each term occurs in each place: a list may hold a value twice.
    entries: RedBlackTreeMapSync<Entry, usize>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Entry {
    term: Blob,
    place: Place,
}

/// A row, or a whole partition when the column is static or in the partition key. Places sort as a scan meets them.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Place {
    partition: PartitionKey,
    /// The row's sort key; empty for a whole partition.
    row: Blob,
}

impl Indexes {
    /// Builds the indexes that the table has gained, and drops those that it has lost.
    pub(crate) fn sync(&mut self, table: &Table, data: &TableData) {
        self.0.retain(|contents| table.indexes.contains(&contents.definition));
        for definition in &table.indexes {
            // Vectors are searched exactly, by comparing with each, which needs no entries.
            let is_vector = |column: &Column| matches!(column.ty, CqlType::Vector { .. });
            if self.contents(definition).is_none()
                && !table.column_by_id(definition.column).is_some_and(is_vector)
            {
                self.0.push(Contents::build(definition, table, data));
            }
        }
    }

    /// Follows a write or a deletion.
    pub(crate) fn row_changed(
        &mut self,
        table: &Table,
        key: &PartitionKey,
        change: &RowChange<'_>,
    ) {
        for contents in &mut self.0 {
            contents.follow(table, key, change);
        }
    }

    fn contents(&self, definition: &Index) -> Option<&Contents> {
        self.0.iter().find(|contents| contents.definition.name == definition.name)
    }
}

impl Contents {
    fn build(definition: &Arc<Index>, table: &Table, data: &TableData) -> Self {
        let mut contents =
            Self { definition: Arc::clone(definition), entries: RedBlackTreeMapSync::default() };
        for (key, partition) in data.iter() {
            let rows =
                partition.rows(&[], None).map(|(clustering, row)| (Some(&**clustering), row));
            for (clustering, after) in
                partition.statics().map(|row| (None, row)).into_iter().chain(rows)
            {
                contents.follow(
                    table,
                    key,
                    &RowChange { clustering, before: None, after, update: None },
                );
            }
        }
        contents
    }

    fn follow(&mut self, table: &Table, key: &PartitionKey, change: &RowChange<'_>) {
        let Some(column) = table.column_by_id(self.definition.column) else { return };
        let terms = Terms::new(table, &self.definition, column);
        let of = |row: &Row| terms.touched(key, row, change.update);
        let (before, after) = (change.before.map(of).unwrap_or_default(), of(change.after));
        if before == after {
            return;
        }
        let row = change
            .clustering
            .filter(|_| column.kind != ColumnKind::PartitionKey)
            .unwrap_or_default();
        let entry =
            |term| Entry { term, place: Place { partition: key.clone(), row: Blob::new(row) } };
        for entry in after.into_iter().map(entry) {
            match self.entries.get_mut(&entry) {
                Some(count) => *count += 1,
                None => self.entries.insert_mut(entry, 1),
            }
        }
        for entry in before.into_iter().map(entry) {
            match self.entries.get_mut(&entry) {
                Some(count) if *count > 1 => *count -= 1,
                _ => drop(self.entries.remove_mut(&entry)),
            }
        }
    }
}
