use crate::wire::{Malformed, Reader, Result, Write};

crate::coded_enum! {
    /// A compression algorithm. STARTUP carries its name.
    Compression: u8 {
        /// LZ4, in v4 and v5.
        Lz4 = 0 "lz4",
        /// Snappy, in v4 only.
        Snappy = 1 "snappy",
    }
}

/// Neither algorithm makes data smaller than this, so a larger claimed size is a lie.
const BEST_RATIO: usize = 256;

impl Compression {
    /// Appends a v4 body, compressed.
    pub(super) fn compress_body(self, body: &[u8], out: &mut Vec<u8>) {
        match self {
            Self::Lz4 => {
                out.count(body.len());
                compress_lz4(body, out);
            }
            Self::Snappy => fill(out, snap::raw::max_compress_len(body.len()), |room| {
                snap::raw::Encoder::new().compress(body, room).unwrap_or(0)
            }),
        }
    }

    /// The raw block of a compressed v4 body, and the size that it claims to hold.
    pub(super) fn block(self, body: &[u8]) -> Result<(&[u8], usize)> {
        let mut reader = Reader::new(body);
        let size = match self {
            Self::Lz4 => reader.count()?,
            Self::Snappy => snap::raw::decompress_len(body).map_err(corrupt)?,
        };
        Ok((reader.rest(), size))
    }

    /// Appends the `size` bytes that a raw block holds.
    pub(super) fn decompress(self, block: &[u8], size: usize, out: &mut Vec<u8>) -> Result<()> {
        if size > block.len().saturating_mul(BEST_RATIO) {
            return Err(corrupt(format!("{} bytes cannot hold {size}", block.len())));
        }
        let start = out.len();
        out.resize(start + size, 0);
        let room = &mut out[start..];
        let written = match self {
            Self::Lz4 => lz4_flex::block::decompress_into(block, room).map_err(corrupt)?,
            Self::Snappy => snap::raw::Decoder::new().decompress(block, room).map_err(corrupt)?,
        };
        if written == size { Ok(()) } else { Err(corrupt("it is shorter than it says")) }
    }
}

/// Appends `data` as a raw LZ4 block.
pub(super) fn compress_lz4(data: &[u8], out: &mut Vec<u8>) {
    fill(out, lz4_flex::block::get_maximum_output_size(data.len()), |room| {
        lz4_flex::block::compress_into(data, room).unwrap_or(0)
    });
}

/// Lends `write` room for the worst case, which is why compressing cannot fail.
fn fill(out: &mut Vec<u8>, most: usize, write: impl FnOnce(&mut [u8]) -> usize) {
    let start = out.len();
    out.resize(start + most, 0);
    let written = write(&mut out[start..]);
    out.truncate(start + written);
}

fn corrupt(cause: impl std::fmt::Display) -> Malformed {
    Malformed::new(format!("a compressed message is corrupt: {cause}"))
}
