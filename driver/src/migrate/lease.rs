//! The lease, which expires by its TTL so that no client's clock counts.

use std::time::Duration;

use super::ledger::{Ledger, lease_lost};
use crate::deadline::Deadline;
use crate::{Error, Result, query};

/// A TTL may end up to a second early, so a shorter lease could lapse between renewals.
const SHORTEST: Duration = Duration::from_secs(3);

pub(super) struct Lease<'a> {
    ledger: &'a Ledger<'a>,
    length: Duration,
    seconds: i32,
}

impl<'a> Lease<'a> {
    pub(super) fn new(ledger: &'a Ledger<'a>, length: Duration) -> Result<Self> {
        let seconds =
            i32::try_from(length.as_millis().div_ceil(1000)).ok().filter(|_| length >= SHORTEST);
        let seconds = seconds
            .ok_or_else(|| Error::usage("a migrator's lease must be from 3 s to 20 years"))?;
        Ok(Self { ledger, length, seconds })
    }

    /// Whether this run has it now. An earlier attempt of unknown outcome may have taken it already.
    pub(super) async fn take(&self) -> Result<bool> {
        let take = "UPDATE helenus_migrations USING TTL ? SET owner = ? WHERE format = 1 IF owner IN (null, ?)";
        self.ledger.write(query(take, (self.seconds, self.ledger.run, self.ledger.run))).await
    }

    /// Renews the lease while `work` runs, and stops the work if the lease may have lapsed.
    pub(super) async fn hold<T>(self, work: impl Future<Output = Result<T>>) -> Result<T> {
        let result = tokio::select! {
            result = work => result,
            error = self.renew() => Err(error),
        };
        let release = "DELETE owner FROM helenus_migrations WHERE format = 1 IF owner = ?";
        if let Err(error) = self.ledger.write(query(release, (self.ledger.run,))).await {
            tracing::warn!(%error, "the lease on the migrations is left to expire");
        }
        result
    }

    async fn renew(&self) -> Error {
        let renew =
            "UPDATE helenus_migrations USING TTL ? SET owner = ? WHERE format = 1 IF owner = ?";
        // A TTL may end up to a second early.
        let lasts = self.length - Duration::from_secs(1);
        let mut held = Deadline::after(lasts);
        loop {
            tokio::time::sleep(held.left() / 3).await;
            let next = Deadline::after(lasts);
            let renewal =
                self.ledger.write(query(renew, (self.seconds, self.ledger.run, self.ledger.run)));
            match held.bound("a reply", renewal).await {
                Ok(true) => held = next,
                Err(_) if held.left() > self.length / 20 => {}
                Ok(false) => return lease_lost(),
                Err(error) => return error.during("while renewing the lease on the migrations"),
            }
        }
    }
}
