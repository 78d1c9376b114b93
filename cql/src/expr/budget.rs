//! A bound on what one value may grow to, since escapes, repeats and padding multiply a short statement.

use std::cell::Cell;

use super::Outcome;

/// The most bytes that go into one computed value, or one row of JSON.
const MAX_BYTES: usize = 64 << 20;

/// About what a part takes in memory besides its bytes.
const OVERHEAD: usize = 8;

/// The bytes that a computation has made so far.
#[derive(Debug, Default)]
pub struct Budget(Cell<usize>);

impl Budget {
    /// Counts one more part, or says that the value is too large.
    #[inline]
    pub fn spend(&self, part: Option<impl AsRef<[u8]>>) -> Outcome<()> {
        self.0.set(self.0.get() + OVERHEAD + part.map_or(0, |bytes| bytes.as_ref().len()));
        check_size(self.0.get())
    }
}

#[inline]
pub(super) fn check_size(bytes: usize) -> Outcome<()> {
    if bytes <= MAX_BYTES { Ok(()) } else { Err(too_large()) }
}

#[cold]
fn too_large() -> String {
    format!("the value would take more than {} MiB, which is the limit of Helenus", MAX_BYTES >> 20)
}

/// Collects parts until they are too large together.
pub(super) fn collect(
    parts: impl Iterator<Item = Outcome<Option<Vec<u8>>>>,
) -> Outcome<Vec<Option<Vec<u8>>>> {
    let budget = Budget::default();
    parts.map(|part| part.and_then(|part| budget.spend(part.as_ref()).map(|()| part))).collect()
}
