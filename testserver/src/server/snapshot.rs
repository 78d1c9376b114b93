//! A server's data at one moment, from which others start.

use std::fmt;

use super::builder::Rack;
use super::{Builder, TestServer};
use crate::Error;
use crate::clock::Time;
use crate::engine::Database;

/// The schema, rows, clock and settings of a server, without its faults and requests.
///
/// Taking one copies no data, and neither does starting from one. A suite can keep it in a `static`.
pub struct Snapshot {
    pub(super) database: Database,
    pub(super) time: Time,
    pub(super) builder: Builder,
}

impl TestServer {
    /// The server as it is now. What happens to it later does not reach the snapshot.
    pub fn snapshot(&self) -> Snapshot {
        let state = self.shared.lock();
        let nodes = state.members.cluster().nodes().iter();
        let racks = nodes.map(|node| Rack {
            datacenter: node.datacenter.to_string(),
            name: node.rack.to_string(),
            nodes: 1,
        });
        let builder = Builder { racks: racks.collect(), port: 0, ..self.builder.clone() };
        Snapshot { database: state.database.snapshot(), time: state.time.fork(), builder }
    }
}

impl Snapshot {
    /// A new server on free ports, with all its nodes up. It shares no change with any other.
    pub fn start(&self) -> Result<TestServer, Error> {
        TestServer::launch(self.builder.clone(), Some((self.database.clone(), self.time.fork())))
    }
}

impl fmt::Debug for Snapshot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Snapshot").field("builder", &self.builder).finish_non_exhaustive()
    }
}
