//! The options and bound values of QUERY, EXECUTE and BATCH.

use super::{flag_if, read_consistency};
use crate::wire::{Malformed, Reader, Result, Value, Write};
use crate::{Consistency, Version};

const VALUES: u32 = 0x01;
const SKIP_METADATA: u32 = 0x02;
const PAGE_SIZE: u32 = 0x04;
const PAGING_STATE: u32 = 0x08;
const SERIAL_CONSISTENCY: u32 = 0x10;
const TIMESTAMP: u32 = 0x20;
const NAMES: u32 = 0x40;
const KEYSPACE: u32 = 0x80;
const NOW_IN_SECONDS: u32 = 0x100;

/// Bound values as they are on the wire.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Values<'a> {
    count: u16,
    named: bool,
    bytes: &'a [u8],
}

impl<'a> Values<'a> {
    /// `count` values by position, each written with [`Write::value`].
    #[inline]
    pub fn new(count: u16, bytes: &'a [u8]) -> Self {
        Self { count, named: false, bytes }
    }

    /// `count` values, each with its name in front as a `[string]`.
    pub fn named(count: u16, bytes: &'a [u8]) -> Self {
        Self { count, named: true, bytes }
    }

    /// The number of values.
    #[inline]
    pub fn count(&self) -> u16 {
        self.count
    }

    /// Whether each value has a name.
    #[inline]
    pub fn is_named(&self) -> bool {
        self.named
    }

    /// The values' bytes, without their count.
    #[inline]
    pub fn as_bytes(&self) -> &'a [u8] {
        self.bytes
    }

    /// The values in order.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = Value<'a>> + use<'a> {
        self.with_names().map(|(_, value)| value)
    }

    /// The values in order, with their names if they have any.
    #[inline]
    pub fn with_names(&self) -> impl Iterator<Item = (Option<&'a str>, Value<'a>)> + use<'a> {
        let (mut reader, named) = (Reader::new(self.bytes), self.named);
        (0..self.count).map_while(move |_| read_value(&mut reader, named).ok())
    }

    #[inline]
    pub(super) fn encode(&self, out: &mut Vec<u8>) {
        out.u16(self.count);
        out.extend_from_slice(self.bytes);
    }

    #[inline]
    pub(super) fn decode(reader: &mut Reader<'a>, named: bool) -> Result<Self> {
        let count = reader.u16()?;
        let start = *reader;
        (0..count).try_for_each(|_| read_value(reader, named).map(drop))?;
        Ok(Self { count, named, bytes: reader.since(start) })
    }
}

#[inline]
fn read_value<'a>(reader: &mut Reader<'a>, named: bool) -> Result<(Option<&'a str>, Value<'a>)> {
    Ok((named.then(|| reader.string()).transpose()?, reader.value()?))
}

/// How to run a statement. A BATCH has no values or paging of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Parameters<'a> {
    /// How many replicas must answer.
    pub consistency: Consistency,
    /// The bound values.
    pub values: Values<'a>,
    /// Whether the client knows the result's columns.
    pub skip_metadata: bool,
    /// The most rows in a page. A negative size turns paging off.
    pub page_size: Option<i32>,
    /// Where the last page ended.
    pub paging_state: Option<&'a [u8]>,
    /// The level for a condition.
    pub serial_consistency: Option<Consistency>,
    /// The time of a write that names none, in microseconds.
    pub timestamp: Option<i64>,
    /// The keyspace for this request alone. v5 only.
    pub keyspace: Option<&'a str>,
    /// The time against which TTLs are judged. v5 only.
    pub now_in_seconds: Option<u32>,
}

impl<'a> Parameters<'a> {
    /// Parameters with nothing but a level.
    #[inline]
    pub fn new(consistency: Consistency) -> Self {
        Self {
            consistency,
            values: Values::default(),
            skip_metadata: false,
            page_size: None,
            paging_state: None,
            serial_consistency: None,
            timestamp: None,
            keyspace: None,
            now_in_seconds: None,
        }
    }

    #[inline]
    pub(super) fn encode(&self, version: Version, out: &mut Vec<u8>) {
        let keyspace = self.keyspace.filter(|_| version > Version::V4);
        let now_in_seconds = self.now_in_seconds.filter(|_| version > Version::V4);
        let flags = flag_if(self.values.count > 0, VALUES)
            | flag_if(self.skip_metadata, SKIP_METADATA)
            | flag_if(self.page_size.is_some(), PAGE_SIZE)
            | flag_if(self.paging_state.is_some(), PAGING_STATE)
            | flag_if(self.serial_consistency.is_some(), SERIAL_CONSISTENCY)
            | flag_if(self.timestamp.is_some(), TIMESTAMP)
            | flag_if(self.values.named && self.values.count > 0, NAMES)
            | flag_if(keyspace.is_some(), KEYSPACE)
            | flag_if(now_in_seconds.is_some(), NOW_IN_SECONDS);
        out.u16(self.consistency.code());
        match version {
            Version::V4 => out.push(flags.to_le_bytes()[0]),
            Version::V5 => out.u32(flags),
        }
        if self.values.count > 0 {
            self.values.encode(out);
        }
        if let Some(size) = self.page_size {
            out.i32(size);
        }
        if self.paging_state.is_some() {
            out.bytes(self.paging_state);
        }
        if let Some(level) = self.serial_consistency {
            out.u16(level.code());
        }
        if let Some(timestamp) = self.timestamp {
            out.i64(timestamp);
        }
        if let Some(keyspace) = keyspace {
            out.string(keyspace);
        }
        if let Some(now) = now_in_seconds {
            out.u32(now);
        }
    }

    #[inline]
    pub(super) fn decode(reader: &mut Reader<'a>, version: Version) -> Result<Self> {
        let consistency = read_consistency(reader)?;
        let flags = match version {
            Version::V4 => reader.u8()?.into(),
            Version::V5 => reader.u32()?,
        };
        let has = |flag| flags & flag != 0;
        let parameters = Self {
            consistency,
            values: if has(VALUES) {
                Values::decode(reader, has(NAMES))?
            } else {
                Values::default()
            },
            skip_metadata: has(SKIP_METADATA),
            page_size: has(PAGE_SIZE).then(|| reader.i32()).transpose()?,
            paging_state: if has(PAGING_STATE) { reader.bytes()? } else { None },
            serial_consistency: has(SERIAL_CONSISTENCY)
                .then(|| read_consistency(reader))
                .transpose()?,
            timestamp: has(TIMESTAMP).then(|| reader.i64()).transpose()?,
            keyspace: has(KEYSPACE).then(|| reader.string()).transpose()?,
            now_in_seconds: has(NOW_IN_SECONDS).then(|| reader.u32()).transpose()?,
        };
        if parameters.timestamp == Some(i64::MIN) {
            return Err(Malformed::new("a timestamp cannot be the smallest 64-bit integer"));
        }
        Ok(parameters)
    }
}
