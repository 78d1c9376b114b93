//! The system keyspaces. They are shared by the whole process, and each table is built when it is first asked for.

use std::sync::{Arc, OnceLock};

use super::options::{Properties, Replicas};
use super::{Keyspace, Origin, Schema, Table, TableId, TableOptions, ddl};
use crate::Result;
use crate::syntax::{DdlKind, StatementKind, parse};

struct Definition {
    name: &'static str,
    origin: Origin,
    replication_factor: Option<&'static str>,
    /// `CREATE TABLE` statements in the order of their names, with no semicolons but those that end them.
    script: &'static str,
}

const fn define(
    name: &'static str,
    origin: Origin,
    replication_factor: Option<&'static str>,
    script: &'static str,
) -> Definition {
    Definition { name, origin, replication_factor, script }
}

static DEFINITIONS: [Definition; 7] = [
    define("system", Origin::LocalSystem, None, include_str!("system.cql")),
    define("system_auth", Origin::ReplicatedSystem, Some("1"), include_str!("system_auth.cql")),
    define(
        "system_distributed",
        Origin::ReplicatedSystem,
        Some("3"),
        include_str!("system_distributed.cql"),
    ),
    define("system_schema", Origin::LocalSystem, None, include_str!("system_schema.cql")),
    define("system_traces", Origin::ReplicatedSystem, Some("2"), include_str!("system_traces.cql")),
    define("system_views", Origin::Virtual, None, include_str!("system_views.cql")),
    define(
        "system_virtual_schema",
        Origin::Virtual,
        None,
        include_str!("system_virtual_schema.cql"),
    ),
];

/// A system table, built on first use.
#[derive(Debug)]
pub(super) struct SystemTable {
    pub(super) name: &'static str,
    statement: &'static str,
    id: TableId,
    table: OnceLock<Arc<Table>>,
}

/// The system keyspaces, by name.
pub(super) fn keyspaces() -> impl Iterator<Item = Keyspace> {
    // Users' tables count up from 0.
    let mut ids = (0..=u64::MAX).rev().map(TableId);
    DEFINITIONS.iter().map(move |Definition { name, origin, replication_factor, script }| {
        let tables = script.split(';').filter_map(|statement| {
            let name = statement.split_ascii_whitespace().nth(2)?.trim_matches('"');
            Some(SystemTable { name, statement, id: ids.next()?, table: OnceLock::new() })
        });
        Keyspace {
            system_tables: tables.collect(),
            ..Keyspace::new(name, *origin, Replicas::of_system(*replication_factor))
        }
    })
}

impl SystemTable {
    pub(super) fn get(&self, keyspace: &Keyspace) -> &Arc<Table> {
        self.table.get_or_init(|| {
            Arc::new(self.build(keyspace).expect("a test builds every system table"))
        })
    }

    fn build(&self, keyspace: &Keyspace) -> Result<Table> {
        let statement = parse(self.statement)?;
        let StatementKind::Ddl(ddl) = statement.kind else {
            unreachable!("the scripts hold only DDL")
        };
        let DdlKind::CreateTable(definition) = ddl.kind else {
            unreachable!("the scripts create only tables")
        };
        let options = TableOptions::read(Properties {
            given: &definition.with.properties,
            span: statement.span,
        })?;
        let table = ddl::define(&definition, options, &Schema::new(), &keyspace.name)?;
        Ok(Table { id: self.id, uuid: self.id.uuid_at(0), origin: keyspace.origin, ..table })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_system_table_builds_under_its_name() {
        let schema = Schema::new();
        for keyspace in schema.keyspaces() {
            let names: Vec<_> = keyspace.tables().map(|table| &*table.name).collect();
            assert!(names.is_sorted());
            assert!(names.iter().all(|name| {
                keyspace.table(name).is_some_and(|table| table.origin == keyspace.origin)
            }));
        }
        assert_eq!(schema.table("system", "peers_v2").unwrap().primary_key().len(), 2);
    }
}
