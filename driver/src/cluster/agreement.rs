//! Waiting until the nodes agree on the schema.

use std::sync::Arc;
use std::time::Duration;

use uuid::Uuid;

use super::Cluster;
use super::layout::rows;
use crate::connection::Connection;
use crate::deadline::{Deadline, backoff};
use crate::sync::lock;
use crate::{ErrorKind, Result};

impl Cluster {
    /// Waits until every node in use has the schema of `coordinator`, which must itself answer.
    /// Nodes that are down are left out: they fetch the schema when they return.
    pub(crate) async fn await_schema_agreement(
        &self,
        coordinator: &Arc<Connection>,
        deadline: Deadline,
    ) -> Result<()> {
        let agreement = async {
            let mut looks = 0;
            while self.nodes().len() > 1 && !self.schemas_agree(coordinator, deadline).await? {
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

    async fn schemas_agree(
        &self,
        coordinator: &Arc<Connection>,
        deadline: Deadline,
    ) -> Result<bool> {
        let versions = async |table: &str| {
            let text = format!("SELECT host_id, schema_version FROM system.{table}");
            rows::<(Option<Uuid>, Option<Uuid>)>(coordinator, &text, deadline).await
        };
        let peers = match versions("peers_v2").await {
            Err(error) if error.kind() == ErrorKind::Invalid => versions("peers").await?,
            result => result?,
        };
        let own = versions("local").await?.first().and_then(|&(_, version)| version);
        let nodes = self.nodes();
        let counts = |host_id| {
            nodes.iter().any(|node| {
                node.host_id() == host_id && node.is_up() && !lock(&node.0.status).reported_down
            })
        };
        Ok(peers.into_iter().all(|peer| match peer {
            (Some(host_id), Some(version)) if counts(host_id) => Some(version) == own,
            (_, version) if version == own => true,
            (host_id, _) => {
                tracing::warn!(?host_id, "leaving a peer out of schema agreement: it is not connected, or its row is incomplete");
                true
            }
        }))
    }
}
