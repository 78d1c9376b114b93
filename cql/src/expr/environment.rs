//! What an expression reads when it is evaluated. The server supplies all of it.

use bytes::Bytes;

use super::Value;
use crate::schema::ColumnId;

/// The request that an expression is evaluated for.
pub trait Environment {
    /// The values bound to the statement's markers, in text order.
    fn values(&self) -> &[Value];

    /// The current time in microseconds since the Unix epoch.
    fn now_micros(&self) -> i64;

    /// A version 1 UUID of the current time, greater than every one before it.
    fn time_uuid(&self) -> [u8; 16];

    /// A fresh version 4 UUID.
    fn random_uuid(&self) -> [u8; 16];
}

/// The row that a selector is evaluated on.
pub trait Row {
    /// The column's live value. The cells of a non-frozen collection or UDT come serialized as one value.
    fn value(&self, column: ColumnId) -> Option<Bytes>;

    /// A set's element or a map's value at `key`, or `None` unless the row holds the column as a cell for each.
    fn element(&self, column: ColumnId, key: &[u8]) -> Option<Value>;

    /// One stamp for each live cell of the column, in the order of the value's elements or fields.
    fn stamps(&self, column: ColumnId) -> Vec<Stamp>;
}

/// When a cell was written and how long it still lives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stamp {
    /// The write time in microseconds.
    pub timestamp: i64,
    /// The seconds left, if the cell expires.
    pub ttl: Option<i32>,
}
