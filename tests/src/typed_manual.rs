//! The manual's pages on types, tables and checked queries, whose code runs as doctests.

#[doc = include_str!("../../docs/types.md")]
struct Types;

#[doc = include_str!("../../docs/modelling.md")]
struct Modelling;

#[doc = include_str!("../../docs/checked-queries.md")]
struct CheckedQueries;
