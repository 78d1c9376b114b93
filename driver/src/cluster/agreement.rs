//! Waiting until the nodes agree on the schema.

use std::sync::Arc;
use std::time::Duration;

use futures_util::future::BoxFuture;

use super::layout::{ask, rows, uuid};
use super::{Cluster, Node};
use crate::Result;
use crate::connection::Connection;
use crate::deadline::{Deadline, backoff};
use crate::sync::lock;

/// How long to wait for a node that the session does not connect to, such as one in another
/// datacenter. If it died before the session began, no event has said so.
const UNHEARD_PATIENCE: Duration = Duration::from_secs(5);

impl Cluster {
    /// Waits until every node in use has the schema of `coordinator`, which must itself answer.
    /// Nodes that are down are left out: they fetch the schema when they return.
    pub(crate) fn await_schema_agreement<'a>(
        &'a self,
        coordinator: &'a Arc<Connection>,
        deadline: Deadline,
    ) -> BoxFuture<'a, Result<()>> {
        let agreement = async move {
            let (unheard_until, mut looks) =
                (Deadline::after(UNHEARD_PATIENCE.min(deadline.left() / 2)), 0);
            while self.nodes().len() > 1 {
                let lagging = self.lagging_nodes(coordinator, deadline).await?;
                if lagging.iter().all(|node| !node.is_up() && unheard_until.left().is_zero()) {
                    for node in lagging {
                        tracing::warn!(node = %node.address(), "taking a node that keeps an old schema for dead");
                        lock(&node.0.status).reported_down = true;
                    }
                    break;
                }
                tokio::time::sleep(backoff(
                    Duration::from_millis(10),
                    Duration::from_millis(200),
                    looks,
                ))
                .await;
                looks += 1;
            }
            Ok(())
        };
        Box::pin(deadline.bound("the nodes to agree on the schema", agreement))
    }

    async fn lagging_nodes(
        &self,
        coordinator: &Arc<Connection>,
        deadline: Deadline,
    ) -> Result<Vec<Node>> {
        let peers = [
            "SELECT host_id, schema_version FROM system.peers_v2",
            "SELECT host_id, schema_version FROM system.peers",
        ];
        let peers = ask(coordinator, &peers, deadline).await?;
        let own = ask(coordinator, &["SELECT host_id, schema_version FROM system.local"], deadline)
            .await?;
        let own = rows(&own)?.first().map(|row| uuid(row, 1)).transpose()?.flatten();
        let (nodes, mut lagging) = (self.nodes(), Vec::new());
        for row in &rows(&peers)? {
            let (host_id, version) = (uuid(row, 0)?, uuid(row, 1)?);
            if version == own {
                continue;
            }
            let node =
                nodes.iter().find(|node| Some(node.host_id()) == host_id && version.is_some());
            let may_be_alive = |node: &&Node| {
                let status = lock(&node.0.status);
                !status.reported_down && (node.is_up() || !status.has_pool)
            };
            match node.filter(may_be_alive) {
                Some(node) => lagging.push(node.clone()),
                None => tracing::warn!(
                    ?host_id,
                    "leaving a dead or incomplete peer out of schema agreement"
                ),
            }
        }
        Ok(lagging)
    }
}
