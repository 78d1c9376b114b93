//! Which types can take over the cells of a dropped column.

use std::sync::Arc;

use helenus_protocol::CqlType;
use helenus_protocol::CqlType::*;

use crate::expr::{reads, sorts};

/// Whether cells written as `old` are laid out as `new` expects, and are valid values of it.
pub(super) fn stores_like(new: &CqlType, old: &CqlType) -> bool {
    if new.is_multi_cell() != old.is_multi_cell() || new.bare_size() != old.bare_size() {
        return false;
    }
    match (new, old) {
        (Blob, _) => !old.is_collection(),
        (List { element: new, .. }, List { element: old, .. }) => stores_like(new, old),
        (Map { key, value, .. }, Map { key: old_key, value: old_value, .. }) => {
            sorts(key, old_key) && stores_like(value, old_value)
        }
        _ => reads(new, old),
    }
}

/// The type with tuples for its UDTs, which lets it outlive them. Cassandra does not look into vectors.
pub(super) fn without_udts(ty: &CqlType) -> CqlType {
    match ty {
        Udt { .. } => Tuple(ty.children().map(without_udts).collect()),
        Vector { .. } => ty.clone(),
        _ => map_parts(ty, &without_udts),
    }
}

/// The same collection, tuple or vector of other parts. Any other type stays as it is.
pub(crate) fn map_parts(ty: &CqlType, change: &dyn Fn(&CqlType) -> CqlType) -> CqlType {
    let part = |part: &CqlType| Arc::new(change(part));
    match ty {
        List { element, frozen } => List { element: part(element), frozen: *frozen },
        Set { element, frozen } => Set { element: part(element), frozen: *frozen },
        Map { key, value, frozen } => Map { key: part(key), value: part(value), frozen: *frozen },
        Tuple(fields) => Tuple(fields.iter().map(change).collect()),
        Vector { element, dimensions } => {
            Vector { element: part(element), dimensions: *dimensions }
        }
        other => other.clone(),
    }
}
