//! `SELECT JSON` and `to_json`.

use std::fmt::Write;

use helenus_protocol::CqlType::{self, *};
use helenus_protocol::ServerError;

use crate::expr::custom::{Form, form};
use crate::expr::number::{NUMERIC, Number, read_long};
use crate::expr::text::{show, show_timestamp};
use crate::expr::{Outcome, budget, parts};

type Member<'a> = (&'a str, &'a CqlType, Option<&'a [u8]>);

/// The object that `SELECT JSON` gives for a row's names, types and values.
pub fn row<'a>(columns: impl IntoIterator<Item = Member<'a>>) -> Result<String, ServerError> {
    let mut out = String::new();
    write_object(columns, &mut out).map_err(ServerError::invalid)?;
    Ok(out)
}

fn write_object<'a>(
    members: impl IntoIterator<Item = Member<'a>>,
    out: &mut String,
) -> Outcome<()> {
    write_list(['{', '}'], members, out, |(name, ty, value), out| {
        // A name with capitals keeps its quotes, so that `INSERT JSON` reads it back.
        let keeps_quotes = name.to_lowercase() != name;
        write_string(&if keeps_quotes { format!("\"{name}\"") } else { name.to_owned() }, out);
        out.push_str(": ");
        write_value(ty, value, out)
    })
}

/// A value that has no text, because it is beyond a limit, is written as the blob of its bytes.
pub(crate) fn write_value(ty: &CqlType, bytes: Option<&[u8]>, out: &mut String) -> Outcome<()> {
    match bytes {
        None => out.push_str("null"),
        Some(bytes)
            if ty.child(0).is_some()
                && let Ok(parts) = parts::split(ty, bytes) =>
        {
            write_parts(ty, parts, out)?;
        }
        Some(bytes) => write_plain(ty, bytes, out).or_else(|_| write_plain(&Blob, bytes, out))?,
    }
    budget::check_size(out.len())
}

fn write_parts(ty: &CqlType, parts: Vec<Option<&[u8]>>, out: &mut String) -> Outcome<()> {
    let padded = parts.iter().copied().chain(std::iter::repeat(None));
    let write_part = |(ty, part), out: &mut String| write_value(ty, part, out);
    match ty {
        Tuple(types) => write_list(['[', ']'], types.iter().zip(padded), out, write_part),
        Udt { udt, .. } => {
            let fields = udt.fields.iter().zip(padded);
            write_object(fields.map(|(field, part)| (&*field.name, &field.ty, part)), out)
        }
        Map { key, value, .. } => write_list(['{', '}'], parts.chunks(2), out, |entry, out| {
            write_key(key, entry[0], out)?;
            write_value(value, entry[1], out)
        }),
        _ => write_list(
            ['[', ']'],
            parts::part_types(ty).zip(parts.iter().copied()),
            out,
            write_part,
        ),
    }
}

fn write_plain(ty: &CqlType, bytes: &[u8], out: &mut String) -> Outcome<()> {
    match ty {
        _ if ty.child(0).is_some() => return Err("the parts are malformed".into()),
        Custom(class) if let Form::Like(ty) = form(class) => write_plain(&ty, bytes, out)?,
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
fn write_key(ty: &CqlType, key: Option<&[u8]>, out: &mut String) -> Outcome<()> {
    let start = out.len();
    write_value(ty, key, out)?;
    if !out[start..].starts_with('"') {
        write_string(&out.split_off(start), out);
    }
    out.push_str(": ");
    Ok(())
}

fn write_list<T>(
    [open, close]: [char; 2],
    items: impl IntoIterator<Item = T>,
    out: &mut String,
    write: impl Fn(T, &mut String) -> Outcome<()>,
) -> Outcome<()> {
    out.push(open);
    for (index, item) in items.into_iter().enumerate() {
        out.push_str(if index > 0 { ", " } else { "" });
        write(item, out)?;
    }
    out.push(close);
    Ok(())
}

/// Unlike `serde_json`, Cassandra writes the digits of an escape in capitals.
fn write_string(text: &str, out: &mut String) {
    out.push('"');
    for character in text.chars() {
        match character {
            '"' => out.push_str("\\\""),
            '\\' => out.push_str("\\\\"),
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
