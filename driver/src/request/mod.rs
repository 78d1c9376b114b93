//! The way of one logical request: encode, route, send, and go round again if that is safe.
//!
//! The usual way is inlined and allocates nothing. Every other way is a [`Setback`], handled in a
//! boxed future so that the usual one stays small.

mod accept;
mod admission;
mod encode;
mod job;
mod recover;
mod route;
mod span;
mod speculate;
mod timestamp;

use std::future::poll_fn;
use std::sync::{Arc, Mutex};
use std::task::{Poll, Waker};

use helenus_protocol::message::{RequestExtras, SchemaChange};
use smallvec::SmallVec;
use uuid::Uuid;

pub(crate) use admission::Admission;
pub(crate) use job::{Job, Verb, Work};

use crate::buffer::Buffer;
use crate::cluster::Cluster;
use crate::connection::{Connection, InFlight, Refusal, Standing};
use crate::deadline::Deadline;
use crate::query::RawPage;
use crate::statement::{Kind, Statement};
use crate::{Error, Result};

/// The attempts at one request.
struct Execution<'a> {
    cluster: &'a Cluster,
    job: &'a Job<'a>,
    /// One for each run of entries that have the same text.
    statements: SmallVec<[Arc<Statement>; 2]>,
    kind: Kind,
    deadline: Deadline,
    /// One for all attempts, or a late retry could undo a later write.
    timestamp: Option<i64>,
    span: &'a tracing::Span,
    /// The coordinator of the current attempt.
    node: Uuid,
    history: Option<Box<History<'a>>>,
}

/// What only a request that met a setback has.
#[derive(Default)]
struct History<'a> {
    tried: Vec<Uuid>,
    retries: u32,
    prepares: usize,
    may_have_applied: bool,
    /// The connection for the next attempt, where routing must not choose afresh.
    next: Option<(Arc<Connection>, Standing)>,
    /// Whether it has had its turn in a line, and so goes to the front if it must wait again.
    was_called: bool,
    /// The nodes that any speculative copy has been sent to.
    copies: Option<&'a Mutex<Vec<Uuid>>>,
}

/// Why an attempt did not end the request.
enum Setback {
    /// The balancer has no node.
    NoNode,
    /// The connection has no room.
    Full(Arc<Connection>),
    /// The connection closed just as it was chosen.
    Retired,
    /// This one of the statements must be prepared first.
    Unprepared(usize, Arc<Connection>),
    /// The values do not fit this one of the statements, as it was last prepared.
    Misfit(usize, Error),
    /// DDL has succeeded on this coordinator.
    SchemaChanged(Option<Box<SchemaChange>>, Arc<Connection>),
    Failed(Error),
    /// No other attempt could do better.
    Refused(Error),
}

/// Runs a request to its end.
#[inline]
pub(crate) async fn run(cluster: &Cluster, job: &Job<'_>) -> Result<RawPage> {
    let _admitted = cluster.admission.enter()?;
    let span = span::start();
    let mut execution = Execution::new(cluster, job, &span)?;
    let result = match cluster.config.speculate_after {
        Some(delay) if execution.may_speculate() => execution.race(delay).await,
        _ => execution.attempts().await,
    };
    if let Err(error) = &result {
        span::record_error(&span, error);
    }
    result
}

impl<'a> Execution<'a> {
    #[inline]
    fn new(cluster: &'a Cluster, job: &'a Job<'a>, span: &'a tracing::Span) -> Result<Self> {
        let statements: SmallVec<_> = match job.work {
            Work::One(text, _) => std::iter::once(cluster.statements.get(text)).collect(),
            Work::Batch(_, entries) => {
                encode::runs(entries).map(|run| cluster.statements.get(&run[0].text)).collect()
            }
        };
        let kind = job.check(&statements)?;
        let timestamp =
            (kind != Kind::Read).then(|| job.options.timestamp.unwrap_or_else(timestamp::next));
        let deadline = Deadline::after(job.options.timeout.unwrap_or(cluster.config.timeout));
        Ok(Self {
            cluster,
            job,
            statements,
            kind,
            deadline,
            timestamp,
            span,
            node: Uuid::nil(),
            history: None,
        })
    }

    #[inline]
    async fn attempts(&mut self) -> Result<RawPage> {
        loop {
            let setback = match poll_fn(|cx| Poll::Ready(self.start(cx.waker()))).await {
                Ok(in_flight) => match in_flight
                    .await
                    .map_err(Setback::Failed)
                    .and_then(|reply| self.accept(reply))
                {
                    Ok(page) => return Ok(page),
                    Err(setback) => setback,
                },
                Err(setback) => setback,
            };
            if let Some(result) = self.recover(setback).await {
                return result;
            }
        }
    }

    /// Queues one attempt. The values are encoded again for each, so nothing is held in between.
    fn start(&mut self, waker: &Waker) -> Result<InFlight, Setback> {
        if let Some(index) =
            self.statements.iter().position(|statement| statement.needs_preparing())
        {
            return Err(Setback::Unprepared(index, self.route(None)?.0));
        }
        let mut values = Buffer::roomy();
        let first_values = self.encode_values(&mut values)?;
        let (connection, standing) = self.route(Some(&values[first_values..]))?;
        let request = self.request(&values, connection.version);
        if !self.span.is_disabled() {
            self.record_attempt(&connection);
        }
        let no_extras = RequestExtras::default();
        let extras = self.job.options.rare.as_ref().map_or(&no_extras, |rare| &rare.extras);
        connection.send(&request, extras, self.deadline, waker, standing).map_err(|refusal| {
            match refusal {
                Refusal::Full(connection) => Setback::Full(connection),
                Refusal::Retired => Setback::Retired,
            }
        })
    }

    fn is_idempotent(&self) -> bool {
        self.job.options.idempotent.unwrap_or_else(|| match self.job.work {
            Work::One(..) => self.statements[0].effects.is_idempotent,
            Work::Batch(_, entries) => {
                encode::runs(entries).zip(&self.statements).all(|(run, statement)| {
                    run.iter()
                        .all(|entry| entry.idempotent.unwrap_or(statement.effects.is_idempotent))
                })
            }
        })
    }

    fn history(&mut self) -> &mut History<'a> {
        self.history.get_or_insert_default()
    }
}
