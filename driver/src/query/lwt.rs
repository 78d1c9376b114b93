//! The outcome of a write with a condition.

use std::fmt;
use std::sync::Arc;

use helenus_protocol::ColumnSpec;
use helenus_protocol::wire::Write;

use super::RawPage;
use crate::row::{Columns, RowIter};
use crate::{Error, ErrorKind, FromRow, RawRow, Result};

const APPLIED: &str = "[applied]";

/// Whether a condition was met.
#[derive(Debug)]
#[must_use = "the write may have been rejected"]
pub enum Lwt {
    /// It was, and the write took effect.
    Applied,
    /// It was not, and nothing was written.
    Rejected(Current),
}

/// What the server held when it rejected a write: the whole row for `IF NOT EXISTS`, and otherwise
/// the columns of the condition. A batch has a row for each that exists, with its key.
pub struct Current {
    columns: Arc<Columns>,
    count: usize,
    cells: Vec<u8>,
}

impl Lwt {
    /// Whether the write took effect.
    pub fn is_applied(&self) -> bool {
        matches!(self, Self::Applied)
    }

    /// The flag is found by name, since ScyllaDB adds columns and rows even to a success.
    pub(crate) fn of(page: &RawPage) -> Result<Self> {
        Self::read(page).map_err(|error| error.applied(true))
    }

    fn read(page: &RawPage) -> Result<Self> {
        let Some(flag) = page.columns().iter().position(|column| &*column.name == APPLIED) else {
            return Err(Error::usage("the statement ran, but has no condition; use `execute`"));
        };
        let first = page
            .rows::<RawRow<'_>>()?
            .next()
            .ok_or_else(|| Error::protocol("it gave no outcome"))??;
        if first.get(flag)? {
            return Ok(Self::Applied);
        }
        let others =
            || Columns::new(without(flag, page.columns().iter().cloned()).collect()).into();
        let columns = first.columns.without_outcome.get_or_init(others).clone();
        let mut cells = Vec::with_capacity(page.size());
        for row in page.rows::<RawRow<'_>>()? {
            without(flag, row?.cells()).for_each(|cell| cells.bytes(cell));
        }
        Ok(Self::Rejected(Current {
            count: if columns.is_empty() { 0 } else { page.len() },
            columns,
            cells,
        }))
    }
}

fn without<T>(position: usize, items: impl Iterator<Item = T>) -> impl Iterator<Item = T> {
    items.enumerate().filter_map(move |(index, item)| (index != position).then_some(item))
}

impl Current {
    /// The first row, or an [`ErrorKind::NoRow`] if the write was rejected because there is none.
    pub fn row<'a, T: FromRow<'a>>(&'a self) -> Result<T> {
        let row = self.rows()?.into_iter().next();
        row.ok_or_else(|| {
            Error::new(ErrorKind::NoRow, "the write was rejected because its row does not exist")
        })
    }

    /// Every row.
    pub fn rows<'a, T: FromRow<'a>>(&'a self) -> Result<Vec<T>> {
        if !self.exists() {
            return Ok(Vec::new());
        }
        Ok(RowIter::new(&self.columns, self.count, &self.cells)?.collect::<Result<_, _>>()?)
    }

    /// Whether the server sent a row. Cassandra sends none where none exists.
    pub fn exists(&self) -> bool {
        self.count > 0
    }

    /// The rows' columns.
    pub fn columns(&self) -> &[ColumnSpec] {
        self.columns.specs()
    }
}

impl fmt::Debug for Current {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Current")
            .field("columns", &self.columns)
            .field("rows", &self.count)
            .finish()
    }
}

impl RawPage {
    /// Catches a condition in text that the driver could not parse, and so could not refuse.
    #[inline]
    pub(crate) fn check_not_rejected(&self) -> Result<()> {
        match self.columns().first() {
            Some(column) if &*column.name == APPLIED && !Lwt::of(self)?.is_applied() => {
                Err(Error::new(
                    ErrorKind::Rejected,
                    "the statement's condition was not met, so nothing was written",
                ))
            }
            _ => Ok(()),
        }
    }
}
