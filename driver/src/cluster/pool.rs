//! Keeps each node's connections open.

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::futures::Notified;
use tokio::time::{Instant, sleep, timeout};

use super::metrics::Lane;
use super::{Cluster, ClusterEvent, Node, layout};
use crate::connection::{Connection, Endpoint, Owned, Role};
use crate::deadline::{Deadline, backoff};
use crate::sync::{lock, write};
use crate::{Error, ErrorKind, Result};

/// The shortest wait between attempts on a node, even when callers are waiting.
const FIRST_DELAY: Duration = Duration::from_millis(50);

impl Cluster {
    pub(super) fn start_pool(self: &Arc<Self>, node: &Node) {
        lock(&node.0.status).has_pool = true;
        for number in 0..self.config.connections {
            let (cluster, node) = (self.clone(), node.clone());
            self.tasks.spawn(Box::pin(async move {
                let mut removed = node.0.removed.subscribe();
                tokio::select! {
                    () = cluster.keep_lane_open(&node, number) => {}
                    _ = removed.wait_for(|&removed| removed) => {}
                }
            }));
        }
    }

    async fn keep_lane_open(&self, node: &Node, number: usize) {
        let lane = Lane { meter: node.0.meter.clone(), number };
        let mut failures = 0;
        loop {
            let (hurried, started) = (node.0.hurry.notified(), Instant::now());
            match self.connect(node, Some(&lane)).await {
                Ok(connection) => {
                    *write(&node.0.connections[number]) = Some(connection.clone());
                    lane.set_open(true);
                    self.attempt_ended(node, Ok(connection.address));
                    connection.until_retired().await;
                    lane.set_open(false);
                    *write(&node.0.connections[number]) = None;
                    // One that closes as soon as it opens is retried no faster than a refusal.
                    failures = if started.elapsed() > FIRST_DELAY { 0 } else { failures + 1 };
                    if failures > 1 {
                        self.back_off(failures - 2, node.0.hurry.notified()).await;
                    }
                }
                Err(error) => {
                    self.attempt_ended(node, Err(error));
                    self.back_off(failures, hurried).await;
                    failures = failures.saturating_add(1);
                }
            }
        }
    }

    /// Waits longer after each failure, or only the shortest delay once `hurried`.
    pub(super) async fn back_off(&self, failures: u32, hurried: Notified<'_>) {
        let longest = self.config.longest_reconnect_delay;
        let shortest = backoff(FIRST_DELAY, longest, 0);
        let rest = timeout(backoff(FIRST_DELAY, longest, failures), hurried);
        let ((), _) = tokio::join!(sleep(shortest), rest);
    }

    /// A connection to `node` by the first of its endpoints that leads to it.
    pub(crate) async fn connect(&self, node: &Node, lane: Option<&Lane>) -> Result<Owned> {
        let mut first_error = None;
        for endpoint in node.endpoints() {
            match self.connect_at(node, &endpoint, lane).await {
                Ok(connection) => return Ok(connection),
                Err(error) => _ = first_error.get_or_insert(error),
            }
        }
        Err(first_error
            .unwrap_or_else(|| Error::new(ErrorKind::Connection, "the node has no address")))
    }

    async fn connect_at(
        &self,
        node: &Node,
        endpoint: &Endpoint,
        lane: Option<&Lane>,
    ) -> Result<Owned> {
        let deadline = Deadline::after(self.config.connect_timeout);
        let role = Role::Requests(lane.cloned());
        let connection =
            Connection::open(endpoint, role, &self.config, &self.tasks, deadline).await?;
        // Addresses get reused, even by nodes of another cluster.
        if layout::host_id(&connection, deadline).await? != node.host_id() {
            return Err(Error::new(ErrorKind::Connection, "another node has this address now")
                .at(endpoint.address));
        }
        Ok(connection)
    }

    fn attempt_ended(&self, node: &Node, result: Result<std::net::SocketAddr>) {
        let (mut status, is_up) = (lock(&node.0.status), node.is_up());
        let changed = status.announced_up.replace(is_up) != Some(is_up);
        match result {
            Ok(address) => (status.reached, status.reported_down) = (Some(address), false),
            Err(error) => {
                if changed {
                    tracing::warn!(%error, "a node cannot be reached");
                }
                self.node_unreachable.notify_one();
                status.failed_attempts += 1;
                status.last_failure = Some(error);
            }
        }
        drop(status);
        if changed {
            self.publish(if is_up { ClusterEvent::Up } else { ClusterEvent::Down }(node.clone()));
        }
        self.progress.notify_waiters();
    }
}
