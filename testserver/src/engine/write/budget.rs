//! A bound on the memory that one request's writes take, since `IN` lists multiply a short statement.

use helenus_protocol::ServerError;

use super::Result;
use crate::storage::{ColumnData, Row};

const MAX_BYTES: usize = 256 * 1024 * 1024;

/// About what a row or an element takes besides its values.
pub(super) const OVERHEAD: usize = 96;

/// The bytes that a request has spent so far.
#[derive(Default)]
pub(super) struct Budget(usize);

impl Budget {
    pub(super) fn spend(&mut self, bytes: usize) -> Result<()> {
        self.0 = self.0.saturating_add(bytes);
        if self.0 > MAX_BYTES {
            return Err(ServerError::invalid(
                "Helenus takes at most 256 MiB of writes in one request: split the batch or shorten the IN lists",
            ));
        }
        Ok(())
    }

    pub(super) fn spend_on(&mut self, row: &Row) -> Result<()> {
        let bytes = |(_, data): (_, &ColumnData)| match data {
            ColumnData::Cell(cell) => OVERHEAD + cell.value.len(),
            ColumnData::Collection(all) => all
                .all()
                .map(|element| OVERHEAD + element.path.len() + element.cell.value.len())
                .sum(),
        };
        self.spend(row.columns().map(bytes).sum())
    }
}
