//! A `SELECT` with its values bound: all that is refused at execution, before any row is read.

use std::ops::RangeInclusive;

use helenus_cql::analyse::restrictions::{Filter, Slice};
use helenus_cql::analyse::select::{Ordering, Select};
use helenus_cql::expr::{Expr, Value};
use helenus_protocol::{ServerError, Token, value};
use smallvec::SmallVec;

use super::Result;
use crate::engine::Context;
use crate::engine::write::partition_key;
use crate::storage::{PartitionKey, TableData};

/// The limit of a query that has none. As in Cassandra, the greatest that can be written is the same thing.
pub(super) const NO_LIMIT: u32 = i32::MAX.cast_unsigned();

/// The most that the partitions and the slices which a query names may multiply out to.
const MAX_LOOKUPS: usize = 10_000_000;

pub(super) struct Query<'a> {
    pub(super) select: &'a Select,
    pub(super) partitions: Partitions,
    pub(super) slices: SmallVec<[Slice; 1]>,
    pub(super) filter: Filter<'a>,
    pub(super) limit: u32,
    pub(super) per_partition_limit: u32,
}

pub(super) enum Partitions {
    /// In the order of their values. None at all when the query can have no rows.
    Keys(SmallVec<[PartitionKey; 1]>),
    /// With the place on the ring before their first key.
    Tokens(RangeInclusive<Token>, PartitionKey),
}

impl<'a> Query<'a> {
    pub(super) fn bind(select: &'a Select, context: &Context<'_>) -> Result<Self> {
        let restrictions = &select.restrictions;
        let (limit, per_partition_limit) = (
            limit(select.limit.as_ref(), "LIMIT", context)?,
            limit(select.per_partition_limit.as_ref(), "PER PARTITION LIMIT", context)?,
        );
        select
            .selected
            .iter()
            .filter(|item| item.column.is_none())
            .try_for_each(|item| item.expr.check(context))?;
        let mut query = Self {
            select,
            limit,
            per_partition_limit,
            filter: restrictions.filter(context)?,
            partitions: Partitions::Keys(SmallVec::new()),
            slices: SmallVec::new(),
        };
        if restrictions.is_scan() {
            query.slices = restrictions.slices(context)?;
            // Cassandra does not look at the tokens of a scan that it knows to have no rows.
            let may_have_rows = !query.slices.is_empty() || query.wants_statics();
            if may_have_rows && let Some(tokens) = restrictions.token_range(context)? {
                let first = PartitionKey::before(*tokens.start());
                query.partitions = Partitions::Tokens(tokens, first);
            }
        } else {
            query.bind_keys(context)?;
        }
        query.check_grouping()?;
        query.check_merging(context)?;
        Ok(query)
    }

    /// Whether the bounds alone show that there is no row.
    pub(super) fn is_empty(&self) -> bool {
        matches!(&self.partitions, Partitions::Keys(keys) if keys.is_empty())
    }

    /// Whether Cassandra would read it through its pager, one partition at a time.
    pub(super) fn is_paged(&self, context: &Context<'_>) -> bool {
        let limit = if matches!(self.select.ordering, Ordering::Merged { .. }) {
            NO_LIMIT
        } else {
            self.limit
        };
        self.select.grouping.is_some()
            || !self.is_empty() && context.page_size.is_some_and(|size| size < limit as usize)
    }

    /// Turns a scan into a list of keys in the order of their values, which is how a virtual table is read.
    pub(super) fn list_keys(&mut self, data: &TableData) {
        let Partitions::Tokens(..) = self.partitions else { return };
        let columns = self.select.table.partition_key();
        let mut keys: SmallVec<_> = data.iter().map(|(key, _)| key.clone()).collect();
        keys.sort_by_cached_key(|key: &PartitionKey| {
            let parts = columns.iter().zip(key.parts(columns.len()));
            parts.map(|(column, part)| value::sort_key(&column.ty, part)).collect::<Vec<_>>()
        });
        self.partitions = Partitions::Keys(keys);
    }

    fn bind_keys(&mut self, context: &Context<'_>) -> Result<()> {
        let Select { restrictions, table, .. } = self.select;
        let keys = restrictions.partition_keys(context)?;
        if keys.is_empty() {
            return Ok(());
        }
        self.slices = restrictions.slices(context)?;
        if keys.len().saturating_mul(self.slices.len()) > MAX_LOOKUPS {
            return Err(ServerError::invalid(format!(
                "The IN lists name more than {MAX_LOOKUPS} rows; split the statement"
            )));
        }
        // Cassandra still visits the partitions when it looks for rows by name and might want their static columns.
        if !self.slices.is_empty() || restrictions.has_all_clustering() && self.wants_statics() {
            self.partitions = Partitions::Keys(
                keys.iter().map(|parts| partition_key(table, parts)).collect::<Result<_>>()?,
            );
        }
        Ok(())
    }

    /// Whether it selects a static column, or names its rows and would fetch one with them.
    fn wants_statics(&self) -> bool {
        let Select { restrictions, table, selected, queried, .. } = self.select;
        let is_selected = |id| selected.iter().any(|item| item.expr.columns().contains(&id));
        let is_fetched = |id| queried.is_none() || restrictions.restricts(id);
        let mut statics = table.statics().iter().map(|column| column.id);
        statics.any(|id| is_selected(id) || restrictions.has_all_clustering() && is_fetched(id))
    }

    fn check_grouping(&self) -> Result<()> {
        let function = self
            .select
            .grouping
            .as_ref()
            .and_then(|grouping| grouping.key.as_ref()?.function.as_ref());
        if function.is_none_or(Expr::is_monotonic) {
            return Ok(());
        }
        Err(ServerError::invalid(
            "A function in GROUP BY must be monotonic, as floor() is, so that each group is contiguous",
        ))
    }

    fn check_merging(&self, context: &Context<'_>) -> Result<()> {
        if matches!(self.select.ordering, Ordering::Merged { .. })
            && context.page_size.is_some()
            && self.is_paged(context)
        {
            return Err(ServerError::invalid(
                "A query with both ORDER BY and IN on the partition key cannot be paged; turn paging off, or sort in the client",
            ));
        }
        Ok(())
    }
}

fn limit(term: Option<&Expr>, clause: &str, context: &Context<'_>) -> Result<u32> {
    let given = match term.map(|term| term.eval(context)).transpose()? {
        None | Some(Value::Unset) => return Ok(NO_LIMIT),
        Some(Value::Null) => None,
        Some(Value::Bytes(bytes)) => bytes[..].try_into().ok().map(i32::from_be_bytes),
    };
    match given {
        Some(limit) if limit > 0 => Ok(limit.cast_unsigned()),
        Some(limit) => {
            Err(ServerError::invalid(format!("{clause} must be strictly positive, but is {limit}")))
        }
        None => {
            Err(ServerError::invalid(format!("{clause} is null: leave it unset to have no limit")))
        }
    }
}
