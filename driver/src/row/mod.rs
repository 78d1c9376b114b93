//! Rows: from the cells of a page to structs, tuples and untyped values.

pub(crate) mod cache;
mod columns;
mod iter;
pub(crate) mod layout;
mod reader;
mod tuple;
mod untyped;
mod yields;

pub use self::columns::Columns;
pub use self::iter::RowIter;
use self::layout::RowShape;
pub use self::reader::RowReader;
pub(crate) use self::tuple::Elements;
pub use self::untyped::{ColumnIndex, RawRow, UntypedRow};
pub use self::yields::{AnyRow, HasRows, NoRows, Rows, Yields};
use crate::value::ValueError;

/// A type that a row can be read as, and which may borrow from a page that lives for `'a`.
///
/// Structs get it from `derive(Row)` and match columns by name. Tuples match by position.
#[diagnostic::on_unimplemented(
    message = "a row cannot be read as `{Self}`",
    label = "not a row",
    note = "derive `helenus::Row` on a struct, or use a tuple: one column is `({Self},)`"
)]
pub trait FromRow<'a>: Sized {
    #[doc(hidden)]
    const SHAPE: RowShape;

    #[doc(hidden)]
    fn from_row(row: &mut RowReader<'a>) -> Result<Self, ValueError>;
}

/// A row that borrows nothing, and so outlives its page.
#[diagnostic::on_unimplemented(
    message = "a row cannot be read as an owned `{Self}`",
    label = "not an owned row",
    note = "derive `helenus::Row` on a struct, or use a tuple: one column is `({Self},)`",
    note = "a row that borrows is read from a page"
)]
pub trait OwnedRow: for<'a> FromRow<'a> {}

impl<T: for<'a> FromRow<'a>> OwnedRow for T {}
