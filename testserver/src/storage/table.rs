use std::ops::Bound;

use super::map::Map;
use super::partition::Observer;
use super::{Blob, Partition, PartitionKey};

/// The partitions of one table, in token order. A clone copies nothing.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct TableData {
    partitions: Map<PartitionKey, Partition>,
}

impl TableData {
    pub(crate) fn partition(&self, key: &PartitionKey) -> Option<&Partition> {
        self.partitions.get(key)
    }

    /// The partitions between the bounds, live or not. [`PartitionKey::before`] makes a bound from a token.
    pub(crate) fn partitions<'a>(
        &'a self,
        from: Bound<&'a PartitionKey>,
        to: Bound<&'a PartitionKey>,
    ) -> impl Iterator<Item = (&'a PartitionKey, &'a Partition)> {
        self.partitions.range(from, to)
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (&PartitionKey, &Partition)> {
        self.partitions.iter()
    }

    /// Merges a write into its partition, and returns how many rows that now has.
    pub(crate) fn merge(
        &mut self,
        key: PartitionKey,
        update: Partition,
        observer: Observer<'_, '_>,
    ) -> usize {
        if let Some(stored) = self.partitions.get_mut(&key) {
            stored.merge(update, observer);
            return stored.row_count();
        }
        let mut partition = Partition::default();
        match observer {
            Some(_) => partition.merge(update, observer),
            None => partition = update,
        }
        let rows = partition.row_count();
        if !partition.is_empty() {
            self.partitions.insert(key, partition);
        }
        rows
    }

    /// Removes a row and leaves no tombstone.
    pub(crate) fn remove_row(&mut self, key: &PartitionKey, clustering: &Blob) {
        let Some(partition) = self.partitions.get_mut(key) else { return };
        partition.remove(clustering);
        if partition.is_empty() {
            self.partitions.remove(key);
        }
    }

    /// Lets `change` rewrite every partition, and drops those that it empties.
    pub(crate) fn rewrite(&mut self, mut change: impl FnMut(&PartitionKey, &mut Partition)) {
        self.partitions.retain(
            Bound::Unbounded,
            Bound::Unbounded,
            |key: &PartitionKey, partition| {
                change(key, partition);
                !partition.is_empty()
            },
        );
    }
}
