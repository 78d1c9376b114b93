//! `system.local`, `system.peers` and `system.peers_v2`.

use helenus_cql::schema::Schema;

use super::sheet::{Cells, Sheet};
use crate::cluster::{CLUSTER_NAME, Coordinator, Node};

/// The class by which keys become tokens.
pub(crate) const PARTITIONER: &str = "org.apache.cassandra.dht.Murmur3Partitioner";
/// The release of Cassandra that the server answers as.
const RELEASE: &str = "5.0.9";
/// The version of CQL in that release.
pub(crate) const CQL_VERSION: &str = "3.4.7";

pub(super) fn local(sheet: &mut Sheet<'_>, schema: &Schema, node: &Node) {
    let (address, port) = (node.storage_address.ip(), i32::from(node.storage_address.port()));
    add(
        sheet,
        schema,
        node,
        &[
            ("key", &"local"),
            ("bootstrapped", &"COMPLETED"),
            ("broadcast_address", &address),
            ("broadcast_port", &port),
            ("cluster_name", &CLUSTER_NAME),
            ("cql_version", &CQL_VERSION),
            ("gossip_generation", &1),
            ("listen_address", &address),
            ("listen_port", &port),
            ("native_protocol_version", &node.max_version.number().to_string().as_str()),
            ("partitioner", &PARTITIONER),
            ("rpc_port", &i32::from(node.address.port())),
        ],
    );
}

pub(super) fn peers(
    sheet: &mut Sheet<'_>,
    schema: &Schema,
    Coordinator { cluster, node: local }: Coordinator<'_>,
) {
    // The older table has no ports, so it cannot tell apart nodes that share an address.
    let has_ports = sheet.table.column("native_port").is_some();
    let is_peer = |node: &&Node| {
        node.index != local.index && (has_ports || node.address.ip() != local.address.ip())
    };
    for node in cluster.nodes().iter().filter(is_peer) {
        add(
            sheet,
            schema,
            node,
            &[
                ("peer", &node.storage_address.ip()),
                ("peer_port", &i32::from(node.storage_address.port())),
                ("native_address", &node.address.ip()),
                ("native_port", &i32::from(node.address.port())),
            ],
        );
    }
}

fn add(sheet: &mut Sheet<'_>, schema: &Schema, node: &Node, own: &Cells<'_>) {
    let mut tokens: Vec<_> = node.tokens.iter().map(|token| token.0.to_string()).collect();
    tokens.sort_unstable();
    let changes = node.stale_schema.unwrap_or(schema.version());
    let version = uuid::Builder::from_md5_bytes(md5::compute(changes.to_be_bytes()).0).into_uuid();
    sheet.add(&[
        own,
        &[
            ("data_center", &node.datacenter),
            ("host_id", &node.host_id),
            ("rack", &node.rack),
            ("release_version", &RELEASE),
            ("rpc_address", &node.address.ip()),
            ("schema_version", &version),
            ("tokens", &tokens),
        ],
    ]);
}
