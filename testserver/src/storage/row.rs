use std::borrow::Cow;

use either::Either;
use helenus_cql::schema::ColumnId;
use helenus_protocol::CqlType;

use super::{Blob, Cell, Clustering, Collection, Deletion, Seconds};

/// The cells that share a primary key, or the static cells of a partition.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Row {
    clustering: Clustering,
    /// Written by INSERT, so that the row outlives its other cells.
    marker: Option<Cell>,
    deletion: Option<Deletion>,
    /// Sorted by column.
    columns: Vec<(ColumnId, ColumnData)>,
    /// In a view keyed by a plain column, the row ends when its marker does.
    ends_with_marker: bool,
}

/// What a row holds for one column.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum ColumnData {
    Cell(Cell),
    Collection(Collection),
}

impl Row {
    /// A row with no cells yet, and room for `columns` of them.
    pub(crate) fn new(clustering: Clustering, columns: usize) -> Self {
        Self { clustering, columns: Vec::with_capacity(columns), ..Self::default() }
    }

    /// The values of the clustering columns; none for the static row.
    pub(crate) fn clustering(&self) -> &[Blob] {
        &self.clustering
    }

    pub(crate) fn marker(&self) -> Option<&Cell> {
        self.marker.as_ref()
    }

    pub(crate) fn deletion(&self) -> Option<Deletion> {
        self.deletion
    }

    /// Every column that holds something, tombstones included.
    pub(crate) fn columns(&self) -> impl Iterator<Item = (ColumnId, &ColumnData)> {
        self.columns.iter().map(|(column, data)| (*column, data))
    }

    /// Whether a query sees the row.
    pub(crate) fn is_live(&self, now: Seconds) -> bool {
        self.marker.as_ref().is_some_and(|marker| marker.is_live(now))
            || !self.ends_with_marker && self.cells().any(|cell| cell.is_live(now))
    }

    pub(crate) fn get(&self, column: ColumnId) -> Option<&ColumnData> {
        self.position(column).ok().map(|index| &self.columns[index].1)
    }

    /// The live cell of a column that has only one.
    pub(crate) fn cell(&self, column: ColumnId, now: Seconds) -> Option<&Cell> {
        match self.get(column)? {
            ColumnData::Cell(cell) if cell.is_live(now) => Some(cell),
            _ => None,
        }
    }

    /// The elements of a column that is not frozen.
    pub(crate) fn collection(&self, column: ColumnId) -> Option<&Collection> {
        match self.get(column)? {
            ColumnData::Collection(collection) => Some(collection),
            ColumnData::Cell(_) => None,
        }
    }

    /// A column's value as the protocol writes it, or `None` for null.
    pub(crate) fn value(
        &self,
        column: ColumnId,
        ty: &CqlType,
        now: Seconds,
    ) -> Option<Cow<'_, [u8]>> {
        match self.get(column)? {
            ColumnData::Cell(cell) => cell.is_live(now).then(|| Cow::Borrowed(&*cell.value)),
            ColumnData::Collection(collection) => collection.value(ty, now).map(Cow::Owned),
        }
    }

    /// The tombstones that a read of this row steps over, counted as Cassandra counts them.
    pub(crate) fn tombstones(&self, now: Seconds, gc_grace: Seconds) -> usize {
        let in_column = |(_, data): (_, &ColumnData)| match data {
            ColumnData::Cell(cell) => usize::from(cell.is_tombstone(now, gc_grace)),
            ColumnData::Collection(collection) => collection.tombstones(now, gc_grace),
        };
        let cells = self.columns().map(in_column).sum();
        let expired = self.marker.as_ref().is_some_and(|marker| marker.is_tombstone(now, gc_grace));
        let of_collections =
            self.columns().filter_map(|(column, _)| self.collection(column)?.deletion());
        let mut deletions = self.deletion.into_iter().chain(of_collections);
        let is_bare = cells == 0 && !self.is_live(now);
        if is_bare && (expired || deletions.any(|deletion| deletion.is_kept(now, gc_grace))) {
            1
        } else {
            cells
        }
    }

    /// Every cell but the marker, tombstones included.
    pub(crate) fn cells(&self) -> impl Iterator<Item = &Cell> {
        self.columns.iter().flat_map(|(_, data)| data.cells())
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.marker.is_none() && self.deletion.is_none() && self.columns.is_empty()
    }

    pub(crate) fn mark(&mut self, marker: Cell) {
        match &mut self.marker {
            _ if !marker.survives(self.deletion) => {}
            Some(stored) => stored.reconcile(marker),
            None => self.marker = Some(marker),
        }
    }

    /// Marks a view's row with the cell that its key came from, whose end is the row's end.
    pub(crate) fn mark_strictly(&mut self, marker: Cell) {
        self.mark(marker);
        self.ends_with_marker = true;
    }

    pub(crate) fn put(&mut self, column: ColumnId, mut data: ColumnData) {
        if self.deletion.is_some_and(|deletion| !data.purge(deletion)) {
            return;
        }
        match (self.position(column), data) {
            (Ok(index), data) => self.columns[index].1.merge(data),
            (Err(_), ColumnData::Collection(collection)) if collection.is_empty() => {}
            (Err(index), data) => self.columns.insert(index, (column, data)),
        }
    }

    /// Removes a column and all trace of it.
    pub(crate) fn take(&mut self, column: ColumnId) -> Option<ColumnData> {
        self.position(column).ok().map(|index| self.columns.remove(index).1)
    }

    /// Drops what `deletion` shadows of one column, and leaves no tombstone.
    pub(crate) fn purge_column(&mut self, column: ColumnId, deletion: Deletion) {
        self.columns.retain_mut(|(id, data)| *id != column || data.purge(deletion));
    }

    pub(crate) fn delete(&mut self, deletion: Deletion) {
        if Some(deletion) > self.deletion {
            self.purge(deletion);
            self.deletion = Some(deletion);
        }
    }

    pub(super) fn merge(&mut self, other: Self) {
        if let Some(deletion) = other.deletion {
            self.delete(deletion);
        }
        if let Some(marker) = other.marker {
            self.mark(marker);
        }
        for (column, data) in other.columns {
            self.put(column, data);
        }
    }

    /// Drops what a wider deletion shadows.
    pub(super) fn purge(&mut self, deletion: Deletion) {
        self.deletion = self.deletion.filter(|own| *own > deletion);
        self.marker.take_if(|marker| !marker.survives(Some(deletion)));
        self.columns.retain_mut(|(_, data)| data.purge(deletion));
    }

    fn position(&self, column: ColumnId) -> Result<usize, usize> {
        self.columns.binary_search_by_key(&column, |(id, _)| *id)
    }
}

impl ColumnData {
    /// The column's cells, tombstones included.
    pub(crate) fn cells(&self) -> impl Iterator<Item = &Cell> {
        match self {
            Self::Cell(cell) => Either::Left(std::iter::once(cell)),
            Self::Collection(collection) => {
                Either::Right(collection.all().map(|element| &element.cell))
            }
        }
    }

    /// Drops what `deletion` shadows, and says whether anything is left.
    fn purge(&mut self, deletion: Deletion) -> bool {
        match self {
            Self::Cell(cell) => cell.survives(Some(deletion)),
            Self::Collection(collection) => {
                collection.purge(deletion);
                !collection.is_empty()
            }
        }
    }

    fn merge(&mut self, other: Self) {
        match (self, other) {
            (Self::Cell(stored), Self::Cell(cell)) => stored.reconcile(cell),
            (Self::Collection(stored), Self::Collection(collection)) => stored.merge(collection),
            (stored, other) => *stored = other,
        }
    }
}
