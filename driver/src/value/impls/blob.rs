//! Bytes. `u8` is no CQL value, so a sequence of them is never a list.

use std::borrow::Cow;
use std::sync::Arc;

use crate::value::{CqlType, Decode, Encode, ValueError, ValueType, Written, kind};

macro_rules! blobs {
    ($($rust:ty $(where $length:ident)?),*) => {$(
        impl<$(const $length: usize)?> ValueType for $rust {
            type Kind = kind::Blob;
        }

        impl<$(const $length: usize)?> Encode for $rust {
            #[inline]
            fn encode(&self, _: &CqlType, out: &mut Vec<u8>) -> Result<Written, ValueError> {
                out.extend_from_slice(&self[..]);
                Ok(Written::Bytes)
            }
        }
    )*};
}

blobs!([u8], Vec<u8>, bytes::Bytes, [u8; N] where N);

macro_rules! from_slice {
    ($($rust:ty: $convert:path),*) => {$(
        impl Decode<'_> for $rust {
            #[inline]
            fn decode(_: &CqlType, bytes: &[u8]) -> Result<Self, ValueError> {
                Ok($convert(bytes))
            }
        }
    )*};
}

from_slice!(
    Vec<u8>: Vec::from,
    Box<[u8]>: Box::from,
    Arc<[u8]>: Arc::from,
    bytes::Bytes: bytes::Bytes::copy_from_slice
);

impl<'a: 'b, 'b> Decode<'a> for &'b [u8] {
    #[inline]
    fn decode(_: &CqlType, bytes: &'a [u8]) -> Result<Self, ValueError> {
        Ok(bytes)
    }
}

impl<'a: 'b, 'b> Decode<'a> for Cow<'b, [u8]> {
    #[inline]
    fn decode(_: &CqlType, bytes: &'a [u8]) -> Result<Self, ValueError> {
        Ok(Cow::Borrowed(bytes))
    }
}

impl<const N: usize> Decode<'_> for [u8; N] {
    #[inline]
    fn decode(_: &CqlType, bytes: &[u8]) -> Result<Self, ValueError> {
        bytes.try_into().map_err(|_| {
            ValueError::invalid(format_args!("it has {} bytes; use `Vec<u8>`", bytes.len()))
        })
    }
}
