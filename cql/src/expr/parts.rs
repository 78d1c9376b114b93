//! Collections, tuples, UDTs and vectors alike as a row of parts, in which a map's keys and values alternate.

use helenus_protocol::value::{self, Elements, Entries, Fields, VectorElements};
use helenus_protocol::wire::Write;
use helenus_protocol::{CqlType, Malformed};

use super::Outcome;

/// The parts of a value. A tuple or UDT may have fewer than its type.
pub(super) fn split<'a>(ty: &CqlType, bytes: &'a [u8]) -> Outcome<Vec<Option<&'a [u8]>>> {
    let parts: Result<_, Malformed> = match ty {
        CqlType::List { .. } | CqlType::Set { .. } => {
            Elements::new(bytes).and_then(Iterator::collect)
        }
        CqlType::Map { .. } => Entries::new(bytes).and_then(|entries| {
            entries
                .map(|entry| entry.map(<[_; 2]>::from))
                .collect::<Result<Vec<_>, _>>()
                .map(Vec::into_flattened)
        }),
        CqlType::Vector { element, dimensions } => VectorElements::new(element, *dimensions, bytes)
            .and_then(|elements| elements.map(|element| element.map(Some)).collect()),
        _ => Fields::new(bytes).take(ty.children().count()).collect(),
    };
    parts.map_err(|cause| cause.to_string())
}

/// The value with these parts. Sets and maps are sorted; of equal keys the first stays, with the last one's value.
pub(super) fn join<B: AsRef<[u8]>>(ty: &CqlType, parts: &[Option<B>]) -> Outcome<Vec<u8>> {
    let mut out = Vec::new();
    let slices = || parts.iter().map(|part| part.as_ref().map(B::as_ref));
    let present =
        || slices().collect::<Option<Vec<_>>>().ok_or("a collection or vector cannot hold a null");
    match ty {
        CqlType::Set { element, .. } => {
            let entries = sorted(element, present()?.into_iter().map(|element| (element, ())));
            value::write_elements(entries.into_iter().map(|(element, ())| element), &mut out);
        }
        CqlType::Map { key, .. } => {
            value::write_entries(
                sorted(key, present()?.chunks_exact(2).map(|pair| (pair[0], pair[1]))),
                &mut out,
            );
        }
        CqlType::Vector { element, .. } => {
            for bytes in present()? {
                if bytes.is_empty() && !has_empty_value(element) {
                    return Err("a vector cannot hold an empty value".into());
                }
                value::write_vector_element(element, bytes, &mut out);
            }
        }
        CqlType::List { .. } => {
            out.i32(parts.len().try_into().unwrap_or(i32::MAX));
            value::write_fields(slices(), &mut out);
        }
        _ => value::write_fields(slices(), &mut out),
    }
    Ok(out)
}

fn sorted<'a, V>(ty: &CqlType, entries: impl Iterator<Item = (&'a [u8], V)>) -> Vec<(&'a [u8], V)> {
    let mut by_key = std::collections::BTreeMap::new();
    for (key, value) in entries {
        let order = value::sort_key(ty, key);
        let first = by_key.remove(&order).map_or(key, |(first, _)| first);
        by_key.insert(order, (first, value));
    }
    by_key.into_values().collect()
}

/// The type of each part in turn. That of a collection or vector never ends.
pub(super) fn part_types(ty: &CqlType) -> impl Iterator<Item = &CqlType> {
    let period = if has_fields(ty) { usize::MAX } else { width(ty) };
    (0..).map_while(move |index| ty.child(index % period))
}

/// How many parts make one element.
pub(super) fn width(ty: &CqlType) -> usize {
    if matches!(ty, CqlType::Map { .. }) { 2 } else { 1 }
}

/// The type of a map's values, or of the elements of a list, set or vector.
pub(super) fn element_type(ty: &CqlType) -> Option<&CqlType> {
    ty.child(width(ty) - 1).filter(|_| !has_fields(ty))
}

pub(super) fn has_fields(ty: &CqlType) -> bool {
    matches!(ty, CqlType::Tuple(_) | CqlType::Udt { .. })
}

/// Whether no bytes at all are a proper value of the type, and not a leftover of Thrift.
pub(super) fn has_empty_value(ty: &CqlType) -> bool {
    has_fields(ty) || matches!(ty, CqlType::Ascii | CqlType::Text | CqlType::Blob)
}
