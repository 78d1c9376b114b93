//! References, smart pointers and `Option`.

use std::borrow::Cow;
use std::rc::Rc;
use std::sync::Arc;

use crate::value::{CqlType, Decode, Encode, ValueError, ValueType, Written};

macro_rules! pointers {
    ($($pointer:ty $(where $bound:ident)?),*) => {$(
        impl<T: ValueType + ?Sized $(+ $bound)?> ValueType for $pointer {
            type Kind = T::Kind;
        }

        impl<T: Encode + ?Sized $(+ $bound)?> Encode for $pointer {
            #[inline]
            fn encode(&self, ty: &CqlType, out: &mut Vec<u8>) -> Result<Written, ValueError> {
                T::encode(self, ty, out)
            }
        }
    )*};
}

pointers!(&T, &mut T, Box<T>, Rc<T>, Arc<T>, Cow<'_, T> where ToOwned);

macro_rules! owners {
    ($($owner:ident),*) => {$(
        impl<'a, T: Decode<'a>> Decode<'a> for $owner<T> {
            #[inline]
            fn decode(ty: &CqlType, bytes: &'a [u8]) -> Result<Self, ValueError> {
                T::decode(ty, bytes).map(Self::new)
            }

            fn decode_null(ty: &CqlType) -> Result<Self, ValueError> {
                T::decode_null(ty).map(Self::new)
            }
        }
    )*};
}

owners!(Box, Rc, Arc);

impl<T: ValueType> ValueType for Option<T> {
    type Kind = T::Kind;
}

impl<T: Encode> Encode for Option<T> {
    #[inline]
    fn encode(&self, ty: &CqlType, out: &mut Vec<u8>) -> Result<Written, ValueError> {
        self.as_ref().map_or(Ok(Written::Null), |value| value.encode(ty, out))
    }
}

impl<'a, T: Decode<'a>> Decode<'a> for Option<T> {
    #[inline]
    fn decode(ty: &CqlType, bytes: &'a [u8]) -> Result<Self, ValueError> {
        T::decode(ty, bytes).map(Some)
    }

    #[inline]
    fn decode_null(_: &CqlType) -> Result<Self, ValueError> {
        Ok(None)
    }
}
