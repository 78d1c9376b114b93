//! Helenus's own value types. Each covers all that its CQL type can hold.

mod counter;
mod date;
mod duration;
pub(crate) mod json;
pub(super) mod maybe;
mod time;
mod timestamp;
mod timeuuid;

pub use self::counter::Counter;
pub use self::date::Date;
pub use self::duration::Duration;
pub use self::json::Json;
pub use self::maybe::{MaybeEmpty, MaybeUnset};
pub use self::time::Time;
pub use self::timestamp::Timestamp;
pub use self::timeuuid::TimeUuid;
