//! Filling one page: grouping rows, and counting them against the page size and the limits.

use bytes::Bytes;
use helenus_cql::analyse::select::{GroupKey, Grouping, Ordering};
use helenus_cql::expr::Group;
use helenus_protocol::value;

use super::Result;
use super::cursor::Cursor;
use super::found::Found;
use super::output::Output;
use super::query::{NO_LIMIT, Partitions, Query};
use super::scan::Flow;
use crate::engine::{Context, Rows};
use crate::replica;
use crate::storage::PartitionKey;

/// With `GROUP BY`, all of the counts here are of groups.
pub(super) struct Page<'a> {
    query: &'a Query<'a>,
    context: &'a Context<'a>,
    output: Output<'a>,
    room: usize,
    remaining: u32,
    partition: Option<&'a PartitionKey>,
    remaining_in_partition: u32,
    last: Option<Found<'a>>,
    /// The group that is being gathered, with the value of its `GROUP BY` function.
    open: Option<(Group<'a>, Option<Bytes>)>,
}

impl<'a> Page<'a> {
    pub(super) fn new(
        query: &'a Query<'a>,
        cursor: Option<&'a Cursor>,
        context: &'a Context<'a>,
    ) -> Self {
        let select = query.select;
        let is_merged = matches!(select.ordering, Ordering::Merged { .. });
        let is_one_page = select
            .grouping
            .as_ref()
            .is_some_and(|grouping| grouping.key.is_none() || select.distinct);
        Self {
            query,
            context,
            output: Output::new(select, context),
            room: context.page_size.filter(|_| !is_one_page).unwrap_or(usize::MAX),
            // Merged rows are cut to the limit once they are sorted.
            remaining: if is_merged {
                NO_LIMIT
            } else {
                cursor.map_or(query.limit, |cursor| cursor.remaining)
            },
            partition: cursor.map(|cursor| &cursor.key),
            remaining_in_partition: cursor.map_or(0, |cursor| cursor.remaining_in_partition),
            last: None,
            open: None,
        }
    }

    #[inline]
    pub(super) fn take(&mut self, found: Found<'a>) -> Result<Flow> {
        let flow = match &self.query.select.grouping {
            Some(grouping) => self.gather(grouping, found)?,
            None => {
                if self.admit(found) {
                    self.output.row(&found)?;
                }
                self.flow()
            }
        };
        Ok(if flow == Flow::NextRow && self.query.select.distinct {
            Flow::NextPartition
        } else {
            flow
        })
    }

    pub(super) fn finish(mut self) -> Result<Rows> {
        if let (Some(Grouping { key: None, aggregation }), None) =
            (&self.query.select.grouping, self.last)
        {
            self.open = Some((aggregation.start(), None));
        }
        self.close_group()?;
        let cursor = self.cursor();
        Ok(self.output.finish(self.query.limit, cursor.as_ref().map(Cursor::encode)))
    }

    /// Counts a row that starts a new row of the result, unless a limit keeps it out.
    #[inline]
    fn admit(&mut self, found: Found<'a>) -> bool {
        if self.room == 0 || self.remaining == 0 {
            return false;
        }
        if self.partition != Some(found.key) {
            (self.partition, self.remaining_in_partition) =
                (Some(found.key), self.query.per_partition_limit);
        }
        if self.remaining_in_partition == 0 {
            return false;
        }
        self.room -= 1;
        self.remaining -= 1;
        self.remaining_in_partition -= 1;
        self.last = Some(found);
        true
    }

    fn flow(&self) -> Flow {
        match (self.room, self.remaining, self.remaining_in_partition) {
            (0, _, _) | (_, 0, _) => Flow::Stop,
            (_, _, 0) => Flow::NextPartition,
            _ => Flow::NextRow,
        }
    }

    fn gather(&mut self, grouping: &'a Grouping, found: Found<'a>) -> Result<Flow> {
        let bucket = match grouping
            .key
            .as_ref()
            .and_then(|key| key.function.as_ref())
            .filter(|_| found.row.is_some())
        {
            // A replica computes it, so a fault is that replica's.
            Some(function) => function
                .eval_row(self.context, &found)
                .map_err(|error| replica::read_fault(error.message, self.context))?
                .into_bytes(),
            None => None,
        };
        let continues =
            self.open.as_ref().zip(self.last).is_some_and(|((_, last_bucket), last)| {
                grouping
                    .key
                    .as_ref()
                    .is_none_or(|key| same_prefix(key, &last, &found) && *last_bucket == bucket)
            });
        if !continues {
            self.close_group()?;
            if !self.admit(found) {
                return Ok(self.flow());
            }
            self.output.mark(&found);
        }
        self.last = Some(found);
        self.open
            .get_or_insert_with(|| (grouping.aggregation.start(), bucket))
            .0
            .add(self.context, &found)?;
        Ok(Flow::NextRow)
    }

    fn close_group(&mut self) -> Result<()> {
        if let Some((group, _)) = self.open.take() {
            self.output.values(&group.finish(self.context)?)?;
        }
        Ok(())
    }

    /// As in Cassandra, a full page has a successor, even an empty one, unless the counts alone rule that out.
    fn cursor(&self) -> Option<Cursor> {
        let last = self.last.filter(|_| self.room == 0 && self.remaining > 0)?;
        let has_more = self.remaining_in_partition > 0 && !self.query.select.distinct;
        // No sort key lies between one and itself with a zero appended.
        let step: &[u8] = if self.query.select.ordering.is_reversed() { &[] } else { &[0] };
        let edge = last
            .row
            .filter(|(key, _)| has_more && !key.is_empty())
            .map(|(key, _)| [key, step].concat());
        if edge.is_none()
            && matches!(&self.query.partitions, Partitions::Keys(keys) if keys.last() == Some(last.key))
        {
            return None;
        }
        let (remaining, remaining_in_partition) = (self.remaining, self.remaining_in_partition);
        Some(Cursor { key: last.key.clone(), edge, remaining, remaining_in_partition })
    }
}

fn same_prefix(key: &GroupKey, a: &Found<'_>, b: &Found<'_>) -> bool {
    let mut values = a
        .table
        .clustering()
        .iter()
        .zip(a.clustering().iter().zip(b.clustering()))
        .take(key.clustering);
    a.key == b.key
        && values.all(|(column, (a, b))| a == b || value::compare(&column.ty, a, b).is_eq())
}
