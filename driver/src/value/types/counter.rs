use std::fmt;

use crate::value::{CqlType, Decode, Encode, ValueError, ValueType, Written, kind};

/// A CQL `counter`: its value when read, and the amount to add when bound.
///
/// Null reads as zero, which is where Cassandra starts counting.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Counter(pub i64);

impl From<i64> for Counter {
    fn from(count: i64) -> Self {
        Self(count)
    }
}

impl From<Counter> for i64 {
    fn from(counter: Counter) -> Self {
        counter.0
    }
}

impl fmt::Display for Counter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl ValueType for Counter {
    type Kind = kind::Counter;
}

impl Encode for Counter {
    #[inline]
    fn encode(&self, _: &CqlType, out: &mut Vec<u8>) -> Result<Written, ValueError> {
        self.0.encode(&CqlType::Bigint, out)
    }
}

impl Decode<'_> for Counter {
    #[inline]
    fn decode(_: &CqlType, bytes: &[u8]) -> Result<Self, ValueError> {
        i64::decode(&CqlType::Bigint, bytes).map(Self)
    }

    fn decode_null(_: &CqlType) -> Result<Self, ValueError> {
        Ok(Self(0))
    }
}
