//! The statements that one node has prepared.

use std::sync::Arc;

use helenus_cql::schema::Schema;
use helenus_protocol::{ErrorCode, ErrorDetail, ServerError};
use lru::LruCache;
use rustc_hash::FxBuildHasher;

use super::{Id, Statement};

/// Past either limit, the statement that was used longest ago is forgotten.
const MAX_STATEMENTS: usize = 10_000;
const MAX_TEXT_SIZE: usize = 16 << 20;

pub(crate) struct PreparedCache {
    statements: LruCache<Id, Arc<Statement>, FxBuildHasher>,
    text_size: usize,
}

impl PreparedCache {
    pub(crate) fn new() -> Self {
        Self { statements: LruCache::unbounded_with_hasher(FxBuildHasher), text_size: 0 }
    }

    pub(crate) fn insert(&mut self, id: Id, statement: Arc<Statement>) {
        self.remove(&id);
        self.text_size += statement.outline.cql.len();
        while self.statements.len() >= MAX_STATEMENTS || self.text_size > MAX_TEXT_SIZE {
            let Some((_, oldest)) = self.statements.pop_lru() else { break };
            self.text_size -= oldest.outline.cql.len();
        }
        self.statements.put(id, statement);
    }

    pub(crate) fn remove(&mut self, id: &Id) {
        if let Some(statement) = self.statements.pop(id) {
            self.text_size -= statement.outline.cql.len();
        }
    }

    /// The statement, analysed for `schema`. A change of schema is noticed here, so it costs DDL nothing.
    pub(crate) fn get(&mut self, id: &[u8], schema: &Schema) -> Option<Arc<Statement>> {
        let id = id.try_into().ok()?;
        let statement = self.statements.get_mut::<Id>(id)?;
        if statement.schema_version != schema.version() {
            let Some(renewed) = statement.renew(schema) else {
                self.remove(id);
                return None;
            };
            *statement = Arc::new(renewed);
        }
        Some(Arc::clone(statement))
    }
}

/// The error that makes a driver prepare a statement again.
pub(crate) fn unprepared(id: &[u8]) -> ServerError {
    let message =
        "This node does not know the statement, or its table has changed; prepare it again";
    ServerError::new(ErrorCode::Unprepared, message)
        .with_detail(ErrorDetail::Unprepared { id: id.to_vec() })
}
