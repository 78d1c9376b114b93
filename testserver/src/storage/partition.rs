use std::ops::Bound;

use super::map::Map;
use super::ranges::Ranges;
use super::{Blob, Deletion, Edge, Row, Seconds};

/// The rows that share a partition key, with their static cells and wide deletions. A write is one too.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Partition {
    /// By the sort key of the clustering values.
    rows: Map<Blob, Row>,
    /// Most partitions have none of this.
    shared: Option<Box<Shared>>,
}

#[derive(Clone, Debug, Default, PartialEq)]
struct Shared {
    deletion: Option<Deletion>,
    ranges: Ranges,
    statics: Row,
}

/// A row before and after a write or a deletion touched it, for the indexes and views that follow a table.
#[derive(Clone, Copy, Debug)]
pub(crate) struct RowChange<'a> {
    /// The row's sort key, or `None` for the static row.
    pub(crate) clustering: Option<&'a [u8]>,
    pub(crate) before: Option<&'a Row>,
    /// Empty when nothing is left.
    pub(crate) after: &'a Row,
    /// The cells that the write brought, of which some may have lost. `None` when a wider deletion made the change.
    pub(crate) update: Option<&'a Row>,
}

/// Told of each changed row. Without one, no row is cloned.
pub(super) type Observer<'a, 'b> = Option<&'a mut (dyn FnMut(RowChange<'_>) + 'b)>;

impl Partition {
    /// The static cells, if there are any, live or not.
    pub(crate) fn statics(&self) -> Option<&Row> {
        self.shared.as_ref().map(|shared| &shared.statics).filter(|row| !row.is_empty())
    }

    /// The row with this sort key, live or not.
    pub(crate) fn row(&self, clustering: &[u8]) -> Option<&Row> {
        self.rows.get(clustering)
    }

    /// The rows, live or not, with sort keys from `start` up to but not including `end`. Read from either end.
    pub(crate) fn rows<'a>(
        &'a self,
        start: &'a [u8],
        end: Option<&'a [u8]>,
    ) -> impl DoubleEndedIterator<Item = (&'a Blob, &'a Row)> {
        self.rows.range(Bound::Included(start), end.map_or(Bound::Unbounded, Bound::Excluded))
    }

    /// The row with this sort key, or the static row, live or not.
    pub(crate) fn row_or_statics(&self, clustering: Option<&[u8]>) -> Option<&Row> {
        clustering.map_or(self.statics(), |clustering| self.row(clustering))
    }

    /// The static row, if there is one, and then every other with its sort key, live or not.
    pub(crate) fn keyed_rows(&self) -> impl Iterator<Item = (Option<&Blob>, &Row)> {
        let rows = self.rows.iter().map(|(clustering, row)| (Some(clustering), row));
        self.statics().map(|row| (None, row)).into_iter().chain(rows)
    }

    pub(crate) fn all_rows(&self) -> impl Iterator<Item = &Row> {
        self.keyed_rows().map(|(_, row)| row)
    }

    /// The number of rows, live or not.
    pub(crate) fn row_count(&self) -> usize {
        self.rows.len()
    }

    pub(crate) fn deletion(&self) -> Option<Deletion> {
        self.shared.as_ref()?.deletion
    }

    /// Each deleted range, in order; one with no end reaches the end of the partition.
    pub(crate) fn ranges(&self) -> impl Iterator<Item = (&Edge, Option<&Edge>, Deletion)> {
        self.shared.iter().flat_map(|shared| shared.ranges.iter())
    }

    /// The range tombstone markers that a read from `start` to `end` steps over: one for each end of a range.
    pub(crate) fn range_tombstones(
        &self,
        start: &[u8],
        end: Option<&[u8]>,
        now: Seconds,
        gc_grace: Seconds,
    ) -> usize {
        let Some(ranges) = self.shared.as_ref().map(|shared| &shared.ranges) else { return 0 };
        let inside =
            ranges.edges(Bound::Excluded(start), end.map_or(Bound::Unbounded, Bound::Excluded));
        let cut = [
            ranges.covering(start),
            ranges.in_force(end.map_or(Bound::Unbounded, Bound::Excluded)),
        ];
        inside
            .chain(cut.into_iter().flatten())
            .filter(|deletion| deletion.is_kept(now, gc_grace))
            .count()
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.rows.len() == 0
            && self.shared.as_deref().is_none_or(|shared| *shared == Shared::default())
    }

    /// Merges cells into the row with this sort key, or into the static row.
    pub(crate) fn put(&mut self, clustering: Option<Blob>, row: Row) {
        self.merge_row(clustering, row, None);
    }

    /// Removes a row and leaves no tombstone.
    pub(crate) fn remove(&mut self, clustering: &Blob) {
        self.rows.remove(clustering);
    }

    pub(crate) fn delete(&mut self, deletion: Deletion) {
        self.merge_deletion(deletion, None);
    }

    pub(crate) fn delete_range(&mut self, start: Edge, end: Option<Edge>, deletion: Deletion) {
        self.merge_range(start, end, deletion, None);
    }

    /// Lets `change` rewrite every row, the static one too, and drops those that it empties.
    pub(crate) fn rewrite(&mut self, mut change: impl FnMut(Option<&Blob>, &mut Row)) {
        if let Some(shared) = &mut self.shared {
            change(None, &mut shared.statics);
        }
        self.rows.retain::<[u8]>(Bound::Unbounded, Bound::Unbounded, |clustering, row| {
            change(Some(clustering), row);
            !row.is_empty()
        });
    }

    pub(crate) fn merge(&mut self, update: Self, mut observer: Observer<'_, '_>) {
        if let Some(shared) = update.shared {
            if let Some(deletion) = shared.deletion {
                self.merge_deletion(deletion, observer.as_deref_mut());
            }
            for (start, end, deletion) in shared.ranges.iter() {
                self.merge_range(start.clone(), end.cloned(), deletion, observer.as_deref_mut());
            }
            self.merge_row(None, shared.statics, observer.as_deref_mut());
        }
        update.rows.drain(|clustering, row| {
            self.merge_row(Some(clustering), row, observer.as_deref_mut())
        });
    }

    fn merge_row(&mut self, clustering: Option<Blob>, mut row: Row, observer: Observer<'_, '_>) {
        if let Some(deletion) = self.covering(clustering.as_deref()) {
            row.purge(deletion);
        }
        if row.is_empty() {
            return;
        }
        let Some(clustering) = clustering else {
            return merge_observed(
                &mut self.shared.get_or_insert_default().statics,
                None,
                row,
                observer,
            );
        };
        if let Some(stored) = self.rows.get_mut(&clustering) {
            return merge_observed(stored, Some(&clustering), row, observer);
        }
        if let Some(observer) = observer {
            observer(RowChange {
                clustering: Some(&clustering),
                before: None,
                after: &row,
                update: Some(&row),
            });
        }
        self.rows.insert(clustering, row);
    }

    fn merge_deletion(&mut self, deletion: Deletion, mut observer: Observer<'_, '_>) {
        let shared = self.shared.get_or_insert_default();
        if Some(deletion) > shared.deletion {
            shared.deletion = Some(deletion);
            shared.ranges.purge(deletion);
            purge_observed(&mut shared.statics, None, deletion, observer.as_deref_mut());
            self.purge_rows(&[], None, deletion, observer);
        }
    }

    fn merge_range(
        &mut self,
        start: Edge,
        end: Option<Edge>,
        deletion: Deletion,
        observer: Observer<'_, '_>,
    ) {
        if Some(deletion) > self.deletion() && end.as_ref().is_none_or(|end| start.key < end.key) {
            self.purge_rows(&start.key, end.as_ref().map(|end| &*end.key), deletion, observer);
            self.shared.get_or_insert_default().ranges.add(start, end, deletion);
        }
    }

    fn purge_rows(
        &mut self,
        start: &[u8],
        end: Option<&[u8]>,
        deletion: Deletion,
        mut observer: Observer<'_, '_>,
    ) {
        self.rows.retain(
            Bound::Included(start),
            end.map_or(Bound::Unbounded, Bound::Excluded),
            |clustering, row| {
                purge_observed(row, Some(clustering), deletion, observer.as_deref_mut());
                !row.is_empty()
            },
        );
    }

    /// The latest deletion of the partition or a range that reaches this row, or the static row.
    pub(crate) fn covering(&self, clustering: Option<&[u8]>) -> Option<Deletion> {
        let shared = self.shared.as_ref()?;
        shared.deletion.max(clustering.and_then(|key| shared.ranges.covering(key)))
    }
}

fn merge_observed(
    stored: &mut Row,
    clustering: Option<&[u8]>,
    update: Row,
    observer: Observer<'_, '_>,
) {
    let Some(observer) = observer else { return stored.merge(update) };
    let before = stored.clone();
    stored.merge(update.clone());
    observer(RowChange { clustering, before: Some(&before), after: stored, update: Some(&update) });
}

fn purge_observed(
    stored: &mut Row,
    clustering: Option<&[u8]>,
    deletion: Deletion,
    observer: Observer<'_, '_>,
) {
    let Some(observer) = observer.filter(|_| !stored.is_empty()) else {
        return stored.purge(deletion);
    };
    let before = stored.clone();
    stored.purge(deletion);
    observer(RowChange { clustering, before: Some(&before), after: stored, update: None });
}
