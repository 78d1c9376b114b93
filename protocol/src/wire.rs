//! The protocol's primitives: one bounds-checked reader, and the writer that mirrors it.

use std::borrow::Cow;
use std::fmt;
use std::net::{IpAddr, SocketAddr};

/// The result of reading bytes.
pub type Result<T> = std::result::Result<T, Malformed>;

/// Bytes that break the protocol, or are no value of their type.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Malformed(Box<Cow<'static, str>>);

impl Malformed {
    /// An error with this cause.
    #[cold]
    pub fn new(cause: impl Into<Cow<'static, str>>) -> Self {
        Self(Box::new(cause.into()))
    }
}

impl fmt::Display for Malformed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Malformed {}

/// A bound value. Null, unset and empty are three different things.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Value<'a> {
    /// No value: writing it deletes.
    Null,
    /// Leaves the column as it is.
    Unset,
    /// A value, which may be empty.
    Bytes(&'a [u8]),
}

impl<'a> Value<'a> {
    /// The bytes, unless the value is null or unset.
    #[inline]
    pub fn bytes(self) -> Option<&'a [u8]> {
        match self {
            Self::Bytes(bytes) => Some(bytes),
            Self::Null | Self::Unset => None,
        }
    }
}

const NULL: i32 = -1;
const UNSET: i32 = -2;

/// A cursor over bytes that returns errors and never panics.
#[derive(Clone, Copy, Debug)]
pub struct Reader<'a>(&'a [u8]);

#[cold]
fn ends_early(wanted: usize, left: usize) -> Malformed {
    Malformed::new(format!("the data ends early: {wanted} more bytes are needed, {left} are left"))
}

macro_rules! read_numbers {
    ($($ty:ident)*) => {$(
        #[doc = concat!("A big-endian `", stringify!($ty), "`.")]
        #[inline]
        pub fn $ty(&mut self) -> Result<$ty> {
            self.array().map($ty::from_be_bytes)
        }
    )*};
}

impl<'a> Reader<'a> {
    /// A reader at the start of `bytes`.
    #[inline]
    pub fn new(bytes: &'a [u8]) -> Self {
        Self(bytes)
    }

    /// What has not been read.
    #[inline]
    pub fn rest(&self) -> &'a [u8] {
        self.0
    }

    /// What was read since the reader was at `start`.
    #[inline]
    pub fn since(&self, start: Self) -> &'a [u8] {
        &start.0[..start.0.len().saturating_sub(self.0.len())]
    }

    /// Whether everything has been read.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Fails if anything is left.
    #[inline]
    pub fn finish(&self) -> Result<()> {
        match self.0.len() {
            0 => Ok(()),
            left => Err(Malformed::new(format!("{left} bytes are left over at the end"))),
        }
    }

    /// The next `size` bytes.
    #[inline]
    pub fn take(&mut self, size: usize) -> Result<&'a [u8]> {
        let Some((taken, rest)) = self.0.split_at_checked(size) else {
            return Err(ends_early(size, self.0.len()));
        };
        self.0 = rest;
        Ok(taken)
    }

    /// The next `N` bytes.
    #[inline]
    pub fn array<const N: usize>(&mut self) -> Result<[u8; N]> {
        let Some((taken, rest)) = self.0.split_first_chunk() else {
            return Err(ends_early(N, self.0.len()));
        };
        self.0 = rest;
        Ok(*taken)
    }

    read_numbers!(u8 u16 u32 i32 i64);

    /// An `[int]` that counts something, so is not negative.
    #[inline]
    pub fn count(&mut self) -> Result<usize> {
        let count = self.i32()?;
        usize::try_from(count).map_err(|_| Malformed::new(format!("a count is negative: {count}")))
    }

    /// `[bytes]`, where any negative length is null.
    #[inline]
    pub fn bytes(&mut self) -> Result<Option<&'a [u8]>> {
        match usize::try_from(self.i32()?) {
            Ok(size) => self.take(size).map(Some),
            Err(_) => Ok(None),
        }
    }

    /// A `[bytes]`, only if it has this size.
    #[inline(always)]
    pub fn bytes_of_size(&mut self, size: u8) -> Option<&'a [u8]> {
        let (cell, rest) = self.0.split_at_checked(4 + usize::from(size))?;
        let bytes = cell.strip_prefix(&[0, 0, 0, size])?;
        self.0 = rest;
        Some(bytes)
    }

    /// A `[value]`.
    #[inline]
    pub fn value(&mut self) -> Result<Value<'a>> {
        let length = self.i32()?;
        match (usize::try_from(length), length) {
            (Ok(size), _) => self.take(size).map(Value::Bytes),
            (_, NULL) => Ok(Value::Null),
            (_, UNSET) => Ok(Value::Unset),
            _ => Err(Malformed::new(format!("a value has the length {length}"))),
        }
    }

    /// `[short bytes]`.
    #[inline]
    pub fn short_bytes(&mut self) -> Result<&'a [u8]> {
        let size = self.u16()?;
        self.take(size.into())
    }

    /// A `[string]`.
    #[inline]
    pub fn string(&mut self) -> Result<&'a str> {
        utf8(self.short_bytes()?)
    }

    /// A `[long string]`.
    pub fn long_string(&mut self) -> Result<&'a str> {
        let size = self.count()?;
        utf8(self.take(size)?)
    }

    /// A `[short]` count, then that many items.
    pub fn short_list<T>(
        &mut self,
        mut item: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<Vec<T>> {
        (0..self.u16()?).map(|_| item(self)).collect()
    }

    /// An `[inetaddr]`.
    pub fn ip(&mut self) -> Result<IpAddr> {
        match self.u8()? {
            4 => self.array::<4>().map(IpAddr::from),
            16 => self.array::<16>().map(IpAddr::from),
            size => Err(Malformed::new(format!("an address has {size} bytes, not 4 or 16"))),
        }
    }

    /// An `[inet]`.
    pub fn socket_address(&mut self) -> Result<SocketAddr> {
        let (ip, port) = (self.ip()?, self.i32()?);
        let port = u16::try_from(port).map_err(|_| Malformed::new(format!("{port} is no port")))?;
        Ok(SocketAddr::new(ip, port))
    }

    /// An `[unsigned vint]`, whose leading one-bits count the bytes that follow.
    pub fn unsigned_vint(&mut self) -> Result<u64> {
        let first = self.u8()?;
        let extra = first.leading_ones();
        let high = u64::from(first) & (0xFF >> extra);
        Ok(self.take(extra as usize)?.iter().fold(high, |sum, &byte| sum << 8 | u64::from(byte)))
    }

    /// A `[vint]`.
    pub fn vint(&mut self) -> Result<i64> {
        let zigzag = self.unsigned_vint()?;
        Ok((zigzag >> 1).cast_signed() ^ -(zigzag & 1).cast_signed())
    }
}

#[inline]
fn utf8(bytes: &[u8]) -> Result<&str> {
    str::from_utf8(bytes).map_err(|error| Malformed::new(format!("text is not UTF-8: {error}")))
}

macro_rules! write_numbers {
    ($($ty:ident)*) => {$(
        #[doc = concat!("A big-endian `", stringify!($ty), "`.")]
        #[inline]
        fn $ty(&mut self, number: $ty) {
            self.buffer().extend_from_slice(&number.to_be_bytes());
        }
    )*};
}

/// Appends the protocol's primitives to a buffer.
///
/// Writing cannot fail, so the caller refuses what is too long for its length field first. A
/// `[string]` is the exception: it is cut to fit, since it may hold a message of any length.
pub trait Write {
    /// The buffer to append to.
    fn buffer(&mut self) -> &mut Vec<u8>;

    write_numbers!(u16 u32 i32 i64);

    /// An `[int]` that counts something.
    #[inline]
    fn count(&mut self, count: usize) {
        self.i32(i32::try_from(count).unwrap_or(i32::MAX));
    }

    /// A `[short]` that counts something.
    #[inline]
    fn short_count(&mut self, count: usize) {
        self.u16(u16::try_from(count).unwrap_or(u16::MAX));
    }

    /// `[bytes]`.
    #[inline]
    fn bytes(&mut self, bytes: Option<&[u8]>) {
        self.value(bytes.map_or(Value::Null, Value::Bytes));
    }

    /// A `[value]`.
    #[inline]
    fn value(&mut self, value: Value<'_>) {
        match value {
            Value::Null => self.i32(NULL),
            Value::Unset => self.i32(UNSET),
            Value::Bytes(bytes) => {
                self.count(bytes.len());
                self.buffer().extend_from_slice(bytes);
            }
        }
    }

    /// Whatever `write` appends, with its length in front as an `[int]`.
    #[inline]
    fn sized<T>(&mut self, write: impl FnOnce(&mut Vec<u8>) -> T) -> T {
        self.i32(0);
        let out = self.buffer();
        let start = out.len();
        let result = write(out);
        let size = i32::try_from(out.len() - start).unwrap_or(i32::MAX);
        out[start - 4..start].copy_from_slice(&size.to_be_bytes());
        result
    }

    /// `[short bytes]`.
    #[inline]
    fn short_bytes(&mut self, bytes: &[u8]) {
        self.short_count(bytes.len());
        self.buffer().extend_from_slice(bytes);
    }

    /// A `[string]`.
    fn string(&mut self, text: &str) {
        self.short_bytes(&text.as_bytes()[..text.floor_char_boundary(u16::MAX.into())]);
    }

    /// A `[long string]`.
    fn long_string(&mut self, text: &str) {
        self.bytes(Some(text.as_bytes()));
    }

    /// A `[string list]`.
    fn strings(&mut self, list: &[impl AsRef<str>]) {
        self.short_count(list.len());
        list.iter().for_each(|text| self.string(text.as_ref()));
    }

    /// An `[inetaddr]`.
    fn ip(&mut self, ip: IpAddr) {
        match ip {
            IpAddr::V4(ip) => self.buffer().extend([4].into_iter().chain(ip.octets())),
            IpAddr::V6(ip) => self.buffer().extend([16].into_iter().chain(ip.octets())),
        }
    }

    /// An `[inet]`.
    fn socket_address(&mut self, address: SocketAddr) {
        self.ip(address.ip());
        self.i32(address.port().into());
    }

    /// An `[unsigned vint]`.
    fn unsigned_vint(&mut self, number: u64) {
        let extra = ((number | 1).ilog2() as usize / 7).min(8);
        let mut bytes = [0; 9];
        bytes[1..].copy_from_slice(&number.to_be_bytes());
        bytes[8 - extra] |= (0xFF00_u16 >> extra).to_be_bytes()[1];
        self.buffer().extend_from_slice(&bytes[8 - extra..]);
    }

    /// A `[vint]`.
    fn vint(&mut self, number: i64) {
        self.unsigned_vint((number << 1 ^ number >> 63).cast_unsigned());
    }
}

impl Write for Vec<u8> {
    #[inline]
    fn buffer(&mut self) -> &mut Vec<u8> {
        self
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn vints_of_every_size_read_back() {
        for number in (0..64).flat_map(|bit| [1_i64 << bit, !(1 << bit), (1_i64 << bit) ^ 1]) {
            let mut out = Vec::new();
            out.vint(number);
            let mut reader = Reader::new(&out);
            assert_eq!((reader.vint(), reader.finish()), (Ok(number), Ok(())));
        }
    }

    #[test]
    fn null_unset_and_empty_stay_apart() {
        let values = [Value::Null, Value::Unset, Value::Bytes(&[])];
        let mut out = Vec::new();
        values.into_iter().for_each(|value| out.value(value));
        out.i32(-3);
        let mut reader = Reader::new(&out);
        assert_eq!(values.map(|_| reader.value().unwrap()), values);
        assert_eq!(reader.value(), Err(Malformed::new("a value has the length -3")));
    }
}
