use std::fmt;

use helenus_protocol::message::BatchKind;
use smallvec::SmallVec;

use super::{BatchEntry, IntoQuery, Lwt, Options, Query, RawPage, is_same_text, option_methods};
use crate::request::{self, Job, Verb, Work};
use crate::{Error, Result, Session};

/// The most writes to make room for before they have turned out to share a text.
const LONGEST_GUESS: usize = 64;

/// Writes that are sent in one request and share one timestamp.
///
/// A batch is for writes that belong together. For speed over many partitions, use
/// [`Session::execute_all`].
#[must_use = "a batch does nothing until `execute` or `lwt` is awaited"]
pub struct Batch<'a> {
    kind: BatchKind,
    entries: Vec<BatchEntry<'a>>,
    options: Options,
    /// An option that was set on one statement, where it could only be ignored.
    misplaced_option: Option<&'static str>,
}

impl<'a> Batch<'a> {
    /// A batch whose writes all take effect in the end, or none does.
    pub fn logged() -> Self {
        Self::new(BatchKind::Logged)
    }

    /// A batch in which only the writes to one partition take effect together.
    pub fn unlogged() -> Self {
        Self::new(BatchKind::Unlogged)
    }

    /// A batch of counter updates.
    pub fn counter() -> Self {
        Self::new(BatchKind::Counter)
    }

    fn new(kind: BatchKind) -> Self {
        Self { kind, entries: Vec::new(), options: Options::default(), misplaced_option: None }
    }

    /// Adds a write. Of its options only `idempotent` may be set; the others go on the batch.
    #[inline]
    pub fn push(mut self, statement: impl IntoQuery<'a, Binds: Send + Sync + 'a>) -> Self {
        self.extend([statement]);
        self
    }

    /// The number of writes.
    pub fn len(&self) -> usize {
        BatchEntry::writes_in(&self.entries)
    }

    /// Whether it has no writes. Executing it then does nothing.
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    option_methods!();

    /// Runs the writes. If one has a condition, the batch is refused unsent: use [`Batch::lwt`].
    pub async fn execute(self, db: &Session) -> Result<()> {
        if self.is_empty() {
            Ok(())
        } else {
            self.run(db, Verb::Execute).await?.check_not_rejected()
        }
    }

    /// Runs the writes if all their conditions are met, and says whether they were.
    pub async fn lwt(self, db: &Session) -> Result<Lwt> {
        Lwt::of(&self.run(db, Verb::Lwt).await?)
    }

    async fn run(&self, db: &Session, verb: Verb) -> Result<RawPage> {
        if let Some(option) = self.misplaced_option {
            return Err(Error::usage(format_args!(
                "{option} is set on a statement in a batch; set it on the batch"
            )));
        }
        if self.len() > usize::from(u16::MAX) {
            return Err(Error::usage(format_args!(
                "a batch holds at most 65535 statements, and this has {}",
                self.len()
            )));
        }
        request::run(
            db.cluster(),
            &Job::new(Work::Batch(self.kind, &self.entries), &self.options, verb),
        )
        .await
    }
}

impl<'a, Q: IntoQuery<'a, Binds: Send + Sync + 'a>> Extend<Q> for Batch<'a> {
    #[inline]
    fn extend<I: IntoIterator<Item = Q>>(&mut self, statements: I) {
        let mut queries = statements.into_iter().map(Q::into_query).peekable();
        while let Some(Query { text, binds, options, .. }) = queries.next() {
            self.misplaced_option = self.misplaced_option.or(options.first_for_whole_request());
            let (mut writes, idempotent) = (SmallVec::from_buf([binds]), options.idempotent);
            let is_alike = |next: &Query<'_, _, _>| {
                is_same_text(&next.text, &text)
                    && next.options.idempotent == idempotent
                    && next.options.first_for_whole_request().is_none()
            };
            while let Some(next) = queries.next_if(is_alike) {
                if !writes.spilled() {
                    writes.reserve_exact(1 + queries.size_hint().0.min(LONGEST_GUESS));
                }
                writes.push(next.binds);
            }
            let (count, writes) = (writes.len(), Box::new(writes));
            self.entries.push(BatchEntry { text, writes, count, idempotent });
        }
    }
}

/// Shows the texts and no values.
impl fmt::Debug for Batch<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ", self.kind)?;
        let texts =
            self.entries.iter().flat_map(|entry| std::iter::repeat_n(&entry.text, entry.count));
        f.debug_list().entries(texts).finish()
    }
}
