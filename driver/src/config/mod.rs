//! A session's settings, from the builder or a URL.

mod builder;
mod url;

use std::net::SocketAddr;
use std::time::Duration;

use helenus_protocol::frame::Compression;
use helenus_protocol::{Consistency, Version};

pub use builder::SessionBuilder;

use crate::connection::MOST_HELD;
use crate::policy::{Authenticator, LoadBalancer, Nearest, RetryPolicy, StandardRetry};
use crate::{Error, Result};

#[cfg(feature = "rustls")]
use crate::connection::tls::Connector;
#[cfg(not(feature = "rustls"))]
use std::convert::Infallible as Connector;

const DEFAULT_PORT: u16 = 9042;

pub(crate) struct Config {
    pub(crate) contact_points: Vec<ContactPoint>,
    pub(crate) keyspace: Option<String>,
    pub(crate) datacenter: Option<String>,
    pub(crate) rack: Option<String>,
    pub(crate) consistency: Consistency,
    pub(crate) serial_consistency: Consistency,
    pub(crate) timeout: Duration,
    pub(crate) connect_timeout: Duration,
    pub(crate) heartbeat_interval: Duration,
    pub(crate) longest_reconnect_delay: Duration,
    pub(crate) speculate_after: Option<Duration>,
    pub(crate) page_size: u32,
    pub(crate) connections: usize,
    pub(crate) max_in_flight: usize,
    pub(crate) cached_statements: usize,
    pub(crate) protocol: Option<Version>,
    pub(crate) compression: Option<Compression>,
    pub(crate) tls: Option<Connector>,
    pub(crate) authenticator: Option<Box<dyn Authenticator>>,
    pub(crate) balancer: Box<dyn LoadBalancer>,
    pub(crate) retry: Box<dyn RetryPolicy>,
    pub(crate) translate: Box<dyn Fn(SocketAddr) -> SocketAddr + Send + Sync>,
    pub(crate) resolve: Option<Box<Resolver>>,
}

type Resolver = dyn Fn(&str, u16) -> std::io::Result<Vec<SocketAddr>> + Send + Sync;

impl Default for Config {
    fn default() -> Self {
        Self {
            contact_points: Vec::new(),
            keyspace: None,
            datacenter: None,
            rack: None,
            consistency: Consistency::LocalQuorum,
            serial_consistency: Consistency::Serial,
            // Above Cassandra's own longest timeout for a read, whose error says more.
            timeout: Duration::from_secs(12),
            connect_timeout: Duration::from_secs(5),
            heartbeat_interval: Duration::from_secs(30),
            longest_reconnect_delay: Duration::from_secs(30),
            speculate_after: None,
            page_size: 5000,
            connections: 1,
            max_in_flight: 2048,
            cached_statements: 4096,
            protocol: None,
            compression: None,
            tls: None,
            authenticator: None,
            balancer: Box::new(Nearest::default()),
            retry: Box::new(StandardRetry),
            translate: Box::new(|address| address),
            resolve: None,
        }
    }
}

impl Config {
    fn check(&self) -> Result<()> {
        let durations = [
            self.timeout,
            self.connect_timeout,
            self.heartbeat_interval,
            self.longest_reconnect_delay,
        ];
        let rules = [
            (!self.contact_points.is_empty(), "there is no contact point; give a host"),
            (
                self.serial_consistency.is_serial(),
                "serial_consistency must be SERIAL or LOCAL_SERIAL",
            ),
            (
                !self.consistency.is_serial(),
                "the default consistency cannot be serial: writes refuse it",
            ),
            (!durations.contains(&Duration::ZERO), "a timeout or interval cannot be zero"),
            (self.page_size > 0, "page_size must be at least 1"),
            ((1..=256).contains(&self.connections), "connections must be from 1 to 256"),
            (
                (1..=MOST_HELD).contains(&self.max_in_flight),
                "max_in_flight must be from 1 to 32000",
            ),
            (self.cached_statements > 0, "cached_statements must be at least 1"),
        ];
        rules
            .iter()
            .find(|(holds, _)| !holds)
            .map_or(Ok(()), |(_, broken)| Err(Error::config(broken)))
    }
}

/// A host and port through which to find the cluster.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct ContactPoint {
    pub(crate) host: String,
    pub(crate) port: u16,
}

impl ContactPoint {
    /// The errors do not quote `text`, which is a password where a URL lacks its `@`.
    fn parse(text: &str) -> Result<Self> {
        let text = text.trim();
        let (host, port) = match text.rsplit_once(':') {
            Some((host, port)) if !host.contains(':') || host.ends_with(']') => {
                let port = port.parse().ok().filter(|&port| port > 0);
                (
                    host,
                    port.ok_or_else(|| {
                        Error::config("a contact point's port is not from 1 to 65535")
                    })?,
                )
            }
            _ => (text, DEFAULT_PORT),
        };
        let host = host.strip_prefix('[').and_then(|host| host.strip_suffix(']')).unwrap_or(host);
        let is_name = host.chars().all(|c| c.is_alphanumeric() || matches!(c, '.' | '-' | '_'));
        if host.is_empty() || !(is_name || host.parse::<std::net::IpAddr>().is_ok()) {
            return Err(Error::config("a contact point is no host name or IP address"));
        }
        Ok(Self { host: host.into(), port })
    }
}
