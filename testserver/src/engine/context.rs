use std::cell::Cell;

use helenus_cql::expr::Environment;
use helenus_cql::expr::Value;
use helenus_protocol::Consistency;
use uuid::timestamp::UUID_TICKS_BETWEEN_EPOCHS;

use crate::cluster::Coordinator;
use crate::storage::Seconds;

/// One request: what came with the statement, and what goes back beside the result.
#[derive(Debug)]
pub(crate) struct Context<'a> {
    pub(crate) coordinator: Coordinator<'a>,
    /// The bound values, in the order of the markers.
    pub(crate) values: &'a [Value],
    pub(crate) consistency: Consistency,
    pub(crate) serial_consistency: Consistency,
    /// `None` for all rows at once.
    pub(crate) page_size: Option<usize>,
    pub(crate) paging_state: Option<&'a [u8]>,
    /// The write time of a statement with no `USING TIMESTAMP`: the client's, or else `now`.
    pub(crate) timestamp: i64,
    /// The server's clock in microseconds, later for each request than for the one before.
    pub(crate) now: i64,
    /// The time by which cells expire: the one that the request names, or else `now`.
    pub(crate) now_seconds: Seconds,
    /// For the client, even if the statement fails.
    pub(crate) warnings: Vec<String>,
    /// Filled in by a read.
    pub(crate) scan: Scan,
    pub(super) sequences: Cell<Sequences>,
}

/// How a read found its rows, from which findings are made.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Scan {
    /// The tombstones that it stepped over.
    pub(crate) tombstones: usize,
    /// Whether it needs `ALLOW FILTERING`.
    pub(crate) filters: bool,
    /// Whether no partition key, token bound or index narrows it.
    pub(crate) whole_table: bool,
}

/// The last numbers given out of those that must never repeat.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Sequences {
    uuid_ticks: i64,
    list_place: u64,
}

impl<'a> Context<'a> {
    /// A request with no values and no paging, at consistency ONE.
    pub(crate) fn new(coordinator: Coordinator<'a>, now: i64) -> Self {
        Self {
            coordinator,
            values: &[],
            consistency: Consistency::One,
            serial_consistency: Consistency::Serial,
            page_size: None,
            paging_state: None,
            timestamp: now,
            now,
            now_seconds: now.div_euclid(1_000_000),
            warnings: Vec::new(),
            scan: Scan::default(),
            sequences: Cell::default(),
        }
    }

    /// A number greater than every one before it, which places an element in a list.
    pub(super) fn next_list_place(&self) -> u64 {
        self.sequences.update(|last| Sequences { list_place: last.list_place + 1, ..last });
        self.sequences.get().list_place
    }
}

impl Environment for Context<'_> {
    fn values(&self) -> &[Value] {
        self.values
    }

    fn now_micros(&self) -> i64 {
        self.now
    }

    fn time_uuid(&self) -> [u8; 16] {
        let now =
            self.now.saturating_mul(10).saturating_add(UUID_TICKS_BETWEEN_EPOCHS.cast_signed());
        self.sequences.update(|last| Sequences {
            uuid_ticks: now.max(last.uuid_ticks.saturating_add(1)),
            ..last
        });
        let ticks = self.sequences.get().uuid_ticks.cast_unsigned();
        // One node for all, with the multicast bit that marks it as made up.
        uuid::Builder::from_gregorian_timestamp(ticks, 0, b"\x01helen").into_uuid().into_bytes()
    }

    fn random_uuid(&self) -> [u8; 16] {
        uuid::Uuid::new_v4().into_bytes()
    }
}
