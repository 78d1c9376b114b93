//! The verbs that read to the end.

use super::{Query, RawPage};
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
        let cause = "the query found no row; use `optional` if that can happen";
        self.only_page(db)
            .await?
            .first()
            .unwrap_or_else(|| Err(Error::new(ErrorKind::NoRow, cause)))
    }

    /// The only row, if there is one. A second row is an error.
    #[inline]
    pub async fn optional<T: OwnedRow>(self, db: &Session) -> Result<Option<T>>
    where
        R: Yields<T>,
    {
        self.only_page(db).await?.first().transpose()
    }

    /// The page with the only row, or else an empty one.
    #[inline]
    async fn only_page(&self, db: &Session) -> Result<RawPage> {
        let mut page = request::run(db.cluster(), &self.read_from(None)).await?;
        let mut state = page.take_paging_state();
        let mut rows = page.len();
        while let Some(from) = state.filter(|_| rows <= 1) {
            let mut next =
                Box::pin(request::run(db.cluster(), &self.read_from(Some(&from)))).await?;
            (state, rows) = (next.take_paging_state(), rows + next.len());
            if page.is_empty() {
                page = next;
            }
        }
        let cause = "the query found more than one row; add LIMIT 1, or use `all`";
        if rows <= 1 { Ok(page) } else { Err(Error::new(ErrorKind::TooManyRows, cause)) }
    }

    #[inline]
    pub(super) fn read_from<'j>(&'j self, paging_state: Option<&'j [u8]>) -> Job<'j> {
        Job { paging_state, ..self.job(Verb::Read) }
    }
}
