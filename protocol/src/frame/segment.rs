//! v5's segments. Unlike the rest of the protocol, their numbers are little-endian.

use super::Envelope;
use super::compression::{Compression, compress_lz4};
use crate::wire::{Malformed, Result};

const LENGTH_BITS: u32 = 17;
const MAX_PAYLOAD: usize = (1 << LENGTH_BITS) - 1;
const HEADER_CRC_SIZE: usize = 3;
const PAYLOAD_CRC_SIZE: usize = 4;

/// The CRC32 of the four bytes that Cassandra feeds in before each payload.
const PAYLOAD_CRC_START: u32 = 0x4477_7ED3;

static HEADER_CRC: crc::Crc<u32> = crc::Crc::<u32>::new(&crc::Algorithm {
    width: 24,
    poly: 0x97_4F0B,
    init: 0x87_5060,
    refin: false,
    refout: false,
    xorout: 0,
    check: 0,
    residue: 0,
});

fn payload_crc(payload: &[u8]) -> [u8; PAYLOAD_CRC_SIZE] {
    let mut hasher = crc32fast::Hasher::new_with_initial(PAYLOAD_CRC_START);
    hasher.update(payload);
    hasher.finalize().to_le_bytes()
}

fn self_contained_bit(lz4: bool) -> u64 {
    1 << if lz4 { 2 * LENGTH_BITS } else { LENGTH_BITS }
}

fn header_size(lz4: bool) -> usize {
    if lz4 { 5 } else { 3 }
}

/// What one segment carries.
#[derive(Clone, Copy, Debug)]
pub struct Segment<'a> {
    payload: &'a [u8],
    self_contained: bool,
}

impl<'a> Segment<'a> {
    /// Packs whole envelopes into as few segments as hold them, and cuts up those too big for one.
    pub fn split(mut envelopes: &'a [u8]) -> impl Iterator<Item = Self> + Send {
        let runs = std::iter::from_fn(move || envelopes.split_off(..next_run(envelopes)));
        runs.take_while(|run| !run.is_empty()).flat_map(|run| {
            let self_contained = run.len() <= MAX_PAYLOAD;
            run.chunks(MAX_PAYLOAD).map(move |payload| Self { payload, self_contained })
        })
    }

    /// Appends the segment, with its header and checksums.
    pub fn write(self, lz4: bool, wire: &mut Vec<u8>) {
        let Self { payload, self_contained } = self;
        let (header_start, size) = (wire.len(), header_size(lz4));
        let start = header_start + size + HEADER_CRC_SIZE;
        wire.resize(start, 0);
        if lz4 {
            compress_lz4(payload, wire);
        }
        // An original length of 0 marks a payload that compression did not shrink.
        let shrunk = lz4 && wire.len() - start < payload.len();
        if !shrunk {
            wire.truncate(start);
            wire.extend_from_slice(payload);
        }
        let original = if shrunk { payload.len() as u64 } else { 0 };
        let flag = if self_contained { self_contained_bit(lz4) } else { 0 };
        let header = ((wire.len() - start) as u64 | original << LENGTH_BITS | flag).to_le_bytes();
        let crc = HEADER_CRC.checksum(&header[..size]).to_le_bytes();
        wire[header_start..][..size].copy_from_slice(&header[..size]);
        wire[header_start + size..start].copy_from_slice(&crc[..HEADER_CRC_SIZE]);
        let crc = payload_crc(&wire[start..]);
        wire.extend_from_slice(&crc);
    }
}

/// The size of the leading envelopes that fit in one segment, or of the first if it does not.
fn next_run(envelopes: &[u8]) -> usize {
    if envelopes.len() <= MAX_PAYLOAD {
        return envelopes.len();
    }
    let mut rest = envelopes;
    let mut ends =
        std::iter::from_fn(|| Envelope::split_off(&mut rest).map(|_| envelopes.len() - rest.len()));
    let first = ends.next().unwrap_or(envelopes.len());
    ends.take_while(|&end| end <= MAX_PAYLOAD).last().unwrap_or(first)
}

/// Appends the payload of the segment at the start of `wire` to `out`, once it is all there, and
/// returns the segment's size and whether it is self-contained.
pub(super) fn read(wire: &[u8], lz4: bool, out: &mut Vec<u8>) -> Result<Option<(usize, bool)>> {
    let size = header_size(lz4);
    let Some((header, rest)) = wire.split_at_checked(size + HEADER_CRC_SIZE) else {
        return Ok(None);
    };
    let (header, crc) = header.split_at(size);
    if HEADER_CRC.checksum(header).to_le_bytes()[..HEADER_CRC_SIZE] != *crc {
        return Err(Malformed::new("a segment's header does not match its checksum"));
    }
    let bits = header.iter().rev().fold(0, |bits, &byte| bits << 8 | u64::from(byte));
    let length_at = |shift: u32| usize::try_from(bits >> shift & MAX_PAYLOAD as u64).unwrap_or(0);
    let (length, original) = (length_at(0), if lz4 { length_at(LENGTH_BITS) } else { 0 });
    let Some(checked) = rest.get(..length + PAYLOAD_CRC_SIZE) else { return Ok(None) };
    let (payload, crc) = checked.split_at(length);
    if payload_crc(payload) != *crc {
        return Err(Malformed::new("a segment's payload does not match its checksum"));
    }
    match original {
        0 => out.extend_from_slice(payload),
        _ => Compression::Lz4.decompress(payload, original, out)?,
    }
    Ok(Some((size + HEADER_CRC_SIZE + checked.len(), bits & self_contained_bit(lz4) != 0)))
}
