//! Counting the tombstones that a read steps over, against Cassandra's default thresholds.

use helenus_cql::schema::Origin;
use helenus_protocol::{Consistency, Token};

use super::Result;
use super::query::{Partitions, Query};
use crate::engine::Context;
use crate::replica;
use crate::storage::{MANY_TOMBSTONES, Partition, Row, Seconds};

/// `tombstone_failure_threshold`.
const FAIL_ABOVE: usize = 100_000;
/// The protocol's reason for such a failure.
const TOO_MANY_TOMBSTONES: u16 = 1;

/// The thresholds apply to each read of a replica: one for each page, and for each key of an `IN`.
pub(super) struct Tombstones {
    in_this_read: usize,
    most: usize,
    matches: usize,
    /// An aggregate is computed from reads of this many rows.
    rows_per_read: usize,
    is_enforced: bool,
    now: Seconds,
    gc_grace: Seconds,
    failure: (Consistency, std::net::IpAddr),
}

impl Tombstones {
    pub(super) fn new(query: &Query<'_>, context: &Context<'_>) -> Self {
        let table = &query.select.table;
        Self {
            in_this_read: 0,
            most: 0,
            matches: 0,
            rows_per_read: context
                .page_size
                .filter(|_| query.select.grouping.is_some())
                .unwrap_or(usize::MAX),
            is_enforced: matches!(table.origin, Origin::User | Origin::ReplicatedSystem),
            now: context.now_seconds,
            gc_grace: table.options.gc_grace_seconds.into(),
            failure: (context.consistency, context.coordinator.node.address.ip()),
        }
    }

    pub(super) fn start_read(&mut self) {
        (self.in_this_read, self.matches) = (0, 0);
    }

    #[inline]
    pub(super) fn count_match(&mut self) {
        self.matches += 1;
        if self.matches == self.rows_per_read {
            self.start_read();
        }
    }

    #[inline]
    pub(super) fn count_row(&mut self, row: &Row) -> Result<()> {
        self.add(row.tombstones(self.now, self.gc_grace))
    }

    pub(super) fn count_ranges(
        &mut self,
        partition: &Partition,
        (start, end): (&[u8], Option<&[u8]>),
    ) -> Result<()> {
        self.add(partition.range_tombstones(start, end, self.now, self.gc_grace))
    }

    /// Warns the client if need be, and notes how the query found its rows.
    pub(super) fn report(self, query: &Query<'_>, context: &mut Context<'_>) {
        let select = query.select;
        if self.is_enforced && (MANY_TOMBSTONES + 1..=FAIL_ABOVE).contains(&self.most) {
            context.warnings.push(format!(
                "A read of {} stepped over {} tombstones, and fails above {FAIL_ABOVE}; narrow it, or delete by ranges or \
                 partitions (see tombstone_warn_threshold)",
                select.table, self.most
            ));
        }
        context.scan.tombstones = self.most;
        context.scan.filters = select.restrictions.needs_filtering();
        context.scan.whole_table = matches!(&query.partitions, Partitions::Tokens(tokens, _) if *tokens == (Token::MIN..=Token::MAX))
            && !select.restrictions.uses_index();
    }

    #[inline]
    fn add(&mut self, count: usize) -> Result<()> {
        self.in_this_read += count;
        self.most = self.most.max(self.in_this_read);
        if self.in_this_read <= FAIL_ABOVE || !self.is_enforced {
            return Ok(());
        }
        let message = format!(
            "The read stepped over more than {FAIL_ABOVE} tombstones (READ_TOO_MANY_TOMBSTONES); narrow it, or delete by ranges or partitions"
        );
        Err(replica::read_failure(message, self.failure, TOO_MANY_TOMBSTONES))
    }
}
