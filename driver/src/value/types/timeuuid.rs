use std::cmp::Ordering;
use std::fmt;
use std::str::FromStr;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::SystemTime;

use helenus_protocol::value::timeuuid_order;
use uuid::Uuid;

use super::timestamp::unix_nanos;
use crate::value::{CqlType, Decode, Encode, Timestamp, ValueError, ValueType, Written, kind};

/// A CQL `timeuuid`: a version 1 UUID, ordered by time as Cassandra orders it.
///
/// ```
/// use helenus::{TimeUuid, Timestamp};
///
/// let (first, second) = (TimeUuid::now(), TimeUuid::now());
/// assert!(first < second);
/// assert!(TimeUuid::min_at(first.timestamp()) <= first);
/// assert_eq!(TimeUuid::at(Timestamp(1_700_000_000_000)).timestamp(), Timestamp(1_700_000_000_000));
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct TimeUuid(Uuid);

/// Ticks of 100 ns from 1582-10-15 to 1970.
const UNIX_EPOCH: i64 = 0x01B2_1DD2_1381_4000;
const TICKS_PER_MILLI: i64 = 10_000;
const LAST_TICK: u64 = (1 << 60) - 1;

impl TimeUuid {
    /// The first of all. Like [`MAX`](Self::MAX), it is a bound for ranges, not a value to store.
    pub const MIN: Self = Self::new(0, [0x80; 8]);

    /// The last of all.
    pub const MAX: Self = Self::new(LAST_TICK, [0x7F; 8]);

    /// A new id, later than every other that this process has made, even if the clock steps back.
    pub fn now() -> Self {
        static TAIL: LazyLock<[u8; 8]> = LazyLock::new(random_tail);
        static LAST: AtomicU64 = AtomicU64::new(0);

        let clock = ticks(unix_nanos(SystemTime::now()) / 100);
        let next = |last: u64| clock.max(last + 1);
        Self::new(next(LAST.update(Relaxed, Relaxed, next)), *TAIL)
    }

    /// A new random id within a millisecond. Times are clamped to the years 1582 to 5236.
    pub fn at(time: Timestamp) -> Self {
        Self::within(time, fastrand::i64(0..TICKS_PER_MILLI), random_tail())
    }

    /// The first id of a millisecond, as CQL's `min_timeuuid`.
    pub fn min_at(time: Timestamp) -> Self {
        Self::within(time, 0, [0x80; 8])
    }

    /// The last id of a millisecond, as CQL's `max_timeuuid`.
    pub fn max_at(time: Timestamp) -> Self {
        Self::within(time, TICKS_PER_MILLI - 1, [0x7F; 8])
    }

    /// The millisecond in which the id was made.
    pub fn timestamp(self) -> Timestamp {
        let (low, middle, high, _) = self.0.as_fields();
        let ticks = i64::from(high & 0x0FFF) << 48 | i64::from(middle) << 32 | i64::from(low);
        Timestamp((ticks - UNIX_EPOCH).div_euclid(TICKS_PER_MILLI))
    }

    fn within(time: Timestamp, tick: i64, tail: [u8; 8]) -> Self {
        Self::new(ticks(i128::from(time.0) * i128::from(TICKS_PER_MILLI) + i128::from(tick)), tail)
    }

    const fn new(ticks: u64, tail: [u8; 8]) -> Self {
        let [a, b, c, d, e, f, g, h] = ticks.to_be_bytes();
        let head = u64::from_be_bytes([e, f, g, h, c, d, a & 0x0F | 0x10, b]);
        Self(Uuid::from_u64_pair(head, u64::from_be_bytes(tail)))
    }
}

fn ticks(since_1970: i128) -> u64 {
    u64::try_from((since_1970 + i128::from(UNIX_EPOCH)).max(0)).unwrap_or(LAST_TICK).min(LAST_TICK)
}

/// A random clock sequence and node. The multicast bit marks the node as no real network address.
fn random_tail() -> [u8; 8] {
    let mut tail = *Uuid::new_v4().as_fields().3;
    tail[2] |= 1;
    tail
}

impl Ord for TimeUuid {
    fn cmp(&self, other: &Self) -> Ordering {
        timeuuid_order(self.0.into_bytes()).cmp(&timeuuid_order(other.0.into_bytes()))
    }
}

impl PartialOrd for TimeUuid {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl From<TimeUuid> for Uuid {
    fn from(id: TimeUuid) -> Self {
        id.0
    }
}

impl TryFrom<Uuid> for TimeUuid {
    type Error = ValueError;

    #[inline]
    fn try_from(id: Uuid) -> Result<Self, ValueError> {
        match id.get_version_num() {
            1 => Ok(Self(id)),
            version => Err(ValueError::invalid(format_args!(
                "it is a version {version} UUID and a timeuuid is version 1; use `TimeUuid::now()`"
            ))),
        }
    }
}

impl fmt::Display for TimeUuid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl fmt::Debug for TimeUuid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "TimeUuid({self})")
    }
}

impl FromStr for TimeUuid {
    type Err = ValueError;

    fn from_str(text: &str) -> Result<Self, ValueError> {
        Uuid::try_parse(text).map_err(|_| ValueError::invalid("it is not a UUID"))?.try_into()
    }
}

impl ValueType for TimeUuid {
    type Kind = kind::Timeuuid;
}

impl Encode for TimeUuid {
    #[inline]
    fn encode(&self, ty: &CqlType, out: &mut Vec<u8>) -> Result<Written, ValueError> {
        self.0.as_bytes().encode(ty, out)
    }
}

impl Decode<'_> for TimeUuid {
    #[inline]
    fn decode(ty: &CqlType, bytes: &[u8]) -> Result<Self, ValueError> {
        Uuid::decode(ty, bytes)?.try_into()
    }
}
