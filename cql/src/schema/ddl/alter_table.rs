//! `ALTER TABLE`.

use std::collections::HashSet;

use helenus_protocol::CqlType;

use super::{Edit, columns, compatible, table};
use crate::schema::size::Size;
use crate::schema::{Column, ColumnId, DroppedColumn, Table};
use crate::syntax::{ColumnDefinition, Name, Property, Renames, TableChange};
use crate::{Diagnostic, Result, expr};

pub(super) fn alter(edit: &mut Edit<'_>, name: &Name, change: &TableChange) -> Result<()> {
    if edit.skips(|keyspace| keyspace.table(&name.text).is_some()) {
        return Ok(());
    }
    let before = edit.keyspace()?.resolve_table(name)?.clone();
    table::refuse_view(&before, name, "ALTER")?;
    let mut after = Table::clone(&before);
    match change {
        TableChange::Add { columns, lenient } => add(edit, &mut after, columns, *lenient)?,
        TableChange::Drop { columns, timestamp, lenient } => {
            drop(&before, &mut after, columns, timestamp.unwrap_or(edit.context.now), *lenient)?;
        }
        TableChange::Rename(renames) => rename(&before, &mut after, renames)?,
        TableChange::Retype(column) => {
            return Err(Diagnostic::invalid(
                column.span,
                "A column's type cannot be changed: add a column of the new type",
            ));
        }
        TableChange::Mask { column, mask, lenient } => {
            let Some(column) = find(&before, column, *lenient)? else { return Ok(()) };
            let mask = mask
                .as_ref()
                .map(|call| {
                    expr::mask(&call.function, &call.arguments, &column.ty, &edit.schema, &before)
                })
                .transpose()?;
            after.change_column(column.id, |column| column.mask = mask);
        }
        TableChange::Options(given) => set_options(edit, &mut after, given)?,
    }
    let after = edit.put_table(after);
    super::view::follow(edit, &before, &after);
    Ok(())
}

/// The column, unless it is missing and the change says `IF EXISTS`.
fn find<'a>(table: &'a Table, name: &Name, lenient: bool) -> Result<Option<&'a Column>> {
    if lenient { Ok(table.column(&name.text)) } else { table.resolve_column(name).map(Some) }
}

fn add(
    edit: &Edit<'_>,
    table: &mut Table,
    definitions: &[ColumnDefinition],
    lenient: bool,
) -> Result<()> {
    let mut all = table.columns().to_vec();
    let mut names: HashSet<_> = all.iter().map(|column| column.name.clone()).collect();
    let ever = all.iter().chain(table.dropped.iter().map(|dropped| &dropped.column));
    let first_id = ever.map(|column| column.id.0 + 1).max().unwrap_or(0);
    let size = &mut Size::default();
    size.add(all.iter().map(|column| &column.ty), edit.span)?;
    let mut misfit = None;
    for (definition, id) in definitions.iter().zip(first_id..) {
        let name = &definition.name;
        let mut column = columns::define(definition, ColumnId(id), &edit.schema, table, size)?;
        if !names.insert(column.name.clone()) {
            if lenient {
                continue;
            }
            return Err(Diagnostic::invalid(
                name.span,
                format!("Column {name} already exists in table {table}"),
            ));
        }
        if column.is_static() && table.clustering().is_empty() {
            return Err(columns::static_without_clustering(name));
        }
        if let Some(dropped) = table.dropped_column(&column.name) {
            check_return(table, &dropped.column, &column, name)?;
            column.id = dropped.column.id;
        }
        misfit =
            misfit.or(((column.ty == CqlType::Counter) != table.is_counter()).then_some(name.span));
        all.push(column);
    }
    table.set_columns(all);
    misfit.map_or(Ok(()), |span| Err(Diagnostic::config(span, table::MIXED_COUNTERS)))
}

/// The cells of a dropped column may still be on disk, so the column can come back only as it was.
fn check_return(table: &Table, dropped: &Column, column: &Column, name: &Name) -> Result<()> {
    let reason = if !compatible::stores_like(&column.ty, &dropped.ty) {
        format!("it had the type {}", dropped.ty)
    } else if column.kind != dropped.kind {
        format!("it was {}static", if dropped.is_static() { "" } else { "not " })
    } else if table.is_counter() {
        "it was a counter".to_owned()
    } else {
        return Ok(());
    };
    Err(Diagnostic::invalid(
        name.span,
        format!(
            "The dropped column {name} cannot be added again, since {reason}: choose another name"
        ),
    ))
}

fn drop(
    before: &Table,
    after: &mut Table,
    names: &[Name],
    timestamp: i64,
    lenient: bool,
) -> Result<()> {
    let mut gone = HashSet::new();
    for name in names {
        let Some(column) = find(before, name, lenient)? else { continue };
        let refuse = |reason| {
            Err(Diagnostic::invalid(name.span, format!("Cannot drop column {name}: {reason}")))
        };
        if column.is_primary_key() {
            return refuse("it is part of the PRIMARY KEY");
        }
        if matches!(column.ty, CqlType::Udt { frozen: false, .. }) {
            return refuse("it has a user-defined type that is not frozen");
        }
        refuse_indexed(before, column, name)?;
        if !before.views.is_empty() {
            return refuse("the table has materialized views");
        }
        gone.insert(column.id);
    }
    let (lost, kept): (Vec<_>, _) =
        before.columns().iter().cloned().partition(|column| gone.contains(&column.id));
    after.set_columns(kept);
    after.dropped.retain(|earlier| !gone.contains(&earlier.column.id));
    after.dropped.extend(lost.into_iter().map(|column| DroppedColumn {
        column: Column { ty: compatible::without_udts(&column.ty), mask: None, ..column },
        timestamp,
    }));
    after.dropped.sort_by(|a, b| a.column.name.cmp(&b.column.name));
    Ok(())
}

fn rename(before: &Table, after: &mut Table, renames: &Renames) -> Result<()> {
    for (old, new) in &renames.pairs {
        // Cassandra parses IF EXISTS here, yet refuses a missing column all the same.
        let column = before.resolve_column(old)?;
        columns::check_length(new)?;
        if !column.is_primary_key() {
            return Err(Diagnostic::invalid(
                old.span,
                format!("Cannot rename column {old}: only PRIMARY KEY columns can be renamed"),
            ));
        }
        if before.column(&new.text).or_else(|| after.column(&new.text)).is_some() {
            return Err(Diagnostic::invalid(
                new.span,
                format!("Column {new} already exists in table {before}"),
            ));
        }
        refuse_indexed(before, column, old)?;
        after.change_column(column.id, |column| column.name = new.text.as_str().into());
    }
    Ok(())
}

fn refuse_indexed(table: &Table, column: &Column, name: &Name) -> Result<()> {
    match table.indexes_on(column.id).next() {
        Some(index) => Err(Diagnostic::invalid(
            name.span,
            format!("Column {name} has an index: first drop {}", index.name),
        )),
        None => Ok(()),
    }
}

fn set_options(edit: &mut Edit<'_>, table: &mut Table, given: &[Property]) -> Result<()> {
    let given = edit.properties(given);
    table.options = table.options.altered(given)?;
    if !table.views.is_empty() {
        super::view::check_grace(table, given.span_of("gc_grace_seconds"))?;
    }
    table::check_options(edit, table, given)
}
