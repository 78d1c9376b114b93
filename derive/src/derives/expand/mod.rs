//! Writes the impls.

mod bounds;
mod field;
mod record;
mod row;
mod stub;
mod table;
mod udt;
mod value;

pub(super) use self::row::row;
pub(super) use self::stub::stub;
pub(super) use self::table::table;
pub(super) use self::udt::udt;
pub(super) use self::value::value;
