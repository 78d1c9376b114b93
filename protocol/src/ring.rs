//! Which nodes hold a token.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::Token;

/// A keyspace's replication strategy.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Replication {
    /// `SimpleStrategy`: this many nodes, in ring order.
    Simple(usize),
    /// `NetworkTopologyStrategy`: this many nodes in each datacenter, spread over its racks.
    NetworkTopology(BTreeMap<String, usize>),
    /// Each node keeps data of its own, or the strategy is not one that this crate knows.
    Local,
}

impl Replication {
    /// Reads the `replication` map of `system_schema.keyspaces`.
    pub fn from_options<'a>(options: impl IntoIterator<Item = (&'a str, &'a str)>) -> Self {
        let (mut class, mut factors) = (None, BTreeMap::new());
        for (key, text) in options {
            // A factor may be written `3/1`: three replicas, of which one is transient.
            if key == "class" {
                class = text.rsplit('.').next();
            } else if let Some(Ok(factor)) = text.split('/').next().map(str::parse) {
                factors.insert(key.into(), factor);
            }
        }
        match class {
            Some("SimpleStrategy") => {
                Self::Simple(*factors.get("replication_factor").unwrap_or(&1))
            }
            Some("NetworkTopologyStrategy") => Self::NetworkTopology(factors),
            _ => Self::Local,
        }
    }

    /// How many replicas it asks for, in all datacenters together.
    pub fn total(&self) -> usize {
        match self {
            Self::Simple(factor) => *factor,
            Self::NetworkTopology(factors) => factors.values().sum(),
            Self::Local => 1,
        }
    }
}

/// Where a node stands.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Location {
    /// Its datacenter.
    pub datacenter: Arc<str>,
    /// Its rack.
    pub rack: Arc<str>,
}

/// The nodes' tokens in order. A node is known by its position in the list that made the ring.
#[derive(Clone, Debug, Default)]
pub struct Ring {
    tokens: Vec<Token>,
    owners: Vec<usize>,
    locations: Vec<Location>,
    datacenters: Vec<Datacenter>,
}

#[derive(Clone, Debug)]
struct Datacenter {
    name: Arc<str>,
    nodes: usize,
    racks: Vec<Arc<str>>,
}

impl Ring {
    /// A ring of these nodes. One without tokens keeps its number and holds nothing.
    pub fn new<T: IntoIterator<Item = Token>>(
        nodes: impl IntoIterator<Item = (Location, T)>,
    ) -> Self {
        let mut ring = Self::default();
        let mut entries = Vec::new();
        for (node, (location, tokens)) in nodes.into_iter().enumerate() {
            let before = entries.len();
            entries.extend(tokens.into_iter().map(|token| (token, node)));
            if entries.len() > before {
                ring.count(&location);
            }
            ring.locations.push(location);
        }
        entries.sort_unstable();
        (ring.tokens, ring.owners) = entries.into_iter().unzip();
        ring
    }

    fn count(&mut self, Location { datacenter: name, rack }: &Location) {
        let Some(known) = self.datacenters.iter_mut().find(|known| known.name == *name) else {
            let racks = vec![rack.clone()];
            return self.datacenters.push(Datacenter { name: name.clone(), nodes: 1, racks });
        };
        known.nodes += 1;
        if !known.racks.contains(rack) {
            known.racks.push(rack.clone());
        }
    }

    /// Every node's tokens, in order. Range `i` ends at token `i` and includes it.
    pub fn tokens(&self) -> &[Token] {
        &self.tokens
    }

    /// The range that holds `token`. Range 0 wraps around the end of the ring.
    #[inline]
    pub fn range_of(&self, token: Token) -> usize {
        let range = self.tokens.partition_point(|&end| end < token);
        if range == self.tokens.len() { 0 } else { range }
    }

    /// The nodes that hold `token`, in ring order.
    pub fn replicas(&self, token: Token, replication: &Replication) -> Vec<usize> {
        self.range_replicas(self.range_of(token), replication)
    }

    /// The nodes that hold a range, in ring order.
    pub fn range_replicas(&self, range: usize, replication: &Replication) -> Vec<usize> {
        let mut quotas = match replication {
            Replication::Local => Vec::new(),
            Replication::Simple(factor) => {
                let nodes = self.datacenters.iter().map(|datacenter| datacenter.nodes).sum();
                vec![Quota { datacenter: None, wanted: (*factor).min(nodes), repeats: usize::MAX }]
            }
            Replication::NetworkTopology(factors) => {
                factors.iter().filter_map(|(name, &factor)| self.quota(name, factor)).collect()
            }
        };
        let mut replicas: Vec<usize> = Vec::new();
        let (before, after) = self.owners.split_at(range.min(self.owners.len()));
        for &node in after.iter().chain(before) {
            quotas.retain(|quota| quota.wanted > 0);
            if quotas.is_empty() {
                break;
            }
            let location = &self.locations[node];
            let quota = quotas.iter_mut().find(|quota| quota.covers(location));
            let Some(quota) = quota.filter(|_| !replicas.contains(&node)) else { continue };
            if replicas.iter().any(|&replica| self.locations[replica] == *location) {
                let Some(repeats) = quota.repeats.checked_sub(1) else { continue };
                quota.repeats = repeats;
            }
            quota.wanted -= 1;
            replicas.push(node);
        }
        replicas
    }

    fn quota<'a>(&self, name: &'a str, factor: usize) -> Option<Quota<'a>> {
        let datacenter = self.datacenters.iter().find(|known| *known.name == *name)?;
        let repeats = factor.saturating_sub(datacenter.racks.len());
        Some(Quota { datacenter: Some(name), wanted: factor.min(datacenter.nodes), repeats })
    }
}

/// The replicas still to be found in a datacenter, or anywhere.
struct Quota<'a> {
    datacenter: Option<&'a str>,
    wanted: usize,
    /// How many of them may stand in a rack that has one already.
    repeats: usize,
}

impl Quota<'_> {
    fn covers(&self, location: &Location) -> bool {
        self.datacenter.is_none_or(|name| name == &*location.datacenter)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn replicas_follow_the_ring_and_spread_over_racks() {
        let places = [("eu", "a"), ("eu", "a"), ("us", "a"), ("eu", "b")];
        let ring = Ring::new(places.into_iter().zip(1..).map(|((datacenter, rack), number)| {
            (Location { datacenter: datacenter.into(), rack: rack.into() }, [Token(number * 10)])
        }));
        assert_eq!(ring.replicas(Token(40), &Replication::Simple(2)), [3, 0]);
        assert_eq!(ring.replicas(Token(41), &Replication::Simple(9)), [0, 1, 2, 3]);
        let topology = |eu| {
            let class = ("class", "org.apache.cassandra.locator.NetworkTopologyStrategy");
            Replication::from_options([class, ("eu", eu), ("us", "3"), ("gone", "1")])
        };
        assert_eq!(ring.replicas(Token(5), &topology("2")), [0, 2, 3]);
        assert_eq!(ring.replicas(Token(5), &topology("3/1")), [0, 1, 2, 3]);
    }
}
