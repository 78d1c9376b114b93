//! Writing and reading the elements of lists, sets, vectors and maps.

use helenus_protocol::value::{Elements, Entries, VectorElements};
use helenus_protocol::wire::Write;

use super::sort::sort;
use super::tuple::blame;
use crate::value::{CqlType, Decode, Encode, ValueError, Written, cell, check};

/// Appends a list, a set or a vector.
#[inline]
pub(super) fn put_slice<T: Encode>(
    items: &[T],
    ty: &CqlType,
    out: &mut Vec<u8>,
) -> Result<Written, ValueError> {
    match ty {
        CqlType::Vector { element, dimensions } => put_vector(items, element, *dimensions, out),
        _ => put_elements(items.iter(), ty, out),
    }
}

/// Appends a list or a set.
pub(super) fn put_elements<'a, T: Encode + 'a>(
    items: impl ExactSizeIterator<Item = &'a T>,
    ty: &CqlType,
    out: &mut Vec<u8>,
) -> Result<Written, ValueError> {
    let (CqlType::List { element, .. } | CqlType::Set { element, .. }) = ty else {
        return Err(check::differ(ty));
    };
    let start = out.len();
    out.i32(cell::length(items.len())?);
    for (index, item) in items.enumerate() {
        put_part(item, element, out).map_err(|error| blame(error, index))?;
    }
    if matches!(ty, CqlType::Set { .. }) {
        sort(element, false, start, out)?;
    }
    Ok(Written::Bytes)
}

/// Appends a map.
pub(in crate::value) fn put_entries<'a, K: Encode + 'a, V: Encode + 'a>(
    entries: impl ExactSizeIterator<Item = (&'a K, &'a V)>,
    ty: &CqlType,
    out: &mut Vec<u8>,
) -> Result<Written, ValueError> {
    let CqlType::Map { key: key_type, value: value_type, .. } = ty else {
        return Err(check::differ(ty));
    };
    let start = out.len();
    out.i32(cell::length(entries.len())?);
    for (key, value) in entries {
        put_part(key, key_type, out).map_err(|error| error.within("a key"))?;
        put_part(value, value_type, out).map_err(|error| error.within("a value"))?;
    }
    sort(key_type, true, start, out).map(|()| Written::Bytes)
}

#[inline]
fn put_part(part: &impl Encode, ty: &CqlType, out: &mut Vec<u8>) -> Result<(), ValueError> {
    present(cell::put(out, |out| part.encode(ty, out))?)
}

#[inline]
fn present(written: Written) -> Result<(), ValueError> {
    match written {
        Written::Bytes => Ok(()),
        _ => Err(ValueError::absent("collections and vectors hold no null or unset; leave it out")),
    }
}

fn put_vector<T: Encode>(
    items: &[T],
    element: &CqlType,
    dimensions: u32,
    out: &mut Vec<u8>,
) -> Result<Written, ValueError> {
    if items.len() != dimensions as usize {
        let given = items.len();
        return Err(ValueError::invalid(format_args!(
            "it has {given} elements; give {dimensions}"
        )));
    }
    if !T::encode_packed(items, out) {
        for (index, item) in items.iter().enumerate() {
            put_dimension(item, element, out).map_err(|error| blame(error, index))?;
        }
    }
    Ok(Written::Bytes)
}

fn put_dimension(item: &impl Encode, ty: &CqlType, out: &mut Vec<u8>) -> Result<(), ValueError> {
    let start = out.len();
    present(item.encode(ty, out)?)?;
    let size = out.len() - start;
    match ty.bare_size() {
        Some(bare) if bare == size => Ok(()),
        Some(_) => Err(ValueError::absent("this vector holds no empty value; give a real one")),
        None => {
            // The length's own size depends on it, so it is written last and moved to the front.
            out.unsigned_vint(size as u64);
            out[start..].rotate_left(size);
            Ok(())
        }
    }
}

/// Reads a list, a set or a vector.
#[inline]
pub(super) fn get_vec<'a, T: Decode<'a>>(
    ty: &CqlType,
    bytes: &'a [u8],
) -> Result<Vec<T>, ValueError> {
    let CqlType::Vector { element, dimensions } = ty else {
        return get_elements(ty, bytes, Vec::with_capacity, Vec::push);
    };
    if let Some(items) = T::decode_packed(bytes, *dimensions as usize) {
        return Ok(items);
    }
    let mut parts = VectorElements::new(element, *dimensions, bytes).map_err(malformed(bytes))?;
    let mut items = Vec::with_capacity(capacity::<T>(parts.len()));
    for (index, part) in parts.by_ref().enumerate() {
        let item = T::decode(element, part.map_err(ValueError::malformed)?);
        items.push(item.map_err(|error| blame(error, index))?);
    }
    parts.finish().map(|()| items).map_err(ValueError::malformed)
}

/// Reads a list or a set into the collection that `make` gives for a capacity.
#[inline]
pub(super) fn get_elements<'a, T: Decode<'a>, C, Ignored>(
    ty: &CqlType,
    bytes: &'a [u8],
    make: impl FnOnce(usize) -> C,
    add: impl Fn(&mut C, T) -> Ignored,
) -> Result<C, ValueError> {
    let (CqlType::List { element, .. } | CqlType::Set { element, .. }) = ty else {
        return Err(check::differ(ty));
    };
    let mut parts = Elements::new(bytes).map_err(malformed(bytes))?;
    let mut items = make(capacity::<T>(parts.len()));
    for (index, part) in parts.by_ref().enumerate() {
        let item = cell::decode(element, part.map_err(ValueError::malformed)?);
        add(&mut items, item.map_err(|error| blame(error, index))?);
    }
    parts.finish().map(|()| items).map_err(ValueError::malformed)
}

/// Reads a map into the collection that `make` gives for a capacity.
#[inline]
pub(in crate::value) fn get_entries<'a, K: Decode<'a>, V: Decode<'a>, C, Ignored>(
    ty: &CqlType,
    bytes: &'a [u8],
    make: impl FnOnce(usize) -> C,
    add: impl Fn(&mut C, K, V) -> Ignored,
) -> Result<C, ValueError> {
    let CqlType::Map { key: key_type, value: value_type, .. } = ty else {
        return Err(check::differ(ty));
    };
    let mut parts = Entries::new(bytes).map_err(malformed(bytes))?;
    let mut entries = make(capacity::<(K, V)>(parts.len()));
    for part in parts.by_ref() {
        let (key, value) = part.map_err(ValueError::malformed)?;
        let key = cell::decode(key_type, key).map_err(|error| error.within("a key"))?;
        let value = cell::decode(value_type, value).map_err(|error| error.within("a value"))?;
        add(&mut entries, key, value);
    }
    parts.finish().map(|()| entries).map_err(ValueError::malformed)
}

/// Room for `count` items, up to a megabyte: a Rust value can be far larger than its bytes.
#[inline]
fn capacity<T>(count: usize) -> usize {
    count.min((1 << 20) / size_of::<T>().max(1))
}

/// For a collection that does not start as one should, which an empty value does not.
#[inline]
fn malformed(bytes: &[u8]) -> impl Fn(helenus_protocol::Malformed) -> ValueError {
    move |cause| {
        if bytes.is_empty() { ValueError::length(bytes) } else { ValueError::malformed(cause) }
    }
}
