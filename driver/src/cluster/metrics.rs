//! A node's load, latency and errors. The hot path only stores to atomics that nothing contends for.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize};
use std::time::Duration;

use tokio::time::Instant;

/// Each doubling of latency has `2^STEP_BITS` buckets, so a percentile is within an eighth.
const STEP_BITS: u32 = 3;
const BUCKETS: usize = 30 << STEP_BITS;

/// How long a measured latency counts. A node that is avoided gets no new measurements.
const LATENCY_MEMORY: Duration = Duration::from_secs(1);

/// A shared write saves microseconds, which is no reason to queue behind slower requests than this,
/// however long ago the last one was.
const QUICK_MICROS: u64 = 5000;

/// A node's figures since the session found it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Metrics {
    /// Replies received, errors and the driver's own requests included.
    pub replies: u64,
    /// Attempts that failed, for whatever reason.
    pub errors: u64,
    /// Requests whose deadline passed with no reply.
    pub timeouts: u64,
    /// Stream ids in use, and callers waiting for one.
    pub in_flight: usize,
    /// Open connections.
    pub connections: usize,
    histogram: Box<[u64]>,
}

impl Metrics {
    /// The latency that this fraction of replies beat, such as 0.99, rounded up by at most an
    /// eighth. `None` before the first reply.
    pub fn latency(&self, fraction: f64) -> Option<Duration> {
        let wanted = (self.replies as f64 * fraction.clamp(0.0, 1.0)).max(1.0);
        let mut seen = 0;
        let bucket = self.histogram.iter().position(|count| {
            seen += count;
            seen as f64 >= wanted
        })?;
        Some(Duration::from_micros(bucket_start(bucket + 1)))
    }
}

#[inline]
fn bucket_of(micros: u64) -> usize {
    let shift = (micros | 1 << STEP_BITS).ilog2() - STEP_BITS;
    let bucket = (u64::from(shift) << STEP_BITS) + (micros >> shift);
    usize::try_from(bucket).map_or(BUCKETS - 1, |bucket| bucket.min(BUCKETS - 1))
}

fn bucket_start(bucket: usize) -> u64 {
    let shift = (bucket >> STEP_BITS).saturating_sub(1);
    ((bucket - (shift << STEP_BITS)) as u64) << shift
}

#[inline]
fn micros(duration: Duration) -> u64 {
    duration.as_secs().saturating_mul(1_000_000).saturating_add(duration.subsec_micros().into())
}

pub(super) struct Meter {
    lanes: Box<[LaneState]>,
    histogram: [AtomicU64; BUCKETS],
    pub(super) errors: AtomicU64,
    timeouts: AtomicU64,
    /// A moving average, in microseconds.
    latency: AtomicU64,
    /// When it was last moved, in microseconds since `created`.
    measured: AtomicU64,
    created: Instant,
}

#[derive(Default)]
struct LaneState {
    open: AtomicBool,
    load: AtomicUsize,
    gathered: AtomicUsize,
}

impl Meter {
    pub(super) fn new(lanes: usize) -> Self {
        Self {
            lanes: (0..lanes).map(|_| LaneState::default()).collect(),
            histogram: [const { AtomicU64::new(0) }; BUCKETS],
            errors: AtomicU64::new(0),
            timeouts: AtomicU64::new(0),
            latency: AtomicU64::new(0),
            measured: AtomicU64::new(0),
            created: Instant::now(),
        }
    }

    /// The number and load of each lane that has a connection.
    #[inline]
    pub(super) fn open_lanes(&self) -> impl Iterator<Item = (usize, usize)> {
        let lanes = self.lanes.iter().enumerate().filter(|(_, lane)| lane.open.load(Relaxed));
        lanes.map(|(number, lane)| (number, lane.load.load(Relaxed)))
    }

    #[inline]
    pub(super) fn in_flight(&self) -> usize {
        self.open_lanes().map(|(_, load)| load).sum()
    }

    /// None where the user asked to spread requests over several connections.
    #[inline]
    pub(super) fn gathered(&self) -> usize {
        let [lane] = &*self.lanes else { return 0 };
        let is_quick = self.latency.load(Relaxed) < QUICK_MICROS;
        if is_quick { lane.gathered.load(Relaxed) } else { 0 }
    }

    /// Zero once it is too old to count. Only a long latency is worth the look at its age.
    #[inline]
    pub(super) fn recent_latency(&self, now: Instant) -> Duration {
        let latency = Duration::from_micros(self.latency.load(Relaxed));
        let is_stale = || {
            now - self.created > Duration::from_micros(self.measured.load(Relaxed)) + LATENCY_MEMORY
        };
        if latency.as_millis() > 0 && is_stale() { Duration::ZERO } else { latency }
    }

    fn observe(&self, latency: u64, now: Instant) {
        // It at most doubles, so one heavy query or one hiccup does not make a node slow.
        let average = micros(self.recent_latency(now));
        let average = if latency > average {
            latency.min(2 * average + 1000)
        } else {
            average.midpoint(latency)
        };
        self.latency.store(average, Relaxed);
        self.measured.store(micros(now - self.created), Relaxed);
    }

    pub(super) fn snapshot(&self) -> Metrics {
        let histogram: Box<[u64]> =
            self.histogram.iter().map(|count| count.load(Relaxed)).collect();
        Metrics {
            replies: histogram.iter().sum(),
            errors: self.errors.load(Relaxed),
            timeouts: self.timeouts.load(Relaxed),
            in_flight: self.in_flight(),
            connections: self.open_lanes().count(),
            histogram,
        }
    }
}

/// One of the places in a node's pool, through which its connection reports.
#[derive(Clone)]
pub(crate) struct Lane {
    pub(super) meter: Arc<Meter>,
    pub(super) number: usize,
}

impl Lane {
    pub(crate) fn set_open(&self, open: bool) {
        let lane = &self.meter.lanes[self.number];
        lane.open.store(open, Relaxed);
        lane.gathered.store(0, Relaxed);
    }

    #[inline]
    pub(crate) fn set_load(&self, load: usize, gathered: usize) {
        let lane = &self.meter.lanes[self.number];
        lane.load.store(load, Relaxed);
        lane.gathered.store(gathered, Relaxed);
    }

    pub(crate) fn record_timeouts(&self, count: u64, sent: Instant, now: Instant) {
        self.meter.timeouts.fetch_add(count, Relaxed);
        self.meter.observe(micros(now - sent), now);
    }

    /// Starts on the replies that arrived together at `now`.
    pub(crate) fn latencies(&self, now: Instant) -> Latencies<'_> {
        Latencies { meter: &self.meter, now, last: 0, run: 0 }
    }
}

/// Counts runs of replies in one bucket, to save an atomic operation for each.
pub(crate) struct Latencies<'a> {
    meter: &'a Meter,
    now: Instant,
    last: u64,
    run: u64,
}

impl Latencies<'_> {
    #[inline]
    pub(crate) fn record(&mut self, sent: Instant) {
        let latency = micros(self.now - sent);
        if self.run > 0 && bucket_of(latency) != bucket_of(self.last) {
            self.end_run();
        }
        (self.last, self.run) = (latency, self.run + 1);
    }

    fn end_run(&mut self) {
        self.meter.histogram[bucket_of(self.last)]
            .fetch_add(std::mem::take(&mut self.run), Relaxed);
    }
}

impl Drop for Latencies<'_> {
    fn drop(&mut self) {
        if self.run > 0 {
            self.end_run();
            self.meter.observe(self.last, self.now);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn percentiles_are_rounded_up_by_at_most_an_eighth() {
        let lane = Lane { meter: Meter::new(1).into(), number: 0 };
        assert_eq!(lane.meter.snapshot().latency(0.5), None);
        let now = Instant::now() + Duration::from_secs(2);
        let mut latencies = lane.latencies(now);
        (1..=1000).for_each(|millis| latencies.record(now - Duration::from_millis(millis)));
        drop(latencies);
        let metrics = lane.meter.snapshot();
        assert_eq!(metrics.replies, 1000);
        for (fraction, exact) in [(0.0, 1_000), (0.5, 500_000), (0.99, 990_000), (1.0, 1_000_000)] {
            let reported = micros(metrics.latency(fraction).unwrap());
            assert!((exact..=exact + exact / 8).contains(&reported), "{fraction}: {reported}");
        }
    }
}
