//! Cassandra's data model: partitions in token order, rows in clustering order, and cells that carry a write time.
//!
//! A write is a small [`Partition`] merged into the stored one. Merging drops whatever a deletion shadows, so the
//! result is the same in any order of arrival and a reader has only expiry left to judge.

mod blob;
mod cell;
mod collection;
mod key;
mod map;
mod partition;
mod ranges;
mod row;
mod table;
#[cfg(test)]
mod tests;

pub(crate) use blob::Blob;
pub(crate) use cell::{Cell, Deletion, EVER, Life, Seconds};
pub(crate) use collection::{Collection, Element, path_key};
pub(crate) use key::{Clustering, PartitionKey, clustering_key};
pub(crate) use partition::{Partition, RowChange};
pub(crate) use ranges::Edge;
pub(crate) use row::{ColumnData, Row};
pub(crate) use table::TableData;

/// Cassandra's `tombstone_warn_threshold`.
pub(crate) const MANY_TOMBSTONES: usize = 1_000;
