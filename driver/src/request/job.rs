//! What a verb asks to have run.

use std::sync::Arc;

use helenus_protocol::message::BatchKind;

use crate::query::{BatchEntry, Options};
use crate::row::Columns;
use crate::statement::{Kind, Statement};
use crate::{Binds, Error, ErrorKind, Result};

pub(crate) struct Job<'a> {
    pub(crate) work: Work<'a>,
    pub(crate) options: &'a Options,
    pub(crate) verb: Verb,
    /// In place of the options' own.
    pub(crate) page_size: Option<u32>,
    pub(crate) paging_state: Option<&'a [u8]>,
    /// Sees the encoded values, and may refuse them, before they are sent.
    pub(crate) inspect: Option<&'a Inspector<'a>>,
}

type Inspector<'a> = dyn Fn(&Columns, &[u8]) -> Result<()> + Sync + 'a;

#[derive(Clone, Copy)]
pub(crate) enum Work<'a> {
    One(&'a str, &'a (dyn Binds + Sync)),
    Batch(BatchKind, &'a [BatchEntry<'a>]),
}

/// What the caller will do with the answer.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Verb {
    Execute,
    Read,
    Lwt,
    /// Whatever the statement turns out to need.
    Script,
}

impl<'a> Job<'a> {
    #[inline]
    pub(crate) fn new(work: Work<'a>, options: &'a Options, verb: Verb) -> Self {
        Self { work, options, verb, page_size: None, paging_state: None, inspect: None }
    }

    /// The kind of the whole job, unless its verb or options do not suit it.
    #[inline]
    pub(super) fn check(&self, statements: &[Arc<Statement>]) -> Result<Kind> {
        let kind = match self.work {
            Work::One(..) => statements[0].effects.kind,
            Work::Batch(..) => batch_kind(statements)?,
        };
        let misuse = match (kind, self.verb) {
            _ if [self.options.page_size, self.page_size].contains(&Some(0)) => {
                return Err(Error::new(ErrorKind::BadPage, "a page size must be at least 1"));
            }
            (_, Verb::Script) => return Ok(kind),
            (Kind::Use, _) => {
                "USE would change one connection of many; set the keyspace in the URL, or name it with the table"
            }
            (Kind::Conditional, Verb::Execute | Verb::Read) => {
                "the statement has a condition, whose rejection must not go unseen; use `lwt`"
            }
            (Kind::Conditional, _) if self.options.timestamp.is_some() => {
                "a conditional write takes its timestamp from the server; drop `timestamp`"
            }
            (Kind::Read | Kind::Write | Kind::Schema, Verb::Lwt) => {
                "the statement is no write with an IF, so it has no outcome for `lwt`; use `execute`"
            }
            (Kind::Write | Kind::Schema, Verb::Read) => {
                "the statement returns no rows; use `execute`"
            }
            _ => return Ok(kind),
        };
        Err(Error::usage(misuse))
    }
}

fn batch_kind(statements: &[Arc<Statement>]) -> Result<Kind> {
    statements.iter().try_fold(Kind::Write, |kind, statement| match statement.effects.kind {
        Kind::Write => Ok(kind),
        Kind::Unknown if kind == Kind::Conditional => Ok(kind),
        next @ (Kind::Conditional | Kind::Unknown) => Ok(next),
        _ => Err(Error::usage(format_args!(
            "a batch holds only INSERT, UPDATE and DELETE, not {}",
            statement.effects.operation
        ))),
    })
}
