//! The paging state: a place in the order of a query, which stays valid whatever is written or deleted there.

use helenus_protocol::wire::{self, Reader, Write};
use helenus_protocol::{ErrorCode, ServerError};

use super::Result;
use crate::storage::PartitionKey;

/// Where the last page ended.
#[derive(Debug, PartialEq)]
pub(super) struct Cursor {
    pub(super) key: PartitionKey,
    /// The sort key that divides the rows already read from the rest, unless the partition is finished.
    pub(super) edge: Option<Vec<u8>>,
    /// What is left of `LIMIT`.
    pub(super) remaining: u32,
    /// What is left of `PER PARTITION LIMIT`.
    pub(super) remaining_in_partition: u32,
}

impl Cursor {
    pub(super) fn encode(&self) -> Vec<u8> {
        let mut out = Vec::new();
        out.u32(self.remaining);
        out.u32(self.remaining_in_partition);
        out.bytes(Some(&self.key.bytes));
        out.bytes(self.edge.as_deref());
        out.u32(crc32fast::hash(&out));
        out
    }

    pub(super) fn decode(state: &[u8]) -> Result<Self> {
        let intact = state
            .split_last_chunk()
            .filter(|(body, sum)| crc32fast::hash(body) == u32::from_be_bytes(**sum));
        intact.and_then(|(body, _)| Self::read(&mut Reader::new(body)).ok()).ok_or_else(|| {
            let message = "The paging state is damaged, or from another server: send it back just as it came with the previous page";
            ServerError::new(ErrorCode::Protocol, message)
        })
    }

    fn read(reader: &mut Reader<'_>) -> wire::Result<Self> {
        let (remaining, remaining_in_partition) = (reader.u32()?, reader.u32()?);
        let key = PartitionKey::from_bytes(reader.bytes()?.unwrap_or_default());
        let edge = reader.bytes()?.map(<[u8]>::to_vec);
        reader.finish()?;
        Ok(Self { key, edge, remaining, remaining_in_partition })
    }
}
