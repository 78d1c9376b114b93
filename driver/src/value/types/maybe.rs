use crate::value::kind::Native;
use crate::value::{CqlType, Decode, Encode, ValueError, ValueType, Written};

/// A value to write, or the wish to leave the column as it is.
///
/// Null deletes a cell and leaves a tombstone; unset does neither. `MaybeUnset<Option<T>>` says all
/// three of set, clear and leave, as a PATCH request does: with `#[serde(default)]`, a missing
/// field deserializes as unset and a null one as `Set(None)`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum MaybeUnset<T> {
    /// Write this value.
    Set(T),
    /// Write nothing.
    #[default]
    Unset,
}

impl<T> MaybeUnset<T> {
    /// Whether nothing is to be written.
    pub fn is_unset(&self) -> bool {
        matches!(self, Self::Unset)
    }
}

/// `None` becomes unset.
impl<T> From<Option<T>> for MaybeUnset<T> {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Unset, Self::Set)
    }
}

impl<T: ValueType> ValueType for MaybeUnset<T> {
    type Kind = T::Kind;
}

impl<T: Encode> Encode for MaybeUnset<T> {
    #[inline]
    fn encode(&self, ty: &CqlType, out: &mut Vec<u8>) -> Result<Written, ValueError> {
        match self {
            Self::Set(value) => value.encode(ty, out),
            Self::Unset => Ok(Written::Unset),
        }
    }
}

/// A value, or CQL's empty value: no bytes at all, which is neither null nor zero.
///
/// Most CQL types allow it (`blob_as_int(0x)`), though few programs write it. Empty text and an
/// empty blob are ordinary values.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum MaybeEmpty<T> {
    /// No bytes.
    Empty,
    /// An ordinary value.
    Value(T),
}

/// Whether `bytes` are the empty value, rather than an ordinary one that has no bytes.
pub(in crate::value) fn is_empty(ty: &CqlType, bytes: &[u8]) -> bool {
    let ordinary = |native| Native::Blob.reads(native) || Native::Text.reads(native);
    bytes.is_empty() && !Native::of(ty).is_some_and(ordinary)
}

pub(in crate::value) fn put_empty(ty: &CqlType) -> Result<Written, ValueError> {
    let allowed = helenus_protocol::value::validate(ty, &[]).map(|()| Written::Bytes);
    allowed.map_err(|_| ValueError::absent("this type has no empty value; use a null"))
}

impl<T: ValueType> ValueType for MaybeEmpty<T> {
    type Kind = T::Kind;
}

impl<T: Encode> Encode for MaybeEmpty<T> {
    fn encode(&self, ty: &CqlType, out: &mut Vec<u8>) -> Result<Written, ValueError> {
        match self {
            Self::Empty => put_empty(ty),
            Self::Value(value) => value.encode(ty, out),
        }
    }
}

impl<'a, T: Decode<'a>> Decode<'a> for MaybeEmpty<T> {
    fn decode(ty: &CqlType, bytes: &'a [u8]) -> Result<Self, ValueError> {
        if is_empty(ty, bytes) { Ok(Self::Empty) } else { T::decode(ty, bytes).map(Self::Value) }
    }

    fn decode_null(ty: &CqlType) -> Result<Self, ValueError> {
        T::decode_null(ty).map(Self::Value)
    }
}
