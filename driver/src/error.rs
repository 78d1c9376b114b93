//! The one error type.

use std::fmt::{self, Display};
use std::net::SocketAddr;

use helenus_protocol::{ErrorCode, Malformed, ServerError};

use crate::value::ValueError;

/// A result whose error is Helenus's.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Any error from code that you give to Helenus.
pub type BoxError = Box<dyn std::error::Error + Send + Sync>;

/// Why a call failed. The message is one line that starts with the cause.
pub struct Error(Box<Details>);

struct Details {
    kind: ErrorKind,
    message: String,
    node: Option<SocketAddr>,
    may_have_applied: bool,
    source: Option<BoxError>,
}

/// The sort of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The URL or a setting is wrong.
    Config,
    /// The verb or an option does not suit the statement. Nothing was sent.
    Usage,
    /// A Rust value and a column do not fit.
    Value,
    /// `one` found no row.
    NoRow,
    /// `one` or `optional` found a second row.
    TooManyRows,
    /// A cursor is garbled or belongs to another query, or a page size is 0. Where they come from a
    /// web request, this is a 400.
    BadPage,
    /// A condition was not met, where there is no [`Lwt`](crate::Lwt) to say so.
    Rejected,
    /// No node could be reached, or a connection was lost.
    Connection,
    /// The login was refused, or the server wants one.
    Authentication,
    /// The deadline passed, or the coordinator gave up waiting for replicas.
    Timeout,
    /// Too few replicas are alive for the consistency level.
    Unavailable,
    /// The coordinator is overloaded or still starting.
    Overloaded,
    /// The server cannot parse the statement.
    Syntax,
    /// The server refuses the statement or one of its options.
    Invalid,
    /// The user may not do this.
    Unauthorized,
    /// The keyspace or table exists.
    AlreadyExists,
    /// The coordinator or its replicas failed.
    Server,
    /// One side broke the protocol.
    Protocol,
    /// The migration files disagree with what has been applied, or a statement's outcome is unknown.
    Migration,
    /// The session was closed.
    Closed,
}

impl Error {
    /// The sort of error.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// Whether a write may have taken effect, or may yet, in spite of the error.
    pub fn may_have_applied(&self) -> bool {
        self.0.may_have_applied
    }

    /// The node that failed or refused the last attempt.
    pub fn node(&self) -> Option<SocketAddr> {
        self.0.node
    }

    /// The error as the server sent it, with its code and fields.
    pub fn server_error(&self) -> Option<&ServerError> {
        self.0.source.as_ref()?.downcast_ref()
    }

    /// The details of an [`ErrorKind::Value`] error.
    pub fn value_error(&self) -> Option<&ValueError> {
        self.0.source.as_ref()?.downcast_ref()
    }

    #[cold]
    pub(crate) fn new(kind: ErrorKind, message: impl Display) -> Self {
        Self::with_text(kind, &message)
    }

    /// Not generic, so that it is compiled once.
    fn with_text(kind: ErrorKind, message: &dyn Display) -> Self {
        let message = message.to_string();
        Self(Box::new(Details { kind, message, node: None, may_have_applied: false, source: None }))
    }

    #[cold]
    pub(crate) fn config(message: impl Display) -> Self {
        Self::new(ErrorKind::Config, message)
    }

    #[cold]
    pub(crate) fn usage(message: impl Display) -> Self {
        Self::new(ErrorKind::Usage, message)
    }

    #[cold]
    pub(crate) fn protocol(cause: impl Display) -> Self {
        Self::new(ErrorKind::Protocol, format_args!("the server broke the protocol: {cause}"))
    }

    pub(crate) fn caused_by(mut self, source: impl Into<BoxError>) -> Self {
        self.0.source = Some(source.into());
        self
    }

    pub(crate) fn at(mut self, node: SocketAddr) -> Self {
        self.0.node = Some(node);
        self
    }

    pub(crate) fn applied(mut self, may_have_applied: bool) -> Self {
        self.0.may_have_applied = may_have_applied;
        self
    }

    /// Adds what was being done, after the cause.
    pub(crate) fn during(mut self, context: impl Display) -> Self {
        self.0.message = format!("{} ({context})", self.0.message);
        self
    }

    /// The same kind, message and node, for a failure that several callers share.
    pub(crate) fn duplicate(&self) -> Self {
        let mut copy = Self::new(self.kind(), &self.0.message);
        copy.0.node = self.0.node;
        copy
    }
}

impl From<ServerError> for Error {
    #[cold]
    fn from(error: ServerError) -> Self {
        let kind = match error.code {
            ErrorCode::Protocol => ErrorKind::Protocol,
            ErrorCode::BadCredentials => ErrorKind::Authentication,
            ErrorCode::Unavailable => ErrorKind::Unavailable,
            ErrorCode::Overloaded | ErrorCode::Bootstrapping => ErrorKind::Overloaded,
            ErrorCode::ReadTimeout | ErrorCode::WriteTimeout | ErrorCode::CasWriteUnknown => {
                ErrorKind::Timeout
            }
            ErrorCode::Syntax => ErrorKind::Syntax,
            ErrorCode::Unauthorized => ErrorKind::Unauthorized,
            ErrorCode::Invalid | ErrorCode::Config | ErrorCode::FunctionFailure => {
                ErrorKind::Invalid
            }
            ErrorCode::AlreadyExists => ErrorKind::AlreadyExists,
            ErrorCode::Server
            | ErrorCode::Truncate
            | ErrorCode::ReadFailure
            | ErrorCode::WriteFailure
            | ErrorCode::CdcWriteFailure
            | ErrorCode::Unprepared => ErrorKind::Server,
        };
        Self::new(kind, &error).caused_by(error)
    }
}

impl From<ValueError> for Error {
    #[cold]
    fn from(error: ValueError) -> Self {
        Self::new(ErrorKind::Value, &error).caused_by(error)
    }
}

#[cfg(feature = "testserver")]
impl From<helenus_testserver::Error> for Error {
    fn from(error: helenus_testserver::Error) -> Self {
        Self::config(&error).caused_by(error)
    }
}

impl From<Malformed> for Error {
    #[cold]
    fn from(error: Malformed) -> Self {
        Self::protocol(error)
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.message.replace(['\r', '\n'], " "))?;
        if let Some(node) = self.0.node {
            write!(f, " [node {node}]")?;
        }
        if self.0.may_have_applied {
            f.write_str("; a write may have been applied")?;
        }
        Ok(())
    }
}

/// The kind and the message, since this is what `unwrap` and a failing `main` print.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}: {self}", self.0.kind)
    }
}

impl std::error::Error for Error {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        self.0.source.as_deref().map(|source| source as _)
    }
}
