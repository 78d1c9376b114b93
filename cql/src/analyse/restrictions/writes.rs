//! The rules for `UPDATE` and `DELETE`, which must name what they change by its primary key.

use super::Restrictions;
use super::restriction::Restriction;
use crate::schema::{Column, Table, column_names};
use crate::syntax::Span;
use crate::{Diagnostic, Result};

impl Restrictions {
    /// A `DELETE` may take a range of rows; an `UPDATE` may not.
    pub(super) fn check_write(
        &self,
        table: &Table,
        clause: Span,
        only_static: bool,
        takes_ranges: bool,
    ) -> Result<()> {
        let refuse = |restriction: &Restriction, cause: &str| {
            Err(Diagnostic::invalid(restriction.span, format!("{} {cause}", restriction.subject())))
        };
        if let Some(other) = self.others.first() {
            return refuse(
                other,
                "is not in the PRIMARY KEY, so it cannot choose what to write; test it with IF",
            );
        }
        if let Some(token) = self.token.as_ref().filter(|_| self.scans_tokens()) {
            return refuse(token, "must be restricted by = or IN in a write, and not by its token");
        }
        if let Some(part) = self.partition.iter().find(|part| !part.is_named()) {
            return refuse(part, "is in the partition key, so a write must restrict it by = or IN");
        }
        self.require(table.partition_key(), "partition key parts", clause)?;
        self.check_static_selection(only_static)?;
        let forbidden =
            |column: &&Restriction| column.is_contains() || column.is_range() && !takes_ranges;
        if let Some(column) = self.clustering.iter().find(forbidden) {
            return refuse(column, "must be restricted by = or IN in this statement");
        }
        if takes_ranges || only_static {
            return self.check_no_gap(table);
        }
        self.require(table.clustering(), "clustering keys", clause)
    }

    fn require(&self, columns: &[Column], what: &str, clause: Span) -> Result<()> {
        let missing = column_names(columns.iter().filter(|column| !self.restricts(column.id)));
        if missing.is_empty() {
            return Ok(());
        }
        Err(Diagnostic::invalid(
            clause,
            format!("The WHERE clause lacks these {what}: {missing}; restrict each by = or IN"),
        ))
    }

    fn check_no_gap(&self, table: &Table) -> Result<()> {
        match self.split_clustering().1.first() {
            Some(stray) => Err(Diagnostic::invalid(stray.span, self.gap_before(stray, table))),
            None => Ok(()),
        }
    }
}
