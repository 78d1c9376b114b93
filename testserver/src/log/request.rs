//! Logged requests as a test sees them.

use std::collections::VecDeque;
use std::fmt;

use helenus_cql::expr::literal;
use helenus_protocol::{Consistency, CqlType, ErrorCode, Value, value};

use super::{Arrival, Sent};
use crate::When;

/// What a request does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kind {
    /// SELECT. Each page is a request.
    Read,
    /// INSERT, UPDATE or DELETE without a condition.
    Write,
    /// A write or a batch with an IF.
    Conditional,
    /// A batch without conditions.
    Batch,
    /// CREATE, ALTER or DROP.
    Schema,
    /// TRUNCATE.
    Truncate,
    /// It prepares a statement and runs none.
    Prepare,
    /// USE, DESCRIBE, or a statement that was refused before it could run.
    Other,
}

/// A request that a node received.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Request {
    /// What it does.
    pub kind: Kind,
    /// Its text. The statements of a batch are joined by `; `.
    pub cql: String,
    /// Its bound values as CQL literals, such as `7`, `'text'`, `null` or `unset`.
    pub values: Vec<String>,
    /// The index of its coordinator.
    pub node: usize,
    /// Whether it ran a prepared statement.
    pub is_prepared: bool,
    /// Its consistency level.
    pub consistency: Consistency,
    /// Its serial consistency level, if it named one.
    pub serial_consistency: Option<Consistency>,
    /// The client's timestamp in microseconds, as sent.
    pub timestamp: Option<i64>,
    /// The page size that it asked for.
    pub page_size: Option<i32>,
    /// The code of the error that answered it.
    pub error: Option<ErrorCode>,
    /// Whether an injected fault struck it.
    pub is_faulted: bool,
}

/// The logged requests, oldest first. As text, it has a line for each.
#[derive(Clone)]
#[must_use]
pub struct Requests {
    pub(super) arrivals: VecDeque<Arrival>,
    pub(super) dropped: u64,
}

impl Requests {
    /// Only those that use a table; see [`When::table`].
    pub fn table(self, name: &str) -> Self {
        self.only(When::anything().table(name))
    }

    /// Only those that this node coordinated.
    pub fn node(self, index: usize) -> Self {
        self.only(When::anything().node(index))
    }

    /// How many older requests the log has dropped. It keeps 10,000, or 16 MiB of text and values.
    pub fn dropped(&self) -> u64 {
        self.dropped
    }

    fn only(mut self, mut when: When) -> Self {
        self.arrivals.retain(|arrival| when.picks(arrival));
        self
    }
}

impl Iterator for Requests {
    type Item = Request;

    fn next(&mut self) -> Option<Request> {
        self.arrivals.pop_front().as_ref().map(Request::of)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.arrivals.len(), Some(self.arrivals.len()))
    }

    fn count(self) -> usize {
        self.arrivals.len()
    }
}

impl ExactSizeIterator for Requests {}

impl Request {
    fn of(arrival: &Arrival) -> Self {
        let statements = || arrival.statements.iter();
        Self {
            kind: arrival.kind,
            cql: statements().map(|sent| &*sent.outline.cql).collect::<Vec<_>>().join("; "),
            values: statements().flat_map(literals).collect(),
            node: arrival.node,
            is_prepared: statements().any(|sent| sent.is_prepared),
            consistency: arrival.consistency,
            serial_consistency: arrival.serial_consistency,
            timestamp: arrival.timestamp,
            page_size: arrival.page_size,
            error: arrival.error,
            is_faulted: arrival.is_faulted,
        }
    }
}

/// A value that does not fit its marker, or has none, is shown as a blob.
fn literals(sent: &Sent) -> Vec<String> {
    let show = |(index, value): (usize, Value<'_>)| {
        let ty = sent.outline.markers.get(index).map(|marker| &marker.ty);
        let ty =
            ty.filter(|ty| value.bytes().is_some_and(|bytes| value::validate(ty, bytes).is_ok()));
        match value {
            Value::Unset => "unset".to_owned(),
            _ => literal(ty.unwrap_or(&CqlType::Blob), value.bytes()),
        }
    };
    sent.outline.bind(sent.values()).into_iter().enumerate().map(show).collect()
}

impl fmt::Display for Request {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.kind {
            Kind::Prepare => write!(f, "node {} PREPARE: {}", self.node, self.cql)?,
            _ => write!(f, "node {} {}: {}", self.node, self.consistency, self.cql)?,
        }
        if !self.values.is_empty() {
            write!(f, " [{}]", self.values.join(", "))?;
        }
        if let Some(code) = self.error {
            write!(f, " -> {code}")?;
        }
        f.write_str(if self.is_faulted { " (fault)" } else { "" })
    }
}

impl fmt::Display for Requests {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.dropped > 0 {
            writeln!(f, "({} older requests dropped)", self.dropped)?;
        }
        self.clone().try_for_each(|request| writeln!(f, "{request}"))
    }
}

impl fmt::Debug for Requests {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.clone()).finish()
    }
}
