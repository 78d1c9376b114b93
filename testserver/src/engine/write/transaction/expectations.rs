//! The conditions of a transaction, row by row.

use std::collections::BTreeMap;

use helenus_cql::analyse::write::{Condition, Write};
use helenus_protocol::ServerError;

use super::Result;
use super::condition::BoundCondition;
use crate::engine::Context;
use crate::engine::write::target::Rows;
use crate::storage::{Blob, Partition, Seconds};

/// What must hold of each row, by its sort key. The static row, under `None`, comes first.
#[derive(Default)]
pub(super) struct Expectations<'a>(BTreeMap<Option<Blob>, Expectation<'a>>);

enum Expectation<'a> {
    Exists(bool),
    Columns(Vec<BoundCondition<'a>>),
}

impl<'a> Expectations<'a> {
    pub(super) fn add(
        &mut self,
        write: &'a Write,
        rows: &Rows,
        context: &Context<'_>,
    ) -> Result<()> {
        let row = match rows {
            Rows::Named(rows) => rows.first().map(|(sort_key, _)| sort_key),
            Rows::Unnamed | Rows::Ranges(_) => None,
        };
        match &write.condition {
            None => Ok(()),
            Some(Condition::Exists) => self.expect(row, Expectation::Exists(true)),
            Some(Condition::NotExists) => self.expect(row, Expectation::Exists(false)),
            Some(Condition::Columns(tests)) => tests.iter().try_for_each(|test| {
                let row = row.filter(|_| !test.column.is_static());
                self.expect(row, Expectation::Columns(vec![BoundCondition::new(test, context)?]))
            }),
        }
    }

    /// The sort keys of the rows that have conditions, in order.
    pub(super) fn rows(&self) -> impl Iterator<Item = &Blob> {
        self.0.keys().flatten()
    }

    pub(super) fn hold(&self, current: &Partition, now: Seconds) -> Result<bool> {
        for (sort_key, expectation) in &self.0 {
            let row = current.row_or_statics(sort_key.as_deref());
            let holds = match expectation {
                Expectation::Exists(exists) => row.is_some() == *exists,
                Expectation::Columns(tests) => tests
                    .iter()
                    .try_fold(true, |all, test| test.holds(row, now).map(|holds| all && holds))?,
            };
            if !holds {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn expect(&mut self, row: Option<&Blob>, new: Expectation<'a>) -> Result<()> {
        let row = row.cloned();
        let clash = match (self.0.get_mut(&row), new) {
            (None, new) => {
                self.0.insert(row, new);
                return Ok(());
            }
            (Some(Expectation::Columns(tests)), Expectation::Columns(more)) => {
                tests.extend(more);
                return Ok(());
            }
            (Some(Expectation::Exists(old)), Expectation::Exists(new)) if *old == new => {
                return Ok(());
            }
            (Some(Expectation::Exists(_)), Expectation::Exists(_)) => "IF EXISTS and IF NOT EXISTS",
            _ => "conditions on columns with IF EXISTS or IF NOT EXISTS",
        };
        Err(ServerError::invalid(format!("Cannot mix {clash} for the same row: keep one of them")))
    }
}
