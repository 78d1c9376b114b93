//! The rows of the system tables. They are made for each read, and then read like any other data.

mod attached;
mod nodes;
mod schema;
mod sheet;

use helenus_cql::analyse::restrictions::Slice;
use helenus_cql::schema::{Origin, Schema, Table};

use crate::cluster::Coordinator;
use crate::storage::{PartitionKey, TableData};
pub(crate) use nodes::{CQL_VERSION, PARTITIONER};
use sheet::Sheet;

/// What a read asks for. It only saves work: the rows that are made may be more.
#[derive(Clone, Copy)]
pub(crate) struct Wanted<'a> {
    /// `None` for every partition.
    pub(crate) keys: Option<&'a [PartitionKey]>,
    pub(crate) slices: &'a [Slice],
}

/// Adds to `data` the rows that the system keeps in `table`.
pub(crate) fn add_rows(
    data: &mut TableData,
    table: &Table,
    wanted: Wanted<'_>,
    schema: &Schema,
    coordinator: Coordinator<'_>,
) {
    let sheet = &mut Sheet::new(table, wanted, data);
    match (&*table.keyspace, &*table.name) {
        ("system", "local") => nodes::local(sheet, schema, coordinator.node),
        ("system", "peers" | "peers_v2") => nodes::peers(sheet, schema, coordinator),
        _ if table.origin == Origin::User => {}
        _ => {
            let is_virtual = &*table.keyspace == "system_virtual_schema";
            let described = schema
                .keyspaces()
                .filter(|keyspace| (keyspace.origin == Origin::Virtual) == is_virtual);
            described.for_each(|keyspace| schema::describe(sheet, keyspace, coordinator));
        }
    }
}
