//! What to do after an attempt that did not end the request.

use std::sync::Arc;

use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use helenus_protocol::message::SchemaChange;

use super::{Execution, Setback};
use crate::connection::{Connection, Standing};
use crate::deadline::timed_out;
use crate::query::RawPage;
use crate::statement::{Kind, Statement};
use crate::value::ValueErrorKind;
use crate::{Error, ErrorKind, Result};

/// How often a request may prepare each of its statements. A node whose cache is too small may
/// forget one again before it is run.
const MOST_PREPARES: usize = 8;

impl Execution<'_> {
    /// The request's result, or `None` to make another attempt.
    pub(super) fn recover(&mut self, setback: Setback) -> BoxFuture<'_, Option<Result<RawPage>>> {
        Box::pin(async move {
            let recovery = match setback {
                Setback::NoNode => self.find_a_node().await,
                Setback::Full(connection) => self.wait_in_line(connection).await,
                Setback::Retired => self.leave_retired().await,
                Setback::Unprepared(index, connection) => self.prepare(index, connection).await,
                Setback::Misfit(index, error) => self.doubt_markers(index, error),
                Setback::Failed(error) => self.retry(error).await,
                Setback::Refused(error) => Err(error),
                Setback::SchemaChanged(change, coordinator) => {
                    return Some(self.spread(change.as_deref(), &coordinator).await);
                }
            };
            self.deadline = self.deadline.renewed();
            let error = match recovery {
                Ok(()) if self.deadline.started < self.deadline.at => return None,
                Ok(()) => timed_out("a node to take the request"),
                Err(error) => error,
            };
            Some(Err(error.applied(self.kind != Kind::Read && self.history().may_have_applied)))
        })
    }

    /// Goes on if that is safe and the policy wants it.
    async fn retry(&mut self, error: Error) -> Result<()> {
        let (is_safe, node) = (!error.may_have_applied() || self.is_idempotent(), self.node);
        if error.node().is_some() {
            self.cluster
                .nodes()
                .iter()
                .filter(|known| known.host_id() == node)
                .for_each(|node| node.count_error());
        }
        let (policy, left) = (&self.cluster.config.retry, self.deadline.left());
        let history = self.history();
        history.may_have_applied |= error.may_have_applied();
        let delay =
            (is_safe && !left.is_zero()).then(|| policy.retry(&error, history.retries)).flatten();
        let Some(delay) = delay.filter(|&delay| delay < left) else { return Err(error) };
        history.retries += 1;
        history.tried.push(node);
        tracing::debug!(parent: self.span, kind = ?error.kind(), ?delay, "retrying");
        if !delay.is_zero() {
            tokio::time::sleep(delay).await;
        }
        Ok(())
    }

    async fn find_a_node(&mut self) -> Result<()> {
        if !self.history().tried.is_empty() {
            self.history().tried.clear();
            return Ok(());
        }
        let had_nodes = self.cluster.nodes().iter().any(|node| node.is_up());
        let waited = match had_nodes {
            true => Err(Error::new(
                ErrorKind::Connection,
                "the load balancer chose none of the nodes that are up",
            )),
            false => {
                self.deadline
                    .bound("a node to be reachable", self.cluster.until_any_node_is_up())
                    .await
            }
        };
        self.node = uuid::Uuid::nil();
        match waited {
            Ok(()) => Ok(()),
            Err(error) => self.retry(error).await,
        }
    }

    async fn wait_in_line(&mut self, connection: Arc<Connection>) -> Result<()> {
        let turn = connection.turn(self.history().was_called).map(Ok);
        let standing = self.deadline.bound("room among the requests in flight", turn).await?;
        self.history().was_called = standing == Standing::Called;
        self.history().next = Some((connection, standing));
        Ok(())
    }

    async fn leave_retired(&mut self) -> Result<()> {
        match self.job.options.rare.as_ref().and_then(|rare| rare.connection.as_ref()) {
            Some(only) => Err(only.close_reason()),
            // Its pool may need a turn to take it out.
            None => {
                tokio::task::yield_now().await;
                Ok(())
            }
        }
    }

    async fn prepare(&mut self, index: usize, connection: Arc<Connection>) -> Result<()> {
        let stale = self.statements[index].clone();
        self.history().prepares += 1;
        if self.history().prepares > MOST_PREPARES * self.statements.len() {
            let cause =
                "the node forgets the statement as soon as it is prepared; is its cache too small?";
            return Err(Error::new(ErrorKind::Server, cause).at(connection.address));
        }
        match self.cluster.statements.prepare(&stale, &connection, self.deadline).await {
            Ok(fresh) => {
                self.replace(&fresh);
                // A first PREPARE went to any node, but only this one is known to need it again.
                self.history().next =
                    stale.prepared.is_some().then_some((connection, Standing::Newcomer));
                Ok(())
            }
            Err(error) => self.retry(error.applied(false)).await,
        }
    }

    /// Types that were prepared earlier may be those of a table that has since been made anew. And
    /// text that cannot be parsed is taken to have markers only once it comes with values.
    fn doubt_markers(&mut self, index: usize, error: Error) -> Result<()> {
        let is_about_types =
            error.value_error().is_some_and(|error| error.kind() == ValueErrorKind::Mismatch);
        let doubted = self.statements[index].clone();
        let is_open_to_doubt = match doubted.prepared {
            Some(_) => self.history().prepares == 0,
            None => !doubted.effects.is_parsed,
        };
        if !(is_about_types && is_open_to_doubt) {
            return Err(error);
        }
        let mut unprepared = Statement::new(doubted.text.clone());
        unprepared.effects.has_markers = true;
        self.replace(&unprepared.into());
        Ok(())
    }

    fn replace(&mut self, fresh: &Arc<Statement>) {
        let same_text = self.statements.iter_mut().filter(|statement| statement.text == fresh.text);
        same_text.for_each(|statement| *statement = fresh.clone());
    }

    async fn spread(
        &self,
        change: Option<&SchemaChange>,
        coordinator: &Arc<Connection>,
    ) -> Result<RawPage> {
        change.inspect(|change| self.cluster.statements.forget(change));
        match self.cluster.await_schema_agreement(coordinator, self.deadline).await {
            Ok(()) => Ok(RawPage::none()),
            Err(error) => {
                Err(error.during("after the coordinator changed the schema").applied(true))
            }
        }
    }
}
