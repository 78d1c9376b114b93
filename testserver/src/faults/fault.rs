//! What can go wrong with a request.

use std::time::Duration;

use helenus_protocol::ServerError;

use crate::log::{Arrival, Kind};

/// What happens to a request that a rule picks.
///
/// Errors carry the fields that Cassandra would send for the request's level and keyspace. Where
/// the client cannot know whether its statement ran, `applied` decides.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fault {
    /// Too few replicas are alive, so nothing was tried.
    Unavailable,
    /// The coordinator sheds load.
    Overloaded,
    /// The coordinator is still joining the cluster.
    Bootstrapping,
    /// The coordinator hit a bug of its own.
    ServerError,
    /// A replica did not answer a read in time.
    ReadTimeout,
    /// A replica failed a read.
    ReadFailure,
    /// A replica did not confirm a write in time.
    WriteTimeout {
        /// Whether the write took effect.
        applied: bool,
    },
    /// A replica failed a write.
    WriteFailure {
        /// Whether the write took effect.
        applied: bool,
    },
    /// The outcome of a conditional write is unknown. Protocol v4 reports it as a write timeout.
    UnknownOutcome {
        /// Whether the statement ran.
        applied: bool,
    },
    /// The node forgets the prepared statement, and says so. It strikes prepared statements only.
    Unprepared,
    /// Any other error, whose fields are filled in if it has none. The statement does not run.
    Error(ServerError),
    /// The statement runs at once, and its reply waits for this much real time. Later replies overtake it.
    Delay(Duration),
    /// The reply never comes, and the connection goes on.
    NoReply {
        /// Whether the statement ran.
        applied: bool,
    },
    /// The node closes the connection instead of replying.
    Disconnect {
        /// Whether the statement ran.
        applied: bool,
    },
    /// A page holds at most this many rows, though more follow. It strikes paged reads only.
    ///
    /// With 0 the read makes no progress, so limit that rule with [`times`](crate::When::times) or
    /// [`chance`](crate::When::chance).
    ShortPage(usize),
    /// The reply is sent one byte at a time.
    ByteByByte,
}

impl Fault {
    /// A page with no rows, after which the read goes on: `ShortPage(0)`.
    pub const EMPTY_PAGE: Self = Self::ShortPage(0);

    pub(super) fn can_strike(&self, arrival: &Arrival) -> bool {
        match self {
            Self::Unprepared => arrival.statements.iter().any(|sent| sent.is_prepared),
            Self::ShortPage(_) => arrival.kind == Kind::Read && arrival.page_size > Some(0),
            _ => true,
        }
    }

    pub(crate) fn lets_statement_run(&self) -> bool {
        match *self {
            Self::WriteTimeout { applied }
            | Self::WriteFailure { applied }
            | Self::UnknownOutcome { applied }
            | Self::NoReply { applied }
            | Self::Disconnect { applied } => applied,
            Self::Delay(_) | Self::ShortPage(_) | Self::ByteByByte => true,
            _ => false,
        }
    }
}
