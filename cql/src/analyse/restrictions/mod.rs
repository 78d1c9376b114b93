//! The `WHERE` clause: which relations a statement may have, and which partitions and rows they choose.
//!
//! Analysis turns relations into [`Restrictions`] once. Each execution then resolves them with its bound values into
//! partition keys or a token range, slices of rows, and a filter for what the keys cannot answer.

#[cfg(feature = "server")]
mod filter;
mod filtering;
mod indexes;
#[cfg(feature = "server")]
mod keys;
mod relation;
mod restriction;
#[cfg(feature = "server")]
mod slices;
#[cfg(feature = "server")]
mod tokens;
mod writes;

#[cfg(feature = "server")]
pub use filter::{Condition, Filter, Test};
#[cfg(feature = "server")]
pub use keys::{KeyValues, MAX_COMBINATIONS};
#[cfg(feature = "server")]
pub use slices::{Edge, Slice, append_clustering};

use helenus_protocol::ServerError;

use self::restriction::{Kind, Restriction};
use crate::expr::Scope;
use crate::schema::{Column, ColumnId, ColumnKind, column_names};
use crate::syntax::{Relation, Span};
use crate::{Diagnostic, Result};

/// The statement that a `WHERE` clause belongs to.
#[derive(Clone, Copy, Debug)]
pub enum Purpose {
    /// A `SELECT`.
    Select {
        /// Whether it selects static columns, and otherwise only the partition key.
        only_static: bool,
        /// Whether it says `ALLOW FILTERING`.
        allow_filtering: bool,
        /// Whether it has `ORDER BY .. ANN OF`, which uses an index as a relation would.
        is_ranked: bool,
    },
    /// An `UPDATE`.
    Update {
        /// Whether it touches static columns only.
        only_static: bool,
    },
    /// A `DELETE`.
    Delete {
        /// Whether it touches static columns only.
        only_static: bool,
    },
    /// The definition of a materialized view.
    View,
}

/// A `WHERE` clause that has passed Cassandra's rules.
#[derive(Clone, Debug, Default)]
pub struct Restrictions {
    /// In key order.
    partition: Vec<Restriction>,
    token: Option<Restriction>,
    /// In key order.
    clustering: Vec<Restriction>,
    /// On static and regular columns.
    others: Vec<Restriction>,
    not_null: Vec<Column>,
    /// What is checked row by row, or looked up in an index.
    filtered: Vec<Restriction>,
    partition_key_length: usize,
    clustering_length: usize,
    is_write: bool,
    is_scan: bool,
    uses_index: bool,
    needs_filtering: bool,
    index_use: indexes::IndexUse,
}

impl Restrictions {
    /// Judges `relations` against the table of `scope`. A fault that no one relation has is placed at `statement`.
    pub fn analyse(
        relations: &[Relation],
        statement: Span,
        purpose: Purpose,
        scope: &mut Scope,
    ) -> Result<Self> {
        let table = scope.table;
        let mut restrictions = Self {
            partition_key_length: table.partition_key().len(),
            clustering_length: table.clustering().len(),
            is_write: matches!(purpose, Purpose::Update { .. } | Purpose::Delete { .. }),
            ..Self::default()
        };
        for relation in relations {
            match relation::analyse(relation, purpose, scope)? {
                relation::Analysed::Token(new) => {
                    let merged = match restrictions.token.take() {
                        Some(earlier) => earlier.merge(new)?,
                        None => new,
                    };
                    restrictions.token = Some(merged);
                }
                relation::Analysed::NotNull(column) => restrictions.not_null.push(column),
                relation::Analysed::Columns(new) => {
                    filtering::check_after_range(&restrictions.clustering, &new, purpose, table)?;
                    restrictions.add(new)?;
                }
            }
        }
        let clause =
            relations.first().zip(relations.last()).map_or(statement, |(a, b)| a.span.to(b.span));
        match purpose {
            Purpose::Update { only_static } => {
                restrictions.check_write(table, clause, only_static, false)?
            }
            Purpose::Delete { only_static } => {
                restrictions.check_write(table, clause, only_static, true)?
            }
            Purpose::View => restrictions.filter_for_view(),
            Purpose::Select { only_static, allow_filtering, is_ranked } => {
                restrictions.check_static_selection(only_static)?;
                restrictions.plan_read(table, clause, allow_filtering, is_ranked)?;
            }
        }
        Ok(restrictions)
    }

    /// Whether a part of the partition key is restricted by `IN`, other than with a list of one.
    pub fn has_partition_in(&self) -> bool {
        !self.scans_tokens() && self.partition.iter().any(Restriction::is_in)
    }

    /// Whether a clustering column is restricted by `IN`, other than with a list of one.
    pub fn has_clustering_in(&self) -> bool {
        self.clustering.iter().any(Restriction::is_in)
    }

    /// The static and regular columns that are restricted.
    pub(crate) fn cell_columns(&self) -> impl Iterator<Item = &Column> {
        self.others.iter().map(Restriction::first)
    }

    /// Whether any clustering column is restricted.
    pub fn has_clustering(&self) -> bool {
        !self.clustering.is_empty()
    }

    /// Whether every clustering column, if there is any, is restricted by `=` or `IN`, so that rows are named.
    pub fn has_all_clustering(&self) -> bool {
        names_all(&self.clustering, self.clustering_length)
    }

    /// Whether the partitions are found by walking the ring, because the clause does not name them.
    pub fn is_scan(&self) -> bool {
        self.is_scan
    }

    /// Whether the partition key or its token is restricted at all.
    pub fn has_partition(&self) -> bool {
        !self.partition.is_empty() || self.token.is_some()
    }

    /// Whether nothing chooses among a partition's rows. Only then does one with no rows show its static columns.
    pub fn takes_whole_partitions(&self) -> bool {
        self.clustering.is_empty() && self.others.iter().all(|other| other.first().is_static())
    }

    /// Whether any relation, `IS NOT NULL` included, names this column.
    pub fn restricts(&self, column: ColumnId) -> bool {
        self.all()
            .flat_map(|restriction| &restriction.columns)
            .chain(&self.not_null)
            .any(|named| named.id == column)
    }

    /// Whether Cassandra counts the query as one on an index, which rules out `ORDER BY`.
    pub fn uses_index(&self) -> bool {
        self.uses_index
    }

    /// Whether the query would be refused without `ALLOW FILTERING`.
    pub fn needs_filtering(&self) -> bool {
        self.needs_filtering
    }

    /// Whether the column has just one value in every row chosen.
    pub(crate) fn fixes(&self, column: &Column) -> bool {
        self.all().any(|restriction| {
            matches!(restriction.kind, Kind::Equal(_)) && restriction.covers(column)
        })
    }

    fn all(&self) -> impl Iterator<Item = &Restriction> {
        self.partition.iter().chain(&self.clustering).chain(&self.others)
    }

    fn names_partitions(&self) -> bool {
        names_all(&self.partition, self.partition_key_length)
    }

    fn scans_tokens(&self) -> bool {
        self.token.is_some() && !self.names_partitions()
    }

    /// The leading clustering restrictions that leave no gap, and so choose contiguous rows; then the rest.
    fn split_clustering(&self) -> (&[Restriction], &[Restriction]) {
        let mut next = Some(0);
        let contiguous = self.clustering.iter().take_while(|restriction| {
            let follows = next == Some(restriction.first().position) && !restriction.is_contains();
            next = restriction
                .is_named()
                .then(|| restriction.first().position + restriction.columns.len());
            follows
        });
        self.clustering.split_at(contiguous.count())
    }

    fn add(&mut self, mut new: Restriction) -> Result<()> {
        let list = match new.first().kind {
            ColumnKind::PartitionKey => &mut self.partition,
            ColumnKind::Clustering => &mut self.clustering,
            ColumnKind::Static | ColumnKind::Regular => &mut self.others,
        };
        while let Some(at) =
            list.iter().position(|earlier| new.columns.iter().any(|column| earlier.covers(column)))
        {
            new = list.remove(at).merge(new)?;
        }
        let place =
            |restriction: &Restriction| (restriction.first().kind, restriction.first().position);
        let at = list.partition_point(|earlier| place(earlier) < place(&new));
        list.insert(at, new);
        Ok(())
    }

    fn check_static_selection(&self, only_static: bool) -> Result<()> {
        match self.clustering.first() {
            Some(restriction) if only_static => Err(Diagnostic::invalid(
                restriction.span,
                format!(
                    "The statement concerns only static columns, which belong to no row; remove the restriction on \
                     the clustering column {}",
                    restriction.subject()
                ),
            )),
            _ => Ok(()),
        }
    }
}

fn names_all(restrictions: &[Restriction], length: usize) -> bool {
    restrictions.iter().all(Restriction::is_named)
        && restrictions.iter().map(|restriction| restriction.columns.len()).sum::<usize>() == length
}

/// The refusal of a null or unset value in a relation.
fn missing_value(column: &Column, what: &str) -> ServerError {
    ServerError::invalid(format!(
        "The WHERE clause leaves column {} {what}: give it a value",
        column_names([column])
    ))
}
