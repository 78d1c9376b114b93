//! Numbers of every CQL type, with the conversions between them that Cassandra makes.

mod decimal;
mod float_text;
#[cfg(feature = "server")]
mod series;

use std::fmt;

use bytes::Bytes;
use helenus_protocol::CqlType;
use num_bigint::BigInt;
use num_traits::ToPrimitive;

pub(crate) use self::decimal::{Decimal, RoundingMode};
pub(crate) use self::float_text::parse_floating;
use self::float_text::{show_double, show_float};
use super::Outcome;

/// The most digits that a `varint` or `decimal` may have in text or in a computation.
const MAX_DIGITS: usize = 100_000;

/// Every numeric type.
pub(crate) const NUMERIC: &[CqlType] = {
    use CqlType::*;
    &[Tinyint, Smallint, Int, Bigint, Float, Double, Decimal, Varint, Counter]
};

/// A value of a numeric type.
#[derive(Clone, Debug)]
pub(crate) enum Number {
    /// Any integer of fixed width.
    Long(i64),
    Float(f32),
    Double(f64),
    Varint(BigInt),
    Decimal(Decimal),
}

impl Number {
    /// Reads a value of a numeric type; an empty value is no number.
    pub(crate) fn read(ty: &CqlType, bytes: &[u8]) -> Outcome<Option<Self>> {
        if bytes.is_empty() {
            return Ok(None);
        }
        Ok(Some(match ty {
            CqlType::Float => Self::Float(f32::from_be_bytes(fixed(bytes)?)),
            CqlType::Double => Self::Double(f64::from_be_bytes(fixed(bytes)?)),
            CqlType::Varint => Self::Varint(read_varint(bytes)?),
            CqlType::Decimal => {
                let (scale, digits) =
                    bytes.split_first_chunk().ok_or("a decimal lacks its scale")?;
                Self::Decimal(Decimal::new(read_varint(digits)?, i32::from_be_bytes(*scale).into()))
            }
            _ => Self::Long(read_long(bytes)),
        }))
    }

    /// The number as a value of `ty`. Integers keep their low bits, and floating numbers saturate first.
    pub(crate) fn write(&self, ty: &CqlType) -> Outcome<Bytes> {
        let low_bytes = |long: i64, width: usize| long.to_be_bytes()[8 - width..].to_vec();
        Ok(Bytes::from(match ty {
            CqlType::Tinyint => low_bytes(self.int(), 1),
            CqlType::Smallint => low_bytes(self.int(), 2),
            CqlType::Int => low_bytes(self.int(), 4),
            CqlType::Float => self.float().to_be_bytes().to_vec(),
            CqlType::Double => self.double().to_be_bytes().to_vec(),
            CqlType::Varint => self.varint()?.to_signed_bytes_be(),
            CqlType::Decimal => {
                let decimal = self.decimal()?;
                let scale = i32::try_from(decimal.scale)
                    .map_err(|_| "the exponent does not fit 32 bits")?;
                [&scale.to_be_bytes()[..], &decimal.unscaled.to_signed_bytes_be()].concat()
            }
            _ => low_bytes(self.long(), 8),
        }))
    }

    pub(crate) fn int(&self) -> i64 {
        match self {
            Self::Float(_) | Self::Double(_) => self.long().clamp(i32::MIN.into(), i32::MAX.into()),
            _ => self.long(),
        }
    }

    #[expect(clippy::cast_possible_truncation, reason = "a cast truncates and saturates")]
    pub(crate) fn long(&self) -> i64 {
        match self {
            Self::Long(long) => *long,
            Self::Float(_) | Self::Double(_) => self.double() as i64,
            Self::Varint(varint) => read_long(&varint.to_signed_bytes_be()),
            // A number too long to write out ends in more than 64 zero bits.
            Self::Decimal(_) => self.varint().map_or(0, |whole| Self::Varint(whole).long()),
        }
    }

    #[expect(clippy::cast_possible_truncation, reason = "a cast rounds to the nearest float")]
    pub(crate) fn float(&self) -> f32 {
        match self {
            Self::Long(long) => *long as f32,
            Self::Float(float) => *float,
            Self::Double(double) => *double as f32,
            Self::Varint(_) | Self::Decimal(_) => self.to_string().parse().unwrap_or(f32::NAN),
        }
    }

    pub(crate) fn double(&self) -> f64 {
        match self {
            Self::Long(long) => *long as f64,
            Self::Float(float) => f64::from(*float),
            Self::Double(double) => *double,
            Self::Varint(varint) => varint.to_f64().unwrap_or(f64::NAN),
            Self::Decimal(decimal) => decimal.to_string().parse().unwrap_or(f64::NAN),
        }
    }

    pub(crate) fn varint(&self) -> Outcome<BigInt> {
        match self {
            Self::Varint(varint) => Ok(varint.clone()),
            Self::Decimal(decimal) => Ok(decimal.rescale(0, RoundingMode::Down)?.unscaled),
            _ => Ok(self.long().into()),
        }
    }

    pub(crate) fn decimal(&self) -> Outcome<Decimal> {
        match self {
            Self::Long(_) | Self::Varint(_) => Ok(Decimal::new(self.varint()?, 0)),
            Self::Decimal(decimal) => Ok(decimal.clone()),
            _ if self.is_finite() => Decimal::parse(&self.to_string()),
            _ => Err(format!("{self} is not a decimal number")),
        }
    }

    pub(crate) fn is_finite(&self) -> bool {
        !matches!(self, Self::Float(_) | Self::Double(_)) || self.double().is_finite()
    }
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Long(long) => long.fmt(f),
            Self::Float(float) => f.write_str(&show_float(*float)),
            Self::Double(double) => f.write_str(&show_double(*double)),
            Self::Varint(varint) => varint.fmt(f),
            Self::Decimal(decimal) => decimal.fmt(f),
        }
    }
}

/// A value of fixed width as an array.
pub(crate) fn fixed<const N: usize>(bytes: &[u8]) -> Outcome<[u8; N]> {
    bytes.try_into().map_err(|_| format!("expected {N} bytes, not {}", bytes.len()))
}

/// The low 64 bits of a signed big-endian integer.
pub(crate) fn read_long(bytes: &[u8]) -> i64 {
    let sign = -i64::from(bytes.first().is_some_and(|first| *first >= 0x80));
    bytes.iter().fold(sign, |long, byte| (long << 8) | i64::from(*byte))
}

/// Reads digits with an optional sign.
pub(crate) fn parse_varint(text: &str) -> Outcome<BigInt> {
    let digits = text.strip_prefix(['+', '-']).unwrap_or(text);
    if digits.len() > MAX_DIGITS {
        return Err(too_long());
    }
    let number = digits.bytes().all(|byte| byte.is_ascii_digit()).then(|| text.parse().ok());
    number.flatten().ok_or_else(|| "expected a number".into())
}

fn read_varint(bytes: &[u8]) -> Outcome<BigInt> {
    // A byte holds a little more than 2.4 digits.
    if bytes.len() > MAX_DIGITS * 5 / 12 {
        Err(too_long())
    } else {
        Ok(BigInt::from_signed_bytes_be(bytes))
    }
}

fn too_long() -> String {
    format!("the number has more than {MAX_DIGITS} digits, which is the limit of Helenus")
}
