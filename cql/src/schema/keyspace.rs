//! Keyspaces.

use std::collections::BTreeMap;
use std::sync::Arc;

use helenus_protocol::{Replication, UdtType};
use rpds::RedBlackTreeMapSync;

use super::{Index, Origin, Table};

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
    pub replication_options: BTreeMap<String, String>,
    /// Whether writes go through the commit log.
    pub durable_writes: bool,
    pub(super) tables: RedBlackTreeMapSync<Arc<str>, Arc<Table>>,
    pub(super) types: RedBlackTreeMapSync<Arc<str>, Arc<UdtType>>,
    /// The name of each index's table.
    pub(super) indexes: RedBlackTreeMapSync<Arc<str>, Arc<str>>,
}

impl Keyspace {
    pub(super) fn new(
        name: &str,
        origin: Origin,
        replication: Replication,
        options: BTreeMap<String, String>,
    ) -> Self {
        Self {
            name: name.into(),
            origin,
            replication,
            replication_options: options,
            durable_writes: true,
            tables: RedBlackTreeMapSync::default(),
            types: RedBlackTreeMapSync::default(),
            indexes: RedBlackTreeMapSync::default(),
        }
    }

    /// The table or view of this name.
    pub fn table(&self, name: &str) -> Option<&Arc<Table>> {
        self.tables.get(name)
    }

    /// The tables and views, by name.
    pub fn tables(&self) -> impl Iterator<Item = &Arc<Table>> {
        self.tables.values()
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
}
