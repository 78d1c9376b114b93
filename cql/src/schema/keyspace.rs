//! Keyspaces.

use std::sync::Arc;

use super::names::Names;
use helenus_protocol::{Replication, UdtType};

use super::options::Replicas;
use super::system::SystemTable;
use super::{Index, Origin, Settings, Table};
use crate::syntax::Name;
use crate::{Diagnostic, Result};

/// A keyspace with all that is in it. Cloning it copies none of its contents.
#[derive(Clone, Debug)]
pub struct Keyspace {
    /// Its name.
    pub name: Arc<str>,
    /// Whose it is.
    pub origin: Origin,
    /// Where its replicas are.
    pub replication: Replication,
    /// The same as `system_schema.keyspaces` shows it, with the `class`.
    pub replication_options: Settings,
    /// Whether writes go through the commit log.
    pub durable_writes: bool,
    pub(super) tables: Names<Arc<Table>>,
    pub(super) system_tables: Arc<[SystemTable]>,
    pub(super) types: Names<Arc<UdtType>>,
    /// The name of each index's table.
    pub(super) indexes: Names<Arc<str>>,
}

impl Keyspace {
    pub(super) fn new(name: &str, origin: Origin, replicas: Replicas) -> Self {
        Self {
            name: name.into(),
            origin,
            replication: replicas.replication,
            replication_options: replicas.settings,
            system_tables: Arc::default(),
            durable_writes: true,
            tables: Names::default(),
            types: Names::default(),
            indexes: Names::default(),
        }
    }

    /// The table or view of this name.
    pub fn table(&self, name: &str) -> Option<&Arc<Table>> {
        let system = || self.system_tables.iter().find(|table| table.name == name);
        self.tables.get(name).or_else(|| Some(system()?.get(self)))
    }

    /// The materialized view of this name.
    pub fn view(&self, name: &str) -> Option<&Arc<Table>> {
        self.tables.get(name).filter(|table| table.view.is_some())
    }

    /// The tables and views, by name.
    pub fn tables(&self) -> impl Iterator<Item = &Arc<Table>> {
        self.tables.values().chain(self.system_tables.iter().map(|table| table.get(self)))
    }

    /// The user-defined type of this name.
    pub fn udt(&self, name: &str) -> Option<&Arc<UdtType>> {
        self.types.get(name)
    }

    /// The user-defined types, by name.
    pub fn udts(&self) -> impl Iterator<Item = &Arc<UdtType>> {
        self.types.values()
    }

    /// The index of this name, and its table.
    pub fn index(&self, name: &str) -> Option<(&Arc<Table>, &Arc<Index>)> {
        let table = self.table(self.indexes.get(name)?)?;
        Some((table, table.indexes.iter().find(|index| *index.name == *name)?))
    }

    /// The table or view that a statement names, or a refusal that offers the nearest name.
    pub fn resolve_table(&self, name: &Name) -> Result<&Arc<Table>> {
        self.table(&name.text).ok_or_else(|| {
            if *self.name == *"system_views" {
                return Diagnostic::unsupported(
                    name.span,
                    "the tables of system_views other than sai_column_indexes",
                );
            }
            let names = self
                .tables
                .keys()
                .map(|name| &**name)
                .chain(self.system_tables.iter().map(|table| table.name));
            self.missing("Table", name).suggest(&name.text, names)
        })
    }

    /// The same for a materialized view.
    pub fn resolve_view(&self, name: &Name) -> Result<&Arc<Table>> {
        let names = || self.tables.values().flat_map(|table| &table.views);
        self.view(&name.text)
            .ok_or_else(|| self.missing("Materialized view", name).suggest(&name.text, names()))
    }

    /// The same for a user-defined type.
    pub fn resolve_udt(&self, name: &Name) -> Result<&Arc<UdtType>> {
        self.udt(&name.text)
            .ok_or_else(|| self.missing("Type", name).suggest(&name.text, self.types.keys()))
    }

    /// The same for an index, with its table.
    pub fn resolve_index(&self, name: &Name) -> Result<(&Arc<Table>, &Arc<Index>)> {
        self.index(&name.text)
            .ok_or_else(|| self.missing("Index", name).suggest(&name.text, self.indexes.keys()))
    }

    fn missing(&self, what: &str, name: &Name) -> Diagnostic {
        Diagnostic::invalid(
            name.span,
            format!("{what} {name} does not exist in keyspace {}", self.name),
        )
    }
}
