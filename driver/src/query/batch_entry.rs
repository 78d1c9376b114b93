//! A batch's writes. Neighbours with one text and one type of values are stored together, which
//! saves an allocation and a dynamic call for each.

use std::borrow::Cow;

use smallvec::SmallVec;

use crate::row::Columns;
use crate::{Binds, ValueError};

/// One statement, with the values for one write or more.
pub(crate) struct BatchEntry<'a> {
    pub(crate) text: Cow<'a, str>,
    pub(crate) writes: Box<dyn Writes + Send + Sync + 'a>,
    pub(crate) count: usize,
    pub(crate) idempotent: Option<bool>,
}

impl BatchEntry<'_> {
    pub(crate) fn writes_in(entries: &[Self]) -> usize {
        entries.iter().map(|entry| entry.count).sum()
    }
}

pub(crate) trait Writes {
    /// Appends `head` and the values, for each write.
    fn encode(&self, head: &[u8], markers: &Columns, out: &mut Vec<u8>) -> Result<(), ValueError>;
}

impl<B: Binds> Writes for SmallVec<[B; 1]> {
    fn encode(&self, head: &[u8], markers: &Columns, out: &mut Vec<u8>) -> Result<(), ValueError> {
        self.iter().try_for_each(|binds| {
            out.extend_from_slice(head);
            binds.bind(markers, out)
        })
    }
}

#[inline]
pub(crate) fn is_same_text(one: &str, other: &str) -> bool {
    std::ptr::eq(one, other) || one == other
}
