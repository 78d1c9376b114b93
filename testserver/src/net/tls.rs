//! A throwaway certificate authority, and the TLS settings made from it.

use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;

use rcgen::{BasicConstraints, CertificateParams, CertifiedIssuer, DnType, IsCa, KeyPair};
use tempfile::TempDir;
use tokio_rustls::TlsAcceptor;
use tokio_rustls::rustls::pki_types::PrivatePkcs8KeyDer;
use tokio_rustls::rustls::server::WebPkiClientVerifier;
use tokio_rustls::rustls::{RootCertStore, ServerConfig, crypto};

use crate::Error;

type Outcome<T> = Result<T, Box<dyn std::error::Error>>;

/// The PEM files that a client needs to reach a server over TLS. They are deleted with the server.
///
/// The nodes' certificate is valid for `localhost` and for the address of every node.
pub struct Certificates {
    folder: TempDir,
    pub(crate) acceptor: TlsAcceptor,
    pub(crate) are_required_of_clients: bool,
}

impl Certificates {
    /// The authority that signed the nodes' certificate and the client's.
    pub fn ca(&self) -> PathBuf {
        self.folder.path().join("ca.pem")
    }

    /// A certificate that the nodes accept from a client.
    pub fn client_certificate(&self) -> PathBuf {
        self.folder.path().join("client.pem")
    }

    /// The private key of [`client_certificate`](Self::client_certificate).
    pub fn client_key(&self) -> PathBuf {
        self.folder.path().join("client.key")
    }

    pub(crate) fn new(hosts: Vec<String>, are_required_of_clients: bool) -> Result<Self, Error> {
        Self::issue(hosts, are_required_of_clients)
            .map_err(|cause| Error::new(format!("cannot make TLS certificates: {cause}")))
    }

    fn issue(hosts: Vec<String>, are_required_of_clients: bool) -> Outcome<Self> {
        let mut authority = subject("Helenus test authority", Vec::new())?;
        authority.is_ca = IsCa::Ca(BasicConstraints::Constrained(0));
        let authority = CertifiedIssuer::self_signed(authority, KeyPair::generate()?)?;
        let (node_key, client_key) = (KeyPair::generate()?, KeyPair::generate()?);
        let node = subject("node", hosts)?.signed_by(&node_key, &authority)?;
        let client = subject("client", Vec::new())?.signed_by(&client_key, &authority)?;

        #[allow(deprecated, reason = "ring builds in seconds, and the keys protect nothing real")]
        let provider = Arc::new(crypto::ring::default_provider());
        let mut roots = RootCertStore::empty();
        roots.add(authority.der().clone())?;
        let verifier = match are_required_of_clients {
            true => {
                WebPkiClientVerifier::builder_with_provider(roots.into(), Arc::clone(&provider))
                    .build()?
            }
            false => WebPkiClientVerifier::no_client_auth(),
        };
        let config = ServerConfig::builder_with_provider(provider)
            .with_safe_default_protocol_versions()?
            .with_client_cert_verifier(verifier)
            .with_single_cert(
                vec![node.into()],
                PrivatePkcs8KeyDer::from(node_key.serialize_der()).into(),
            )?;

        let acceptor = Arc::new(config).into();
        let issued = Self { folder: TempDir::new()?, acceptor, are_required_of_clients };
        std::fs::write(issued.ca(), authority.pem())?;
        std::fs::write(issued.client_certificate(), client.pem())?;
        std::fs::write(issued.client_key(), client_key.serialize_pem())?;
        Ok(issued)
    }
}

fn subject(name: &str, hosts: Vec<String>) -> Outcome<CertificateParams> {
    let mut subject = CertificateParams::new(hosts)?;
    subject.distinguished_name.push(DnType::CommonName, name);
    Ok(subject)
}

impl fmt::Debug for Certificates {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Certificates").field("folder", &self.folder.path()).finish_non_exhaustive()
    }
}
