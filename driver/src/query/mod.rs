//! Statements as values, and the verbs that run them.

mod batch;
mod batch_entry;
mod cursor;
mod lwt;
mod options;
mod page;
mod raw_page;
mod read;
mod report;
mod stream;

use std::borrow::Cow;
use std::fmt;
use std::marker::PhantomData;

pub use batch::Batch;
pub(crate) use batch_entry::{BatchEntry, is_same_text};
pub use cursor::Cursor;
pub use lwt::{Current, Lwt};
pub(crate) use options::{Options, option_methods};
pub use page::Page;
pub(crate) use raw_page::Extent;
pub use raw_page::RawPage;
pub use report::Report;
pub use stream::{Pages, RowStream};

use crate::request::{self, Job, Verb, Work};
use crate::row::AnyRow;
use crate::{Binds, Result, Session};

/// A statement with its values. It is prepared, cached and routed by token without being asked.
///
/// `binds` is `()`, a tuple, or a reference to a struct that derives [`Row`](crate::Row).
///
/// ```
/// # use helenus::{Session, query};
/// # async fn rename(db: &Session, id: i32) -> helenus::Result<()> {
/// query("UPDATE users SET name = ? WHERE id = ?", ("Helenus", id)).execute(db).await?;
/// let (name,): (String,) = query("SELECT name FROM users WHERE id = ?", (id,)).one(db).await?;
/// assert_eq!(name, "Helenus");
/// # Ok(()) }
/// ```
#[inline]
pub fn query<'a, B: Binds>(text: impl Into<Cow<'a, str>>, binds: B) -> Query<'a, B> {
    Query::new(text.into(), binds, Options::default())
}

/// A statement that has not been run. `R` is what is known of its rows at compile time.
///
/// Dropping the future of any verb is safe. A write that was cancelled may still take effect.
#[must_use = "a query does nothing until a verb such as `execute` or `all` is awaited"]
pub struct Query<'a, B, R = AnyRow> {
    pub(crate) text: Cow<'a, str>,
    pub(crate) binds: B,
    pub(crate) options: Options,
    rows: PhantomData<fn() -> R>,
}

/// A statement, however it was made.
pub trait IntoQuery<'a> {
    /// Its values.
    type Binds: Binds;
    /// What is known of its rows.
    type Rows;

    /// The statement.
    fn into_query(self) -> Query<'a, Self::Binds, Self::Rows>;
}

impl<'a, B: Binds, R> IntoQuery<'a> for Query<'a, B, R> {
    type Binds = B;
    type Rows = R;

    #[inline]
    fn into_query(self) -> Self {
        self
    }
}

impl<'a, B, R> Query<'a, B, R> {
    #[inline]
    pub(crate) fn new(text: Cow<'a, str>, binds: B, options: Options) -> Self {
        Self { text, binds, options, rows: PhantomData }
    }

    /// The statement's CQL.
    pub fn text(&self) -> &str {
        &self.text
    }

    option_methods!();

    /// The most rows to fetch at a time. It does not limit how many there are in all.
    #[inline]
    pub fn page_size(mut self, rows: u32) -> Self {
        self.options.page_size = Some(rows);
        self
    }
}

impl<B: Binds + Sync, R> Query<'_, B, R> {
    /// Runs a write or DDL. After DDL it waits until the nodes agree on the schema.
    ///
    /// A statement with a condition is refused before it is sent: use [`Query::lwt`].
    #[inline]
    pub async fn execute(self, db: &Session) -> Result<()> {
        request::run(db.cluster(), &self.job(Verb::Execute)).await?.check_not_rejected()
    }

    /// Runs a write that has a condition, and says whether it was met.
    pub async fn lwt(self, db: &Session) -> Result<Lwt> {
        Lwt::of(&request::run(db.cluster(), &self.job(Verb::Lwt)).await?)
    }

    #[inline]
    pub(crate) fn job(&self, verb: Verb) -> Job<'_> {
        Job::new(Work::One(&self.text, &self.binds), &self.options, verb)
    }
}

impl<B: Clone, R> Clone for Query<'_, B, R> {
    fn clone(&self) -> Self {
        Self::new(self.text.clone(), self.binds.clone(), self.options.clone())
    }
}

/// Shows the text and no values.
impl<B, R> fmt::Debug for Query<'_, B, R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = helenus_cql::without_password(&self.text);
        f.debug_struct("Query").field("text", &text).finish_non_exhaustive()
    }
}
