//! `CREATE`, `ALTER` and `DROP`.

use std::collections::BTreeMap;

use super::{Name, Order, QualifiedName, Select, Term, Type};
use crate::syntax::Span;

/// A statement that changes the schema.
#[derive(Clone, Debug, PartialEq)]
pub struct Ddl {
    /// What it does.
    pub kind: DdlKind,
    /// `IF NOT EXISTS` on a `CREATE`, or `IF EXISTS` on an `ALTER` or `DROP`.
    pub lenient: bool,
    /// The Java classes by which it names types. Cassandra checks them before anything else.
    pub classes: Vec<(String, Span)>,
    /// All of it.
    pub span: Span,
}

/// The kinds of schema change.
#[derive(Clone, Debug, PartialEq)]
pub enum DdlKind {
    /// `CREATE KEYSPACE name WITH properties`.
    CreateKeyspace(Name, Vec<Property>),
    /// `ALTER KEYSPACE name WITH properties`.
    AlterKeyspace(Name, Vec<Property>),
    /// `DROP KEYSPACE`.
    DropKeyspace(Name),
    /// `CREATE TYPE name (fields)`.
    CreateType(QualifiedName, Vec<(Name, Type)>),
    /// `ALTER TYPE`.
    AlterType(QualifiedName, TypeChange),
    /// `DROP TYPE`.
    DropType(QualifiedName),
    /// `CREATE TABLE`.
    CreateTable(CreateTable),
    /// `ALTER TABLE`.
    AlterTable(QualifiedName, TableChange),
    /// `DROP TABLE`.
    DropTable(QualifiedName),
    /// `CREATE INDEX`.
    CreateIndex(CreateIndex),
    /// `DROP INDEX`.
    DropIndex(QualifiedName),
    /// `CREATE MATERIALIZED VIEW`.
    CreateView(Box<CreateView>),
    /// `ALTER MATERIALIZED VIEW name WITH properties`.
    AlterView(QualifiedName, Vec<Property>),
    /// `DROP MATERIALIZED VIEW`.
    DropView(QualifiedName),
    /// `DROP FUNCTION IF EXISTS` or `DROP AGGREGATE IF EXISTS`, with any argument types.
    DropFunction(QualifiedName, Vec<Type>),
}

/// `name = value` after `WITH`.
#[derive(Clone, Debug, PartialEq)]
pub struct Property {
    /// The option.
    pub name: Name,
    /// Its value.
    pub value: PropertyValue,
    /// Where the value is.
    pub span: Span,
}

/// The value of a property. Constants count by their text alone.
#[derive(Clone, Debug, PartialEq)]
pub enum PropertyValue {
    /// A constant or an unreserved keyword.
    Text(String),
    /// `{constant: constant}`.
    Map(BTreeMap<String, String>),
}

/// A `CREATE TABLE` statement.
#[derive(Clone, Debug, PartialEq)]
pub struct CreateTable {
    /// The table.
    pub name: QualifiedName,
    /// Its columns.
    pub columns: Vec<ColumnDefinition>,
    /// Every `PRIMARY KEY` that was written, inline or not; exactly one is valid.
    pub primary_keys: Vec<PrimaryKey>,
    /// The `WITH` clause.
    pub with: TableProperties,
}

/// A column in `CREATE TABLE` or `ALTER TABLE .. ADD`.
#[derive(Clone, Debug, PartialEq)]
pub struct ColumnDefinition {
    /// Its name.
    pub name: Name,
    /// Its type.
    pub ty: Type,
    /// `STATIC`.
    pub is_static: bool,
    /// `MASKED WITH`.
    pub mask: Option<MaskCall>,
}

/// `MASKED WITH function(arguments)`; `MASKED WITH DEFAULT` calls `mask_default`.
#[derive(Clone, Debug, PartialEq)]
pub struct MaskCall {
    /// The function.
    pub function: QualifiedName,
    /// Its arguments after the first, which is the column.
    pub arguments: Vec<Term>,
}

/// `PRIMARY KEY ((partition), clustering)`.
#[derive(Clone, Debug, PartialEq)]
pub struct PrimaryKey {
    /// The partition key's columns.
    pub partition: Vec<Name>,
    /// The clustering columns.
    pub clustering: Vec<Name>,
    /// All of it.
    pub span: Span,
}

/// The `WITH` clause of a new table or view.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct TableProperties {
    /// `CLUSTERING ORDER BY`.
    pub clustering_order: Vec<(Name, Order)>,
    /// The options.
    pub properties: Vec<Property>,
}

/// What `ALTER TABLE` does. Each `lenient` is the change's own `IF [NOT] EXISTS`.
#[derive(Clone, Debug, PartialEq)]
pub enum TableChange {
    /// `ADD`.
    Add {
        /// The new columns.
        columns: Vec<ColumnDefinition>,
        /// `IF NOT EXISTS`.
        lenient: bool,
    },
    /// `DROP`.
    Drop {
        /// The columns.
        columns: Vec<Name>,
        /// `USING TIMESTAMP`.
        timestamp: Option<i64>,
        /// `IF EXISTS`.
        lenient: bool,
    },
    /// `RENAME old TO new AND ..`.
    Rename(Renames),
    /// `ALTER column TYPE ..`, which Cassandra parses and refuses.
    Retype(Name),
    /// `ALTER column MASKED WITH ..` or `ALTER column DROP MASKED`.
    Mask {
        /// The column.
        column: Name,
        /// The new mask, if any.
        mask: Option<MaskCall>,
        /// `IF EXISTS`.
        lenient: bool,
    },
    /// `WITH`.
    Options(Vec<Property>),
}

/// `RENAME [IF EXISTS] old TO new AND ..`.
#[derive(Clone, Debug, PartialEq)]
pub struct Renames {
    /// Old and new names.
    pub pairs: Vec<(Name, Name)>,
    /// `IF EXISTS`.
    pub lenient: bool,
}

/// What `ALTER TYPE` does.
#[derive(Clone, Debug, PartialEq)]
pub enum TypeChange {
    /// `ADD`.
    Add {
        /// The new field.
        field: Name,
        /// Its type.
        ty: Type,
        /// `IF NOT EXISTS`.
        lenient: bool,
    },
    /// `RENAME`.
    Rename(Renames),
    /// `ALTER field TYPE ..`, which Cassandra parses and refuses.
    Retype(Name),
}

/// A `CREATE [CUSTOM] INDEX` statement.
#[derive(Clone, Debug, PartialEq)]
pub struct CreateIndex {
    /// `CUSTOM`.
    pub custom: bool,
    /// Its name, unless one is to be made up.
    pub name: Option<Name>,
    /// The table.
    pub table: QualifiedName,
    /// The columns, each with the function around it.
    pub targets: Vec<(Name, Option<IndexTarget>)>,
    /// The class after `USING`, and where it is.
    pub class: Option<(String, Span)>,
    /// The `WITH` clause.
    pub properties: Vec<Property>,
}

/// Which part of a column an index holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum IndexTarget {
    /// The value of a column that is no collection. It has no syntax.
    Simple,
    /// `VALUES(c)`: the elements of a list or set, or the values of a map.
    Values,
    /// `KEYS(c)`: the keys of a map.
    Keys,
    /// `ENTRIES(c)`: the pairs of a map.
    Entries,
    /// `FULL(c)`: a frozen collection as a whole.
    Full,
}

/// A `CREATE MATERIALIZED VIEW` statement.
#[derive(Clone, Debug, PartialEq)]
pub struct CreateView {
    /// The view.
    pub name: QualifiedName,
    /// Its query, which has only selectors, a table and relations.
    pub select: Select,
    /// Its key.
    pub primary_key: PrimaryKey,
    /// The `WITH` clause.
    pub with: TableProperties,
}
