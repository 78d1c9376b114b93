//! What a column is compared with in an `IF`.

use super::{Argument, clause};

/// A test of a field of type `T`: a plain [`Argument`] for equality, or [`Ne`], [`Lt`], [`Le`],
/// [`Gt`] or [`Ge`] around one. The other parameters are inferred.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be compared with a field of type `{T}`",
    label = "expected `{T}`, a reference to it, or a comparison such as `Ge(value)`"
)]
pub trait Condition<T, const COLUMN: usize, Clause, Value> {
    #[doc(hidden)]
    fn into_value(self) -> Value;
}

#[diagnostic::do_not_recommend]
impl<T, const COLUMN: usize, A: Argument<T>> Condition<T, COLUMN, clause::IfEqual<COLUMN>, A>
    for A
{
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
        impl<T, const COLUMN: usize, A: Argument<T>> Condition<T, COLUMN, clause::$clause<COLUMN>, A>
            for $name<A>
        {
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
