//! The syntax tree: what a statement says, with no knowledge of the schema.

mod ddl;
mod describe;
mod name;
mod relation;
mod select;
mod term;
mod types;
mod write;

pub use ddl::*;
pub use describe::*;
pub use name::*;
pub use relation::*;
pub use select::*;
pub use term::*;
pub use types::*;
pub use write::*;

use super::Span;

/// One parsed statement.
#[derive(Clone, Debug, PartialEq)]
pub struct Statement {
    /// What it says.
    pub kind: StatementKind,
    /// Its bind markers in text order; `markers[i].index == i`.
    pub markers: Vec<Marker>,
    /// All of it, without the closing semicolon.
    pub span: Span,
}

/// The kinds of statement.
#[derive(Clone, Debug, PartialEq)]
pub enum StatementKind {
    /// `SELECT`.
    Select(Box<Select>),
    /// `INSERT`, `UPDATE` or `DELETE`.
    Write(Box<Write>),
    /// `BEGIN BATCH`.
    Batch(Box<Batch>),
    /// `USE keyspace`.
    Use(Name),
    /// `TRUNCATE table`.
    Truncate(QualifiedName),
    /// `CREATE`, `ALTER` or `DROP`.
    Ddl(Box<Ddl>),
    /// `DESCRIBE`.
    Describe(Describe),
}
