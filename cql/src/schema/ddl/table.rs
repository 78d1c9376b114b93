//! `CREATE` and `DROP TABLE`.

use helenus_protocol::CqlType;
use uuid::Uuid;

use super::{Edit, check_name, columns};
use crate::schema::options::Properties;
use crate::schema::size::Size;
use crate::schema::{ColumnId, Origin, Schema, Table, TableId, TableOptions};
use crate::syntax::{CreateTable, Name, PrimaryKey};
use crate::{Diagnostic, Result};

pub(super) fn create(edit: &mut Edit<'_>, definition: &CreateTable) -> Result<()> {
    let name = &definition.name.name;
    let given = edit.properties(&definition.with.properties);
    // Even IF NOT EXISTS does not excuse a fault here.
    let options = TableOptions::read(given)?;
    match edit.keyspace()?.table(&name.text) {
        Some(view) if view.view.is_some() => {
            return Err(Diagnostic::invalid(
                name.span,
                format!("{view} is the name of a materialized view"),
            ));
        }
        Some(table) => {
            let refusal = edit.duplicate(name.span, format_args!("Table {table}"));
            return refusal.map_err(|refusal| edit.already_exists(refusal, &name.text));
        }
        None => options.check(given)?,
    }
    let table = define(definition, options, &edit.schema, &edit.name.text)?;
    check_options(edit, &table, given)?;
    add(edit, table, name, given)
}

pub(super) fn drop(edit: &mut Edit<'_>, name: &Name) -> Result<()> {
    if edit.skips(|keyspace| keyspace.table(&name.text).is_some()) {
        return Ok(());
    }
    let table = edit.keyspace()?.resolve_table(name)?.clone();
    refuse_view(&table, name, "DROP")?;
    if !table.views.is_empty() {
        let message =
            format!("Table {table} has materialized views: first drop {}", table.views.join(", "));
        return Err(Diagnostic::invalid(name.span, message));
    }
    edit.remove_table(table);
    Ok(())
}

pub(super) fn refuse_view(table: &Table, name: &Name, verb: &str) -> Result<()> {
    if table.view.is_some() {
        return Err(Diagnostic::invalid(
            name.span,
            format!("{table} is a view: use {verb} MATERIALIZED VIEW"),
        ));
    }
    Ok(())
}

/// The table that a statement defines, still without its ids.
pub(crate) fn define(
    definition: &CreateTable,
    options: TableOptions,
    schema: &Schema,
    keyspace: &str,
) -> Result<Table> {
    let key = primary_key(definition)?;
    let mut table = Table::new(keyspace, &definition.name.name.text, Origin::User, options);
    let size = &mut Size::default();
    let defined = definition.columns.iter().zip(0..);
    let defined =
        defined.map(|(column, id)| columns::define(column, ColumnId(id), schema, &table, size));
    let defined = defined.collect::<Result<_>>()?;
    table.set_columns(columns::with_key(defined, key, &definition.with.clustering_order)?);
    if let Some(column) =
        definition.columns.iter().find(|column| column.is_static && key.clustering.is_empty())
    {
        return Err(columns::static_without_clustering(&column.name));
    }
    let values = &table.columns()[table.primary_key().len()..];
    if values.iter().any(|column| (column.ty == CqlType::Counter) != table.counter) {
        return Err(Diagnostic::invalid(definition.name.span(), MIXED_COUNTERS));
    }
    Ok(table)
}

pub(super) const MIXED_COUNTERS: &str =
    "A table cannot mix counters with other columns: give the counters a table of their own";

/// The one key, once no name is found twice where it may come only once.
pub(super) fn primary_key(definition: &CreateTable) -> Result<&PrimaryKey> {
    columns::refuse_repeats(definition.columns.iter().map(|column| &column.name), "the columns")?;
    columns::refuse_repeats(
        definition.with.clustering_order.iter().map(|(name, _)| name),
        "CLUSTERING ORDER BY",
    )?;
    match &definition.primary_keys[..] {
        [key] => Ok(key),
        [] => Err(Diagnostic::invalid(
            definition.name.span(),
            format!("Table {} needs a PRIMARY KEY", definition.name),
        )),
        [_, second, ..] => Err(Diagnostic::invalid(
            second.span,
            "A table has one PRIMARY KEY; for several columns write PRIMARY KEY (a, b)",
        )),
    }
}

/// Checks a table's options against the rest of it.
pub(super) fn check_options(
    edit: &mut Edit<'_>,
    table: &Table,
    given: Properties<'_>,
) -> Result<()> {
    if table.is_counter() && table.options.default_time_to_live > 0 {
        let message = "Counters cannot expire: leave out default_time_to_live";
        return Err(Diagnostic::invalid(given.span_of("default_time_to_live"), message));
    }
    if given.has("compaction") && table.options.keeps_windows_forever() {
        edit.warnings.push(format!("Table {table} compacts by time window but has no default_time_to_live, so its windows never expire"));
    }
    Ok(())
}

/// Gives a new table or view its ids, and adds it.
pub(super) fn add(
    edit: &mut Edit<'_>,
    mut table: Table,
    name: &Name,
    given: Properties<'_>,
) -> Result<()> {
    // With its id, the name of a table's folder must fit in 255 bytes.
    const LONGEST_NAME: usize = 222;
    // A statement creates at most one table, so versions never give an id twice.
    table.id = TableId(edit.schema.version());
    table.uuid = match given.text("id")? {
        Some(text) => chosen_uuid(edit, text, name, given)?,
        None => table.id.uuid_at(edit.context.now),
    };
    check_name("table", name, LONGEST_NAME, Diagnostic::config)?;
    edit.put_table(table);
    Ok(())
}

fn chosen_uuid(edit: &Edit<'_>, text: &str, name: &Name, given: Properties<'_>) -> Result<Uuid> {
    let uuid = Uuid::try_parse(text).map_err(|_| given.refuse("id", "it must be a UUID"))?;
    let users = edit.schema.keyspaces().filter(|keyspace| keyspace.origin == Origin::User);
    match users.flat_map(|keyspace| keyspace.tables()).find(|table| table.uuid == uuid) {
        Some(owner) => {
            let refusal = Diagnostic::invalid(
                given.span_of("id"),
                format!("This id already belongs to {owner}"),
            );
            Err(edit.already_exists(refusal, &name.text))
        }
        None => Ok(uuid),
    }
}
