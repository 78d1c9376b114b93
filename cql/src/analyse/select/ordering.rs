//! `ORDER BY`, on clustering columns or by `ANN OF`.

use helenus_protocol::CqlType;

use crate::analyse::restrictions::Restrictions;
use crate::expr::{self, Expr, Receiver, Scope};
use crate::schema::{Column, ColumnKind, IndexKind, Similarity, Table, column_names};
use crate::syntax::{Order, OrderBy};
use crate::{Diagnostic, Result};

/// The order of a result.
#[derive(Clone, Debug)]
pub enum Ordering {
    /// Partition after partition.
    Stored {
        /// Whether each partition is read from its last row to its first.
        reversed: bool,
    },
    /// The rows of several partitions sorted together, which cannot be paged.
    Merged {
        /// Whether the order is the opposite of the clustering order.
        reversed: bool,
        /// The clustering columns to sort by.
        columns: Vec<Column>,
    },
    /// The rows with the most similar vectors first.
    Nearest(Ranking),
}

/// `ORDER BY column ANN OF vector`.
#[derive(Clone, Debug)]
pub struct Ranking {
    /// The indexed column.
    pub column: Column,
    /// The vector to compare with.
    pub vector: Expr,
    /// The index's measure.
    pub similarity: Similarity,
}

impl Ordering {
    /// Whether each partition is read from its last row to its first.
    pub fn is_reversed(&self) -> bool {
        matches!(self, Self::Stored { reversed: true } | Self::Merged { reversed: true, .. })
    }
}

pub(super) fn ranking(items: &[OrderBy], scope: &mut Scope) -> Result<Option<Ranking>> {
    let Some((item, vector)) = items.iter().find_map(|item| Some((item, item.ann_of.as_ref()?)))
    else {
        return Ok(None);
    };
    let (table, name) = (scope.table, &item.column);
    let refuse = |message: String| Err(Diagnostic::invalid(name.span, message));
    let column = table.resolve_column(name)?;
    if items.len() > 1 {
        return refuse("ANN OF must be the only item of ORDER BY".into());
    }
    if item.order == Order::Descending {
        return refuse("ANN OF finds the nearest vectors first, and cannot be DESC".into());
    }
    if !matches!(&column.ty, CqlType::Vector { element, .. } if **element == CqlType::Float) {
        return refuse(format!("ANN OF needs a vector of floats, but {name} is a {}", column.ty));
    }
    let similarity = table.indexes_on(column.id).find_map(|index| match index.kind {
        IndexKind::StorageAttached(options) => Some(options.similarity),
        IndexKind::Secondary => None,
    });
    let Some(similarity) = similarity else {
        return refuse(format!(
            "ANN OF needs an index; run CREATE INDEX ON {table} ({name}) USING 'sai'"
        ));
    };

    let vector = expr::term(vector, &Receiver::column(column), scope)?;
    Ok(Some(Ranking { column: column.clone(), vector, similarity }))
}

pub(super) fn by_clustering(
    items: &[OrderBy],
    restrictions: &Restrictions,
    table: &Table,
) -> Result<Ordering> {
    let mut columns: Vec<Column> = Vec::new();
    let mut reversed = None;
    for item in items {
        let (name, column) = (&item.column, table.resolve_column(&item.column)?);
        let refuse = |message: String| Err(Diagnostic::invalid(name.span, message));
        if restrictions.uses_index() {
            return refuse(
                "ORDER BY cannot be used in a query on an index, except with ANN OF".into(),
            );
        }
        if restrictions.is_scan() {
            return refuse(
                "ORDER BY needs the whole partition key to be restricted by = or IN".into(),
            );
        }
        if column.kind != ColumnKind::Clustering {
            return refuse(format!(
                "ORDER BY takes only clustering columns, and {name} is not one"
            ));
        }
        if columns.iter().any(|earlier| earlier.id == column.id) {
            continue;
        }
        let skipped = table
            .clustering()
            .get(columns.last().map_or(0, |last| last.position + 1)..column.position);
        if !skipped.is_some_and(|skipped| skipped.iter().all(|skipped| restrictions.fixes(skipped)))
        {
            let key = column_names(table.clustering());
            return refuse(format!(
                "ORDER BY must follow ({key}) from its start, and may skip only columns restricted by ="
            ));
        }
        // A column that is named again takes its last direction.
        let order =
            items.iter().rfind(|other| other.column.text == name.text).unwrap_or(item).order;
        if *reversed.get_or_insert(order != column.order) != (order != column.order) {
            return refuse(format!(
                "ORDER BY must keep the clustering order or reverse all of it; turn {name} around"
            ));
        }
        columns.push(column.clone());
    }
    Ok(match reversed {
        Some(reversed) if restrictions.has_partition_in() => Ordering::Merged { reversed, columns },
        _ => Ordering::Stored { reversed: reversed == Some(true) },
    })
}
