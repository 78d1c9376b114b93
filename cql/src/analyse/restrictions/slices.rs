//! Resolving the restrictions on clustering columns into ranges of rows.

use std::ops::Bound;

use bytes::Bytes;
use helenus_protocol::{ServerError, value};
use smallvec::{SmallVec, smallvec};

use super::keys::{check_bytes, combinations};
use super::restriction::{Kind, Operand, Restriction};
use super::{KeyValues, Restrictions, missing_value};
use crate::expr::{Environment, Value};
use crate::schema::Column;
use crate::syntax::Order;

/// The rows of a partition between two edges. Its bounds never cross.
#[derive(Clone, Debug)]
pub struct Slice {
    /// Where it starts.
    pub start: Edge,
    /// Where it ends, unless it runs to the end of the partition.
    pub end: Option<Edge>,
}

/// A place between the rows of a partition.
#[derive(Clone, Debug, Default)]
pub struct Edge {
    /// Rows whose sort key is this or greater come after the edge. See [`append_clustering`].
    pub key: Vec<u8>,
    /// The clustering values by which the statement names the place.
    pub prefix: KeyValues,
    /// Whether the edge comes after the rows that start with `prefix`, rather than before them.
    pub past: bool,
}

// What can follow a prefix of values in a sort key, in order. Only edges use the bytes around `NEXT_VALUE`.
const BEFORE_NULL: u8 = 0;
const AFTER_NULL: u8 = 1;
const NEXT_VALUE: u8 = 2;
const PAST_PREFIX: u8 = 3;

type Slices = SmallVec<[Slice; 1]>;

/// Appends a clustering value to a row's sort key. Rows are in clustering order when their keys are in byte order.
pub fn append_clustering(column: &Column, value: &[u8], key: &mut Vec<u8>) {
    key.push(NEXT_VALUE);
    let start = key.len();
    value::write_sort_key(&column.ty, value, key);
    if column.order == Order::Descending {
        key[start..].iter_mut().for_each(|byte| *byte = !*byte);
    }
}

impl Restrictions {
    /// The ranges of rows that the key can pick out, in clustering order and apart from each other.
    pub fn slices(&self, env: &dyn Environment) -> Result<SmallVec<[Slice; 1]>, ServerError> {
        let (named, range) = match self.split_clustering().0 {
            [named @ .., last] if last.is_range() => (named, Some(last)),
            named => (named, None),
        };
        let columns = || named.iter().flat_map(|restriction| &restriction.columns);
        let prefixes = combinations(named, env)?;
        let within = match range {
            Some(range) if !prefixes.is_empty() => Some(range.slices(env, self.is_write)?),
            _ => None,
        };
        if let Some(within) = &within {
            let edges = within.iter().flat_map(|slice| slice.end.iter().chain([&slice.start]));
            check_bytes(
                &prefixes,
                within.len(),
                edges.map(|edge| edge.key.len()).max().unwrap_or(0),
            )?;
        }
        let mut slices = Slices::new();
        for prefix in prefixes {
            // Even an empty key gets memory: `memcmp` is very slow on a dangling pointer.
            let mut start = Edge { prefix, key: Vec::with_capacity(32), ..Edge::default() };
            columns()
                .zip(&start.prefix)
                .for_each(|(column, value)| append_clustering(column, value, &mut start.key));
            match &within {
                Some(within) => slices.extend(within.iter().map(|slice| slice.under(&start))),
                None => slices.push(Slice::all_of(start)),
            }
        }
        Ok(slices)
    }
}

impl Restriction {
    /// The rows that a range allows, as though its columns began the key.
    fn slices(&self, env: &dyn Environment, is_write: bool) -> Result<Slices, ServerError> {
        let Kind::Range(lower, upper) = &self.kind else { return Ok(Slices::new()) };
        let (lower, upper) = (self.side(lower, true, env)?, self.side(upper, false, env)?);
        let slices: Slices = lower
            .iter()
            .flat_map(|lower| upper.iter().filter_map(|upper| lower.overlap(upper)))
            .collect();
        let is_null = |edge: &Edge| matches!(edge.key[..], [BEFORE_NULL | AFTER_NULL]);
        if is_write
            && slices.iter().flat_map(|slice| slice.end.iter().chain([&slice.start])).any(is_null)
        {
            return Err(missing_value(self.first(), "null"));
        }
        Ok(slices)
    }

    /// The rows that one bound allows.
    fn side(
        &self,
        bound: &Bound<Operand>,
        is_lower: bool,
        env: &dyn Environment,
    ) -> Result<Slices, ServerError> {
        let (Bound::Included(operand) | Bound::Excluded(operand)) = bound else {
            return Ok(smallvec![Slice::all_of(Edge::default())]);
        };
        let or_equal = matches!(bound, Bound::Included(_));
        if let (Operand::Terms(terms), false) = (operand, self.is_tuple)
            && matches!(terms[0].eval(env)?, Value::Null)
        {
            // A null comes before every row, whichever way the column is sorted.
            let opens = is_lower == (self.first().order == Order::Ascending);
            let edge = Edge {
                key: vec![if opens == or_equal { BEFORE_NULL } else { AFTER_NULL }],
                ..Edge::default()
            };
            let (start, end) = if opens { (edge, None) } else { (Edge::default(), Some(edge)) };
            return Ok(smallvec![Slice { start, end }]);
        }
        Ok(beyond(&self.columns, &operand.values(&self.columns, env)?, is_lower, or_equal))
    }
}

/// The rows whose values are greater than `values`, or less. Each run of columns sorted the same way gives one slice.
fn beyond(columns: &[Column], values: &[Bytes], greater: bool, or_equal: bool) -> Slices {
    if values.is_empty() {
        return smallvec![Slice::all_of(Edge::default())];
    }
    let (mut earlier, mut later) = (Slices::new(), Slices::new());
    let mut edge = Edge::default();
    for run in columns[..values.len()].chunk_by(|a, b| a.order == b.order) {
        let outer = edge.clone();
        for (column, value) in run.iter().zip(&values[outer.prefix.len()..]) {
            append_clustering(column, value, &mut edge.key);
            edge.prefix.push(value.clone());
        }
        let takes_equal = or_equal && edge.prefix.len() == values.len();
        if greater == (run[0].order == Order::Ascending) {
            let start = if takes_equal { Some(edge.clone()) } else { edge.after() };
            later.extend(start.and_then(|start| Slice::new(start, outer.after())));
        } else {
            earlier.extend(Slice::new(
                outer,
                if takes_equal { edge.after() } else { Some(edge.clone()) },
            ));
        }
    }
    earlier.extend(later.into_iter().rev());
    earlier
}

impl Slice {
    /// The sort key at which it ends, unless it runs to the end of the partition.
    pub fn end_key(&self) -> Option<&[u8]> {
        self.end.as_ref().map(|end| &end.key[..])
    }

    /// Whether the row with this sort key lies in it.
    pub fn contains(&self, key: &[u8]) -> bool {
        *self.start.key <= *key && self.end_key().is_none_or(|end| key < end)
    }

    fn new(start: Edge, end: Option<Edge>) -> Option<Self> {
        end.as_ref().is_none_or(|end| start.key < end.key).then_some(Self { start, end })
    }

    /// The rows that begin with the edge's prefix.
    fn all_of(start: Edge) -> Self {
        Self { end: start.after(), start }
    }

    fn overlap(&self, other: &Self) -> Option<Self> {
        let start = std::cmp::max_by_key(&self.start, &other.start, |edge| &edge.key);
        let end = self.end.iter().chain(&other.end).min_by_key(|edge| &edge.key);
        Self::new(start.clone(), end.cloned())
    }

    /// The same range among the rows that begin with the prefix of `outer`.
    fn under(&self, outer: &Edge) -> Self {
        let nest = |inner: &Edge| Edge {
            key: [&outer.key[..], &inner.key].concat(),
            prefix: outer.prefix.iter().chain(&inner.prefix).cloned().collect(),
            past: inner.past,
        };
        Self {
            start: nest(&self.start),
            end: self.end.as_ref().map(nest).or_else(|| outer.after()),
        }
    }
}

impl Edge {
    /// The edge after the rows that begin with this one's prefix, unless that is the end of the partition.
    fn after(&self) -> Option<Self> {
        (!self.prefix.is_empty()).then(|| Self {
            key: [&self.key[..], &[PAST_PREFIX]].concat(),
            prefix: self.prefix.clone(),
            past: true,
        })
    }
}
