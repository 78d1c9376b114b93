//! Binds put together from pieces, for generated statements of any length.

use std::slice;

use helenus_protocol::ColumnSpec;

use super::{BindShape, Binds};
use crate::row::Columns;
use crate::value::shape::Field;
use crate::value::{Encode, ValueError, cell};

/// The markers that have no value yet.
pub(crate) type Markers<'a> = slice::Iter<'a, ColumnSpec>;

/// The values for some consecutive markers: none is `()`, one is `(value,)`, and a pair joins two
/// parts.
pub trait Part {
    /// Describes each value, in order.
    fn fields(fields: &mut Vec<Field>);

    /// Appends each value, taking its marker.
    fn put(&self, markers: &mut Markers<'_>, out: &mut Vec<u8>) -> Result<(), ValueError>;
}

impl Part for () {
    fn fields(_: &mut Vec<Field>) {}

    #[inline(always)]
    fn put(&self, _: &mut Markers<'_>, _: &mut Vec<u8>) -> Result<(), ValueError> {
        Ok(())
    }
}

impl<T: Encode> Part for (T,) {
    fn fields(fields: &mut Vec<Field>) {
        fields.push(Field::unnamed::<T>());
    }

    #[inline(always)]
    fn put(&self, markers: &mut Markers<'_>, out: &mut Vec<u8>) -> Result<(), ValueError> {
        super::put(&self.0, markers.next().ok_or_else(cell::unchecked)?, out).map(drop)
    }
}

impl<A: Part, B: Part> Part for (A, B) {
    fn fields(fields: &mut Vec<Field>) {
        A::fields(fields);
        B::fields(fields);
    }

    #[inline(always)]
    fn put(&self, markers: &mut Markers<'_>, out: &mut Vec<u8>) -> Result<(), ValueError> {
        self.0.put(markers, out)?;
        self.1.put(markers, out)
    }
}

/// A part that fills every marker.
#[derive(Clone, Copy)]
pub struct Parts<P>(pub P);

impl<P: Part> Binds for Parts<P> {
    #[inline]
    fn bind(&self, markers: &Columns, out: &mut Vec<u8>) -> Result<(), ValueError> {
        bind_all(&self.0, markers, out)
    }
}

/// Checks the types, if these markers have not met them before, and appends the values.
#[inline(always)]
pub(crate) fn bind_all<P: Part>(
    part: &P,
    markers: &Columns,
    out: &mut Vec<u8>,
) -> Result<(), ValueError> {
    markers.order(BindShape::Listed(P::fields))?;
    part.put(&mut markers.specs().iter(), out)
}
