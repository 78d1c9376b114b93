//! Rows and values as JSON, both ways.

mod read;
mod write;

pub use self::read::columns;
pub(super) use self::read::document;
pub use self::write::row;
pub(super) use self::write::write_value;
