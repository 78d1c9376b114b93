//! From statements to what they write in each partition.

use helenus_cql::analyse::restrictions;
use helenus_cql::analyse::write::{self, Write};
use helenus_cql::schema::Table;
use helenus_protocol::ServerError;
use smallvec::SmallVec;

use super::Result;
use super::budget::Budget;
use super::cells::RowWriter;
use super::stamp::Stamp;
use super::target::{Rows, Target};
use crate::engine::Context;
use crate::storage::{Blob, Clustering, Edge, Partition, PartitionKey, Row};

/// What a request writes to one partition of one table.
pub(super) struct Mutation<'a> {
    pub(super) table: &'a Table,
    pub(super) key: PartitionKey,
    pub(super) update: Partition,
}

pub(super) type Mutations<'a> = SmallVec<[Mutation<'a>; 1]>;

/// Appends the mutations of one statement. `read` gives a partition to the assignments that need one.
pub(super) fn collect<'a, 'd>(
    read: impl Fn(&PartitionKey) -> Option<&'d Partition>,
    write: &'a Write,
    target: &Target<'_>,
    stamp: Stamp,
    context: &Context<'_>,
    budget: &mut Budget,
    mutations: &mut Mutations<'a>,
) -> Result<()> {
    for key in &target.keys {
        let update =
            if matches!(write.target, write::Target::Delete(_)) && write.assignments.is_empty() {
                delete_rows(&write.table, &target.rows, stamp)
            } else {
                write_cells(
                    write,
                    target,
                    write.reads().then(|| read(key)).flatten(),
                    stamp,
                    context,
                    budget,
                )?
            };
        mutations.push(Mutation { table: &write.table, key: key.clone(), update });
    }
    Ok(())
}

/// Leaves one mutation for each partition of each table. Those of one keyspace and key end up side by side.
pub(super) fn combine(mutations: &mut Mutations<'_>) {
    if mutations.len() > 1 {
        mutations.sort_by(|a, b| {
            (&a.key, &a.table.keyspace, a.table.id).cmp(&(&b.key, &b.table.keyspace, b.table.id))
        });
        mutations.dedup_by(|later, kept| {
            let same = later.key == kept.key && later.table.id == kept.table.id;
            if same {
                kept.update.merge(std::mem::take(&mut later.update), None);
            }
            same
        });
    }
}

/// The number of partition keys among mutations that have been combined.
pub(super) fn partitions(mutations: &[Mutation<'_>]) -> usize {
    mutations.chunk_by(|a, b| a.key == b.key).count()
}

fn delete_rows(table: &Table, rows: &Rows, stamp: Stamp) -> Partition {
    let mut update = Partition::default();
    match rows {
        Rows::Named(rows) if !table.clustering().is_empty() => {
            for (sort_key, clustering) in rows {
                let mut row = Row::new(clustering.clone(), 0);
                row.delete(stamp.deletion);
                update.put(Some(sort_key.clone()), row);
            }
        }
        Rows::Ranges(slices) => {
            for slice in slices {
                update.delete_range(
                    edge(&slice.start),
                    slice.end.as_ref().map(edge),
                    stamp.wide_deletion,
                );
            }
        }
        Rows::Named(_) | Rows::Unnamed => update.delete(stamp.wide_deletion),
    }
    update
}

fn edge(edge: &restrictions::Edge) -> Edge {
    let prefix = edge.prefix.iter().map(|value| Blob::new(value)).collect();
    Edge { key: Blob::new(&edge.key), prefix, past: edge.past }
}

fn write_cells(
    write: &Write,
    target: &Target<'_>,
    stored: Option<&Partition>,
    stamp: Stamp,
    context: &Context<'_>,
    budget: &mut Budget,
) -> Result<Partition> {
    let mut cells = |mut row: Row, stored: Option<&Row>, is_static: bool| -> Result<Row> {
        let mut writer = RowWriter { row: &mut row, stored, stamp, context };
        for assignment in
            write.assignments.iter().filter(|assignment| assignment.column.is_static() == is_static)
        {
            writer.apply(assignment)?;
        }
        for (column, value) in
            target.document.iter().filter(|(column, _)| column.is_static() == is_static)
        {
            writer.set(column, value);
        }
        budget.spend_on(&row).map(|()| row)
    };
    let mut update = Partition::default();
    match &target.rows {
        Rows::Named(rows) => {
            for (sort_key, clustering) in rows {
                let mut row =
                    Row::new(clustering.clone(), write.assignments.len() + target.document.len());
                if matches!(
                    write.target,
                    write::Target::Insert(_) | write::Target::InsertJson { .. }
                ) {
                    row.mark(stamp.cell(&[]));
                }
                update.put(
                    Some(sort_key.clone()),
                    cells(row, stored.and_then(|stored| stored.row(sort_key)), false)?,
                );
                // As in Cassandra, static cells are written once for each row: an append to a static list repeats.
                update.put(None, cells(Row::default(), stored.and_then(Partition::statics), true)?);
            }
        }
        Rows::Unnamed
            if write.assignments.iter().all(|assignment| assignment.column.is_static()) =>
        {
            update.put(
                None,
                cells(Row::new(Clustering::new(), 1), stored.and_then(Partition::statics), true)?,
            );
        }
        Rows::Unnamed | Rows::Ranges(_) => {
            return Err(ServerError::invalid(
                "Columns can be deleted only from named rows, not from a range: restrict every clustering column by = or IN",
            ));
        }
    }
    Ok(update)
}
