use std::fmt;

use helenus_protocol::value::Duration as Wire;

use crate::value::foreign::convert;
use crate::value::{CqlType, Decode, Encode, ValueError, ValueType, Written, kind};

/// A CQL `duration`. Months and days vary in length, so the parts are kept apart; they must not
/// differ in sign.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Duration {
    /// Whole months.
    pub months: i32,
    /// Whole days.
    pub days: i32,
    /// Nanoseconds.
    pub nanoseconds: i64,
}

impl Duration {
    pub(in crate::value) fn from_nanos(nanos: impl TryInto<i64>) -> Option<Self> {
        Some(Self { months: 0, days: 0, nanoseconds: nanos.try_into().ok()? })
    }

    /// The exact length, which a duration with months or days does not have.
    pub(in crate::value) fn nanos(self) -> Option<i64> {
        (self.months == 0 && self.days == 0).then_some(self.nanoseconds)
    }

    pub(in crate::value) fn wire(self) -> Wire {
        Wire { months: self.months, days: self.days, nanoseconds: self.nanoseconds }
    }
}

convert! {
    std::time::Duration as Duration,
    |span| Duration::from_nanos(span.as_nanos()),
    |duration| duration.nanos()?.try_into().ok().map(std::time::Duration::from_nanos)
}

/// The CQL literal, such as `1mo2d3ns`.
impl fmt::Display for Duration {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { months, days, nanoseconds } = *self;
        if !self.wire().has_one_sign() {
            return write!(f, "{months}mo{days}d{nanoseconds}ns");
        }
        let sign = if months < 0 || days < 0 || nanoseconds < 0 { "-" } else { "" };
        let (months, days) = (months.unsigned_abs(), days.unsigned_abs());
        write!(f, "{sign}{months}mo{days}d{}ns", nanoseconds.unsigned_abs())
    }
}

impl ValueType for Duration {
    type Kind = kind::Duration;
}

impl Encode for Duration {
    fn encode(&self, _: &CqlType, out: &mut Vec<u8>) -> Result<Written, ValueError> {
        if !self.wire().has_one_sign() {
            return Err(ValueError::invalid("its parts differ in sign; give them all the same"));
        }
        self.wire().encode(out);
        Ok(Written::Bytes)
    }
}

impl Decode<'_> for Duration {
    fn decode(_: &CqlType, bytes: &[u8]) -> Result<Self, ValueError> {
        match Wire::decode(bytes) {
            Ok(Wire { months, days, nanoseconds }) => Ok(Self { months, days, nanoseconds }),
            Err(_) if bytes.is_empty() => Err(ValueError::length(bytes)),
            Err(cause) => Err(ValueError::malformed(cause)),
        }
    }
}
