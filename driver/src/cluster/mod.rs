//! The cluster as a session sees it: its nodes, their connections and their health.

mod agreement;
mod contact;
mod control;
mod events;
mod layout;
mod metrics;
mod node;
mod pool;
mod topology;
mod wait;

use std::sync::{Arc, RwLock};

use tokio::sync::{Notify, broadcast};

pub use events::{ClusterEvent, ClusterEvents};
pub(crate) use metrics::Lane;
pub use metrics::Metrics;
pub use node::Node;
pub(crate) use topology::Topology;

use crate::config::Config;
use crate::request::Admission;
use crate::statement::Statements;
use crate::sync::{read, write};
use crate::tasks::Tasks;

/// Events kept for a listener that is behind.
const EVENT_BACKLOG: usize = 256;

/// What a session's handles and tasks share.
pub(crate) struct Cluster {
    pub(crate) config: Config,
    pub(crate) topology: RwLock<Topology>,
    pub(crate) statements: Statements,
    pub(crate) admission: Admission,
    pub(crate) tasks: Tasks,
    /// Signalled after every attempt to connect to a node, and every change of the topology.
    progress: Notify,
    /// Cuts short the control connection's wait to reconnect.
    hurry_control: Notify,
    /// Signalled when a node cannot be reached, since a contact point may lead to it.
    node_unreachable: Notify,
    events: RwLock<Option<broadcast::Sender<ClusterEvent>>>,
}

impl Cluster {
    pub(crate) fn new(config: Config) -> Arc<Self> {
        Arc::new(Self {
            statements: Statements::new(config.cached_statements),
            config,
            topology: RwLock::default(),
            admission: Admission::default(),
            tasks: Tasks::new(),
            progress: Notify::new(),
            hurry_control: Notify::new(),
            node_unreachable: Notify::new(),
            events: RwLock::new(Some(broadcast::Sender::new(EVENT_BACKLOG))),
        })
    }

    pub(crate) fn nodes(&self) -> Vec<Node> {
        read(&self.topology).nodes.clone()
    }

    /// Ends every task and every stream of events.
    pub(crate) fn shut_down(&self) {
        self.admission.close();
        self.tasks.stop();
        *write(&self.events) = None;
    }
}
