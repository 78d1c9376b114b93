//! `SELECT JSON` and `to_json`.

use std::fmt::Write;

use helenus_protocol::CqlType::{self, *};

use crate::expr::custom::{Form, form};
use crate::expr::number::{NUMERIC, Number, read_long};
use crate::expr::text::{show, show_timestamp};
use crate::expr::{Outcome, parts};

/// The object that `SELECT JSON` gives for a row's names, types and values.
pub fn row<'a>(
    columns: impl IntoIterator<Item = (&'a str, &'a CqlType, Option<&'a [u8]>)>,
) -> String {
    let mut out = String::new();
    write_list(['{', '}'], columns, &mut out, |(name, ty, value), out| {
        // A name with capitals keeps its quotes, so that `INSERT JSON` reads it back.
        let keeps_quotes = name.to_lowercase() != name;
        write_string(&if keeps_quotes { format!("\"{name}\"") } else { name.to_owned() }, out);
        out.push_str(": ");
        write_value(ty, value, out);
    });
    out
}

/// A value that has no text, because it is beyond a limit, is written as the blob of its bytes.
pub(crate) fn write_value(ty: &CqlType, bytes: Option<&[u8]>, out: &mut String) {
    match bytes {
        None => out.push_str("null"),
        Some(bytes) => {
            write_bytes(ty, bytes, out).unwrap_or_else(|_| write_value(&Blob, Some(bytes), out))
        }
    }
}

fn write_bytes(ty: &CqlType, bytes: &[u8], out: &mut String) -> Outcome<()> {
    let padded_parts =
        || Ok::<_, String>(parts::split(ty, bytes)?.into_iter().chain(std::iter::repeat(None)));
    let write_part = |(ty, part), out: &mut String| write_value(ty, part, out);
    match ty {
        Tuple(types) => write_list(['[', ']'], types.iter().zip(padded_parts()?), out, write_part),
        Udt { udt, .. } => {
            *out += &row(udt
                .fields
                .iter()
                .zip(padded_parts()?)
                .map(|(field, part)| (&*field.name, &field.ty, part)));
        }
        List { .. } | Set { .. } | Vector { .. } => {
            write_list(
                ['[', ']'],
                parts::part_types(ty).zip(parts::split(ty, bytes)?),
                out,
                write_part,
            );
        }
        Map { key, value, .. } => {
            write_list(['{', '}'], parts::split(ty, bytes)?.chunks(2), out, |entry, out| {
                write_key(key, entry[0], out);
                write_value(value, entry[1], out);
            })
        }
        Custom(class) if let Form::Like(ty) = form(class) => write_bytes(&ty, bytes, out)?,
        _ if bytes.is_empty() => write_string(&show(ty, bytes)?, out),
        Float | Double if Number::read(ty, bytes)?.is_some_and(|number| !number.is_finite()) => {
            out.push_str("null")
        }
        _ if *ty == Boolean || NUMERIC.contains(ty) => *out += &show(ty, bytes)?,
        Timestamp => write_string(&show_timestamp(read_long(bytes), ' '), out),
        _ => write_string(&show(ty, bytes)?, out),
    }
    Ok(())
}

/// A key that is no string is put in one.
fn write_key(ty: &CqlType, key: Option<&[u8]>, out: &mut String) {
    let mut json = String::new();
    write_value(ty, key, &mut json);
    if json.starts_with('"') {
        out.push_str(&json)
    } else {
        write_string(&json, out)
    }
    out.push_str(": ");
}

fn write_list<T>(
    [open, close]: [char; 2],
    items: impl IntoIterator<Item = T>,
    out: &mut String,
    write: impl Fn(T, &mut String),
) {
    out.push(open);
    for (index, item) in items.into_iter().enumerate() {
        out.push_str(if index > 0 { ", " } else { "" });
        write(item, out);
    }
    out.push(close);
}

/// Unlike `serde_json`, Cassandra writes the digits of an escape in capitals.
fn write_string(text: &str, out: &mut String) {
    out.push('"');
    for character in text.chars() {
        match character {
            '"' | '\\' => out.extend(['\\', character]),
            '\u{8}' => out.push_str("\\b"),
            '\u{c}' => out.push_str("\\f"),
            '\n' => out.push_str("\\n"),
            '\r' => out.push_str("\\r"),
            '\t' => out.push_str("\\t"),
            ..' ' => _ = write!(out, "\\u{:04X}", u32::from(character)),
            _ => out.push(character),
        }
    }
    out.push('"');
}
