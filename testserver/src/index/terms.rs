//! Terms: the bytes under which an index files a value. Two values match when their terms are equal.

use std::net::Ipv4Addr;
use std::ops::{Bound, RangeBounds};

use helenus_cql::analyse::restrictions::{Condition, Test};
use helenus_cql::schema::{Column, ColumnKind, Index, IndexKind, Table};
use helenus_cql::syntax::IndexTarget;
use helenus_protocol::{CqlType, value};
use smallvec::SmallVec;

use super::analyser;
use crate::storage::{Blob, Collection, EVER, Element, PartitionKey, Row, Seconds, path_key};

/// A storage-attached index passes over a longer term, so no search finds it.
const LONGEST_ATTACHED_TERM: usize = 8 * 1024;

type List = SmallVec<[Blob; 1]>;

/// How one index makes terms of its column.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Terms<'a> {
    table: &'a Table,
    pub(super) index: &'a Index,
    pub(super) column: &'a Column,
}

/// A condition as the range of terms that meet it.
#[derive(Clone, Debug)]
pub(crate) struct Search<'a> {
    pub(super) terms: Terms<'a>,
    pub(super) range: (Bound<Blob>, Bound<Blob>),
}

impl<'a> Search<'a> {
    /// The search for a condition, if an index answers it.
    pub(crate) fn new(table: &'a Table, condition: &Condition<'a>) -> Option<Self> {
        let terms = Terms::new(table, condition.index?, condition.column);
        let only = |term: Blob| (Bound::Included(term.clone()), Bound::Included(term));
        let range = match &condition.test {
            Test::Equal(value) | Test::Contains(value) | Test::ContainsKey(value) => {
                only(terms.term(value))
            }
            Test::Entry(key, value) => only(entry(key, value)),
            Test::Range(lower, upper) => (
                lower.as_ref().map(|value| terms.term(value)),
                upper.as_ref().map(|value| terms.term(value)),
            ),
            Test::In(_) => return None,
        };
        Some(Self { terms, range })
    }

    /// Whether the column has a matching term in this row, which for a static column is the static row.
    pub(crate) fn matches(&self, key: &PartitionKey, row: Option<&Row>, now: Seconds) -> bool {
        self.terms.of(key, row, now).iter().any(|term| self.range.contains(term))
    }
}

impl<'a> Terms<'a> {
    pub(crate) fn new(table: &'a Table, index: &'a Index, column: &'a Column) -> Self {
        Self { table, index, column }
    }

    /// The terms of the column in a row.
    pub(super) fn of(self, key: &PartitionKey, row: Option<&Row>, now: Seconds) -> List {
        let column = self.column;
        let value = match (column.kind, row) {
            (ColumnKind::PartitionKey, _) => {
                key.parts(self.table.partition_key().len()).nth(column.position)
            }
            (_, None) => None,
            (ColumnKind::Clustering, Some(row)) => {
                row.clustering().get(column.position).map(|value| &**value)
            }
            (_, Some(row)) => match row.collection(column.id) {
                Some(collection) => return self.of_elements(collection.live(now)),
                None => row.cell(column.id, now).map(|cell| &*cell.value),
            },
        };
        value.map(|value| self.term(value)).into_iter().filter(|term| self.keeps(term)).collect()
    }

    /// The terms in a stored row that `update` can have changed. A write to one element costs one element.
    pub(super) fn touched(self, key: &PartitionKey, row: &Row, update: Option<&Row>) -> List {
        let column = self.column;
        if column.is_primary_key() {
            return if row.is_live(EVER) { self.of(key, Some(row), EVER) } else { List::new() };
        }
        let Some(update) = update.filter(|update| update.deletion().is_none()) else {
            return self.of(key, Some(row), EVER);
        };
        match (update.collection(column.id), row.collection(column.id)) {
            (Some(written), Some(stored)) if written.deletion().is_none() => {
                self.of_elements(counterparts(written, stored, &column.ty))
            }
            _ if update.get(column.id).is_none() => List::new(),
            _ => self.of(key, Some(row), EVER),
        }
    }

    fn of_elements<'e>(self, elements: impl Iterator<Item = &'e Element>) -> List {
        let term = |Element { path, cell }: &Element| match (self.index.target, &self.column.ty) {
            (IndexTarget::Entries, _) => entry(path, &cell.value),
            (IndexTarget::Keys, _) | (_, CqlType::Set { .. }) => self.term(path),
            _ => self.term(&cell.value),
        };
        elements.map(term).filter(|term| self.keeps(term)).collect()
    }

    /// A secondary index compares bytes. A storage-attached one does so for text and frozen values, and otherwise values.
    fn term(self, value: &[u8]) -> Blob {
        let IndexKind::StorageAttached(options) = self.index.kind else { return Blob::new(value) };
        match self.term_type() {
            CqlType::Ascii | CqlType::Text => {
                Blob::new(analyser::analyse(&String::from_utf8_lossy(value), options).as_bytes())
            }
            _ if value.is_empty() || self.is_literal() => Blob::new(value),
            CqlType::Inet => match <[u8; 4]>::try_from(value) {
                Ok(octets) => Blob::new(&Ipv4Addr::from(octets).to_ipv6_mapped().octets()),
                Err(_) => Blob::new(value),
            },
            ty => Blob::new(&value::sort_key(ty, value)),
        }
    }

    fn keeps(self, term: &[u8]) -> bool {
        self.index.kind == IndexKind::Secondary
            || term.len() <= LONGEST_ATTACHED_TERM && (!term.is_empty() || self.is_literal())
    }

    pub(crate) fn is_literal(self) -> bool {
        let ty = self.term_type();
        matches!(ty, CqlType::Ascii | CqlType::Text | CqlType::Boolean)
            || ty.children().next().is_some()
    }

    fn term_type(self) -> &'a CqlType {
        match (self.index.target, &self.column.ty) {
            (IndexTarget::Keys, CqlType::Map { key, .. }) => key,
            (IndexTarget::Values, CqlType::Map { value, .. }) => value,
            (IndexTarget::Values, CqlType::List { element, .. } | CqlType::Set { element, .. }) => {
                element
            }
            (_, ty) => ty,
        }
    }
}

/// The stored elements at the paths that a write names.
fn counterparts<'a>(
    written: &Collection,
    stored: &'a Collection,
    ty: &CqlType,
) -> impl Iterator<Item = &'a Element> {
    written.all().filter_map(move |Element { path, .. }| stored.get(&path_key(ty, path), EVER))
}

/// The term of one entry of a map.
fn entry(key: &[u8], value: &[u8]) -> Blob {
    let length = (key.len() as u64).to_be_bytes();
    // As long as Cassandra's own form, since the limits on terms apply to that.
    Blob::new(&[&length[2..], key, value].concat())
}
