//! Cassandra's default limits on writes, and the warnings that come before them.

use std::collections::BTreeSet;

use bytes::Bytes;
use helenus_cql::analyse::write::Write;
use helenus_cql::schema::Table;
use helenus_protocol::message::BatchKind;
use helenus_protocol::{Consistency, ServerError};

use super::mutation::{self, Mutation};
use super::{Result, Statement, size};
use crate::engine::Context;
use crate::index;
use crate::storage::PartitionKey;

const MAX_KEY: usize = 65_535;
const MAX_MUTATION: usize = 16 * 1024 * 1024;
const BATCH_SIZE_WARNING: usize = 5 * 1024;
const MAX_BATCH_SIZE: usize = 50 * 1024;
const UNLOGGED_PARTITIONS_WARNING: usize = 10;

/// The partition key with these values, if one may be written.
pub(in crate::engine) fn partition_key(table: &Table, parts: &[Bytes]) -> Result<PartitionKey> {
    match PartitionKey::new(parts) {
        Some(key) if key.bytes.is_empty() => Err(ServerError::invalid(format!(
            "The partition key of {table} is empty: give it at least one byte"
        ))),
        Some(key) if key.bytes.len() <= MAX_KEY => Ok(key),
        Some(key) => Err(long_key(table, "partition", key.bytes.len())),
        None => Err(long_key(table, "partition", parts.iter().map(Bytes::len).sum())),
    }
}

pub(super) fn check_clustering(table: &Table, values: &[Bytes]) -> Result<()> {
    let length = values.iter().map(Bytes::len).sum();
    if length > MAX_KEY { Err(long_key(table, "clustering", length)) } else { Ok(()) }
}

fn long_key(table: &Table, kind: &str, length: usize) -> ServerError {
    ServerError::invalid(format!(
        "The {kind} key of {table} takes {length} bytes: shorten it to at most {MAX_KEY}"
    ))
}

/// Refuses a level at which a plain write cannot read the list that it changes.
pub(super) fn check_read_level(write: &Write, level: Consistency) -> Result<()> {
    if level == Consistency::Any && write.reads() {
        return Err(ServerError::invalid(
            "This write reads a list first, which consistency ANY cannot do: use ONE or higher",
        ));
    }
    Ok(())
}

pub(super) fn check_mutations(mutations: &[Mutation<'_>], context: &mut Context<'_>) -> Result<()> {
    for group in by_partition(mutations) {
        let bytes: usize = group.iter().map(|mutation| size::in_commit_log(&mutation.update)).sum();
        if bytes > MAX_MUTATION {
            return Err(ServerError::invalid(format!(
                "About {bytes} bytes go to one partition of {}, and one write holds at most {MAX_MUTATION}: split it",
                group[0].table
            )));
        }
    }
    let mut indexed = mutations.iter().filter(|mutation| !mutation.table.indexes.is_empty());
    indexed.try_for_each(|Mutation { table, key, update }| {
        index::validate(table, key, update, context.consistency)
    })
}

/// Batches within one partition are exempt from all but the warning about `gc_grace_seconds`.
pub(super) fn check_batch(
    kind: BatchKind,
    statements: &[Statement<'_, '_>],
    mutations: &[Mutation<'_>],
    context: &mut Context<'_>,
) -> Result<()> {
    let graceless = statements
        .iter()
        .map(|(write, _)| &*write.table)
        .filter(|table| table.options.gc_grace_seconds == 0);
    if kind == BatchKind::Logged && graceless.clone().next().is_some() {
        context.warnings.push(format!(
            "A LOGGED BATCH on {} may expire before it is replayed, since gc_grace_seconds is 0: raise it",
            names(graceless)
        ));
    }
    if by_partition(mutations).nth(1).is_none() {
        return Ok(());
    }
    let tables = || names(mutations.iter().map(|mutation| mutation.table));
    let bytes: usize = mutations.iter().map(|mutation| size::in_batch(&mutation.update)).sum();
    if bytes > MAX_BATCH_SIZE {
        return Err(ServerError::invalid(format!(
            "This batch writes {bytes} bytes across partitions of {}, over the limit of {MAX_BATCH_SIZE}: split it",
            tables()
        )));
    }
    if bytes > BATCH_SIZE_WARNING {
        // Clients' tests look for "exceeding specified".
        context.warnings.push(format!(
            "This batch writes {bytes} bytes across partitions of {}, exceeding specified limits (a warning above {BATCH_SIZE_WARNING}, a refusal above {MAX_BATCH_SIZE}): split it",
            tables()
        ));
    }
    if kind == BatchKind::Logged {
        return context.coordinator.check_batchlog(context.consistency);
    }
    let partitions = mutation::partitions(mutations);
    if partitions > UNLOGGED_PARTITIONS_WARNING {
        context.warnings.push(format!(
            "An unlogged batch across {partitions} partitions of {} is neither atomic nor fast: send separate writes",
            tables()
        ));
    }
    Ok(())
}

/// What Cassandra sends as one mutation: all that goes to one key in one keyspace.
fn by_partition<'a, 'b>(mutations: &'a [Mutation<'b>]) -> impl Iterator<Item = &'a [Mutation<'b>]> {
    mutations.chunk_by(|a, b| a.key == b.key && a.table.keyspace == b.table.keyspace)
}

fn names<'a>(tables: impl Iterator<Item = &'a Table>) -> String {
    Vec::from_iter(tables.map(Table::to_string).collect::<BTreeSet<_>>()).join(", ")
}
