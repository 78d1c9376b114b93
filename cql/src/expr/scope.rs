//! What an expression is checked against: its statement's table, and the place that receives its value.

use std::collections::BTreeMap;
use std::sync::Arc;

use helenus_protocol::CqlType;

use super::Expr;
use super::tree::Kind;
use crate::schema::{Column, ColumnKind, Schema, Table};
use crate::syntax::{Marker, Order};

/// The statement that an expression is part of.
#[derive(Debug)]
pub struct Scope<'a> {
    /// Where type hints find their types.
    pub schema: &'a Schema,
    /// The statement's table.
    pub table: &'a Table,
    /// The statement's markers so far.
    pub markers: &'a mut Markers,
}

impl<'a> Scope<'a> {
    /// The scope of a statement on `table`.
    pub fn new(schema: &'a Schema, table: &'a Table, markers: &'a mut Markers) -> Self {
        Self { schema, table, markers }
    }
}

/// The column, or the part of a statement, that takes a term's value.
#[derive(Clone, Debug)]
pub struct Receiver {
    /// What messages call it, and the name of a `?` in its place.
    pub name: Arc<str>,
    /// The type that it takes.
    pub ty: CqlType,
    key_position: Option<usize>,
    pub(super) is_descending: bool,
}

impl Receiver {
    /// A receiver that is no column, such as `[ttl]`.
    pub fn new(name: impl Into<Arc<str>>, ty: CqlType) -> Self {
        Self { name: name.into(), ty, key_position: None, is_descending: false }
    }

    /// A whole column.
    pub fn column(column: &Column) -> Self {
        let key_position = (column.kind == ColumnKind::PartitionKey).then_some(column.position);
        Self {
            name: column.name.clone(),
            ty: column.ty.clone(),
            key_position,
            is_descending: column.order == Order::Descending,
        }
    }

    /// A key of this map, or an element of this set or list.
    #[must_use]
    pub fn key(&self) -> Self {
        match &self.ty {
            CqlType::Map { key, .. } => {
                Self::new(format!("key({})", self.name), CqlType::clone(key))
            }
            _ => self.value(),
        }
    }

    /// A value of this map, or an element of this set, list or vector.
    #[must_use]
    pub fn value(&self) -> Self {
        Self::new(
            format!("value({})", self.name),
            super::parts::element_type(&self.ty).unwrap_or(&self.ty).clone(),
        )
    }

    /// A position in this list.
    #[must_use]
    pub fn index(&self) -> Self {
        Self::new(format!("idx({})", self.name), CqlType::Int)
    }
}

/// Collects the names and types of a statement's markers, in whatever order they are checked.
#[derive(Debug, Default)]
pub struct Markers {
    variables: BTreeMap<usize, Variable>,
}

/// What `PREPARE` says about a marker.
#[derive(Clone, Debug, PartialEq)]
pub struct Variable {
    /// The keyspace of its statement.
    pub keyspace: Arc<str>,
    /// The table of its statement.
    pub table: Arc<str>,
    /// Its own name, or else its receiver's.
    pub name: Arc<str>,
    /// The type of its value.
    pub ty: CqlType,
    /// The column of the partition key that it gives, if it gives one.
    pub(crate) key_position: Option<usize>,
}

impl Markers {
    /// The markers in text order.
    pub(crate) fn into_variables(self) -> Vec<Variable> {
        self.variables.into_values().collect()
    }

    /// For each of the partition key's `columns`, the last marker that gives it; empty unless all have one.
    pub fn partition_key(&self, columns: usize) -> Vec<u16> {
        let marker_of = |position| {
            let (index, _) = self
                .variables
                .iter()
                .rfind(|(_, variable)| variable.key_position == Some(position))?;
            u16::try_from(*index).ok()
        };
        (0..columns).map(marker_of).collect::<Option<_>>().unwrap_or_default()
    }

    /// Notes a marker, and returns the expression for its value.
    pub(super) fn add(
        &mut self,
        marker: &Marker,
        receiver: &Receiver,
        keyspace: &Arc<str>,
        table: &Arc<str>,
    ) -> Expr {
        let name = marker.name.as_deref().map_or_else(|| receiver.name.clone(), Arc::from);
        let variable = Variable {
            keyspace: keyspace.clone(),
            table: table.clone(),
            name: name.clone(),
            ty: receiver.ty.clone(),
            key_position: receiver.key_position,
        };
        self.variables.insert(marker.index, variable);
        Expr::new(receiver.ty.clone(), Kind::Marker(marker.index, name), Vec::new())
    }
}
