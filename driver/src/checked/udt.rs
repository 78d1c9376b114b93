//! Checks a struct against a UDT of the schema, with trait bounds.

use std::marker::PhantomData;

use crate::value::ValueType;
use crate::value::kind::{Fits, Udt};

/// The kind of a column that holds the UDT `U`, which has `COUNT` fields.
pub struct UdtColumn<U, const COUNT: usize>(PhantomData<U>);

/// A UDT of the schema that has a field whose name has this hash.
pub trait HasField<const NAME: u64> {
    /// The field's kind.
    type Kind;
}

/// A value that fits the field of `U` whose name has this hash.
pub trait FitsField<U, const NAME: u64> {}

impl<T, U: HasField<NAME>, const NAME: u64> FitsField<U, NAME> for T where
    T: ValueType<Kind: Fits<U::Kind>>
{
}

/// A struct whose fields all fit those of `U`.
pub trait FitsFields<U> {}

/// A struct that may be written to a UDT of `COUNT` fields.
pub trait FitsCount<const COUNT: usize> {}

impl<S: FitsFields<U> + FitsCount<COUNT>, U, const COUNT: usize> Fits<UdtColumn<U, COUNT>>
    for Udt<S>
{
}
