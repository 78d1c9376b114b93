use uuid::Uuid;

use crate::value::{CqlType, Decode, Encode, TimeUuid, ValueError, ValueType, Written, kind};

impl ValueType for Uuid {
    type Kind = kind::Uuid;
}

impl Encode for Uuid {
    #[inline]
    fn encode(&self, ty: &CqlType, out: &mut Vec<u8>) -> Result<Written, ValueError> {
        if matches!(ty, CqlType::Timeuuid) {
            TimeUuid::try_from(*self)?;
        }
        self.as_bytes().encode(ty, out)
    }
}

impl Decode<'_> for Uuid {
    #[inline]
    fn decode(_: &CqlType, bytes: &[u8]) -> Result<Self, ValueError> {
        // As a number it stays in registers. As an array it is split into odd parts, which stall.
        let Some(&bytes) = bytes.as_array() else { return Err(ValueError::length(bytes)) };
        Ok(Self::from_u128(u128::from_be_bytes(bytes)))
    }
}
