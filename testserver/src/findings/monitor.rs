//! Watches requests go by. It keeps a little for each table, and builds no text until it finds something.

use helenus_cql::schema::{Origin, Schema, Table, TableId};
use helenus_protocol::Replication;
use rustc_hash::FxHashMap;

use super::levels::Levels;
use super::writes::Written;
use super::{Finding, FindingKind, Findings, features};
use crate::engine::Context;
use crate::storage::{MANY_TOMBSTONES, Partition, PartitionKey, TableData};

/// Past this many findings a test has enough to mend.
const MAX_FINDINGS: usize = 1_000;

/// The findings so far, and what it takes to make more.
#[derive(Clone, Debug, Default)]
pub(crate) struct Monitor {
    found: Vec<Finding>,
    tables: FxHashMap<TableId, History>,
    /// Cells up to this write time were there before the monitor was.
    since: Option<i64>,
}

#[derive(Clone, Debug, Default)]
struct History {
    raised: Vec<FindingKind>,
    levels: Levels,
    written: Written,
}

/// Raises findings about one table.
pub(super) struct Report<'a> {
    pub(super) table: &'a Table,
    raised: &'a mut Vec<FindingKind>,
    found: &'a mut Vec<Finding>,
}

impl Monitor {
    /// A monitor for data that was written up to `timestamp`.
    pub(crate) fn since(timestamp: i64) -> Self {
        Self { since: Some(timestamp), ..Self::default() }
    }

    /// The schema's findings, then those of requests in the order in which they were made.
    pub(crate) fn findings(&self, schema: &Schema) -> Findings {
        Findings(features::of(schema).chain(self.found.iter().cloned()).collect())
    }

    pub(crate) fn read(&mut self, table: &Table, replication: &Replication, context: &Context<'_>) {
        let Some((mut report, levels, _)) = self.of(table) else { return };
        let scan = context.scan;
        report.raise_if(scan.filters, FindingKind::Filtering, || {
            "a query filters, so it reads rows that it does not return; add a table or an index for it".into()
        });
        report.raise_if(scan.whole_table, FindingKind::FullScan, || {
            "a query reads the whole table; give it a partition key, or split it into token ranges".into()
        });
        report.raise_if(scan.tombstones > MANY_TOMBSTONES, FindingKind::TombstonesRead, || {
            format!(
                "a query stepped over {} tombstones; start it past the deleted rows",
                scan.tombstones
            )
        });
        levels.read(replication, context, &mut report);
    }

    /// A write that is about to be merged into `stored`.
    pub(crate) fn write(
        &mut self,
        write: &Observed<'_>,
        replication: &Replication,
        context: &Context<'_>,
    ) {
        let since = self.since;
        let Some((mut report, levels, written)) = self.of(write.table) else { return };
        levels.write(replication, context, &mut report);
        written.add(write, since, &mut report);
    }

    /// A write has left its partition with this many rows.
    pub(crate) fn grown(&mut self, table: &Table, key: &PartitionKey, rows: usize) {
        const MANY_ROWS: usize = 100_000;
        if rows > MANY_ROWS
            && let Some((mut report, ..)) = self.of(table)
        {
            super::writes::large_partition(key, format_args!("{MANY_ROWS} rows"), &mut report);
        }
    }

    pub(crate) fn batch(&mut self, table: &Table, partitions: usize) {
        let Some((mut report, ..)) = self.of(table) else { return };
        report.raise_if(partitions > 1, FindingKind::BatchAcrossPartitions, || {
            format!("a batch wrote to {partitions} partitions; unless it must be atomic, send separate writes")
        });
    }

    /// The table's data is gone. Its findings stay.
    pub(crate) fn emptied(&mut self, table: TableId) {
        if let Some(history) = self.tables.get_mut(&table) {
            (history.levels, history.written) = Default::default();
        }
    }

    /// Levels seen under the old replication say nothing of the new.
    pub(crate) fn replication_changed(&mut self) {
        self.tables.values_mut().for_each(|history| history.levels = Levels::default());
    }

    pub(crate) fn dropped(&mut self, table: TableId) {
        self.tables.remove(&table);
    }

    fn of<'a>(
        &'a mut self,
        table: &'a Table,
    ) -> Option<(Report<'a>, &'a mut Levels, &'a mut Written)> {
        (table.origin == Origin::User).then(|| {
            let History { raised, levels, written } = self.tables.entry(table.id).or_default();
            (Report { table, raised, found: &mut self.found }, levels, written)
        })
    }
}

/// A write to one partition, and the table as it was before.
pub(crate) struct Observed<'a> {
    pub(crate) table: &'a Table,
    pub(crate) key: &'a PartitionKey,
    pub(crate) update: &'a Partition,
    pub(crate) is_conditional: bool,
    pub(crate) stored: Option<&'a TableData>,
}

impl Report<'_> {
    pub(super) fn has(&self, kind: FindingKind) -> bool {
        self.raised.contains(&kind)
    }

    pub(super) fn raise_if(
        &mut self,
        found: bool,
        kind: FindingKind,
        message: impl FnOnce() -> String,
    ) {
        if found && !self.has(kind) && self.found.len() < MAX_FINDINGS {
            self.raised.push(kind);
            self.found.push(Finding { kind, table: self.table.to_string(), message: message() });
        }
    }
}
