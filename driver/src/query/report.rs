use std::net::SocketAddr;
use std::sync::{Arc, Mutex};

use helenus_protocol::message::{Payload, ResponseExtras};
use uuid::Uuid;

use crate::sync::lock;

/// What the replies to a statement carried besides rows, whatever its verb and outcome. Give it to
/// [`Query::report_to`](crate::Query::report_to). Clones share their contents.
#[derive(Clone, Debug, Default)]
pub struct Report(Arc<Mutex<Contents>>);

#[derive(Debug, Default)]
struct Contents {
    coordinator: Option<SocketAddr>,
    warnings: Vec<String>,
    trace_ids: Vec<Uuid>,
    payload: Payload,
}

impl Report {
    /// An empty report.
    pub fn new() -> Self {
        Self::default()
    }

    /// The node that sent the last reply.
    pub fn coordinator(&self) -> Option<SocketAddr> {
        lock(&self.0).coordinator
    }

    /// The servers' warnings. They are also logged through `tracing`.
    pub fn warnings(&self) -> Vec<String> {
        lock(&self.0).warnings.clone()
    }

    /// For a traced statement, one id per page and attempt, for [`Session::trace`](crate::Session::trace).
    pub fn trace_ids(&self) -> Vec<Uuid> {
        lock(&self.0).trace_ids.clone()
    }

    /// The custom payload of the last reply.
    pub fn payload(&self) -> Vec<(String, Vec<u8>)> {
        lock(&self.0).payload.clone()
    }

    pub(crate) fn add(&self, extras: ResponseExtras, coordinator: SocketAddr) {
        let mut contents = lock(&self.0);
        contents.coordinator = Some(coordinator);
        contents.warnings.extend(extras.warnings);
        contents.trace_ids.extend(extras.tracing_id.map(Uuid::from_bytes));
        contents.payload = extras.payload;
    }
}
