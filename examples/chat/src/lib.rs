//! A chat service: a data layer on Helenus, and an HTTP API on axum.

pub mod api;
pub mod store;

/// The tables. `cql!` checks its statements against the same file.
pub const SCHEMA: &str = include_str!("../schema.cql");
