//! Findings about what is written: tombstones, large things, and conditions mixed with plain writes.

use std::fmt::Display;

use helenus_cql::schema::{Column, ColumnId};
use helenus_protocol::quote_identifier;
use helenus_protocol::value::Elements;
use rustc_hash::{FxHashMap, FxHashSet};

use super::FindingKind;
use super::monitor::{Observed, Report};
use crate::dump::key_text;
use crate::storage::{Blob, ColumnData, Life, MANY_TOMBSTONES, Partition, PartitionKey, Row};

const MIB: usize = 1024 * 1024;
const LARGE_VALUE: usize = MIB;
const MANY_ELEMENTS: usize = 1_000;
const LARGE_PARTITION: usize = 100 * MIB;

/// Measuring a partition means walking it, so that is done only once for this many bytes written.
const MEASURE_EVERY: usize = 4 * MIB;

/// What has been written to one table.
#[derive(Clone, Debug, Default)]
pub(super) struct Written {
    tombstones: usize,
    bytes: usize,
    /// The rows written under a condition, by partition key and sort key, until the finding is made.
    conditional: FxHashMap<Blob, FxHashSet<Option<Blob>>>,
}

impl Written {
    pub(super) fn add(
        &mut self,
        write: &Observed<'_>,
        since: Option<i64>,
        report: &mut Report<'_>,
    ) {
        let Observed { update, key, .. } = *write;
        let before = self.bytes;
        self.tombstones += usize::from(update.deletion().is_some()) + update.ranges().count();
        for (sort_key, row) in update.keyed_rows() {
            self.tombstones += usize::from(row.deletion().is_some());
            for (column, data) in row.columns() {
                self.add_column(column, data, report);
                check_collection(write, sort_key, column, data, report);
            }
        }
        report.raise_if(self.tombstones > MANY_TOMBSTONES, FindingKind::TombstonesWritten, || {
            format!("over {MANY_TOMBSTONES} tombstones were written; leave values unset rather than null, and delete by range")
        });
        if self.bytes > LARGE_PARTITION
            && self.bytes / MEASURE_EVERY > before / MEASURE_EVERY
            && !report.has(FindingKind::LargePartition)
            && bytes(update) + write.partition().map_or(0, bytes) > LARGE_PARTITION
        {
            large_partition(key, "100 MiB", report);
        }
        if (write.is_conditional || !self.conditional.is_empty())
            && !report.has(FindingKind::MixedConditionalWrites)
        {
            self.check_mix(write, since, report);
        }
    }

    fn add_column(&mut self, column: ColumnId, data: &ColumnData, report: &mut Report<'_>) {
        let table = report.table;
        if matches!(data, ColumnData::Collection(elements) if elements.cell_count() == 0) {
            self.tombstones += 1;
        }
        for cell in data.cells() {
            self.tombstones += usize::from(matches!(cell.life, Life::Deleted { .. }));
            self.bytes += cell.value.len();
            report.raise_if(cell.value.len() > LARGE_VALUE, FindingKind::LargeValue, || {
                let (size, name) = (cell.value.len(), name(table.column_by_id(column)));
                format!("a value of {size} bytes was written to {name}; split it over rows of under 1 MiB")
            });
        }
    }

    fn check_mix(&mut self, write: &Observed<'_>, since: Option<i64>, report: &mut Report<'_>) {
        let Observed { update, key, table, .. } = *write;
        let mut rows = update.keyed_rows().map(|(sort_key, _)| sort_key.cloned());
        let mixed = if write.is_conditional {
            let (known, stored) =
                (self.conditional.entry(key.bytes.clone()).or_default(), write.partition());
            let is_new = |row: &Row| {
                row.marker().into_iter().chain(row.cells()).any(|cell| Some(cell.timestamp) > since)
            };
            let was_plain = |row: &Option<Blob>| {
                stored.and_then(|stored| stored.row_or_statics(row.as_deref())).is_some_and(is_new)
            };
            // A table with no clustering columns deletes its row as a partition.
            let only_row = (update.deletion().is_some() && table.clustering().is_empty())
                .then_some(Some(Blob::EMPTY));
            rows.chain(only_row).any(|row| known.insert(row.clone()) && was_plain(&row))
        } else {
            self.conditional.get(&key.bytes).is_some_and(|known| {
                let in_ranges = |row: &Option<Blob>| update.covering(row.as_deref()).is_some();
                let deletes_widely =
                    update.deletion().is_some() || update.ranges().next().is_some();
                rows.any(|row| known.contains(&row))
                    || deletes_widely && known.iter().any(in_ranges)
            })
        };
        report.raise_if(mixed, FindingKind::MixedConditionalWrites, || {
            self.conditional = FxHashMap::default();
            format!(
                "a row where {} was written both with and without a condition, and either write can lose; give \
                 every write to it an IF clause",
                key_text(table, key)
            )
        });
    }
}

impl Observed<'_> {
    fn partition(&self) -> Option<&Partition> {
        self.stored?.partition(self.key)
    }
}

pub(super) fn large_partition(key: &PartitionKey, limit: impl Display, report: &mut Report<'_>) {
    let table = report.table;
    report.raise_if(true, FindingKind::LargePartition, || {
        format!(
            "the partition where {} grew past {limit}; add a bucket to the partition key",
            key_text(table, key)
        )
    });
}

fn check_collection(
    write: &Observed<'_>,
    row: Option<&Blob>,
    id: ColumnId,
    data: &ColumnData,
    report: &mut Report<'_>,
) {
    let column = || write.table.column_by_id(id);
    let elements = match data {
        // Each element of a frozen collection takes at least four bytes.
        ColumnData::Cell(cell) if cell.value.len() <= 4 * MANY_ELEMENTS => return,
        _ if report.has(FindingKind::LargeCollection) => return,
        ColumnData::Cell(cell) if column().is_some_and(|column| column.ty.is_collection()) => {
            Elements::new(&cell.value).map_or(0, |elements| elements.len())
        }
        ColumnData::Cell(_) => return,
        ColumnData::Collection(update) if update.deletion().is_some() => update.cell_count(),
        ColumnData::Collection(update) => {
            let stored = write
                .partition()
                .and_then(|stored| stored.row_or_statics(row.map(Blob::as_ref))?.collection(id));
            stored.map_or(update.cell_count(), |stored| stored.cell_count_with(update))
        }
    };
    report.raise_if(elements > MANY_ELEMENTS, FindingKind::LargeCollection, || {
        format!(
            "{} grew to {elements} elements, and is always read whole; make them rows",
            name(column())
        )
    });
}

fn bytes(partition: &Partition) -> usize {
    partition.all_rows().flat_map(Row::cells).map(|cell| cell.value.len()).sum()
}

fn name(column: Option<&Column>) -> String {
    column.map(|column| format!("column {}", quote_identifier(&column.name))).unwrap_or_default()
}
