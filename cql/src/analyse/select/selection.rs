//! The list after `SELECT`, and the rules of `DISTINCT`.

use std::sync::Arc;

use helenus_protocol::{ColumnSpec, CqlType, quote_identifier};

use crate::analyse::restrictions::Restrictions;
use crate::expr::{self, Expr, Scope};
use crate::schema::{Column, ColumnKind, Table};
use crate::syntax;
use crate::{Diagnostic, Result};

/// One item of the selection.
#[derive(Clone, Debug)]
pub struct Selected {
    /// Its alias, or the name that Cassandra makes up.
    pub name: Arc<str>,
    /// What it computes.
    pub expr: Expr,
    /// The column, if it is nothing more than one: then its bytes can go straight into the reply.
    pub column: Option<Column>,
}

pub(super) fn analyse(selectors: &[syntax::Selector], scope: &mut Scope) -> Result<Vec<Selected>> {
    let table = scope.table;
    if selectors.is_empty() {
        let whole = |column: &Column| Selected {
            name: column.name.clone(),
            expr: Expr::column(column),
            column: Some(column.clone()),
        };
        return Ok(table.columns().iter().map(whole).collect());
    }
    let analyse = |selector: &syntax::Selector| {
        let expr::Selector { name, expr } = expr::selector(&selector.term, scope)?;
        let name = selector.alias.as_ref().map_or(name.as_str(), |alias| &alias.text).into();
        let column = expr.as_column().and_then(|id| table.column_by_id(id)).cloned();
        Ok(Selected { name, expr, column })
    };
    selectors.iter().map(analyse).collect()
}

pub(super) fn result_columns(
    selected: &[Selected],
    json: bool,
    table: &Table,
) -> Arc<[ColumnSpec]> {
    let spec = |name, ty| ColumnSpec {
        keyspace: table.keyspace.clone(),
        table: table.name.clone(),
        name,
        ty,
    };
    if json {
        return Arc::new([spec("[json]".into(), CqlType::Text)]);
    }
    selected.iter().map(|item| spec(item.name.clone(), item.expr.ty().clone())).collect()
}

/// Whether the selection reads a static column, and otherwise only the partition key.
pub(super) fn is_only_static(tree: &syntax::Select, selected: &[Selected], table: &Table) -> bool {
    !tree.selectors.is_empty()
        && !table.statics().is_empty()
        && columns_read(selected, table).any(Column::is_static)
        && columns_read(selected, table).all(is_per_partition)
}

pub(super) fn queried(
    tree: &syntax::Select,
    selected: &[Selected],
    restrictions: &Restrictions,
    table: &Table,
) -> Option<Vec<Expr>> {
    if tree.selectors.is_empty() {
        return None;
    }
    let filtered = restrictions.cell_columns().map(Expr::column);
    let all = selected.iter().flat_map(|item| item.expr.reads()).cloned().chain(filtered);
    let is_of =
        |read: &Expr, kind| table.column_by_id(read.columns()[0]).is_some_and(|it| it.kind == kind);
    let (regular, others): (Vec<_>, Vec<_>) =
        all.partition(|read| is_of(read, ColumnKind::Regular));
    (!regular.is_empty() || others.iter().any(|read| is_of(read, ColumnKind::Static)))
        .then_some(regular)
}

pub(super) fn check_distinct(
    tree: &syntax::Select,
    selected: &[Selected],
    restrictions: &Restrictions,
    table: &Table,
) -> Result<()> {
    let refuse = |rule: &str, column: &Column| {
        Err(Diagnostic::invalid(
            tree.span,
            format!("SELECT DISTINCT {rule} {}", quote_identifier(&column.name)),
        ))
    };
    let mut restricted = table.columns().iter().filter(|column| restrictions.restricts(column.id));
    if let Some(column) = restricted.find(|column| !is_per_partition(column)) {
        return refuse("can restrict only the partition key and static columns, and not", column);
    }
    if let Some(column) = columns_read(selected, table).find(|column| !is_per_partition(column)) {
        return refuse("can select only the partition key and static columns, and not", column);
    }
    let across_partitions =
        tree.order_by.iter().find(|item| item.ann_of.is_some() || restrictions.has_partition_in());
    if let Some(column) = across_partitions.and_then(|item| table.column(&item.column.text)) {
        return refuse("cannot order several partitions by", column);
    }
    let is_missing =
        |part: &&Column| columns_read(selected, table).all(|column| column.id != part.id);
    match table.partition_key().iter().find(is_missing) {
        Some(part) if restrictions.is_scan() => {
            refuse("over a range of partitions must select all of their key; add", part)
        }
        _ => Ok(()),
    }
}

fn columns_read<'a>(
    selected: &'a [Selected],
    table: &'a Table,
) -> impl Iterator<Item = &'a Column> {
    selected.iter().flat_map(|item| item.expr.columns()).filter_map(|id| table.column_by_id(id))
}

fn is_per_partition(column: &Column) -> bool {
    matches!(column.kind, ColumnKind::PartitionKey | ColumnKind::Static)
}
