use std::fmt;
use std::net::SocketAddr;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, RwLock};
use std::time::Duration;

use helenus_protocol::Location;
use tokio::sync::{Notify, watch};
use tokio::time::Instant;
use uuid::Uuid;

use super::metrics::{Meter, Metrics};
use crate::Error;
use crate::connection::{Connection, Endpoint};
use crate::sync::{lock, read};

/// A node of the cluster. It is known by its host id, whatever becomes of its address.
#[derive(Clone)]
pub struct Node(pub(super) Arc<NodeState>);

pub(super) struct NodeState {
    host_id: Uuid,
    pub(super) location: Location,
    is_local: bool,
    is_in_local_rack: bool,
    pub(super) meter: Arc<Meter>,
    pub(super) connections: Box<[RwLock<Option<Arc<Connection>>>]>,
    pub(super) status: Mutex<Status>,
    /// Cuts short the wait to reconnect.
    pub(super) hurry: Notify,
    pub(super) removed: watch::Sender<bool>,
}

pub(super) struct Status {
    pub(super) advertised: SocketAddr,
    /// The ways to reach it, best first.
    pub(super) endpoints: Vec<Endpoint>,
    /// The address last connected to.
    pub(super) reached: Option<SocketAddr>,
    pub(super) version: String,
    pub(super) has_pool: bool,
    /// Whether the last event about it, if any, said that it is up.
    pub(super) announced_up: Option<bool>,
    /// Whether other nodes take it for dead.
    pub(super) reported_down: bool,
    pub(super) failed_attempts: u64,
    pub(super) last_failure: Option<Error>,
}

impl Node {
    pub(super) fn new(
        host_id: Uuid,
        location: Location,
        home: (&str, Option<&str>),
        advertised: SocketAddr,
        lanes: usize,
    ) -> Self {
        let is_local = *location.datacenter == *home.0;
        let status = Status {
            advertised,
            endpoints: Vec::new(),
            reached: None,
            version: String::new(),
            has_pool: false,
            announced_up: None,
            reported_down: false,
            failed_attempts: 0,
            last_failure: None,
        };
        Self(Arc::new(NodeState {
            host_id,
            is_local,
            is_in_local_rack: is_local && home.1 == Some(&*location.rack),
            location,
            meter: Meter::new(lanes).into(),
            connections: (0..lanes).map(|_| RwLock::default()).collect(),
            status: Mutex::new(status),
            hurry: Notify::new(),
            removed: watch::Sender::new(false),
        }))
    }

    /// Its id.
    #[inline]
    pub fn host_id(&self) -> Uuid {
        self.0.host_id
    }

    /// The address at which the session reached it, or else the one that it advertises.
    pub fn address(&self) -> SocketAddr {
        let status = lock(&self.0.status);
        status.reached.unwrap_or(status.advertised)
    }

    /// Its datacenter.
    pub fn datacenter(&self) -> &str {
        &self.0.location.datacenter
    }

    /// Its rack.
    pub fn rack(&self) -> &str {
        &self.0.location.rack
    }

    /// The release of Cassandra that it runs.
    pub fn version(&self) -> String {
        lock(&self.0.status).version.clone()
    }

    /// Whether it is in the session's datacenter.
    #[inline]
    pub fn is_local(&self) -> bool {
        self.0.is_local
    }

    /// Whether it is in the session's rack.
    #[inline]
    pub fn is_in_local_rack(&self) -> bool {
        self.0.is_in_local_rack
    }

    /// Whether the session has a connection to it.
    #[inline]
    pub fn is_up(&self) -> bool {
        self.0.meter.open_lanes().next().is_some()
    }

    /// The requests that it has yet to answer, and those waiting to be sent to it.
    #[inline]
    pub fn in_flight(&self) -> usize {
        self.0.meter.in_flight()
    }

    /// Its latencies and errors.
    pub fn metrics(&self) -> Metrics {
        self.0.meter.snapshot()
    }

    /// The requests in a write to it that is about to go out, if more should join them.
    #[inline]
    pub(crate) fn gathered(&self) -> usize {
        self.0.meter.gathered()
    }

    #[inline]
    pub(crate) fn recent_latency(&self, now: Instant) -> Duration {
        self.0.meter.recent_latency(now)
    }

    /// Its least busy connection.
    #[inline]
    pub(crate) fn connection(&self) -> Option<Arc<Connection>> {
        let (lane, _) = self.0.meter.open_lanes().min_by_key(|&(_, load)| load)?;
        read(&self.0.connections[lane]).clone()
    }

    pub(crate) fn count_error(&self) {
        self.0.meter.errors.fetch_add(1, Relaxed);
    }

    pub(crate) fn endpoints(&self) -> Vec<Endpoint> {
        lock(&self.0.status).endpoints.clone()
    }
}

impl PartialEq for Node {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.host_id() == other.host_id()
    }
}

impl Eq for Node {}

impl fmt::Debug for Node {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Node")
            .field("address", &self.address())
            .field("datacenter", &self.datacenter())
            .field("rack", &self.rack())
            .field("is_up", &self.is_up())
            .finish_non_exhaustive()
    }
}
