//! Integers, floats and booleans.

use super::exactly;
use crate::value::{CqlType, Decode, Encode, ValueError, ValueType, Written, check, kind};

/// Writes an integer as a `ty`. The type check has made sure that it is wide enough.
#[inline(never)]
fn put_integer(value: i64, ty: &CqlType, out: &mut Vec<u8>) -> Result<Written, ValueError> {
    let bytes = value.to_be_bytes();
    match ty {
        CqlType::Bigint | CqlType::Counter => out.extend_from_slice(&bytes),
        CqlType::Int => out.extend_from_slice(&bytes[4..]),
        CqlType::Smallint => out.extend_from_slice(&bytes[6..]),
        CqlType::Tinyint => out.extend_from_slice(&bytes[7..]),
        CqlType::Varint => {
            let sign_bits = if value < 0 { value.leading_ones() } else { value.leading_zeros() };
            out.extend_from_slice(&bytes[(sign_bits as usize - 1) / 8..]);
        }
        _ => return Err(check::differ(ty)),
    }
    Ok(Written::Bytes)
}

/// Reads an integer of any fixed width.
#[inline(always)]
pub(in crate::value) fn get_integer(ty: &CqlType, bytes: &[u8]) -> Result<i64, ValueError> {
    match ty {
        CqlType::Bigint | CqlType::Counter => exactly(bytes).map(i64::from_be_bytes),
        CqlType::Int => exactly(bytes).map(i32::from_be_bytes).map(i64::from),
        CqlType::Smallint => exactly(bytes).map(i16::from_be_bytes).map(i64::from),
        CqlType::Tinyint => exactly(bytes).map(i8::from_be_bytes).map(i64::from),
        _ => Err(check::differ(ty)),
    }
}

#[inline(never)]
fn widen<T: TryFrom<i64>>(ty: &CqlType, bytes: &[u8]) -> Result<T, ValueError> {
    T::try_from(get_integer(ty, bytes)?).map_err(|_| check::differ(ty))
}

macro_rules! integers {
    ($($rust:ident $kind:ident),*) => {$(
        impl ValueType for $rust {
            type Kind = kind::$kind;
        }

        impl Encode for $rust {
            #[inline]
            fn encode(&self, ty: &CqlType, out: &mut Vec<u8>) -> Result<Written, ValueError> {
                if !matches!(ty, CqlType::$kind) {
                    return put_integer(i64::from(*self), ty, out);
                }
                out.extend_from_slice(&self.to_be_bytes());
                Ok(Written::Bytes)
            }
        }

        impl Decode<'_> for $rust {
            #[inline]
            fn decode(ty: &CqlType, bytes: &[u8]) -> Result<Self, ValueError> {
                match (ty, bytes.try_into()) {
                    (CqlType::$kind, Ok(bytes)) => Ok(Self::from_be_bytes(bytes)),
                    _ => widen(ty, bytes),
                }
            }
        }
    )*};
}

integers!(i8 Tinyint, i16 Smallint, i32 Int, i64 Bigint);

macro_rules! floats {
    ($($rust:ident $kind:ident),*) => {$(
        impl ValueType for $rust {
            type Kind = kind::$kind;
        }

        impl Encode for $rust {
            #[inline]
            fn encode(&self, _: &CqlType, out: &mut Vec<u8>) -> Result<Written, ValueError> {
                out.extend_from_slice(&self.to_be_bytes());
                Ok(Written::Bytes)
            }

            fn encode_packed(items: &[Self], out: &mut Vec<u8>) -> bool {
                let start = out.len();
                out.resize(start + size_of_val(items), 0);
                for (chunk, item) in out[start..].as_chunks_mut().0.iter_mut().zip(items) {
                    *chunk = item.to_be_bytes();
                }
                true
            }
        }

        impl Decode<'_> for $rust {
            #[inline]
            fn decode(_: &CqlType, bytes: &[u8]) -> Result<Self, ValueError> {
                exactly(bytes).map(Self::from_be_bytes)
            }

            fn decode_packed(bytes: &[u8], dimensions: usize) -> Option<Vec<Self>> {
                let (chunks, []) = bytes.as_chunks() else { return None };
                let items = chunks.iter().map(|chunk| Self::from_be_bytes(*chunk));
                (chunks.len() == dimensions).then(|| items.collect())
            }

            #[inline]
            fn decode_packed_array<const N: usize>(bytes: &[u8]) -> Option<[Self; N]> {
                let (chunks, []) = bytes.as_chunks() else { return None };
                let chunks: &[_; N] = chunks.try_into().ok()?;
                Some(std::array::from_fn(|index| Self::from_be_bytes(chunks[index])))
            }
        }
    )*};
}

floats!(f32 Float, f64 Double);

impl ValueType for bool {
    type Kind = kind::Boolean;
}

impl Encode for bool {
    #[inline]
    fn encode(&self, _: &CqlType, out: &mut Vec<u8>) -> Result<Written, ValueError> {
        out.push(u8::from(*self));
        Ok(Written::Bytes)
    }
}

impl Decode<'_> for bool {
    #[inline]
    fn decode(_: &CqlType, bytes: &[u8]) -> Result<Self, ValueError> {
        exactly(bytes).map(|[byte]| byte != 0)
    }
}
