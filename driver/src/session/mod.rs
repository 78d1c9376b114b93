//! The handle on a cluster.

mod bulk;
mod scan;
mod schema;
mod script;
mod trace;

use std::fmt;
use std::sync::Arc;

pub use schema::{ColumnKind, ColumnSchema, IndexSchema, KeyspaceSchema, TableSchema, TypeSchema};
pub(crate) use script::ScriptRunner;
pub use trace::{Trace, TraceEvent};

use crate::Result;
use crate::cluster::{Cluster, ClusterEvents, Node};
use crate::config::{Config, SessionBuilder};
use crate::deadline::Deadline;
use crate::sync::read;

/// Connections to a cluster. Make one and share it: clones are cheap and share everything.
///
/// Dropping the last clone ends its tasks and connections.
#[derive(Clone)]
pub struct Session(Arc<Handle>);

/// Only users hold this, while tasks hold the cluster, so its drop shows that they are done.
struct Handle(Arc<Cluster>);

impl Session {
    /// Connects with the settings of a URL, such as `cassandra://app:secret@host1,host2/keyspace`.
    /// [`SessionBuilder::url`] has the details.
    pub async fn connect(url: impl AsRef<str>) -> Result<Self> {
        Self::builder().url(url).connect().await
    }

    /// The default settings, to be changed.
    pub fn builder() -> SessionBuilder {
        SessionBuilder::default()
    }

    pub(crate) async fn start(config: Config) -> Result<Self> {
        let handle = Handle(Cluster::new(config));
        handle.0.start().await?;
        Ok(Self(handle.into()))
    }

    /// The keyspace of tables that statements name without one.
    pub fn keyspace(&self) -> Option<&str> {
        self.cluster().config.keyspace.as_deref()
    }

    /// The cluster's name.
    pub fn cluster_name(&self) -> String {
        read(&self.cluster().topology).cluster_name.clone()
    }

    /// The cluster's nodes, each with its state and metrics.
    pub fn nodes(&self) -> Vec<Node> {
        self.cluster().nodes()
    }

    /// The nodes that hold a token of a keyspace, in ring order.
    pub fn replicas(&self, keyspace: &str, token: i64) -> Vec<Node> {
        let topology = read(&self.cluster().topology);
        let replicas = topology.replicas(keyspace, helenus_protocol::Token(token));
        replicas.iter().map(|&replica| topology.nodes[replica].clone()).collect()
    }

    /// The changes to nodes and to the schema from now on.
    #[inline]
    pub fn events(&self) -> ClusterEvents {
        self.cluster().subscribe()
    }

    /// Waits, up to the session's timeout, until the nodes in use agree on the schema. DDL does this
    /// by itself; call it after changes that were made elsewhere.
    pub async fn await_schema_agreement(&self) -> Result<()> {
        let cluster = self.cluster();
        let (_admitted, deadline) =
            (cluster.admission.enter()?, Deadline::after(cluster.config.timeout));
        let (_, connection) = cluster.any_node(deadline).await?;
        cluster.await_schema_agreement(&connection, deadline).await
    }

    /// Refuses new requests from every clone, lets those under way end, and returns once every task
    /// and socket is gone. Requests that outlast the session's timeout are cut off. Each page of a read
    /// and each statement of a script is a request, so those end with [`Closed`](crate::ErrorKind::Closed).
    pub async fn close(&self) {
        let cluster = self.cluster();
        cluster.admission.close();
        let _ = tokio::time::timeout(cluster.config.timeout, cluster.admission.drained()).await;
        cluster.shut_down();
        cluster.tasks.ended().await;
    }

    #[inline]
    pub(crate) fn cluster(&self) -> &Cluster {
        &self.0.0
    }
}

impl Drop for Handle {
    fn drop(&mut self) {
        self.0.shut_down();
    }
}

impl fmt::Debug for Session {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Session")
            .field("keyspace", &self.keyspace())
            .field("nodes", &self.nodes())
            .finish()
    }
}
