use crate::wire::Write;

/// A partition's place on the ring, under `Murmur3Partitioner`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Token(pub i64);

const C1: u64 = 0x87C3_7B91_1142_53D5;
const C2: u64 = 0x4CF5_AD43_2745_937F;

impl Token {
    /// The start of the ring. Only the empty key has it, and no row has that key.
    pub const MIN: Self = Self(i64::MIN);
    /// The end of the ring.
    pub const MAX: Self = Self(i64::MAX);

    /// The token of a partition key as [`write_partition_key`] lays it out.
    ///
    /// Cassandra sign-extends the bytes after the last whole block, so no stock Murmur3 will do.
    #[inline]
    pub fn of(key: &[u8]) -> Self {
        if key.is_empty() {
            return Self::MIN;
        }
        let (blocks, tail) = key.as_chunks::<16>();
        let (mut h1, mut h2) = (0_u64, 0_u64);
        for block in blocks {
            let (words, _) = block.as_chunks();
            h1 = (h1 ^ mix1(u64::from_le_bytes(words[0]))).rotate_left(27).wrapping_add(h2);
            h1 = h1.wrapping_mul(5).wrapping_add(0x52DC_E729);
            h2 = (h2 ^ mix2(u64::from_le_bytes(words[1]))).rotate_left(31).wrapping_add(h1);
            h2 = h2.wrapping_mul(5).wrapping_add(0x3849_5AB5);
        }
        let (low, high) = tail.split_at(tail.len().min(8));
        h1 ^= mix1(sign_extended_word(low)) ^ key.len() as u64;
        h2 ^= mix2(sign_extended_word(high)) ^ key.len() as u64;
        h1 = h1.wrapping_add(h2);
        h2 = h2.wrapping_add(h1);
        match avalanche(h1).wrapping_add(avalanche(h2)).cast_signed() {
            i64::MIN => Self::MAX,
            hash => Self(hash),
        }
    }
}

#[inline]
fn mix1(word: u64) -> u64 {
    word.wrapping_mul(C1).rotate_left(31).wrapping_mul(C2)
}

#[inline]
fn mix2(word: u64) -> u64 {
    word.wrapping_mul(C2).rotate_left(33).wrapping_mul(C1)
}

#[inline]
fn sign_extended_word(bytes: &[u8]) -> u64 {
    let extended = bytes.iter().map(|byte| i64::from(byte.cast_signed()).cast_unsigned());
    extended.enumerate().fold(0, |word, (index, byte)| word ^ byte << (8 * index))
}

#[inline]
fn avalanche(mut hash: u64) -> u64 {
    hash = (hash ^ hash >> 33).wrapping_mul(0xFF51_AFD7_ED55_8CCD);
    hash = (hash ^ hash >> 33).wrapping_mul(0xC4CE_B9FE_1A85_EC53);
    hash ^ hash >> 33
}

/// Appends a partition key: one column as its bare bytes, several each with a length and a zero.
pub fn write_partition_key<B: AsRef<[u8]>>(
    parts: impl IntoIterator<Item = B, IntoIter: ExactSizeIterator>,
    out: &mut Vec<u8>,
) {
    let parts = parts.into_iter();
    let composite = parts.len() > 1;
    for part in parts {
        if composite {
            out.short_bytes(part.as_ref());
            out.push(0);
        } else {
            out.extend_from_slice(part.as_ref());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tokens_are_cassandras() {
        assert_eq!(Token::of(&1_i32.to_be_bytes()), Token(-4069959284402364209));
        assert_eq!(Token::of(&128_i32.to_be_bytes()), Token(-9081975895656599623));
        assert_eq!(Token::of(&(-1_i32).to_be_bytes()), Token(7297452126230313552));
        assert_eq!(Token::of("é".as_bytes()), Token(5461403030378599040));
        let mut composite = Vec::new();
        write_partition_key([&1_i32.to_be_bytes()[..], b"a"], &mut composite);
        assert_eq!(Token::of(&composite), Token(6516349416904725244));
    }
}
