//! What a transaction reads, which is also what it answers when it is rejected.

use std::borrow::Cow;
use std::collections::HashSet;

use helenus_cql::analyse::write::{self, Condition, Write};
use helenus_cql::schema::{Column, ColumnId, ColumnKind, Table};
use helenus_protocol::{ColumnSpec, CqlType};

use super::expectations::Expectations;
use crate::engine::Rows;
use crate::engine::write::Statement;
use crate::storage::{Blob, Partition, PartitionKey, Row, Seconds};

/// The live part of a partition that a transaction reads.
pub(super) struct Current<'a> {
    table: &'a Table,
    pub(super) partition: Partition,
    now: Seconds,
}

impl<'a> Current<'a> {
    /// Reads the rows that have conditions, or else the first row.
    pub(super) fn read(
        table: &'a Table,
        stored: Option<&Partition>,
        statements: &[Statement<'_, '_>],
        expectations: &Expectations<'_>,
        now: Seconds,
    ) -> Self {
        let mut partition = Partition::default();
        let Some(stored) = stored else { return Self { table, partition, now } };
        let unread = unread_columns(table, statements);
        let mut read = |sort_key: Option<&Blob>, row: &Row| {
            let mut row = row.clone();
            unread.iter().for_each(|column| drop(row.take(*column)));
            row.is_live(now).then(|| partition.put(sort_key.cloned(), row))
        };
        stored.statics().and_then(|row| read(None, row));
        for sort_key in expectations.rows() {
            stored.row(sort_key).and_then(|row| read(Some(sort_key), row));
        }
        if expectations.rows().next().is_none() {
            stored.rows(&[], None).find_map(|(sort_key, row)| read(Some(sort_key), row));
        }
        Self { table, partition, now }
    }

    /// `[applied]` is false, beside the present values of what the conditions named.
    pub(super) fn rejected(
        &self,
        key: &PartitionKey,
        is_batch: bool,
        statements: &[Statement<'_, '_>],
    ) -> Rows {
        if self.partition.is_empty() {
            return verdict(self.table, false);
        }
        let columns = shown_columns(self.table, is_batch, statements);
        let mut answer = empty_answer(self.table, &columns);
        let only_statics = (self.partition.row_count() == 0).then_some(None);
        for row in self.partition.rows(&[], None).map(|(_, row)| Some(row)).chain(only_statics) {
            let values = columns.iter().map(|column| match column.kind {
                ColumnKind::PartitionKey => {
                    key.parts(self.table.partition_key().len()).nth(column.position).map(Cow::from)
                }
                ColumnKind::Clustering => {
                    row?.clustering().get(column.position).map(|value| Cow::from(&**value))
                }
                ColumnKind::Static => {
                    self.partition.statics()?.value(column.id, &column.ty, self.now)
                }
                ColumnKind::Regular => row?.value(column.id, &column.ty, self.now),
            });
            answer.push([Some(Cow::from(&[0][..]))].into_iter().chain(values));
        }
        answer
    }
}

pub(super) fn applied(table: &Table) -> Rows {
    verdict(table, true)
}

fn verdict(table: &Table, applied: bool) -> Rows {
    let mut answer = empty_answer(table, &[]);
    answer.push([Some([u8::from(applied)])]);
    answer
}

fn empty_answer(table: &Table, columns: &[&Column]) -> Rows {
    let spec = |name, ty| ColumnSpec {
        keyspace: table.keyspace.clone(),
        table: table.name.clone(),
        name,
        ty,
    };
    let others = columns.iter().map(|column| spec(column.name.clone(), column.ty.clone()));
    Rows::new(
        [spec("[applied]".into(), CqlType::Boolean)].into_iter().chain(others).collect::<Vec<_>>(),
    )
}

/// Every column for `IF EXISTS` and `IF NOT EXISTS`; else those tested, after the primary key if it is a batch.
fn shown_columns<'a>(
    table: &'a Table,
    is_batch: bool,
    statements: &[Statement<'a, '_>],
) -> Vec<&'a Column> {
    let conditions = statements.iter().filter_map(|(write, _)| write.condition.as_ref());
    if conditions.clone().any(|condition| !matches!(condition, Condition::Columns(_))) {
        return table.columns().iter().collect();
    }
    let key = if is_batch { table.primary_key() } else { &[] };
    let mut seen = HashSet::new();
    let tested = conditions.flat_map(Condition::columns).map(|test| &test.column);
    key.iter().chain(tested.filter(|column| seen.insert(column.id))).collect()
}

/// Cassandra reads all static or all regular columns only if the transaction writes some. Otherwise it reads just those
/// that it needs, and the rest count as null.
fn unread_columns(table: &Table, statements: &[Statement<'_, '_>]) -> Vec<ColumnId> {
    let writes = statements.iter().map(|(write, _)| *write);
    let conditional = writes.clone().filter(|write| write.condition.is_some());
    let mut unread: Vec<&Column> = Vec::new();
    if !conditional.clone().any(writes_statics) {
        unread.extend(table.statics());
    }
    if !writes.clone().any(names_rows) {
        unread.extend(table.regulars());
    }
    let tested =
        conditional.clone().flat_map(|write| &write.condition).flat_map(Condition::columns);
    let reading = conditional
        .flat_map(|write| &write.assignments)
        .filter(|assignment| assignment.action.reads());
    let needed: HashSet<_> =
        tested.map(|test| test.column.id).chain(reading.map(|read| read.column.id)).collect();
    unread.into_iter().map(|column| column.id).filter(|id| !needed.contains(id)).collect()
}

fn writes_statics(write: &Write) -> bool {
    matches!(write.target, write::Target::InsertJson { .. })
        || write.assignments.iter().any(|assignment| assignment.column.is_static())
}

fn names_rows(write: &Write) -> bool {
    match &write.target {
        write::Target::Insert(key) => key.len() == write.table.primary_key().len(),
        write::Target::InsertJson { .. } => true,
        write::Target::Update(rows) | write::Target::Delete(rows) => {
            rows.has_clustering() || rows.has_all_clustering()
        }
    }
}
