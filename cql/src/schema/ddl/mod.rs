//! Applying `CREATE`, `ALTER` and `DROP` to a schema.

use std::sync::Arc;

use helenus_protocol::message::SchemaChange;

use super::{ColumnId, Schema, Table};
use crate::syntax::Ddl;
use crate::{Diagnostic, Result};

/// What DDL needs to know besides the schema.
#[derive(Clone, Copy, Debug, Default)]
pub struct DdlContext<'a> {
    /// The keyspace in use.
    pub keyspace: Option<&'a str>,
    /// The time in microseconds, at which columns are dropped.
    pub now: i64,
    /// The datacenter of each node. With none, replication is not checked against the cluster.
    pub datacenters: &'a [&'a str],
}

/// The outcome of DDL.
#[derive(Clone, Debug)]
pub struct Applied {
    /// The new schema.
    pub schema: Schema,
    /// What clients are told; `None` if nothing changed.
    pub change: Option<SchemaChange>,
    /// What happened to each table and view.
    pub effects: Vec<Effect>,
    /// Warnings for the client.
    pub warnings: Vec<String>,
}

/// What DDL did to one table or view.
#[derive(Clone, Debug)]
pub enum Effect {
    /// It is new.
    Created(Arc<Table>),
    /// Its columns, their types, its options, its indexes or its views changed. This is the table as it is now.
    Altered(Arc<Table>),
    /// It lost a column, whose cells up to [`Table::dropped_at`] are gone. An [`Effect::Altered`] comes too.
    ColumnDropped(Arc<Table>, ColumnId),
    /// It is gone.
    Dropped(Arc<Table>),
}

impl Schema {
    /// The schema after `ddl`, or why Cassandra would refuse it.
    pub fn apply(&self, ddl: &Ddl, _context: &DdlContext<'_>) -> Result<Applied> {
        Err(Diagnostic::unsupported(ddl.span, "this statement"))
    }
}
