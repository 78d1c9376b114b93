//! Between Rust values and the bytes of CQL values.
//!
//! A type is a value when it has [`ValueType`], and [`Encode`], [`Decode`] or both. Most programs
//! get these from the built-in impls and from `derive(Value)` and `derive(Udt)`.

pub(crate) mod cell;
pub(crate) mod check;
mod codec;
mod dynamic;
mod error;
mod foreign;
mod impls;
pub mod kind;
pub(crate) mod shape;
mod types;
pub(crate) mod udt;

pub use helenus_protocol::{CqlType, UdtField, UdtType};

pub use self::codec::{Decode, Encode, EncodeAs, ValueType, Written, from_bytes, to_bytes};
pub(crate) use self::codec::{decode_checked, encode_checked};
pub use self::dynamic::CqlValue;
pub(crate) use self::error::Direction;
pub use self::error::{ValueError, ValueErrorKind};
pub(crate) use self::impls::for_each_tuple;
pub(crate) use self::types::json;
pub use self::types::{
    Counter, Date, Duration, Json, MaybeEmpty, MaybeUnset, Time, TimeUuid, Timestamp,
};
