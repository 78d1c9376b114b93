//! What a node's system tables say about the cluster.

use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;

use futures_util::future::BoxFuture;
use helenus_protocol::{Location, Replication, Token};
use rustc_hash::FxHashMap;
use uuid::Uuid;

use crate::connection::Connection;
use crate::deadline::Deadline;
use crate::query::RawPage;
use crate::row::RawRow;
use crate::{Error, ErrorKind, Result};

/// Reads `system.local` or a table of peers. The rest is an address, its stand-in and maybe a port.
macro_rules! node_query {
    ($rest:literal) => {
        concat!("SELECT host_id, data_center, rack, tokens, release_version, ", $rest)
    };
}

#[derive(Default)]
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
    pub(super) fn read(
        connection: &Arc<Connection>,
        deadline: Deadline,
    ) -> BoxFuture<'_, Result<Self>> {
        Box::pin(async move {
            let ask = |texts| ask(connection, texts, deadline);
            let (cluster, local, peers, keyspaces) = tokio::try_join!(
                ask(&["SELECT cluster_name, partitioner FROM system.local WHERE key = 'local'"]),
                ask(&[
                    node_query!("rpc_address, broadcast_address, rpc_port FROM system.local"),
                    node_query!("rpc_address, broadcast_address FROM system.local"),
                ]),
                ask(&[
                    node_query!("native_address, peer, native_port FROM system.peers_v2"),
                    node_query!("rpc_address, peer FROM system.peers"),
                ]),
                ask(&["SELECT keyspace_name, replication FROM system_schema.keyspaces"]),
            )?;
            Self::new(connection, [&cluster, &local, &peers, &keyspaces])
        })
    }

    fn new(
        connection: &Connection,
        [cluster, local, peers, keyspaces]: [&RawPage; 4],
    ) -> Result<Self> {
        let (mut layout, mut has_tokens) = (Self::default(), false);
        if let Some(row) = rows(cluster)?.first() {
            layout.cluster_name = text(row, 0)?.unwrap_or_default().into();
            has_tokens = text(row, 1)?.is_some_and(|class| class.ends_with("Murmur3Partitioner"));
        }
        let asked = connection.address;
        if let Some(row) = rows(local)?.first() {
            layout.nodes.extend(NodeLayout::new(row, Some(asked.ip()), asked.port(), has_tokens)?);
        }
        if layout.nodes.is_empty() {
            return Err(no_local_row(connection));
        }
        for row in &rows(peers)? {
            match NodeLayout::new(row, None, asked.port(), has_tokens)? {
                Some(peer) if layout.nodes.iter().all(|node| node.host_id != peer.host_id) => {
                    layout.nodes.push(peer)
                }
                _ => tracing::warn!(node = %asked, "skipping an incomplete or repeated peer row"),
            }
        }
        for row in &rows(keyspaces)? {
            let options: FxHashMap<&str, &str> = row.get(1)?;
            let name = text(row, 0)?.unwrap_or_default();
            layout.keyspaces.push((name.into(), Replication::from_options(options)));
        }
        Ok(layout)
    }
}

impl NodeLayout {
    /// `None` if the row is incomplete.
    fn new(
        row: &RawRow<'_>,
        default_ip: Option<IpAddr>,
        default_port: u16,
        has_tokens: bool,
    ) -> Result<Option<Self>> {
        let (address, stand_in): (Option<IpAddr>, Option<IpAddr>) = (row.get(5)?, row.get(6)?);
        // A node that listens on every interface may advertise 0.0.0.0.
        let address =
            address.filter(|address| !address.is_unspecified()).or(stand_in).or(default_ip);
        let port: Option<i32> = if row.columns().len() > 7 { row.get(7)? } else { None };
        let port = port.and_then(|port| u16::try_from(port).ok()).unwrap_or(default_port);
        let (Some(host_id), Some(datacenter), Some(rack), Some(address)) =
            (uuid(row, 0)?, text(row, 1)?, text(row, 2)?, address)
        else {
            return Ok(None);
        };
        let tokens: Vec<&str> = if has_tokens { row.get(3)? } else { Vec::new() };
        Ok(Some(Self {
            host_id,
            location: Location { datacenter: datacenter.into(), rack: rack.into() },
            tokens: tokens.iter().filter_map(|token| token.parse().ok()).map(Token).collect(),
            version: text(row, 4)?.unwrap_or_default().into(),
            advertised: SocketAddr::new(address, port),
        }))
    }
}

pub(super) async fn host_id(connection: &Arc<Connection>, deadline: Deadline) -> Result<Uuid> {
    let page = ask(connection, &["SELECT host_id FROM system.local WHERE key = 'local'"], deadline)
        .await?;
    let host_id = rows(&page)?.first().map(|row| uuid(row, 0)).transpose()?;
    host_id.flatten().ok_or_else(|| no_local_row(connection))
}

/// Runs the first of the queries that the node has the table and the columns for. ScyllaDB and
/// Cassandra 3 name no ports.
pub(super) fn ask<'a>(
    connection: &'a Arc<Connection>,
    mut texts: &'a [&'a str],
    deadline: Deadline,
) -> BoxFuture<'a, Result<RawPage>> {
    Box::pin(async move {
        loop {
            match connection.query(texts[0], deadline).await {
                Err(error) if error.kind() == ErrorKind::Invalid && texts.len() > 1 => {
                    texts = &texts[1..]
                }
                result => return result.map_err(|error| error.applied(false)),
            }
        }
    })
}

pub(super) fn rows(page: &RawPage) -> Result<Vec<RawRow<'_>>> {
    page.rows()?.collect()
}

fn text<'a>(row: &RawRow<'a>, column: usize) -> Result<Option<&'a str>> {
    Ok(row.get(column)?)
}

pub(super) fn uuid(row: &RawRow<'_>, column: usize) -> Result<Option<Uuid>> {
    Ok(row.get(column)?)
}

fn no_local_row(connection: &Connection) -> Error {
    Error::new(ErrorKind::Connection, "the node does not describe itself in system.local")
        .at(connection.address)
}
