//! Functions of a whole collection.

use super::aggregate::{Accumulator, Aggregate};
use super::{Arguments, Computed, computed};
use crate::expr::parts;

/// The keys of a map, or from 1 on its values.
pub(super) fn map_parts(first: usize, arguments: &Arguments<'_>) -> Computed {
    let Some(map) = arguments.bytes(0) else { return Ok(None) };
    let chosen: Vec<_> =
        parts::split(arguments.ty(0), map)?.into_iter().skip(first).step_by(2).collect();
    computed(parts::join(arguments.returns(), &chosen)?)
}

/// A collection's bytes start with its size as an `int`.
pub(super) fn count(arguments: &Arguments<'_>) -> Computed {
    arguments.bytes(0).and_then(|bytes| bytes.get(..4)).map_or(Ok(None), computed)
}

pub(super) fn fold(aggregate: Aggregate, arguments: &Arguments<'_>) -> Computed {
    let Some(collection) = arguments.bytes(0) else { return Ok(None) };
    let mut accumulator = Accumulator::new(aggregate, arguments.returns().clone());
    for element in parts::split(arguments.ty(0), collection)?.into_iter().flatten() {
        accumulator.add(collection.slice_ref(element))?;
    }
    accumulator.finish()
}
