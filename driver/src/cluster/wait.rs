//! Waits for a node to be up.

use std::sync::Arc;
use std::time::Duration;

use tokio::time::timeout;

use super::{Cluster, Node};
use crate::connection::Connection;
use crate::deadline::Deadline;
use crate::sync::lock;
use crate::{Error, ErrorKind, Result};

impl Cluster {
    /// A node that is up, local if possible, with one of its connections.
    pub(crate) async fn any_node(&self, deadline: Deadline) -> Result<(Node, Arc<Connection>)> {
        loop {
            let up = self
                .nodes()
                .into_iter()
                .filter_map(|node| node.connection().map(|connection| (node, connection)));
            if let Some(found) = up.min_by_key(|(node, _)| !node.is_local()) {
                return Ok(found);
            }
            tokio::task::yield_now().await;
            deadline.bound("a node to be reachable", self.until_any_node_is_up()).await?;
        }
    }

    /// Has every node that is down tried again soon, and waits until one is up or all have failed.
    pub(crate) async fn until_any_node_is_up(&self) -> Result<()> {
        let before: Vec<_> = self
            .pooled()
            .map(|node| (node.host_id(), lock(&node.0.status).failed_attempts))
            .collect();
        self.hurry_control.notify_waiters();
        self.pooled().for_each(|node| node.0.hurry.notify_waiters());
        self.until(|| {
            let has_failed = |node: Node| {
                let earlier = before
                    .iter()
                    .find(|(id, _)| *id == node.host_id())
                    .map_or(0, |(_, count)| *count);
                lock(&node.0.status).failed_attempts > earlier
            };
            self.pooled().any(|node| node.is_up()) || self.pooled().all(has_failed)
        })
        .await;
        self.check_any_node_is_up()
    }

    /// Waits for the first attempts, so that routing starts out right. Once one node is up, the
    /// others get only `grace`.
    pub(super) async fn until_first_attempts_end(&self, grace: Duration) -> Result<()> {
        let all_ended = || self.pooled().all(|node| lock(&node.0.status).announced_up.is_some());
        self.until(|| all_ended() || self.pooled().any(|node| node.is_up())).await;
        let _ = timeout(grace, self.until(all_ended)).await;
        self.check_any_node_is_up()
    }

    fn check_any_node_is_up(&self) -> Result<()> {
        if self.pooled().any(|node| node.is_up()) {
            return Ok(());
        }
        let failure = self
            .pooled()
            .find_map(|node| lock(&node.0.status).last_failure.as_ref().map(Error::duplicate));
        let failure = failure
            .unwrap_or_else(|| Error::new(ErrorKind::Connection, "every connection was lost"));
        Err(failure.during("no node can be used"))
    }

    async fn until(&self, done: impl Fn() -> bool) {
        loop {
            let progress = self.progress.notified();
            if done() {
                return;
            }
            progress.await;
        }
    }

    fn pooled(&self) -> impl Iterator<Item = Node> {
        self.nodes().into_iter().filter(|node| lock(&node.0.status).has_pool)
    }
}
