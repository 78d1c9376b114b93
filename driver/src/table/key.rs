//! Keys, checked for their number of columns and the type of each.

use super::Argument;
use crate::bind::parts::{Markers, Part};
use crate::value::shape::Field;
use crate::value::{Encode, ValueError, for_each_tuple};

/// A value for each column of a key whose types are the tuple `K`, each an [`Argument`].
///
/// A key of one column is taken bare or as a 1-tuple. `Values` is inferred.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not the key `{K}`",
    label = "give every column of the key, in order"
)]
pub trait Key<K, Values> {
    #[doc(hidden)]
    fn into_values(self) -> Values;
}

/// The values of a key given as a tuple.
#[derive(Clone, Copy)]
pub struct Tuple<T>(T);

#[diagnostic::do_not_recommend]
impl<T, A: Argument<T>> Key<(T,), (A,)> for A {
    #[inline]
    fn into_values(self) -> (A,) {
        (self,)
    }
}

macro_rules! tuple {
    ($($index:tt $given:ident $column:ident)+) => {
        #[diagnostic::do_not_recommend]
        impl<$($column, $given: Argument<$column>),+> Key<($($column,)+), Tuple<Self>> for ($($given,)+) {
            #[inline]
            fn into_values(self) -> Tuple<Self> {
                Tuple(self)
            }
        }

        impl<$($given: Encode),+> Part for Tuple<($($given,)+)> {
            fn fields(fields: &mut Vec<Field>) {
                fields.extend([$(Field::unnamed::<$given>()),+]);
            }

            #[inline(always)]
            fn put(&self, markers: &mut Markers<'_>, out: &mut Vec<u8>) -> Result<(), ValueError> {
                $((&self.0.$index,).put(markers, out)?;)+
                Ok(())
            }
        }
    };
}

for_each_tuple!(tuple);
