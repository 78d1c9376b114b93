//! A call's way: past the rules, through the engine, into the log.

use std::sync::Arc;
use std::time::Instant;

use bytes::Bytes;
use helenus_cql::expr::Value;
use helenus_protocol::message::{BatchKind, Event, Request, Response, Values};
use helenus_protocol::{Consistency, Replication, ServerError, WriteType, wire};
use smallvec::SmallVec;

use super::call::{Call, Verb};
use super::{Delivery, Reply, Session};
use crate::Fault;
use crate::engine::{Context, Outcome};
use crate::faults::Victim;
use crate::state::State;
use crate::statement::{Statement, error_of, unprepared};

/// The paging state of an injected empty first page.
const FROM_THE_START: &[u8] = b"helenus: from the start";

const USE_WARNING: &str = "This prepared statement depends on the connection's keyspace; name the keyspace in the statement instead";

impl Session<'_> {
    pub(super) fn serve(
        &mut self,
        state: &mut State,
        request: &Request<'_>,
        is_traced: bool,
        reply: &mut Reply<'_>,
    ) -> Result<Delivery, ServerError> {
        let started = is_traced.then(Instant::now);
        let call = self.call_of(state, request)?;
        let mut arrival = call.arrival(self.node);
        let fault = state.rules.strike(&arrival);
        let warnings = &mut reply.extras.warnings;
        let result = match &fault {
            None => self.run(state, &call, None, warnings),
            Some(fault) => self.run_with_fault(state, &call, fault, warnings),
        };
        arrival.error = result.as_ref().err().map(|error| error.code);
        arrival.is_faulted = fault.is_some();
        state.log.push(arrival);
        if let Some(started) = started {
            reply.extras.tracing_id = Some(self.trace(state, &call, started.elapsed())?);
        }
        match result {
            Ok(outcome) => reply.answer(&call, outcome)?,
            Err(error) => reply.send(&Response::from(error)),
        }
        Ok(match fault {
            Some(Fault::Delay(delay)) => Delivery::After(delay),
            Some(Fault::NoReply { .. }) => Delivery::Never,
            Some(Fault::Disconnect { .. }) => Delivery::Disconnect,
            Some(Fault::ByteByByte) => Delivery::ByteByByte,
            _ => Delivery::Now,
        })
    }

    fn run(
        &mut self,
        state: &mut State,
        call: &Call<'_>,
        max_rows: Option<usize>,
        warnings: &mut Vec<String>,
    ) -> Result<Outcome, ServerError> {
        if call.verb == Verb::Prepare {
            self.keep_prepared(state, call, warnings);
            return Ok(Outcome::Void);
        }
        let outcome = self.execute(state, call, max_rows, warnings)?;
        match &outcome {
            Outcome::Keyspace(name) => self.keyspace = Some(Arc::clone(name)),
            Outcome::SchemaChange(change) => state.subscribers.send(&Event::Schema(change.clone())),
            Outcome::Void | Outcome::Rows(_) => {}
        }
        Ok(outcome)
    }

    fn keep_prepared(&mut self, state: &mut State, call: &Call<'_>, warnings: &mut Vec<String>) {
        let Some((id, statement)) =
            call.single().and_then(|statement| Some((statement.id?, statement)))
        else {
            return;
        };
        state.members[self.node].prepared.insert(id, Arc::clone(statement));
        if statement.keyspace.is_some() && !std::mem::replace(&mut self.has_warned_of_use, true) {
            warnings.push(USE_WARNING.to_owned());
        }
    }

    fn execute(
        &self,
        state: &mut State,
        call: &Call<'_>,
        max_rows: Option<usize>,
        warnings: &mut Vec<String>,
    ) -> Result<Outcome, ServerError> {
        let parameters = &call.parameters;
        let (moment, now) = state.time.tick();
        let values: SmallVec<[_; 1]> =
            call.statements.iter().map(|(statement, values)| bind(statement, *values)).collect();
        let mut context = Context::new(state.members.coordinator(self.node), now);
        context.consistency = parameters.consistency;
        context.serial_consistency = parameters.serial_consistency.unwrap_or(Consistency::Serial);
        let page_size = parameters.page_size.and_then(|size| usize::try_from(size).ok());
        context.page_size = page_size.map(|size| size.min(max_rows.unwrap_or(size)));
        context.paging_state = parameters.paging_state.filter(|state| *state != FROM_THE_START);
        context.timestamp = parameters.timestamp.map_or(now, |timestamp| moment.shift(timestamp));
        context.now_seconds = parameters.now_in_seconds.map_or(context.now_seconds, Into::into);
        let result = match (call.single(), call.batch_kind()) {
            (Some(statement), _) => {
                context.values = &values[0];
                state.database.execute(&statement.plan, &mut context)
            }
            (None, kind) => {
                let plans = call.statements.iter().map(|(statement, _)| &statement.plan);
                let statements: Vec<_> =
                    plans.zip(values.iter().map(|values| &values[..])).collect();
                state.database.batch(kind.unwrap_or(BatchKind::Logged), &statements, &mut context)
            }
        };
        warnings.append(&mut context.warnings);
        result.map_err(|failure| {
            error_of(failure, call.single().map(|statement| &*statement.outline.cql))
        })
    }

    fn run_with_fault(
        &mut self,
        state: &mut State,
        call: &Call<'_>,
        fault: &Fault,
        warnings: &mut Vec<String>,
    ) -> Result<Outcome, ServerError> {
        let outcome = match *fault {
            Fault::ShortPage(rows) => {
                let mut outcome = self.run(state, call, Some(rows.max(1)), warnings)?;
                if let (0, Outcome::Rows(page)) = (rows, &mut outcome) {
                    page.count = 0;
                    page.cells.clear();
                    page.paging_state =
                        Some(call.parameters.paging_state.unwrap_or(FROM_THE_START).to_vec());
                }
                outcome
            }
            Fault::Unprepared => {
                let id = call
                    .statements
                    .iter()
                    .find_map(|(statement, _)| statement.id)
                    .unwrap_or_default();
                state.members[self.node].prepared.remove(&id);
                return Err(unprepared(&id));
            }
            _ if fault.lets_statement_run() => self.run(state, call, None, warnings)?,
            _ => Outcome::Void,
        };
        self.victim(state, call).error(fault).map_or(Ok(outcome), Err)
    }

    fn victim<'a>(&self, state: &'a State, call: &Call<'_>) -> Victim<'a> {
        let table = call.statements.iter().find_map(|(statement, _)| statement.plan.tables.first());
        let keyspace = table.and_then(|table| state.database.schema().keyspace(&table.keyspace));
        let write_type = call.write_type();
        Victim {
            coordinator: state.members.coordinator(self.node),
            replication: keyspace.map_or(&Replication::Local, |keyspace| &keyspace.replication),
            consistency: match write_type {
                WriteType::Cas => call.parameters.serial_consistency.unwrap_or(Consistency::Serial),
                _ => call.parameters.consistency,
            },
            write_type,
        }
    }
}

/// The values share one copy of their bytes. Storage copies what it keeps.
fn bind(statement: &Statement, values: Values<'_>) -> SmallVec<[Value; 8]> {
    let whole = Bytes::copy_from_slice(values.as_bytes());
    let share = |value| match value {
        wire::Value::Bytes(bytes) => Value::Bytes(whole.slice_ref(bytes)),
        other => other.into(),
    };
    let copied = if values.is_named() { Values::named } else { Values::new };
    statement.outline.bind(copied(values.count(), &whole)).into_iter().map(share).collect()
}
