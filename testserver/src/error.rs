//! Why a server or a node could not start.

use std::{fmt, io};

/// Why a server or a node could not start: a setting, a statement of the schema, or a socket.
pub struct Error {
    message: String,
}

impl Error {
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self { message: message.into() }
    }

    /// For `map_err`: what could not be done, then why.
    pub(crate) fn cannot(action: impl fmt::Display) -> impl FnOnce(io::Error) -> Self {
        move |cause| Self::new(format!("cannot {action}: {cause}"))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

/// A test that fails with `?` or `unwrap` prints this form, so it is the message too.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}
