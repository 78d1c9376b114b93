//! The size of a write, as Cassandra measures it against its limits.

use crate::storage::{Blob, Cell, ColumnData, Life, Partition, Row};

const TIMESTAMP: usize = 8;
const DELETION: usize = 12;
/// A TTL and the time at which it runs out.
const EXPIRY: usize = 12;
/// A change to a counter is a whole shard, with a header.
const COUNTER_SHARD: usize = 36;

/// The bytes that count towards the limits on a batch.
pub(super) fn in_batch(update: &Partition) -> usize {
    let edges = update.ranges().map(|(start, end, _)| {
        DELETION + bytes(&start.prefix) + end.map_or(0, |end| bytes(&end.prefix))
    });
    let ranges = edges.reduce(|a, b| a + b).map_or(0, |sum| sum + size_of::<i32>());
    let statics = row_in_batch(update.statics().unwrap_or(&Row::default()));
    TIMESTAMP
        + ranges
        + statics
        + update.rows(&[], None).map(|(_, row)| row_in_batch(row)).sum::<usize>()
}

/// Close to the bytes that the write takes in the commit log, where most fields are of variable length.
pub(super) fn in_commit_log(update: &Partition) -> usize {
    const HEADER: usize = 48;
    const ROW: usize = 3;
    const CELL: usize = 2;
    let column = |data: &ColumnData| match data {
        ColumnData::Cell(cell) => CELL + cell.value.len(),
        ColumnData::Collection(all) => {
            all.all().map(|element| CELL + element.path.len() + element.cell.value.len()).sum()
        }
    };
    let row = |row: &Row| {
        ROW + bytes(row.clustering()) + row.columns().map(|(_, data)| column(data)).sum::<usize>()
    };
    HEADER + update.all_rows().map(row).sum::<usize>()
}

fn row_in_batch(row: &Row) -> usize {
    let expires = row.marker().is_some_and(|marker| matches!(marker.life, Life::Expiring { .. }));
    let column = |data: &ColumnData| match data {
        ColumnData::Cell(cell) => cell_in_batch(cell),
        ColumnData::Collection(all) => {
            DELETION
                + all
                    .all()
                    .map(|element| element.path.len() + cell_in_batch(&element.cell))
                    .sum::<usize>()
        }
    };
    let fixed = TIMESTAMP + if expires { EXPIRY } else { 0 } + DELETION + 1;
    fixed + bytes(row.clustering()) + row.columns().map(|(_, data)| column(data)).sum::<usize>()
}

fn cell_in_batch(cell: &Cell) -> usize {
    TIMESTAMP + EXPIRY + if cell.life == Life::Counter { COUNTER_SHARD } else { cell.value.len() }
}

fn bytes(values: &[Blob]) -> usize {
    values.iter().map(|value| value.len()).sum()
}
