//! The traits of a value.

use std::any::type_name;

use super::kind::{Fits, Kind};
use super::{CqlType, Direction, ValueError, cell, check};

/// Says which CQL types a Rust type stands for.
///
/// The kind is checked once per statement, so [`Encode`] and [`Decode`] meet only CQL types that
/// it fits.
///
/// ```
/// use helenus::value::{CqlType, ValueType, Written, kind};
/// use helenus::{Decode, Encode, ValueError};
///
/// #[derive(Debug, PartialEq)]
/// struct Port(u16);
///
/// impl ValueType for Port {
///     type Kind = kind::Int;
/// }
///
/// impl Encode for Port {
///     fn encode(&self, ty: &CqlType, out: &mut Vec<u8>) -> Result<Written, ValueError> {
///         i32::from(self.0).encode(ty, out)
///     }
/// }
///
/// impl Decode<'_> for Port {
///     fn decode(ty: &CqlType, bytes: &[u8]) -> Result<Self, ValueError> {
///         u16::try_from(i32::decode(ty, bytes)?).map(Port).map_err(ValueError::custom)
///     }
/// }
///
/// let bytes = helenus::value::to_bytes(&Port(9042), &CqlType::Int)?;
/// assert_eq!(helenus::value::from_bytes::<Port>(&CqlType::Int, bytes.as_deref())?, Port(9042));
/// # Ok::<(), ValueError>(())
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a CQL value",
    label = "no CQL type holds this",
    note = "CQL's integers are signed: use `i8`, `i16`, `i32` or `i64`",
    note = "for a type of your own, derive `helenus::Value` or `helenus::Udt`; \
            for any other, use `#[cql(json)]` or `#[cql(with = module)]`"
)]
pub trait ValueType {
    /// One of the types in [`kind`](super::kind).
    type Kind: Kind;
}

/// A value that can be bound to a marker.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be written as a CQL value",
    label = "cannot be bound",
    note = "CQL's integers are signed: use `i8`, `i16`, `i32` or `i64`",
    note = "for a type of your own, derive `helenus::Value` or `helenus::Udt`, or wrap it in `Json`"
)]
pub trait Encode: ValueType {
    /// Appends the value's bytes as a `ty`, without a length.
    fn encode(&self, ty: &CqlType, out: &mut Vec<u8>) -> Result<Written, ValueError>;

    /// Appends the elements of a vector in bulk, or returns false if the type has no such path.
    #[doc(hidden)]
    #[inline]
    fn encode_packed(_items: &[Self], _out: &mut Vec<u8>) -> bool
    where
        Self: Sized,
    {
        false
    }
}

/// A value that fits columns of the kind `Column`. It is the bound that a generic function needs
/// in order to pass a value to `cql!`.
pub trait EncodeAs<Column>: Encode {}

impl<Column, T: Encode<Kind: Fits<Column>> + ?Sized> EncodeAs<Column> for T {}

/// What [`Encode::encode`] wrote.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Written {
    /// The bytes of a value, which may be none at all.
    Bytes,
    /// Nothing, because the value is null.
    Null,
    /// Nothing, because the column is to be left as it is.
    Unset,
}

/// A value that can be read from a column, and may borrow from bytes that live for `'a`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be read from a CQL value",
    label = "cannot be read",
    note = "CQL's integers are signed: use `i8`, `i16`, `i32` or `i64`",
    note = "for a type of your own, derive `helenus::Value` or `helenus::Udt`, or wrap it in `Json`"
)]
pub trait Decode<'a>: ValueType + Sized {
    /// Reads the bytes of a `ty`.
    fn decode(ty: &CqlType, bytes: &'a [u8]) -> Result<Self, ValueError>;

    /// Reads a null, which is an error unless the type says otherwise.
    #[inline]
    fn decode_null(_ty: &CqlType) -> Result<Self, ValueError> {
        Err(ValueError::null(type_name::<Self>()))
    }

    /// Reads the elements of a vector in bulk, if the type has such a path.
    #[doc(hidden)]
    #[inline]
    fn decode_packed(_bytes: &[u8], _dimensions: usize) -> Option<Vec<Self>> {
        None
    }

    /// The same for an array, which needs no allocation.
    #[doc(hidden)]
    #[inline]
    fn decode_packed_array<const N: usize>(_bytes: &[u8]) -> Option<[Self; N]> {
        None
    }
}

/// Checks that `value` fits `ty` and returns its bytes, or `None` for null and unset.
pub fn to_bytes<T: Encode + ?Sized>(
    value: &T,
    ty: &CqlType,
) -> Result<Option<Vec<u8>>, ValueError> {
    let mut bytes = Vec::new();
    let written = encode_checked(value, ty, &mut bytes)
        .map_err(|error| error.of("the value", ty, Direction::Write, type_name::<T>()))?;
    Ok((written == Written::Bytes).then_some(bytes))
}

/// Checks that `T` fits `ty` and reads it from `bytes`, where `None` is null.
pub fn from_bytes<'a, T: Decode<'a>>(
    ty: &CqlType,
    bytes: Option<&'a [u8]>,
) -> Result<T, ValueError> {
    decode_checked(ty, bytes)
        .map_err(|error| error.of("the value", ty, Direction::Read, type_name::<T>()))
}

/// Encodes a value whose type has not been checked with the statement.
pub(crate) fn encode_checked<T: Encode + ?Sized>(
    value: &T,
    ty: &CqlType,
    out: &mut Vec<u8>,
) -> Result<Written, ValueError> {
    check::fits(T::Kind::SHAPE, ty, Direction::Write)?;
    value.encode(ty, out)
}

/// Decodes a value whose type has not been checked with the statement.
pub(crate) fn decode_checked<'a, T: Decode<'a>>(
    ty: &CqlType,
    bytes: Option<&'a [u8]>,
) -> Result<T, ValueError> {
    check::fits(T::Kind::SHAPE, ty, Direction::Read)?;
    cell::decode(ty, bytes)
}
