//! The verbs that read a page at a time, in constant memory.

use std::marker::PhantomData;
use std::pin::Pin;
use std::task::{Context, Poll, ready};

use futures_util::stream::{self, BoxStream, Stream, StreamExt};

use super::{Query, RawPage};
use crate::request;
use crate::row::{HasRows, Yields};
use crate::{Binds, OwnedRow, Result, Session};

impl<'a, B: Binds + Send + Sync + 'a, R: HasRows + 'a> Query<'a, B, R> {
    /// The rows, with each page fetched when the one before it has been read.
    pub fn stream<T: OwnedRow>(self, db: &Session) -> RowStream<'a, T>
    where
        R: Yields<T>,
    {
        RowStream::new(self.pages(db))
    }

    /// The pages as the server sends them, for rows that borrow from them.
    pub fn pages(self, db: &Session) -> Pages<'a> {
        let start = Some((self, db.clone(), None::<Box<[u8]>>));
        Pages::new(stream::unfold(start, |next| async {
            let (query, db, state) = next?;
            let mut page = request::run(db.cluster(), &query.read_from(state.as_deref())).await;
            let state = page.as_mut().ok().and_then(RawPage::take_paging_state);
            Some((page, state.map(|state| (query, db, Some(state)))))
        }))
    }
}

/// The pages of a read. It ends after an error.
#[must_use = "nothing is read until the stream is polled"]
pub struct Pages<'a>(Option<BoxStream<'a, Result<RawPage>>>);

impl<'a> Pages<'a> {
    pub(crate) fn new(pages: impl Stream<Item = Result<RawPage>> + Send + 'a) -> Self {
        Self(Some(pages.boxed()))
    }

    /// The next page. Cancelling this loses none.
    pub async fn next(&mut self) -> Option<Result<RawPage>> {
        StreamExt::next(self).await
    }
}

impl Stream for Pages<'_> {
    type Item = Result<RawPage>;

    fn poll_next(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Option<Self::Item>> {
        let Some(pages) = &mut self.0 else { return Poll::Ready(None) };
        let page = ready!(pages.poll_next_unpin(cx));
        if !matches!(page, Some(Ok(_))) {
            self.0 = None;
        }
        Poll::Ready(page)
    }
}

/// The rows of a read. It ends after an error.
#[must_use = "nothing is read until the stream is polled"]
pub struct RowStream<'a, T> {
    pages: Pages<'a>,
    page: RawPage,
    row: PhantomData<fn() -> T>,
}

impl<'a, T: OwnedRow> RowStream<'a, T> {
    pub(crate) fn new(pages: Pages<'a>) -> Self {
        Self { pages, page: RawPage::none(), row: PhantomData }
    }

    /// The next row. Cancelling this loses none.
    #[inline]
    #[expect(clippy::should_implement_trait, reason = "it is async, like a stream's `next`")]
    pub fn next(&mut self) -> impl Future<Output = Option<Result<T>>> {
        NextRow(self)
    }

    /// Gets a page that has rows.
    #[inline(never)]
    fn poll_page(&mut self, cx: &mut Context<'_>) -> Poll<Option<Result<()>>> {
        while self.page.is_empty() {
            self.page = RawPage::none();
            let Some(page) = ready!(self.pages.poll_next_unpin(cx)?) else {
                return Poll::Ready(None);
            };
            // Even an empty page shows whether the type fits the columns.
            page.check::<T>().inspect_err(|_| self.pages = Pages(None))?;
            self.page = page;
        }
        Poll::Ready(Some(Ok(())))
    }
}

/// Unlike `poll_fn`, it is inlined without LTO, so that the row need not pass through memory.
struct NextRow<'s, 'a, T>(&'s mut RowStream<'a, T>);

impl<T: OwnedRow> Future for NextRow<'_, '_, T> {
    type Output = Option<Result<T>>;

    #[inline(always)]
    fn poll(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Self::Output> {
        Pin::new(&mut *self.0).poll_next(cx)
    }
}

impl<T: OwnedRow> Stream for RowStream<'_, T> {
    type Item = Result<T>;

    #[inline(always)]
    fn poll_next(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Option<Result<T>>> {
        if self.page.is_empty() && ready!(self.poll_page(cx)?).is_none() {
            return Poll::Ready(None);
        }
        let Self { page, pages, .. } = &mut *self;
        Poll::Ready(page.pop(|| *pages = Pages(None)))
    }
}
