//! Writes a traced request into `system_traces`, where drivers read it.

use std::time::Duration;

use helenus_cql::expr::Environment;
use helenus_protocol::{Consistency, ServerError, quote_string};
use uuid::Uuid;

use super::Session;
use super::call::{Call, Verb};
use crate::engine::{Context, Failure};
use crate::state::State;
use crate::statement::{Statement, error_of};

/// Cassandra's default `trace_type_query_ttl`: a day.
const TTL: u32 = 86_400;
/// How much of a statement a trace keeps, so that the write stays under the limit on its size.
const MAX_QUERY_SIZE: usize = 1 << 20;

impl Session<'_> {
    /// Returns the id of the trace.
    pub(super) fn trace(
        &self,
        state: &mut State,
        call: &Call<'_>,
        took: Duration,
    ) -> Result<[u8; 16], ServerError> {
        let coordinator = state.members.coordinator(self.node);
        let now = state.time.tick().1;
        let id = Uuid::from_bytes(Context::new(coordinator, now).time_uuid());
        let (node, port) =
            (coordinator.node.storage_address.ip(), coordinator.node.storage_address.port());
        let (client, parameters) = (self.peer.ip(), parameters(call));
        let (started_at, micros) =
            (now / 1000, i32::try_from(took.as_micros()).unwrap_or(i32::MAX));
        let request = match call.verb {
            Verb::Query => "Execute CQL3 query",
            Verb::Prepare => "Preparing CQL3 query",
            Verb::Execute { .. } => "Execute CQL3 prepared query",
            Verb::Batch(_) => "Execute batch of CQL3 queries",
        };
        let event = |activity: &str, elapsed: i32| {
            format!(
                "events (session_id, event_id, activity, source, source_port, source_elapsed, thread) \
                 VALUES ({id}, now(), '{activity}', '{node}', {port}, {elapsed}, 'helenus-testserver')"
            )
        };
        let session = format!(
            "sessions (session_id, client, command, coordinator, coordinator_port, duration, parameters, request, started_at) \
             VALUES ({id}, '{client}', 'QUERY', '{node}', {port}, {micros}, {parameters}, '{request}', {started_at})"
        );
        for row in [event("Request received", 0), event("Result ready", micros), session] {
            self.insert(state, &row).map_err(|failure| error_of(failure, None))?;
        }
        Ok(id.into_bytes())
    }

    fn insert(&self, state: &mut State, row: &str) -> Result<(), Failure> {
        let text = format!("INSERT INTO system_traces.{row} USING TTL {TTL}");
        let statement = Statement::new(&text, state.database.schema(), None)?;
        state.run_own(&statement.plan, self.node, Consistency::Any).map(drop)
    }
}

/// The `parameters` column, as a map literal.
fn parameters(call: &Call<'_>) -> String {
    let query = call.single().map(|statement| &statement.outline.cql);
    let mut entries =
        vec![("query", query.map(|cql| cql[..cql.floor_char_boundary(MAX_QUERY_SIZE)].to_owned()))];
    if call.verb != Verb::Prepare {
        let serial = call.parameters.serial_consistency.unwrap_or(Consistency::Serial);
        entries.push(("consistency_level", Some(call.parameters.consistency.to_string())));
        entries.push(("serial_consistency_level", Some(serial.to_string())));
        entries.push((
            "page_size",
            call.parameters.page_size.filter(|size| *size > 0).map(|size| size.to_string()),
        ));
    }
    let entry = |(name, value): (&str, Option<String>)| {
        Some(format!("'{name}': {}", quote_string(&value?)))
    };
    format!("{{{}}}", entries.into_iter().filter_map(entry).collect::<Vec<_>>().join(", "))
}
