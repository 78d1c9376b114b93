//! The rules for `SELECT`: when a query needs `ALLOW FILTERING`, and which restrictions are checked row by row.

use helenus_protocol::CqlType;

use super::indexes::{self, IndexUse};
use super::restriction::Restriction;
use super::{Purpose, Restrictions};
use crate::schema::{ColumnKind, Origin, Table, column_names};
use crate::syntax::Span;
use crate::{Diagnostic, Result};

/// Nothing may follow a range in the clustering key. Cassandra checks this as each relation arrives, and excuses only
/// the newcomer for having an index, so the order of the relations matters.
pub(super) fn check_after_range(
    earlier: &[Restriction],
    new: &Restriction,
    purpose: Purpose,
    table: &Table,
) -> Result<()> {
    let excused = match purpose {
        Purpose::Select { allow_filtering, .. } => allow_filtering || indexes::serve(table, new),
        Purpose::View => true,
        Purpose::Update { .. } | Purpose::Delete { .. } => false,
    };
    let Some(last) =
        earlier.last().filter(|_| !excused && new.first().kind == ColumnKind::Clustering)
    else {
        return Ok(());
    };
    let (before, after) =
        if last.first().position < new.first().position { (last, new) } else { (new, last) };
    if !before.is_range() || before.first().id == after.first().id {
        return Ok(());
    }
    let (before, after) = (before.subject(), after.subject());
    let cause = format!(
        "Clustering column {after} cannot be restricted, because {before} before it has a range"
    );
    Err(match purpose {
        Purpose::Select { .. } => refusal(new.span, &cause),
        _ => Diagnostic::invalid(new.span, cause),
    })
}

/// What a read does with the restrictions that its keys and slices may not answer.
struct Remainder<'a> {
    partition: &'a [Restriction],
    clustering: &'a [Restriction],
    uses_index: bool,
}

impl Restrictions {
    pub(super) fn plan_read(
        &mut self,
        table: &Table,
        clause: Span,
        allow_filtering: bool,
        is_ranked: bool,
    ) -> Result<()> {
        self.is_scan = !self.names_partitions();
        self.check_vector_relation(table)?;
        if is_ranked {
            self.check_ranking(table)?;
        }
        let Remainder { partition, clustering, uses_index } = self.remainder(table, is_ranked);
        if uses_index {
            self.check_no_partition_in()?;
        } else if let Some(stray) = self.split_clustering().1.first().filter(|_| !allow_filtering) {
            return Err(refusal(stray.span, &self.gap_before(stray, table)));
        }

        let unkeyed: Vec<_> = partition.iter().chain(clustering).chain(&self.others).collect();
        let slices_every_partition =
            self.is_scan && unkeyed.is_empty() && !is_ranked && self.has_clustering();
        let needs_filtering = table.origin != Origin::Virtual
            && (slices_every_partition || !indexes::answer_alone(table, &unkeyed, is_ranked));
        if needs_filtering && !allow_filtering {
            return Err(self.explain_filtering(table, &unkeyed, clause));
        }

        self.filtered = [partition, unsliced(clustering, table), &self.others].concat();
        self.index_use = IndexUse::choose(table, &self.filtered, is_ranked);
        (self.uses_index, self.needs_filtering) = (uses_index, needs_filtering);
        Ok(())
    }

    fn remainder(&self, table: &Table, is_ranked: bool) -> Remainder<'_> {
        let indexed = |restriction| indexes::serve(table, restriction);
        let has_index = is_ranked || self.all().any(indexed);
        let has_gap = !self.split_clustering().1.is_empty();
        // A bare token range is served by the ring, so only an index on a clustering column takes over its keys.
        let is_bare_token_range = self.token.is_some() && self.partition.is_empty();
        let scans_by_index = self.is_scan
            && (has_index && !is_bare_token_range || self.clustering.iter().any(indexed));
        Remainder {
            partition: if self.is_scan { &self.partition } else { &[] },
            clustering: if scans_by_index || has_gap { &self.clustering } else { &[] },
            uses_index: scans_by_index
                || is_ranked
                || has_index && (has_gap || !self.others.is_empty()),
        }
    }

    fn check_no_partition_in(&self) -> Result<()> {
        match self.partition.iter().find(|part| part.is_in() && !self.scans_tokens()) {
            Some(list) => Err(Diagnostic::invalid(
                list.span,
                format!(
                    "IN on the partition key cannot be combined with an index; query each {} by itself",
                    list.subject()
                ),
            )),
            None => Ok(()),
        }
    }

    pub(super) fn filter_for_view(&mut self) {
        self.filtered = [&self.partition, self.split_clustering().1, &self.others].concat();
    }

    /// Why the key cannot answer a restriction that does not follow on from those before it.
    pub(super) fn gap_before(&self, stray: &Restriction, table: &Table) -> String {
        let named =
            |column| self.clustering.iter().any(|other| other.is_named() && other.covers(column));
        match table.clustering()[..stray.first().position].iter().find(|column| !named(column)) {
            Some(open) => format!(
                "Clustering column {} cannot be restricted, because {} before it is not restricted by = or IN",
                stray.subject(),
                column_names([open])
            ),
            None => format!(
                "The key cannot answer CONTAINS on the clustering column {}",
                stray.subject()
            ),
        }
    }

    fn explain_filtering(
        &self,
        table: &Table,
        unkeyed: &[&Restriction],
        clause: Span,
    ) -> Diagnostic {
        let unindexed =
            unkeyed.iter().copied().find(|restriction| !indexes::serve(table, restriction));
        let Some(culprit) = unindexed.or(self.clustering.first().filter(|_| unkeyed.is_empty()))
        else {
            return refusal(
                clause,
                "Only storage-attached indexes can answer several relations together",
            );
        };
        let (subject, key) = (culprit.subject(), column_names(table.partition_key()));
        let cause = match culprit.first().kind {
            ColumnKind::Static | ColumnKind::Regular => {
                format!("No index answers this relation on {subject}")
            }
            ColumnKind::Clustering if self.names_partitions() => {
                self.gap_before(self.split_clustering().1.first().unwrap_or(culprit), table)
            }
            _ => format!(
                "{subject} is restricted, but the partition key ({key}) is not wholly given by = or IN"
            ),
        };
        refusal(culprit.span, &cause)
    }

    /// A search by `ANN OF` can be narrowed only by the primary key and by indexed columns.
    fn check_ranking(&self, table: &Table) -> Result<()> {
        let partial_key = if self.names_partitions() { None } else { self.partition.first() };
        let keyed = (self.names_partitions() || self.partition.is_empty() && self.token.is_some())
            && self.split_clustering().1.is_empty();
        let lacks_index = |restriction: &&Restriction| {
            restriction.columns.iter().any(|column| table.indexes_on(column.id).next().is_none())
        };
        let unindexed =
            self.others.iter().chain(self.clustering.iter().filter(|_| !keyed)).find(lacks_index);
        match partial_key.or(unindexed) {
            Some(restriction) => Err(Diagnostic::invalid(
                restriction.span,
                format!(
                    "ANN OF cannot filter on {}; index it, or restrict the whole key",
                    restriction.subject()
                ),
            )),
            None => Ok(()),
        }
    }

    fn check_vector_relation(&self, table: &Table) -> Result<()> {
        let is_indexed_vector = |other: &&Restriction| {
            matches!(other.first().ty, CqlType::Vector { .. })
                && table.indexes_on(other.first().id).next().is_some()
        };
        match self.others.iter().find(is_indexed_vector) {
            Some(vector) => Err(Diagnostic::invalid(
                vector.span,
                format!(
                    "An indexed vector can only be searched, with ORDER BY {} ANN OF",
                    vector.subject()
                ),
            )),
            _ => Ok(()),
        }
    }
}

/// The clustering restrictions from the first that the slices cannot answer, or that an index can.
fn unsliced<'a>(clustering: &'a [Restriction], table: &Table) -> &'a [Restriction] {
    let mut next = 0;
    let sliced = clustering.iter().take_while(|restriction| {
        let follows = restriction.first().position == next
            && !restriction.is_contains()
            && !indexes::serve(table, restriction);
        next += if restriction.is_range() { 0 } else { restriction.columns.len() };
        follows
    });
    &clustering[sliced.count()..]
}

fn refusal(span: Span, cause: &str) -> Diagnostic {
    Diagnostic::invalid(
        span,
        format!(
            "{cause}, so the query may read many rows that it does not return; change the key, add an index, or use ALLOW FILTERING"
        ),
    )
}
