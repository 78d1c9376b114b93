//! `INSERT`, `UPDATE`, `DELETE` and batches of them.

pub use helenus_protocol::message::BatchKind;

use super::{Name, QualifiedName, Relation, Term};
use crate::syntax::Span;

/// An `INSERT`, `UPDATE` or `DELETE`.
#[derive(Clone, Debug, PartialEq)]
pub struct Write {
    /// The table.
    pub table: QualifiedName,
    /// What is written.
    pub kind: WriteKind,
    /// The `WHERE` clause; empty for an `INSERT`, and only then.
    pub relations: Vec<Relation>,
    /// The `USING` clause.
    pub using: Using,
    /// The `IF` clause.
    pub condition: Option<Condition>,
    /// All of it.
    pub span: Span,
}

/// What a write does.
#[derive(Clone, Debug, PartialEq)]
pub enum WriteKind {
    /// `INSERT INTO t (columns) VALUES (values)`.
    Insert {
        /// The columns.
        columns: Vec<Name>,
        /// The values, whose number is not checked yet.
        values: Vec<Term>,
    },
    /// `INSERT INTO t JSON document`.
    InsertJson {
        /// A string or a marker.
        document: Term,
        /// `DEFAULT UNSET`.
        default_unset: bool,
    },
    /// `UPDATE t SET assignments`.
    Update(Vec<Assignment>),
    /// `DELETE deletions FROM t`; empty for whole rows.
    Delete(Vec<Deletion>),
}

/// One item of `SET`.
#[derive(Clone, Debug, PartialEq)]
pub struct Assignment {
    /// The column.
    pub column: Name,
    /// What happens to it.
    pub operation: Operation,
    /// All of it.
    pub span: Span,
}

/// What an assignment does to its column `c`.
#[derive(Clone, Debug, PartialEq)]
pub enum Operation {
    /// `c = term`.
    Set(Term),
    /// `c = c + term` or `c += term`; `c = c -1` adds minus one.
    Add(Term),
    /// `c = c - term` or `c -= term`.
    Subtract(Term),
    /// `c = term + c`.
    Prepend(Term),
    /// `c[key] = term`.
    SetElement(Term, Term),
    /// `c.field = term`.
    SetField(Name, Term),
}

/// One item after `DELETE`.
#[derive(Clone, Debug, PartialEq)]
pub enum Deletion {
    /// `column`.
    Column(Name),
    /// `column[key]`.
    Element(Name, Term),
    /// `column.field`.
    Field(Name, Name),
}

/// A `USING` clause. Each part is an integer or a marker, and the last of a repeated part counts.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Using {
    /// `TIMESTAMP`.
    pub timestamp: Option<Term>,
    /// `TTL`; never on a `DELETE`.
    pub ttl: Option<Term>,
}

/// An `IF` clause.
#[derive(Clone, Debug, PartialEq)]
pub enum Condition {
    /// `IF EXISTS`, on an `UPDATE` or a `DELETE`.
    Exists,
    /// `IF NOT EXISTS`, on an `INSERT`.
    NotExists,
    /// `IF a = 1 AND ..`, on an `UPDATE` or a `DELETE`.
    Columns(Vec<Relation>),
}

/// `BEGIN BATCH .. APPLY BATCH`.
#[derive(Clone, Debug, PartialEq)]
pub struct Batch {
    /// The word before `BATCH`.
    pub kind: BatchKind,
    /// The batch's own `USING` clause.
    pub using: Using,
    /// Its statements, perhaps none.
    pub writes: Vec<Write>,
    /// All of it.
    pub span: Span,
}
