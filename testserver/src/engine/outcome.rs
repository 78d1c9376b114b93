use std::sync::Arc;

use helenus_cql::Diagnostic;
use helenus_protocol::frame::MAX_BODY_SIZE;
use helenus_protocol::message::SchemaChange;
use helenus_protocol::wire::Write;
use helenus_protocol::{ColumnSpec, ServerError};

/// A reply also has to hold the columns' description, the paging state and warnings.
const MAX_CELLS: usize = MAX_BODY_SIZE - (1 << 20);

/// What a statement that succeeds answers.
#[derive(Debug)]
pub(crate) enum Outcome {
    Void,
    Rows(Rows),
    /// `USE` chose this keyspace.
    Keyspace(Arc<str>),
    SchemaChange(SchemaChange),
}

/// A page of rows, with its cells ready for the wire.
#[derive(Debug)]
pub(crate) struct Rows {
    pub(crate) columns: Arc<[ColumnSpec]>,
    pub(crate) count: usize,
    /// Each row's cells in turn, as the protocol's `[bytes]`.
    pub(crate) cells: Vec<u8>,
    /// Where the next page starts, if there may be one.
    pub(crate) paging_state: Option<Vec<u8>>,
}

impl Rows {
    pub(crate) fn new(columns: impl Into<Arc<[ColumnSpec]>>) -> Self {
        Self { columns: columns.into(), count: 0, cells: Vec::new(), paging_state: None }
    }

    /// Refuses cells of more bytes than a reply can carry.
    #[inline]
    pub(crate) fn check_size(bytes: usize) -> Result<(), ServerError> {
        if bytes > MAX_CELLS {
            return Err(ServerError::invalid(format!(
                "The rows take more than the {} MiB of a reply; ask for smaller pages",
                MAX_CELLS >> 20
            )));
        }
        Ok(())
    }

    /// Appends a row, which has a value or `None` for each column.
    pub(crate) fn push<B: AsRef<[u8]>>(&mut self, row: impl IntoIterator<Item = Option<B>>) {
        row.into_iter().for_each(|cell| self.cells.bytes(cell.as_ref().map(B::as_ref)));
        self.count += 1;
    }
}

/// Why a statement failed.
#[derive(Debug)]
pub(crate) enum Failure {
    /// The fault has a place in the statement's text, which only the caller has.
    Refused(Diagnostic),
    Error(ServerError),
}

impl From<Diagnostic> for Failure {
    fn from(diagnostic: Diagnostic) -> Self {
        Self::Refused(diagnostic)
    }
}

impl From<ServerError> for Failure {
    fn from(error: ServerError) -> Self {
        Self::Error(error)
    }
}
