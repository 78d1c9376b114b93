//! The URL by which the Helenus driver reaches a server.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, PercentEncode, utf8_percent_encode};

use super::TestServer;

const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_');

impl TestServer {
    /// `cassandra://127.0.0.1:PORT/test`, with every node that has not left, and with the login, the
    /// datacenter of the first node and the TLS files where a client needs them.
    pub fn url(&self) -> String {
        let hosts: Vec<_> = self.nodes().map(|node| node.address().to_string()).collect();
        let login = self.shared.settings.login.as_ref();
        let login =
            login.map(|login| format!("{}:{}@", escape(&login.user), escape(&login.password)));
        let options: Vec<_> = self
            .url_options()
            .iter()
            .map(|(name, value)| format!("{name}={}", escape(value)))
            .collect();
        let mark = if options.is_empty() { "" } else { "?" };
        format!(
            "cassandra://{}{}/{}{mark}{}",
            login.unwrap_or_default(),
            hosts.join(","),
            escape(self.builder.home()),
            options.join("&")
        )
    }

    fn url_options(&self) -> Vec<(&str, String)> {
        let mut options = Vec::new();
        if let [first, others @ ..] = self.shared.lock().members.cluster().nodes()
            && others.iter().any(|node| node.datacenter != first.datacenter)
        {
            options.push(("dc", first.datacenter.to_string()));
        }
        #[cfg(feature = "rustls")]
        if let Some(files) = self.certificates() {
            options
                .extend([("tls", "true".to_owned()), ("tls_ca", files.ca().display().to_string())]);
            if files.are_required_of_clients {
                options.push(("tls_cert", files.client_certificate().display().to_string()));
                options.push(("tls_key", files.client_key().display().to_string()));
            }
        }
        options
    }
}

fn escape(text: &str) -> PercentEncode<'_> {
    utf8_percent_encode(text, ESCAPED)
}
