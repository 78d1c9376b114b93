//! The handle by which a test starts, steers and watches a server.

mod builder;
mod inspect;
mod launch;
mod node;
mod script;
mod snapshot;
mod url;

use std::fmt;
use std::net::SocketAddr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

pub use builder::Builder;
use node::Endpoint;
pub use node::TestNode;
pub use snapshot::Snapshot;

use crate::net::Worker;
use crate::state::Shared;
use crate::{Clock, Error, Fault, Requests, Rule, When};

/// The keyspace that every server has.
const KEYSPACE: &str = "test";

/// An Apache Cassandra of one or more nodes, on loopback, inside this process. It stops when dropped.
///
/// It runs on a thread of its own, so it serves tests with any async runtime or none. Every method
/// has taken effect when it returns.
///
/// ```
/// use helenus_testserver::TestServer;
///
/// let server = TestServer::builder().schema("CREATE TABLE users (id int PRIMARY KEY)").start()?;
/// assert_eq!(server.url(), format!("cassandra://{}/test", server.address()));
/// # Ok::<(), helenus_testserver::Error>(())
/// ```
///
/// # Panics
/// If the server itself has panicked, dropping it does too, so that the test fails.
pub struct TestServer {
    /// By node index. Its lock keeps changes to nodes apart, and is taken before the state's.
    endpoints: Mutex<Vec<Endpoint>>,
    worker: Worker,
    shared: Arc<Shared>,
    /// What it was started with, less the scripts.
    builder: Builder,
}

impl TestServer {
    /// One node on a free port, with an empty keyspace `test`.
    pub fn start() -> Result<Self, Error> {
        Self::builder().start()
    }

    /// Settings for a server with a schema, more nodes or a password.
    pub fn builder() -> Builder {
        Builder::default()
    }

    /// Where the first node that has not left listens.
    pub fn address(&self) -> SocketAddr {
        self.nodes().next().unwrap_or(self.node(0)).address()
    }

    /// The clock that judges TTLs, `now()` and write times.
    pub fn clock(&self) -> Clock {
        self.shared.lock().time.clock.clone()
    }

    /// Makes `fault` strike the requests that `when` picks. Of several rules, the first to pick a
    /// request decides.
    pub fn inject(&self, when: When, fault: Fault) -> Rule {
        self.shared.lock().rules.add(when, fault)
    }

    /// Ends every rule.
    pub fn clear_faults(&self) {
        self.shared.lock().rules = Default::default();
    }

    /// The statements that clients have run, without PREPAREs and drivers' metadata queries.
    pub fn requests(&self) -> Requests {
        self.requests_matching(When::any())
    }

    /// The requests that `when` picks, which may be PREPAREs or metadata queries.
    pub fn requests_matching(&self, when: When) -> Requests {
        self.shared.lock().log.matching(when)
    }

    /// Forgets the requests so far.
    pub fn clear_requests(&self) {
        self.shared.lock().log = Default::default();
    }

    /// The files that clients need, if the server uses TLS.
    #[cfg(feature = "rustls")]
    pub fn certificates(&self) -> Option<&crate::Certificates> {
        self.shared.settings.tls.as_ref()
    }

    fn endpoints(&self) -> MutexGuard<'_, Vec<Endpoint>> {
        self.endpoints.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for TestServer {
    fn drop(&mut self) {
        self.worker.stop();
        let panic = self.shared.lock().first_panic.take();
        if let Some(message) = panic.filter(|_| !std::thread::panicking()) {
            panic!("the test server panicked, which is a bug in Helenus: {message}");
        }
    }
}

impl fmt::Debug for TestServer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TestServer").field("nodes", &self.nodes().collect::<Vec<_>>()).finish()
    }
}

#[cfg(test)]
mod tests {
    use std::io::{Read, Write};
    use std::net::{Shutdown, TcpStream};
    use std::panic::{AssertUnwindSafe, catch_unwind};

    use helenus_protocol::frame::Envelope;
    use helenus_protocol::message::{Parameters, Request, RequestExtras, Response};
    use helenus_protocol::{Consistency, ErrorCode, Version};

    use super::*;

    #[test]
    fn a_panic_is_a_server_error_and_fails_the_test() {
        let server =
            TestServer::builder().schema("CREATE TABLE t (k int PRIMARY KEY)").start().unwrap();
        // No test can make a ring without tokens, and a scan of one divides by zero.
        server.shared.lock().change_member(0, None, |member| {
            member.node.tokens.clear();
            member.node.is_up = false;
        });
        let scan = Request::Query {
            text: "SELECT * FROM test.t",
            parameters: Parameters::new(Consistency::One),
        };
        let mut bytes = Vec::new();
        for request in [Request::Startup(vec![("CQL_VERSION", "3.0.0")]), scan, Request::Options] {
            request.encode(Version::V4, 0, &RequestExtras::default(), &mut bytes);
        }
        let mut socket = TcpStream::connect(server.address()).unwrap();
        socket.write_all(&std::mem::take(&mut bytes)).unwrap();
        socket.shutdown(Shutdown::Write).unwrap();
        socket.read_to_end(&mut bytes).unwrap();

        let mut rest = &bytes[..];
        let mut reply = || Response::decode(&Envelope::split_off(&mut rest).unwrap()).unwrap().0;
        assert_eq!(reply(), Response::Ready);
        assert!(matches!(reply(), Response::Error(error) if error.code == ErrorCode::Server));
        assert!(matches!(reply(), Response::Supported(_)));
        assert!(catch_unwind(AssertUnwindSafe(|| drop(server))).is_err());
    }
}
