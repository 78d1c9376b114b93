//! What a node's system tables say about the cluster.

use std::collections::BTreeMap;
use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;

use helenus_protocol::{Location, Replication, Token};
use uuid::Uuid;

use crate::connection::Connection;
use crate::deadline::Deadline;
use crate::row::OwnedRow;
use crate::{Error, ErrorKind, Result};

const SHARED_COLUMNS: &str = "host_id, data_center, rack, tokens, release_version";

/// A row of `system.local` or `system.peers`: the shared columns, an address and its stand-in, and
/// a port.
type NodeRow = (
    Option<Uuid>,
    Option<String>,
    Option<String>,
    Vec<String>,
    Option<String>,
    Option<IpAddr>,
    Option<IpAddr>,
    Option<i32>,
);

pub(super) struct Layout {
    pub(super) cluster_name: String,
    /// The node that was asked comes first.
    pub(super) nodes: Vec<NodeLayout>,
    pub(super) keyspaces: Vec<(String, Replication)>,
}

pub(super) struct NodeLayout {
    pub(super) host_id: Uuid,
    pub(super) location: Location,
    /// None under another partitioner than Murmur3, which turns routing by token off.
    pub(super) tokens: Vec<Token>,
    pub(super) version: String,
    pub(super) advertised: SocketAddr,
}

impl Layout {
    pub(super) async fn read(connection: &Arc<Connection>, deadline: Deadline) -> Result<Self> {
        let cluster = "SELECT cluster_name, partitioner FROM system.local WHERE key = 'local'";
        let keyspaces = "SELECT keyspace_name, replication FROM system_schema.keyspaces";
        let (cluster, local, peers, keyspaces) = tokio::try_join!(
            rows::<(Option<String>, Option<String>)>(connection, cluster, deadline),
            node_rows(
                connection,
                [
                    "rpc_address, broadcast_address, rpc_port FROM system.local",
                    "rpc_address, broadcast_address FROM system.local"
                ],
                deadline
            ),
            node_rows(
                connection,
                [
                    "native_address, peer, native_port FROM system.peers_v2",
                    "rpc_address, peer FROM system.peers"
                ],
                deadline
            ),
            rows::<(String, BTreeMap<String, String>)>(connection, keyspaces, deadline),
        )?;
        let (cluster_name, partitioner) = cluster.into_iter().next().unwrap_or_default();
        let has_tokens = partitioner.is_some_and(|class| class.ends_with("Murmur3Partitioner"));
        let port = connection.address.port();
        let local = local.into_iter().find_map(|mut row| {
            row.6.get_or_insert(connection.address.ip());
            NodeLayout::new(row, port, has_tokens)
        });
        let mut nodes = vec![local.ok_or_else(|| no_local_row(connection))?];
        for row in peers {
            match NodeLayout::new(row, port, has_tokens) {
                Some(peer) if nodes.iter().all(|node| node.host_id != peer.host_id) => {
                    nodes.push(peer)
                }
                _ => {
                    tracing::warn!(node = %connection.address, "skipping an incomplete or repeated peer row")
                }
            }
        }
        let replication = |options: BTreeMap<String, String>| {
            Replication::from_options(options.iter().map(|(key, value)| (&**key, &**value)))
        };
        let keyspaces =
            keyspaces.into_iter().map(|(name, options)| (name, replication(options))).collect();
        Ok(Self { cluster_name: cluster_name.unwrap_or_default(), nodes, keyspaces })
    }
}

impl NodeLayout {
    fn new(row: NodeRow, default_port: u16, has_tokens: bool) -> Option<Self> {
        let (host_id, datacenter, rack, tokens, version, address, stand_in, port) = row;
        // A node that listens on every interface may advertise 0.0.0.0.
        let address = address.filter(|address| !address.is_unspecified()).or(stand_in)?;
        let port = port.and_then(|port| u16::try_from(port).ok()).unwrap_or(default_port);
        let tokens = tokens.iter().filter(|_| has_tokens).filter_map(|token| token.parse().ok());
        Some(Self {
            host_id: host_id?,
            location: Location { datacenter: datacenter?.into(), rack: rack?.into() },
            tokens: tokens.map(Token).collect(),
            version: version.unwrap_or_default(),
            advertised: SocketAddr::new(address, port),
        })
    }
}

/// Reads by the first query, or by the second from ScyllaDB and Cassandra 3, which name no ports.
async fn node_rows(
    connection: &Arc<Connection>,
    [modern, old]: [&str; 2],
    deadline: Deadline,
) -> Result<Vec<NodeRow>> {
    match rows(connection, &format!("SELECT {SHARED_COLUMNS}, {modern}"), deadline).await {
        Err(error) if error.kind() == ErrorKind::Invalid => {
            let rows =
                rows(connection, &format!("SELECT {SHARED_COLUMNS}, {old}"), deadline).await?;
            Ok(rows.into_iter().map(|(a, b, c, d, e, f, g)| (a, b, c, d, e, f, g, None)).collect())
        }
        result => result,
    }
}

pub(super) async fn host_id(connection: &Arc<Connection>, deadline: Deadline) -> Result<Uuid> {
    let rows =
        rows(connection, "SELECT host_id FROM system.local WHERE key = 'local'", deadline).await?;
    rows.first().map(|&(host_id,)| host_id).ok_or_else(|| no_local_row(connection))
}

pub(super) async fn rows<T: OwnedRow>(
    connection: &Arc<Connection>,
    text: &str,
    deadline: Deadline,
) -> Result<Vec<T>> {
    connection.query(text, deadline).await.map_err(|error| error.applied(false))?.rows()?.collect()
}

fn no_local_row(connection: &Connection) -> Error {
    Error::new(ErrorKind::Connection, "the node does not describe itself in system.local")
        .at(connection.address)
}
