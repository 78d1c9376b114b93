//! What a test can do to a node.

use std::fmt;
use std::net::SocketAddr;
use std::sync::Arc;

use helenus_protocol::message::Event;
use uuid::Uuid;

use super::TestServer;
use super::launch::protocol_version;
use crate::Error;
use crate::net::{Listener, Port, Worker};
use crate::state::{Member, Shared};
use crate::statement::PreparedCache;

/// One node of a [`TestServer`]. Each verb has taken effect when it returns, and does nothing to a
/// node that is in that state already.
#[derive(Clone, Copy)]
pub struct TestNode<'a> {
    server: &'a TestServer,
    index: usize,
}

/// A node's place on the network.
pub(super) struct Endpoint {
    address: SocketAddr,
    listener: Option<Listener>,
    /// Held while the node is stopped.
    reserved: Option<Port>,
}

impl Endpoint {
    pub(super) fn listen(
        port: Port,
        worker: &Worker,
        shared: &Arc<Shared>,
        index: usize,
    ) -> Result<Self, Error> {
        Ok(Self {
            address: port.address,
            listener: Some(port.listen(worker, shared, index)?),
            reserved: None,
        })
    }
}

impl TestServer {
    /// The node with this index, counted from 0.
    ///
    /// # Panics
    /// If the server never had such a node.
    #[track_caller]
    pub fn node(&self, index: usize) -> TestNode<'_> {
        let count = self.endpoints().len();
        assert!(index < count, "there is no node {index}: the server has {count}, numbered from 0");
        TestNode { server: self, index }
    }

    /// The nodes that have not left, whether up or down.
    pub fn nodes(&self) -> impl Iterator<Item = TestNode<'_>> {
        let indexes: Vec<_> =
            self.shared.lock().members.cluster().nodes().iter().map(|node| node.index).collect();
        indexes.into_iter().map(|index| TestNode { server: self, index })
    }

    /// Lets a new node join, in the rack of node 0, and tells clients.
    pub fn add_node(&self) -> Result<TestNode<'_>, Error> {
        let first = self.shared.lock().members[0].node.clone();
        self.add_node_in(&first.datacenter, &first.rack)
    }

    /// Like [`add_node`](Self::add_node), in any datacenter and rack.
    pub fn add_node_in(&self, datacenter: &str, rack: &str) -> Result<TestNode<'_>, Error> {
        let mut endpoints = self.endpoints();
        let index = endpoints.len();
        let (port, member) =
            self.builder.new_member(index, (datacenter, rack), Some(endpoints[0].address))?;
        // Under this lock, no connection can look for the node before it is a member.
        let mut state = self.shared.lock();
        let address =
            endpoints.push_mut(Endpoint::listen(port, &self.worker, &self.shared, index)?).address;
        state.members.change(|members| members.push(member));
        state.subscribers.send(&Event::NewNode(address));
        state.subscribers.send(&Event::Up(address));
        Ok(TestNode { server: self, index })
    }
}

impl TestNode<'_> {
    /// Its number, by which [`When::node`](crate::When::node) and requests name it.
    pub fn index(self) -> usize {
        self.index
    }

    /// Where it listens.
    pub fn address(self) -> SocketAddr {
        self.server.endpoints()[self.index].address
    }

    /// Its id in `system.local` and `system.peers`, which survives a restart.
    pub fn host_id(self) -> Uuid {
        self.server.shared.lock().members[self.index].node.host_id
    }

    /// Kills the node: its connections close, its port refuses new ones, and it forgets its prepared
    /// statements. The other nodes tell their clients that it is down.
    pub fn stop(self) {
        self.stop_at(&mut self.server.endpoints()[self.index]);
    }

    /// Starts a stopped node on its old port, with all the data, and tells clients that it is up.
    ///
    /// # Panics
    /// If the node has left, or its port cannot be opened again.
    #[track_caller]
    pub fn start(self) {
        let started = self.start_at(&mut self.server.endpoints()[self.index]);
        if let Err(error) = started {
            panic!("node {} cannot start: {error}", self.index);
        }
    }

    /// [`stop`](Self::stop), then [`start`](Self::start).
    #[track_caller]
    pub fn restart(self) {
        self.stop();
        self.start();
    }

    /// Restarts the node on another, free port, as a pod comes back with a new address and its old id.
    pub fn restart_elsewhere(self) -> Result<(), Error> {
        let endpoint = &mut self.server.endpoints()[self.index];
        let port = Port::bind(SocketAddr::new(endpoint.address.ip(), 0))?;
        self.stop_at(endpoint);
        self.change(Some(Event::NewNode), |member| member.node.address = port.address);
        endpoint.reserved = Some(port);
        self.start_at(endpoint)
    }

    /// Freezes the node with its connections open, as a long pause for garbage collection does. It
    /// counts as a dead replica, but no event tells clients so.
    pub fn pause(self) {
        self.set_paused(true);
    }

    /// Lets a paused node go on, with the requests that have come meanwhile.
    pub fn resume(self) {
        self.set_paused(false);
    }

    /// Takes the node out of the cluster for good, and tells clients. The others take over its data.
    pub fn leave(self) {
        let endpoint = &mut self.server.endpoints()[self.index];
        self.stop_at(endpoint);
        if !self.has_left() {
            self.change(Some(Event::RemovedNode), |member| member.has_left = true);
        }
    }

    /// Makes system tables and events name another address for the node, as behind NAT or Docker.
    pub fn advertise(self, address: SocketAddr) {
        self.change(None, |member| member.node.address = address);
    }

    /// Makes the node forget its prepared statements, and keeps its connections.
    pub fn forget_prepared(self) {
        self.server.shared.lock().members[self.index].prepared = PreparedCache::new();
    }

    /// The newest protocol version for new connections to this node, as in a half-upgraded cluster.
    pub fn set_max_protocol_version(self, version: u8) -> Result<(), Error> {
        let version = protocol_version(version)?;
        self.change(None, |member| member.node.max_version = version);
        Ok(())
    }

    fn stop_at(self, endpoint: &mut Endpoint) {
        let Some(listener) = endpoint.listener.take() else { return };
        listener.close();
        // Should this fail, `start` tries again and says why. Other systems may not refuse a
        // connection to a port that is only bound, but let it time out.
        endpoint.reserved =
            cfg!(target_os = "linux").then(|| Port::bind(endpoint.address).ok()).flatten();
        let schema = self.server.shared.lock().database.schema().version();
        self.change(Some(Event::Down), |member| {
            member.node.stale_schema = Some(schema);
            member.node.is_up = false;
            member.is_paused.send_replace(false);
            member.prepared = PreparedCache::new();
        });
    }

    fn start_at(self, endpoint: &mut Endpoint) -> Result<(), Error> {
        if self.has_left() {
            return Err(Error::new("it has left the cluster; use `add_node` for a new one"));
        }
        if endpoint.listener.is_none() {
            let port = endpoint.reserved.take().map_or_else(|| Port::bind(endpoint.address), Ok)?;
            // Under this lock, no client can find the node listening but down.
            let mut state = self.server.shared.lock();
            *endpoint =
                Endpoint::listen(port, &self.server.worker, &self.server.shared, self.index)?;
            state.change_member(self.index, Some(Event::Up), |member| {
                member.node.is_up = true;
                member.node.stale_schema = None;
            });
        }
        Ok(())
    }

    fn set_paused(self, is_paused: bool) {
        if self.server.endpoints()[self.index].listener.is_some() {
            self.change(None, |member| {
                member.node.is_up = !is_paused;
                member.is_paused.send_replace(is_paused);
            });
        }
    }

    fn has_left(self) -> bool {
        self.server.shared.lock().members[self.index].has_left
    }

    fn change(self, event: Option<fn(SocketAddr) -> Event>, change: impl FnOnce(&mut Member)) {
        self.server.shared.lock().change_member(self.index, event, change);
    }
}

impl fmt::Debug for TestNode<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TestNode")
            .field("index", &self.index)
            .field("address", &self.address())
            .finish()
    }
}
