//! The part of `cql!`'s checks that needs the caller's Rust types, and so runs in the compiler.

pub(crate) mod message;
pub(crate) mod row;
pub(crate) mod udt;

use crate::Query;
use crate::query::Options;

/// A statement whose rows are known to be `R`.
#[inline]
pub fn checked<B, R>(text: &'static str, binds: B) -> Query<'static, B, R> {
    Query::new(text.into(), binds, Options::default())
}
