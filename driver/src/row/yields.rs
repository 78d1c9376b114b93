//! What a statement is known to return, as a type.

use std::marker::PhantomData;

/// The rows of a statement that may be read as any type; the check happens at run time.
#[derive(Clone, Copy, Debug, Default)]
pub struct AnyRow;

/// The rows of a statement that is known to return `T`.
pub struct Rows<T>(PhantomData<fn() -> T>);

/// The rows of a statement that is known to return none.
#[derive(Clone, Copy, Debug, Default)]
pub struct NoRows;

/// Holds when a statement's rows may be read as `T`.
#[diagnostic::on_unimplemented(
    message = "this statement does not return rows of `{T}`",
    label = "no such rows",
    note = "a write returns no rows: run it with `execute`, or with `lwt` if it has a condition",
    note = "a checked SELECT returns the row type that it was given"
)]
pub trait Yields<T> {}

#[diagnostic::do_not_recommend]
impl<T> Yields<T> for AnyRow {}

#[diagnostic::do_not_recommend]
impl<T> Yields<T> for Rows<T> {}
