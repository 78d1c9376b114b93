use helenus_cql::analyse::restrictions::append_clustering;
use helenus_cql::schema::Table;
use helenus_protocol::{Token, write_partition_key};
use smallvec::SmallVec;

use super::Blob;

/// The values of a row's clustering columns.
pub(crate) type Clustering = SmallVec<[Blob; 1]>;

/// A partition's place in its table: by token, then by the key's bytes.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct PartitionKey {
    pub(crate) token: Token,
    /// As the protocol writes it for routing.
    pub(crate) bytes: Blob,
}

impl PartitionKey {
    /// The key with these values, or `None` if one of several is too long to be written with its length.
    pub(crate) fn new<B: AsRef<[u8]>>(parts: &[B]) -> Option<Self> {
        if let [only] = parts {
            return Some(Self::from_bytes(only.as_ref()));
        }
        let mut bytes = Vec::with_capacity(parts.iter().map(|part| part.as_ref().len() + 3).sum());
        parts.iter().all(|part| u16::try_from(part.as_ref().len()).is_ok()).then(|| {
            write_partition_key(parts, &mut bytes);
            Self::from_bytes(&bytes)
        })
    }

    pub(crate) fn from_bytes(bytes: &[u8]) -> Self {
        Self { token: Token::of(bytes), bytes: Blob::new(bytes) }
    }

    /// A bound that comes before every stored key with this token.
    pub(crate) fn before(token: Token) -> Self {
        Self { token, bytes: Blob::EMPTY }
    }

    /// The values of a key that has `count` columns.
    pub(crate) fn parts(&self, count: usize) -> impl Iterator<Item = &[u8]> {
        let mut rest = Some(&*self.bytes);
        std::iter::from_fn(move || {
            if count == 1 {
                return rest.take();
            }
            let (length, tail) = rest?.split_first_chunk()?;
            let (part, tail) = tail.split_at_checked(usize::from(u16::from_be_bytes(*length)))?;
            rest = tail.get(1..);
            Some(part)
        })
    }
}

/// The sort key under which the row with these clustering values is stored.
pub(crate) fn clustering_key<B: AsRef<[u8]>>(table: &Table, values: &[B]) -> Blob {
    if values.is_empty() {
        return Blob::EMPTY;
    }
    let mut key = Vec::with_capacity(64);
    for (column, value) in table.clustering().iter().zip(values) {
        append_clustering(column, value.as_ref(), &mut key);
    }
    Blob::new(&key)
}
