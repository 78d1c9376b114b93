//! Waiting until the nodes agree on the schema.

use std::sync::Arc;
use std::time::Duration;

use uuid::Uuid;

use super::layout::rows;
use super::{Cluster, Node};
use crate::connection::Connection;
use crate::deadline::{Deadline, backoff};
use crate::sync::lock;
use crate::{ErrorKind, Result};

/// How long to wait for a node that the session does not connect to, such as one in another
/// datacenter. If it died before the session began, no event has said so.
const UNHEARD_PATIENCE: Duration = Duration::from_secs(5);

impl Cluster {
    /// Waits until every node in use has the schema of `coordinator`, which must itself answer.
    /// Nodes that are down are left out: they fetch the schema when they return.
    pub(crate) async fn await_schema_agreement(
        &self,
        coordinator: &Arc<Connection>,
        deadline: Deadline,
    ) -> Result<()> {
        let agreement = async {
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
        deadline.bound("the nodes to agree on the schema", agreement).await
    }

    async fn lagging_nodes(
        &self,
        coordinator: &Arc<Connection>,
        deadline: Deadline,
    ) -> Result<Vec<Node>> {
        let versions = async |table: &str| {
            let text = format!("SELECT host_id, schema_version FROM system.{table}");
            rows::<(Option<Uuid>, Option<Uuid>)>(coordinator, &text, deadline).await
        };
        let peers = match versions("peers_v2").await {
            Err(error) if error.kind() == ErrorKind::Invalid => versions("peers").await?,
            result => result?,
        };
        let own = versions("local").await?.first().and_then(|&(_, version)| version);
        let (nodes, mut lagging) = (self.nodes(), Vec::new());
        for (host_id, version) in peers.into_iter().filter(|&(_, version)| version != own) {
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
