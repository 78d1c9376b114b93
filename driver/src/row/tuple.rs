//! Tuples as rows.

use std::any::type_name;

use super::{FromRow, RowReader, RowShape};
use crate::value::kind::Kind;
use crate::value::shape::Field;
use crate::value::{Decode, ValueError, ValueType, cell, for_each_tuple};

/// A tuple of values, described as the fields of a row.
pub(crate) trait Elements {
    const FIELDS: &'static [Field];
}

impl Field {
    /// An element of a tuple.
    pub(crate) const fn unnamed<T: ValueType + ?Sized>() -> Self {
        Self {
            name: "",
            shape: T::Kind::SHAPE,
            rust: type_name::<T>,
            default: false,
            frozen: false,
        }
    }
}

macro_rules! tuple {
    ($($index:tt $element:ident $unused:ident)+) => {
        impl<$($element: ValueType),+> Elements for ($($element,)+) {
            const FIELDS: &'static [Field] = &[$(Field::unnamed::<$element>()),+];
        }

        impl<'a, $($element: Decode<'a>),+> FromRow<'a> for ($($element,)+) {
            const SHAPE: RowShape = RowShape::Positional(Self::FIELDS);

            #[inline(always)]
            fn from_row(row: &mut RowReader<'a>) -> Result<Self, ValueError> {
                let cells = row.cells::<Self, { [$($index),+].len() }>()?;
                Ok(($(cells[$index].read(#[inline(always)] |ty, bytes| cell::decode(ty, bytes))?,)+))
            }
        }
    };
}

for_each_tuple!(tuple);
