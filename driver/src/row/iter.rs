//! The rows of a page.

use std::iter::FusedIterator;
use std::marker::PhantomData;

use helenus_protocol::wire::Reader;

use super::layout::Layout;
use super::{Columns, FromRow, RowReader};
use crate::value::ValueError;

/// Reads the rows of a page as `T`, one at a time.
///
/// A row whose value does not fit gives an error, and the next row can still be read. Bytes that
/// cannot be split into cells end the page.
pub struct RowIter<'a, T> {
    columns: &'a Columns,
    layout: &'a Layout,
    reader: Reader<'a>,
    left: usize,
    row: PhantomData<fn() -> T>,
}

impl<'a, T: FromRow<'a>> RowIter<'a, T> {
    /// Checks that `T` fits `columns`, and that `cells` is long enough for `count` rows.
    #[doc(hidden)]
    #[inline(always)]
    pub fn new(columns: &'a Columns, count: usize, cells: &'a [u8]) -> Result<Self, ValueError> {
        let layout = columns.layout(T::SHAPE)?;
        if count.saturating_mul(columns.len().max(1) * 4) > cells.len() {
            return Err(too_many(count, cells));
        }
        Ok(Self { columns, layout, reader: Reader::new(cells), left: count, row: PhantomData })
    }

    /// The cells of the rows not yet read.
    #[doc(hidden)]
    #[inline]
    pub fn remaining_bytes(&self) -> &'a [u8] {
        self.reader.rest()
    }
}

#[cold]
fn too_many(count: usize, cells: &[u8]) -> ValueError {
    ValueError::malformed(format_args!("{} bytes cannot hold {count} rows", cells.len()))
}

impl<'a, T: FromRow<'a>> Iterator for RowIter<'a, T> {
    type Item = Result<T, ValueError>;

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        self.left = self.left.checked_sub(1)?;
        let Self { columns, layout, reader: start, .. } = *self;
        let mut reader = RowReader { columns, layout, start, end: None };
        let row = T::from_row(&mut reader);
        match reader.end {
            Some(end) => self.reader = end,
            None => (self.reader, self.left) = (Reader::new(&[]), 0),
        }
        Some(row)
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.left, Some(self.left))
    }
}

impl<'a, T: FromRow<'a>> ExactSizeIterator for RowIter<'a, T> {}

impl<'a, T: FromRow<'a>> FusedIterator for RowIter<'a, T> {}

impl<T> std::fmt::Debug for RowIter<'_, T> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("RowIter").field("columns", self.columns).field("left", &self.left).finish()
    }
}
