//! Every message, in both directions. Messages borrow from the bytes that they were read from.

mod columns;
mod event;
mod parameters;
mod request;
mod response;
mod result;

pub use columns::{ColumnBlock, ColumnSpec};
pub use event::{Change, Event, EventKind, SchemaChange, SchemaTarget};
pub use parameters::{Parameters, Values};
pub use request::{Batch, BatchEntry, BatchKind, BatchStatement, Request, RequestExtras};
pub use response::{Response, ResponseExtras};
pub use result::{Prepared, Rows};

use crate::Consistency;
use crate::wire::{Malformed, Reader, Result, Write};

/// A custom payload: named bytes for a server's or a client's plug-ins.
pub type Payload = Vec<(String, Vec<u8>)>;

#[inline]
pub(crate) fn read_consistency(reader: &mut Reader<'_>) -> Result<Consistency> {
    let code = reader.u16()?;
    Consistency::from_code(code)
        .ok_or_else(|| Malformed::new(format!("{code} is no consistency level")))
}

fn read_payload(reader: &mut Reader<'_>) -> Result<Payload> {
    reader.short_list(|reader| {
        Ok((reader.string()?.into(), reader.bytes()?.unwrap_or_default().into()))
    })
}

fn write_payload(payload: &[(String, Vec<u8>)], out: &mut Vec<u8>) {
    out.short_count(payload.len());
    for (name, bytes) in payload {
        out.string(name);
        out.bytes(Some(bytes));
    }
}

/// `flag` if `set`, or no bits.
#[inline]
fn flag_if<T: Default>(set: bool, flag: T) -> T {
    if set { flag } else { T::default() }
}
