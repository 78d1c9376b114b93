use std::time::Duration;

use helenus_protocol::ErrorCode;

use crate::deadline::backoff;
use crate::{Error, ErrorKind};

/// Decides whether a failed attempt is followed by another, on a node not yet tried if there is one.
///
/// It is asked only where that is safe: the statement is idempotent, or certainly did not run. All
/// attempts share one write timestamp and one deadline.
pub trait RetryPolicy: Send + Sync + 'static {
    /// How long to wait before trying again after `retries` earlier retries, or `None` to give up.
    fn retry(&self, error: &Error, retries: u32) -> Option<Duration>;
}

/// The default policy.
///
/// It retries up to four times where the coordinator is at fault (lost, overloaded, starting or
/// failing), and twice where replicas are unavailable or slow, since more would add to their load.
/// The first retry after a lost connection is immediate; the others back off from 10 ms, with jitter.
#[derive(Clone, Copy, Debug, Default)]
pub struct StandardRetry;

impl RetryPolicy for StandardRetry {
    fn retry(&self, error: &Error, retries: u32) -> Option<Duration> {
        let code = error.server_error().map(|error| error.code);
        let most_retries = match (error.kind(), code) {
            (ErrorKind::Connection, _) if retries == 0 => return Some(Duration::ZERO),
            (ErrorKind::Connection | ErrorKind::Overloaded, _) | (_, Some(ErrorCode::Server)) => 4,
            (ErrorKind::Unavailable | ErrorKind::Timeout, _) => 2,
            _ => 0,
        };
        (retries < most_retries).then(|| backoff(Duration::from_millis(10), Duration::MAX, retries))
    }
}

/// Reports the first failure.
#[derive(Clone, Copy, Debug, Default)]
pub struct NoRetry;

impl RetryPolicy for NoRetry {
    fn retry(&self, _: &Error, _: u32) -> Option<Duration> {
        None
    }
}
