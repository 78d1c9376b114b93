//! A row as a query sees it.

use std::borrow::Cow;

use bytes::Bytes;
use helenus_cql::expr::{self, Stamp};
use helenus_cql::schema::{Column, ColumnId, ColumnKind, Table};

use crate::storage::{Blob, PartitionKey, Row, Seconds, path_key};

/// A live row with its partition's key and static cells, or those alone for a partition with no rows.
#[derive(Clone, Copy)]
pub(super) struct Found<'a> {
    pub(super) table: &'a Table,
    pub(super) key: &'a PartitionKey,
    /// The number of columns in `key`.
    pub(super) key_length: usize,
    pub(super) statics: Option<&'a Row>,
    /// With its sort key.
    pub(super) row: Option<(&'a [u8], &'a Row)>,
    pub(super) now: Seconds,
}

impl<'a> Found<'a> {
    /// A column's value as the protocol writes it, or `None` for null.
    #[inline]
    pub(super) fn get(&self, column: &Column) -> Option<Cow<'a, [u8]>> {
        match column.kind {
            ColumnKind::PartitionKey => {
                self.key.parts(self.key_length).nth(column.position).map(Cow::Borrowed)
            }
            ColumnKind::Clustering => Some(Cow::Borrowed(self.clustering().get(column.position)?)),
            ColumnKind::Static | ColumnKind::Regular => {
                self.holder(column)?.value(column.id, &column.ty, self.now)
            }
        }
    }

    pub(super) fn clustering(&self) -> &'a [Blob] {
        self.row.map_or(&[], |(_, row)| row.clustering())
    }

    /// The stored row in which the column's cells are.
    #[inline]
    pub(super) fn holder(&self, column: &Column) -> Option<&'a Row> {
        if column.is_static() { self.statics } else { self.row.map(|(_, row)| row) }
    }
}

impl expr::Row for Found<'_> {
    fn value(&self, column: ColumnId) -> Option<Bytes> {
        Some(self.get(self.table.column_by_id(column)?)?.into_owned().into())
    }

    fn element(&self, column: ColumnId, key: &[u8]) -> Option<expr::Value> {
        let column = self.table.column_by_id(column)?;
        let collection = self.holder(column)?.collection(column.id)?;
        let element = collection.get(&path_key(&column.ty, key), self.now);
        let is_map = column.ty.child(1).is_some();
        let bytes = element.map(|element| if is_map { &element.cell.value } else { &element.path });
        Some(bytes.map(|bytes| Bytes::copy_from_slice(bytes)).into())
    }

    fn stamps(&self, column: ColumnId) -> Vec<Stamp> {
        let data =
            self.table.column_by_id(column).and_then(|column| self.holder(column)?.get(column.id));
        let live =
            data.into_iter().flat_map(|data| data.cells()).filter(|cell| cell.is_live(self.now));
        live.map(|cell| Stamp { timestamp: cell.timestamp, ttl: cell.ttl(self.now) }).collect()
    }
}
