//! Columns.

use std::sync::Arc;

use bytes::Bytes;
use helenus_protocol::CqlType;

use crate::syntax::Order;

/// Identifies a column within its table, whatever it is renamed to.
///
/// A column that is dropped and added again keeps its id, and a view's columns have the ids of its base table's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ColumnId(pub u32);

/// A column of a table or view.
#[derive(Clone, Debug, PartialEq)]
pub struct Column {
    /// Its lasting identity.
    pub id: ColumnId,
    /// Its name, without quotes.
    pub name: Arc<str>,
    /// Its type.
    pub ty: CqlType,
    /// Its role.
    pub kind: ColumnKind,
    /// Its position among the columns of its kind.
    pub position: usize,
    /// How rows are sorted by it; ascending unless it is a clustering column that says otherwise.
    pub order: Order,
    /// Its mask.
    pub mask: Option<Mask>,
}

/// The roles of a column, in the order of `SELECT *`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum ColumnKind {
    /// Part of the partition key.
    PartitionKey,
    /// A clustering column.
    Clustering,
    /// One value for the whole partition.
    Static,
    /// One value for each row.
    Regular,
}

impl Column {
    /// Whether it is part of the partition key or a clustering column.
    pub fn is_primary_key(&self) -> bool {
        self.kind <= ColumnKind::Clustering
    }

    /// Whether it is static.
    pub fn is_static(&self) -> bool {
        self.kind == ColumnKind::Static
    }
}

/// The function that hides a column from users without the `UNMASK` permission.
#[derive(Clone, Debug, PartialEq)]
pub struct Mask {
    /// The function's name in the keyspace `system`.
    pub function: String,
    /// Its arguments after the column, with `None` for null.
    pub arguments: Vec<(CqlType, Option<Bytes>)>,
}

impl Mask {
    /// Its arguments as plain text, which is how `system_schema` shows them. Null is empty.
    pub fn shown_arguments(&self) -> impl Iterator<Item = String> {
        let shown = |(ty, value): &(CqlType, Option<Bytes>)| {
            let bytes = value.as_ref()?;
            if ty.is_collection() {
                Some(helenus_protocol::hex_digits(bytes))
            } else {
                crate::expr::show(ty, bytes).ok()
            }
        };
        self.arguments.iter().map(move |argument| shown(argument).unwrap_or_default())
    }
}

/// A column that `ALTER TABLE` has dropped, perhaps to add it again.
#[derive(Clone, Debug, PartialEq)]
pub struct DroppedColumn {
    /// The column as it was.
    pub column: Column,
    /// Cells with a write time up to this one, in microseconds, are gone for good.
    pub timestamp: i64,
}
