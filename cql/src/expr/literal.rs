//! The values of literals that have parts.

use bytes::Bytes;
use helenus_protocol::CqlType;

use super::tree::Place;
use super::{Outcome, Value, parts};

/// The value of a literal with these items.
pub(super) fn assemble(ty: &CqlType, items: Vec<Value>, place: Place) -> Outcome<Value> {
    if place == Place::Value && items.contains(&Value::Unset) && !ty.is_multi_cell() {
        return Err(format!("part of a {ty} cannot be left unset; bind a value"));
    } else if place == Place::Value && ty.is_collection() && items.contains(&Value::Null) {
        return Err("a collection cannot hold a null".into());
    }
    let parts: Vec<_> = items.into_iter().map(unset_as_empty).collect();
    parts::join(ty, &parts).map(|bytes| Value::Bytes(bytes.into()))
}

pub(super) fn unset_as_empty(value: Value) -> Option<Bytes> {
    if value == Value::Unset { Some(Bytes::new()) } else { value.into_bytes() }
}
