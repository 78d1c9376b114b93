//! Racing copies of a request on several nodes.

use std::sync::Mutex;
use std::time::Duration;

use futures_util::future::BoxFuture;
use futures_util::stream::{FuturesUnordered, StreamExt};
use uuid::Uuid;

use super::{Execution, History};
use crate::query::RawPage;
use crate::statement::Kind;
use crate::sync::lock;
use crate::{ErrorKind, Result};

const MOST_COPIES: usize = 3;

impl Execution<'_> {
    /// A statement that is not yet prepared is not yet known to be idempotent, unless it is a read.
    pub(super) fn may_speculate(&self) -> bool {
        self.is_idempotent() && self.kind != Kind::Conditional
    }

    /// The first success, or the error of the last copy to fail. Each copy retries on its own.
    pub(super) fn race(&self, delay: Duration) -> BoxFuture<'_, Result<RawPage>> {
        Box::pin(async move {
            let in_use = Mutex::new(Vec::new());
            let mut copies = FuturesUnordered::new();
            copies.push(self.copy(&in_use));
            let (mut started, mut may_have_applied) = (1, false);
            loop {
                tokio::select! {
                    Some(result) = copies.next() => {
                        let error = match result {
                            Ok(page) => return Ok(page),
                            Err(error) => error,
                        };
                        may_have_applied |= error.may_have_applied();
                        let is_the_nodes_fault = matches!(
                            error.kind(),
                            ErrorKind::Connection | ErrorKind::Timeout | ErrorKind::Unavailable | ErrorKind::Overloaded | ErrorKind::Server
                        );
                        if copies.is_empty() || !is_the_nodes_fault {
                            let still_running = !copies.is_empty() && self.kind != Kind::Read;
                            return Err(error.applied(may_have_applied || still_running));
                        }
                    }
                    () = tokio::time::sleep(delay), if started < MOST_COPIES => {
                        started += 1;
                        let nodes = self.cluster.nodes();
                        if nodes.iter().any(|node| node.is_up() && !lock(&in_use).contains(&node.host_id())) {
                            copies.push(self.copy(&in_use));
                        }
                    }
                }
            }
        })
    }

    async fn copy(&self, in_use: &Mutex<Vec<Uuid>>) -> Result<RawPage> {
        let history =
            History { tried: lock(in_use).clone(), copies: Some(in_use), ..History::default() };
        let mut copy = Execution {
            statements: self.statements.clone(),
            deadline: self.deadline.renewed(),
            history: Some(history.into()),
            ..*self
        };
        copy.attempts().await
    }
}
