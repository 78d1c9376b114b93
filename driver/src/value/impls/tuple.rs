//! Tuples as CQL tuples.

use helenus_protocol::value::Fields;

use crate::value::{CqlType, Decode, Encode, ValueError, ValueType, Written, cell, check};

/// Calls a macro for each size of tuple, with an index and two type names per element.
macro_rules! for_each_tuple {
    ($callback:ident) => {
        $crate::value::for_each_tuple!($callback []
            0 A0 B0 1 A1 B1 2 A2 B2 3 A3 B3 4 A4 B4 5 A5 B5 6 A6 B6 7 A7 B7
            8 A8 B8 9 A9 B9 10 A10 B10 11 A11 B11 12 A12 B12 13 A13 B13 14 A14 B14 15 A15 B15);
    };
    ($callback:ident [$($done:tt)*] $index:tt $a:ident $b:ident $($rest:tt)*) => {
        $callback!($($done)* $index $a $b);
        $crate::value::for_each_tuple!($callback [$($done)* $index $a $b] $($rest)*);
    };
    ($callback:ident [$($done:tt)*]) => {};
}

pub(crate) use for_each_tuple;

#[inline]
fn element(ty: &CqlType, index: usize) -> Result<&CqlType, ValueError> {
    match ty {
        CqlType::Tuple(types) if index < types.len() => Ok(&types[index]),
        _ => Err(check::differ(ty)),
    }
}

/// Appends the element of a tuple at `index`.
#[inline]
pub(in crate::value) fn put(
    value: &impl Encode,
    tuple: &CqlType,
    index: usize,
    out: &mut Vec<u8>,
) -> Result<(), ValueError> {
    let ty = element(tuple, index)?;
    cell::put_field(out, |out| value.encode(ty, out)).map_err(|error| blame(error, index))
}

/// Reads the element of a tuple at `index`, which is next in `fields`.
#[inline]
pub(in crate::value) fn take<'a, T: Decode<'a>>(
    tuple: &CqlType,
    index: usize,
    fields: &mut Fields<'a>,
) -> Result<T, ValueError> {
    let bytes = fields.next_or_null().map_err(ValueError::malformed)?;
    cell::decode(element(tuple, index)?, bytes).map_err(|error| blame(error, index))
}

/// Checks that a tuple has no more elements than its type.
#[inline]
pub(in crate::value) fn finish(mut fields: Fields<'_>) -> Result<(), ValueError> {
    fields.next().map_or(Ok(()), |_| Err(ValueError::malformed("the tuple has too many elements")))
}

#[cold]
pub(super) fn blame(error: ValueError, index: usize) -> ValueError {
    error.within(format_args!("element {index}"))
}

macro_rules! tuple {
    ($($index:tt $element:ident $unused:ident)+) => {
        impl<$($element: ValueType),+> ValueType for ($($element,)+) {
            type Kind = ($($element::Kind,)+);
        }

        impl<$($element: Encode),+> Encode for ($($element,)+) {
            fn encode(&self, ty: &CqlType, out: &mut Vec<u8>) -> Result<Written, ValueError> {
                $(put(&self.$index, ty, $index, out)?;)+
                Ok(Written::Bytes)
            }
        }

        impl<'a, $($element: Decode<'a>),+> Decode<'a> for ($($element,)+) {
            fn decode(ty: &CqlType, bytes: &'a [u8]) -> Result<Self, ValueError> {
                let mut fields = Fields::new(bytes);
                let tuple = ($(take(ty, $index, &mut fields)?,)+);
                finish(fields).map(|()| tuple)
            }
        }
    };
}

for_each_tuple!(tuple);
