//! The verbs that read to the end.

use super::Query;
use crate::request::{self, Job, Verb};
use crate::row::{HasRows, Yields};
use crate::{Binds, Error, ErrorKind, OwnedRow, Result, Session};

impl<B: Binds + Sync, R: HasRows> Query<'_, B, R> {
    /// Every row of every page.
    #[inline]
    pub async fn all<T: OwnedRow>(self, db: &Session) -> Result<Vec<T>>
    where
        R: Yields<T>,
    {
        let (mut rows, mut state) = (Vec::new(), None::<Box<[u8]>>);
        loop {
            let mut page = request::run(db.cluster(), &self.read_from(state.as_deref())).await?;
            page.read_into(&mut rows)?;
            state = page.take_paging_state();
            if state.is_none() {
                return Ok(rows);
            }
        }
    }

    /// The only row. No row, or a second one, is an error.
    #[inline]
    pub async fn one<T: OwnedRow>(self, db: &Session) -> Result<T>
    where
        R: Yields<T>,
    {
        let row = self.at_most_one(db).await?;
        row.ok_or_else(|| {
            Error::new(
                ErrorKind::NoRow,
                "the query found no row; use `optional` if that can happen",
            )
        })
    }

    /// The only row, if there is one. A second row is an error.
    #[inline]
    pub async fn optional<T: OwnedRow>(self, db: &Session) -> Result<Option<T>>
    where
        R: Yields<T>,
    {
        self.at_most_one(db).await
    }

    #[inline]
    async fn at_most_one<T: OwnedRow>(&self, db: &Session) -> Result<Option<T>> {
        let (mut found, mut state) = (None, None::<Box<[u8]>>);
        loop {
            let mut page = request::run(db.cluster(), &self.read_from(state.as_deref())).await?;
            if page.len() + usize::from(found.is_some()) > 1 {
                let cause = "the query found more than one row; add LIMIT 1, or use `all`";
                return Err(Error::new(ErrorKind::TooManyRows, cause));
            }
            state = page.take_paging_state();
            match (page.pop(|| ()).transpose()?, &state) {
                (Some(row), None) => return Ok(Some(row)),
                (None, None) => return Ok(found),
                (row, Some(_)) => found = row.or(found),
            }
        }
    }

    #[inline]
    pub(super) fn read_from<'j>(&'j self, paging_state: Option<&'j [u8]>) -> Job<'j> {
        Job { paging_state, ..self.job(Verb::Read) }
    }
}
