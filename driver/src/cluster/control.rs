//! The control connection, which follows the cluster's changes and moves on when its node fails.

use std::collections::VecDeque;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use futures_util::future::BoxFuture;
use helenus_protocol::message::{Event, SchemaTarget};
use tokio::time::{Instant, sleep_until};
use uuid::Uuid;

use super::contact::{Contact, GRACE, Listener};
use super::layout::Layout;
use super::topology::Vantage;
use super::{Cluster, ClusterEvent, Node};
use crate::connection::{Connection, Endpoint};
use crate::deadline::Deadline;
use crate::sync::lock;
use crate::{Error, Result};

/// Events are not guaranteed, so the layout is read again this often.
const REFRESH_INTERVAL: Duration = Duration::from_secs(60);
/// A node may announce a change just before its system tables show it.
const SECOND_LOOK: Duration = Duration::from_secs(1);

struct Control {
    cluster: Arc<Cluster>,
    vantage: Vantage,
}

impl Cluster {
    /// Finds the nodes, connects to them and keeps following them.
    pub(crate) fn start(self: &Arc<Self>) -> BoxFuture<'_, Result<()>> {
        Box::pin(async move {
            let contact = self.contact().await?;
            let datacenter = contact
                .local_datacenter(self.config.datacenter.as_deref(), self.config.rack.as_deref())?;
            let Contact { listener, layout, reached, .. } = contact;
            let vantage = Vantage { datacenter, reached };
            self.adopt(layout, &vantage);
            self.tasks.spawn(Box::pin(Control { cluster: self.clone(), vantage }.run(listener)));
            self.until_first_attempts_end(GRACE).await
        })
    }
}

impl Control {
    async fn run(mut self, mut listener: Listener) {
        loop {
            let (started, failed) = (Instant::now(), listener.connection.address);
            let mut next_refresh = started + REFRESH_INTERVAL;
            let error = loop {
                let (host_id, endpoint) = tokio::select! {
                    error = self.follow(&mut listener, next_refresh) => break error,
                    found = self.find_another_way() => found,
                };
                self.vantage.reached.insert(host_id, endpoint);
                // `follow` may have been waiting for its second look.
                next_refresh = Instant::now() + SECOND_LOOK;
                if let Err(error) = self.refresh(&listener.connection).await {
                    break error;
                }
            };
            drop(listener);
            tracing::debug!(%error, "the control connection was lost");
            // One that fails at once must not be reopened in a tight loop.
            sleep_until(started + Duration::from_millis(50)).await;
            listener = self.reconnect(failed).await;
            self.cluster.statements.forget_all();
            self.cluster.publish(ClusterEvent::Missed);
        }
    }

    async fn follow(
        &self,
        Listener { connection, events }: &mut Listener,
        mut next_refresh: Instant,
    ) -> Error {
        loop {
            let mut batch = Vec::new();
            tokio::select! {
                count = events.recv_many(&mut batch, usize::MAX) => if count == 0 {
                    return connection.close_reason();
                },
                () = connection.until_retired() => return connection.close_reason(),
                () = sleep_until(next_refresh) => {}
            }
            let is_due = batch.is_empty();
            let changes = batch.into_iter().filter(|event| self.changes_layout(event)).count();
            if is_due || changes > 0 {
                if let Err(error) = self.refresh(connection).await {
                    return error;
                }
                next_refresh = Instant::now() + if is_due { REFRESH_INTERVAL } else { SECOND_LOOK };
            }
        }
    }

    async fn refresh(&self, connection: &Arc<Connection>) -> Result<()> {
        let layout =
            Layout::read(connection, Deadline::after(self.cluster.config.connect_timeout)).await?;
        self.cluster.adopt(layout, &self.vantage);
        Ok(())
    }

    /// A node behind NAT whose contact point was down at first has no working address until this.
    async fn find_another_way(&self) -> (Uuid, Endpoint) {
        loop {
            self.cluster.node_unreachable.notified().await;
            if let Some(found) =
                self.cluster.find_behind_contact_points(&self.vantage.reached).await
            {
                return found;
            }
        }
    }

    /// Acts on an event, and says whether the layout must be read again.
    fn changes_layout(&self, event: &Event) -> bool {
        match event {
            Event::Schema(change) => {
                self.cluster.statements.forget(change);
                self.cluster.publish(ClusterEvent::Schema(change.clone()));
                change.target == SchemaTarget::Keyspace
            }
            Event::Up(address) | Event::Down(address) => {
                let is_down = matches!(event, Event::Down(_));
                let Some(node) = self.node_at(*address) else { return !is_down };
                lock(&node.0.status).reported_down = is_down;
                if !is_down {
                    node.0.hurry.notify_waiters();
                }
                false
            }
            Event::NewNode(_) | Event::RemovedNode(_) | Event::MovedNode(_) => true,
        }
    }

    fn node_at(&self, advertised: SocketAddr) -> Option<Node> {
        self.cluster.nodes().into_iter().find(|node| lock(&node.0.status).advertised == advertised)
    }

    async fn reconnect(&mut self, failed: SocketAddr) -> Listener {
        let cluster = self.cluster.clone();
        let mut failures = 0;
        loop {
            let hurried = cluster.hurry_control.notified();
            if let Some((listener, layout)) = self.find_node(failed).await {
                cluster.adopt(layout, &self.vantage);
                // Nodes may have come back while nobody was listening.
                for node in cluster.nodes() {
                    lock(&node.0.status).reported_down = false;
                    node.0.hurry.notify_waiters();
                }
                return listener;
            }
            cluster.back_off(failures, hurried).await;
            failures = failures.saturating_add(1);
        }
    }

    /// Tries the nodes that are up, then the contact names, resolved afresh, then all other nodes.
    async fn find_node(&mut self, failed: SocketAddr) -> Option<(Listener, Layout)> {
        let mut nodes = self.cluster.nodes();
        fastrand::shuffle(&mut nodes);
        let (mut up, mut others) = (VecDeque::new(), VecDeque::new());
        for node in nodes {
            let list = if node.is_up() && node.address() != failed { &mut up } else { &mut others };
            if node.is_local() { list.push_front(node) } else { list.push_back(node) }
        }
        if let Some(found) = self.listen_to_any(up).await {
            return Some(found);
        }
        if let Ok(contact) = self.cluster.contact().await {
            // Contact points that are still down lead where they did.
            self.vantage.reached.retain(|_, endpoint| contact.endpoints.contains(endpoint));
            self.vantage.reached.extend(contact.reached);
            return Some((contact.listener, contact.layout));
        }
        self.listen_to_any(others).await
    }

    async fn listen_to_any(&self, nodes: VecDeque<Node>) -> Option<(Listener, Layout)> {
        for node in &nodes {
            for endpoint in node.endpoints() {
                // Two clusters may share a name, so the node must be the one that was expected.
                match self.cluster.listen(&endpoint).await {
                    Ok(found) if found.1.nodes[0].host_id == node.host_id() => return Some(found),
                    _ => {}
                }
            }
        }
        None
    }
}

/// The task is dropped with its runtime, and then callers must get errors, not wait for a pool.
impl Drop for Control {
    fn drop(&mut self) {
        self.cluster.shut_down();
    }
}
