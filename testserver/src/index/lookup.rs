//! Using an index to skip ahead in a scan.

use std::ops::{Bound, RangeBounds};

use helenus_cql::schema::ColumnKind;
use helenus_protocol::Token;
use rpds::RedBlackTreeMapSync;

use super::{Entry, Indexes, Place, Search};
use crate::storage::{Blob, PartitionKey};

/// The entries of a range that are gathered for each step of the scan.
const STRIDE: usize = 16;

/// The places that may match all of a query's indexed conditions. With none, nothing is skipped.
pub(crate) struct Lookups<'a>(Vec<Lookup<'a>>);

/// The places that may match one condition.
struct Lookup<'a> {
    is_per_row: bool,
    places: Places<'a>,
}

enum Places<'a> {
    /// One term's places are already in the order of a scan.
    OfTerm(&'a RedBlackTreeMapSync<Entry, usize>, Blob),
    /// Those of a range must all be gathered and sorted. Until then the scan skips nothing, so a page costs no more
    /// than the cheaper of the two: the scan when matches are dense, and the gathering when they are few.
    Gathering(Box<dyn Iterator<Item = &'a Place> + 'a>, Vec<&'a Place>),
    Sorted(Vec<&'a Place>),
}

enum Next<'a> {
    At(&'a Place),
    Unknown,
    End,
}

impl<'a> Lookups<'a> {
    pub(crate) fn new<'s>(
        indexes: &'a Indexes,
        searches: impl Iterator<Item = &'s Search<'s>>,
    ) -> Self {
        Self(searches.filter_map(|search| Lookup::new(indexes, search)).collect())
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// A partition from `key` on before which nothing matches, unless nothing is left that does.
    #[inline]
    pub(crate) fn partition(&mut self, key: &'a PartitionKey) -> Option<&'a PartitionKey> {
        self.0.iter_mut().try_fold(key, |key, lookup| lookup.partition(key))
    }

    /// A row of the partition from `row` on before which nothing matches, unless nothing is left there that does.
    #[inline]
    pub(crate) fn row(&mut self, key: &PartitionKey, row: &'a Blob) -> Option<&'a Blob> {
        self.0.iter_mut().try_fold(row, |row, lookup| lookup.row(key, row))
    }
}

impl<'a> Lookup<'a> {
    fn new(indexes: &'a Indexes, search: &Search<'_>) -> Option<Self> {
        let entries = &indexes.contents(search.terms.index)?.entries;
        let places = match search.range.clone() {
            (Bound::Included(first), Bound::Included(last)) if first == last => {
                Places::OfTerm(entries, first)
            }
            (lower, upper) => {
                let term = match lower {
                    Bound::Included(term) => term,
                    Bound::Excluded(term) => Blob::new(&[&term[..], &[0]].concat()),
                    Bound::Unbounded => Blob::EMPTY,
                };
                let start = Entry {
                    term,
                    place: Place { partition: PartitionKey::before(Token::MIN), row: Blob::EMPTY },
                };
                let below = (Bound::Unbounded, upper);
                let range = entries
                    .range(start..)
                    .take_while(move |(entry, _)| below.contains(&entry.term));
                Places::Gathering(Box::new(range.map(|(entry, _)| &entry.place)), Vec::new())
            }
        };
        Some(Self {
            is_per_row: matches!(
                search.terms.column.kind,
                ColumnKind::Clustering | ColumnKind::Regular
            ),
            places,
        })
    }

    fn partition(&mut self, key: &'a PartitionKey) -> Option<&'a PartitionKey> {
        match self.seek(key, &Blob::EMPTY) {
            Next::At(place) => Some(&place.partition),
            Next::Unknown => Some(key),
            Next::End => None,
        }
    }

    fn row(&mut self, key: &PartitionKey, row: &'a Blob) -> Option<&'a Blob> {
        match if self.is_per_row { self.seek(key, row) } else { Next::Unknown } {
            Next::At(place) => (place.partition == *key).then_some(&place.row),
            Next::Unknown => Some(row),
            Next::End => None,
        }
    }

    fn seek(&mut self, key: &PartitionKey, row: &Blob) -> Next<'a> {
        let found = match &mut self.places {
            Places::OfTerm(entries, term) => {
                let from = Entry {
                    term: term.clone(),
                    place: Place { partition: key.clone(), row: row.clone() },
                };
                entries
                    .range(from..)
                    .next()
                    .filter(|(entry, _)| entry.term == *term)
                    .map(|(entry, _)| &entry.place)
            }
            Places::Gathering(rest, gathered) => {
                let full = gathered.len() + STRIDE;
                gathered.extend(rest.take(STRIDE));
                if gathered.len() == full {
                    return Next::Unknown;
                }
                gathered.sort_unstable();
                self.places = Places::Sorted(std::mem::take(gathered));
                return self.seek(key, row);
            }
            Places::Sorted(places) => places
                .get(places.partition_point(|place| (&place.partition, &place.row) < (key, row)))
                .copied(),
        };
        found.map_or(Next::End, Next::At)
    }
}
