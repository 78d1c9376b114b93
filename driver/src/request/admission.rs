use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::{AcqRel, Acquire};

use tokio::sync::Notify;

use crate::{Error, ErrorKind, Result};

const CLOSED: usize = 1 << (usize::BITS - 1);

/// Counts the requests under way, so that closing can let them end.
#[derive(Default)]
pub(crate) struct Admission {
    count: AtomicUsize,
    drained: Notify,
}

pub(crate) struct Admitted<'a>(&'a Admission);

impl Admission {
    #[inline]
    pub(crate) fn enter(&self) -> Result<Admitted<'_>> {
        let (before, admitted) = (self.count.fetch_add(1, AcqRel), Admitted(self));
        if before & CLOSED == 0 {
            Ok(admitted)
        } else {
            Err(Error::new(
                ErrorKind::Closed,
                "the session is closed, or the runtime that it started on is gone",
            ))
        }
    }

    pub(crate) fn close(&self) {
        self.count.fetch_or(CLOSED, AcqRel);
    }

    /// Waits, once closed, for the last request to end.
    pub(crate) async fn drained(&self) {
        let drained = self.drained.notified();
        if self.count.load(Acquire) != CLOSED {
            drained.await;
        }
    }
}

impl Drop for Admitted<'_> {
    #[inline]
    fn drop(&mut self) {
        if self.0.count.fetch_sub(1, AcqRel) == CLOSED + 1 {
            self.0.drained.notify_waiters();
        }
    }
}
