use std::time::Duration;

use helenus_protocol::Token;
use tokio::time::Instant;
use uuid::Uuid;

use crate::cluster::{Node, Topology};

/// Chooses the coordinator of each attempt.
pub trait LoadBalancer: Send + Sync + 'static {
    /// One of the nodes that `route` offers, or `None` if none will do.
    fn pick<'a>(&self, route: &Route<'a>) -> Option<&'a Node>;

    /// Whether to keep connections to `node`. By default, only in the local datacenter.
    fn connects_to(&self, node: &Node) -> bool {
        node.is_local()
    }
}

/// The nodes that could take an attempt: those that are connected and have not failed this request.
pub struct Route<'a> {
    pub(crate) topology: &'a Topology,
    pub(crate) token: Option<Token>,
    pub(crate) replicas: &'a [usize],
    pub(crate) tried: &'a [Uuid],
    pub(crate) is_conditional: bool,
    pub(crate) now: Instant,
}

impl<'a> Route<'a> {
    /// Those that hold the partition, in ring order. There are none where the statement does not
    /// bind a whole partition key, or the cluster has one node.
    #[inline]
    pub fn replicas(&self) -> impl Iterator<Item = &'a Node> + Clone + use<'a, '_> {
        let nodes = &self.topology.nodes;
        self.replicas.iter().map(|&replica| &nodes[replica]).filter(|node| self.offers(node))
    }

    /// All of them.
    #[inline]
    pub fn nodes(&self) -> impl Iterator<Item = &'a Node> + Clone + use<'a, '_> {
        self.topology.nodes.iter().filter(|node| self.offers(node))
    }

    /// The partition's token, where [`Route::replicas`] were looked up by one.
    pub fn token(&self) -> Option<i64> {
        self.token.map(|token| token.0)
    }

    /// Whether any node of the local datacenter is connected, even one that has failed this request.
    pub fn is_any_local_node_up(&self) -> bool {
        self.topology.nodes.iter().any(|node| node.is_local() && node.is_up())
    }

    /// Whether the statement has a condition.
    pub fn is_conditional(&self) -> bool {
        self.is_conditional
    }

    #[inline]
    fn offers(&self, node: &Node) -> bool {
        node.is_up() && !self.tried.contains(&node.host_id())
    }
}

/// The default balancer: a replica in the local rack, then in the local datacenter, then any local
/// node.
///
/// It draws two candidates and avoids the slow or the busier one. Small requests that are made at
/// one moment share a quick replica where they can, and so a system call. Conditional writes go to
/// replicas in ring order instead, so that rivals queue on one coordinator and do not collide.
#[derive(Clone, Copy, Debug, Default)]
pub struct Nearest {
    failover: bool,
}

/// Latencies closer than this are noise.
const NOTICEABLE: Duration = Duration::from_millis(5);
/// A node in the local rack is left only for one with this many fewer requests in flight.
const RACK_ADVANTAGE: usize = 128;

impl Nearest {
    /// Also uses other datacenters, when no local node is left. `LOCAL_` levels then count replicas
    /// there, so a read may miss a write that was acknowledged here.
    pub fn with_failover() -> Self {
        Self { failover: true }
    }
}

impl LoadBalancer for Nearest {
    #[inline]
    fn pick<'a>(&self, route: &Route<'a>) -> Option<&'a Node> {
        if let [only] = &route.topology.nodes[..]
            && only.is_local()
        {
            return route.offers(only).then_some(only);
        }
        nearest_among(route, true).or_else(|| {
            let may_leave = self.failover && !route.is_any_local_node_up();
            may_leave.then(|| nearest_among(route, false)).flatten()
        })
    }

    fn connects_to(&self, node: &Node) -> bool {
        self.failover || node.is_local()
    }
}

#[inline(never)]
fn nearest_among<'a>(route: &Route<'a>, local: bool) -> Option<&'a Node> {
    let is_there = move |node: &&Node| node.is_local() == local;
    let mut replicas = route.replicas().filter(is_there);
    let replica =
        if route.is_conditional { replicas.next() } else { better_of_two(replicas, route.now) };
    replica.or_else(|| better_of_two(route.nodes().filter(is_there), route.now))
}

#[inline]
fn better_of_two<'a>(
    nodes: impl Iterator<Item = &'a Node> + Clone,
    now: Instant,
) -> Option<&'a Node> {
    let first = gathering_or_any(nodes.clone().filter(|node| node.is_in_local_rack()))
        .or_else(|| gathering_or_any(nodes.clone()))?;
    let Some(second) = any(nodes.filter(|&node| node != first)) else { return Some(first) };
    let (first_latency, second_latency) = (first.recent_latency(now), second.recent_latency(now));
    let is_slower = |one: Duration, other: Duration| one > 2 * other + NOTICEABLE;
    let advantage =
        usize::from(first.is_in_local_rack() && !second.is_in_local_rack()) * RACK_ADVANTAGE;
    let is_busier = first.in_flight() > second.in_flight() + advantage + first.gathered();
    let switch = is_slower(first_latency, second_latency)
        || (is_busier && !is_slower(second_latency, first_latency));
    Some(if switch { second } else { first })
}

#[inline]
fn gathering_or_any<'a>(nodes: impl Iterator<Item = &'a Node> + Clone) -> Option<&'a Node> {
    nodes.clone().find(|node| node.gathered() > 0).or_else(|| any(nodes))
}

#[inline]
fn any<'a>(mut nodes: impl Iterator<Item = &'a Node> + Clone) -> Option<&'a Node> {
    match nodes.clone().count() {
        0 | 1 => nodes.next(),
        count => nodes.nth(fastrand::usize(..count)),
    }
}
