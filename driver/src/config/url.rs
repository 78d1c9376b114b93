//! Settings from a URL. No error quotes a value from it, since any part may be a misplaced password.
//!
//! Several hosts make it no URL in the standard's sense, so URL crates refuse it.

use std::time::Duration;

use helenus_protocol::frame::Compression;
use helenus_protocol::{Consistency, Version};

use super::{Config, ContactPoint};
use crate::policy::{Nearest, Password};
use crate::{Error, Result};

/// Sets an option from its text, or gives `None` if the text is no such value.
type Setter = fn(&mut Settings<'_>, &str) -> Option<()>;

const NAME: &str = "a name";
const LEVEL: &str = "a consistency level such as local_quorum";
const DURATION: &str = "a duration such as 250ms or 5s";
const NUMBER: &str = "a whole number";
const SWITCH: &str = "true or false";
const FILE: &str = "the path of a PEM file";

/// Each option's name, what it takes, and what it sets.
const OPTIONS: &[(&str, &str, Setter)] = &[
    ("dc", NAME, |s, v| name(v).map(|v| s.config.datacenter = Some(v))),
    ("rack", NAME, |s, v| name(v).map(|v| s.config.rack = Some(v))),
    ("consistency", LEVEL, |s, v| Consistency::from_name(v).map(|v| s.config.consistency = v)),
    ("serial_consistency", LEVEL, |s, v| {
        Consistency::from_name(v).map(|v| s.config.serial_consistency = v)
    }),
    ("timeout", DURATION, |s, v| duration(v).map(|v| s.config.timeout = v)),
    ("connect_timeout", DURATION, |s, v| duration(v).map(|v| s.config.connect_timeout = v)),
    ("heartbeat_interval", DURATION, |s, v| duration(v).map(|v| s.config.heartbeat_interval = v)),
    ("longest_reconnect_delay", DURATION, |s, v| {
        duration(v).map(|v| s.config.longest_reconnect_delay = v)
    }),
    ("speculate_after", DURATION, |s, v| duration(v).map(|v| s.config.speculate_after = Some(v))),
    ("page_size", NUMBER, |s, v| v.parse().ok().map(|v| s.config.page_size = v)),
    ("connections", NUMBER, |s, v| v.parse().ok().map(|v| s.config.connections = v)),
    ("max_in_flight", NUMBER, |s, v| v.parse().ok().map(|v| s.config.max_in_flight = v)),
    ("cached_statements", NUMBER, |s, v| v.parse().ok().map(|v| s.config.cached_statements = v)),
    ("protocol", "4 or 5", |s, v| version(v).map(|v| s.config.protocol = Some(v))),
    ("compression", "lz4 or snappy", |s, v| {
        Compression::from_name(v).map(|v| s.config.compression = Some(v))
    }),
    ("failover", SWITCH, |s, v| switch(v).map(|v| s.config.balancer = balancer(v))),
    ("tls", SWITCH, |s, v| switch(v).map(|v| s.tls.enabled = Some(v))),
    ("tls_ca", FILE, |s, v| name(v).map(|v| s.tls.authorities = Some(v))),
    ("tls_cert", FILE, |s, v| name(v).map(|v| s.tls.certificates = Some(v))),
    ("tls_key", FILE, |s, v| name(v).map(|v| s.tls.key = Some(v))),
    ("tls_server_name", NAME, |s, v| name(v).map(|v| s.tls.server_name = Some(v))),
];

struct Settings<'a> {
    config: &'a mut Config,
    tls: TlsOptions,
}

#[derive(Default)]
struct TlsOptions {
    enabled: Option<bool>,
    authorities: Option<String>,
    certificates: Option<String>,
    key: Option<String>,
    server_name: Option<String>,
}

pub(super) fn apply(url: &str, config: &mut Config) -> Result<()> {
    let rest = match url.trim().split_once("://") {
        Some((scheme, rest)) if scheme.eq_ignore_ascii_case("cassandra") => rest,
        Some(_) => return Err(Error::config("the URL must start with cassandra://")),
        None => url.trim(),
    };
    let (login, rest) =
        rest.rsplit_once('@').map_or((None, rest), |(login, rest)| (Some(login), rest));
    if let Some(login) = login {
        config.authenticator = Some(Box::new(password(login)?));
    }
    let (rest, options) = rest.split_once('?').unwrap_or((rest, ""));
    let (hosts, keyspace) = rest.split_once('/').unwrap_or((rest, ""));
    for host in hosts.split(',') {
        config.contact_points.push(ContactPoint::parse(host)?);
    }
    if let Some(keyspace) = name(&decode(keyspace.trim_end_matches('/'))?) {
        config.keyspace = Some(keyspace);
    }
    let mut settings = Settings { config, tls: TlsOptions::default() };
    options
        .split('&')
        .filter(|option| !option.is_empty())
        .try_for_each(|option| settings.set(option))?;
    settings.tls.apply(settings.config)
}

fn password(login: &str) -> Result<Password> {
    if login.contains(['/', '?']) {
        return Err(Error::config(
            "the URL is ambiguous: write / and ? in a password as %2F and %3F, and @ in an option as %40",
        ));
    }
    let Some((user, password)) = login.split_once(':') else {
        return Err(Error::config("the URL has a user but no password; write user:password@host"));
    };
    Ok(Password { user: decode(user)?, password: decode(password)? })
}

impl Settings<'_> {
    fn set(&mut self, option: &str) -> Result<()> {
        let (key, value) = option.split_once('=').unwrap_or((option, ""));
        let Some((key, takes, set)) =
            OPTIONS.iter().find(|(known, ..)| known.eq_ignore_ascii_case(key))
        else {
            let known = OPTIONS.iter().map(|(known, ..)| *known);
            let hint = match helenus_cql::nearest(key, known.clone()) {
                Some(nearest) => format!("did you mean `{nearest}`?"),
                None => format!("the options are {}", known.collect::<Vec<_>>().join(", ")),
            };
            return Err(Error::config(format_args!(
                "the URL has the unknown option `{key}`; {hint}"
            )));
        };
        set(self, &decode(value)?)
            .ok_or_else(|| Error::config(format_args!("the URL's `{key}` must be {takes}")))
    }
}

impl TlsOptions {
    fn apply(self, config: &mut Config) -> Result<()> {
        let details = [&self.authorities, &self.certificates, &self.key, &self.server_name];
        match (self.enabled, details.iter().any(|detail| detail.is_some())) {
            (Some(false), true) => {
                return Err(Error::config("the URL has TLS options and tls=false"));
            }
            (Some(false), false) => config.tls = None,
            (None, false) => {}
            (Some(true), _) | (None, true) => config.tls = Some(self.connector()?),
        }
        Ok(())
    }

    #[cfg(feature = "rustls")]
    fn connector(self) -> Result<super::Connector> {
        let read = |option: &str, path: &str| {
            std::fs::read(path).map_err(|error| {
                Error::config(format_args!("cannot read the URL's `{option}`: {error}"))
            })
        };
        let mut tls = crate::Tls::new();
        if let Some(path) = &self.authorities {
            tls = tls.authorities(read("tls_ca", path)?);
        }
        if let Some(name) = self.server_name {
            tls = tls.server_name(name);
        }
        match (&self.certificates, &self.key) {
            (Some(chain), Some(key)) => {
                tls.identity(read("tls_cert", chain)?, read("tls_key", key)?).connector()
            }
            (None, None) => tls.connector(),
            _ => Err(Error::config("the URL needs both `tls_cert` and `tls_key`, or neither")),
        }
    }

    #[cfg(not(feature = "rustls"))]
    fn connector(self) -> Result<super::Connector> {
        Err(Error::config("the URL asks for TLS, which needs the `rustls` feature of helenus"))
    }
}

fn decode(text: &str) -> Result<String> {
    let decoded = percent_encoding::percent_decode_str(text).decode_utf8();
    decoded.map(Into::into).map_err(|_| Error::config("the URL has % escapes that are not UTF-8"))
}

fn name(text: &str) -> Option<String> {
    (!text.is_empty()).then(|| text.into())
}

fn duration(text: &str) -> Option<Duration> {
    humantime::parse_duration(text).ok()
}

fn switch(text: &str) -> Option<bool> {
    text.to_ascii_lowercase().parse().ok()
}

fn version(text: &str) -> Option<Version> {
    Version::from_number(text.trim_start_matches(['v', 'V']).parse().ok()?)
}

fn balancer(failover: bool) -> Box<Nearest> {
    Box::new(if failover { Nearest::with_failover() } else { Nearest::default() })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::policy::Challenge;

    fn parse(url: &str) -> Result<Config> {
        let mut config = Config::default();
        apply(url, &mut config).and_then(|()| config.check()).map(|()| config)
    }

    #[test]
    fn every_part_of_a_url_is_taken() {
        let url =
            " CASSANDRA://app:p%2F@ss@db-1,[::1]:9,::1/Chat?dc=eu%201&Timeout=250ms&protocol=4\r\n";
        let config = parse(url).unwrap();
        let points: Vec<_> =
            config.contact_points.iter().map(|point| (&*point.host, point.port)).collect();
        assert_eq!(points, [("db-1", 9042), ("::1", 9), ("::1", 9042)]);
        assert_eq!(
            (config.keyspace.as_deref(), config.datacenter.as_deref()),
            (Some("Chat"), Some("eu 1"))
        );
        assert_eq!(
            (config.timeout, config.protocol),
            (Duration::from_millis(250), Some(Version::V4))
        );
        let challenge =
            Challenge { class: "", node: ([127, 0, 0, 1], 1).into(), step: 0, token: None };
        assert_eq!(config.authenticator.unwrap().respond(&challenge).unwrap(), b"\0app\0p/@ss");
        assert_eq!(parse("localhost:1").unwrap().contact_points[0].port, 1);
    }

    #[test]
    fn a_wrong_url_names_its_fault_and_never_the_password() {
        for (url, fault) in [
            ("postgres://app:hunter2@h", "must start with cassandra://"),
            ("cassandra://app:hunter2/x@h", "%2F"),
            ("cassandra://app:hunter2", "port"),
            ("cassandra://hunter2@h", "no password"),
            ("cassandra://app:hunter2@", "no host name"),
            ("cassandra://app:hunter2@h?timeuot=1s", "did you mean `timeout`?"),
            ("cassandra://h?password=hunter2", "unknown option `password`"),
            ("cassandra://h?timeout=hunter2", "250ms"),
            ("cassandra://h?page_size=0", "at least 1"),
            ("cassandra://h?serial_consistency=one", "SERIAL or LOCAL_SERIAL"),
            ("cassandra://h?tls=false&tls_ca=ca.pem", "tls=false"),
        ] {
            let message = parse(url).err().unwrap().to_string();
            assert!(message.contains(fault) && !message.contains("hunter2"), "{url}: {message}");
        }
    }
}
