//! Values as text, both ways. Constants, JSON strings and casts to text all come through here.

mod cursor;
mod date;
mod duration;
pub(super) mod inet;
mod parse;
mod show;
mod timestamp;
mod zone;

pub(super) use self::cursor::Cursor;
pub(super) use self::parse::parse;
pub(super) use self::show::example;
pub use self::show::literal;
pub(crate) use self::show::show;
#[cfg(feature = "server")]
pub(super) use self::timestamp::show_timestamp;
