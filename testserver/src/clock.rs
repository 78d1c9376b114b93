//! The server's time, which a test can move forward.

use std::sync::Arc;
use std::sync::atomic::{AtomicI64, Ordering::Relaxed};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

/// A client's timestamp within five minutes of real time is taken for a reading of its own clock.
const NEAR_MICROS: u64 = 5 * 60 * 1_000_000;
/// A thousand years, which keeps every sum of times far from overflow.
const FURTHEST_MICROS: i64 = 1000 * 366 * 86_400 * 1_000_000;

/// The time by which a server judges TTLs, `now()` and write times: real time, plus what a test adds.
#[derive(Clone, Debug, Default)]
pub struct Clock {
    ahead_micros: Arc<AtomicI64>,
}

impl Clock {
    /// Moves the clock forward. It goes on ticking from there.
    ///
    /// Drivers date writes by their own clock, so from now on the server shifts their timestamps
    /// by as much. It leaves alone those far from real time, and every `USING TIMESTAMP`.
    ///
    /// # Panics
    /// If the clock would be more than a thousand years ahead.
    #[track_caller]
    pub fn advance(&self, by: Duration) {
        let add = |ahead: i64| ahead.checked_add(micros(by)).filter(|sum| *sum <= FURTHEST_MICROS);
        let moved = self.ahead_micros.fetch_update(Relaxed, Relaxed, add);
        assert!(moved.is_ok(), "the clock cannot run more than a thousand years ahead");
    }

    /// The server's time.
    pub fn now(&self) -> SystemTime {
        SystemTime::now() + Duration::from_micros(self.ahead_micros.load(Relaxed).unsigned_abs())
    }

    /// A clock that shows the same time, and moves apart from this one.
    pub(crate) fn fork(&self) -> Self {
        Self { ahead_micros: Arc::new(self.ahead_micros.load(Relaxed).into()) }
    }

    pub(crate) fn read(&self) -> Moment {
        let real = micros(UNIX_EPOCH.elapsed().unwrap_or_default());
        Moment { real, ahead: self.ahead_micros.load(Relaxed) }
    }
}

/// One reading of a [`Clock`], in microseconds.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Moment {
    real: i64,
    ahead: i64,
}

impl Moment {
    pub(crate) fn micros(self) -> i64 {
        self.real + self.ahead
    }

    /// A client's timestamp in the server's time. Unshifted, it would lose to earlier conditional
    /// writes, which the server dates itself.
    pub(crate) fn shift(self, timestamp: i64) -> i64 {
        if timestamp.abs_diff(self.real) <= NEAR_MICROS {
            timestamp + self.ahead
        } else {
            timestamp
        }
    }
}

/// The clock, and the last time given to a request.
#[derive(Debug, Default)]
pub(crate) struct Time {
    pub(crate) clock: Clock,
    last_micros: i64,
}

impl Time {
    /// A reading of the clock, and a time for a request that is later than every one before it.
    pub(crate) fn tick(&mut self) -> (Moment, i64) {
        let moment = self.clock.read();
        self.last_micros = moment.micros().max(self.last_micros + 1);
        (moment, self.last_micros)
    }

    pub(crate) fn fork(&self) -> Self {
        Self { clock: self.clock.fork(), ..*self }
    }
}

fn micros(duration: Duration) -> i64 {
    duration.as_micros().try_into().unwrap_or(i64::MAX)
}
