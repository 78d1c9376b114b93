//! Splits one row into its cells.

use helenus_protocol::wire::Reader;

use super::layout::{Layout, RowShape, Source};
use super::{Columns, FromRow};
use crate::value::ValueError;
use crate::value::cell::{self, Cell};
use crate::value::shape::Shape;

/// The row that [`FromRow`] is reading.
#[doc(hidden)]
pub struct RowReader<'a> {
    pub(super) columns: &'a Columns,
    pub(super) layout: &'a Layout,
    /// At the start of the row.
    pub(super) start: Reader<'a>,
    /// Just after the row, once it has been split.
    pub(super) end: Option<Reader<'a>>,
}

impl<'a> RowReader<'a> {
    /// The cell for each field of `T`, in the order of the fields.
    #[inline(always)]
    pub fn cells<T: FromRow<'a>, const N: usize>(
        &mut self,
    ) -> Result<[Cell<'a, &'a Source>; N], ValueError> {
        self.split(const { usual_sizes(T::SHAPE) })
    }

    #[inline(always)]
    fn split<const N: usize>(
        &mut self,
        sizes: [Option<u8>; N],
    ) -> Result<[Cell<'a, &'a Source>; N], ValueError> {
        let sources: &[Source; N] =
            (*self.layout.sources).try_into().map_err(|_| cell::unchecked())?;
        let mut reader = self.start;
        let mut cells = [None; N];
        if self.layout.in_order {
            for (cell, size) in cells.iter_mut().zip(sizes) {
                *cell = match size.and_then(|size| reader.bytes_of_size(size)) {
                    None => reader.bytes().map_err(ValueError::malformed)?,
                    usual => usual,
                };
            }
        } else {
            for &target in &self.layout.targets {
                let bytes = reader.bytes().map_err(ValueError::malformed)?;
                if let Some(cell) = cells.get_mut(target) {
                    *cell = bytes;
                }
            }
        }
        self.end = Some(reader);
        Ok(std::array::from_fn(|index| Cell { place: &sources[index], bytes: cells[index] }))
    }

    /// Reads the flattened field at `position` from the same row.
    #[inline]
    pub fn flattened<T: FromRow<'a>>(&self, position: usize) -> Result<T, ValueError> {
        let layout = self.layout.flattened.get(position).ok_or_else(cell::unchecked)?;
        T::from_row(&mut Self { layout, ..*self })
    }

    /// The bytes of the whole row.
    #[inline]
    pub(super) fn whole(&mut self) -> Result<&'a [u8], ValueError> {
        let [] = self.split([])?;
        Ok(self.end.unwrap_or(self.start).since(self.start))
    }
}

/// Where a cell has the size that its type promises, the processor need not wait for its length
/// before it starts on the next.
const fn usual_sizes<const N: usize>(shape: RowShape) -> [Option<u8>; N] {
    let fields = match shape {
        RowShape::Named(record) => record.fields,
        RowShape::Positional(fields) => fields,
        RowShape::Untyped => &[],
    };
    let (mut sizes, mut index) = ([None; N], 0);
    while index < N {
        if let Shape::Native(native) = fields[index].shape {
            sizes[index] = native.size();
        }
        index += 1;
    }
    sizes
}
