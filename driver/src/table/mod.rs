//! A table as one struct: what `derive(Table)` stands on.
//!
//! The derive adds methods to the struct itself, so nothing here needs importing, except the
//! comparisons for conditions and the traits for code that is generic over tables.

mod argument;
pub(crate) mod change;
pub(crate) mod clause;
mod condition;
mod ddl;
pub(crate) mod definition;
pub(crate) mod insert;
mod key;
pub(crate) mod operand;
pub(crate) mod select;
pub(crate) mod statement;
mod verify;
pub(crate) mod within;

pub use self::argument::{Argument, Entries, Items};
pub use self::condition::{Condition, Ge, Gt, Le, Lt, Ne};
use self::definition::Definition;
pub use self::key::Key;
pub use self::within::Bounds;
use crate::value::shape::{AsRow, Fields};
use crate::{Result, Session, query};

/// A struct that derives `Table`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a table",
    note = "derive `helenus::Table` on it"
)]
pub trait Model: Fields<AsRow> + 'static {
    #[doc(hidden)]
    const DEFINITION: &'static Definition;

    /// The statements that create the table's types, the table and its indexes, unless they exist.
    fn ddl() -> Vec<String> {
        ddl::statements(Self::DEFINITION)
    }

    /// Runs [`ddl`](Self::ddl). It does not alter what exists; follow it with
    /// [`verify`](Self::verify).
    fn create(db: &Session) -> impl Future<Output = Result<()>> + Send {
        async move {
            for statement in Self::ddl() {
                query(&statement, ()).execute(db).await?;
            }
            Ok(())
        }
    }

    /// Checks the struct against the live schema: its columns and their types, the key and its
    /// order, static columns and indexes. The table may have more regular and static columns.
    fn verify(db: &Session) -> impl Future<Output = Result<()>> + Send {
        verify::verify(Self::DEFINITION, db)
    }
}
