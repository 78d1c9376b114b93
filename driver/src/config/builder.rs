use std::fmt;
use std::net::SocketAddr;
use std::time::Duration;

use helenus_protocol::frame::Compression;
use helenus_protocol::{Consistency, Version};

use super::{Config, ContactPoint};
use crate::policy::{Authenticator, LoadBalancer, Password, RetryPolicy};
use crate::{Error, Result, Session};

/// Sets up a [`Session`]. A later setting replaces an earlier one, and a wrong one is reported by
/// [`SessionBuilder::connect`].
#[derive(Default)]
#[must_use]
pub struct SessionBuilder {
    pub(super) config: Config,
    error: Option<Error>,
}

impl SessionBuilder {
    /// Takes every setting that a URL holds:
    /// `cassandra://user:password@host,host:port/keyspace?option=value&option=value`.
    ///
    /// The options are named as the methods here are, with `dc` for the datacenter. Durations are
    /// written as `250ms` or `5s`. `failover=true` chooses
    /// [`Nearest::with_failover`](crate::policy::Nearest::with_failover). TLS is `tls=true`, with
    /// `tls_ca`, `tls_cert` and `tls_key` for PEM files, and `tls_server_name`.
    pub fn url(self, url: impl AsRef<str>) -> Self {
        self.try_set(|config| super::url::apply(url.as_ref(), config))
    }

    /// Adds a host, or `host:port`, through which to find the cluster. The port is 9042 by default.
    pub fn contact_point(self, host: impl fmt::Display) -> Self {
        self.try_set(|config| {
            ContactPoint::parse(&host.to_string()).map(|point| config.contact_points.push(point))
        })
    }

    /// The keyspace of tables that statements name without one. Letter case counts.
    pub fn keyspace(self, name: impl Into<String>) -> Self {
        self.set(|config| config.keyspace = Some(name.into()))
    }

    /// The local datacenter. By default it is that of the contact points, which must then agree.
    pub fn datacenter(self, name: impl Into<String>) -> Self {
        self.set(|config| config.datacenter = Some(name.into()))
    }

    /// The rack of the local datacenter whose replicas to prefer.
    pub fn rack(self, name: impl Into<String>) -> Self {
        self.set(|config| config.rack = Some(name.into()))
    }

    /// Logs in with a password.
    pub fn password(self, user: impl Into<String>, password: impl Into<String>) -> Self {
        self.authenticator(Password { user: user.into(), password: password.into() })
    }

    /// Logs in by another mechanism.
    pub fn authenticator(self, authenticator: impl Authenticator) -> Self {
        self.set(|config| config.authenticator = Some(Box::new(authenticator)))
    }

    /// Encrypts every connection.
    #[cfg(feature = "rustls")]
    pub fn tls(self, tls: crate::Tls) -> Self {
        self.try_set(|config| tls.connector().map(|connector| config.tls = Some(connector)))
    }

    /// The level of statements that set none. The default is `LOCAL_QUORUM`.
    pub fn consistency(self, level: Consistency) -> Self {
        self.set(|config| config.consistency = level)
    }

    /// The level of conditions that set none. The default is `SERIAL`.
    pub fn serial_consistency(self, level: Consistency) -> Self {
        self.set(|config| config.serial_consistency = level)
    }

    /// The time for a request, or for each page of a read, with all its waits and retries. The
    /// default is 12 s.
    pub fn timeout(self, timeout: Duration) -> Self {
        self.set(|config| config.timeout = timeout)
    }

    /// The time for opening a connection, for reading the cluster's layout and for answering a
    /// heartbeat. The default is 5 s.
    pub fn connect_timeout(self, timeout: Duration) -> Self {
        self.set(|config| config.connect_timeout = timeout)
    }

    /// How long a connection may be silent before it is checked. The default is 30 s.
    pub fn heartbeat_interval(self, interval: Duration) -> Self {
        self.set(|config| config.heartbeat_interval = interval)
    }

    /// The longest wait between attempts to reach a node that is down. The default is 30 s.
    pub fn longest_reconnect_delay(self, delay: Duration) -> Self {
        self.set(|config| config.longest_reconnect_delay = delay)
    }

    /// Sends an idempotent request to another node each time this passes without an answer, up to
    /// three copies in all, and takes the first answer. Off by default.
    pub fn speculate_after(self, delay: Duration) -> Self {
        self.set(|config| config.speculate_after = Some(delay))
    }

    /// The rows in a page, for statements that set no size. The default is 5,000.
    pub fn page_size(self, rows: u32) -> Self {
        self.set(|config| config.page_size = rows)
    }

    /// The connections to each node. The default is 1.
    pub fn connections(self, count: usize) -> Self {
        self.set(|config| config.connections = count)
    }

    /// The requests in flight on each connection, beyond which callers wait their turn. The default
    /// is 2,048.
    pub fn max_in_flight(self, count: usize) -> Self {
        self.set(|config| config.max_in_flight = count)
    }

    /// The statements to keep prepared. The default is 4,096.
    pub fn cached_statements(self, count: usize) -> Self {
        self.set(|config| config.cached_statements = count)
    }

    /// Speaks only this version. By default each connection tries v5, then v4.
    pub fn protocol(self, version: Version) -> Self {
        self.set(|config| config.protocol = Some(version))
    }

    /// Compresses messages. Snappy exists only in v4, which it therefore chooses.
    pub fn compression(self, compression: Compression) -> Self {
        self.set(|config| config.compression = Some(compression))
    }

    /// Chooses coordinators in place of [`Nearest`](crate::policy::Nearest).
    pub fn load_balancer(self, balancer: impl LoadBalancer) -> Self {
        self.set(|config| config.balancer = Box::new(balancer))
    }

    /// Decides on retries in place of [`StandardRetry`](crate::policy::StandardRetry).
    pub fn retry_policy(self, policy: impl RetryPolicy) -> Self {
        self.set(|config| config.retry = Box::new(policy))
    }

    /// Maps the address that a node advertises to the one to dial.
    pub fn translate_addresses(
        self,
        translate: impl Fn(SocketAddr) -> SocketAddr + Send + Sync + 'static,
    ) -> Self {
        self.set(|config| config.translate = Box::new(translate))
    }

    /// Finds a contact point's addresses in place of DNS. It is asked again whenever the known nodes
    /// are all lost, and must not block.
    pub fn resolve_with(
        self,
        resolve: impl Fn(&str, u16) -> std::io::Result<Vec<SocketAddr>> + Send + Sync + 'static,
    ) -> Self {
        self.set(|config| config.resolve = Some(Box::new(resolve)))
    }

    /// Connects to the cluster. It needs a tokio runtime with I/O and time enabled, which must run
    /// for as long as the session is used.
    pub async fn connect(self) -> Result<Session> {
        self.error.map_or_else(|| self.config.check(), Err)?;
        Session::start(self.config).await
    }

    fn set(mut self, change: impl FnOnce(&mut Config)) -> Self {
        change(&mut self.config);
        self
    }

    fn try_set(mut self, change: impl FnOnce(&mut Config) -> Result<()>) -> Self {
        self.error = self.error.or(change(&mut self.config).err());
        self
    }
}

/// Shows no password or key.
impl fmt::Debug for SessionBuilder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SessionBuilder")
            .field("contact_points", &self.config.contact_points)
            .field("keyspace", &self.config.keyspace)
            .field("datacenter", &self.config.datacenter)
            .finish_non_exhaustive()
    }
}
