//! What a column is compared with in an `IF`.

use super::Argument;
use super::clause::{self, Clause};
use crate::value::Encode;

/// A test of a field of type `T`: a plain [`Argument`] for equality, or [`Ne`], [`Lt`], [`Le`],
/// [`Gt`] or [`Ge`] around one. `Form` tells them apart and is inferred.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be compared with a field of type `{T}`",
    label = "expected `{T}`, a reference to it, or a comparison such as `Ge(value)`"
)]
pub trait Condition<T, Form> {
    #[doc(hidden)]
    type Clause<const COLUMN: usize>: Clause;

    #[doc(hidden)]
    type Value: Encode;

    #[doc(hidden)]
    fn into_value(self) -> Self::Value;
}

#[diagnostic::do_not_recommend]
impl<T, A: Argument<T>> Condition<T, ()> for A {
    type Clause<const COLUMN: usize> = clause::IfEqual<COLUMN>;
    type Value = A;

    #[inline]
    fn into_value(self) -> A {
        self
    }
}

macro_rules! comparisons {
    ($($name:ident $clause:ident $meaning:literal;)*) => {$(
        #[doc = concat!("The condition that a column is ", $meaning, " this value.")]
        #[derive(Clone, Copy, Debug)]
        pub struct $name<A>(pub A);

        #[diagnostic::do_not_recommend]
        impl<T, A: Argument<T>> Condition<T, $name<()>> for $name<A> {
            type Clause<const COLUMN: usize> = clause::$clause<COLUMN>;
            type Value = A;

            #[inline]
            fn into_value(self) -> A {
                self.0
            }
        }
    )*};
}

comparisons! {
    Ne IfDifferent "not";
    Lt IfLess "less than";
    Le IfAtMost "at most";
    Gt IfGreater "greater than";
    Ge IfAtLeast "at least";
}
