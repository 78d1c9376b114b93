//! Logins and TLS.

use helenus::policy::{Authenticator, Challenge};
use helenus::{BoxError, Tls};

use super::*;

const PASSWORD: &str = "s3cret/@:%é";

#[tokio::test]
async fn a_password_works_in_every_framing() {
    for options in ["protocol=5", "protocol=4", "compression=lz4", "compression=snappy"] {
        let (_server, db) = start_with(builder().password("app", PASSWORD), options).await;
        fill(&db, 1, 1).await;
        assert_eq!(clusterings(&db, 1).await, [0], "{options}");
    }
}

#[tokio::test]
async fn a_refused_login_is_clear_and_shows_no_secret() {
    let server = builder().password("app", PASSWORD).start().unwrap();
    let settings = || Session::builder().contact_point(server.address());
    assert_fails(settings().connect().await, ErrorKind::Authentication, "give a user and password");
    let wrong = settings().password("app", "s3cret");
    let shown = format!("{wrong:?}");
    let error = assert_fails(wrong.connect().await, ErrorKind::Authentication, "");
    let db = Session::connect(server.url()).await.unwrap();
    let statement = query("INSERT INTO t (k, c, v) VALUES (1, 1, ?)", (PASSWORD,));
    assert!(!format!("{shown} {error:?} {db:?} {statement:?}").contains("s3cret"));
}

#[tokio::test]
async fn an_authenticator_of_ones_own_answers_the_challenge() {
    struct Vault(Option<&'static str>);
    impl Authenticator for Vault {
        fn respond(&self, challenge: &Challenge<'_>) -> Result<Vec<u8>, BoxError> {
            assert!(challenge.class.ends_with("PasswordAuthenticator"));
            Ok(format!("\0app\0{}", self.0.ok_or("the vault is sealed")?).into())
        }
    }
    let server = builder().password("app", PASSWORD).start().unwrap();
    let connect =
        |vault| Session::builder().contact_point(server.address()).authenticator(vault).connect();
    connect(Vault(Some(PASSWORD))).await.unwrap();
    assert_fails(connect(Vault(None)).await, ErrorKind::Authentication, "sealed");
}

#[tokio::test]
async fn tls_verifies_the_authority_and_the_name() {
    let (server, db) = start_with(builder().nodes(2).tls(), "").await;
    fill(&db, 1, 100).await;
    until_up(&db, 2).await;
    let authority = |server: &TestServer| {
        Tls::new().authorities(std::fs::read(server.certificates().unwrap().ca()).unwrap())
    };
    let connect = |tls| Session::builder().contact_point(server.address()).tls(tls).connect();
    connect(authority(&server).server_name("localhost")).await.unwrap();
    assert_fails(
        connect(authority(&server).server_name("other.test")).await,
        ErrorKind::Connection,
        "not valid for name",
    );
    let stranger = builder().tls().start().unwrap();
    assert_fails(connect(authority(&stranger)).await, ErrorKind::Connection, "certificate");
    assert_fails(
        connect(Tls::new().authorities("not PEM")).await,
        ErrorKind::Config,
        "no certificate",
    );

    let address = server.address();
    let misnamed =
        Session::builder().contact_point("other.test").resolve_with(move |_, _| Ok(vec![address]));
    assert_fails(
        misnamed.tls(authority(&server)).connect().await,
        ErrorKind::Connection,
        "not valid for name",
    );
    assert!(Session::connect(address.to_string()).await.unwrap_err().to_string().contains("TLS"));
}

#[tokio::test]
async fn a_client_certificate_is_shown_and_its_key_is_not() {
    let (server, db) = start_with(builder().mutual_tls(), "").await;
    fill(&db, 1, 1).await;
    let files = server.certificates().unwrap();
    let as_windows_saves =
        |path| format!("\u{feff}{}", std::fs::read_to_string(path).unwrap().replace('\n', "\r\n"));
    let anonymous = Tls::new().authorities(as_windows_saves(files.ca()));
    let known = anonymous.clone().identity(
        as_windows_saves(files.client_certificate()),
        as_windows_saves(files.client_key()),
    );
    assert_eq!(format!("{known:?}"), "Tls { server_name: None, .. }");
    let connect = |tls| Session::builder().contact_point(server.address()).tls(tls).connect();
    connect(known).await.unwrap();
    assert_fails(connect(anonymous).await, ErrorKind::Connection, "");
}

#[tokio::test]
async fn tls_takes_a_name_from_the_url_and_a_config_of_ones_own() {
    use helenus::rustls::pki_types::{CertificateDer, pem::PemObject};
    use helenus::rustls::{ClientConfig, RootCertStore, crypto};

    let (server, _db) = start_with(builder().tls(), "tls_server_name=localhost").await;
    let misnamed = Session::connect(server.url() + "&tls_server_name=other.test").await;
    assert_fails(misnamed, ErrorKind::Connection, "not valid for name");

    let mut roots = RootCertStore::empty();
    roots.add(CertificateDer::from_pem_file(server.certificates().unwrap().ca()).unwrap()).unwrap();
    #[expect(deprecated, reason = "the server uses ring too")]
    let config = ClientConfig::builder_with_provider(crypto::ring::default_provider().into());
    let config =
        config.with_safe_default_protocol_versions().unwrap().with_root_certificates(roots);
    let own = Tls::from_config(config.with_no_client_auth());
    let connect = |tls| Session::builder().contact_point(server.address()).tls(tls).connect();
    connect(own.clone()).await.unwrap();
    assert_fails(connect(own.authorities("")).await, ErrorKind::Config, "in the config");
}
