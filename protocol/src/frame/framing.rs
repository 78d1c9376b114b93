//! The framings that a connection can agree on.

use super::{Compression, Envelope, Segment, flags};
use crate::Version;

/// What happens to envelopes on a connection. It changes once, around the answer to STARTUP.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Framing {
    /// Nothing: every connection starts so, and v4 without compression stays so.
    #[default]
    Plain,
    /// Each body is compressed, in v4. The answer to STARTUP is compressed already.
    Compressed(Compression),
    /// Envelopes travel in checksummed segments, in v5, after the answer to STARTUP.
    Segments {
        /// Whether segments are compressed.
        lz4: bool,
    },
}

impl Framing {
    /// The framing that STARTUP agrees on, or `None` for Snappy in v5, which does not exist.
    pub fn negotiated(version: Version, compression: Option<Compression>) -> Option<Self> {
        match (version, compression) {
            (Version::V4, None) => Some(Self::Plain),
            (Version::V4, Some(compression)) => Some(Self::Compressed(compression)),
            (Version::V5, Some(Compression::Snappy)) => None,
            (Version::V5, lz4) => Some(Self::Segments { lz4: lz4.is_some() }),
        }
    }

    /// Moves whole `envelopes` to the end of `wire`, framed, and leaves `envelopes` empty.
    pub fn wrap(self, envelopes: &mut Vec<u8>, wire: &mut Vec<u8>) {
        match self {
            Self::Plain if wire.is_empty() => std::mem::swap(envelopes, wire),
            Self::Plain => wire.extend_from_slice(envelopes),
            Self::Compressed(compression) => {
                let mut rest = &envelopes[..];
                while let Some(Envelope { mut header, body }) = Envelope::split_off(&mut rest) {
                    header.flags |= flags::COMPRESSED;
                    header.encode(wire, |wire| compression.compress_body(body, wire));
                }
            }
            Self::Segments { lz4 } => {
                Segment::split(envelopes).for_each(|segment| segment.write(lz4, wire))
            }
        }
        envelopes.clear();
    }
}
