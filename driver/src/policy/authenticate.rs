use std::net::SocketAddr;

use crate::BoxError;

/// Logs connections in, by SASL.
pub trait Authenticator: Send + Sync + 'static {
    /// The token that answers `challenge`. It is called once per step, for each new connection, so
    /// it can pick up credentials that have been rotated.
    fn respond(&self, challenge: &Challenge<'_>) -> Result<Vec<u8>, BoxError>;

    /// Checks the token with which the server accepted the login, for mechanisms in which the server
    /// proves itself too. By default any will do.
    fn verify(&self, _success: &Challenge<'_>) -> Result<(), BoxError> {
        Ok(())
    }
}

/// One step of a login.
#[non_exhaustive]
pub struct Challenge<'a> {
    /// The Java class of the server's authenticator.
    pub class: &'a str,
    /// The node that asks.
    pub node: SocketAddr,
    /// How many tokens this connection has sent.
    pub step: u32,
    /// The server's token. There is none at step 0.
    pub token: Option<&'a [u8]>,
}

/// SASL PLAIN. It has no `Debug`, so that nothing can print it.
pub(crate) struct Password {
    pub(crate) user: String,
    pub(crate) password: String,
}

impl Authenticator for Password {
    fn respond(&self, challenge: &Challenge<'_>) -> Result<Vec<u8>, BoxError> {
        match challenge.step {
            0 => Ok(format!("\0{}\0{}", self.user, self.password).into()),
            _ => Err(format!("{} wants more than a password", challenge.class).into()),
        }
    }
}
