//! The write time and TTL of a statement.

use helenus_cql::analyse::write::Write;
use helenus_cql::expr::Expr;
use helenus_cql::expr::Value;
use helenus_cql::schema::MAX_TTL;
use helenus_protocol::ServerError;

use super::Result;
use crate::engine::Context;
use crate::storage::{Blob, Cell, Deletion, Life, Seconds};

/// Early in 2106, the last second that Cassandra can store.
const MAX_EXPIRY: Seconds = 0xFFFF_FFFD;

/// What a statement stamps its cells and tombstones with.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stamp {
    life: Life,
    pub(super) deletion: Deletion,
    /// For ranges and partitions.
    pub(super) wide_deletion: Deletion,
}

impl Stamp {
    pub(super) fn plain(write: &Write, context: &Context<'_>) -> Result<Self> {
        let timestamp = timestamp(write.timestamp.as_ref(), context)?;
        if timestamp == i64::MIN {
            return Err(ServerError::invalid(format!(
                "The timestamp {timestamp} is reserved: use a greater one"
            )));
        }
        let deletion = Deletion { timestamp, at: context.now_seconds };
        Ok(Self { life: life(write, context)?, deletion, wide_deletion: deletion })
    }

    /// The server dates a transaction, whose wide deletions spare the rows that it writes.
    pub(super) fn conditional(write: &Write, context: &Context<'_>) -> Result<Self> {
        let deletion = Deletion { timestamp: context.now, at: context.now_seconds };
        Ok(Self { life: life(write, context)?, deletion, wide_deletion: just_before(deletion) })
    }

    pub(super) fn cell(self, value: &[u8]) -> Cell {
        Cell { timestamp: self.deletion.timestamp, life: self.life, value: Blob::new(value) }
    }

    /// A cell with the value, a tombstone for null, and nothing for unset.
    pub(super) fn cell_of(self, value: &Value) -> Option<Cell> {
        match value {
            Value::Bytes(bytes) => Some(self.cell(bytes)),
            Value::Null => Some(self.tombstone()),
            Value::Unset => None,
        }
    }

    pub(super) fn tombstone(self) -> Cell {
        Cell::tombstone(self.deletion)
    }

    /// Clears a collection of all but the elements that this statement writes.
    pub(super) fn overwrite(self) -> Deletion {
        just_before(self.deletion)
    }
}

/// The value of `USING TIMESTAMP`, or else the request's.
pub(super) fn timestamp(clause: Option<&Expr>, context: &Context<'_>) -> Result<i64> {
    let refuse = |what| {
        ServerError::invalid(format!("USING TIMESTAMP is {what}: bind a bigint, or leave it unset"))
    };
    match clause.map_or(Ok(Value::Unset), |clause| clause.eval(context))? {
        Value::Unset => Ok(context.timestamp),
        Value::Null => Err(refuse("null")),
        Value::Bytes(bytes) => {
            (*bytes).try_into().map(i64::from_be_bytes).map_err(|_| refuse("empty"))
        }
    }
}

fn life(write: &Write, context: &Context<'_>) -> Result<Life> {
    let ttl = match write.ttl.as_ref().map_or(Ok(Value::Unset), |clause| clause.eval(context))? {
        Value::Unset => write.table.options.default_time_to_live,
        Value::Null => 0,
        Value::Bytes(bytes) => (*bytes).try_into().map_or(0, i32::from_be_bytes),
    };
    let message = match ttl {
        ..=-1 => format!(
            "The TTL {ttl} is negative: give a number of seconds, or 0 for data that never expires"
        ),
        _ if ttl > MAX_TTL => format!(
            "A TTL of {ttl} seconds is over 20 years: give at most {MAX_TTL}, or 0 for data that never expires"
        ),
        1.. if context.now_seconds + Seconds::from(ttl) > MAX_EXPIRY => {
            format!(
                "A TTL of {ttl} seconds ends after February 2106, the latest expiry that can be stored: shorten it"
            )
        }
        _ => return Ok(Life::new(ttl, context.now_seconds)),
    };
    Err(ServerError::invalid(message))
}

fn just_before(deletion: Deletion) -> Deletion {
    Deletion { timestamp: deletion.timestamp - 1, ..deletion }
}
