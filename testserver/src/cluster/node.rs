//! One member of the cluster.

use std::net::SocketAddr;
use std::sync::Arc;

use helenus_protocol::{Token, Version};
use uuid::Uuid;

/// As many as Cassandra's default `num_tokens`.
const TOKENS_PER_NODE: usize = 16;
/// Cassandra's default port between nodes. Nothing listens there; it only tells peers apart.
const FIRST_STORAGE_PORT: u16 = 7000;

/// A node as the system tables describe it.
#[derive(Clone, Debug)]
pub(crate) struct Node {
    /// The number by which a test names the node. It is never reused.
    pub(crate) index: usize,
    pub(crate) host_id: Uuid,
    /// Where clients are told to connect: `rpc_address` and `rpc_port`, `native_address` and
    /// `native_port`.
    pub(crate) address: SocketAddr,
    /// `broadcast_address` and `listen_address` with their ports, `peer` and `peer_port`.
    pub(crate) storage_address: SocketAddr,
    pub(crate) datacenter: Arc<str>,
    pub(crate) rack: Arc<str>,
    pub(crate) tokens: Vec<Token>,
    pub(crate) max_version: Version,
    pub(crate) is_up: bool,
    /// While it is stopped, the version of the schema that it last saw.
    pub(crate) stale_schema: Option<u64>,
}

impl Node {
    /// A live node. Its tokens follow from its index, so a key has the same replicas in every run.
    pub(crate) fn new(index: u8, address: SocketAddr, datacenter: &str, rack: &str) -> Self {
        let mut random = fastrand::Rng::with_seed(u64::from(index));
        let mut tokens: Vec<_> =
            (0..TOKENS_PER_NODE).map(|_| Token(random.i64(i64::MIN + 1..))).collect();
        tokens.sort_unstable();
        Self {
            index: usize::from(index),
            host_id: Uuid::new_v4(),
            address,
            storage_address: SocketAddr::new(address.ip(), FIRST_STORAGE_PORT + u16::from(index)),
            datacenter: datacenter.into(),
            rack: rack.into(),
            tokens,
            max_version: Version::V5,
            is_up: true,
            stale_schema: None,
        }
    }

    /// Whether it stands in `datacenter`, where `None` is any.
    pub(super) fn is_in(&self, datacenter: Option<&str>) -> bool {
        datacenter.is_none_or(|name| name == &*self.datacenter)
    }
}
