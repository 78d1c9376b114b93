use super::{Envelope, Framing, HEADER_SIZE, Header, flags, segment};
use crate::wire::{Malformed, Result};

/// The room that a read gets at first, and what an idle connection keeps.
const FIRST_READ: usize = 8 << 10;
/// The room that a read gets while reads keep filling the buffer.
const LARGEST_READ: usize = 256 << 10;
/// An empty buffer larger than this is given back to the allocator.
const LARGEST_IDLE: usize = 4 << 20;

/// Cuts the bytes from a socket into envelopes. It allocates for what has arrived, never for what
/// a length promises.
#[derive(Debug)]
pub struct Deframer {
    framing: Framing,
    max_body_size: usize,
    received: Queue,
    /// The payloads of v5 segments, joined.
    joined: Queue,
    /// The last envelope's body, if it was compressed.
    decompressed: Queue,
    /// What is still to come of an oversized body.
    to_discard: usize,
}

/// What a [`Deframer`] found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Incoming<'a> {
    /// A whole envelope.
    Envelope(Envelope<'a>),
    /// The header of an envelope over the limit. Its body is thrown away as it arrives.
    Oversized {
        /// The header.
        header: Header,
        /// The size of its body.
        size: usize,
    },
}

impl Deframer {
    /// A deframer for a new connection, which takes bodies up to `max_body_size`.
    pub fn new(max_body_size: usize) -> Self {
        Self {
            framing: Framing::Plain,
            max_body_size,
            received: Queue::default(),
            joined: Queue::default(),
            decompressed: Queue::default(),
            to_discard: 0,
        }
    }

    /// Sets the framing of all that follows the last envelope returned.
    pub fn set_framing(&mut self, framing: Framing) {
        self.framing = framing;
    }

    /// The buffer to append received bytes to, with spare capacity for a read.
    pub fn buffer(&mut self) -> &mut Vec<u8> {
        let last_fill = self.received.bytes.len();
        self.received.compact();
        self.received.bytes.reserve((2 * last_fill).clamp(FIRST_READ, LARGEST_READ));
        &mut self.received.bytes
    }

    /// The next envelope, or `None` until more bytes arrive. After an error the stream is lost.
    #[inline(always)]
    pub fn next_envelope(&mut self) -> Result<Option<Incoming<'_>>> {
        let (header, size) = loop {
            let queue = match self.framing {
                Framing::Segments { .. } => &mut self.joined,
                _ => &mut self.received,
            };
            if self.to_discard > 0 {
                self.to_discard -= queue.take(self.to_discard.min(queue.unread().len())).len();
            }
            if let Some((header, size)) = Header::peek(queue.unread()) {
                if size > self.max_body_size {
                    self.to_discard = size.saturating_add(HEADER_SIZE);
                    return Ok(Some(Incoming::Oversized { header, size }));
                }
                if queue.unread().len() - HEADER_SIZE >= size {
                    break (header, size);
                }
            }
            if !self.join_segment()? {
                return Ok(None);
            }
        };
        self.take(header, size).map(Some)
    }

    /// Makes the empty `buffer` end with the body of the envelope just returned, which has `size`
    /// bytes. Where that copies less, it trades `buffer` for its own.
    pub fn move_body(&mut self, size: usize, buffer: &mut Vec<u8>) {
        let queue = match self.framing {
            Framing::Segments { .. } => &mut self.joined,
            _ if self.decompressed.taken > 0 => &mut self.decompressed,
            _ => &mut self.received,
        };
        if queue.unread().len() < size {
            buffer.extend_from_slice(queue.unread());
            queue.bytes.truncate(std::mem::take(&mut queue.taken));
            std::mem::swap(&mut queue.bytes, buffer);
        } else {
            buffer.extend_from_slice(&queue.bytes[queue.taken.saturating_sub(size)..queue.taken]);
        }
    }

    #[inline(always)]
    fn take(&mut self, mut header: Header, size: usize) -> Result<Incoming<'_>> {
        let body = match self.framing {
            Framing::Segments { .. } => &self.joined.take(HEADER_SIZE + size)[HEADER_SIZE..],
            _ => &self.received.take(HEADER_SIZE + size)[HEADER_SIZE..],
        };
        let compressed = header.has(flags::COMPRESSED);
        header.flags &= !flags::COMPRESSED;
        if self.decompressed.taken > 0 {
            self.decompressed.compact();
        }
        match self.framing {
            Framing::Compressed(compression) if compressed => {
                let (block, size) = compression.block(body)?;
                if size > self.max_body_size {
                    return Ok(Incoming::Oversized { header, size });
                }
                compression.decompress(block, size, &mut self.decompressed.bytes)?;
                Ok(Incoming::Envelope(Envelope { header, body: self.decompressed.take(size) }))
            }
            // Like Cassandra, this ignores the flag where no compression was agreed.
            _ => Ok(Incoming::Envelope(Envelope { header, body })),
        }
    }

    /// Returns whether there was a whole segment to take.
    fn join_segment(&mut self) -> Result<bool> {
        let Framing::Segments { lz4 } = self.framing else { return Ok(false) };
        self.joined.compact();
        let is_between = self.joined.bytes.is_empty() && self.to_discard == 0;
        let read = segment::read(self.received.unread(), lz4, &mut self.joined.bytes)?;
        let Some((size, self_contained)) = read else { return Ok(false) };
        self.received.take(size);
        let mut rest = self.joined.unread();
        while self_contained && Envelope::split_off(&mut rest).is_some() {}
        if self_contained && !(is_between && rest.is_empty()) {
            return Err(Malformed::new("a self-contained segment holds part of a message"));
        }
        Ok(true)
    }
}

/// Bytes that are appended at one end and taken from the other.
#[derive(Debug, Default)]
struct Queue {
    bytes: Vec<u8>,
    taken: usize,
}

impl Queue {
    #[inline]
    fn unread(&self) -> &[u8] {
        &self.bytes[self.taken..]
    }

    #[inline]
    fn take(&mut self, size: usize) -> &[u8] {
        self.taken += size;
        &self.bytes[self.taken - size..self.taken]
    }

    fn compact(&mut self) {
        self.bytes.drain(..std::mem::take(&mut self.taken));
        if self.bytes.is_empty() && self.bytes.capacity() > LARGEST_IDLE {
            self.bytes = Vec::new();
        }
    }
}
