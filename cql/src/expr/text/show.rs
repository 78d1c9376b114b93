//! From a value to text.

use helenus_protocol::CqlType::{self, *};
use helenus_protocol::{quote_identifier, quote_string, value};

use super::date::{show_date, show_time};
use super::duration::show_duration;
use super::inet::{read_inet, show_inet};
use super::timestamp::show_timestamp;
use crate::expr::custom::{Form, form};
use crate::expr::number::{NUMERIC, Number, fixed, read_long};
use crate::expr::{Outcome, parts};

/// The CQL term for a value. One that has no literal, such as an empty `int`, is converted from a blob.
pub fn literal(ty: &CqlType, bytes: Option<&[u8]>) -> String {
    let Some(bytes) = bytes else { return "null".to_owned() };
    try_literal(ty, bytes).unwrap_or_else(|_| match ty.native_name() {
        Some(name) => format!("blob_as_{name}({})", show_blob(bytes)),
        None => show_blob(bytes),
    })
}

fn try_literal(ty: &CqlType, bytes: &[u8]) -> Outcome<String> {
    let items = || -> Outcome<Vec<String>> {
        Ok(parts::part_types(ty)
            .zip(parts::split(ty, bytes)?)
            .map(|(ty, part)| literal(ty, part))
            .collect())
    };
    Ok(match ty {
        _ if bytes.is_empty() && !matches!(ty, Ascii | Text | Blob) => {
            return Err("the value is empty".into());
        }
        List { .. } | Vector { .. } => format!("[{}]", items()?.join(", ")),
        Set { .. } => format!("{{{}}}", items()?.join(", ")),
        Tuple(_) => format!("({})", items()?.join(", ")),
        Map { .. } => format!(
            "{{{}}}",
            items()?.chunks(2).map(|entry| entry.join(": ")).collect::<Vec<_>>().join(", ")
        ),
        Udt { udt, .. } => {
            let fields = udt.fields.iter().zip(items()?);
            let fields =
                fields.map(|(field, value)| format!("{}: {value}", quote_identifier(&field.name)));
            format!("{{{}}}", fields.collect::<Vec<_>>().join(", "))
        }
        Ascii | Text | Inet | Date | Time | Timestamp => quote_string(&show(ty, bytes)?),
        Custom(class) if !matches!(form(class), Form::Opaque) => quote_string(&show(ty, bytes)?),
        Duration => Some(show(ty, bytes)?)
            .filter(|text| !text.is_empty())
            .unwrap_or_else(|| "0s".to_owned()),
        _ => show(ty, bytes)?,
    })
}

/// A value without parts as text, without quotes.
pub(crate) fn show(ty: &CqlType, bytes: &[u8]) -> Outcome<String> {
    Ok(match ty {
        Blob => show_blob(bytes),
        _ if bytes.is_empty() => String::new(),
        _ if NUMERIC.contains(ty) => {
            Number::read(ty, bytes)?.map(|number| number.to_string()).unwrap_or_default()
        }
        Ascii | Text => String::from_utf8_lossy(bytes).into_owned(),
        Boolean => (bytes != [0]).to_string(),
        Date => show_date(u32::from_be_bytes(fixed(bytes)?)),
        Time => show_time(read_long(bytes)),
        Timestamp => show_timestamp(read_long(bytes), 'T'),
        Duration => {
            show_duration(value::Duration::decode(bytes).map_err(|cause| cause.to_string())?)
        }
        Inet => show_inet(read_inet(bytes)?),
        Uuid | Timeuuid => uuid::Uuid::from_bytes(fixed(bytes)?).to_string(),
        Custom(class) => match form(class) {
            Form::Like(ty) => show(&ty, bytes)?,
            Form::Shape(shape) => shape.show(bytes)?,
            Form::Opaque => show_blob(bytes),
        },
        _ => try_literal(ty, bytes)?,
    })
}

fn show_blob(bytes: &[u8]) -> String {
    format!("0x{}", helenus_protocol::hex_digits(bytes))
}

/// How a literal of the type looks, for messages.
pub(crate) fn example(ty: &CqlType) -> &'static str {
    match ty {
        Ascii | Text => "'abc'",
        Tinyint | Smallint | Int | Bigint | Counter | Varint => "42",
        Float | Double | Decimal => "1.5",
        Boolean => "true",
        Blob | Custom(_) => "0xcafe",
        Date => "'2024-02-29'",
        Time => "'08:12:54'",
        Timestamp => "'2024-02-29 08:12:54Z'",
        Duration => "1h30m",
        Inet => "'192.0.2.1'",
        Uuid | Timeuuid => "3b1f0a00-c8d2-11ee-8000-0123456789ab, without quotes",
        List { .. } | Vector { .. } => "[a, b]",
        Set { .. } => "{a, b}",
        Map { .. } => "{key: value}",
        Tuple(_) => "(a, b), with no more fields than its type",
        Udt { .. } => "{field: value}",
    }
}
