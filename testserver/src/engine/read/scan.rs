//! Walking the live rows that a query chooses, in order.

use std::ops::Bound;

use either::Either;
use helenus_cql::analyse::restrictions::Condition;
use helenus_cql::expr::Environment;
use helenus_cql::schema::ColumnKind;
use helenus_protocol::Token;

use super::Result;
use super::cursor::Cursor;
use super::found::Found;
use super::query::{Partitions, Query};
use super::tombstones::Tombstones;
use crate::engine::{Context, StoredTable};
use crate::index::{Lookups, Search};
use crate::storage::{Partition, PartitionKey, Row, Seconds, TableData};

/// What the taker of a row wants next.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Flow {
    NextRow,
    NextPartition,
    Stop,
}

/// What each row is handed to.
pub(super) trait Take<'a>: FnMut(Found<'a>) -> Result<Flow> {}

impl<'a, F: FnMut(Found<'a>) -> Result<Flow>> Take<'a> for F {}

pub(super) struct Scan<'a> {
    data: &'a TableData,
    query: &'a Query<'a>,
    /// The conditions on the partition key and static columns.
    partition_checks: Vec<Check<'a>>,
    row_checks: Vec<Check<'a>>,
    lookups: Lookups<'a>,
    tombstones: Tombstones,
    key_length: usize,
    /// Whether each slice is one row, which is cheaper to look up than to range over.
    names_rows: bool,
    environment: &'a dyn Environment,
    now: Seconds,
}

/// A condition, judged by its index if it has one.
struct Check<'a> {
    condition: &'a Condition<'a>,
    search: Option<Search<'a>>,
}

impl<'a> Scan<'a> {
    pub(super) fn new(
        stored: &'a StoredTable,
        query: &'a Query<'a>,
        tombstones: Tombstones,
        context: &'a Context<'a>,
    ) -> Self {
        let table = &query.select.table;
        let checks = query
            .filter
            .iter()
            .map(|condition| Check { condition, search: Search::new(table, condition) });
        let (partition_checks, row_checks): (Vec<_>, Vec<_>) = checks.partition(|check| {
            matches!(check.condition.column.kind, ColumnKind::PartitionKey | ColumnKind::Static)
        });
        let searches =
            partition_checks.iter().chain(&row_checks).filter_map(|check| check.search.as_ref());
        let lookups = Lookups::new(&stored.indexes, searches);
        let (key_length, names_rows) =
            (table.partition_key().len(), query.select.restrictions.has_all_clustering());
        Self {
            data: &stored.data,
            query,
            partition_checks,
            row_checks,
            lookups,
            tombstones,
            key_length,
            names_rows,
            environment: context,
            now: context.now_seconds,
        }
    }

    pub(super) fn into_tombstones(self) -> Tombstones {
        self.tombstones
    }

    /// Hands `take` each row after the cursor.
    pub(super) fn run(
        &mut self,
        cursor: Option<&'a Cursor>,
        mut take: impl Take<'a>,
    ) -> Result<()> {
        match &self.query.partitions {
            Partitions::Keys(keys) => self.keys(keys, cursor, &mut take),
            Partitions::Tokens(tokens, first) => self.ring(first, *tokens.end(), cursor, &mut take),
        }
    }

    fn keys(
        &mut self,
        keys: &'a [PartitionKey],
        cursor: Option<&'a Cursor>,
        take: &mut impl Take<'a>,
    ) -> Result<()> {
        let is_done = |key: &&PartitionKey| {
            keys.len() > 1 && cursor.is_some_and(|cursor| cursor.key != **key)
        };
        for key in keys.iter().skip_while(is_done) {
            self.tombstones.start_read();
            if let Some(partition) = self.data.partition(key)
                && self.partition(key, partition, cursor, take)? == Flow::Stop
            {
                break;
            }
        }
        Ok(())
    }

    fn ring(
        &mut self,
        first: &'a PartitionKey,
        last: Token,
        cursor: Option<&'a Cursor>,
        take: &mut impl Take<'a>,
    ) -> Result<()> {
        let data = self.data;
        let from = |key| data.partitions(Bound::Included(key), Bound::Unbounded);
        let mut partitions = from(cursor.map_or(first, |cursor| first.max(&cursor.key)));
        while let Some((key, partition)) = partitions.next().filter(|(key, _)| key.token <= last) {
            match self.lookups.partition(key) {
                Some(next) if next != key => partitions = from(next),
                Some(_) if self.partition(key, partition, cursor, take)? != Flow::Stop => {}
                _ => break,
            }
        }
        Ok(())
    }

    fn partition(
        &mut self,
        key: &'a PartitionKey,
        partition: &'a Partition,
        cursor: Option<&'a Cursor>,
        take: &mut impl Take<'a>,
    ) -> Result<Flow> {
        let edge = match cursor.filter(|cursor| cursor.key == *key) {
            Some(Cursor { edge: None, .. }) => return Ok(Flow::NextPartition),
            resumed => resumed.and_then(|cursor| cursor.edge.as_deref()),
        };
        partition.statics().map_or(Ok(()), |statics| self.tombstones.count_row(statics))?;
        let (select, key_length, now) = (self.query.select, self.key_length, self.now);
        let statics = partition.statics().filter(|row| row.is_live(now));
        let shared = Found { table: &select.table, key, key_length, statics, row: None, now };
        if !self.partition_checks.iter().all(|check| check.passes(&shared)) {
            return Ok(Flow::NextPartition);
        }
        let mut has_rows = edge.is_some();
        let flow = self.slices(shared, partition, edge, &mut |found| {
            has_rows = true;
            take(found)
        })?;
        if !has_rows && statics.is_some() && select.restrictions.takes_whole_partitions() {
            return take(shared);
        }
        Ok(flow)
    }

    /// The rows of each slice that lie beyond the edge at which the last page ended.
    fn slices(
        &mut self,
        shared: Found<'a>,
        partition: &'a Partition,
        edge: Option<&'a [u8]>,
        take: &mut impl Take<'a>,
    ) -> Result<Flow> {
        let reversed = self.query.select.ordering.is_reversed();
        for slice in in_direction(self.query.slices.iter(), reversed) {
            let start = edge.filter(|_| !reversed).into_iter().fold(&slice.start.key[..], Ord::max);
            let end = slice.end_key().into_iter().chain(edge.filter(|_| reversed)).min();
            if end.is_some_and(|end| end <= start) {
                continue;
            }
            let flow = if self.names_rows {
                self.tombstones.count_ranges(partition, (start, end))?;
                partition
                    .row(start)
                    .map_or(Ok(Flow::NextRow), |row| self.row(shared, start, row, take))?
            } else {
                self.rows(shared, partition, (start, end), take)?
            };
            if flow != Flow::NextRow {
                return Ok(flow);
            }
        }
        Ok(Flow::NextPartition)
    }

    fn rows(
        &mut self,
        shared: Found<'a>,
        partition: &'a Partition,
        (start, end): (&'a [u8], Option<&'a [u8]>),
        take: &mut impl Take<'a>,
    ) -> Result<Flow> {
        let reversed = self.query.select.ordering.is_reversed();
        let (mut flow, mut crossed) = (Flow::NextRow, (start, end));
        let mut rows = in_direction(partition.rows(start, end), reversed);
        while let Some((clustering, row)) = rows.next() {
            // A query on an index is never reversed.
            match self.lookups.row(shared.key, clustering) {
                Some(next) if next != clustering => {
                    rows = in_direction(partition.rows(next, end), reversed)
                }
                Some(_) => flow = self.row(shared, clustering, row, take)?,
                None => break,
            }
            if flow != Flow::NextRow {
                crossed = if reversed { (clustering, end) } else { (start, Some(clustering)) };
                break;
            }
        }
        if self.lookups.is_empty() {
            self.tombstones.count_ranges(partition, crossed)?;
        }
        Ok(flow)
    }

    #[inline]
    fn row(
        &mut self,
        shared: Found<'a>,
        clustering: &'a [u8],
        row: &'a Row,
        take: &mut impl Take<'a>,
    ) -> Result<Flow> {
        self.tombstones.count_row(row)?;
        let found = Found { row: Some((clustering, row)), ..shared };
        if !self.sees(row, &found)? || !self.row_checks.iter().all(|check| check.passes(&found)) {
            return Ok(Flow::NextRow);
        }
        self.tombstones.count_match();
        take(found)
    }

    /// Cassandra passes over cells that are older than the row's marker unless the query asks for
    /// them, so once the marker has expired they do not keep the row in sight.
    #[inline]
    fn sees(&self, row: &Row, found: &Found<'_>) -> Result<bool> {
        let expired = row.marker().filter(|marker| !marker.is_live(self.now));
        let (is_live, queried) = (row.is_live(self.now), &self.query.select.queried);
        let (true, Some(marker), Some(queried)) = (is_live, expired, queried) else {
            return Ok(is_live);
        };
        for read in queried {
            if read.eval_row(self.environment, found)?.bytes().is_some() {
                return Ok(true);
            }
        }
        Ok(row.cells().any(|cell| cell.is_live(self.now) && cell.timestamp >= marker.timestamp))
    }
}

impl Check<'_> {
    fn passes(&self, found: &Found<'_>) -> bool {
        let column = self.condition.column;
        match &self.search {
            Some(search) => search.matches(found.key, found.holder(column), found.now),
            None => self.condition.holds(found.get(column).as_deref()),
        }
    }
}

fn in_direction<I: DoubleEndedIterator>(items: I, reversed: bool) -> impl Iterator<Item = I::Item> {
    if reversed { Either::Right(items.rev()) } else { Either::Left(items) }
}
