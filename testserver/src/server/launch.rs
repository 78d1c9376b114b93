//! From settings to a server that listens.

use std::collections::BTreeMap;
use std::net::{Ipv4Addr, SocketAddr};
use std::sync::{Arc, Mutex};

use helenus_protocol::{Version, quote_identifier, quote_string};

use super::builder::DEFAULT_PLACE;
use super::script::{Script, Source};
use super::{Builder, Endpoint, KEYSPACE, TestServer};
use crate::Error;
use crate::clock::Time;
use crate::cluster::{Cluster, Node};
use crate::engine::Database;
use crate::net::{Port, Worker};
use crate::state::{Member, Members, Settings, Shared, State};

/// Counting those that have left. With a shared port, each takes an address of 127.0.0.x.
const MAX_NODES: u8 = 250;
const MAX_REPLICAS: usize = 3;

impl TestServer {
    /// Starts on the data and time of a snapshot, or else on an empty keyspace `test`.
    pub(super) fn launch(
        mut builder: Builder,
        from: Option<(Database, Time)>,
    ) -> Result<Self, Error> {
        let mut ports: Vec<Port> = Vec::new();
        let mut members = Vec::new();
        for (index, place) in builder.places()?.into_iter().enumerate() {
            let (port, member) =
                builder.new_member(index, place, ports.first().map(|first| first.address))?;
            ports.push(port);
            members.push(member);
        }
        let members = Members::new(members);
        let scripts =
            if from.is_none() { builder.take_scripts(members.cluster())? } else { Vec::new() };
        let (database, time) = from.unwrap_or_else(|| (Database::new(), Time::default()));
        let mut state = State::new(database, time, members);
        scripts.iter().try_for_each(|script| script.run(&mut state, builder.home()))?;
        // What the scripts did is the scene, and no finding of the test's.
        state.database = state.database.snapshot();
        if builder.auto_snapshot {
            state.database.keep_snapshots();
        }

        let shared = Arc::new(Shared { settings: builder.settings()?, state: Mutex::new(state) });
        let worker = Worker::start().map_err(Error::cannot("start the server's thread"))?;
        let listen = |(index, port)| Endpoint::listen(port, &worker, &shared, index);
        let endpoints =
            Mutex::new(ports.into_iter().enumerate().map(listen).collect::<Result<_, _>>()?);
        Ok(Self { endpoints, worker, shared, builder })
    }
}

impl Builder {
    /// The user's scripts, after those that create the server's keyspaces.
    fn take_scripts(&mut self, cluster: &Cluster) -> Result<Vec<Source>, Error> {
        let given: Vec<_> = self.scripts.drain(..).map(Script::load).collect::<Result<_, _>>()?;
        let is_missing =
            |name: &&str| *name != KEYSPACE && !given.iter().any(|it| it.creates(name));
        let names = [KEYSPACE].into_iter().chain(Some(self.home()).filter(is_missing));
        let own = names.map(|name| Script::Text(create_keyspace(name, cluster)).load());
        own.chain(given.into_iter().map(Ok)).collect()
    }

    /// The datacenter and rack of each node.
    fn places(&self) -> Result<Vec<(&str, &str)>, Error> {
        if self.racks.is_empty() {
            return Ok(vec![DEFAULT_PLACE]);
        }
        let places = self
            .racks
            .iter()
            .flat_map(|rack| std::iter::repeat_n((&*rack.datacenter, &*rack.name), rack.nodes));
        let places: Vec<_> = places.take(usize::from(MAX_NODES) + 1).collect();
        match places.len() {
            0 => Err(Error::new("a server needs at least one node")),
            count if count > MAX_NODES.into() => Err(too_many_nodes()),
            _ => Ok(places),
        }
    }

    /// Binds the port of node `index`, given the address of node 0.
    pub(super) fn new_member(
        &self,
        index: usize,
        (datacenter, rack): (&str, &str),
        first: Option<SocketAddr>,
    ) -> Result<(Port, Member), Error> {
        let index = u8::try_from(index).ok().filter(|index| *index < MAX_NODES);
        let index = index.ok_or_else(too_many_nodes)?;
        let address = match first {
            Some(first) if self.shares_port => (shared_port_host(index), first.port()),
            _ if self.port == 0 => (Ipv4Addr::LOCALHOST, 0),
            _ => {
                let too_high = || {
                    Error::new(format!(
                        "port {} leaves no room for node {index}; choose a lower one",
                        self.port
                    ))
                };
                (Ipv4Addr::LOCALHOST, self.port.checked_add(index.into()).ok_or_else(too_high)?)
            }
        };
        let max_version = self.max_protocol_version.map_or(Ok(Version::V5), protocol_version)?;
        let port = Port::bind(address.into())?;
        let node = Node { max_version, ..Node::new(index, port.address, datacenter, rack) };
        Ok((port, Member::new(node)))
    }

    fn settings(&self) -> Result<Settings, Error> {
        Ok(Settings {
            login: self.login.clone(),
            #[cfg(feature = "rustls")]
            tls: self
                .tls
                .map(|is_mutual| crate::Certificates::new(self.hosts(), is_mutual))
                .transpose()?,
        })
    }

    #[cfg(feature = "rustls")]
    fn hosts(&self) -> Vec<String> {
        let addresses = (0..if self.shares_port { MAX_NODES } else { 1 }).map(shared_port_host);
        addresses.map(|address| address.to_string()).chain(["localhost".to_owned()]).collect()
    }
}

fn too_many_nodes() -> Error {
    Error::new(format!("a server can have at most {MAX_NODES} nodes"))
}

fn shared_port_host(index: u8) -> Ipv4Addr {
    Ipv4Addr::new(127, 0, 0, index + 1)
}

pub(super) fn protocol_version(number: u8) -> Result<Version, Error> {
    Version::from_number(number).ok_or_else(|| {
        Error::new(format!("the test server speaks protocol versions 4 and 5, not {number}"))
    })
}

/// One replica for each node of a datacenter, up to three.
fn create_keyspace(name: &str, cluster: &Cluster) -> String {
    let mut sizes = BTreeMap::<&str, usize>::new();
    for node in cluster.nodes() {
        *sizes.entry(&node.datacenter).or_default() += 1;
    }
    let factor = |(name, size): (&str, usize)| {
        format!(", {}: {}", quote_string(name), size.min(MAX_REPLICAS))
    };
    let factors: String = sizes.into_iter().map(factor).collect();
    let name = quote_identifier(name);
    format!(
        "CREATE KEYSPACE {name} WITH replication = {{'class': 'NetworkTopologyStrategy'{factors}}}"
    )
}
