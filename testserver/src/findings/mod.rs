//! What a test did that works here and would hurt in production.

mod features;
mod levels;
mod monitor;
#[cfg(test)]
mod tests;
mod writes;

use std::fmt;

pub(crate) use monitor::{Monitor, Observed};

/// What the server has noticed, each kind at most once for each table.
///
/// ```
/// use helenus_testserver::{FindingKind, TestServer};
///
/// let server = TestServer::builder()
///     .schema("CREATE TABLE places (id int PRIMARY KEY, at 'PointType')")
///     .start()?;
/// let findings = server.findings();
/// assert!(findings.contains(FindingKind::NonStockFeature));
/// findings.except(FindingKind::NonStockFeature).assert_none();
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use = "call `assert_none` to fail the test on a finding"]
pub struct Findings(Vec<Finding>);

/// One thing that would hurt in production.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finding {
    /// What kind of thing it is.
    pub kind: FindingKind,
    /// The table, as `keyspace.table`.
    pub table: String,
    /// What happened, and what to do about it.
    pub message: String,
}

/// The kinds of [`Finding`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FindingKind {
    /// A query needed `ALLOW FILTERING`.
    Filtering,
    /// A query walked the whole ring, with no key, token bound or index to narrow it.
    FullScan,
    /// More than 1,000 tombstones were written to a table.
    TombstonesWritten,
    /// One page of a query stepped over more than 1,000 tombstones.
    TombstonesRead,
    /// A value of more than 1 MiB was written.
    LargeValue,
    /// A collection grew past 1,000 elements.
    LargeCollection,
    /// A partition grew past 100,000 rows or 100 MiB.
    LargePartition,
    /// A batch wrote to more than one partition key.
    BatchAcrossPartitions,
    /// One row was written both with and without a condition.
    MixedConditionalWrites,
    /// A table was written and read at levels whose replicas need not overlap.
    WeakConsistency,
    /// The schema uses a feature that Apache Cassandra lacks, or ships switched off.
    NonStockFeature,
}

impl Findings {
    /// Panics with all the findings, if there are any.
    #[track_caller]
    pub fn assert_none(&self) {
        assert!(self.0.is_empty(), "this would hurt in production:\n{self}");
    }

    /// Leaves out a kind that the test causes on purpose.
    pub fn except(mut self, kind: FindingKind) -> Self {
        self.0.retain(|finding| finding.kind != kind);
        self
    }

    /// Whether there is one of this kind.
    pub fn contains(&self, kind: FindingKind) -> bool {
        self.0.iter().any(|finding| finding.kind == kind)
    }
}

impl std::ops::Deref for Findings {
    type Target = [Finding];

    fn deref(&self) -> &[Finding] {
        &self.0
    }
}

impl IntoIterator for Findings {
    type Item = Finding;
    type IntoIter = std::vec::IntoIter<Finding>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}

/// One on each line.
impl fmt::Display for Findings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|finding| writeln!(f, "{finding}"))
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?} in {}: {}", self.kind, self.table, self.message)
    }
}
