//! Cursors, whose text users store: every later release must read format 1.
//!
//! Format 1 is unpadded URL-safe base64 of: the byte 1, the statement's digest, the values' digest,
//! the server's paging state, and the digest of all those. A digest is a big-endian CRC-64/XZ.

use std::fmt;
use std::str::FromStr;

use ct_codecs::{Base64UrlSafeNoPadding, Decoder, Encoder};
use helenus_protocol::message::Values;
use helenus_protocol::value::{Elements, Entries, Fields};
use helenus_protocol::wire::Write;

use crate::checksum::CHECKSUM;
use crate::row::Columns;
use crate::{CqlType, Error, ErrorKind, Result};

const FORMAT: u8 = 1;

/// Keys and clustering values are under 64 KiB each, so no real cursor comes near this.
const LONGEST_TEXT: usize = 1 << 20;

type Digest = [u8; 8];

/// A place in the rows of one statement with one set of values.
///
/// Its text (`Display`, `FromStr`, serde) is URL-safe, and good in any session and later release.
/// It is neither secret nor signed: it shows the key of the last row, and guards against mistakes,
/// not forgery.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Cursor {
    origin: Origin,
    paging_state: Box<[u8]>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Origin {
    pub(super) statement: Digest,
    pub(super) values: Digest,
}

impl Cursor {
    pub(super) fn new(origin: Origin, paging_state: Box<[u8]>) -> Self {
        Self { origin, paging_state }
    }

    pub(super) fn paging_state(&self) -> &[u8] {
        &self.paging_state
    }

    pub(super) fn check_statement(&self, statement: Digest) -> Result<()> {
        (self.origin.statement == statement)
            .then_some(())
            .ok_or_else(|| bad("belongs to another statement"))
    }

    pub(super) fn check_values(&self, values: Digest) -> Result<()> {
        (self.origin.values == values)
            .then_some(())
            .ok_or_else(|| bad("belongs to a query with other values"))
    }
}

impl Origin {
    pub(super) fn of_statement(keyspace: Option<&str>, text: &str) -> Digest {
        digest([keyspace.unwrap_or_default(), text].join("\0").as_bytes())
    }

    #[inline]
    pub(super) fn of_values(markers: &Columns, encoded: &[u8]) -> Digest {
        let values = Values::new(u16::MAX, encoded).iter().map(|value| value.bytes());
        digest(&canonical_parts(markers.specs().iter().map(|marker| &marker.ty).zip(values)))
    }
}

/// A value with its sets and maps sorted, since a `HashSet` has another order in each process.
#[inline]
fn canonical(ty: &CqlType, bytes: &[u8]) -> Vec<u8> {
    let mut parts = Vec::new();
    match ty {
        CqlType::List { element, .. } | CqlType::Set { element, .. } => {
            let Ok(mut elements) = Elements::new(bytes) else { return Vec::new() };
            while let Some(Ok(bytes)) = elements.next() {
                parts.push(canonical_parts([(&**element, bytes)]));
            }
        }
        CqlType::Map { key, value, .. } => {
            let Ok(mut entries) = Entries::new(bytes) else { return Vec::new() };
            while let Some(Ok(entry)) = entries.next() {
                parts.push(canonical_parts([(&**key, entry.0), (&**value, entry.1)]));
            }
        }
        CqlType::Tuple(_) | CqlType::Udt { .. } => {
            return canonical_parts(ty.children().zip(Fields::new(bytes).map_while(Result::ok)));
        }
        _ => return bytes.into(),
    }
    if !matches!(ty, CqlType::List { .. }) {
        parts.sort_unstable();
    }
    parts.concat()
}

fn canonical_parts<'a>(
    parts: impl IntoIterator<Item = (&'a CqlType, Option<&'a [u8]>)>,
) -> Vec<u8> {
    let mut out = Vec::new();
    parts
        .into_iter()
        .for_each(|(ty, bytes)| out.bytes(bytes.map(|bytes| canonical(ty, bytes)).as_deref()));
    out
}

fn digest(bytes: &[u8]) -> Digest {
    CHECKSUM.checksum(bytes).to_be_bytes()
}

fn bad(cause: impl fmt::Display) -> Error {
    Error::new(
        ErrorKind::BadPage,
        format_args!("the cursor {cause}; start again from the first page"),
    )
}

impl fmt::Display for Cursor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut bytes =
            [&[FORMAT], &self.origin.statement[..], &self.origin.values, &self.paging_state]
                .concat();
        bytes.extend(digest(&bytes));
        f.write_str(&Base64UrlSafeNoPadding::encode_to_string(bytes).map_err(|_| fmt::Error)?)
    }
}

impl fmt::Debug for Cursor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Cursor({self})")
    }
}

impl FromStr for Cursor {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let garbled = || bad("is garbled");
        let bytes = (text.len() <= LONGEST_TEXT)
            .then(|| Base64UrlSafeNoPadding::decode_to_vec(text, None).ok())
            .flatten()
            .ok_or_else(garbled)?;
        let (checked, _) = bytes
            .split_last_chunk()
            .filter(|(checked, check)| digest(checked) == **check)
            .ok_or_else(garbled)?;
        let [FORMAT, rest @ ..] = checked else { return Err(bad("is from a later release")) };
        let (&statement, rest) = rest.split_first_chunk().ok_or_else(garbled)?;
        let (&values, paging_state) = rest.split_first_chunk().ok_or_else(garbled)?;
        Ok(Self::new(Origin { statement, values }, paging_state.into()))
    }
}

impl serde::Serialize for Cursor {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> serde::Deserialize<'de> for Cursor {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_well_formed_cursor_is_refused_only_past_the_limit() {
        let text_of = |size| {
            let origin = Origin { statement: digest(b"a"), values: digest(b"b") };
            Cursor::new(origin, vec![0; size].into()).to_string()
        };
        let largest = LONGEST_TEXT / 4 * 3 - 1 - 3 * size_of::<Digest>();
        assert!(text_of(largest).parse::<Cursor>().is_ok());
        assert_eq!(text_of(largest + 1).parse::<Cursor>().unwrap_err().kind(), ErrorKind::BadPage);
    }
}
