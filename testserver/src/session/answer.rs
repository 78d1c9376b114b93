//! An outcome as a RESULT message.

use helenus_protocol::message::{self, ColumnBlock, Prepared, Response};
use helenus_protocol::{ServerError, Version};

use super::Reply;
use super::call::{Call, Verb};
use crate::engine::{Outcome, Rows};
use crate::log::Kind;
use crate::statement::Statement;

impl Reply<'_> {
    pub(super) fn answer(&mut self, call: &Call<'_>, outcome: Outcome) -> Result<(), ServerError> {
        match (outcome, call.single()) {
            (_, Some(statement)) if call.verb == Verb::Prepare => self.send_prepared(statement),
            (Outcome::Void, _) => self.send(&Response::Void),
            (Outcome::Rows(rows), _) => {
                Rows::check_size(rows.cells.len())?;
                self.send_rows(call, &rows);
            }
            (Outcome::Keyspace(name), _) => self.send(&Response::SetKeyspace(&name)),
            (Outcome::SchemaChange(change), _) => self.send(&Response::SchemaChange(change.into())),
        }
        Ok(())
    }

    fn send_prepared(&mut self, statement: &Statement) {
        self.send(&Response::Prepared(Box::new(Prepared {
            id: &statement.id.unwrap_or_default(),
            result_metadata_id: statement.metadata_id(),
            markers: ColumnBlock::new(&statement.outline.markers, self.version),
            partition_key: statement.plan.partition_key.clone(),
            columns: statement.columns(self.version),
        })));
    }

    /// Only a SELECT may leave its columns undescribed: PREPARE promises no others. In v4 it does so
    /// even if they have changed, as Cassandra does.
    fn send_rows(&mut self, call: &Call<'_>, rows: &Rows) {
        let select = call.single().filter(|statement| statement.outline.kind == Kind::Read);
        let new_metadata_id = match (call.verb, select) {
            (Verb::Execute { result_metadata_id }, Some(select)) if self.version == Version::V5 => {
                Some(&select.metadata_id()[..]).filter(|id| *id != result_metadata_id)
            }
            _ => None,
        };
        let columns = match select {
            Some(_) if call.parameters.skip_metadata && new_metadata_id.is_none() => None,
            Some(select) => Some(select.columns(self.version)),
            None => Some(ColumnBlock::new(&rows.columns, self.version)),
        };
        self.send(&Response::Rows(message::Rows {
            column_count: rows.columns.len(),
            columns,
            paging_state: rows.paging_state.as_deref(),
            new_metadata_id,
            row_count: rows.count,
            cells: &rows.cells,
        }));
    }
}
