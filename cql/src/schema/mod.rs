//! The schema: keyspaces, types, tables, indexes and views, and the statements that change them.

mod class;
mod column;
mod ddl;
mod index;
mod keyspace;
mod names;
mod options;
#[cfg(feature = "server")]
mod parts;
mod print;
mod resolve;
mod size;
mod system;
mod table;
#[cfg(all(test, feature = "server"))]
mod tests;

use std::sync::{Arc, LazyLock};

use self::names::Names;

pub use column::{Column, ColumnId, ColumnKind, DroppedColumn, Mask};
pub(crate) use ddl::check_form;
pub use ddl::{Applied, DdlContext, Effect};
pub use index::{Index, IndexKind, SaiOptions, Similarity};
pub use keyspace::Keyspace;
pub use options::{MAX_TTL, Settings, TableOptions};
#[cfg(feature = "server")]
pub use parts::Part;
pub(crate) use print::column_names;
pub use table::{Origin, Table, TableId, View};

use crate::syntax::{Name, QualifiedName};
use crate::{Diagnostic, Result};

/// Every keyspace, the system's included. It never changes, and cloning it copies nothing.
#[derive(Clone, Debug)]
pub struct Schema {
    keyspaces: Names<Keyspace>,
    version: u64,
}

impl Schema {
    /// A schema with only the system keyspaces.
    pub fn new() -> Self {
        static SYSTEM: LazyLock<Schema> = LazyLock::new(|| Schema {
            keyspaces: system::keyspaces()
                .map(|keyspace| (keyspace.name.clone(), keyspace))
                .collect(),
            version: 0,
        });
        SYSTEM.clone()
    }

    /// The number of changes that led to this schema.
    pub fn version(&self) -> u64 {
        self.version
    }

    /// The keyspace of this name.
    pub fn keyspace(&self, name: &str) -> Option<&Keyspace> {
        self.keyspaces.get(name)
    }

    /// The keyspaces, by name.
    pub fn keyspaces(&self) -> impl Iterator<Item = &Keyspace> {
        self.keyspaces.values()
    }

    /// The table or view of this name.
    pub fn table(&self, keyspace: &str, name: &str) -> Option<&Arc<Table>> {
        self.keyspace(keyspace)?.table(name)
    }

    /// The views that select from a table.
    pub fn views_of<'a>(&'a self, table: &'a Table) -> impl Iterator<Item = &'a Arc<Table>> {
        table.views.iter().filter_map(|view| self.table(&table.keyspace, view))
    }

    /// The keyspace that a statement names, or a refusal that offers the nearest name.
    pub fn resolve_keyspace(&self, name: &Name) -> Result<&Keyspace> {
        self.keyspace(&name.text).ok_or_else(|| {
            Diagnostic::invalid(name.span, format!("Keyspace {name} does not exist"))
                .suggest(&name.text, self.keyspaces().map(|keyspace| &keyspace.name))
        })
    }

    /// The table or view that a statement names while `keyspace` is in use, or a refusal that offers the nearest name.
    pub fn resolve_table(
        &self,
        name: &QualifiedName,
        keyspace: Option<&str>,
    ) -> Result<&Arc<Table>> {
        self.resolve_keyspace(&keyspace_of(name, keyspace)?)?.resolve_table(&name.name)
    }
}

impl Default for Schema {
    fn default() -> Self {
        Self::new()
    }
}

/// The keyspace that `name` is in: its own, or else the one in use.
pub fn keyspace_of(name: &QualifiedName, in_use: Option<&str>) -> Result<Name> {
    let in_use = || in_use.map(|text| Name { text: text.to_owned(), span: name.span() });
    name.keyspace.clone().or_else(in_use).ok_or_else(|| {
        let message = format!(
            "The keyspace of {name} is not known: write keyspace.{name}, or USE a keyspace"
        );
        Diagnostic::invalid(name.span(), message)
    })
}
