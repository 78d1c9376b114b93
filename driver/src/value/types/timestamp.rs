use std::fmt;
use std::str::FromStr;
use std::time::{Duration, SystemTime};

use chrono::{DateTime, SecondsFormat};

use crate::value::foreign::convert;
use crate::value::{CqlType, Decode, Encode, ValueError, ValueType, Written, kind};

/// A CQL `timestamp`: milliseconds since 1970 in UTC.
///
/// As text it is RFC 3339, or the bare number beyond the calendar's 262,000 years either way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Timestamp(pub i64);

impl Timestamp {
    /// The time on this machine's clock.
    pub fn now() -> Self {
        Self(i64::try_from(unix_nanos(SystemTime::now()).div_euclid(1_000_000)).unwrap_or(i64::MAX))
    }

    /// Rounds down, on both sides of 1970.
    pub(in crate::value) fn from_nanos(nanos: i128) -> Option<Self> {
        nanos.div_euclid(1_000_000).try_into().ok().map(Self)
    }

    fn to_system_time(self) -> Option<SystemTime> {
        let distance = Duration::from_millis(self.0.unsigned_abs());
        match self.0 {
            ..0 => SystemTime::UNIX_EPOCH.checked_sub(distance),
            _ => SystemTime::UNIX_EPOCH.checked_add(distance),
        }
    }
}

pub(super) fn unix_nanos(time: SystemTime) -> i128 {
    match time.duration_since(SystemTime::UNIX_EPOCH) {
        Ok(after) => after.as_nanos().cast_signed(),
        Err(before) => -before.duration().as_nanos().cast_signed(),
    }
}

convert! {
    SystemTime as Timestamp,
    |time| Timestamp::from_nanos(unix_nanos(time)),
    |timestamp| timestamp.to_system_time()
}

impl fmt::Display for Timestamp {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match DateTime::from_timestamp_millis(self.0) {
            Some(time) => f.write_str(&time.to_rfc3339_opts(SecondsFormat::Millis, true)),
            None => self.0.fmt(f),
        }
    }
}

impl FromStr for Timestamp {
    type Err = ValueError;

    fn from_str(text: &str) -> Result<Self, ValueError> {
        let calendar = |_| text.parse::<DateTime<chrono::Utc>>().map(|at| at.timestamp_millis());
        let millis = text.parse().or_else(calendar);
        millis
            .map(Self)
            .map_err(|_| ValueError::invalid("write a timestamp as 2024-01-31T12:00:00Z"))
    }
}

impl ValueType for Timestamp {
    type Kind = kind::Timestamp;
}

impl Encode for Timestamp {
    #[inline]
    fn encode(&self, _: &CqlType, out: &mut Vec<u8>) -> Result<Written, ValueError> {
        self.0.encode(&CqlType::Bigint, out)
    }
}

impl Decode<'_> for Timestamp {
    #[inline]
    fn decode(_: &CqlType, bytes: &[u8]) -> Result<Self, ValueError> {
        i64::decode(&CqlType::Bigint, bytes).map(Self)
    }
}
