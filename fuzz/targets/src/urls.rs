//! URLs, which are parsed and never connected to.

use helenus::Session;

const PASSWORD: &str = "hunter2";

pub(crate) fn seeds() -> Vec<Vec<u8>> {
    crate::to_seeds(&[
        "localhost",
        "cassandra://app:p%2F@127.0.0.1:9042,[::1]:9,::1/Chat%20?dc=eu&rack=a&protocol=v4",
        "localhost/ks?timeout=1m 250ms&connect_timeout=1.5s&speculate_after=2h&page_size=10",
        "localhost?consistency=one&serial_consistency=serial&compression=lz4&failover=true&tls=false",
    ])
}

pub(crate) fn check(input: &[u8]) {
    let text = String::from_utf8_lossy(input);
    // These options name files to read.
    if ["tls_ca", "tls_cert", "tls_key"].iter().any(|name| text.to_lowercase().contains(name)) {
        return;
    }
    let shown = format!("{:?}", Session::builder().url(&text));
    let with_login = Session::builder().url(format!("cassandra://app:{PASSWORD}@{text}"));
    let is_own = text.contains(PASSWORD) || text.contains('%') || shown.contains(PASSWORD);
    assert!(is_own || !format!("{with_login:?}").contains(PASSWORD));
}
