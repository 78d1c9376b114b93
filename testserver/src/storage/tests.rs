use std::ops::Range;

use fastrand::Rng;
use helenus_cql::schema::ColumnId;

use super::*;

const NOW: Seconds = 100;
const ROWS: u8 = 40;
const MEMBERS: u8 = 30;
const SCALAR: ColumnId = ColumnId(1);
const SET: ColumnId = ColumnId(2);

/// One cell's place: its row (`None` is the static one), and where in the row.
type Place = (Option<u8>, Slot);

#[derive(Clone, Copy, Debug, PartialEq)]
enum Slot {
    Marker,
    Scalar,
    Member(u8),
}

#[derive(Clone, Debug)]
enum Change {
    Write(Place, Cell),
    DeleteSet(Option<u8>, Deletion),
    DeleteRow(u8, Deletion),
    DeleteRange(Range<u8>, Deletion),
    DeletePartition(Deletion),
}

impl Change {
    /// Few rows and few write times, so that changes collide.
    fn random(rng: &mut Rng) -> Self {
        let deletion = Deletion { timestamp: rng.i64(0..12), at: rng.i64(1..3) };
        let span = if rng.bool() { 3 } else { ROWS };
        let number = rng.u8(..span);
        let row = (rng.u8(..8) > 0).then_some(number);
        let cell = match rng.u8(..4) {
            0 => Cell::tombstone(deletion),
            ttl => Cell {
                timestamp: rng.i64(0..16),
                life: Life::new(i32::from(ttl) - 1, NOW - rng.i64(0..3)),
                value: Blob::new(&[rng.u8(..3)]),
            },
        };
        match rng.u8(..40) {
            0 => Self::DeletePartition(Deletion { timestamp: rng.i64(0..4), ..deletion }),
            1..5 => Self::DeleteRange(number..number + rng.u8(..6), deletion),
            5..7 => Self::DeleteRow(number, deletion),
            7..9 => Self::DeleteSet(row, deletion),
            9..13 => Self::Write((Some(number), Slot::Marker), cell),
            13..22 => Self::Write((row, Slot::Scalar), cell),
            _ => Self::Write((row, Slot::Member(rng.u8(..MEMBERS))), cell),
        }
    }

    fn as_partition(&self) -> Partition {
        let (mut partition, mut row, mut set) =
            (Partition::default(), Row::default(), Collection::default());
        let mut at = None;
        match self.clone() {
            Self::Write((number, slot), cell) => {
                at = number;
                match slot {
                    Slot::Marker => row.mark(cell),
                    Slot::Scalar => row.put(SCALAR, ColumnData::Cell(cell)),
                    Slot::Member(member) => {
                        set.put(key(member), Element { path: key(member), cell })
                    }
                }
            }
            Self::DeleteSet(number, deletion) => {
                at = number;
                set.delete(deletion);
            }
            Self::DeleteRow(number, deletion) => {
                at = Some(number);
                row.delete(deletion);
            }
            Self::DeleteRange(rows, deletion) => {
                partition.delete_range(
                    edge(rows.start),
                    (rows.end < ROWS).then(|| edge(rows.end)),
                    deletion,
                );
            }
            Self::DeletePartition(deletion) => partition.delete(deletion),
        }
        row.put(SET, ColumnData::Collection(set));
        partition.put(at.map(key), row);
        partition
    }

    fn shadows(&self, (row, slot): Place, cell: &Cell) -> bool {
        let (covers, deletion) = match self {
            Self::Write(..) => return false,
            Self::DeleteSet(number, deletion) => {
                (*number == row && matches!(slot, Slot::Member(_)), deletion)
            }
            Self::DeleteRow(number, deletion) => (row == Some(*number), deletion),
            Self::DeleteRange(rows, deletion) => {
                (row.is_some_and(|row| rows.contains(&row)), deletion)
            }
            Self::DeletePartition(deletion) => (true, deletion),
        };
        covers && deletion.timestamp >= cell.timestamp
    }
}

fn key(number: u8) -> Blob {
    Blob::new(&[number])
}

fn edge(number: u8) -> Edge {
    Edge { key: key(number), prefix: Clustering::new(), past: false }
}

fn merged(updates: impl IntoIterator<Item = Partition>) -> Partition {
    updates.into_iter().fold(Partition::default(), |mut all, update| {
        all.merge(update, None);
        all
    })
}

fn history(rng: &mut Rng) -> Vec<Change> {
    (0..rng.usize(1..300)).map(|_| Change::random(rng)).collect()
}

fn live_cell(partition: &Partition, (row, slot): Place) -> Option<&Cell> {
    let row = row.map_or(partition.statics(), |number| partition.row(&[number]))?;
    match slot {
        Slot::Marker => row.marker().filter(|marker| marker.is_live(NOW)),
        Slot::Scalar => row.cell(SCALAR, NOW),
        Slot::Member(member) => Some(&row.collection(SET)?.get(&[member], NOW)?.cell),
    }
}

#[test]
fn any_order_and_grouping_of_arrival_stores_the_same() {
    for seed in 0..200 {
        let rng = &mut Rng::with_seed(seed);
        let mut changes = history(rng);
        let expected = merged(changes.iter().map(Change::as_partition));
        changes.extend_from_within(..rng.usize(..changes.len()));
        rng.shuffle(&mut changes);
        let batches = changes
            .chunks(rng.usize(1..40))
            .map(|batch| merged(batch.iter().map(Change::as_partition)));
        assert_eq!(merged(batches), expected, "seed {seed}");
    }
}

#[test]
fn a_read_sees_the_greatest_cell_that_no_deletion_covers() {
    for seed in 0..100 {
        let changes = history(&mut Rng::with_seed(seed));
        let partition = merged(changes.iter().map(Change::as_partition));
        let writes = changes.iter().filter_map(|change| match change {
            Change::Write(place, cell) => Some((*place, cell)),
            _ => None,
        });
        for set in partition.all_rows().filter_map(|row| row.collection(SET)) {
            assert_eq!(
                set.tombstones(NOW, NOW),
                set.cell_count() - set.live(NOW).count(),
                "seed {seed}"
            );
        }
        for (place, _) in writes.clone() {
            let winner =
                writes.clone().filter(|(other, _)| *other == place).map(|(_, cell)| cell).max();
            let visible = |cell: &&Cell| {
                cell.is_live(NOW) && !changes.iter().any(|change| change.shadows(place, cell))
            };
            assert_eq!(
                live_cell(&partition, place),
                winner.filter(visible),
                "seed {seed}, {place:?}"
            );
        }
    }
}

#[test]
fn a_clone_keeps_what_it_held() {
    let rng = &mut Rng::with_seed(7);
    let changes = history(rng);
    let mut partition = merged(changes.iter().map(Change::as_partition));
    let snapshot = partition.clone();
    partition.delete(Deletion { timestamp: 100, at: NOW });
    assert!(partition.row_count() == 0 && snapshot.row_count() > 0);
    assert_eq!(snapshot, merged(changes.iter().map(Change::as_partition)));
}

#[test]
fn at_one_write_time_a_tombstone_beats_a_ttl_which_beats_greater_bytes() {
    let cell = |life, value: &[u8]| Cell { timestamp: 5, life, value: Blob::new(value) };
    let ascending = [
        cell(Life::Lasting, b"\x7f"),
        cell(Life::Lasting, b"\x80"),
        cell(Life::new(10, 0), b"z"),
        cell(Life::new(20, 0), b"b"),
        cell(Life::new(10, 10), b"a"),
        Cell::tombstone(Deletion { timestamp: 5, at: 0 }),
        Cell::lasting(6, b""),
    ];
    for pair in ascending.windows(2) {
        for [mut stored, update] in
            [[pair[0].clone(), pair[1].clone()], [pair[1].clone(), pair[0].clone()]]
        {
            stored.reconcile(update);
            assert_eq!(stored, pair[1]);
        }
    }
}

#[test]
fn counters_add_up_and_stay_deleted() {
    let mut counter = Cell::counter(2, i64::MAX);
    counter.reconcile(Cell::counter(1, 2));
    assert_eq!(counter, Cell::counter(2, i64::MIN + 1));
    counter.reconcile(Cell::tombstone(Deletion { timestamp: 0, at: 0 }));
    counter.reconcile(Cell::counter(9, 1));
    assert!(!counter.is_live(NOW));
}

#[test]
fn a_read_counts_a_tombstone_for_each_end_of_a_range_until_it_is_purged() {
    let deletion = Deletion { timestamp: 1, at: NOW };
    let partition =
        merged([2..4, 6..8].map(|rows| Change::DeleteRange(rows, deletion).as_partition()));
    assert_eq!(partition.range_tombstones(&[], None, NOW, 10), 4);
    assert_eq!(partition.range_tombstones(&[3], Some(&[5]), NOW, 10), 2);
    assert_eq!(partition.range_tombstones(&[4], Some(&[6]), NOW, 10), 0);
    assert_eq!(partition.range_tombstones(&[], None, NOW + 11, 10), 0);
}
