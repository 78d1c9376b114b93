use std::fmt;
use std::str::FromStr;

use chrono::NaiveTime;

use crate::value::{CqlType, Decode, Encode, ValueError, ValueType, Written, kind};

/// A CQL `time`: nanoseconds since midnight.
///
/// Cassandra stores any bound number, so any can be read, but only one within a day is written.
/// As text it is `12:30:00.250`, or the bare number outside a day.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Time(pub i64);

const SECOND: i64 = 1_000_000_000;
const DAY: i64 = 86_400 * SECOND;

impl Time {
    /// There is no time for a leap second, which other types count as over 10⁹ nanoseconds.
    pub(in crate::value) fn from_parts(seconds: i64, nanos: i64) -> Option<Self> {
        (nanos < SECOND).then_some(Self(seconds * SECOND + nanos))
    }

    /// Seconds since midnight and nanoseconds, if the time is within a day.
    pub(in crate::value) fn parts(self) -> Option<(u32, u32)> {
        let parts =
            || Some(((self.0 / SECOND).try_into().ok()?, (self.0 % SECOND).try_into().ok()?));
        (0..DAY).contains(&self.0).then(parts)?
    }
}

impl fmt::Display for Time {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match NaiveTime::try_from(*self) {
            Ok(time) => time.fmt(f),
            Err(_) => self.0.fmt(f),
        }
    }
}

impl FromStr for Time {
    type Err = ValueError;

    fn from_str(text: &str) -> Result<Self, ValueError> {
        match text.parse::<NaiveTime>() {
            Ok(time) => time.try_into(),
            Err(_) => {
                text.parse().map(Self).map_err(|_| ValueError::invalid("write a time as 12:30:00"))
            }
        }
    }
}

impl ValueType for Time {
    type Kind = kind::Time;
}

impl Encode for Time {
    #[inline]
    fn encode(&self, _: &CqlType, out: &mut Vec<u8>) -> Result<Written, ValueError> {
        if !(0..DAY).contains(&self.0) {
            return Err(ValueError::invalid(
                "it is not within a day; give nanoseconds since midnight",
            ));
        }
        self.0.encode(&CqlType::Bigint, out)
    }
}

impl Decode<'_> for Time {
    #[inline]
    fn decode(_: &CqlType, bytes: &[u8]) -> Result<Self, ValueError> {
        i64::decode(&CqlType::Bigint, bytes).map(Self)
    }
}
