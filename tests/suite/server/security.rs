//! Passwords and TLS.

use std::io::{Read, Write as _};
use std::net::TcpStream;
use std::sync::Arc;

use helenus_protocol::frame::Opcode;
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use rustls::{ClientConfig, ClientConnection, RootCertStore, StreamOwned};

use super::*;

#[test]
fn nothing_runs_before_the_right_password_is_given() {
    let builder = builder().password("app", "p@ss word");
    assert!(!format!("{builder:?}").contains("word"));
    let server = builder.start().unwrap();
    assert!(server.url().starts_with("cassandra://app:p%40ss%20word@127.0.0.1:"));
    assert!(!format!("{server:?} {:?}", server.snapshot()).contains("word"));
    for version in [Version::V4, Version::V5] {
        let mut client = RawClient::open(server.address(), version).unwrap();
        let demand = client.startup(None).unwrap();
        assert_eq!(
            demand.response(),
            Response::Authenticate("org.apache.cassandra.auth.PasswordAuthenticator")
        );
        for token in [None, Some(&b"\0app\0wrong"[..]), Some(b"\0other\0p@ss word")] {
            assert_eq!(
                code(client.call(&Request::AuthResponse(token))),
                Some(ErrorCode::BadCredentials)
            );
            assert_eq!(code(client.query(INSERT)), Some(ErrorCode::Protocol));
        }
        assert_eq!(code(client.call(&Request::AuthResponse(Some(b"\0app\0p@ss word")))), None);
        assert_eq!(code(client.query(INSERT)), None);
    }
}

/// The opcode that answers OPTIONS over TLS.
fn options_over_tls(server: &TestServer, shows_certificate: bool) -> std::io::Result<u8> {
    let files = server.certificates().unwrap();
    let mut roots = RootCertStore::empty();
    roots.add(CertificateDer::from_pem_file(files.ca()).unwrap()).unwrap();
    #[expect(deprecated, reason = "the server uses ring too")]
    let config =
        ClientConfig::builder_with_provider(rustls::crypto::ring::default_provider().into());
    let config =
        config.with_safe_default_protocol_versions().unwrap().with_root_certificates(roots);
    let config = if shows_certificate {
        let chain = vec![CertificateDer::from_pem_file(files.client_certificate()).unwrap()];
        config
            .with_client_auth_cert(chain, PrivateKeyDer::from_pem_file(files.client_key()).unwrap())
            .unwrap()
    } else {
        config.with_no_client_auth()
    };
    let tls = ClientConnection::new(Arc::new(config), server.address().ip().into()).unwrap();
    let mut stream = StreamOwned::new(tls, TcpStream::connect(server.address())?);
    stream.write_all(&[4, 0, 0, 1, Opcode::Options.code(), 0, 0, 0, 0])?;
    let mut header = [0; 9];
    stream.read_exact(&mut header)?;
    Ok(header[4])
}

#[test]
fn tls_verifies_against_the_authority_whose_file_goes_with_the_server() {
    let server = builder().tls().start().unwrap();
    assert!(server.url().contains("/test?tls=true&tls_ca="));
    assert!(RawClient::connect(server.address(), Version::V4).is_err());
    assert_eq!(options_over_tls(&server, false).unwrap(), Opcode::Supported.code());
    let ca = server.certificates().unwrap().ca();
    drop(server);
    assert!(!ca.exists());
}

#[test]
fn mutual_tls_needs_the_clients_certificate() {
    let server = builder().mutual_tls().start().unwrap();
    assert!(options_over_tls(&server, false).is_err());
    assert_eq!(options_over_tls(&server, true).unwrap(), Opcode::Supported.code());
}
