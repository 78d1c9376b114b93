/// A version of the native protocol.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Version {
    /// Spoken by Cassandra 2.2 and later, and by ScyllaDB.
    V4 = 4,
    /// Spoken by Cassandra 4.0 and later. It adds checksums and result metadata ids.
    V5 = 5,
}

impl Version {
    /// The words by which drivers recognise a refused version and step down.
    pub const REFUSAL: &str = "Invalid or unsupported protocol version";

    /// The number in an envelope's header.
    #[inline]
    pub const fn number(self) -> u8 {
        self as u8
    }

    /// The version with this number, if it is one that this crate speaks.
    #[inline]
    pub const fn from_number(number: u8) -> Option<Self> {
        match number {
            4 => Some(Self::V4),
            5 => Some(Self::V5),
            _ => None,
        }
    }
}

impl std::fmt::Display for Version {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "v{}", self.number())
    }
}
