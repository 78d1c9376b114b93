//! Values that only a table's statements bind.

use std::borrow::Borrow;
use std::marker::PhantomData;
use std::time::Duration;

use crate::value::kind::{self, Kind};
use crate::value::{CqlType, Encode, ValueError, ValueType, Written};

/// A time to live. It rounds up to whole seconds and to at least one, since 0 means never.
#[derive(Clone, Copy)]
pub struct Seconds(pub Duration);

impl ValueType for Seconds {
    type Kind = kind::Int;
}

impl Encode for Seconds {
    #[inline]
    fn encode(&self, ty: &CqlType, out: &mut Vec<u8>) -> Result<Written, ValueError> {
        let seconds = self.0.as_secs().saturating_add((self.0.subsec_nanos() > 0).into()).max(1);
        let too_long = |_| ValueError::invalid("a TTL is at most 20 years; for ever, give none");
        i32::try_from(seconds).map_err(too_long)?.encode(ty, out)
    }
}

/// A limit or a list index, from any integer.
#[derive(Clone, Copy)]
pub struct Count(Option<i32>);

impl Count {
    /// A number that CQL cannot hold is refused when it is bound.
    #[inline]
    pub fn new(number: impl TryInto<i32>) -> Self {
        Self(number.try_into().ok().filter(|number| *number >= 0))
    }
}

impl ValueType for Count {
    type Kind = kind::Int;
}

impl Encode for Count {
    #[inline]
    fn encode(&self, ty: &CqlType, out: &mut Vec<u8>) -> Result<Written, ValueError> {
        self.0
            .ok_or_else(|| ValueError::invalid("give a number from 0 to 2147483647"))?
            .encode(ty, out)
    }
}

/// How a field with `#[cql(json)]` or `#[cql(with = ..)]` is written.
type Writer<T> = fn(&T, &CqlType, &mut Vec<u8>) -> Result<Written, ValueError>;

/// A `T`, or a reference to one, that is written as kind `K` by its field's own function.
pub struct Via<K, T, B>(B, Writer<T>, PhantomData<fn() -> K>);

impl<K, T, B> Via<K, T, B> {
    /// Pairs a value with its writer.
    #[inline]
    pub fn new(value: B, write: Writer<T>) -> Self {
        Self(value, write, PhantomData)
    }
}

impl<K: Kind, T, B> ValueType for Via<K, T, B> {
    type Kind = K;
}

impl<K: Kind, T, B: Borrow<T>> Encode for Via<K, T, B> {
    #[inline]
    fn encode(&self, ty: &CqlType, out: &mut Vec<u8>) -> Result<Written, ValueError> {
        (self.1)(self.0.borrow(), ty, out)
    }
}
