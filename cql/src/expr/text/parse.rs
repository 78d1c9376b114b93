//! From text to a value.

use std::str::FromStr;

use ct_codecs::{Decoder, Hex};
use helenus_protocol::CqlType::{self, *};
use helenus_protocol::value::validate;

use super::date::{parse_date, parse_time};
use super::duration::parse_duration;
use super::inet::parse_inet;
use super::timestamp::parse_timestamp;
use crate::expr::custom::{Form, form};
use crate::expr::number::{self, Number, parse_floating, parse_varint};
use crate::expr::{Outcome, parts};

/// The value of `ty` that `text` spells. A blob's digits come without `0x`.
pub(crate) fn parse(ty: &CqlType, text: &str) -> Outcome<Vec<u8>> {
    let floating = || "expected a number, NaN or Infinity".to_owned();
    let bytes = match ty {
        Boolean if text.eq_ignore_ascii_case("true") => vec![1],
        Boolean if text.eq_ignore_ascii_case("false") || text.is_empty() => vec![0],
        Boolean => return Err("expected true or false".into()),
        Date => parse_date(text)?.to_be_bytes().into(),
        Time => parse_time(text)?.to_be_bytes().into(),
        Custom(class) => return custom(class, text),
        Tuple(_) if !text.is_empty() => tuple(ty, text)?,
        _ if text.is_empty() => return Ok(Vec::new()),
        Ascii | Text => text.into(),
        Blob => Hex::decode_to_vec(text, None)
            .map_err(|_| "expected an even number of hexadecimal digits")?,
        Tinyint => integer(text, i8::MIN, i8::MAX)?.to_be_bytes().into(),
        Smallint => integer(text, i16::MIN, i16::MAX)?.to_be_bytes().into(),
        Int => integer(text, i32::MIN, i32::MAX)?.to_be_bytes().into(),
        Bigint | Counter => integer(text, i64::MIN, i64::MAX)?.to_be_bytes().into(),
        Varint => parse_varint(text)?.to_signed_bytes_be(),
        Decimal => Number::Decimal(number::Decimal::parse(text)?).write(ty)?.into(),
        Float => parse_floating::<f32>(text).ok_or_else(floating)?.to_be_bytes().into(),
        Double => parse_floating::<f64>(text).ok_or_else(floating)?.to_be_bytes().into(),
        Timestamp => parse_timestamp(text)?.to_be_bytes().into(),
        Duration => {
            let mut bytes = Vec::new();
            parse_duration(text)?.encode(&mut bytes);
            bytes
        }
        Inet => parse_inet(text)?,
        Uuid | Timeuuid => {
            let uuid = text
                .parse::<uuid::fmt::Hyphenated>()
                .map_err(|_| "expected a UUID with its hyphens")?;
            uuid.into_uuid().into()
        }
        List { .. } | Set { .. } | Map { .. } | Tuple(_) | Udt { .. } | Vector { .. } => {
            return Err(format!("a {ty} cannot be written as one constant"));
        }
    };
    validate(ty, &bytes).map(|()| bytes).map_err(|cause| cause.to_string())
}

fn integer<T: FromStr + std::fmt::Display>(text: &str, min: T, max: T) -> Outcome<T> {
    text.parse().map_err(|_| format!("expected a whole number from {min} to {max}"))
}

fn custom(class: &str, text: &str) -> Outcome<Vec<u8>> {
    match form(class) {
        Form::Like(ty) => parse(&ty, text),
        Form::Shape(shape) => shape.parse(text),
        Form::Opaque => Err("Helenus knows this type only as bytes; write them like 0xcafe".into()),
    }
}

/// Cassandra reads any constant as a tuple, with `:` between the fields and `@` for null.
fn tuple(ty: &CqlType, text: &str) -> Outcome<Vec<u8>> {
    let (mut types, mut previous) = (ty.children(), ' ');
    let fields =
        text.split(|c| std::mem::replace(&mut previous, c) != '\\' && c == ':').map(|field| {
            let ty = types.next().ok_or("it has too many fields")?;
            (field != "@")
                .then(|| parse(ty, &field.replace("\\:", ":").replace("\\@", "@")))
                .transpose()
        });
    parts::join(ty, &fields.collect::<Outcome<Vec<_>>>()?)
}
