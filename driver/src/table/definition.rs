//! A table as its struct declares it.

use std::borrow::Cow;

use helenus_protocol::quote_identifier;

use crate::checked::message::refuse;
use crate::value::kind::Native;
use crate::value::shape::{Field, Record, Shape};

/// What `derive(Table)` knows of a table.
#[derive(Debug)]
pub struct Definition {
    /// Its keyspace, if not the session's.
    pub keyspace: Option<&'static str>,
    /// Its name.
    pub name: &'static str,
    /// The options after `WITH`, as CQL.
    pub options: Option<&'static str>,
    /// Its struct.
    pub record: &'static Record,
    /// More about each of the struct's own fields. Flattened ones are plain regular columns.
    pub columns: &'static [ColumnDefinition],
}

/// What attributes say of a column.
#[derive(Clone, Copy, Debug)]
pub struct ColumnDefinition {
    /// Its part in the table.
    pub role: Role,
    /// Its CQL type, if not the one that its Rust type implies.
    pub cql: Option<&'static str>,
    /// Whether it has a storage-attached index.
    pub indexed: bool,
    /// The index's similarity function, if not Cassandra's default.
    pub similarity: Option<&'static str>,
}

/// A column's part in its table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// In the partition key.
    Partition,
    /// A clustering column in ascending order.
    Ascending,
    /// A clustering column in descending order.
    Descending,
    /// Shared by a partition's rows.
    Static,
    /// Any other.
    Regular,
}

impl ColumnDefinition {
    /// Whether the column, if it is a collection or a UDT, is written only as a whole.
    pub(super) fn is_frozen(self, field: &Field) -> bool {
        let says_frozen = |cql: &str| cql.trim().to_ascii_lowercase().starts_with("frozen");
        self.role.is_key() || self.cql.map_or(field.frozen, says_frozen)
    }
}

impl Role {
    pub(super) const fn is_clustering(self) -> bool {
        matches!(self, Self::Ascending | Self::Descending)
    }

    pub(super) fn is_key(self) -> bool {
        self == Self::Partition || self.is_clustering()
    }
}

impl Definition {
    /// The column of the field with this number.
    pub(super) const fn column(&self, number: usize) -> ColumnDefinition {
        if number < self.columns.len() {
            return self.columns[number];
        }
        ColumnDefinition { role: Role::Regular, cql: None, indexed: false, similarity: None }
    }

    pub(super) fn fields(&self) -> impl Iterator<Item = (&'static Field, ColumnDefinition)> {
        self.record.all().enumerate().map(|(number, field)| (field, self.column(number)))
    }

    /// The quoted names of the columns whose role passes `test`, in the order of the fields.
    pub(super) fn names(&self, test: fn(Role) -> bool) -> Vec<Cow<'static, str>> {
        let chosen = self.fields().filter(|(_, column)| test(column.role));
        chosen.map(|(field, _)| quote_identifier(field.name)).collect()
    }

    /// The number of the first clustering column.
    pub(super) const fn first_clustering(&self) -> Option<usize> {
        let mut number = 0;
        while number < self.columns.len() && !self.columns[number].role.is_clustering() {
            number += 1;
        }
        if number < self.columns.len() { Some(number) } else { None }
    }

    pub(super) const fn has_statics(&self) -> bool {
        let mut columns = self.columns;
        while let [ColumnDefinition { role, .. }, rest @ ..] = columns {
            if matches!(role, Role::Static) {
                return true;
            }
            columns = rest;
        }
        false
    }

    /// The table's name as statements write it.
    pub(super) fn qualified(&self) -> String {
        self.in_keyspace(&quote_identifier(self.name))
    }

    /// A quoted name, after the table's keyspace if it has its own.
    pub(super) fn in_keyspace(&self, quoted: &str) -> String {
        let keyspace = self.keyspace.map(|keyspace| format!("{}.", quote_identifier(keyspace)));
        keyspace.unwrap_or_default() + quoted
    }

    /// Stops the compilation unless every column has a CQL type and a name of its own.
    #[track_caller]
    pub const fn check(&self) {
        check_flattened(self.record.flattened);
        let mut number = 0;
        while number < self.record.count() {
            let field = self.record.field(number);
            if matches!(self.record.find(field.name), Some(first) if first != number) {
                refuse(&["two fields are stored as `", field.name, "`; rename one"]);
            }
            if self.column(number).cql.is_none() && !implies_type(field.shape) {
                let fix = "` implies no CQL type; give one with `#[cql(cql_type = \"..\")]`";
                refuse(&["the Rust type of `", field.name, fix]);
            }
            number += 1;
        }
    }
}

#[track_caller]
const fn check_flattened(records: &[&Record]) {
    let [record, rest @ ..] = records else { return };
    if record.is_table {
        let fix = "` is a table, whose key would be lost by `flatten`; flatten a `Row` struct";
        refuse(&["`", record.rust, fix]);
    }
    check_flattened(record.flattened);
    check_flattened(rest);
}

const fn implies_type(shape: &Shape) -> bool {
    let (mut index, mut implies) = (0, true);
    match shape {
        Shape::Any | Shape::Native(Native::Custom) | Shape::UdtColumn(_) => implies = false,
        Shape::Native(_) => {}
        Shape::List(inner) | Shape::Set(inner) | Shape::Vector(inner, _) => {
            implies = implies_type(inner)
        }
        Shape::Map(key, value) => implies = implies_type(key) && implies_type(value),
        Shape::Tuple(shapes) => {
            while implies && index < shapes.len() {
                (implies, index) = (implies_type(shapes[index]), index + 1);
            }
        }
        Shape::Udt(record) => {
            while implies && index < record.count() {
                (implies, index) = (implies_type(record.field(index).shape), index + 1);
            }
        }
    }
    implies
}
