//! Reading the server's trace of a request.

use std::collections::BTreeMap;
use std::net::IpAddr;
use std::time::Duration;

use uuid::Uuid;

use crate::deadline::{Deadline, backoff};
use crate::{Consistency, Result, Session, query};

/// What the nodes did for one traced request.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Trace {
    /// The node that ran the request.
    pub coordinator: IpAddr,
    /// The kind of request.
    pub request: String,
    /// Its statement, consistency level and the like.
    pub parameters: BTreeMap<String, String>,
    /// How long the coordinator took.
    pub duration: Duration,
    /// The steps, in order. A slow replica may add more later.
    pub events: Vec<TraceEvent>,
}

/// One step of a [`Trace`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TraceEvent {
    /// What was done.
    pub activity: String,
    /// By which node.
    pub source: IpAddr,
    /// How long after that node began on the request.
    pub elapsed: Duration,
}

impl Session {
    /// The trace with an id from [`Report::trace_ids`](crate::Report::trace_ids). Nodes write traces
    /// in the background, so this waits for it, up to the session's timeout.
    pub async fn trace(&self, id: Uuid) -> Result<Trace> {
        Deadline::after(self.cluster().config.timeout)
            .bound("the trace to be written", self.poll_trace(id))
            .await
    }

    async fn poll_trace(&self, id: Uuid) -> Result<Trace> {
        let micros = |micros: i32| Duration::from_micros(micros.try_into().unwrap_or(0));
        // Traces are replicated without regard to datacenters, so a local level may find no replica.
        let read = |text| query(text, (id,)).consistency(Consistency::One);
        let mut looks = 0;
        loop {
            let session = read(
                "SELECT coordinator, request, parameters, duration FROM system_traces.sessions WHERE session_id = ?",
            );
            if let Some((Some(coordinator), Some(request), parameters, Some(duration))) =
                session.optional(self).await?
            {
                let events = read(
                    "SELECT activity, source, source_elapsed FROM system_traces.events WHERE session_id = ?",
                );
                let events = events.all::<(_, _, Option<i32>)>(self).await?.into_iter();
                let events = events.map(|(activity, source, elapsed)| TraceEvent {
                    activity,
                    source,
                    elapsed: micros(elapsed.unwrap_or(0)),
                });
                return Ok(Trace {
                    coordinator,
                    request,
                    parameters,
                    duration: micros(duration),
                    events: events.collect(),
                });
            }
            tokio::time::sleep(backoff(
                Duration::from_millis(5),
                Duration::from_millis(500),
                looks,
            ))
            .await;
            looks += 1;
        }
    }
}
