//! QUERY, PREPARE, EXECUTE and BATCH in one shape, with their statements found.

use std::sync::Arc;

use helenus_cql::analyse::Operation;
use helenus_protocol::message::{BatchKind, BatchStatement, Parameters, Request, Values};
use helenus_protocol::{Consistency, ServerError, WriteType};
use smallvec::SmallVec;

use super::{Session, protocol_error};
use crate::log::{Arrival, Kind, Sent};
use crate::state::State;
use crate::statement::{Outline, Statement, error_of, unprepared};

pub(super) struct Call<'a> {
    pub(super) verb: Verb<'a>,
    /// One, but for a batch.
    pub(super) statements: SmallVec<[(Arc<Statement>, Values<'a>); 1]>,
    pub(super) parameters: Parameters<'a>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Verb<'a> {
    Query,
    Prepare,
    Execute { result_metadata_id: &'a [u8] },
    Batch(BatchKind),
}

impl Session<'_> {
    pub(super) fn call_of<'a>(
        &self,
        state: &mut State,
        request: &Request<'a>,
    ) -> Result<Call<'a>, ServerError> {
        let (verb, parameters, source) = match *request {
            Request::Query { text, parameters } => {
                (Verb::Query, parameters, Some(BatchStatement::Text(text)))
            }
            Request::Prepare { text, keyspace } => (
                Verb::Prepare,
                Parameters { keyspace, ..Parameters::new(Consistency::One) },
                Some(BatchStatement::Text(text)),
            ),
            Request::Execute { id, result_metadata_id, parameters } => (
                Verb::Execute { result_metadata_id },
                parameters,
                Some(BatchStatement::Prepared(id)),
            ),
            Request::Batch(batch) => (Verb::Batch(batch.kind), batch.parameters, None),
            _ => {
                return Err(protocol_error(format_args!(
                    "{} holds no statement",
                    request.opcode()
                )));
            }
        };
        if parameters.page_size == Some(0) && source.is_some() {
            return Err(protocol_error(
                "A page size cannot be 0; leave it out to get all rows at once",
            ));
        }
        let mut call = Call { verb, statements: SmallVec::new(), parameters };
        if let Some(source) = source {
            self.add(state, &mut call, source, parameters.values)?;
        } else if let Request::Batch(batch) = request {
            batch
                .entries()
                .try_for_each(|entry| self.add(state, &mut call, entry.statement, entry.values))?;
        }
        Ok(call)
    }

    fn add<'a>(
        &self,
        state: &mut State,
        call: &mut Call<'a>,
        source: BatchStatement<'_>,
        values: Values<'a>,
    ) -> Result<(), ServerError> {
        let schema = state.database.schema();
        let statement = match source {
            BatchStatement::Prepared(id) => {
                state.members[self.node].prepared.get(id, schema).ok_or_else(|| unprepared(id))?
            }
            BatchStatement::Text(text) => {
                let keyspace =
                    call.parameters.keyspace.map(Arc::from).or_else(|| self.keyspace.clone());
                let analyse =
                    if call.verb == Verb::Prepare { Statement::prepare } else { Statement::new };
                Arc::new(analyse(text, schema, keyspace).map_err(|refusal| {
                    state.log.push(Arrival {
                        kind: Kind::Other,
                        statements: [Sent::new(
                            Outline::refused(text).into(),
                            false,
                            Values::default(),
                        )]
                        .into(),
                        error: Some(refusal.code),
                        ..call.arrival(self.node)
                    });
                    error_of(refusal.into(), Some(text))
                })?)
            }
        };
        call.statements.push((statement, values));
        Ok(())
    }
}

impl Call<'_> {
    /// The statement of any call but a batch.
    pub(super) fn single(&self) -> Option<&Arc<Statement>> {
        self.statements
            .first()
            .filter(|_| !matches!(self.verb, Verb::Batch(_)))
            .map(|(statement, _)| statement)
    }

    pub(super) fn kind(&self) -> Kind {
        let mut kinds = self.statements.iter().map(|(statement, _)| statement.outline.kind);
        match self.verb {
            Verb::Prepare => Kind::Prepare,
            Verb::Batch(_) => kinds.find(|kind| *kind == Kind::Conditional).unwrap_or(Kind::Batch),
            Verb::Query | Verb::Execute { .. } => kinds.next().unwrap_or(Kind::Other),
        }
    }

    pub(super) fn arrival(&self, node: usize) -> Arrival {
        let sent = |(statement, values): &(Arc<Statement>, Values<'_>)| {
            Sent::new(
                Arc::clone(&statement.outline),
                statement.id.is_some() && self.verb != Verb::Prepare,
                *values,
            )
        };
        let Parameters { consistency, serial_consistency, timestamp, page_size, .. } =
            self.parameters;
        let statements = self.statements.iter().map(sent).collect();
        Arrival {
            kind: self.kind(),
            node,
            statements,
            consistency,
            serial_consistency,
            timestamp,
            page_size,
            error: None,
            is_faulted: false,
        }
    }

    /// The kind of batch, be it a BATCH message or the text of one.
    pub(super) fn batch_kind(&self) -> Option<BatchKind> {
        match (self.verb, self.single().map(|statement| &statement.plan.operation)) {
            (Verb::Batch(kind), _) => Some(kind),
            (_, Some(Operation::Batch(batch))) => Some(batch.kind),
            _ => None,
        }
    }

    pub(super) fn write_type(&self) -> WriteType {
        let mut tables = self.statements.iter().flat_map(|(statement, _)| &statement.plan.tables);
        match self.batch_kind() {
            _ if self.kind() == Kind::Conditional => WriteType::Cas,
            _ if tables.any(|table| table.is_counter()) => WriteType::Counter,
            Some(BatchKind::Logged) => WriteType::Batch,
            Some(_) => WriteType::UnloggedBatch,
            None => WriteType::Simple,
        }
    }
}
