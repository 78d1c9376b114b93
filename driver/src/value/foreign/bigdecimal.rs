use bigdecimal::BigDecimal;
use num_bigint::BigInt;

use crate::value::{CqlType, Decode, Encode, ValueError, ValueType, Written, kind};

impl ValueType for BigDecimal {
    type Kind = kind::Decimal;
}

impl Encode for BigDecimal {
    fn encode(&self, _: &CqlType, out: &mut Vec<u8>) -> Result<Written, ValueError> {
        let (digits, scale) = self.as_bigint_and_scale();
        let scale = i32::try_from(scale)
            .map_err(|_| ValueError::invalid("its exponent is beyond 32 bits; round it"))?;
        scale.encode(&CqlType::Int, out)?;
        digits.encode(&CqlType::Varint, out)
    }
}

impl Decode<'_> for BigDecimal {
    fn decode(_: &CqlType, bytes: &[u8]) -> Result<Self, ValueError> {
        let (scale, digits) = bytes.split_first_chunk().ok_or_else(|| ValueError::length(bytes))?;
        Ok(Self::new(BigInt::from_signed_bytes_be(digits), i32::from_be_bytes(*scale).into()))
    }
}
