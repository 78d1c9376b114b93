//! `SELECT`.

use super::{Name, QualifiedName, Relation, Term};
use crate::syntax::Span;

/// A `SELECT` statement.
#[derive(Clone, Debug, PartialEq)]
pub struct Select {
    /// `SELECT JSON`.
    pub json: bool,
    /// `SELECT DISTINCT`.
    pub distinct: bool,
    /// What is selected; empty for `*`.
    pub selectors: Vec<Selector>,
    /// The table or view.
    pub table: QualifiedName,
    /// The `WHERE` clause; empty without one.
    pub relations: Vec<Relation>,
    /// The selectors of `GROUP BY`.
    pub group_by: Vec<Term>,
    /// The `ORDER BY` clause.
    pub order_by: Vec<OrderBy>,
    /// `PER PARTITION LIMIT`: an integer or a marker.
    pub per_partition_limit: Option<Term>,
    /// `LIMIT`: an integer or a marker.
    pub limit: Option<Term>,
    /// `ALLOW FILTERING`.
    pub allow_filtering: bool,
    /// All of it.
    pub span: Span,
}

/// One item of the selection.
#[derive(Clone, Debug, PartialEq)]
pub struct Selector {
    /// What it computes.
    pub term: Term,
    /// The name after `AS`.
    pub alias: Option<Name>,
}

/// One item of `ORDER BY`.
#[derive(Clone, Debug, PartialEq)]
pub struct OrderBy {
    /// The column.
    pub column: Name,
    /// The vector after `ANN OF`.
    pub ann_of: Option<Term>,
    /// The direction.
    pub order: Order,
}

/// A direction of sorting.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Order {
    /// `ASC`.
    #[default]
    Ascending,
    /// `DESC`.
    Descending,
}
