//! The latest requests, kept as they came and decoded only when a test asks.

mod request;

use std::collections::VecDeque;
use std::sync::Arc;

use helenus_protocol::message::Values;
use helenus_protocol::{Consistency, ErrorCode};
use smallvec::SmallVec;

pub use request::{Kind, Request, Requests};

use crate::When;
use crate::statement::Outline;

/// Past either limit, the oldest requests are dropped.
const MAX_REQUESTS: usize = 10_000;
const MAX_SIZE: usize = 16 << 20;

#[derive(Default)]
pub(crate) struct Log {
    arrivals: VecDeque<Arrival>,
    size: usize,
    dropped: u64,
}

/// One request.
#[derive(Clone, Debug)]
pub(crate) struct Arrival {
    pub(crate) kind: Kind,
    pub(crate) node: usize,
    /// One, or those of a BATCH message.
    pub(crate) statements: SmallVec<[Sent; 1]>,
    pub(crate) consistency: Consistency,
    pub(crate) serial_consistency: Option<Consistency>,
    pub(crate) timestamp: Option<i64>,
    pub(crate) page_size: Option<i32>,
    pub(crate) error: Option<ErrorCode>,
    pub(crate) is_faulted: bool,
}

/// A statement with the bytes of its values.
#[derive(Clone, Debug)]
pub(crate) struct Sent {
    pub(crate) outline: Arc<Outline>,
    pub(crate) is_prepared: bool,
    count: u16,
    is_named: bool,
    bytes: Box<[u8]>,
}

impl Sent {
    pub(crate) fn new(outline: Arc<Outline>, is_prepared: bool, values: Values<'_>) -> Self {
        Self {
            outline,
            is_prepared,
            count: values.count(),
            is_named: values.is_named(),
            bytes: values.as_bytes().into(),
        }
    }

    fn values(&self) -> Values<'_> {
        let values = if self.is_named { Values::named } else { Values::new };
        values(self.count, &self.bytes)
    }
}

impl Arrival {
    fn size(&self) -> usize {
        self.statements
            .iter()
            .map(|sent| size_of::<Sent>() + sent.bytes.len() + sent.outline.cql.len())
            .sum()
    }
}

impl Log {
    pub(crate) fn push(&mut self, arrival: Arrival) {
        self.size += arrival.size();
        while self.arrivals.len() >= MAX_REQUESTS || self.size > MAX_SIZE {
            let Some(oldest) = self.arrivals.pop_front() else { break };
            self.size -= oldest.size();
            self.dropped += 1;
        }
        self.arrivals.push_back(arrival);
    }

    pub(crate) fn matching(&self, mut when: When) -> Requests {
        let arrivals = self.arrivals.iter().filter(|arrival| when.picks(arrival));
        Requests { arrivals: arrivals.cloned().collect(), dropped: self.dropped }
    }
}
