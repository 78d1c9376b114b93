//! `INSERT`, `UPDATE`, `DELETE` and batches of them.

mod assignment;
mod batch;
mod condition;
mod delete;
mod insert;
mod update;

use std::sync::Arc;

pub use assignment::{Action, Assignment};
pub(super) use batch::analyse_batch;
pub use batch::{Batch, check_batch};
pub use condition::{ColumnCondition, Condition, Part, Test};
use helenus_protocol::CqlType;

use super::restrictions::Restrictions;
use crate::expr::{Expr, Markers, Receiver, Scope, term};
use crate::schema::{Column, Origin, Schema, Table};
use crate::syntax::{self, Span, WriteKind};
use crate::{Diagnostic, Result};

/// An `INSERT`, `UPDATE` or `DELETE`.
#[derive(Clone, Debug)]
pub struct Write {
    /// The table.
    pub table: Arc<Table>,
    /// Which rows it touches, and how.
    pub target: Target,
    /// What happens to single columns. None for `INSERT JSON`, or for a `DELETE` of whole rows.
    pub assignments: Vec<Assignment>,
    /// The `IF` clause.
    pub condition: Option<Condition>,
    /// `USING TIMESTAMP`.
    pub timestamp: Option<Expr>,
    /// `USING TTL`.
    pub ttl: Option<Expr>,
    /// Its place in the text.
    pub span: Span,
}

/// The rows that a write touches.
#[derive(Clone, Debug)]
pub enum Target {
    /// The values of the primary key's columns, or of only the partition key's if all other columns are static.
    Insert(Vec<Expr>),
    /// A document that holds both the key and the values.
    InsertJson {
        /// The text of the document.
        document: Expr,
        /// Whether the columns that it leaves out stay as they are, rather than become null.
        default_unset: bool,
    },
    /// The rows to update.
    Update(Restrictions),
    /// The rows to delete, or to delete from.
    Delete(Restrictions),
}

impl Write {
    /// Whether an assignment has to read the row first.
    pub fn reads(&self) -> bool {
        self.assignments.iter().any(|assignment| assignment.action.reads())
    }
}

pub(super) fn analyse(
    tree: &syntax::Write,
    schema: &Schema,
    keyspace: Option<&str>,
    markers: &mut Markers,
) -> Result<Write> {
    let table = schema.resolve_table(&tree.table, keyspace)?;
    check_table(tree, table)?;
    let scope = &mut Scope::new(schema, table, markers);
    let timestamp = tree
        .using
        .timestamp
        .as_ref()
        .map(|tree| term(tree, &timestamp_receiver(), scope))
        .transpose()?;
    let ttl = tree
        .using
        .ttl
        .as_ref()
        .map(|ttl| term(ttl, &Receiver::new("[ttl]", CqlType::Int), scope))
        .transpose()?;
    let condition =
        tree.condition.as_ref().map(|tree| condition::analyse(tree, scope)).transpose()?;
    let (target, assignments) = match &tree.kind {
        WriteKind::Insert { columns, values } => insert::values(tree.span, columns, values, scope)?,
        WriteKind::InsertJson { document, default_unset } => {
            insert::json(document, *default_unset, scope)?
        }
        WriteKind::Update(assignments) => {
            update::analyse(tree, assignments, condition.as_ref(), scope)?
        }
        WriteKind::Delete(deletions) => {
            delete::analyse(tree, deletions, condition.as_ref(), scope)?
        }
    };
    Ok(Write {
        table: Arc::clone(table),
        target,
        assignments,
        condition,
        timestamp,
        ttl,
        span: tree.span,
    })
}

fn timestamp_receiver() -> Receiver {
    Receiver::new("[timestamp]", CqlType::Bigint)
}

/// Refuses the clauses that the table, or another clause, rules out.
fn check_table(tree: &syntax::Write, table: &Table) -> Result<()> {
    let refuse = |span, message: String| Err(Diagnostic::invalid(span, message));
    if let Some(view) = &table.view {
        let message =
            format!("The view {table} only mirrors its table: write to {} instead", view.base);
        return refuse(tree.table.span(), message);
    }
    if table.origin == Origin::Virtual {
        return refuse(tree.table.span(), format!("The virtual table {table} cannot be modified"));
    }
    if let (Some(timestamp), Some(_)) = (&tree.using.timestamp, &tree.condition) {
        let message =
            "The server dates a conditional write itself: remove USING TIMESTAMP or the IF clause";
        return refuse(timestamp.span, message.into());
    }
    if !table.is_counter() {
        return Ok(());
    }
    let (span, clause) = match (&tree.kind, &tree.using.timestamp, &tree.using.ttl) {
        (WriteKind::Insert { .. } | WriteKind::InsertJson { .. }, ..) => {
            (tree.span, "INSERT: use UPDATE")
        }
        (_, Some(timestamp), _) => (timestamp.span, "custom timestamp: remove USING TIMESTAMP"),
        (_, _, Some(ttl)) => (ttl.span, "TTL: remove USING TTL"),
        _ if tree.condition.is_some() => (tree.span, "conditions: remove the IF clause"),
        _ => return Ok(()),
    };
    refuse(span, format!("The counter table {table} takes no {clause}"))
}

/// The column that `SET` or `DELETE` names, which may not be part of the primary key.
fn value_column<'a>(name: &syntax::Name, table: &'a Table, fix: &str) -> Result<&'a Column> {
    let column = table.resolve_column(name)?;
    if column.is_primary_key() {
        return Err(Diagnostic::invalid(
            name.span,
            format!("Column {name} is part of the PRIMARY KEY: {fix}"),
        ));
    }
    Ok(column)
}

/// Whether a statement names static columns and no others, and so takes no clustering columns.
fn only_static(assignments: &[Assignment], condition: Option<&Condition>) -> bool {
    let tested = condition.into_iter().flat_map(Condition::columns).map(|test| &test.column);
    let mut columns = assignments.iter().map(|assignment| &assignment.column).chain(tested);
    !assignments.is_empty() && columns.all(Column::is_static)
}
