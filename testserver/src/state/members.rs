//! Every node that a server has had, with what each keeps for itself.

use std::ops::{Index, IndexMut};

use tokio::sync::watch;

use crate::cluster::{Cluster, Coordinator, Node};
use crate::statement::PreparedCache;

/// The nodes by index, and the cluster that they form now.
pub(crate) struct Members {
    all: Vec<Member>,
    cluster: Cluster,
}

pub(crate) struct Member {
    pub(crate) node: Node,
    pub(crate) has_left: bool,
    pub(crate) is_paused: watch::Sender<bool>,
    pub(crate) prepared: PreparedCache,
}

impl Member {
    pub(crate) fn new(node: Node) -> Self {
        Self {
            node,
            has_left: false,
            is_paused: watch::Sender::new(false),
            prepared: PreparedCache::new(),
        }
    }
}

impl Members {
    pub(crate) fn new(all: Vec<Member>) -> Self {
        let nodes = all.iter().filter(|member| !member.has_left).map(|member| member.node.clone());
        Self { cluster: Cluster::new(nodes.collect()), all }
    }

    pub(crate) fn cluster(&self) -> &Cluster {
        &self.cluster
    }

    pub(crate) fn coordinator(&self, index: usize) -> Coordinator<'_> {
        Coordinator { cluster: &self.cluster, node: &self.all[index].node }
    }

    /// Changes nodes in a way that the rest of the cluster sees.
    pub(crate) fn change(&mut self, change: impl FnOnce(&mut Vec<Member>)) {
        change(&mut self.all);
        *self = Self::new(std::mem::take(&mut self.all));
    }
}

impl Index<usize> for Members {
    type Output = Member;

    fn index(&self, index: usize) -> &Member {
        &self.all[index]
    }
}

impl IndexMut<usize> for Members {
    fn index_mut(&mut self, index: usize) -> &mut Member {
        &mut self.all[index]
    }
}
