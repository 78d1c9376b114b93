use std::ops::Bound;

use super::map::Map;
use super::{Blob, Clustering, Deletion};

/// The range tombstones of a partition, as the places at which the deletion in force changes.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Ranges {
    steps: Map<Blob, Step>,
}

/// A place between rows.
#[derive(Clone, Debug)]
pub(crate) struct Edge {
    /// Rows with this sort key or a greater one come after the edge.
    pub(crate) key: Blob,
    /// The clustering values by which the statement named the place.
    pub(crate) prefix: Clustering,
    /// Whether the edge comes after the rows that start with `prefix`, rather than before them.
    pub(crate) past: bool,
}

#[derive(Clone, Debug, PartialEq)]
struct Step {
    edge: Edge,
    /// In force from this edge to the next.
    deletion: Option<Deletion>,
}

impl PartialEq for Edge {
    fn eq(&self, other: &Self) -> bool {
        self.key == other.key
    }
}

impl Ranges {
    /// The deletion in force for the row with this sort key.
    pub(super) fn covering(&self, key: &[u8]) -> Option<Deletion> {
        self.in_force(Bound::Included(key))
    }

    /// Deletes from `start` to `end`, or to the partition's end. Where a later deletion is in force, it stays.
    pub(super) fn add(&mut self, start: Edge, end: Option<Edge>, deletion: Deletion) {
        let (from, to) = (start.key.clone(), end.as_ref().map(|edge| edge.key.clone()));
        for edge in end.into_iter().chain([start]) {
            self.steps.insert(edge.key.clone(), Step { deletion: self.covering(&edge.key), edge });
        }
        self.rewrite(&from, to.as_deref(), |old| old.max(Some(deletion)));
    }

    /// Drops the ranges that a partition's deletion makes needless.
    pub(super) fn purge(&mut self, deletion: Deletion) {
        self.rewrite(&[], None, |old| old.filter(|old| *old > deletion));
    }

    /// Each deleted range, in order; one with no end reaches the end of the partition.
    pub(super) fn iter(&self) -> impl Iterator<Item = (&Edge, Option<&Edge>, Deletion)> {
        let mut steps = self.steps.iter().map(|(_, step)| step).peekable();
        std::iter::from_fn(move || {
            let (start, deletion) = steps.find_map(|step| Some((&step.edge, step.deletion?)))?;
            Some((start, steps.peek().map(|step| &step.edge), deletion))
        })
    }

    /// For each edge between the bounds, the later of the deletions that meet there.
    pub(super) fn edges<'a>(
        &'a self,
        from: Bound<&'a [u8]>,
        to: Bound<&'a [u8]>,
    ) -> impl Iterator<Item = Deletion> {
        let mut before = self.in_force(from);
        self.steps.range(from, to).filter_map(move |(_, step)| {
            std::mem::replace(&mut before, step.deletion).max(step.deletion)
        })
    }

    pub(super) fn in_force(&self, at: Bound<&[u8]>) -> Option<Deletion> {
        if self.steps.len() == 0 {
            return None;
        }
        self.steps.range(Bound::Unbounded, at).next_back().and_then(|(_, step)| step.deletion)
    }

    /// Changes the deletions in force over a range, and removes the steps that no longer change anything.
    fn rewrite(
        &mut self,
        from: &[u8],
        to: Option<&[u8]>,
        change: impl Fn(Option<Deletion>) -> Option<Deletion>,
    ) {
        let mut before = self.in_force(Bound::Excluded(from));
        self.steps.retain(
            Bound::Included(from),
            to.map_or(Bound::Unbounded, Bound::Included),
            |key, step| {
                if Some(&**key) != to {
                    step.deletion = change(step.deletion);
                }
                std::mem::replace(&mut before, step.deletion) != step.deletion
            },
        );
    }
}
