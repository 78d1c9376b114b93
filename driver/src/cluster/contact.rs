//! Finds the cluster through its contact points.

use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use futures_util::future::BoxFuture;
use futures_util::stream::{FuturesUnordered, StreamExt};
use helenus_protocol::message::Event;
use rustc_hash::FxHashMap;
use tokio::sync::mpsc;
use uuid::Uuid;

use super::Cluster;
use super::layout::Layout;
use crate::config::ContactPoint;
use crate::connection::{Connection, Endpoint, Owned, Role};
use crate::deadline::Deadline;
use crate::sync::read;
use crate::{Error, ErrorKind, Result};

/// How long slower nodes may hold up a session that has reached one.
pub(super) const GRACE: Duration = Duration::from_millis(500);

/// Events kept while the layout is being read.
const EVENT_BACKLOG: usize = 4096;

/// A connection that is registered for events.
pub(super) struct Listener {
    pub(super) connection: Owned,
    pub(super) events: mpsc::Receiver<Event>,
}

/// What the contact points led to.
pub(super) struct Contact {
    pub(super) listener: Listener,
    pub(super) layout: Layout,
    pub(super) reached: FxHashMap<Uuid, Endpoint>,
    /// All that the contact points resolved to.
    pub(super) endpoints: Vec<Endpoint>,
    datacenters: Vec<Arc<str>>,
}

impl Cluster {
    /// Resolves and dials every contact point at once.
    pub(super) fn contact(&self) -> BoxFuture<'_, Result<Contact>> {
        Box::pin(async move {
            let (endpoints, mut errors) = self.resolve_contact_points().await;
            let mut waiting: Vec<_> = endpoints.iter().map(|endpoint| endpoint.address).collect();
            let mut probes = self.probe(&endpoints);
            let (mut contact, mut deadline) = (None::<Contact>, Deadline::never());
            while let Ok(Some((endpoint, result))) =
                tokio::time::timeout_at(deadline.at, probes.next()).await
            {
                waiting.retain(|&address| address != endpoint.address);
                match (result, &mut contact) {
                    (Err(error), _) => errors.push(error),
                    (Ok((_, layout)), Some(contact)) => contact.add(endpoint, &layout)?,
                    (Ok((listener, layout)), None) => {
                        contact = Some(Contact::new(endpoint, listener, layout, &endpoints));
                        deadline = Deadline::after(GRACE);
                    }
                }
                if contact
                    .as_ref()
                    .is_some_and(|contact| waiting.iter().all(|&address| contact.knows(address)))
                {
                    break;
                }
            }
            contact.ok_or_else(|| most_telling(errors))
        })
    }

    fn probe<'a>(
        &'a self,
        endpoints: &'a [Endpoint],
    ) -> FuturesUnordered<impl Future<Output = (&'a Endpoint, Result<(Listener, Layout)>)>> {
        endpoints
            .iter()
            .map(|endpoint| async move { (endpoint, self.listen(endpoint).await) })
            .collect()
    }

    /// Dials the contact points that have led to no node so far, and gives the first known node found.
    pub(super) async fn find_behind_contact_points(
        &self,
        reached: &FxHashMap<Uuid, Endpoint>,
    ) -> Option<(Uuid, Endpoint)> {
        let (nodes, (mut endpoints, _)) = (self.nodes(), self.resolve_contact_points().await);
        let known: Vec<_> = nodes
            .iter()
            .flat_map(|node| node.endpoints())
            .map(|endpoint| endpoint.address)
            .collect();
        endpoints.retain(|endpoint| !known.contains(&endpoint.address));
        let mut probes = self.probe(&endpoints);
        while let Some((endpoint, result)) = probes.next().await {
            let found = result.ok().and_then(|(_, layout)| {
                nodes.iter().find(|node| node.host_id() == layout.nodes[0].host_id)
            });
            if let Some(node) =
                found.filter(|node| !node.is_up() || !reached.contains_key(&node.host_id()))
            {
                return Some((node.host_id(), endpoint.clone()));
            }
        }
        None
    }

    /// Opens a control connection and reads the layout through it.
    pub(super) fn listen<'a>(
        &'a self,
        endpoint: &'a Endpoint,
    ) -> BoxFuture<'a, Result<(Listener, Layout)>> {
        Box::pin(async move {
            let deadline = Deadline::after(self.config.connect_timeout);
            let (sender, events) = mpsc::channel(EVENT_BACKLOG);
            let connection = Connection::open(
                endpoint,
                Role::Control(sender),
                &self.config,
                &self.tasks,
                deadline,
            )
            .await?;
            let layout = Layout::read(&connection, deadline).await?;
            let topology = read(&self.topology);
            if !topology.nodes.is_empty() {
                same_cluster(&topology.cluster_name, &layout)
                    .map_err(|error| error.at(endpoint.address))?;
            }
            Ok((Listener { connection, events }, layout))
        })
    }

    async fn resolve_contact_points(&self) -> (Vec<Endpoint>, Vec<Error>) {
        let points = &self.config.contact_points;
        let lookup = |index: usize| async move { (index, self.resolve(&points[index]).await) };
        let mut lookups: FuturesUnordered<_> = (0..points.len()).map(lookup).collect();
        // In the order given, so that the name which TLS expects does not depend on timing.
        let mut results: Vec<_> = points.iter().map(|_| Ok(Vec::new())).collect();
        while let Some((index, result)) = lookups.next().await {
            results[index] = result;
        }
        let (mut endpoints, mut errors) = (Vec::<Endpoint>::new(), Vec::new());
        for result in results {
            for found in result.map_err(|error| errors.push(error)).unwrap_or_default() {
                if endpoints.iter().all(|known| known.address != found.address) {
                    endpoints.push(found);
                }
            }
        }
        (endpoints, errors)
    }

    async fn resolve(&self, ContactPoint { host, port }: &ContactPoint) -> Result<Vec<Endpoint>> {
        let lookup = async {
            let found = match &self.config.resolve {
                Some(resolve) => resolve(host, *port),
                None => tokio::net::lookup_host((&**host, *port)).await.map(Iterator::collect),
            };
            found.map_err(|error| {
                Error::new(ErrorKind::Connection, format_args!("cannot resolve `{host}`: {error}"))
            })
        };
        let addresses = Deadline::after(self.config.connect_timeout)
            .bound(&format!("the address of `{host}`"), lookup)
            .await?;
        let name = host.parse::<IpAddr>().is_err().then(|| host.as_str().into());
        Ok(addresses.into_iter().map(|address| Endpoint { address, name: name.clone() }).collect())
    }
}

impl Contact {
    fn new(endpoint: &Endpoint, listener: Listener, layout: Layout, all: &[Endpoint]) -> Self {
        let (mut reached, mut datacenters) = (FxHashMap::default(), Vec::new());
        for (index, node) in layout.nodes.iter().enumerate() {
            let advertised = all.iter().find(|endpoint| endpoint.address == node.advertised);
            if let Some(endpoint) = if index == 0 { Some(endpoint) } else { advertised } {
                reached.insert(node.host_id, endpoint.clone());
                datacenters.push(node.location.datacenter.clone());
            }
        }
        Self { listener, layout, reached, endpoints: all.into(), datacenters }
    }

    fn add(&mut self, endpoint: &Endpoint, layout: &Layout) -> Result<()> {
        same_cluster(&self.layout.cluster_name, layout)
            .map_err(|error| error.at(endpoint.address))?;
        for node in layout.nodes.iter().take(1) {
            self.reached.entry(node.host_id).or_insert_with(|| endpoint.clone());
            self.datacenters.push(node.location.datacenter.clone());
        }
        Ok(())
    }

    fn knows(&self, address: std::net::SocketAddr) -> bool {
        self.layout.nodes.iter().any(|node| node.advertised == address)
    }

    /// The datacenter that was asked for, if it exists, or else the only one contacted.
    pub(super) fn local_datacenter(
        &self,
        wanted: Option<&str>,
        rack: Option<&str>,
    ) -> Result<String> {
        let list = |names: Vec<&str>| names.join(", ");
        let locations = || self.layout.nodes.iter().map(|node| &node.location);
        let contacted = distinct(&mut self.datacenters.iter().map(|name| &**name));
        let Some(datacenter) =
            wanted.or(contacted.first().copied().filter(|_| contacted.len() == 1))
        else {
            let names = list(contacted);
            return Err(Error::config(format_args!(
                "the contact points are in several datacenters ({names}); choose one with `dc`"
            )));
        };
        let racks = distinct(
            &mut locations().filter(|at| &*at.datacenter == datacenter).map(|at| &*at.rack),
        );
        if racks.is_empty() {
            let names = list(distinct(&mut locations().map(|at| &*at.datacenter)));
            return Err(Error::config(format_args!(
                "there is no datacenter `{datacenter}`; the cluster has {names}"
            )));
        }
        match rack {
            Some(rack) if !racks.contains(&rack) => Err(Error::config(format_args!(
                "there is no rack `{rack}`; `{datacenter}` has {}",
                list(racks)
            ))),
            _ => Ok(datacenter.into()),
        }
    }
}

/// Each name once, in order.
fn distinct<'a>(names: &mut dyn Iterator<Item = &'a str>) -> Vec<&'a str> {
    let mut distinct = Vec::new();
    for name in names {
        if let Err(place) = distinct.binary_search(&name) {
            distinct.insert(place, name);
        }
    }
    distinct
}

fn same_cluster(name: &str, layout: &Layout) -> Result<()> {
    match &layout.cluster_name {
        other if other == name => Ok(()),
        other => Err(Error::config(format_args!(
            "the node belongs to the cluster `{other}`, not `{name}`"
        ))),
    }
}

/// A node that answered says more than one that did not.
fn most_telling(errors: Vec<Error>) -> Error {
    let count = errors.len();
    let is_silence =
        |error: &Error| matches!(error.kind(), ErrorKind::Connection | ErrorKind::Timeout);
    match errors.into_iter().min_by_key(is_silence) {
        Some(error) if count > 1 => {
            error.during(format_args!("all {count} contact addresses failed"))
        }
        Some(error) => error,
        None => Error::new(ErrorKind::Connection, "the contact points have no addresses"),
    }
}
