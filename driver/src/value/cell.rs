//! Values with their lengths, as rows, collections, tuples and UDTs hold them.

use std::any::type_name;
use std::error::Error;

use super::{CqlType, Decode, Direction, Encode, ValueError, Written};

/// Reads a value or a null.
#[inline(always)]
pub(crate) fn decode<'a, T: Decode<'a>>(
    ty: &CqlType,
    bytes: Option<&'a [u8]>,
) -> Result<T, ValueError> {
    match bytes {
        Some(bytes) => T::decode(ty, bytes),
        None => T::decode_null(ty),
    }
}

/// Appends whatever `encode` writes, after its length.
#[inline(always)]
pub(crate) fn put(
    out: &mut Vec<u8>,
    encode: impl FnOnce(&mut Vec<u8>) -> Result<Written, ValueError>,
) -> Result<Written, ValueError> {
    out.extend_from_slice(&[0; 4]);
    let start = out.len();
    let written = encode(out)?;
    let length = match written {
        Written::Bytes => length(out.len() - start)?,
        Written::Null | Written::Unset => {
            out.truncate(start);
            if written == Written::Null { -1 } else { -2 }
        }
    };
    out[start - 4..start].copy_from_slice(&length.to_be_bytes());
    Ok(written)
}

/// The same for a field of a tuple or a UDT, which is written whole and so cannot be unset.
#[inline]
pub(crate) fn put_field(
    out: &mut Vec<u8>,
    encode: impl FnOnce(&mut Vec<u8>) -> Result<Written, ValueError>,
) -> Result<(), ValueError> {
    match put(out, encode)? {
        Written::Unset => Err(ValueError::absent("only a whole marker can be unset; use a null")),
        _ => Ok(()),
    }
}

/// A length or a count as the protocol holds it.
#[inline]
pub(crate) fn length(length: usize) -> Result<i32, ValueError> {
    i32::try_from(length).map_err(|_| ValueError::invalid("it is over 2 GiB; split it up"))
}

/// Where a struct's field is read from: a column, or a field of a UDT.
pub trait Place {
    /// The CQL type, unless the database has no such column or field.
    fn ty(&self) -> Option<&CqlType>;

    /// Names this place in an error.
    fn blame(&self, error: ValueError, rust: &str) -> ValueError;
}

/// The bytes for one field of a struct.
#[derive(Clone, Copy)]
pub struct Cell<'a, P> {
    pub(crate) place: P,
    pub(crate) bytes: Option<&'a [u8]>,
}

impl<'a, P: Place> Cell<'a, P> {
    /// Reads the field.
    #[inline(always)]
    pub fn read<T>(
        self,
        read: impl FnOnce(&CqlType, Option<&'a [u8]>) -> Result<T, ValueError>,
    ) -> Result<T, ValueError> {
        let ty = self.place.ty().ok_or_else(unchecked)?;
        read(ty, self.bytes).map_err(|error| self.place.blame(error, type_name::<T>()))
    }

    /// Reads the field, or makes its default if it is null or missing.
    #[inline(always)]
    pub fn read_or<T>(
        self,
        read: impl FnOnce(&CqlType, Option<&'a [u8]>) -> Result<T, ValueError>,
        default: impl FnOnce() -> T,
    ) -> Result<T, ValueError> {
        if self.bytes.is_some() { self.read(read) } else { Ok(default()) }
    }
}

/// For what the type check rules out, met by a caller of a trait who skipped it.
#[cold]
pub(crate) fn unchecked() -> ValueError {
    ValueError::mismatch("the Rust type has a field that the CQL type lacks")
}

impl Place for Option<&helenus_protocol::UdtField> {
    #[inline]
    fn ty(&self) -> Option<&CqlType> {
        self.map(|field| &field.ty)
    }

    #[cold]
    fn blame(&self, error: ValueError, rust: &str) -> ValueError {
        match self {
            Some(field) => error.of_field(&field.name, &field.ty, Direction::Read, rust),
            None => error,
        }
    }
}

/// [`Encode`] for the field with number `I`. The number keeps the bounds of two fields apart when
/// their types differ only in lifetimes, which the compiler finds ambiguous.
pub trait Writes<const I: usize> {
    /// Encodes the field.
    fn write(&self, ty: &CqlType, out: &mut Vec<u8>) -> Result<Written, ValueError>;
}

impl<T: Encode, const I: usize> Writes<I> for T {
    #[inline(always)]
    fn write(&self, ty: &CqlType, out: &mut Vec<u8>) -> Result<Written, ValueError> {
        self.encode(ty, out)
    }
}

/// [`Decode`] for the field with number `I`; see [`Writes`].
pub trait Reads<'a, const I: usize>: Sized {
    /// Decodes the field.
    fn read(ty: &CqlType, bytes: Option<&'a [u8]>) -> Result<Self, ValueError>;
}

impl<'a, T: Decode<'a>, const I: usize> Reads<'a, I> for T {
    #[inline(always)]
    fn read(ty: &CqlType, bytes: Option<&'a [u8]>) -> Result<Self, ValueError> {
        decode(ty, bytes)
    }
}

/// Reads a field that has `#[cql(with = ..)]`.
#[inline]
pub fn read_with<'a, Stored, T, E: Into<Box<dyn Error + Send + Sync>>>(
    read: impl FnOnce(&CqlType, Option<&'a [u8]>) -> Result<Stored, ValueError>,
    convert: impl FnOnce(Stored) -> Result<T, E>,
) -> impl FnOnce(&CqlType, Option<&'a [u8]>) -> Result<T, ValueError> {
    |ty, bytes| convert(read(ty, bytes)?).map_err(ValueError::custom)
}

/// For a stored value that no variant of an enum has.
#[cold]
pub fn unknown_variant(known: &[impl std::fmt::Debug]) -> ValueError {
    ValueError::invalid(format_args!("it is none of {known:?}; add a variant for it"))
}
