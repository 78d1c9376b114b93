use std::ops::Bound;

use helenus_protocol::CqlType;
use helenus_protocol::value::{sort_key, write_elements, write_entries, write_fields};

use super::map::Map;
use super::{Blob, Cell, Deletion, Seconds};

/// A column that is not frozen: a list, set, map or user type, with a cell for each element or field.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Collection {
    deletion: Option<Deletion>,
    /// By the sort key of the path.
    elements: Map<Blob, Element>,
    /// How many of them are tombstones or have a TTL.
    mortal: usize,
}

/// One cell of a [`Collection`].
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Element {
    /// A set's member, a map's key, a field's position as a big-endian `u16`, or a list element's place in the order.
    pub(crate) path: Blob,
    /// Holds the value; empty for a set.
    pub(crate) cell: Cell,
}

impl Element {
    /// The path of a user type's field.
    pub(crate) fn field_path(position: usize) -> Blob {
        Blob::new(&u16::try_from(position).unwrap_or(u16::MAX).to_be_bytes())
    }
}

/// The sort key of an element's path in a column of type `ty`.
pub(crate) fn path_key(ty: &CqlType, path: &[u8]) -> Blob {
    match ty {
        CqlType::Set { element: key, .. } | CqlType::Map { key, .. } => {
            Blob::new(&sort_key(key, path))
        }
        _ => Blob::new(path),
    }
}

impl Collection {
    pub(crate) fn deletion(&self) -> Option<Deletion> {
        self.deletion
    }

    /// The live elements, in order.
    pub(crate) fn live(&self, now: Seconds) -> impl DoubleEndedIterator<Item = &Element> {
        self.all().filter(move |element| element.cell.is_live(now))
    }

    /// Every element, tombstones included.
    pub(crate) fn all(&self) -> impl DoubleEndedIterator<Item = &Element> {
        self.elements.iter().map(|(_, element)| element)
    }

    /// The live element with this sort key. The paths of lists and user types are their own sort keys.
    pub(crate) fn get(&self, sort_key: &[u8], now: Seconds) -> Option<&Element> {
        self.elements.get(sort_key).filter(|element| element.cell.is_live(now))
    }

    /// The live elements as one value of the column's type, or `None` if there are none.
    pub(crate) fn value(&self, ty: &CqlType, now: Seconds) -> Option<Vec<u8>> {
        let mut live = self.live(now).peekable();
        live.peek()?;
        let mut out = Vec::new();
        match ty {
            CqlType::Set { .. } => write_elements(live.map(|element| &element.path), &mut out),
            CqlType::Map { .. } => {
                write_entries(live.map(|element| (&element.path, &element.cell.value)), &mut out)
            }
            CqlType::Udt { udt, .. } => {
                let field = |position| {
                    live.next_if(|element| element.path == Element::field_path(position))
                };
                write_fields(
                    (0..udt.fields.len()).map(field).map(|field| Some(&field?.cell.value)),
                    &mut out,
                );
            }
            _ => write_elements(live.map(|element| &element.cell.value), &mut out),
        }
        Some(out)
    }

    /// The number of elements, tombstones included.
    pub(crate) fn cell_count(&self) -> usize {
        self.elements.len()
    }

    /// The number of elements that there would be with those of `update`.
    pub(crate) fn cell_count_with(&self, update: &Self) -> usize {
        self.cell_count()
            + update
                .elements
                .iter()
                .filter(|(sort_key, _)| self.elements.get(*sort_key).is_none())
                .count()
    }

    pub(crate) fn put(&mut self, sort_key: Blob, mut element: Element) {
        if !element.cell.survives(self.deletion) {
            return;
        }
        match self.elements.get_mut(&sort_key) {
            Some(stored) => {
                // Paths that differ can sort alike, as 1.0 and 1.00 do: the winning cell keeps its own.
                if element.cell > stored.cell {
                    std::mem::swap(&mut stored.path, &mut element.path);
                }
                self.mortal -= usize::from(stored.cell.is_mortal());
                stored.cell.reconcile(element.cell);
                self.mortal += usize::from(stored.cell.is_mortal());
            }
            None => {
                self.mortal += usize::from(element.cell.is_mortal());
                self.elements.insert(sort_key, element);
            }
        }
    }

    pub(crate) fn delete(&mut self, deletion: Deletion) {
        if Some(deletion) > self.deletion {
            self.purge(deletion);
            self.deletion = Some(deletion);
        }
    }

    pub(super) fn merge(&mut self, other: Self) {
        if let Some(deletion) = other.deletion {
            self.delete(deletion);
        }
        other.elements.drain(|sort_key, element| self.put(sort_key, element));
    }

    /// Drops what a wider deletion shadows.
    pub(super) fn purge(&mut self, deletion: Deletion) {
        self.deletion = self.deletion.filter(|own| *own > deletion);
        if self.all().any(|element| element.cell.survives(Some(deletion))) {
            let all = Bound::<&[u8]>::Unbounded;
            self.elements.retain(all, all, |_, element| element.cell.survives(Some(deletion)));
        } else {
            self.elements = Map::default();
        }
        self.mortal = self.all().filter(|element| element.cell.is_mortal()).count();
    }

    /// The tombstones that a read steps over. Most collections have none, and need no walk to tell.
    pub(super) fn tombstones(&self, now: Seconds, gc_grace: Seconds) -> usize {
        let mortal = self.all().filter(|element| element.cell.is_mortal()).take(self.mortal);
        mortal.filter(|element| element.cell.is_tombstone(now, gc_grace)).count()
    }

    pub(super) fn is_empty(&self) -> bool {
        self.deletion.is_none() && self.elements.len() == 0
    }
}
