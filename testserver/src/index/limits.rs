//! The values that an index refuses to hold or to search for.

use std::ops::Bound;

use helenus_cql::analyse::restrictions::Condition;
use helenus_cql::schema::{IndexKind, Table};
use helenus_protocol::{Consistency, CqlType, ServerError, quote_identifier};

use super::terms::Terms;
use super::{Search, Vector};
use crate::replica;
use crate::storage::{EVER, Partition, PartitionKey};

/// A secondary index keeps each term as a partition key.
const LONGEST_KEY: usize = u16::MAX as usize;

/// Checks a write before any of it is applied.
pub(crate) fn validate(
    table: &Table,
    key: &PartitionKey,
    update: &Partition,
    consistency: Consistency,
) -> Result<(), ServerError> {
    for index in &table.indexes {
        let Some(column) = table.column_by_id(index.column) else { continue };
        let name = quote_identifier(&column.name);
        let mut rows =
            update.statics().into_iter().chain(update.rows(&[], None).map(|(_, row)| row));
        match index.kind {
            IndexKind::Secondary => {
                let mut terms =
                    rows.flat_map(|row| Terms::new(table, index, column).of(key, Some(row), EVER));
                if let Some(size) =
                    terms.find_map(|term| (term.len() >= LONGEST_KEY).then_some(term.len()))
                {
                    return Err(ServerError::invalid(format!(
                        "A value of {size} bytes in {name} is too big for the index {}, which takes less than {LONGEST_KEY}",
                        index.name
                    )));
                }
            }
            IndexKind::StorageAttached(options) if matches!(column.ty, CqlType::Vector { .. }) => {
                if let Some(fault) = rows.find_map(|row| {
                    Vector(&row.cell(column.id, EVER)?.value).fault(options.similarity)
                }) {
                    // In Cassandra it is the replica that meets a bad vector.
                    return Err(replica::write_failure(
                        format!("The vector in {name} cannot be indexed: {fault}"),
                        consistency,
                    ));
                }
            }
            IndexKind::StorageAttached(_) => {}
        }
    }
    Ok(())
}

/// Checks the value that a query looks up.
pub(crate) fn check_search(table: &Table, condition: &Condition<'_>) -> Result<(), ServerError> {
    let Some(index) = condition.index.filter(|index| index.kind == IndexKind::Secondary) else {
        return Ok(());
    };
    match Search::new(table, condition).map(|search| search.range.0) {
        Some(Bound::Included(term)) if term.len() > LONGEST_KEY => {
            Err(ServerError::invalid(format!(
                "The index {} cannot be searched for a value of {} bytes; the most is {LONGEST_KEY}",
                index.name,
                term.len()
            )))
        }
        _ => Ok(()),
    }
}
