//! CQL as Apache Cassandra 5.0 judges it: a parser, a model of the schema, and an analyser.
//!
//! The crate has no sockets and no clocks. Only [`syntax`] and [`Diagnostic`] exist without the feature `analyse`,
//! and what runs a plan needs the feature `server`.

// Plans hold much that only their execution reads.
#![cfg_attr(all(feature = "analyse", not(feature = "server")), allow(dead_code))]

#[cfg(feature = "analyse")]
pub mod analyse;
mod diagnostic;
#[cfg(feature = "analyse")]
pub mod expr;
mod redact;
pub mod rust;
#[cfg(feature = "analyse")]
pub mod schema;
pub mod syntax;

use diagnostic::excerpt;
pub use diagnostic::{Diagnostic, Result, nearest};
pub use redact::without_password;
