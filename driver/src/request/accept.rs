//! From a reply to a page, or to the reason for going on.

use std::sync::Arc;

use helenus_protocol::message::{BatchKind, Response, ResponseExtras, Rows};
use helenus_protocol::{ErrorCode, ErrorDetail, ServerError};

use super::{Execution, Setback, Work};
use crate::connection::{Connection, Reply, unexpected};
use crate::query::{Extent, RawPage};
use crate::row::Columns;
use crate::statement::{Kind, ResultShape};
use crate::sync::lock;
use crate::{Error, Result};

impl Execution<'_> {
    #[inline]
    pub(super) fn accept(&self, reply: Reply) -> Result<RawPage, Setback> {
        let connection = &reply.connection;
        let broken = |error: Error| Setback::Failed(error.at(connection.address).applied(true));
        let (response, extras) = reply.decode().map_err(broken)?;
        if reply.header.has(ResponseExtras::FLAGS) || self.job.options.rare.is_some() {
            self.report(extras, connection);
        }
        let extent = match response {
            // DDL with IF [NOT] EXISTS may have found what a rival did on this node a moment ago.
            Response::Void if self.kind == Kind::Schema => {
                return Err(Setback::SchemaChanged(None, connection.clone()));
            }
            Response::Void | Response::SetKeyspace(_) => return Ok(RawPage::none()),
            Response::Rows(rows) => {
                let columns = self.columns(&rows).map_err(broken)?;
                Extent::of(&rows, columns).without_static_row(&rows, self.job.options.row_key)
            }
            Response::Error(error) => return Err(self.refusal(*error, connection)),
            Response::SchemaChange(change) => {
                return Err(Setback::SchemaChanged(Some(change), connection.clone()));
            }
            other => return Err(broken(unexpected(&other, "a statement"))),
        };
        Ok(RawPage::new(extent, reply.body))
    }

    #[inline]
    fn columns(&self, rows: &Rows<'_>) -> Result<Arc<Columns>> {
        match (&rows.columns, &self.statements[0].result) {
            (None, Some(known)) if known.columns.len() == rows.column_count => {
                Ok(known.columns.clone())
            }
            (Some(block), Some(known))
                if *block == known.block && rows.new_metadata_id.is_none() =>
            {
                Ok(known.columns.clone())
            }
            _ => self.learn_columns(rows),
        }
    }

    #[cold]
    fn learn_columns(&self, rows: &Rows<'_>) -> Result<Arc<Columns>> {
        let block = rows
            .columns
            .as_ref()
            .ok_or_else(|| Error::protocol("it sent rows without their columns"))?;
        let (statement, id) = (&self.statements[0], rows.new_metadata_id.unwrap_or_default());
        // A rejected condition has columns that the next outcome may not share.
        if self.kind == Kind::Conditional && rows.column_count > 1 {
            let mut last = lock(&statement.rejection);
            let known = last.take().filter(|known| known.block == *block);
            return Ok(last
                .insert(known.map_or_else(|| ResultShape::new(id, block), Ok)?)
                .columns
                .clone());
        }
        let shape = ResultShape::new(id, block)?;
        let columns = shape.columns.clone();
        if matches!(self.job.work, Work::One(..)) {
            self.cluster.statements.keep(statement.returning(shape));
        }
        Ok(columns)
    }

    #[cold]
    fn refusal(&self, error: ServerError, connection: &Arc<Connection>) -> Setback {
        if let ErrorDetail::Unprepared { id } = &error.detail {
            let has_id = |index: &usize| {
                self.statements[*index]
                    .prepared
                    .as_ref()
                    .is_some_and(|prepared| *prepared.id == **id)
            };
            if let Some(index) = (0..self.statements.len()).find(has_id) {
                return Setback::Unprepared(index, connection.clone());
            }
        }
        let may_have_run = self.may_have_run(&error);
        Setback::Failed(Error::from(error).at(connection.address).applied(may_have_run))
    }

    fn may_have_run(&self, error: &ServerError) -> bool {
        match (error.code, &error.detail) {
            // A conditional write meets its ordinary level only after Paxos has accepted it.
            (_, ErrorDetail::Unavailable { consistency, .. }) => match self.job.work {
                _ if self.kind == Kind::Conditional => !consistency.is_serial(),
                Work::Batch(kind, _) => kind != BatchKind::Logged || self.kind == Kind::Unknown,
                Work::One(..) => self.statements[0].effects.is_piecemeal,
            },
            (
                ErrorCode::Protocol
                | ErrorCode::BadCredentials
                | ErrorCode::Bootstrapping
                | ErrorCode::FunctionFailure
                | ErrorCode::Syntax
                | ErrorCode::Unauthorized
                | ErrorCode::Invalid
                | ErrorCode::Config
                | ErrorCode::AlreadyExists
                | ErrorCode::Unprepared,
                _,
            ) => false,
            // Overloaded too: a coordinator with too many hints says so in mid-write.
            _ => true,
        }
    }

    #[cold]
    fn report(&self, extras: ResponseExtras, connection: &Connection) {
        for warning in &extras.warnings {
            // Outside the span, since the text may quote a bound value.
            tracing::warn!(parent: None, node = %connection.address, "the server warns: {warning}");
        }
        if let Some(report) = self.job.options.rare.as_ref().and_then(|rare| rare.report.as_ref()) {
            report.add(extras, connection.address);
        }
    }
}
