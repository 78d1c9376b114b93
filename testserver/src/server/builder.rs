//! A server's settings.

use std::fmt;
use std::path::{Path, PathBuf};

use super::TestServer;
use super::script::Script;
use crate::Error;
use crate::state::Login;

/// The names that Cassandra gives when it is told none.
pub(super) const DEFAULT_PLACE: (&str, &str) = ("datacenter1", "rack1");

/// Settings for a [`TestServer`]; see [`TestServer::builder`].
#[derive(Clone, Default)]
#[must_use]
pub struct Builder {
    pub(super) scripts: Vec<Script>,
    pub(super) keyspace: Option<String>,
    pub(super) racks: Vec<Rack>,
    pub(super) port: u16,
    pub(super) shares_port: bool,
    pub(super) auto_snapshot: bool,
    pub(super) login: Option<Login>,
    pub(super) max_protocol_version: Option<u8>,
    /// Whether to use TLS, and then whether clients need a certificate.
    #[cfg(feature = "rustls")]
    pub(super) tls: Option<bool>,
}

#[derive(Clone, Debug)]
pub(super) struct Rack {
    pub(super) datacenter: String,
    pub(super) name: String,
    pub(super) nodes: usize,
}

impl Builder {
    /// Runs a script of CQL before the server listens, after those given earlier. It runs in the
    /// keyspace `test` until it says USE, and may write rows too.
    pub fn schema(mut self, script: impl Into<String>) -> Self {
        self.scripts.push(Script::Text(script.into()));
        self
    }

    /// Like [`schema`](Self::schema), from a file, which errors then name.
    pub fn schema_file(mut self, path: impl AsRef<Path>) -> Self {
        self.scripts.push(Script::File(PathBuf::from(path.as_ref())));
        self
    }

    /// The keyspace that the URL names and scripts start in, in place of `test`. It is created
    /// like `test`, unless a script creates it.
    pub fn keyspace(self, name: impl Into<String>) -> Self {
        Self { keyspace: Some(name.into()), ..self }
    }

    pub(super) fn home(&self) -> &str {
        self.keyspace.as_deref().unwrap_or(super::KEYSPACE)
    }

    /// The number of nodes in `rack1` of `datacenter1`. A server that is given no nodes has one there.
    pub fn nodes(self, count: usize) -> Self {
        self.datacenter(DEFAULT_PLACE.0, count)
    }

    /// The number of nodes in `rack1` of a datacenter.
    pub fn datacenter(self, name: &str, nodes: usize) -> Self {
        self.rack(name, DEFAULT_PLACE.1, nodes)
    }

    /// The number of nodes in a rack. Nodes are numbered from 0, in the order of these calls.
    pub fn rack(mut self, datacenter: &str, name: &str, nodes: usize) -> Self {
        self.racks.retain(|rack| rack.datacenter != datacenter || rack.name != name);
        self.racks.push(Rack { datacenter: datacenter.to_owned(), name: name.to_owned(), nodes });
        self
    }

    /// The port of node 0; the others take the next ones. The default, 0, picks free ports.
    pub fn port(self, port: u16) -> Self {
        Self { port, ..self }
    }

    /// Puts the nodes on one port of 127.0.0.1, 127.0.0.2 and so on, for drivers that read only
    /// `system.peers`. macOS needs an alias for each address but the first.
    pub fn shared_port(self) -> Self {
        Self { shares_port: true, ..self }
    }

    /// Makes clients log in, as `PasswordAuthenticator` does.
    pub fn password(self, user: &str, password: &str) -> Self {
        Self { login: Some(Login { user: user.to_owned(), password: password.to_owned() }), ..self }
    }

    /// The newest protocol version that the nodes speak: 4, or by default 5.
    pub fn max_protocol_version(self, version: u8) -> Self {
        Self { max_protocol_version: Some(version), ..self }
    }

    /// Accepts TLS connections only; see [`TestServer::certificates`].
    #[cfg(feature = "rustls")]
    pub fn tls(self) -> Self {
        Self { tls: self.tls.or(Some(false)), ..self }
    }

    /// Like [`tls`](Self::tls), and clients must show a certificate too.
    #[cfg(feature = "rustls")]
    pub fn mutual_tls(self) -> Self {
        Self { tls: Some(true), ..self }
    }

    /// Starts the server. Every node listens when this returns.
    pub fn start(self) -> Result<TestServer, Error> {
        TestServer::launch(self, None)
    }
}

impl fmt::Debug for Builder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Builder")
            .field("racks", &self.racks)
            .field("port", &self.port)
            .finish_non_exhaustive()
    }
}
