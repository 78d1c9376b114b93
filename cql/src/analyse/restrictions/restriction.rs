//! What the relations on one column, or on one run of clustering columns, say together.

use std::ops::Bound;

use crate::expr::Expr;
use crate::schema::{Column, column_names};
use crate::syntax::Span;
use crate::{Diagnostic, Result};

#[derive(Clone, Debug)]
pub(super) struct Restriction {
    /// One column, or consecutive clustering columns. For a token, the partition key.
    pub(super) columns: Vec<Column>,
    /// Whether a relation put the columns in parentheses.
    pub(super) is_tuple: bool,
    pub(super) kind: Kind,
    pub(super) span: Span,
}

#[derive(Clone, Debug)]
pub(super) enum Kind {
    Equal(Operand),
    In(Vec<Operand>),
    /// `IN ?`: a list of values, or of tuples.
    InList(Expr),
    Range(Bound<Operand>, Bound<Operand>),
    Contains(Vec<Member>),
}

/// A value for each column of a restriction.
#[derive(Clone, Debug)]
pub(super) enum Operand {
    Terms(Vec<Expr>),
    /// One marker for the whole tuple.
    Tuple(Expr),
}

/// Something that a collection must hold.
#[derive(Clone, Debug)]
pub(super) enum Member {
    Value(Expr),
    Key(Expr),
    Entry(Expr, Expr),
}

impl Restriction {
    pub(super) fn first(&self) -> &Column {
        &self.columns[0]
    }

    pub(super) fn covers(&self, column: &Column) -> bool {
        self.columns.iter().any(|own| own.id == column.id)
    }

    /// Whether it lists the values that it allows, with `=` or `IN`.
    pub(super) fn is_named(&self) -> bool {
        matches!(self.kind, Kind::Equal(_)) || self.is_in()
    }

    pub(super) fn is_in(&self) -> bool {
        matches!(self.kind, Kind::In(_) | Kind::InList(_))
    }

    pub(super) fn is_range(&self) -> bool {
        matches!(self.kind, Kind::Range(..))
    }

    pub(super) fn is_contains(&self) -> bool {
        matches!(self.kind, Kind::Contains(_))
    }

    /// Its columns, for a message.
    pub(super) fn subject(&self) -> String {
        if self.columns.len() > 1 {
            format!("({})", column_names(&self.columns))
        } else {
            column_names(&self.columns)
        }
    }

    /// Joins a later restriction that shares a column. Only the two ends of a range, or several members, can join.
    pub(super) fn merge(self, later: Self) -> Result<Self> {
        let (earlier_subject, later_subject) = (self.subject(), later.subject());
        let refuse = |cause: String| Err(Diagnostic::invalid(later.span, cause));
        let kind = match (self.kind, later.kind) {
            (Kind::Contains(mut members), Kind::Contains(more)) => {
                members.extend(more);
                Kind::Contains(members)
            }
            (Kind::Range(..), Kind::Range(..)) if self.columns[0].id != later.columns[0].id => {
                return refuse(format!(
                    "The ranges on {earlier_subject} and {later_subject} overlap; start both at the same column"
                ));
            }
            (Kind::Range(lower, Bound::Unbounded), Kind::Range(Bound::Unbounded, upper))
            | (Kind::Range(Bound::Unbounded, upper), Kind::Range(lower, Bound::Unbounded)) => {
                Kind::Range(lower, upper)
            }
            (Kind::Range(..), Kind::Range(lower, _)) => {
                let side = if matches!(lower, Bound::Unbounded) { "upper" } else { "lower" };
                return refuse(format!(
                    "More than one {side} bound on {later_subject}; keep the tighter one"
                ));
            }
            _ => {
                return refuse(format!(
                    "{later_subject} is restricted by more than one relation; only a lower and an upper bound, or \
                     several CONTAINS, can be combined"
                ));
            }
        };
        let columns = std::cmp::max_by_key(self.columns, later.columns, Vec::len);
        Ok(Self { columns, is_tuple: self.is_tuple || later.is_tuple, kind, span: later.span })
    }
}
