//! The schema as the cluster describes it. It is read when asked for, and types stay text, so no
//! schema can keep a session from starting.

use std::collections::BTreeMap;

use crate::{Consistency, OwnedRow, Result, Session, query};

/// A keyspace and all that it holds.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct KeyspaceSchema {
    /// Its name.
    pub name: String,
    /// Its replication options, `class` among them.
    pub replication: BTreeMap<String, String>,
    /// Whether writes go through the commit log.
    pub durable_writes: bool,
    /// Its tables and materialized views, by name.
    pub tables: BTreeMap<String, TableSchema>,
    /// Its user-defined types, by name.
    pub types: BTreeMap<String, TypeSchema>,
}

/// A table or materialized view.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct TableSchema {
    /// Its columns, in the order of `SELECT *`.
    pub columns: Vec<ColumnSchema>,
    /// Its indexes.
    pub indexes: Vec<IndexSchema>,
    /// For a view, the table that it shows.
    pub base_table: Option<String>,
}

/// A column of a table.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ColumnSchema {
    /// Its name.
    pub name: String,
    /// Its type, as CQL.
    pub ty: String,
    /// Its part in the table.
    pub kind: ColumnKind,
}

/// A column's part in its table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ColumnKind {
    /// A part of the partition key.
    PartitionKey {
        /// Its place in that key, from 0.
        position: i32,
    },
    /// A clustering column.
    Clustering {
        /// Its place among those, from 0.
        position: i32,
        /// Whether rows are stored with its largest value first.
        descending: bool,
    },
    /// One value for the whole partition.
    Static,
    /// One value for each row.
    Regular,
}

/// An index on a table.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct IndexSchema {
    /// Its name.
    pub name: String,
    /// Its options: `target`, and `class_name` for a custom index.
    pub options: BTreeMap<String, String>,
}

/// A user-defined type.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TypeSchema {
    /// Each field's name, and its type as CQL.
    pub fields: Vec<(String, String)>,
}

impl Session {
    /// The names of all keyspaces.
    pub async fn keyspaces(&self) -> Result<Vec<String>> {
        let names = query("SELECT keyspace_name FROM system_schema.keyspaces", ());
        let mut names: Vec<_> = names
            .consistency(Consistency::LocalOne)
            .all(self)
            .await?
            .into_iter()
            .map(|(name,)| name)
            .collect();
        names.sort();
        Ok(names)
    }

    /// The schema of a keyspace as it is now, if there is one of this name.
    pub async fn schema(&self, keyspace: &str) -> Result<Option<KeyspaceSchema>> {
        let (keyspaces, columns, indexes, views, types) = tokio::try_join!(
            self.schema_rows(keyspace, "replication, durable_writes", "keyspaces"),
            self.schema_rows::<(_, _, _, String, _, String)>(
                keyspace,
                "table_name, column_name, type, kind, position, clustering_order",
                "columns"
            ),
            self.schema_rows(keyspace, "table_name, index_name, options", "indexes"),
            self.schema_rows(keyspace, "view_name, base_table_name", "views"),
            self.schema_rows::<(_, Vec<_>, Vec<_>)>(
                keyspace,
                "type_name, field_names, field_types",
                "types"
            ),
        )?;
        let Some((replication, durable_writes)) = keyspaces.into_iter().next() else {
            return Ok(None);
        };
        let mut tables = BTreeMap::<String, TableSchema>::new();
        for (table, name, ty, kind, position, order) in columns {
            let kind = match &*kind {
                "partition_key" => ColumnKind::PartitionKey { position },
                "clustering" => ColumnKind::Clustering {
                    position,
                    descending: order.eq_ignore_ascii_case("desc"),
                },
                "static" => ColumnKind::Static,
                _ => ColumnKind::Regular,
            };
            tables.entry(table).or_default().columns.push(ColumnSchema { name, ty, kind });
        }
        tables.values_mut().for_each(|table| table.columns.sort_by_key(|column| column.kind));
        for (table, name, options) in indexes {
            tables.entry(table).or_default().indexes.push(IndexSchema { name, options });
        }
        for (view, base_table) in views {
            tables.entry(view).or_default().base_table = base_table;
        }
        let types = types.into_iter().map(|(name, fields, types)| {
            (name, TypeSchema { fields: fields.into_iter().zip(types).collect() })
        });
        Ok(Some(KeyspaceSchema {
            name: keyspace.into(),
            replication,
            durable_writes,
            tables,
            types: types.collect(),
        }))
    }

    async fn schema_rows<T: OwnedRow>(
        &self,
        keyspace: &str,
        columns: &str,
        table: &str,
    ) -> Result<Vec<T>> {
        let text = format!("SELECT {columns} FROM system_schema.{table} WHERE keyspace_name = ?");
        query(text, (keyspace,)).consistency(Consistency::LocalOne).all(self).await
    }
}
