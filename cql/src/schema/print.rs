//! The statements that would create the parts of a schema, as `DESCRIBE` writes them.

use std::fmt::Display;

use helenus_protocol::{CqlType, UdtType, quote_identifier as quote, quote_string};

use super::{Column, Index, Keyspace, Mask, Origin, Settings, Table, TableOptions, View};
use crate::expr::literal;
use crate::syntax::{IndexTarget, Order, commas, joined, quote_type_name};

impl Keyspace {
    /// Its `CREATE KEYSPACE`.
    pub(super) fn to_cql(&self) -> String {
        let name = quote(&self.name);
        if self.origin == Origin::Virtual {
            return virtual_comment(format_args!("VIRTUAL KEYSPACE {name};"));
        }
        let (class, factors): (Vec<_>, Vec<_>) =
            self.replication_options.iter().partition(|(key, _)| *key == "class");
        let replication =
            map(class.into_iter().chain(factors)).replacen("org.apache.cassandra.locator.", "", 1);
        format!(
            "CREATE KEYSPACE {name} WITH replication = {replication}  AND durable_writes = {};",
            self.durable_writes
        )
    }
}

/// The `CREATE TYPE` of a user-defined type.
pub(super) fn udt_to_cql(udt: &UdtType) -> String {
    let fields =
        udt.fields.iter().map(|field| format!("{} {}", quote(&field.name), type_cql(&field.ty)));
    format!(
        "CREATE TYPE {}.{} (\n    {}\n);",
        quote(&udt.keyspace),
        quote_type_name(&udt.name),
        joined(fields, ",\n    ")
    )
}

impl Table {
    /// Its `CREATE TABLE` or `CREATE MATERIALIZED VIEW`. The `internals` are its id and the columns that it dropped.
    pub(super) fn to_cql(&self, internals: bool) -> String {
        let with = self.with_clause(internals);
        match &self.view {
            Some(view) => self.view_cql(view, &with),
            None if self.origin == Origin::Virtual => virtual_comment(format_args!(
                "VIRTUAL TABLE {self} (\n    {}\n) {with};",
                self.definitions(false)
            )),
            None => {
                let history = if internals { self.history() } else { String::new() };
                format!(
                    "CREATE TABLE {self} (\n    {}\n) {with};{history}",
                    self.definitions(internals)
                )
            }
        }
    }

    fn view_cql(&self, view: &View, with: &str) -> String {
        let selection =
            if view.includes_all_columns { "*".to_owned() } else { column_names(self.columns()) };
        format!(
            "CREATE MATERIALIZED VIEW {self} AS\n    SELECT {selection}\n    FROM {}.{}\n    WHERE {}\n    {}\n {with};",
            quote(&self.keyspace),
            quote(&view.base),
            view.where_clause(),
            self.primary_key_clause(),
        )
    }

    fn definitions(&self, with_dropped: bool) -> String {
        let dropped = self.dropped.iter().filter(|_| with_dropped).map(|dropped| &dropped.column);
        let kept = self
            .columns()
            .iter()
            .filter(|column| !with_dropped || self.dropped_column(&column.name).is_none());
        // Cassandra keeps the columns of several cells after the others.
        let mut kept: Vec<_> = kept.collect();
        kept.sort_by_key(|column| (column.kind, column.ty.is_multi_cell()));
        let mut lines: Vec<_> = kept.into_iter().chain(dropped).map(definition).collect();
        match self.primary_key() {
            [_] => lines[0] += " PRIMARY KEY",
            _ => lines.push(self.primary_key_clause()),
        }
        lines.join(",\n    ")
    }

    fn primary_key_clause(&self) -> String {
        let partition = column_names(self.partition_key());
        let partition =
            if self.partition_key().len() > 1 { format!("({partition})") } else { partition };
        let separator = if self.clustering().is_empty() { "" } else { ", " };
        format!("PRIMARY KEY ({partition}{separator}{})", column_names(self.clustering()))
    }

    fn with_clause(&self, internals: bool) -> String {
        let direction =
            |column: &Column| if column.order == Order::Ascending { "ASC" } else { "DESC" };
        let order = self
            .clustering()
            .iter()
            .map(|column| format!("{} {}", quote(&column.name), direction(column)));
        let order = (!self.clustering().is_empty())
            .then(|| format!("CLUSTERING ORDER BY ({})", commas(order)));
        let options = options(&self.options).filter(|(name, _)| match self.origin {
            Origin::Virtual => *name == "comment",
            _ => self.view.is_none() || *name != "default_time_to_live",
        });
        let id = internals.then(|| format!("ID = {}", self.uuid));
        let parts = id
            .into_iter()
            .chain(order)
            .chain(options.map(|(name, value)| format!("{name} = {value}")));
        format!("WITH {}", joined(parts, "\n    AND "))
    }

    /// The statements that drop columns, and add again those that came back.
    fn history(&self) -> String {
        let statements = self.dropped.iter().map(|dropped| {
            let again = self
                .column_by_id(dropped.column.id)
                .map(|column| format!("\nALTER TABLE {self} ADD {};", definition(column)));
            let name = quote(&dropped.column.name);
            format!(
                "\nALTER TABLE {self} DROP {name} USING TIMESTAMP {};{}",
                dropped.timestamp,
                again.unwrap_or_default()
            )
        });
        statements.collect()
    }
}

impl View {
    /// Its relations as CQL.
    pub fn where_clause(&self) -> String {
        joined(&self.relations, " AND ")
    }
}

impl Index {
    /// Its `CREATE INDEX`, given its table.
    pub(super) fn to_cql(&self, table: &Table) -> String {
        let index = format!("INDEX {} ON {table} ({})", quote(&self.name), self.target_cql(table));
        match self.class.as_deref().map(quote_string) {
            None => format!("CREATE {index};"),
            Some(class) if self.options.is_empty() => {
                format!("CREATE CUSTOM {index} USING {class};")
            }
            Some(class) => format!(
                "CREATE CUSTOM {index} USING {class} WITH OPTIONS = {};",
                map(&self.options)
            ),
        }
    }

    /// What it holds, such as `keys(scores)`.
    pub fn target_cql(&self, table: &Table) -> String {
        let column = quote(table.column_by_id(self.column).map_or("", |column| &column.name));
        match self.target {
            IndexTarget::Simple => column.into_owned(),
            IndexTarget::Values => format!("values({column})"),
            IndexTarget::Keys => format!("keys({column})"),
            IndexTarget::Entries => format!("entries({column})"),
            IndexTarget::Full => format!("full({column})"),
        }
    }
}

fn virtual_comment(structure: impl Display) -> String {
    format!("/*\nThis is virtual, so no statement creates it:\n{structure}\n*/")
}

fn type_cql(ty: &CqlType) -> impl Display {
    ty.display_with(quote_type_name)
}

/// The columns' names as CQL, with commas between them.
pub(crate) fn column_names<'a>(columns: impl IntoIterator<Item = &'a Column>) -> String {
    commas(columns.into_iter().map(|column| quote(&column.name)))
}

fn definition(column: &Column) -> String {
    let mask = column.mask.as_ref().map(|Mask { function, arguments }| {
        let arguments = arguments.iter().map(|(ty, value)| literal(ty, value.as_deref()));
        format!(" MASKED WITH system.{function}({})", commas(arguments))
    });
    let kind = if column.is_static() { " static" } else { "" };
    format!("{} {}{kind}{}", quote(&column.name), type_cql(&column.ty), mask.unwrap_or_default())
}

fn map<'a>(entries: impl IntoIterator<Item = (&'a String, &'a String)>) -> String {
    let entries = entries
        .into_iter()
        .map(|(key, value)| format!("{}: {}", quote_string(key), quote_string(value)));
    format!("{{{}}}", commas(entries))
}

fn options(options: &TableOptions) -> impl Iterator<Item = (&'static str, String)> {
    let double = |number: f64| literal(&CqlType::Double, Some(&number.to_be_bytes()));
    let nodesync = options.nodesync.iter().map(|settings: &Settings| ("nodesync", map(settings)));
    let first = [
        ("additional_write_policy", quote_string(&options.additional_write_policy)),
        ("allow_auto_snapshot", options.allow_auto_snapshot.to_string()),
        ("bloom_filter_fp_chance", double(options.bloom_filter_fp_chance)),
        ("caching", map(&options.caching)),
        ("cdc", options.cdc.to_string()),
        ("comment", quote_string(&options.comment)),
        ("compaction", map(&options.compaction)),
        ("compression", map(&options.compression)),
        ("memtable", quote_string(&options.memtable)),
        ("crc_check_chance", double(options.crc_check_chance)),
        ("default_time_to_live", options.default_time_to_live.to_string()),
        ("extensions", "{}".to_owned()),
        ("gc_grace_seconds", options.gc_grace_seconds.to_string()),
        ("incremental_backups", options.incremental_backups.to_string()),
        ("max_index_interval", options.max_index_interval.to_string()),
        ("memtable_flush_period_in_ms", options.memtable_flush_period_in_ms.to_string()),
        ("min_index_interval", options.min_index_interval.to_string()),
    ];
    let last = [
        ("read_repair", quote_string(&options.read_repair)),
        ("speculative_retry", quote_string(&options.speculative_retry)),
    ];
    first.into_iter().chain(nodesync).chain(last)
}
