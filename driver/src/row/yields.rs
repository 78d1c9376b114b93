//! What a statement is known to return, as a type.

use std::future::{Pending, pending};
use std::marker::PhantomData;

use crate::{Query, Result, Session};

/// The rows of a statement that may be read as any type; the check happens at run time.
#[derive(Clone, Copy, Debug, Default)]
pub struct AnyRow;

/// The rows of a statement that is known to return `T`.
pub struct Rows<T>(PhantomData<fn() -> T>);

/// The rows of a statement that is known to return none.
#[derive(Clone, Copy, Debug, Default)]
pub struct NoRows;

/// Holds unless a statement is known to return no rows.
#[diagnostic::on_unimplemented(
    message = "a write returns no rows",
    label = "run it with `execute`, or with `lwt` if it has a condition"
)]
pub trait HasRows {}

impl HasRows for AnyRow {}

impl<T> HasRows for Rows<T> {}

/// Holds when a statement's rows may be read as `T`.
#[diagnostic::on_unimplemented(
    message = "this statement does not return rows of `{T}`",
    label = "it returns the row type that it was given"
)]
pub trait Yields<T>: HasRows {}

#[diagnostic::do_not_recommend]
impl<T> Yields<T> for AnyRow {}

#[diagnostic::do_not_recommend]
impl<T> Yields<T> for Rows<T> {}

/// Verbs that cannot be called. They exist so that the compiler shows the message of [`HasRows`].
macro_rules! unreadable {
    ($($verb:ident: $rows:ty),*) => {
        #[doc(hidden)]
        impl<B> Query<'_, B, NoRows> {$(
            pub fn $verb<T>(self, _: &Session) -> Pending<Result<$rows>>
            where
                B: HasRows,
            {
                pending()
            }
        )*}
    };
}

unreadable!(all: Vec<T>, one: T, optional: Option<T>);
