//! A statement that is ready to run, and the cache of the prepared ones.

mod cache;
mod outline;

use std::sync::{Arc, OnceLock};

use helenus_cql::analyse::{Operation, Plan, analyse};
use helenus_cql::schema::{Schema, Table};
use helenus_cql::{Diagnostic, syntax};
use helenus_protocol::message::ColumnBlock;
use helenus_protocol::{ColumnSpec, ErrorDetail, ServerError, Version};

pub(crate) use cache::{PreparedCache, unprepared};
pub(crate) use outline::Outline;

use crate::engine::Failure;

/// An MD5 sum, by which the protocol names statements and their result columns.
pub(crate) type Id = [u8; 16];

/// A text, analysed against one version of the schema.
pub(crate) struct Statement {
    pub(crate) outline: Arc<Outline>,
    pub(crate) plan: Plan,
    /// Set if it was prepared.
    pub(crate) id: Option<Id>,
    /// The keyspace in use, unless the statement was prepared and does without.
    pub(crate) keyspace: Option<Arc<str>>,
    schema_version: u64,
    /// The result's columns as v4 and v5 describe them.
    blocks: [OnceLock<ColumnBlock<'static>>; 2],
    metadata_id: OnceLock<Id>,
}

impl Statement {
    pub(crate) fn new(
        text: &str,
        schema: &Schema,
        keyspace: Option<Arc<str>>,
    ) -> Result<Self, Diagnostic> {
        let plan = analyse(&syntax::parse(text)?, schema, keyspace.as_deref())?;
        Ok(Self {
            outline: Arc::new(Outline::new(text, &plan)),
            plan,
            id: None,
            keyspace,
            schema_version: schema.version(),
            blocks: Default::default(),
            metadata_id: OnceLock::new(),
        })
    }

    /// A statement with the id that Cassandra gives it: the keyspace in use is part of that,
    /// unless every table is named with its own.
    pub(crate) fn prepare(
        text: &str,
        schema: &Schema,
        keyspace: Option<Arc<str>>,
    ) -> Result<Self, Diagnostic> {
        let qualified = keyspace.as_ref().and_then(|_| Self::new(text, schema, None).ok());
        let statement = match qualified.filter(|statement| !statement.plan.tables.is_empty()) {
            Some(statement) => statement,
            None => Self::new(text, schema, keyspace)?,
        };
        let id = md5::compute([statement.keyspace.as_deref().unwrap_or_default(), text].concat());
        Ok(Self { id: Some(id.0), ..statement })
    }

    /// The same statement for a newer schema, or `None` after a change for which Cassandra forgets it.
    fn renew(&self, schema: &Schema) -> Option<Self> {
        let is_alike = |old: &Arc<Table>| {
            schema.table(&old.keyspace, &old.name).is_some_and(|new| keeps_statements(old, new))
        };
        self.plan.tables.iter().all(is_alike).then_some(())?;
        Some(Self {
            id: self.id,
            ..Self::new(&self.outline.cql, schema, self.keyspace.clone()).ok()?
        })
    }

    /// The columns that PREPARE promises. Only a SELECT knows them before it runs.
    pub(crate) fn columns(&self, version: Version) -> ColumnBlock<'_> {
        let specs: &[ColumnSpec] = match &self.plan.operation {
            Operation::Select(select) => &select.columns,
            _ => &[],
        };
        self.blocks[usize::from(version == Version::V5)]
            .get_or_init(|| ColumnBlock::new(specs, version))
            .borrowed()
    }

    /// What changes when, and only when, the result's columns do.
    pub(crate) fn metadata_id(&self) -> &Id {
        self.metadata_id.get_or_init(|| md5::compute(self.columns(Version::V5).as_bytes()).0)
    }
}

fn keeps_statements(old: &Table, new: &Table) -> bool {
    let options =
        |table: &Table| (table.options.default_time_to_live, table.options.gc_grace_seconds);
    old.id == new.id
        && old.columns() == new.columns()
        && old.indexes == new.indexes
        && options(old) == options(new)
}

/// A failure as the client gets it, with its place in `text` if that is known.
pub(crate) fn error_of(failure: Failure, text: Option<&str>) -> ServerError {
    let diagnostic = match failure {
        Failure::Error(error) => return error,
        Failure::Refused(diagnostic) => diagnostic,
    };
    let message = text.map_or_else(|| diagnostic.to_string(), |text| diagnostic.render(text));
    let existing = diagnostic
        .existing
        .map(|names| ErrorDetail::AlreadyExists { keyspace: names.0, table: names.1 });
    ServerError::new(diagnostic.code, message).with_detail(existing.unwrap_or(ErrorDetail::None))
}
