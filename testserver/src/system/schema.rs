//! The tables that describe the schema: those of `system_schema` and `system_virtual_schema`, and the lists of what is built.

use helenus_cql::schema::{Column, ColumnKind, Keyspace, Settings, Table};
use helenus_cql::syntax::Order;

use super::attached;
use super::sheet::{Cells, Sheet};
use crate::cluster::Coordinator;

/// Adds the rows about one table or view, given the cells that name it.
type Describer = fn(&mut Sheet<'_>, &Table, &Cells<'_>);

/// Adds what the sheet's table says about `keyspace`.
pub(super) fn describe(sheet: &mut Sheet<'_>, keyspace: &Keyspace, coordinator: Coordinator<'_>) {
    if !sheet.wants_partition(&keyspace.name) && &*sheet.table.name != "view_build_status" {
        return;
    }
    match &*sheet.table.name {
        "keyspaces" => sheet.add(&[&[
            ("keyspace_name", &keyspace.name),
            ("durable_writes", &keyspace.durable_writes),
            ("replication", &keyspace.replication_options),
        ]]),
        "types" => types(sheet, keyspace),
        "tables" => each_table(sheet, keyspace, tables),
        "views" | "built_views" => each_table(sheet, keyspace, views),
        "columns" => each_table(sheet, keyspace, columns),
        "column_masks" => each_table(sheet, keyspace, masks),
        "dropped_columns" => each_table(sheet, keyspace, dropped_columns),
        "indexes" => each_table(sheet, keyspace, indexes),
        "IndexInfo" => built_indexes(sheet, keyspace),
        "sai_column_indexes" => attached::indexes(sheet, keyspace),
        "view_build_status" => view_builds(sheet, keyspace, coordinator),
        _ => {}
    }
}

fn each_table(sheet: &mut Sheet<'_>, keyspace: &Keyspace, describer: Describer) {
    for table in wanted(sheet, |name| keyspace.table(name), keyspace.tables()) {
        describer(
            sheet,
            table,
            &[
                ("keyspace_name", &table.keyspace),
                ("table_name", &table.name),
                ("view_name", &table.name),
            ],
        );
    }
}

/// What the read names, or else `all`.
fn wanted<T>(
    sheet: &Sheet<'_>,
    find: impl Fn(&str) -> Option<T>,
    all: impl Iterator<Item = T>,
) -> Vec<T> {
    sheet
        .wanted_names()
        .map_or_else(|| all.collect(), |names| names.into_iter().filter_map(find).collect())
}

fn types(sheet: &mut Sheet<'_>, keyspace: &Keyspace) {
    for udt in wanted(sheet, |name| keyspace.udt(name), keyspace.udts()) {
        let (names, types): (Vec<_>, Vec<_>) =
            udt.fields.iter().map(|field| (field.name.clone(), field.ty.to_string())).unzip();
        sheet.add(&[&[
            ("keyspace_name", &udt.keyspace),
            ("type_name", &udt.name),
            ("field_names", &names),
            ("field_types", &types),
        ]]);
    }
}

fn tables(sheet: &mut Sheet<'_>, table: &Table, name: &Cells<'_>) {
    if table.view.is_none() {
        let flags = if table.is_counter() { vec!["compound", "counter"] } else { vec!["compound"] };
        add_with_options(sheet, table, name, &[("flags", &flags)]);
    }
}

fn views(sheet: &mut Sheet<'_>, table: &Table, name: &Cells<'_>) {
    if let Some(view) = &table.view {
        add_with_options(
            sheet,
            table,
            name,
            &[
                ("base_table_id", &view.base_uuid),
                ("base_table_name", &view.base),
                ("include_all_columns", &view.includes_all_columns),
                ("where_clause", &view.where_clause()),
                ("status_replicated", &true),
            ],
        );
    }
}

/// Cassandra leaves the newer options null while they have their defaults, and `cdc` while the node has it switched off.
fn add_with_options(
    sheet: &mut Sheet<'_>,
    Table { options, uuid, .. }: &Table,
    name: &Cells<'_>,
    own: &Cells<'_>,
) {
    sheet.add(&[
        name,
        own,
        &[
            ("additional_write_policy", &options.additional_write_policy),
            ("allow_auto_snapshot", &(!options.allow_auto_snapshot).then_some(false)),
            ("bloom_filter_fp_chance", &options.bloom_filter_fp_chance),
            ("caching", &options.caching),
            ("comment", &options.comment),
            ("compaction", &options.compaction),
            ("compression", &options.compression),
            ("crc_check_chance", &options.crc_check_chance),
            ("dclocal_read_repair_chance", &0.0),
            ("default_time_to_live", &options.default_time_to_live),
            ("extensions", &Settings::new()),
            ("gc_grace_seconds", &options.gc_grace_seconds),
            ("id", uuid),
            ("incremental_backups", &(!options.incremental_backups).then_some(false)),
            ("max_index_interval", &options.max_index_interval),
            ("memtable", &(options.memtable != "default").then_some(&*options.memtable)),
            ("memtable_flush_period_in_ms", &options.memtable_flush_period_in_ms),
            ("min_index_interval", &options.min_index_interval),
            ("read_repair", &options.read_repair),
            ("read_repair_chance", &0.0),
            ("speculative_retry", &options.speculative_retry),
        ],
    ]);
}

fn columns(sheet: &mut Sheet<'_>, table: &Table, name: &Cells<'_>) {
    for column in table.columns() {
        let order = match (column.kind, column.order) {
            (ColumnKind::Clustering, Order::Ascending) => "asc",
            (ColumnKind::Clustering, Order::Descending) => "desc",
            _ => "none",
        };
        let position =
            i32::try_from(column.position).ok().filter(|_| column.is_primary_key()).unwrap_or(-1);
        add_column(
            sheet,
            column,
            name,
            &[
                ("clustering_order", &order),
                ("column_name_bytes", &column.name),
                ("position", &position),
            ],
        );
    }
}

fn dropped_columns(sheet: &mut Sheet<'_>, table: &Table, name: &Cells<'_>) {
    for dropped in &table.dropped {
        add_column(sheet, &dropped.column, name, &[("dropped_time", &(dropped.timestamp / 1000))]);
    }
}

fn masks(sheet: &mut Sheet<'_>, table: &Table, name: &Cells<'_>) {
    for (column, mask) in
        table.columns().iter().filter_map(|column| Some((column, column.mask.as_ref()?)))
    {
        let (types, nulls): (Vec<_>, Vec<_>) =
            mask.arguments.iter().map(|(ty, value)| (ty.to_string(), value.is_none())).unzip();
        add_column(
            sheet,
            column,
            name,
            &[
                ("function_keyspace", &"system"),
                ("function_name", &mask.function),
                ("function_argument_types", &types),
                ("function_argument_values", &mask.shown_arguments().collect::<Vec<_>>()),
                ("function_argument_nulls", &nulls),
            ],
        );
    }
}

fn add_column(sheet: &mut Sheet<'_>, column: &Column, name: &Cells<'_>, own: &Cells<'_>) {
    let kind = match column.kind {
        ColumnKind::PartitionKey => "partition_key",
        ColumnKind::Clustering => "clustering",
        ColumnKind::Static => "static",
        ColumnKind::Regular => "regular",
    };
    sheet.add(&[
        name,
        own,
        &[("column_name", &column.name), ("kind", &kind), ("type", &column.ty.to_string())],
    ]);
}

fn indexes(sheet: &mut Sheet<'_>, table: &Table, name: &Cells<'_>) {
    for index in &table.indexes {
        let mut options = index.options.clone();
        options.insert("target".to_owned(), index.target_cql(table));
        options.extend(index.class.clone().map(|class| ("class_name".to_owned(), class)));
        let kind = if index.class.is_some() { "CUSTOM" } else { "COMPOSITES" };
        sheet.add(&[name, &[("index_name", &index.name), ("kind", &kind), ("options", &options)]]);
    }
}

/// Indexes are built at once. The column `table_name` holds the keyspace, as in Cassandra.
fn built_indexes(sheet: &mut Sheet<'_>, keyspace: &Keyspace) {
    for index in keyspace.tables().flat_map(|table| &table.indexes) {
        sheet.add(&[&[("table_name", &keyspace.name), ("index_name", &index.name)]]);
    }
}

fn view_builds(sheet: &mut Sheet<'_>, keyspace: &Keyspace, coordinator: Coordinator<'_>) {
    for view in keyspace.tables().flat_map(|table| &table.views) {
        for node in coordinator.cluster.nodes() {
            sheet.add(&[&[
                ("keyspace_name", &keyspace.name),
                ("view_name", view),
                ("host_id", &node.host_id),
                ("status", &"SUCCESS"),
            ]]);
        }
    }
}
