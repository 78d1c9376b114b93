//! Puts the elements of a set or a map in Cassandra's order.
//!
//! Cassandra stores a nested one as it arrives, and the bytes of a frozen one make up its token,
//! so equal values must have equal bytes.

use std::cell::Cell;
use std::ops::Range;

use helenus_protocol::value::write_sort_key;
use helenus_protocol::wire::Reader;

use crate::value::{CqlType, ValueError, cell};

/// Scratch space beyond this many bytes is freed after use.
const KEPT: usize = 1 << 16;

thread_local! {
    static SCRATCH: Cell<Scratch> = const { Cell::new(Scratch { keys: Vec::new(), items: Vec::new() }) };
}

#[derive(Default)]
struct Scratch {
    keys: Vec<u8>,
    items: Vec<Item>,
}

/// An element or an entry: its sort key in the scratch space, and its bytes in the output.
struct Item {
    key: Range<usize>,
    bytes: Range<usize>,
}

/// Sorts the set or map that runs from `start` to the end of `out`. Of equal keys, the last stays.
pub(super) fn sort(
    key_type: &CqlType,
    has_values: bool,
    start: usize,
    out: &mut Vec<u8>,
) -> Result<(), ValueError> {
    let mut scratch = SCRATCH.try_with(Cell::take).unwrap_or_default();
    scratch.scan(key_type, has_values, start + 4, out).map_err(ValueError::malformed)?;
    scratch.rewrite(start, out)?;
    if scratch.keys.capacity() <= KEPT {
        // This fails only while the thread is ending, when the space is of no more use.
        let _ = SCRATCH.try_with(|kept| kept.set(scratch));
    }
    Ok(())
}

impl Scratch {
    fn scan(
        &mut self,
        key_type: &CqlType,
        has_values: bool,
        first: usize,
        out: &[u8],
    ) -> Result<(), helenus_protocol::Malformed> {
        self.keys.clear();
        self.items.clear();
        let mut reader = Reader::new(&out[first..]);
        while !reader.is_empty() {
            let (key, bytes) = (self.keys.len(), out.len() - reader.rest().len());
            write_sort_key(key_type, reader.bytes()?.unwrap_or_default(), &mut self.keys);
            if has_values {
                reader.bytes()?;
            }
            let end = out.len() - reader.rest().len();
            self.items.push(Item { key: key..self.keys.len(), bytes: bytes..end });
        }
        Ok(())
    }

    fn rewrite(&mut self, start: usize, out: &mut Vec<u8>) -> Result<(), ValueError> {
        let Self { keys, items } = self;
        let key = |item: &Item| &keys[item.key.clone()];
        if items.is_sorted_by(|left, right| key(left) < key(right)) {
            return Ok(());
        }
        items.sort_unstable_by(|left, right| {
            key(left).cmp(key(right)).then(right.bytes.start.cmp(&left.bytes.start))
        });
        items.dedup_by(|later, earlier| key(later) == key(earlier));
        let unsorted = start..out.len();
        out.extend_from_slice(&cell::length(items.len())?.to_be_bytes());
        items.iter().for_each(|item| out.extend_from_within(item.bytes.clone()));
        out.drain(unsorted);
        Ok(())
    }
}
