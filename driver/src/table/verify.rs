//! Compares a struct with the live table.

use helenus_protocol::{ColumnSpec, CqlType, quote_identifier};

use super::definition::{ColumnDefinition, Definition, Role};
use crate::metadata::{ColumnKind, TableSchema};
use crate::row::layout::fits;
use crate::value::kind::Native;
use crate::value::shape::{Field, Shape};
use crate::value::{Direction, ValueError, check};
use crate::{Consistency, Error, Result, Session, query};

pub(super) async fn verify(table: &Definition, db: &Session) -> Result<()> {
    let mismatch = |error: ValueError| {
        let (rust, name) = (table.record.rust, table.name);
        Error::from(error.within(format_args!("`{rust}` does not match the table `{name}`")))
    };
    let live = live_table(table, db).await?.map_err(mismatch)?;
    check_key(table, &live).map_err(mismatch)?;
    let specs = live_columns(table, db).await?;
    table
        .fields()
        .try_for_each(|(field, column)| check_column(field, column, &live, &specs))
        .map_err(mismatch)
}

async fn live_table(table: &Definition, db: &Session) -> Result<Result<TableSchema, ValueError>> {
    let keyspace = table.keyspace.or(db.keyspace()).ok_or_else(|| {
        Error::usage("the session has no keyspace; name one in the URL, or with `#[cql(keyspace)]`")
    })?;
    let mut tables = db.schema(keyspace).await?.map(|schema| schema.tables).unwrap_or_default();
    Ok(tables.remove(table.name).ok_or_else(|| {
        let cause = format!("the keyspace `{keyspace}` has no such table");
        check::not_among(&cause, table.name, &mut tables.keys().map(String::as_str))
    }))
}

/// The schema's tables give types as text; a query that matches no partition gives them whole.
async fn live_columns(table: &Definition, db: &Session) -> Result<Vec<ColumnSpec>> {
    let key = table.names(|role| role == Role::Partition);
    let nowhere: Vec<_> = key.iter().map(|name| format!("{name} IN ()")).collect();
    let text = format!("SELECT * FROM {} WHERE {}", table.qualified(), nowhere.join(" AND "));
    let page =
        query(text, ()).consistency(Consistency::LocalOne).pages(db).next().await.transpose()?;
    Ok(page.map(|page| page.columns().to_vec()).unwrap_or_default())
}

fn role(kind: ColumnKind) -> Role {
    match kind {
        ColumnKind::PartitionKey { .. } => Role::Partition,
        ColumnKind::Clustering { descending: false, .. } => Role::Ascending,
        ColumnKind::Clustering { descending: true, .. } => Role::Descending,
        ColumnKind::Static => Role::Static,
        ColumnKind::Regular => Role::Regular,
    }
}

#[inline]
fn check_key(table: &Definition, live: &TableSchema) -> Result<(), ValueError> {
    let ours = key_text(table.fields().map(|(field, column)| (field.name, column.role)).collect());
    let theirs =
        key_text(live.columns.iter().map(|column| (&*column.name, role(column.kind))).collect());
    if ours == theirs {
        return Ok(());
    }
    Err(ValueError::mismatch(format_args!(
        "its key is {theirs}, and the struct's is {ours}; give the fields that key, in that order"
    )))
}

/// Such as `((channel, bucket), id DESC)`.
#[inline]
fn key_text(columns: Vec<(&str, Role)>) -> String {
    let partition = columns.iter().filter(|(_, role)| *role == Role::Partition);
    let partition: Vec<_> = partition.map(|(name, _)| *name).collect();
    let clustering = columns.iter().filter(|(_, role)| role.is_clustering()).map(|(name, role)| {
        format!(", {name}{}", if *role == Role::Descending { " DESC" } else { "" })
    });
    format!("(({}){})", partition.join(", "), clustering.collect::<String>())
}

#[inline]
fn check_column(
    field: &Field,
    column: ColumnDefinition,
    live: &TableSchema,
    specs: &[ColumnSpec],
) -> Result<(), ValueError> {
    let name = field.name;
    let spec = specs.iter().find(|spec| *spec.name == *name).ok_or_else(|| {
        check::not_among(
            &format!("it has no column `{name}`"),
            name,
            &mut specs.iter().map(|spec| &*spec.name),
        )
    })?;
    fits(field, spec, Direction::Read)?;
    fits(field, spec, Direction::Write)?;

    let stored = live.columns.iter().find(|live| live.name == name);
    let is_static = stored.is_some_and(|stored| stored.kind == ColumnKind::Static);
    let is_frozen = stored.is_some_and(|stored| stored.ty.starts_with("frozen<"));
    let is_counter = matches!(field.shape, Shape::Native(Native::Counter))
        || column.cql.is_some_and(|cql| cql.trim().eq_ignore_ascii_case("counter"));
    let problem = match (is_static, spec.ty == CqlType::Counter) {
        (true, _) if column.role != Role::Static => "is static; mark it `#[cql(static_column)]`",
        (false, _) if column.role == Role::Static => "is not static; remove `static_column`",
        (_, true) if !is_counter => "is a counter; use `Counter`",
        (_, false) if is_counter => "is not a counter; use `i64`",
        _ if matches!(
            (field.shape, &spec.ty, column.cql),
            (Shape::List(_), CqlType::Set { .. }, None)
        ) =>
        {
            "is a set, which keeps no order or repeats; use a set type, or give its `cql_type`"
        }
        _ if spec.ty.is_collection() && is_frozen && !column.is_frozen(field) => {
            "is frozen; mark it `#[cql(frozen)]`"
        }
        _ if column.indexed && !is_indexed(name, live) => "has no index; create one",
        _ => return Ok(()),
    };
    Err(ValueError::mismatch(format_args!("column `{name}` {problem}")))
}

/// An index's target is its column, bare or inside a function such as `values(..)`.
#[inline]
fn is_indexed(column: &str, live: &TableSchema) -> bool {
    let column = quote_identifier(column);
    let mut targets = live.indexes.iter().filter_map(|index| index.options.get("target"));
    targets.any(|target| *target == column || target.ends_with(&format!("({column})")))
}
