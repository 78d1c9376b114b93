use std::sync::Arc;

use super::Write;
use crate::expr::{Expr, Markers, batch_term};
use crate::schema::{Schema, Table};
use crate::syntax::{self, BatchKind};
use crate::{Diagnostic, Result};

/// `BEGIN BATCH .. APPLY BATCH`.
#[derive(Clone, Debug)]
pub struct Batch {
    /// Logged, unlogged or counter.
    pub kind: BatchKind,
    /// The batch's own `USING TIMESTAMP`.
    pub timestamp: Option<Expr>,
    /// Its statements.
    pub writes: Vec<Write>,
}

impl Batch {
    pub(in crate::analyse) fn tables(&self) -> Vec<Arc<Table>> {
        let mut tables: Vec<_> = self.writes.iter().map(|write| Arc::clone(&write.table)).collect();
        tables.sort_by_key(|table| table.id);
        tables.dedup_by_key(|table| table.id);
        tables
    }
}

pub(in crate::analyse) fn analyse_batch(
    tree: &syntax::Batch,
    schema: &Schema,
    keyspace: Option<&str>,
    markers: &mut Markers,
) -> Result<Batch> {
    let writes = tree.writes.iter().map(|write| super::analyse(write, schema, keyspace, markers));
    let writes = writes.collect::<Result<Vec<_>>>()?;
    if let Some(ttl) = &tree.using.ttl {
        return Err(Diagnostic::invalid(
            ttl.span,
            "A batch takes no TTL: move USING TTL to each of its statements",
        ));
    }
    if let Some(timestamp) = &tree.using.timestamp {
        let cause = if tree.kind == BatchKind::Counter
            || writes.iter().any(|write| write.table.is_counter())
        {
            Some("counters")
        } else if writes.iter().any(|write| write.condition.is_some()) {
            Some("conditions")
        } else {
            writes
                .iter()
                .any(|write| write.timestamp.is_some())
                .then_some("statements that have their own")
        };
        if let Some(cause) = cause {
            let message =
                format!("A batch takes no timestamp if it has {cause}: remove USING TIMESTAMP");
            return Err(Diagnostic::invalid(timestamp.span, message));
        }
    }
    check_batch(tree.kind, writes.iter())?;
    let timestamp = tree
        .using
        .timestamp
        .as_ref()
        .map(|tree| batch_term(tree, &super::timestamp_receiver(), markers));
    let timestamp = timestamp.transpose()?;
    Ok(Batch { kind: tree.kind, timestamp, writes })
}

/// Refuses writes that cannot be in one batch of this kind, be it CQL text or a protocol message.
pub fn check_batch<'a>(
    kind: BatchKind,
    writes: impl Iterator<Item = &'a Write> + Clone,
) -> Result<()> {
    let Some(first) = writes.clone().next() else { return Ok(()) };
    let conditional = writes.clone().any(|write| write.condition.is_some());
    for Write { table, span, .. } in writes {
        let message = match (kind, table.is_counter()) {
            (BatchKind::Counter, false) => {
                format!("A counter batch cannot write to {table}, which has no counters")
            }
            (BatchKind::Logged, true) => {
                format!("A logged batch cannot write the counters of {table}: use a COUNTER batch")
            }
            (_, counter) if counter != first.table.is_counter() => {
                format!(
                    "Counter and non-counter writes cannot share a batch: split {} from {table}",
                    first.table
                )
            }
            _ if conditional && table.id != first.table.id => {
                format!(
                    "An IF clause confines its batch to one table: split {} from {table}",
                    first.table
                )
            }
            _ => continue,
        };
        return Err(Diagnostic::invalid(*span, message));
    }
    Ok(())
}
