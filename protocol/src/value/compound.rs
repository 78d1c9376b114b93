//! The parts of collections, tuples, UDTs and vectors.
//!
//! Each reader has checked its count against the bytes that it holds, so `len()` is safe to
//! allocate for.

use crate::CqlType;
use crate::wire::{Malformed, Reader, Result, Write};

/// The elements of a list or set. A null element is `None`.
#[derive(Clone, Debug)]
pub struct Elements<'a> {
    reader: Reader<'a>,
    left: usize,
}

impl<'a> Elements<'a> {
    /// Starts on a list's or set's bytes.
    #[inline]
    pub fn new(bytes: &'a [u8]) -> Result<Self> {
        Self::in_groups(bytes, 1)
    }

    #[inline]
    fn in_groups(bytes: &'a [u8], group: usize) -> Result<Self> {
        let mut reader = Reader::new(bytes);
        let count = reader.count()?;
        if count > reader.rest().len() / 4 / group {
            return Err(too_many(count, bytes));
        }
        Ok(Self { reader, left: count * group })
    }

    /// Fails if bytes follow the elements read so far.
    #[inline]
    pub fn finish(&self) -> Result<()> {
        self.reader.finish()
    }
}

#[cold]
fn too_many(count: usize, bytes: &[u8]) -> Malformed {
    Malformed::new(format!("{} bytes cannot hold {count} elements", bytes.len()))
}

impl<'a> Iterator for Elements<'a> {
    type Item = Result<Option<&'a [u8]>>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        self.left = self.left.checked_sub(1)?;
        Some(self.reader.bytes())
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.left, Some(self.left))
    }
}

impl ExactSizeIterator for Elements<'_> {}

/// The keys and values of a map.
#[derive(Clone, Debug)]
pub struct Entries<'a>(Elements<'a>);

impl<'a> Entries<'a> {
    /// Starts on a map's bytes.
    #[inline]
    pub fn new(bytes: &'a [u8]) -> Result<Self> {
        Elements::in_groups(bytes, 2).map(Self)
    }

    /// Fails if bytes follow the entries read so far.
    #[inline]
    pub fn finish(&self) -> Result<()> {
        self.0.finish()
    }
}

impl<'a> Iterator for Entries<'a> {
    type Item = Result<(Option<&'a [u8]>, Option<&'a [u8]>)>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let (key, value) = (self.0.next()?, self.0.next()?);
        Some(key.and_then(|key| Ok((key, value?))))
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.0.left / 2, Some(self.0.left / 2))
    }
}

impl ExactSizeIterator for Entries<'_> {}

/// The elements of a list or set that is known to be valid. Nulls are left out.
#[inline]
pub fn elements(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    Elements::new(bytes).into_iter().flatten().map_while(Result::ok).flatten()
}

/// The keys and values of a map that is known to be valid. Entries with a null are left out.
#[inline]
pub fn entries(bytes: &[u8]) -> impl Iterator<Item = (&[u8], &[u8])> {
    Entries::new(bytes)
        .into_iter()
        .flatten()
        .map_while(Result::ok)
        .filter_map(|(key, value)| key.zip(value))
}

/// The fields that a tuple or UDT value holds, which may be fewer than its type has.
#[derive(Clone, Debug)]
pub struct Fields<'a>(Reader<'a>);

impl<'a> Fields<'a> {
    /// Starts on a tuple's or UDT's bytes.
    #[inline]
    pub fn new(bytes: &'a [u8]) -> Self {
        Self(Reader::new(bytes))
    }

    /// The next field, which is null once the value has ended.
    #[inline]
    pub fn next_or_null(&mut self) -> Result<Option<&'a [u8]>> {
        self.next().unwrap_or(Ok(None))
    }
}

impl<'a> Iterator for Fields<'a> {
    type Item = Result<Option<&'a [u8]>>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        (!self.0.is_empty()).then(|| self.0.bytes().inspect_err(|_| self.0 = Reader::new(&[])))
    }
}

/// The elements of a vector, none of which can be null.
#[derive(Clone, Debug)]
pub struct VectorElements<'a> {
    reader: Reader<'a>,
    left: usize,
    bare_size: Option<usize>,
}

impl<'a> VectorElements<'a> {
    /// Starts on the bytes of a `vector<element, dimensions>`.
    #[inline]
    pub fn new(element: &CqlType, dimensions: u32, bytes: &'a [u8]) -> Result<Self> {
        let (left, bare_size) = (dimensions as usize, element.bare_size());
        if left.saturating_mul(bare_size.unwrap_or(1)) > bytes.len() {
            return Err(too_many(left, bytes));
        }
        Ok(Self { reader: Reader::new(bytes), left, bare_size })
    }

    /// Fails if bytes follow the elements read so far.
    #[inline]
    pub fn finish(&self) -> Result<()> {
        self.reader.finish()
    }
}

impl<'a> Iterator for VectorElements<'a> {
    type Item = Result<&'a [u8]>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        self.left = self.left.checked_sub(1)?;
        let size = match self.bare_size {
            Some(size) => Ok(size),
            None => self.reader.unsigned_vint().map(|size| size.try_into().unwrap_or(usize::MAX)),
        };
        Some(size.and_then(|size| self.reader.take(size)))
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.left, Some(self.left))
    }
}

impl ExactSizeIterator for VectorElements<'_> {}

/// Appends a list or set.
pub fn write_elements<B: AsRef<[u8]>>(elements: impl IntoIterator<Item = B>, out: &mut Vec<u8>) {
    write_counted(elements, out, |element, out| out.bytes(Some(element.as_ref())));
}

/// Appends a map.
pub fn write_entries<K: AsRef<[u8]>, V: AsRef<[u8]>>(
    entries: impl IntoIterator<Item = (K, V)>,
    out: &mut Vec<u8>,
) {
    write_counted(entries, out, |(key, value), out| {
        out.bytes(Some(key.as_ref()));
        out.bytes(Some(value.as_ref()));
    });
}

fn write_counted<T>(
    items: impl IntoIterator<Item = T>,
    out: &mut Vec<u8>,
    write: impl Fn(T, &mut Vec<u8>),
) {
    let start = out.len();
    out.i32(0);
    let mut count = 0_i32;
    for item in items {
        write(item, out);
        count = count.saturating_add(1);
    }
    out[start..start + 4].copy_from_slice(&count.to_be_bytes());
}

/// Appends a tuple or UDT.
pub fn write_fields<B: AsRef<[u8]>>(
    fields: impl IntoIterator<Item = Option<B>>,
    out: &mut Vec<u8>,
) {
    fields.into_iter().for_each(|field| out.bytes(field.as_ref().map(B::as_ref)));
}

/// Appends one element of a vector.
#[inline]
pub fn write_vector_element(element: &CqlType, bytes: &[u8], out: &mut Vec<u8>) {
    if element.bare_size().is_none() {
        out.unsigned_vint(bytes.len() as u64);
    }
    out.extend_from_slice(bytes);
}
