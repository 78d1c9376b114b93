use std::cmp::Reverse;

use super::Blob;

/// Seconds since the epoch on the server's clock, the unit in which cells expire.
pub(crate) type Seconds = i64;

/// A time at which nothing has expired yet, to read cells whatever their TTL.
pub(crate) const EVER: Seconds = Seconds::MIN;

/// One value with its write time, or the tombstone of one. A row marker is a cell with no value.
///
/// The derived order is Cassandra's order of precedence: the later write, then the [`Life`], then the greater bytes.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Cell {
    /// The write time, in microseconds.
    pub(crate) timestamp: i64,
    pub(crate) life: Life,
    pub(crate) value: Blob,
}

/// How long a cell lasts. At equal write times a later variant beats an earlier one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Life {
    Lasting,
    /// A lasting bigint that adds up with the others written to its column.
    Counter,
    Expiring {
        at: Seconds,
        ttl: Reverse<i32>,
    },
    Deleted {
        at: Seconds,
    },
}

/// The tombstone of a collection, a row, a range or a partition.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Deletion {
    /// Writes up to and including this write time are shadowed.
    pub(crate) timestamp: i64,
    pub(crate) at: Seconds,
}

impl Cell {
    /// A cell that never expires.
    pub(crate) fn lasting(timestamp: i64, value: &[u8]) -> Self {
        Self { timestamp, life: Life::Lasting, value: Blob::new(value) }
    }

    pub(crate) fn counter(timestamp: i64, change: i64) -> Self {
        Self { timestamp, life: Life::Counter, value: Blob::new(&change.to_be_bytes()) }
    }

    pub(crate) fn tombstone(deletion: Deletion) -> Self {
        Self {
            timestamp: deletion.timestamp,
            life: Life::Deleted { at: deletion.at },
            value: Blob::EMPTY,
        }
    }

    /// The moment from which the cell is a tombstone.
    pub(crate) fn end(&self) -> Seconds {
        match self.life {
            Life::Lasting | Life::Counter => Seconds::MAX,
            Life::Expiring { at, .. } => at,
            Life::Deleted { .. } => Seconds::MIN,
        }
    }

    pub(crate) fn is_live(&self, now: Seconds) -> bool {
        now < self.end()
    }

    /// The seconds left to live, for a cell that expires.
    pub(crate) fn ttl(&self, now: Seconds) -> Option<i32> {
        match self.life {
            Life::Expiring { at, .. } if now < at => i32::try_from(at - now).ok(),
            _ => None,
        }
    }

    /// Whether a read has to step over this cell: it is dead, and not so long dead that Cassandra would purge it.
    pub(crate) fn is_tombstone(&self, now: Seconds, gc_grace: Seconds) -> bool {
        match self.life {
            Life::Lasting | Life::Counter => false,
            Life::Expiring { at, ttl } => at <= now && at - Seconds::from(ttl.0) >= now - gc_grace,
            Life::Deleted { at } => at >= now - gc_grace,
        }
    }

    /// Settles two versions of one cell. Every conflict between writes ends here.
    pub(super) fn reconcile(&mut self, other: Self) {
        match (self.life, other.life) {
            (Life::Counter, Life::Counter) => {
                *self = Self::counter(
                    self.timestamp.max(other.timestamp),
                    self.count().wrapping_add(other.count()),
                );
            }
            // A deleted counter stays deleted, whatever the write times.
            (Life::Deleted { .. }, Life::Counter) => {}
            (Life::Counter, Life::Deleted { .. }) => *self = other,
            _ if other > *self => *self = other,
            _ => {}
        }
    }

    /// Whether it is a tombstone or will be one.
    pub(super) fn is_mortal(&self) -> bool {
        self.end() < Seconds::MAX
    }

    pub(super) fn survives(&self, deletion: Option<Deletion>) -> bool {
        deletion.is_none_or(|deletion| self.timestamp > deletion.timestamp)
    }

    /// The value of a counter.
    pub(crate) fn count(&self) -> i64 {
        (*self.value).try_into().map_or(0, i64::from_be_bytes)
    }
}

impl Life {
    /// The life of a cell written at `now`. A TTL of 0 means for ever.
    pub(crate) fn new(ttl: i32, now: Seconds) -> Self {
        if ttl == 0 {
            Self::Lasting
        } else {
            Self::Expiring { at: now + Seconds::from(ttl), ttl: Reverse(ttl) }
        }
    }
}

impl Deletion {
    /// Whether a read still has to step over this tombstone.
    pub(crate) fn is_kept(self, now: Seconds, gc_grace: Seconds) -> bool {
        self.at >= now - gc_grace
    }
}
