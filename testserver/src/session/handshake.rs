//! OPTIONS, STARTUP and logging in.

use helenus_protocol::frame::{Compression, Framing};
use helenus_protocol::message::Response;
use helenus_protocol::{ErrorCode, ServerError, Version};

use super::{Delivery, Reply, Session, protocol_error};
use crate::system::CQL_VERSION;

const AUTHENTICATOR: &str = "org.apache.cassandra.auth.PasswordAuthenticator";

pub(super) fn supported(version: Version, newest: Version) -> Response<'static> {
    let is_usable =
        |compression: &&Compression| Framing::negotiated(version, Some(**compression)).is_some();
    let compressions =
        Compression::ALL.iter().filter(is_usable).map(|compression| compression.name());
    let versions = if newest == Version::V5 { vec!["4/v4", "5/v5"] } else { vec!["4/v4"] };
    Response::Supported(vec![
        ("PROTOCOL_VERSIONS", versions),
        ("COMPRESSION", compressions.collect()),
        ("CQL_VERSION", vec![CQL_VERSION]),
    ])
}

impl Session<'_> {
    pub(super) fn start(
        &mut self,
        options: &[(&str, &str)],
        reply: &mut Reply<'_>,
    ) -> Result<Delivery, ServerError> {
        let option = |wanted: &str| {
            options
                .iter()
                .rfind(|(name, _)| name.eq_ignore_ascii_case(wanted))
                .map(|option| option.1)
        };
        let major = option("CQL_VERSION")
            .and_then(|version| version.split_once('.')?.0.parse::<u32>().ok());
        if major.is_none_or(|major| major < 3) {
            return Err(protocol_error("STARTUP needs a CQL_VERSION of 3.0.0 or later"));
        }
        let unknown =
            || protocol_error("STARTUP names an unknown compression; use lz4, or snappy in v4");
        let compression = option("COMPRESSION")
            .map(|name| Compression::from_name(name).ok_or_else(unknown))
            .transpose()?;
        let framing = Framing::negotiated(reply.version, compression)
            .ok_or_else(|| protocol_error("Protocol v5 has no Snappy compression; use lz4"))?;
        self.version = Some(reply.version);
        self.is_ready = self.login.is_none();
        reply.send(&if self.is_ready {
            Response::Ready
        } else {
            Response::Authenticate(AUTHENTICATOR)
        });
        Ok(Delivery::Framed(framing))
    }

    /// The token is that of SASL PLAIN: whom to act for, the user and the password, parted by zeros.
    pub(super) fn log_in(
        &mut self,
        token: Option<&[u8]>,
    ) -> Result<Response<'static>, ServerError> {
        let parts: Vec<_> = token.unwrap_or_default().splitn(3, |&byte| byte == 0).collect();
        self.is_ready = self
            .login
            .is_some_and(|login| parts[1..] == [login.user.as_bytes(), login.password.as_bytes()]);
        match self.is_ready {
            true => Ok(Response::AuthSuccess(None)),
            false => Err(ServerError::new(
                ErrorCode::BadCredentials,
                "The user name or the password is wrong",
            )),
        }
    }
}
