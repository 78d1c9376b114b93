//! Materialized views. A view's row is a function of its base row, so it is made anew whenever that changes.

use std::borrow::Cow;
use std::sync::Arc;

use helenus_cql::analyse::restrictions::{Purpose, Restrictions};
use helenus_cql::expr::{Markers, Scope};
use helenus_cql::schema::{Column, ColumnKind, Schema, Table};
use helenus_cql::syntax::Span;

use super::Context;
use crate::storage::{
    Blob, Cell, Clustering, EVER, Partition, PartitionKey, Row, Seconds, TableData, clustering_key,
};

/// A view's `WHERE` clause, and the version of the schema that it was analysed in.
pub(super) type CachedFilter = Option<(u64, Option<Arc<Restrictions>>)>;

/// Turns the rows of a table into those of one of its views.
pub(super) struct Projection<'a> {
    base: &'a Table,
    view: &'a Table,
    filter: Option<Arc<Restrictions>>,
    context: &'a Context<'a>,
}

impl<'a> Projection<'a> {
    pub(super) fn new(
        schema: &Schema,
        base: &'a Table,
        view: &'a Table,
        cache: &mut CachedFilter,
        context: &'a Context<'a>,
    ) -> Self {
        cache.take_if(|(version, _)| *version != schema.version());
        let (_, filter) =
            cache.get_or_insert_with(|| (schema.version(), analyse_filter(schema, base, view)));
        Self { base, view, filter: filter.clone(), context }
    }

    /// The view of a whole table.
    pub(super) fn build(&self, base: &TableData) -> TableData {
        let mut data = TableData::default();
        for (key, partition) in base.iter() {
            partition.rows(&[], None).for_each(|(_, row)| self.follow(&mut data, key, None, row));
        }
        data
    }

    /// Replaces in `data` the view of a base row that has changed.
    pub(super) fn follow(
        &self,
        data: &mut TableData,
        key: &PartitionKey,
        before: Option<&Row>,
        after: &Row,
    ) {
        if let Some((key, clustering)) = before.and_then(|before| self.place(key, before)) {
            data.remove_row(&key, &clustering_key(self.view, &clustering));
        }
        if let Some((key, clustering)) = self.place(key, after) {
            let mut update = Partition::default();
            update
                .put(Some(clustering_key(self.view, &clustering)), self.project(clustering, after));
            data.merge(key, update, None);
        }
    }

    /// The key of a base row in the view, if it belongs there.
    fn place(&self, key: &PartitionKey, row: &Row) -> Option<(PartitionKey, Clustering)> {
        let value = |column: &Column| {
            let column = self.base.column_by_id(column.id)?;
            match column.kind {
                ColumnKind::PartitionKey => {
                    key.parts(self.base.partition_key().len()).nth(column.position)
                }
                ColumnKind::Clustering => row.clustering().get(column.position).map(Blob::as_ref),
                ColumnKind::Static | ColumnKind::Regular => {
                    // An expired cell still gives the key, and the view's row expires with it.
                    row.cell(column.id, EVER).map(|cell| &*cell.value)
                }
            }
        };
        let sort_key = clustering_key(self.base, row.clustering());
        let admitted = self
            .filter
            .as_ref()?
            .admits(self.context, &sort_key, |column| value(column).map(Cow::Borrowed));
        if !admitted.ok()? {
            return None;
        }
        let parts: Vec<_> = self.view.partition_key().iter().map(value).collect::<Option<_>>()?;
        let clustering = self.view.clustering().iter().map(|column| value(column).map(Blob::new));
        Some((PartitionKey::new(&parts)?, clustering.collect::<Option<_>>()?))
    }

    fn project(&self, clustering: Clustering, base: &Row) -> Row {
        let mut row = Row::new(clustering, self.view.regulars().len());
        let as_marker = |cell: &Cell| Cell { value: Blob::EMPTY, ..*cell };
        for column in self.view.regulars() {
            if let Some(data) = base.get(column.id) {
                row.put(column.id, data.clone());
            }
        }
        if let Some(cell) =
            self.view.primary_key().iter().find_map(|column| base.cell(column.id, EVER))
        {
            row.mark_strictly(as_marker(cell));
            return row;
        }
        // The row lives as long as the base row does, even by a column that the view leaves out.
        let left_out = base.columns().filter(|(id, _)| self.view.column_by_id(*id).is_none());
        let cells = base.marker().into_iter().chain(left_out.flat_map(|(_, data)| data.cells()));
        if let Some(cell) = longest_lived(cells) {
            row.mark(as_marker(cell));
        }
        row
    }
}

/// The clause passed this same analysis when the view was created.
fn analyse_filter(schema: &Schema, base: &Table, view: &Table) -> Option<Arc<Restrictions>> {
    let mut markers = Markers::default();
    let scope = &mut Scope::new(schema, base, &mut markers);
    Restrictions::analyse(&view.view.as_ref()?.relations, Span::default(), Purpose::View, scope)
        .ok()
        .map(Arc::new)
}

fn longest_lived<'a>(cells: impl Iterator<Item = &'a Cell>) -> Option<&'a Cell> {
    let mut longest: Option<&Cell> = None;
    for cell in cells {
        if cell.end() == Seconds::MAX {
            return Some(cell);
        }
        if cell.end() > longest.map_or(EVER, Cell::end) {
            longest = Some(cell);
        }
    }
    longest
}
