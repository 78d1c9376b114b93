//! The nodes of a test cluster, and what their liveness allows.

mod availability;
mod node;

use std::sync::OnceLock;

use helenus_protocol::{Location, Ring};

pub(crate) use availability::{Access, Coordinator};
pub(crate) use node::Node;

/// The name that every node reports in `system.local`.
pub(crate) const CLUSTER_NAME: &str = "Test Cluster";

/// The nodes at one moment. A change of topology or liveness makes a new `Cluster`.
#[derive(Debug)]
pub(crate) struct Cluster {
    nodes: Vec<Node>,
    is_all_up: bool,
    /// Built on first use: most tests never stop a node.
    ring: OnceLock<Ring>,
}

impl Cluster {
    pub(crate) fn new(nodes: Vec<Node>) -> Self {
        Self { is_all_up: nodes.iter().all(|node| node.is_up), nodes, ring: OnceLock::new() }
    }

    /// The members, up or down, in the order in which they joined.
    pub(crate) fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    /// The ring, which knows a node by its position in [`nodes`](Self::nodes).
    pub(crate) fn ring(&self) -> &Ring {
        self.ring.get_or_init(|| {
            Ring::new(self.nodes.iter().map(|node| {
                let location =
                    Location { datacenter: node.datacenter.clone(), rack: node.rack.clone() };
                (location, node.tokens.iter().copied())
            }))
        })
    }
}
