//! From a job to a message.

use std::sync::LazyLock;

use helenus_protocol::Version;
use helenus_protocol::frame::MAX_BODY_SIZE;
use helenus_protocol::message::{Batch, BatchStatement, Parameters, Request, Values};

use super::{Execution, Setback, Work};
use crate::buffer::Buffer;
use crate::query::{BatchEntry, is_same_text};
use crate::row::Columns;
use crate::statement::{Kind, Statement};
use crate::{Error, ValueError};

static NO_MARKERS: LazyLock<Columns> = LazyLock::new(|| Columns::new(Vec::new()));

/// Leaves room for all that a message holds besides values and text.
const LARGEST_REQUEST: usize = MAX_BODY_SIZE - (1 << 20);

/// The runs of entries that have the same text, each of which needs one look-up.
pub(super) fn runs<'a>(
    entries: &'a [BatchEntry<'a>],
) -> impl Iterator<Item = &'a [BatchEntry<'a>]> {
    entries.chunk_by(|one, next| is_same_text(&one.text, &next.text))
}

impl Execution<'_> {
    /// Appends a statement's values or a batch's entries, and says where the first values start.
    #[inline]
    pub(super) fn encode_values(&self, out: &mut Vec<u8>) -> Result<usize, Setback> {
        let first = match self.job.work {
            Work::One(_, binds) => {
                binds.bind(markers(&self.statements[0]), out).map_err(misfit(0))?;
                0
            }
            Work::Batch(_, entries) => self.encode_entries(entries, out)?,
        };
        if let Some(inspect) = self.job.inspect {
            inspect(markers(&self.statements[0]), out).map_err(Setback::Refused)?;
        }
        let size = out.len() + self.statements[0].text.len();
        if size > LARGEST_REQUEST {
            let limit = LARGEST_REQUEST >> 20;
            return Err(Setback::Refused(Error::usage(format_args!(
                "the request has {size} bytes, and the limit is {limit} MiB"
            ))));
        }
        Ok(first)
    }

    fn encode_entries(
        &self,
        entries: &[BatchEntry<'_>],
        out: &mut Vec<u8>,
    ) -> Result<usize, Setback> {
        let (mut head, mut first) = (Buffer::new(), None);
        for (index, run) in runs(entries).enumerate() {
            let statement = &*self.statements[index];
            let name = match &statement.prepared {
                Some(prepared) => BatchStatement::Prepared(&prepared.id),
                None => BatchStatement::Text(&statement.text),
            };
            head.clear();
            name.encode(value_count(statement), &mut head);
            first.get_or_insert(head.len());
            for entry in run {
                entry.writes.encode(&head, markers(statement), out).map_err(misfit(index))?;
            }
        }
        Ok(first.unwrap_or_default())
    }

    #[inline]
    pub(super) fn request<'r>(&'r self, encoded: &'r [u8], version: Version) -> Request<'r> {
        let (options, config) = (self.job.options, &self.cluster.config);
        let may_have_condition = matches!(self.kind, Kind::Conditional | Kind::Unknown);
        let mut parameters = Parameters {
            serial_consistency: may_have_condition
                .then(|| options.serial_consistency.unwrap_or(config.serial_consistency)),
            timestamp: self.timestamp,
            ..Parameters::new(options.consistency.unwrap_or(config.consistency))
        };
        if let Work::Batch(kind, entries) = self.job.work {
            let count = BatchEntry::writes_in(entries).try_into().unwrap_or(u16::MAX);
            return Request::Batch(Batch { kind, count, entry_bytes: encoded, parameters });
        }
        if self.kind != Kind::Write {
            let page_size = self.job.page_size.or(options.page_size).unwrap_or(config.page_size);
            parameters.page_size = Some(page_size.try_into().unwrap_or(i32::MAX));
            parameters.paging_state = self.job.paging_state;
        }
        let statement = &*self.statements[0];
        let Some(prepared) = &statement.prepared else {
            return Request::Query { text: &statement.text, parameters };
        };
        let result_metadata_id = statement.result.as_ref().map_or(&[][..], |result| &result.id);
        parameters.values = Values::new(value_count(statement), encoded);
        // Without an id to guard them, known columns may be those from before an ALTER.
        parameters.skip_metadata =
            version > Version::V4 && self.kind == Kind::Read && !result_metadata_id.is_empty();
        Request::Execute { id: &prepared.id, result_metadata_id, parameters }
    }
}

fn misfit(index: usize) -> impl Fn(ValueError) -> Setback {
    move |error| Setback::Misfit(index, error.into())
}

#[inline]
fn markers(statement: &Statement) -> &Columns {
    statement.prepared.as_ref().map_or_else(|| &*NO_MARKERS, |prepared| &prepared.markers)
}

/// A server prepares no statement with more markers than fit.
#[inline]
fn value_count(statement: &Statement) -> u16 {
    markers(statement).len().try_into().unwrap_or(u16::MAX)
}
