//! From Rust values to the markers of a statement.

mod order;
pub(crate) mod parts;

use std::any::type_name;

use helenus_protocol::ColumnSpec;

pub(crate) use self::order::{BindShape, Order, count};
use crate::row::{Columns, Elements};
use crate::value::shape::{AsRow, WriteFields};
use crate::value::{CqlValue, Direction, Encode, ValueError, Written, cell, for_each_tuple};

/// The values for a statement's markers.
///
/// `()`, tuples and sequences of [`CqlValue`] fill the markers in order. A struct that derives
/// `Row` fills them by name, where a `?` has the name of its column.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot fill a statement's markers",
    label = "not a set of values",
    note = "use `()`, a tuple or a struct that derives `helenus::Row`; one value is `(value,)`"
)]
pub trait Binds {
    /// Appends one value per marker, each after its length.
    fn bind(&self, markers: &Columns, out: &mut Vec<u8>) -> Result<(), ValueError>;
}

impl<T: Binds + ?Sized> Binds for &T {
    #[inline]
    fn bind(&self, markers: &Columns, out: &mut Vec<u8>) -> Result<(), ValueError> {
        T::bind(self, markers, out)
    }
}

impl<T: Binds + ?Sized> Binds for Box<T> {
    #[inline]
    fn bind(&self, markers: &Columns, out: &mut Vec<u8>) -> Result<(), ValueError> {
        T::bind(self, markers, out)
    }
}

impl Binds for () {
    #[inline]
    fn bind(&self, markers: &Columns, _: &mut Vec<u8>) -> Result<(), ValueError> {
        count(markers.specs(), 0)
    }
}

/// Appends the value for one marker, whose type has been checked.
#[inline(always)]
pub(crate) fn put<T: Encode + ?Sized>(
    value: &T,
    marker: &ColumnSpec,
    out: &mut Vec<u8>,
) -> Result<Written, ValueError> {
    cell::put(out, |out| value.encode(&marker.ty, out))
        .map_err(|error| blame(error, marker, type_name::<T>()))
}

#[cold]
pub(crate) fn blame(error: ValueError, marker: &ColumnSpec, rust: &str) -> ValueError {
    error.of_column(&marker.name, &marker.ty, Direction::Write, rust)
}

macro_rules! tuple {
    ($($index:tt $element:ident $unused:ident)+) => {
        impl<$($element: Encode),+> Binds for ($($element,)+) {
            #[inline]
            fn bind(&self, markers: &Columns, out: &mut Vec<u8>) -> Result<(), ValueError> {
                markers.order(BindShape::Positional(Self::FIELDS))?;
                $(put(&self.$index, &markers.specs()[$index], out)?;)+
                Ok(())
            }
        }
    };
}

for_each_tuple!(tuple);

macro_rules! dynamic {
    ($($rust:ty $(where $length:ident)?),*) => {$(
        impl<$(const $length: usize)?> Binds for $rust {
            fn bind(&self, markers: &Columns, out: &mut Vec<u8>) -> Result<(), ValueError> {
                count(markers.specs(), self.len())?;
                let mut pairs = self.iter().zip(markers.specs());
                pairs.try_for_each(|(value, marker)| put(value, marker, out).map(drop))
            }
        }
    )*};
}

dynamic!([CqlValue], Vec<CqlValue>, [CqlValue; N] where N);

/// Fills each marker from the field of the same name.
#[inline]
pub fn bind_by_name<T: WriteFields<AsRow>>(
    row: &T,
    markers: &Columns,
    out: &mut Vec<u8>,
) -> Result<(), ValueError> {
    let order = markers.order(BindShape::Named(T::RECORD))?;
    let (specs, count) = (markers.specs(), const { T::RECORD.count() });
    // A loop of constant length is unrolled, so no field has to be looked up.
    if order.is_straight && specs.len() == count {
        for (number, marker) in (0..count).zip(specs) {
            put_field(row, number, marker, out)?;
        }
        return Ok(());
    }
    specs
        .iter()
        .zip(&order.numbers)
        .try_for_each(|(marker, &number)| put_field(row, number, marker, out))
}

#[inline(always)]
fn put_field<T: WriteFields<AsRow>>(
    row: &T,
    number: usize,
    marker: &ColumnSpec,
    out: &mut Vec<u8>,
) -> Result<(), ValueError> {
    match cell::put(
        out,
        #[inline(always)]
        |out| row.write_field(number, &marker.ty, out),
    ) {
        Ok(_) => Ok(()),
        Err(error) => Err(blame(error, marker, (T::RECORD.field(number).rust)())),
    }
}
