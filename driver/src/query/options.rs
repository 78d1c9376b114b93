//! The options that every kind of statement has.

use std::sync::Arc;
use std::time::Duration;

use helenus_protocol::message::RequestExtras;
use helenus_protocol::{Consistency, Token};

use super::Report;
use crate::connection::Connection;

/// What is `None` is taken from the session.
#[derive(Clone, Default)]
pub(crate) struct Options {
    pub(crate) consistency: Option<Consistency>,
    pub(crate) serial_consistency: Option<Consistency>,
    pub(crate) idempotent: Option<bool>,
    pub(crate) page_size: Option<u32>,
    pub(crate) timeout: Option<Duration>,
    pub(crate) timestamp: Option<i64>,
    /// A column that is null only in the row of a partition that has nothing but static values.
    pub(crate) row_key: Option<u16>,
    pub(crate) rare: Option<Box<RareOptions>>,
}

/// Boxed apart, to keep every other request's future small.
#[derive(Clone, Default)]
pub(crate) struct RareOptions {
    pub(crate) extras: RequestExtras,
    pub(crate) report: Option<Report>,
    /// Routes a statement that binds no partition key.
    pub(crate) token: Option<Token>,
    /// The only connection that may be used.
    pub(crate) connection: Option<Arc<Connection>>,
}

impl Options {
    pub(crate) fn rare(&mut self) -> &mut RareOptions {
        self.rare.get_or_insert_default()
    }

    /// The name of an option that is set, and that only a whole request can have.
    #[inline]
    pub(super) fn first_for_whole_request(&self) -> Option<&'static str> {
        let options = [
            (self.consistency.is_some(), "`consistency`"),
            (self.serial_consistency.is_some(), "`serial_consistency`"),
            (self.timeout.is_some(), "`timeout`"),
            (self.timestamp.is_some(), "`timestamp`"),
            (self.rare.is_some(), "`traced`, `payload` or `report_to`"),
        ];
        options.into_iter().find_map(|(is_set, name)| is_set.then_some(name))
    }
}

/// The setters, for a type with the field `options`.
macro_rules! option_methods {
    () => {
        /// How many replicas must answer.
        #[inline]
        pub fn consistency(mut self, level: $crate::Consistency) -> Self {
            self.options.consistency = Some(level);
            self
        }

        /// Among which replicas a condition is judged: `Serial` or `LocalSerial`.
        #[inline]
        pub fn serial_consistency(mut self, level: $crate::Consistency) -> Self {
            self.options.serial_consistency = Some(level);
            self
        }

        /// The time for the request, or for each page of a read, with all its waits and retries.
        #[inline]
        pub fn timeout(mut self, timeout: std::time::Duration) -> Self {
            self.options.timeout = Some(timeout);
            self
        }

        /// Says whether running it twice is the same as running it once, in place of what the
        /// driver infers. Only such a request is sent again after an unknown outcome.
        #[inline]
        pub fn idempotent(mut self, idempotent: bool) -> Self {
            self.options.idempotent = Some(idempotent);
            self
        }

        /// The write's time, in microseconds since 1970, in place of now.
        #[inline]
        pub fn timestamp(mut self, microseconds: i64) -> Self {
            self.options.timestamp = Some(microseconds);
            self
        }

        /// Has the server trace the request. A [`Report`](crate::Report) gets the trace's id.
        pub fn traced(mut self) -> Self {
            self.options.rare().extras.tracing = true;
            self
        }

        /// Adds an entry to the custom payload, which plug-ins of the server read.
        pub fn payload(mut self, name: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
            self.options.rare().extras.payload.push((name.into(), bytes.into()));
            self
        }

        /// Collects in `report` what replies carry besides rows.
        pub fn report_to(mut self, report: &$crate::Report) -> Self {
            self.options.rare().report = Some(report.clone());
            self
        }
    };
}
pub(crate) use option_methods;
