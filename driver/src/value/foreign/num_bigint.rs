use num_bigint::BigInt;

use crate::value::impls::number::get_integer;
use crate::value::{CqlType, Decode, Encode, ValueError, ValueType, Written, kind};

impl ValueType for BigInt {
    type Kind = kind::Varint;
}

impl Encode for BigInt {
    fn encode(&self, ty: &CqlType, out: &mut Vec<u8>) -> Result<Written, ValueError> {
        match i64::try_from(self) {
            Ok(small) => small.encode(&CqlType::Varint, out),
            Err(_) => self.to_signed_bytes_be().encode(ty, out),
        }
    }
}

impl Decode<'_> for BigInt {
    fn decode(ty: &CqlType, bytes: &[u8]) -> Result<Self, ValueError> {
        match ty {
            CqlType::Varint if bytes.is_empty() => Err(ValueError::length(bytes)),
            CqlType::Varint => Ok(Self::from_signed_bytes_be(bytes)),
            _ => get_integer(ty, bytes).map(Self::from),
        }
    }
}
