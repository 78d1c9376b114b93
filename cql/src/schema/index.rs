//! Indexes.

use std::sync::Arc;

use super::{ColumnId, Settings};
use crate::syntax::IndexTarget;

/// An index on one column.
#[derive(Clone, Debug, PartialEq)]
pub struct Index {
    /// Its name, unique in the keyspace.
    pub name: Arc<str>,
    /// The column.
    pub column: ColumnId,
    /// The part of the column that it holds.
    pub target: IndexTarget,
    /// Its implementation.
    pub kind: IndexKind,
    /// The class after `USING` as it was written, for a storage-attached index.
    pub class: Option<String>,
    /// Its options as they were written.
    pub options: Settings,
}

/// The implementations of an index.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum IndexKind {
    /// The classic secondary index.
    Secondary,
    /// A storage-attached index (SAI).
    StorageAttached(SaiOptions),
}

/// The options of a storage-attached index that change what it matches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SaiOptions {
    /// Whether case matters in text.
    pub case_sensitive: bool,
    /// Whether text is brought to Unicode's NFC.
    pub normalize: bool,
    /// Whether letters are folded to their ASCII equivalents.
    pub ascii: bool,
    /// How vectors are ranked.
    pub similarity: Similarity,
}

impl SaiOptions {
    /// The names of the options that say how text is matched.
    pub const FOR_TEXT: [&str; 3] = ["case_sensitive", "normalize", "ascii"];
}

/// The measures of likeness between vectors.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Similarity {
    /// `COSINE`.
    Cosine,
    /// `DOT_PRODUCT`.
    DotProduct,
    /// `EUCLIDEAN`.
    Euclidean,
}
