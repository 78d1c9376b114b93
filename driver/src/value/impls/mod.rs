//! The standard library's types as values.

mod blob;
mod collection;
mod inet;
pub(super) mod number;
pub(super) mod parts;
mod sort;
pub(super) mod text;
pub(super) mod tuple;

mod wrapper;

pub(crate) use self::tuple::for_each_tuple;

use super::ValueError;

/// The bytes of a type whose values all have `N`.
#[inline(always)]
pub(super) fn exactly<const N: usize>(bytes: &[u8]) -> Result<[u8; N], ValueError> {
    bytes.try_into().map_err(|_| ValueError::length(bytes))
}
