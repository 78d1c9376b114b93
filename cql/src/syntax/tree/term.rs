//! Terms and selectors.

use helenus_protocol::CqlType;

use super::{Name, QualifiedName, Type};
use crate::syntax::Span;

/// A value to compute: a term, or the selector of a `SELECT`.
///
/// No tree is deeper than [`MAX_NESTING`](crate::syntax::MAX_NESTING), so it is safe to recurse over.
#[derive(Clone, Debug, PartialEq)]
pub struct Term {
    /// What it says.
    pub kind: TermKind,
    /// Where it is.
    pub span: Span,
}

/// The forms of a term. Those from [`TermKind::Column`] on occur only in selectors.
#[derive(Clone, Debug, PartialEq)]
pub enum TermKind {
    /// `null`.
    Null,
    /// A constant, whose type is still open.
    Constant(Constant),
    /// `?` or `:name`.
    Marker(Marker),
    /// `[a, b]`: a list or a vector.
    List(Vec<Term>),
    /// `{a, b}`. The empty `{}` is this too, though it may stand for a map.
    Set(Vec<Term>),
    /// `{k: v}`, never empty. In a selector it is a UDT literal too, whose keys are [`TermKind::Column`]s.
    Map(Vec<(Term, Term)>),
    /// `{field: v}`, outside selectors.
    Udt(Vec<(Name, Term)>),
    /// `(a, b)`. With one element it may be a tuple or plain parentheses; the receiver decides.
    Tuple(Vec<Term>),
    /// `(type) term`.
    Hint(Box<Type>, Box<Term>),
    /// `CAST(term AS type)`, to a native type, with the place of its name.
    Cast(Box<Term>, CqlType, Span),
    /// `function(arguments)`; `token(..)` and `count(column)` are calls too.
    Call(Box<QualifiedName>, Vec<Term>),
    /// `a + b` and the like.
    Arithmetic(Box<Term>, Arithmetic, Box<Term>),
    /// `-term`. The sign of a number belongs to its [`Constant`].
    Negate(Box<Term>),
    /// A column.
    Column(Name),
    /// `count(*)`.
    CountRows,
    /// `WRITETIME(..)`, `MAXWRITETIME(..)` or `TTL(..)` of a column, or of its fields, elements or slices.
    Metadata(Metadata, Box<Term>),
    /// `selector.field`.
    Field(Box<Term>, Name),
    /// `selector[key]`.
    Element(Box<Term>, Box<Term>),
    /// `selector[from..to]`, with at least one bound.
    Slice(Box<Term>, Option<Box<Term>>, Option<Box<Term>>),
}

/// A constant as written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Constant {
    /// Its lexical kind.
    pub kind: ConstantKind,
    /// Its text, with its sign or `0x`. Strings are unquoted and unescaped, and the special floats are spelt
    /// `NaN`, `-NaN`, `Infinity` and `-Infinity`. Everything else keeps its case.
    pub text: String,
}

/// The lexical kinds of constant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ConstantKind {
    /// `'text'` or `$$text$$`.
    String,
    /// `-12`.
    Integer,
    /// `1.5e3`, `NaN` or `Infinity`.
    Float,
    /// `true` or `false`, in any case.
    Boolean,
    /// `1h30m`, `P1DT2H` or `P0001-02-03T04:05:06`.
    Duration,
    /// A UUID, unquoted.
    Uuid,
    /// `0xcafe`.
    Blob,
}

/// A bind marker.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Marker {
    /// Its position among the statement's markers, in text order. A name used twice makes two markers.
    pub index: usize,
    /// The `name` of `:name`, folded like any identifier.
    pub name: Option<String>,
    /// The `?`, or `:name` with its colon.
    pub span: Span,
}

/// The arithmetic operators.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Arithmetic {
    /// `+`.
    Add,
    /// `-`.
    Subtract,
    /// `*`.
    Multiply,
    /// `/`.
    Divide,
    /// `%`.
    Remainder,
}

impl Arithmetic {
    /// The operator as written.
    pub fn symbol(self) -> &'static str {
        match self {
            Self::Add => "+",
            Self::Subtract => "-",
            Self::Multiply => "*",
            Self::Divide => "/",
            Self::Remainder => "%",
        }
    }
}

/// What a cell knows about itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Metadata {
    /// `WRITETIME`.
    WriteTime,
    /// `MAXWRITETIME`.
    MaxWriteTime,
    /// `TTL`.
    Ttl,
}

impl Metadata {
    /// The function's name, in lowercase.
    pub fn name(self) -> &'static str {
        match self {
            Self::WriteTime => "writetime",
            Self::MaxWriteTime => "maxwritetime",
            Self::Ttl => "ttl",
        }
    }
}
