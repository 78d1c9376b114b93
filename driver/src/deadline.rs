use std::time::Duration;

use tokio::time::Instant;

use crate::{Error, ErrorKind, Result};

/// Longer than any process runs, and short enough to add to any instant.
const FOREVER: Duration = Duration::from_secs(30 * 365 * 24 * 3600);

/// When a piece of work began, and by when it must end.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Deadline {
    /// The start of the current attempt.
    pub(crate) started: Instant,
    pub(crate) at: Instant,
}

impl Deadline {
    #[inline]
    pub(crate) fn after(timeout: Duration) -> Self {
        let started = Instant::now();
        Self { started, at: started + timeout.min(FOREVER) }
    }

    pub(crate) fn never() -> Self {
        Self::after(FOREVER)
    }

    /// The same end, for an attempt that starts now.
    pub(crate) fn renewed(self) -> Self {
        Self { started: Instant::now(), ..self }
    }

    pub(crate) fn left(self) -> Duration {
        self.at.saturating_duration_since(Instant::now())
    }

    /// Runs `work` until the deadline. `waiting_for` completes "timed out waiting for".
    pub(crate) async fn bound<T>(
        self,
        waiting_for: &str,
        work: impl Future<Output = Result<T>>,
    ) -> Result<T> {
        tokio::time::timeout_at(self.at, work).await.unwrap_or_else(|_| Err(timed_out(waiting_for)))
    }
}

#[cold]
pub(crate) fn timed_out(waiting_for: &str) -> Error {
    Error::new(ErrorKind::Timeout, format_args!("timed out waiting for {waiting_for}"))
}

/// Delays that double from `first` up to `longest`, each cut by up to half at random so that
/// clients do not return in step.
pub(crate) fn backoff(first: Duration, longest: Duration, failures: u32) -> Duration {
    let delay = first.saturating_mul(1 << failures.min(20)).min(longest);
    delay.mul_f64(0.5 + fastrand::f64() / 2.0)
}
