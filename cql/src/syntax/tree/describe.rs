//! `DESCRIBE`.

use super::{Name, QualifiedName};

/// A `DESCRIBE` statement.
#[derive(Clone, Debug, PartialEq)]
pub struct Describe {
    /// What is described.
    pub subject: Described,
    /// `WITH INTERNALS`.
    pub internals: bool,
}

/// What a `DESCRIBE` asks for.
#[derive(Clone, Debug, PartialEq)]
pub enum Described {
    /// `CLUSTER`.
    Cluster,
    /// `[FULL] SCHEMA`.
    Schema {
        /// Whether the system keyspaces are included.
        full: bool,
    },
    /// `KEYSPACES`.
    Keyspaces,
    /// `[ONLY] KEYSPACE [name]`.
    Keyspace {
        /// The keyspace, if not the one in use.
        name: Option<Name>,
        /// Whether its contents are left out.
        only: bool,
    },
    /// `TABLES`.
    Tables,
    /// `TABLE name`.
    Table(QualifiedName),
    /// `INDEX name`.
    Index(QualifiedName),
    /// `MATERIALIZED VIEW name`.
    View(QualifiedName),
    /// `TYPES`.
    Types,
    /// `TYPE name`.
    Type(QualifiedName),
    /// `FUNCTIONS` or `AGGREGATES`.
    Functions,
    /// `FUNCTION name` or `AGGREGATE name`.
    Function(QualifiedName),
    /// A bare name: a keyspace, table, view or index.
    Any(QualifiedName),
}
