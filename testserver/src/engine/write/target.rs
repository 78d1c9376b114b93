//! The partitions and rows that one execution of a write touches.

use bytes::Bytes;
use helenus_cql::analyse::restrictions::{KeyValues, MAX_COMBINATIONS, Restrictions, Slice};
use helenus_cql::analyse::write::{self, Write};
use helenus_cql::expr::Value;
use helenus_cql::expr::{Expr, json};
use helenus_cql::schema::{Column, Table};
use helenus_protocol::{ServerError, quote_identifier};
use smallvec::{SmallVec, smallvec};

use super::budget::{Budget, OVERHEAD};
use super::{Result, limits};
use crate::engine::Context;
use crate::storage::{Blob, Clustering, PartitionKey, clustering_key};

/// A write's keys, with its values bound.
pub(super) struct Target<'a> {
    pub(super) keys: SmallVec<[PartitionKey; 1]>,
    pub(super) rows: Rows,
    /// What a JSON document gives the columns outside the key.
    pub(super) document: Vec<(&'a Column, Value)>,
}

/// The rows that a write touches in each of its partitions.
pub(super) enum Rows {
    /// The statement names no clustering column of a table that has some.
    Unnamed,
    /// Each one's sort key and values.
    Named(SmallVec<[(Blob, Clustering); 1]>),
    Ranges(SmallVec<[Slice; 1]>),
}

impl Rows {
    pub(super) fn is_empty(&self) -> bool {
        match self {
            Self::Unnamed => false,
            Self::Named(rows) => rows.is_empty(),
            Self::Ranges(slices) => slices.is_empty(),
        }
    }
}

impl<'a> Target<'a> {
    pub(super) fn resolve(
        write: &'a Write,
        context: &Context<'_>,
        budget: &mut Budget,
    ) -> Result<Self> {
        let table = &*write.table;
        match &write.target {
            write::Target::Insert(key) => {
                Self::inserted(table, key.iter().map(|part| part.eval(context)))
            }
            write::Target::InsertJson { document, default_unset } => {
                Self::json(table, document, *default_unset, context)
            }
            write::Target::Update(restrictions) | write::Target::Delete(restrictions) => {
                Self::restricted(table, restrictions, context, budget)
            }
        }
    }

    fn inserted(table: &Table, key: impl Iterator<Item = Result<Value>>) -> Result<Self> {
        let mut values = SmallVec::<[Bytes; 4]>::new();
        for (column, value) in table.primary_key().iter().zip(key) {
            values.push(key_value(column, value?)?);
        }
        let (partition, clustering) = values.split_at(table.partition_key().len());
        let keys = smallvec![limits::partition_key(table, partition)?];
        let whole = clustering.len() == table.clustering().len();
        let rows =
            if whole { Rows::Named(smallvec![row(table, clustering)?]) } else { Rows::Unnamed };
        Ok(Self { keys, rows, document: Vec::new() })
    }

    fn json(
        table: &'a Table,
        document: &Expr,
        default_unset: bool,
        context: &Context<'_>,
    ) -> Result<Self> {
        let Value::Bytes(text) = document.eval(context)? else {
            return Err(ServerError::invalid(
                "INSERT JSON got no document: bind the text of a JSON object",
            ));
        };
        let mut given = json::columns(&String::from_utf8_lossy(&text), table)?;
        given.sort_by_key(|(id, _)| *id);
        let value = |column: &Column| match given.binary_search_by_key(&column.id, |(id, _)| *id) {
            Ok(index) => given[index].1.clone(),
            Err(_) if default_unset => Value::Unset,
            Err(_) => Value::Null,
        };
        let (key, others) = table.columns().split_at(table.primary_key().len());
        let document = others.iter().map(|column| (column, value(column))).collect();
        Ok(Self { document, ..Self::inserted(table, key.iter().map(|column| Ok(value(column))))? })
    }

    fn restricted(
        table: &Table,
        restrictions: &Restrictions,
        context: &Context<'_>,
        budget: &mut Budget,
    ) -> Result<Self> {
        let bytes =
            |keys: &[KeyValues]| keys.iter().flatten().map(|value| OVERHEAD + value.len()).sum();
        let keys = restrictions.partition_keys(context)?;
        budget.spend(bytes(&keys))?;
        let keys: SmallVec<_> =
            keys.iter().map(|key| limits::partition_key(table, key)).collect::<Result<_>>()?;
        let (count, rows) = if restrictions.has_all_clustering() {
            let rows = restrictions.clusterings(context)?;
            budget.spend(bytes(&rows))?;
            (
                rows.len(),
                Rows::Named(
                    rows.iter()
                        .map(|values: &KeyValues| row(table, values))
                        .collect::<Result<_>>()?,
                ),
            )
        } else if restrictions.has_clustering() {
            let slices = restrictions.slices(context)?;
            (slices.len(), Rows::Ranges(slices))
        } else {
            (1, Rows::Unnamed)
        };
        if keys.len().saturating_mul(count) > MAX_COMBINATIONS {
            let message =
                format!("The IN lists name more than {MAX_COMBINATIONS} rows; split the statement");
            return Err(ServerError::invalid(message));
        }
        budget.spend(keys.len().max(1) * count * OVERHEAD)?;
        Ok(Self { keys, rows, document: Vec::new() })
    }
}

fn row(table: &Table, values: &[Bytes]) -> Result<(Blob, Clustering)> {
    limits::check_clustering(table, values)?;
    Ok((clustering_key(table, values), values.iter().map(|value| Blob::new(value)).collect()))
}

fn key_value(column: &Column, value: Value) -> Result<Bytes> {
    super::values::required(value, || {
        format!("column {}, which is part of the primary key", quote_identifier(&column.name))
    })
}
