use std::fmt;
use std::str::FromStr;

use chrono::NaiveDate;

use crate::value::{CqlType, Decode, Encode, ValueError, ValueType, Written, kind};

/// A CQL `date`: days since 1970-01-01.
///
/// As text it is `2024-01-31`, or the bare number beyond the calendar's 262,000 years either way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Date(pub i32);

impl fmt::Display for Date {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match NaiveDate::from_epoch_days(self.0) {
            Some(date) => date.fmt(f),
            None => self.0.fmt(f),
        }
    }
}

impl FromStr for Date {
    type Err = ValueError;

    fn from_str(text: &str) -> Result<Self, ValueError> {
        let days =
            text.parse().or_else(|_| text.parse::<NaiveDate>().map(|day| day.to_epoch_days()));
        days.map(Self).map_err(|_| ValueError::invalid("write a date as 2024-01-31"))
    }
}

impl ValueType for Date {
    type Kind = kind::Date;
}

/// On the wire a date is unsigned with 1970 in the middle, which flips the top bit.
const MIDDLE: i32 = i32::MIN;

impl Encode for Date {
    #[inline]
    fn encode(&self, _: &CqlType, out: &mut Vec<u8>) -> Result<Written, ValueError> {
        (self.0 ^ MIDDLE).encode(&CqlType::Int, out)
    }
}

impl Decode<'_> for Date {
    #[inline]
    fn decode(_: &CqlType, bytes: &[u8]) -> Result<Self, ValueError> {
        i32::decode(&CqlType::Int, bytes).map(|days| Self(days ^ MIDDLE))
    }
}
