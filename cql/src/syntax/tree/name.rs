//! Names of keyspaces, tables, columns and the like.

use std::fmt;

use helenus_protocol::quote_identifier;

use crate::syntax::Span;

/// An identifier. It displays as CQL, quoted where it must be.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Name {
    /// The name as the schema stores it: lowercased unless it was quoted, and without quotes.
    pub text: String,
    /// Where it is.
    pub span: Span,
}

/// A name that may say its keyspace.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct QualifiedName {
    /// The part before the dot.
    pub keyspace: Option<Name>,
    /// The name proper.
    pub name: Name,
}

impl QualifiedName {
    /// Both parts.
    pub fn span(&self) -> Span {
        self.keyspace.as_ref().unwrap_or(&self.name).span.to(self.name.span)
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", quote_identifier(&self.text))
    }
}

impl fmt::Display for QualifiedName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.keyspace {
            Some(keyspace) => write!(f, "{keyspace}.{}", self.name),
            None => self.name.fmt(f),
        }
    }
}
