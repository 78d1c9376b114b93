//! What an expression evaluates to.

use bytes::Bytes;

/// An owned value, which is cheap to clone. Null, unset and empty are three different things.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Value {
    /// No value: writing it deletes.
    Null,
    /// A marker that was left unset.
    Unset,
    /// A value, which may be empty.
    Bytes(Bytes),
}

impl Value {
    /// The bytes, unless the value is null or unset.
    pub fn bytes(&self) -> Option<&Bytes> {
        if let Self::Bytes(bytes) = self { Some(bytes) } else { None }
    }

    /// The bytes, unless the value is null or unset.
    pub fn into_bytes(self) -> Option<Bytes> {
        if let Self::Bytes(bytes) = self { Some(bytes) } else { None }
    }
}

impl From<Option<Bytes>> for Value {
    fn from(bytes: Option<Bytes>) -> Self {
        bytes.map_or(Self::Null, Self::Bytes)
    }
}

/// Copies the bytes, so that a stored value does not keep its whole request alive.
impl From<helenus_protocol::Value<'_>> for Value {
    fn from(value: helenus_protocol::Value<'_>) -> Self {
        match value {
            helenus_protocol::Value::Unset => Self::Unset,
            _ => value.bytes().map(Bytes::copy_from_slice).into(),
        }
    }
}
