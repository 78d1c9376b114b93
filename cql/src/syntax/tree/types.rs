//! Types as they are written.

use helenus_protocol::CqlType;

use super::QualifiedName;
use crate::syntax::Span;

/// A type as written. `Schema::resolve_type` turns it into a [`CqlType`].
#[derive(Clone, Debug, PartialEq)]
pub struct Type {
    /// What it says.
    pub kind: TypeKind,
    /// Where it is.
    pub span: Span,
}

/// The ways to write a type.
#[derive(Clone, Debug, PartialEq)]
pub enum TypeKind {
    /// A type with a keyword of its own, such as `int`.
    Native(CqlType),
    /// `list<element>`.
    List(Box<Type>),
    /// `set<element>`.
    Set(Box<Type>),
    /// `map<key, value>`.
    Map(Box<Type>, Box<Type>),
    /// `tuple<a, b>`.
    Tuple(Vec<Type>),
    /// `vector<element, dimensions>`.
    Vector(Box<Type>, i32),
    /// `frozen<inner>`.
    Frozen(Box<Type>),
    /// A user-defined type.
    Udt(Box<QualifiedName>),
    /// A class name in quotes.
    Custom(String),
}
