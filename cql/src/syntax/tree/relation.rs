//! The relations of `WHERE` and the conditions of `IF`.

use super::{Marker, Name, QualifiedName, Term};
use crate::syntax::Span;

/// One relation of a `WHERE` clause, or one condition of an `IF` clause.
///
/// The grammar allows only these pairs:
///
/// | Subject | Predicates in `WHERE` | Predicates in `IF` |
/// |---|---|---|
/// | `Column` | all but `Expression` | `Compare`, `In`, `InMarker`, `Contains`, `ContainsKey` |
/// | `Element` | `Compare` | `Compare`, `In`, `InMarker` |
/// | `Field` | none | `Compare`, `In`, `InMarker` |
/// | `Token` | `Compare` | none |
/// | `Tuple` | `Compare` and `In` with tuple literals or markers, `InMarker` | none |
/// | `Index` | `Expression` | none |
#[derive(Clone, Debug, PartialEq)]
pub struct Relation {
    /// The left side.
    pub subject: Subject,
    /// The operator and the right side.
    pub predicate: Predicate,
    /// All of it.
    pub span: Span,
}

/// What a relation speaks of.
#[derive(Clone, Debug, PartialEq)]
pub enum Subject {
    /// `column`.
    Column(Name),
    /// `column[key]`.
    Element(Name, Term),
    /// `column.field`.
    Field(Name, Name),
    /// `token(a, b)`.
    Token(Vec<Name>),
    /// `(a, b)`, or `(a)`.
    Tuple(Vec<Name>),
    /// The index of `expr(index, term)`.
    Index(QualifiedName),
}

impl Subject {
    /// The columns that it names.
    pub fn columns(&self) -> &[Name] {
        match self {
            Self::Column(name) | Self::Element(name, _) | Self::Field(name, _) => {
                std::slice::from_ref(name)
            }
            Self::Token(names) | Self::Tuple(names) => names,
            Self::Index(_) => &[],
        }
    }

    /// The same, to rename them.
    #[cfg(feature = "analyse")]
    pub(crate) fn columns_mut(&mut self) -> &mut [Name] {
        match self {
            Self::Column(name) | Self::Element(name, _) | Self::Field(name, _) => {
                std::slice::from_mut(name)
            }
            Self::Token(names) | Self::Tuple(names) => names,
            Self::Index(_) => &mut [],
        }
    }
}

/// What a relation says of its subject.
#[derive(Clone, Debug, PartialEq)]
pub enum Predicate {
    /// `= term`, `< term` and the like.
    Compare(Comparison, Term),
    /// `IN (a, b)`, perhaps empty.
    In(Vec<Term>),
    /// `IN ?`.
    InMarker(Marker),
    /// `CONTAINS term`.
    Contains(Term),
    /// `CONTAINS KEY term`.
    ContainsKey(Term),
    /// `LIKE term`.
    Like(Term),
    /// `IS NOT NULL`.
    IsNotNull,
    /// The term of `expr(index, term)`.
    Expression(Term),
}

/// The comparison operators.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Comparison {
    /// `=`.
    Eq,
    /// `!=`.
    Ne,
    /// `<`.
    Lt,
    /// `<=`.
    Le,
    /// `>`.
    Gt,
    /// `>=`.
    Ge,
}

impl Comparison {
    /// The operator as written.
    pub fn symbol(self) -> &'static str {
        match self {
            Self::Eq => "=",
            Self::Ne => "!=",
            Self::Lt => "<",
            Self::Le => "<=",
            Self::Gt => ">",
            Self::Ge => ">=",
        }
    }

    /// Whether the comparison is true when the left side is `ordering` to the right side.
    pub fn holds(self, ordering: std::cmp::Ordering) -> bool {
        match self {
            Self::Eq => ordering.is_eq(),
            Self::Ne => ordering.is_ne(),
            Self::Lt => ordering.is_lt(),
            Self::Le => ordering.is_le(),
            Self::Gt => ordering.is_gt(),
            Self::Ge => ordering.is_ge(),
        }
    }
}
