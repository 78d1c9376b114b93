//! A cell as the text of a script. Two cells share a text only if both are NaN.

use std::fmt::Write;

use chrono::{Datelike, NaiveDate};
use helenus_protocol::CqlType;
use helenus_protocol::wire::Reader;
use num_bigint::BigInt;

/// A cell's text. Hex stands for whatever has no plainer form, or is not in its canonical one.
pub fn show(ty: &CqlType, cell: Option<&[u8]>) -> String {
    let Some(bytes) = cell else { return "null".to_owned() };
    plain(ty, bytes).unwrap_or_else(|| format!("0x{}", hex::encode(bytes)))
}

/// The size of the types that are shown, and written, as whole numbers of a fixed width.
pub(super) fn integer_width(ty: &CqlType) -> Option<usize> {
    match ty {
        CqlType::Tinyint => Some(1),
        CqlType::Smallint => Some(2),
        CqlType::Int => Some(4),
        CqlType::Bigint | CqlType::Counter | CqlType::Timestamp | CqlType::Time => Some(8),
        _ => None,
    }
}

fn plain(ty: &CqlType, bytes: &[u8]) -> Option<String> {
    match ty {
        CqlType::Text | CqlType::Ascii => str::from_utf8(bytes).ok().map(quoted),
        _ if integer_width(ty) == Some(bytes.len()) => {
            Some(BigInt::from_signed_bytes_be(bytes).to_string())
        }
        _ if bytes.is_empty() => None,
        CqlType::Varint => varint(bytes),
        CqlType::Decimal => {
            let (scale, unscaled) = bytes.split_first_chunk()?;
            Some(format!("{}e{}", varint(unscaled)?, -i64::from(i32::from_be_bytes(*scale))))
        }
        CqlType::Float => float(f32::from_be_bytes(bytes.try_into().ok()?).into(), |text| {
            text.parse::<f32>().map(f64::from).ok()
        }),
        CqlType::Double => {
            let value = f64::from_be_bytes(bytes.try_into().ok()?);
            // Only a text that is right ends the search, so an overflow on the way does not.
            float(value, |text| text.parse().ok().filter(|read| *read == value).or(Some(f64::NAN)))
        }
        CqlType::Boolean => {
            [[0], [1]].iter().position(|known| known == bytes).map(|n| (n == 1).to_string())
        }
        CqlType::Uuid | CqlType::Timeuuid => {
            uuid::Uuid::from_slice(bytes).ok().map(|id| id.to_string())
        }
        CqlType::Date => {
            let days = i32::from_be_bytes(bytes.try_into().ok()?) ^ i32::MIN;
            NaiveDate::from_epoch_days(days)
                .filter(|date| (1..=9999).contains(&date.year()))
                .map(|date| date.to_string())
        }
        _ => compound(ty, bytes),
    }
}

fn compound(ty: &CqlType, bytes: &[u8]) -> Option<String> {
    let mut reader = Reader::new(bytes);
    let mut items = Vec::new();
    let (open, close) = match ty {
        CqlType::List { .. } => ('[', ']'),
        CqlType::Set { .. } | CqlType::Map { .. } => ('{', '}'),
        CqlType::Tuple(_) | CqlType::Udt { .. } => ('(', ')'),
        _ => return None,
    };
    if ty.is_collection() {
        for _ in 0..reader.i32().ok()? {
            let parts = ty.children().map(|part| Some(show(part, reader.bytes().ok()?)));
            items.push(parts.collect::<Option<Vec<_>>>()?.join(": "));
        }
    } else {
        for field in ty.children() {
            if !reader.is_empty() {
                items.push(show(field, reader.bytes().ok()?));
            }
        }
    }
    reader.is_empty().then(|| format!("{open}{}{close}", items.join(", ")))
}

fn varint(bytes: &[u8]) -> Option<String> {
    let number = BigInt::from_signed_bytes_be(bytes);
    (number.to_signed_bytes_be() == bytes).then(|| number.to_string())
}

/// The fewest digits that `read` turns back into `value`, laid out as Python does. `None` if a
/// shorter try overflows.
fn float(value: f64, read: impl Fn(&str) -> Option<f64>) -> Option<String> {
    if !value.is_finite() {
        return Some(value.to_string().to_lowercase());
    }
    let mut tries = (0..17).map(|decimals| format!("{value:.decimals$e}"));
    let text =
        tries.find(|text| read(text).is_some_and(|read| read == value || read.is_infinite()))?;
    read(&text).filter(|read| read.is_finite())?;
    let text = format!("{:?}", text.parse::<f64>().ok()?);
    Some(match text.split_once('e') {
        Some((digits, exponent)) => format!("{digits}e{:+03}", exponent.parse::<i32>().ok()?),
        None => text,
    })
}

/// A string as Python writes it.
fn quoted(text: &str) -> String {
    let quote = if text.contains('\'') && !text.contains('"') { '"' } else { '\'' };
    let mut out = String::from(quote);
    for c in text.chars() {
        // Behind a letter, Rust too escapes only what cannot be printed.
        let is_printable =
            !format!("a{c}").escape_debug().to_string().starts_with("a\\u") && c != '\0';
        _ = match u32::from(c) {
            _ if c == quote || c == '\\' => write!(out, "\\{c}"),
            _ if is_printable && c.is_control() => write!(out, "{}", c.escape_default()),
            _ if is_printable => write!(out, "{c}"),
            code @ ..0x100 => write!(out, "\\x{code:02x}"),
            code @ ..0x1_0000 => write!(out, "\\u{code:04x}"),
            code => write!(out, "\\U{code:08x}"),
        };
    }
    out.push(quote);
    out
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cells_are_shown_as_python_shows_them() {
        let double = |value: f64| show(&CqlType::Double, Some(&value.to_be_bytes()));
        assert_eq!(
            [1e16, 1e15, 1e-5, -0.0].map(double),
            ["1e+16", "1000000000000000.0", "1e-05", "-0.0"]
        );
        assert_eq!(double(f64::MAX), "1.7976931348623157e+308");
        assert_eq!(show(&CqlType::Float, Some(&0.1_f32.to_be_bytes())), "0.1");
        assert_eq!(
            show(&CqlType::Text, Some("it's\n\0é\u{a0}".as_bytes())),
            r#""it's\n\x00é\xa0""#
        );
        assert_eq!(show(&CqlType::Varint, Some(&[0, 1])), "0x0001");
    }
}
