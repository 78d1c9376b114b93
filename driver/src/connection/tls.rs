//! TLS, by rustls.

use std::fmt;
use std::sync::Arc;

use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer, ServerName};
use rustls::{ClientConfig, RootCertStore};
use tokio::net::TcpStream;
use tokio_rustls::TlsConnector;
use tokio_rustls::client::TlsStream;

use super::Endpoint;
use crate::{Error, Result};

/// How to encrypt connections.
///
/// A node's certificate is always verified. It must name the contact point through which the node
/// was reached, or else the node's IP address, unless [`Tls::server_name`] gives another name.
#[derive(Clone, Default)]
pub struct Tls {
    authorities: Option<Vec<u8>>,
    identity: Option<(Vec<u8>, Vec<u8>)>,
    server_name: Option<String>,
    config: Option<Arc<ClientConfig>>,
}

impl Tls {
    /// Trusts the operating system's certificate authorities.
    pub fn new() -> Self {
        Self::default()
    }

    /// Leaves trust and identity to a rustls configuration of your own. This is also the way to
    /// another crypto provider than ring, which has no post-quantum key exchange.
    pub fn from_config(config: impl Into<Arc<ClientConfig>>) -> Self {
        Self { config: Some(config.into()), ..Self::default() }
    }

    /// Trusts only the certificates in this PEM text.
    #[must_use]
    pub fn authorities(self, pem: impl Into<Vec<u8>>) -> Self {
        Self { authorities: Some(pem.into()), ..self }
    }

    /// Shows nodes this certificate chain, with its private key, both as PEM text.
    #[must_use]
    pub fn identity(self, certificates: impl Into<Vec<u8>>, key: impl Into<Vec<u8>>) -> Self {
        Self { identity: Some((certificates.into(), key.into())), ..self }
    }

    /// Expects this name on every node's certificate.
    #[must_use]
    pub fn server_name(self, name: impl Into<String>) -> Self {
        Self { server_name: Some(name.into()), ..self }
    }

    pub(crate) fn connector(self) -> Result<Connector> {
        let server_name = self.server_name.clone().map(ServerName::try_from).transpose();
        let server_name = server_name.map_err(|error| unusable("server name", error))?;
        let config = match &self.config {
            Some(_) if self.authorities.is_some() || self.identity.is_some() => {
                return Err(Error::config(
                    "with `Tls::from_config`, put certificates in the config",
                ));
            }
            Some(config) => config.clone(),
            None => self.client_config()?.into(),
        };
        Ok(Connector { connector: config.into(), server_name })
    }

    fn client_config(&self) -> Result<ClientConfig> {
        let mut roots = RootCertStore::empty();
        roots.add_parsable_certificates(match &self.authorities {
            Some(pem) => certificates(pem, "authority")?,
            None => rustls_native_certs::load_native_certs().certs,
        });
        if roots.is_empty() {
            return Err(Error::config("TLS has no authority to trust; give a certificate as PEM"));
        }
        #[allow(deprecated, reason = "ring builds in seconds; `from_config` takes any provider")]
        let provider = rustls::crypto::ring::default_provider().into();
        let builder = ClientConfig::builder_with_provider(provider)
            .with_safe_default_protocol_versions()
            .map_err(|error| unusable("provider", error))?
            .with_root_certificates(roots);
        let Some((chain, key)) = &self.identity else { return Ok(builder.with_no_client_auth()) };
        // The parser's own error may quote a line of the key.
        let key = PrivateKeyDer::from_pem_slice(without_mark(key))
            .map_err(|_| unusable("key", "it is no unencrypted private key in PEM"))?;
        let chain = certificates(chain, "certificate")?;
        builder.with_client_auth_cert(chain, key).map_err(|error| unusable("identity", error))
    }
}

/// Shows neither key nor certificates.
impl fmt::Debug for Tls {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tls").field("server_name", &self.server_name).finish_non_exhaustive()
    }
}

fn certificates(pem: &[u8], what: &str) -> Result<Vec<CertificateDer<'static>>> {
    let certificates =
        CertificateDer::pem_slice_iter(without_mark(pem)).collect::<Result<Vec<_>, _>>();
    certificates
        .ok()
        .filter(|certificates| !certificates.is_empty())
        .ok_or_else(|| unusable(what, "it is no certificate in PEM"))
}

/// Editors on Windows put a byte-order mark in front.
fn without_mark(pem: &[u8]) -> &[u8] {
    pem.strip_prefix("\u{feff}".as_bytes()).unwrap_or(pem)
}

fn unusable(what: &str, cause: impl fmt::Display) -> Error {
    Error::config(format_args!("the TLS {what} cannot be used: {cause}"))
}

pub(crate) struct Connector {
    connector: TlsConnector,
    server_name: Option<ServerName<'static>>,
}

impl Connector {
    pub(super) async fn connect(
        &self,
        endpoint: &Endpoint,
        socket: TcpStream,
    ) -> std::io::Result<TlsStream<TcpStream>> {
        let name = match (&self.server_name, &endpoint.name) {
            (Some(name), _) => name.clone(),
            (None, Some(name)) => {
                ServerName::try_from(name.to_string()).map_err(std::io::Error::other)?
            }
            (None, None) => endpoint.address.ip().into(),
        };
        self.connector.connect(name, socket).await
    }
}
