//! Tables and views.

use std::sync::Arc;

use helenus_protocol::{CqlType, quote_identifier};
use uuid::Uuid;

use super::{Column, ColumnId, ColumnKind, DroppedColumn, Index, TableOptions};
use crate::syntax::{Name, Order, Relation};
use crate::{Diagnostic, Result};

/// Identifies a table through every `ALTER`. A table that is dropped and created again has another id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TableId(pub u64);

/// A table or a materialized view.
#[derive(Clone, Debug, PartialEq)]
pub struct Table {
    /// Its lasting identity.
    pub id: TableId,
    /// The id that `system_schema` shows.
    pub uuid: Uuid,
    /// Its keyspace.
    pub keyspace: Arc<str>,
    /// Its name.
    pub name: Arc<str>,
    /// Whose it is.
    pub origin: Origin,
    /// Its options.
    pub options: TableOptions,
    /// Its indexes, by name.
    pub indexes: Vec<Arc<Index>>,
    /// The names of the views that select from it, in order.
    pub views: Vec<Arc<str>>,
    /// Its definition, if it is a view.
    pub view: Option<View>,
    /// The columns that were ever dropped, by name.
    pub dropped: Vec<DroppedColumn>,
    pub(super) columns: Vec<Column>,
    /// The place in `columns` of each id.
    pub(super) places: Vec<Option<usize>>,
    /// Settled by its first columns, whatever is dropped later.
    pub(super) counter: bool,
}

/// Whose a keyspace or table is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// Made with `CREATE`.
    User,
    /// In `system` or `system_schema`, of which each node has its own copy.
    LocalSystem,
    /// In `system_auth`, `system_distributed` or `system_traces`.
    ReplicatedSystem,
    /// In `system_views` or `system_virtual_schema`.
    Virtual,
}

/// What a materialized view selects.
#[derive(Clone, Debug, PartialEq)]
pub struct View {
    /// The base table's name, in the view's keyspace.
    pub base: Arc<str>,
    /// The id that `system_schema` shows for the base table.
    pub base_uuid: Uuid,
    /// Whether it selects `*`, and so gains the columns added to the base table.
    pub includes_all_columns: bool,
    /// Its `WHERE` clause, with the base table's present column names.
    pub relations: Vec<Relation>,
}

impl TableId {
    /// A time UUID for a table that is made at `now`, in microseconds. The id stands in for the node.
    pub(super) fn uuid_at(self, now: i64) -> Uuid {
        let ticks = now
            .cast_unsigned()
            .wrapping_mul(10)
            .wrapping_add(uuid::timestamp::UUID_TICKS_BETWEEN_EPOCHS);
        let [_, _, node @ ..] = self.0.to_be_bytes();
        uuid::Builder::from_gregorian_timestamp(ticks, 0, &node).into_uuid()
    }
}

impl Table {
    /// A table with no columns and no ids yet.
    pub(super) fn new(keyspace: &str, name: &str, origin: Origin, options: TableOptions) -> Self {
        Self {
            id: TableId(0),
            uuid: Uuid::nil(),
            keyspace: keyspace.into(),
            name: name.into(),
            origin,
            options,
            indexes: Vec::new(),
            views: Vec::new(),
            view: None,
            dropped: Vec::new(),
            columns: Vec::new(),
            places: Vec::new(),
            counter: false,
        }
    }

    /// Every column in the order of `SELECT *`: partition key, clustering, then static and regular ones by name.
    pub fn columns(&self) -> &[Column] {
        &self.columns
    }

    /// The columns of one kind, in order.
    fn columns_of(&self, kind: ColumnKind) -> &[Column] {
        let start = self.columns.partition_point(|column| column.kind < kind);
        let end = self.columns.partition_point(|column| column.kind <= kind);
        &self.columns[start..end]
    }

    /// The partition key's columns.
    pub fn partition_key(&self) -> &[Column] {
        self.columns_of(ColumnKind::PartitionKey)
    }

    /// The clustering columns.
    pub fn clustering(&self) -> &[Column] {
        self.columns_of(ColumnKind::Clustering)
    }

    /// The partition key's columns, then the clustering columns.
    pub fn primary_key(&self) -> &[Column] {
        &self.columns[..self.columns.partition_point(Column::is_primary_key)]
    }

    /// The static columns.
    pub fn statics(&self) -> &[Column] {
        self.columns_of(ColumnKind::Static)
    }

    /// The regular columns.
    pub fn regulars(&self) -> &[Column] {
        self.columns_of(ColumnKind::Regular)
    }

    /// The column of this name.
    pub fn column(&self, name: &str) -> Option<&Column> {
        let search = |columns| {
            let columns: &[Column] = columns;
            columns.binary_search_by(|column| (*column.name).cmp(name)).ok().map(|at| &columns[at])
        };
        search(self.regulars())
            .or_else(|| self.primary_key().iter().find(|column| *column.name == *name))
            .or_else(|| search(self.statics()))
    }

    /// The column with this id.
    pub fn column_by_id(&self, id: ColumnId) -> Option<&Column> {
        self.place_of(id).map(|place| &self.columns[place])
    }

    fn place_of(&self, id: ColumnId) -> Option<usize> {
        *self.places.get(id.0 as usize)?
    }

    /// The column that a statement names, or a refusal that offers the nearest name.
    pub(crate) fn resolve_column(&self, name: &Name) -> Result<&Column> {
        self.column(&name.text).ok_or_else(|| {
            Diagnostic::invalid(name.span, format!("Table {self} has no column {name}"))
                .suggest(&name.text, self.columns.iter().map(|column| &column.name))
        })
    }

    /// The indexes on a column.
    pub(crate) fn indexes_on(&self, column: ColumnId) -> impl Iterator<Item = &Arc<Index>> {
        self.indexes.iter().filter(move |index| index.column == column)
    }

    /// The column of this name that was once dropped.
    pub(super) fn dropped_column(&self, name: &str) -> Option<&DroppedColumn> {
        let position =
            self.dropped.binary_search_by_key(&name, |dropped| &dropped.column.name).ok()?;
        Some(&self.dropped[position])
    }

    /// Whether it is a table of counters.
    pub fn is_counter(&self) -> bool {
        self.counter
    }

    pub(super) fn change_column(&mut self, id: ColumnId, change: impl FnOnce(&mut Column)) {
        if let Some(place) = self.place_of(id) {
            change(&mut self.columns[place]);
        }
    }

    /// Replaces the columns, and puts them in order. Those of the key keep the order in which they come.
    pub(super) fn set_columns(&mut self, mut columns: Vec<Column>) {
        columns.sort_by(|a, b| {
            let by_name =
                || if a.is_primary_key() { std::cmp::Ordering::Equal } else { a.name.cmp(&b.name) };
            a.kind.cmp(&b.kind).then_with(by_name)
        });
        for of_one_kind in columns.chunk_by_mut(|a, b| a.kind == b.kind) {
            for (position, column) in of_one_kind.iter_mut().enumerate() {
                column.position = position;
                if column.kind != ColumnKind::Clustering {
                    column.order = Order::Ascending;
                }
            }
        }
        self.counter |=
            self.columns.is_empty() && columns.iter().any(|column| column.ty == CqlType::Counter);
        self.places =
            vec![None; columns.iter().map(|column| column.id.0 as usize + 1).max().unwrap_or(0)];
        for (place, column) in columns.iter().enumerate() {
            self.places[column.id.0 as usize] = Some(place);
        }
        self.columns = columns;
    }
}

/// `keyspace.name`, quoted where it must be.
impl std::fmt::Display for Table {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}.{}", quote_identifier(&self.keyspace), quote_identifier(&self.name))
    }
}
