//! Slices, arrays and the standard collections. Cassandra stores an empty collection as null, so
//! null reads as empty.

use std::any::type_name;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::hash::{BuildHasher, Hash};

use super::parts::{get_elements, get_entries, get_vec, put_elements, put_entries, put_slice};
use crate::value::{CqlType, Decode, Encode, ValueError, ValueType, Written, check, kind};

macro_rules! sequences {
    ($($rust:ty $(where $length:ident)?: $kind:ty),*) => {$(
        impl<T: ValueType $(, const $length: usize)?> ValueType for $rust {
            type Kind = $kind;
        }

        impl<T: Encode $(, const $length: usize)?> Encode for $rust {
            #[inline]
            fn encode(&self, ty: &CqlType, out: &mut Vec<u8>) -> Result<Written, ValueError> {
                put_slice(self, ty, out)
            }
        }
    )*};
}

sequences!(
    [T]: kind::List<T::Kind>,
    Vec<T>: kind::List<T::Kind>,
    [T; N] where N: kind::Vector<T::Kind, N>
);

impl<'a, T: Decode<'a>> Decode<'a> for Vec<T> {
    #[inline]
    fn decode(ty: &CqlType, bytes: &'a [u8]) -> Result<Self, ValueError> {
        get_vec(ty, bytes)
    }

    #[inline]
    fn decode_null(ty: &CqlType) -> Result<Self, ValueError> {
        match ty {
            CqlType::Vector { .. } => Err(ValueError::null(type_name::<Self>())),
            _ => Ok(Self::new()),
        }
    }
}

impl<'a, T: Decode<'a>, const N: usize> Decode<'a> for [T; N] {
    #[inline]
    fn decode(ty: &CqlType, bytes: &'a [u8]) -> Result<Self, ValueError> {
        match T::decode_packed_array(bytes) {
            Some(items) => Ok(items),
            None => get_vec(ty, bytes)?.try_into().map_err(|_| check::differ(ty)),
        }
    }
}

macro_rules! sets {
    ($($set:ident<T: $($bound:ident)+ $(, $hasher:ident)?> $make:expr;)*) => {$(
        impl<T: ValueType $(, $hasher)?> ValueType for $set<T $(, $hasher)?> {
            type Kind = kind::Set<T::Kind>;
        }

        impl<T: Encode $(, $hasher)?> Encode for $set<T $(, $hasher)?> {
            fn encode(&self, ty: &CqlType, out: &mut Vec<u8>) -> Result<Written, ValueError> {
                put_elements(self.iter(), ty, out)
            }
        }

        impl<'a, T: Decode<'a> $(+ $bound)+ $(, $hasher: BuildHasher + Default)?> Decode<'a>
            for $set<T $(, $hasher)?>
        {
            fn decode(ty: &CqlType, bytes: &'a [u8]) -> Result<Self, ValueError> {
                get_elements(ty, bytes, $make, Self::insert)
            }

            fn decode_null(_: &CqlType) -> Result<Self, ValueError> {
                Ok(Self::default())
            }
        }
    )*};
}

sets! {
    BTreeSet<T: Ord> |_| Self::new();
    HashSet<T: Eq Hash, S> |capacity| Self::with_capacity_and_hasher(capacity, S::default());
}

macro_rules! maps {
    ($($map:ident<K: $($bound:ident)+ $(, $hasher:ident)?> $make:expr;)*) => {$(
        impl<K: ValueType, V: ValueType $(, $hasher)?> ValueType for $map<K, V $(, $hasher)?> {
            type Kind = kind::Map<K::Kind, V::Kind>;
        }

        impl<K: Encode, V: Encode $(, $hasher)?> Encode for $map<K, V $(, $hasher)?> {
            fn encode(&self, ty: &CqlType, out: &mut Vec<u8>) -> Result<Written, ValueError> {
                put_entries(self.iter(), ty, out)
            }
        }

        impl<'a, K: Decode<'a> $(+ $bound)+, V: Decode<'a> $(, $hasher: BuildHasher + Default)?>
            Decode<'a> for $map<K, V $(, $hasher)?>
        {
            fn decode(ty: &CqlType, bytes: &'a [u8]) -> Result<Self, ValueError> {
                get_entries(ty, bytes, $make, Self::insert)
            }

            fn decode_null(_: &CqlType) -> Result<Self, ValueError> {
                Ok(Self::default())
            }
        }
    )*};
}

maps! {
    BTreeMap<K: Ord> |_| Self::new();
    HashMap<K: Eq Hash, S> |capacity| Self::with_capacity_and_hasher(capacity, S::default());
}
