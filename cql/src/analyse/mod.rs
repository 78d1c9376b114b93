//! Judges a statement against a schema, as Cassandra does when it prepares one.

mod plan;
pub mod restrictions;
pub mod select;
mod size;
pub mod write;

use std::sync::Arc;

pub use plan::{Operation, Plan};

use crate::Result;
use crate::expr::Markers;
use crate::schema::{Schema, check_form};
use crate::syntax::{Statement, StatementKind};

/// Turns a statement into a plan, or says why Cassandra would refuse it. `keyspace` is the one in use.
///
/// The plan holds for as long as the schema does not change.
pub fn analyse(statement: &Statement, schema: &Schema, keyspace: Option<&str>) -> Result<Plan> {
    let mut markers = Markers::default();
    let mut tables = Vec::new();
    let operation = match &statement.kind {
        StatementKind::Select(tree) => {
            let table = schema.resolve_table(&tree.table, keyspace)?;
            tables.push(Arc::clone(table));
            Operation::Select(Box::new(select::analyse(tree, table, schema, &mut markers)?))
        }
        StatementKind::Write(tree) => {
            let write = write::analyse(tree, schema, keyspace, &mut markers)?;
            tables.push(Arc::clone(&write.table));
            Operation::Write(Box::new(write))
        }
        StatementKind::Batch(tree) => {
            let batch = write::analyse_batch(tree, schema, keyspace, &mut markers)?;
            tables = batch.tables();
            Operation::Batch(Box::new(batch))
        }
        StatementKind::Truncate(name) => {
            let table = schema.resolve_table(name, keyspace)?;
            tables.push(Arc::clone(table));
            Operation::Truncate(Arc::clone(table))
        }
        StatementKind::Use(name) => Operation::Use(name.clone()),
        StatementKind::Ddl(ddl) => {
            check_form(ddl, keyspace)?;
            Operation::Ddl { ddl: ddl.clone(), keyspace: keyspace.map(Arc::from) }
        }
        StatementKind::Describe(describe) => {
            Operation::Describe { describe: describe.clone(), keyspace: keyspace.map(Arc::from) }
        }
    };
    let plan = Plan::new(operation, tables, markers);
    size::check(statement, &plan).map(|()| plan)
}
