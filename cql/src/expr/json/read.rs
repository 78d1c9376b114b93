//! `INSERT JSON` and `from_json`.
//!
//! JSON is taken apart one level at a time, as far as the type goes, so numbers keep their text and depth costs no
//! stack.

use std::collections::BTreeMap;

use helenus_protocol::CqlType::{self, *};
use helenus_protocol::ServerError;
use serde_json::value::RawValue;

use crate::expr::custom::{Form, form};
use crate::expr::number::{NUMERIC, Number};
use crate::expr::{Outcome, Value, budget, parts, text};
use crate::schema::{ColumnId, Table};
use crate::{Diagnostic, excerpt};

/// The columns that the object of an `INSERT JSON` names, with their values.
pub fn columns(json: &str, table: &Table) -> Result<Vec<(ColumnId, Value)>, ServerError> {
    let members = first_value(json).and_then(named_members);
    let members = members
        .map_err(|cause| ServerError::invalid(format!("the row is not a JSON object: {cause}")))?;
    let column = |(name, json): (String, &str)| {
        let Some(column) = table.column(&name) else {
            let unknown = Diagnostic::invalid(
                Default::default(),
                format!("the JSON names no column of {table} with {name:?}"),
            );
            return Err(unknown
                .suggest(&name, table.columns().iter().map(|column| &column.name))
                .message);
        };
        let bytes = nullable(&column.ty, json);
        let bytes = bytes
            .map_err(|cause| format!("invalid JSON for {name} of type {}: {cause}", column.ty))?;
        Ok((column.id, bytes.map(Into::into).into()))
    };
    members.into_iter().map(column).collect::<Outcome<_>>().map_err(ServerError::invalid)
}

/// The value of `ty` that a JSON text holds.
pub(crate) fn document(ty: &CqlType, json: &str) -> Outcome<Option<Vec<u8>>> {
    nullable(ty, first_value(json)?)
}

/// Cassandra ignores whatever follows.
fn first_value(json: &str) -> Outcome<&str> {
    let first = serde_json::Deserializer::from_str(json).into_iter::<&RawValue>().next();
    first.ok_or("the text is empty")?.map(RawValue::get).map_err(|error| error.to_string())
}

fn nullable(ty: &CqlType, json: &str) -> Outcome<Option<Vec<u8>>> {
    (json != "null").then(|| value(ty, json)).transpose()
}

fn value(ty: &CqlType, json: &str) -> Outcome<Vec<u8>> {
    match ty {
        _ if json.starts_with('"') => {
            string(ty, &serde_json::from_str::<String>(json).map_err(|e| e.to_string())?)
        }
        _ if ty.child(0).is_some() => parts::join(ty, &compound(ty, json)?),
        Boolean if matches!(json, "true" | "false") => text::parse(ty, json),
        Custom(class) if let Form::Like(ty) = form(class) => value(&ty, json),
        _ if json.starts_with(|c: char| c == '-' || c.is_ascii_digit()) => number(ty, json),
        _ => Err(unexpected(json)),
    }
}

/// Every type can be given as a string: a compound one as a string that holds its JSON.
fn string(ty: &CqlType, string: &str) -> Outcome<Vec<u8>> {
    let is_bytes =
        *ty == Blob || matches!(ty, Custom(class) if matches!(form(class), Form::Opaque));
    match ty {
        _ if ty.child(0).is_some() => parts::join(ty, &compound(ty, first_value(string)?)?),
        _ if is_bytes => {
            text::parse(&Blob, string.strip_prefix("0x").ok_or("a blob starts with 0x")?)
        }
        Varint if string.is_empty() => Err(unexpected("\"\"")),
        _ => text::parse(ty, string),
    }
}

/// A number with a point or an exponent passes through a double.
fn number(ty: &CqlType, json: &str) -> Outcome<Vec<u8>> {
    let is_whole = !json.contains(['.', 'e', 'E']);
    let double = || Number::Double(json.parse().unwrap_or(f64::NAN));
    match ty {
        Timestamp if is_whole && json.parse::<i32>().is_ok() => {
            Err("put milliseconds this small in quotes".into())
        }
        Timestamp if is_whole => text::parse(ty, json),
        _ if is_whole && NUMERIC.contains(ty) => {
            text::parse(ty, if json == "-0" { "0" } else { json })
        }
        Float | Double | Decimal => double().write(ty).map(Vec::from),
        _ => Err(unexpected(json)),
    }
}

fn compound(ty: &CqlType, json: &str) -> Outcome<Vec<Option<Vec<u8>>>> {
    match ty {
        Map { key, value: value_type, .. } => {
            let entry = |(name, json): (String, &str)| {
                [string(key, &name).map(Some), value(value_type, json).map(Some)]
            };
            budget::collect(members(json)?.into_iter().flat_map(entry))
        }
        Udt { udt, .. } => {
            let mut members = named_members(json)?;
            let fields = udt
                .fields
                .iter()
                .map(|field| nullable(&field.ty, members.remove(&*field.name).unwrap_or("null")));
            let fields = budget::collect(fields);
            members
                .keys()
                .next()
                .map_or(fields, |name| Err(format!("type {} has no field {name:?}", udt.name)))
        }
        _ => {
            let items: Vec<&RawValue> = serde_json::from_str(json).map_err(|_| unexpected(json))?;
            let wanted = match ty {
                Tuple(fields) => fields.len(),
                Vector { dimensions, .. } => *dimensions as usize,
                _ => items.len(),
            };
            if items.len() != wanted {
                return Err(format!("expected {wanted} elements, not {}", items.len()));
            }
            let item = |(part, json): (&CqlType, &RawValue)| match ty {
                Tuple(_) => nullable(part, json.get()),
                _ => value(part, json.get()).map(Some),
            };
            budget::collect(parts::part_types(ty).zip(items).map(item))
        }
    }
}

fn members(json: &str) -> Outcome<BTreeMap<String, &str>> {
    let members: BTreeMap<String, &RawValue> =
        serde_json::from_str(json).map_err(|_| unexpected(json))?;
    Ok(members.into_iter().map(|(name, json)| (name, json.get())).collect())
}

/// Keys are identifiers: folded unless they hold quotes. One that needed either wins over its plain twin.
fn named_members(json: &str) -> Outcome<BTreeMap<String, &str>> {
    let mut named = BTreeMap::new();
    for (key, json) in members(json)? {
        let quoted = key.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
        match quoted.map_or_else(|| key.to_lowercase(), str::to_owned) {
            name if name == key => _ = named.entry(name).or_insert(json),
            name => _ = named.insert(name, json),
        }
    }
    Ok(named)
}

fn unexpected(json: &str) -> String {
    format!("{} does not fit there", excerpt(json))
}
