use std::fmt;
use std::sync::Arc;

use helenus_protocol::ColumnSpec;
use helenus_protocol::message::{Response, Rows};
use helenus_protocol::value::Fields;

use crate::buffer::Buffer;
use crate::connection::{Reply, unexpected};
use crate::row::{Columns, RowIter};
use crate::{Error, FromRow, Result};

/// A page as the server sent it. Rows can borrow their text and bytes from it, with no allocation.
pub struct RawPage(Option<(Extent, Buffer)>);

/// Where a reply's rows are, and what they are.
pub(crate) struct Extent {
    columns: Arc<Columns>,
    /// The rows not yet taken, whose cells end the reply.
    count: usize,
    size: usize,
    paging_state: Option<Box<[u8]>>,
}

impl Extent {
    #[inline]
    pub(crate) fn of(rows: &Rows<'_>, columns: Arc<Columns>) -> Self {
        let paging_state = rows.paging_state.map(Into::into);
        Self { columns, count: rows.row_count, size: rows.cells.len(), paging_state }
    }

    /// Drops a row whose `row_key` is null. Such a row is its partition's only one.
    #[inline]
    pub(crate) fn without_static_row(self, rows: &Rows<'_>, row_key: Option<u16>) -> Self {
        let is_null = |key: u16| matches!(Fields::new(rows.cells).nth(key.into()), Some(Ok(None)));
        match self.count == 1 && row_key.is_some_and(is_null) {
            true => Self { count: 0, size: 0, ..self },
            false => self,
        }
    }
}

impl RawPage {
    /// The rows, as a type that may borrow from the page.
    #[inline]
    pub fn rows<'a, T: FromRow<'a>>(&'a self) -> Result<impl ExactSizeIterator<Item = Result<T>>> {
        Ok(self.iter()?.map(|row| row.map_err(Error::from)))
    }

    /// The number of rows. A page may be empty and still not be the last.
    #[inline]
    pub fn len(&self) -> usize {
        self.0.as_ref().map_or(0, |(extent, _)| extent.count)
    }

    /// Whether it has no rows.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The columns' names and types.
    pub fn columns(&self) -> &[ColumnSpec] {
        self.0.as_ref().map_or(&[], |(extent, _)| extent.columns.specs())
    }

    #[inline]
    pub(crate) fn new(extent: Extent, body: Buffer) -> Self {
        Self(Some((extent, body)))
    }

    /// The bytes of its rows.
    pub(crate) fn size(&self) -> usize {
        self.0.as_ref().map_or(0, |(extent, _)| extent.size)
    }

    /// The answer to a statement that returns no rows.
    #[inline]
    pub(crate) fn none() -> Self {
        Self(None)
    }

    /// Reads the reply to one of the driver's own statements.
    pub(crate) fn parse(reply: Reply) -> Result<Self> {
        let extent = match &reply.response()? {
            Response::Rows(rows @ Rows { columns: Some(block), .. }) => {
                Extent::of(rows, Columns::new(block.specs()?).into())
            }
            Response::SetKeyspace(_) => return Ok(Self::none()),
            other => return Err(unexpected(other, "a statement")),
        };
        Ok(Self::new(extent, reply.body))
    }

    #[inline(always)]
    fn iter<'a, T: FromRow<'a>>(&'a self) -> Result<RowIter<'a, T>> {
        let Some((extent, body)) = &self.0 else {
            return Err(
                Error::usage("the statement ran, but returns no rows; use `execute`").applied(true)
            );
        };
        Ok(RowIter::new(&extent.columns, extent.count, &body[body.len() - extent.size..])?)
    }

    /// Appends the rows to `out`.
    #[inline]
    pub(crate) fn read_into<T: for<'a> FromRow<'a>>(&self, out: &mut Vec<T>) -> Result<()> {
        let rows = self.iter()?;
        out.reserve(rows.len());
        for row in rows {
            out.push(row?);
        }
        Ok(())
    }

    #[inline(always)]
    pub(crate) fn first<T: for<'a> FromRow<'a>>(&self) -> Option<Result<T>> {
        match self.iter() {
            Ok(mut rows) => Some(rows.next()?.map_err(Error::from)),
            Err(error) => Some(Err(error)),
        }
    }

    /// Takes the first row off the page. After an error the page is empty and `on_error` is called.
    // A row that passes through memory on its way out costs more than reading it does.
    #[inline(always)]
    pub(crate) fn pop<T: for<'a> FromRow<'a>>(
        &mut self,
        on_error: impl FnOnce(),
    ) -> Option<Result<T>> {
        let error = match self.iter() {
            Ok(mut rows) => match rows.next()? {
                Ok(row) => {
                    let left = (rows.len(), rows.remaining_bytes().len());
                    if let Some((extent, _)) = &mut self.0 {
                        (extent.count, extent.size) = left;
                    }
                    return Some(Ok(row));
                }
                Err(error) => error.into(),
            },
            Err(error) => error,
        };
        self.0 = None;
        on_error();
        Some(Err(error))
    }

    /// Checks that a type fits the columns.
    pub(crate) fn check<T: for<'a> FromRow<'a>>(&self) -> Result<()> {
        self.iter::<T>().map(drop)
    }

    /// Only its absence ends a read: empty pages do not.
    #[inline]
    pub(crate) fn take_paging_state(&mut self) -> Option<Box<[u8]>> {
        self.0.as_mut()?.0.paging_state.take()
    }
}

impl fmt::Debug for RawPage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("RawPage").field("rows", &self.len()).finish_non_exhaustive()
    }
}
