//! Which nodes there are, and which of them hold a token.

use std::sync::{Arc, OnceLock};

use helenus_protocol::{Replication, Ring, Token};
use rustc_hash::FxHashMap;
use uuid::Uuid;

use super::layout::{Layout, NodeLayout};
use super::{Cluster, ClusterEvent, Node};
use crate::connection::Endpoint;
use crate::sync::{lock, write};

#[derive(Default)]
pub(crate) struct Topology {
    pub(crate) cluster_name: String,
    /// In the order of their host ids, and numbered as in `ring`.
    pub(crate) nodes: Vec<Node>,
    pub(crate) ring: Ring,
    keyspaces: FxHashMap<String, Arc<Placement>>,
}

/// The replicas of each range under one strategy, each worked out when first needed.
struct Placement {
    replication: Replication,
    ranges: OnceLock<Box<[OnceLock<Vec<usize>>]>>,
}

/// What the session knows that no system table says.
pub(super) struct Vantage {
    pub(super) datacenter: String,
    /// The contact points that led to each node, which may work where its own address does not.
    pub(super) reached: FxHashMap<Uuid, Endpoint>,
}

impl Topology {
    /// The positions in `nodes` of the replicas of `token`.
    #[inline]
    pub(crate) fn replicas(&self, keyspace: &str, token: Token) -> &[usize] {
        let Some(placement) = self.keyspaces.get(keyspace) else { return &[] };
        let ranges = placement
            .ranges
            .get_or_init(|| self.ring.tokens().iter().map(|_| OnceLock::new()).collect());
        let range = self.ring.range_of(token);
        let Some(replicas) = ranges.get(range) else { return &[] };
        replicas.get_or_init(|| self.ring.range_replicas(range, &placement.replication))
    }
}

impl Cluster {
    /// Takes on a freshly read layout. Nodes that stay keep their connections.
    pub(super) fn adopt(self: &Arc<Self>, mut layout: Layout, vantage: &Vantage) {
        let known = self.nodes();
        layout.nodes.sort_unstable_by_key(|node| node.host_id);
        let nodes: Vec<_> =
            layout.nodes.iter().map(|node| self.node_for(node, &known, vantage)).collect();
        let mut placements = FxHashMap::default();
        let keyspaces = layout.keyspaces.into_iter().map(|(name, replication)| {
            let placement = placements.entry(replication.clone());
            (
                name,
                placement
                    .or_insert_with(|| Arc::new(Placement { replication, ranges: OnceLock::new() }))
                    .clone(),
            )
        });
        let topology = Topology {
            cluster_name: layout.cluster_name,
            nodes: nodes.clone(),
            ring: Ring::new(layout.nodes.into_iter().map(|node| (node.location, node.tokens))),
            keyspaces: keyspaces.collect(),
        };
        *write(&self.topology) = topology;

        let is_among =
            |node: &Node, nodes: &[Node]| nodes.iter().any(|other| Arc::ptr_eq(&node.0, &other.0));
        for gone in known.iter().filter(|node| !is_among(node, &nodes)) {
            gone.0.removed.send_replace(true);
            self.publish(ClusterEvent::Removed(gone.clone()));
        }
        for new in nodes.iter().filter(|node| !is_among(node, &known)) {
            self.publish(ClusterEvent::Added(new.clone()));
            if self.config.balancer.connects_to(new) {
                self.start_pool(new);
            }
        }
        self.progress.notify_waiters();
    }

    fn node_for(&self, layout: &NodeLayout, known: &[Node], vantage: &Vantage) -> Node {
        let NodeLayout { host_id, advertised, .. } = *layout;
        let known = known
            .iter()
            .find(|node| node.host_id() == host_id && node.0.location == layout.location);
        let node = known.cloned().unwrap_or_else(|| {
            let home = (&*vantage.datacenter, self.config.rack.as_deref());
            Node::new(host_id, layout.location.clone(), home, advertised, self.config.connections)
        });
        let own = Endpoint { address: (self.config.translate)(advertised), name: None };
        let mut endpoints: Vec<_> =
            vantage.reached.get(&host_id).cloned().into_iter().chain([own]).collect();
        endpoints.dedup_by_key(|endpoint| endpoint.address);

        let mut status = lock(&node.0.status);
        (status.advertised, status.version) = (advertised, layout.version.clone());
        let moved = std::mem::replace(&mut status.endpoints, endpoints) != status.endpoints;
        drop(status);
        if moved {
            node.0.hurry.notify_waiters();
        }
        node
    }
}
