//! The driver.

#[doc(hidden)]
pub mod __private;
pub mod bind;
pub mod row;
pub mod value;

pub use helenus_derive::{Row, Udt, Value};
pub use {bigdecimal, bytes, chrono, num_bigint, uuid};

pub use crate::bind::Binds;
pub use crate::row::{FromRow, OwnedRow, RawRow, UntypedRow};
pub use crate::value::{
    Counter, CqlType, CqlValue, Date, Decode, Duration, Encode, Json, MaybeEmpty, MaybeUnset, Time,
    TimeUuid, Timestamp, ValueError,
};
