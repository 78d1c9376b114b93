//! From a job to a message.

use std::ops::Range;
use std::sync::LazyLock;

use helenus_protocol::Version;
use helenus_protocol::frame::MAX_BODY_SIZE;
use helenus_protocol::message::{Batch, BatchStatement, Parameters, Request, Values};

use super::{Execution, Setback, Work};
use crate::query::BatchEntry;
use crate::row::Columns;
use crate::statement::{Kind, Statement};
use crate::{Binds, Error};

static NO_MARKERS: LazyLock<Columns> = LazyLock::new(|| Columns::new(Vec::new()));

/// Leaves room for all that a message holds besides values and text.
const LARGEST_REQUEST: usize = MAX_BODY_SIZE - (1 << 20);

/// The runs of entries that have the same text, each of which needs one look-up.
pub(super) fn runs<'a>(
    entries: &'a [BatchEntry<'a>],
) -> impl Iterator<Item = &'a [BatchEntry<'a>]> {
    entries.chunk_by(|one, next| std::ptr::eq(&*one.text, &*next.text) || one.text == next.text)
}

impl Execution<'_> {
    /// Appends a statement's values or a batch's entries, and says where the first values are.
    #[inline]
    pub(super) fn encode_values(&self, out: &mut Vec<u8>) -> Result<Range<usize>, Setback> {
        let first = match self.job.work {
            Work::One(_, binds) => self.bind(0, binds, out)?,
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
    ) -> Result<Range<usize>, Setback> {
        let mut first = None;
        for (index, run) in runs(entries).enumerate() {
            let statement = &*self.statements[index];
            let name = match &statement.prepared {
                Some(prepared) => BatchStatement::Prepared(&prepared.id),
                None => BatchStatement::Text(&statement.text),
            };
            for entry in run {
                name.encode(value_count(statement), out);
                first.get_or_insert(self.bind(index, &*entry.binds, out)?);
            }
        }
        Ok(first.unwrap_or_default())
    }

    #[inline]
    fn bind(
        &self,
        index: usize,
        binds: &dyn Binds,
        out: &mut Vec<u8>,
    ) -> Result<Range<usize>, Setback> {
        let start = out.len();
        match binds.bind(markers(&self.statements[index]), out) {
            Ok(()) => Ok(start..out.len()),
            Err(error) => Err(Setback::Misfit(index, error.into())),
        }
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
            let count = entries.len().try_into().unwrap_or(u16::MAX);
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

#[inline]
fn markers(statement: &Statement) -> &Columns {
    statement.prepared.as_ref().map_or_else(|| &*NO_MARKERS, |prepared| &prepared.markers)
}

/// A server prepares no statement with more markers than fit.
#[inline]
fn value_count(statement: &Statement) -> u16 {
    markers(statement).len().try_into().unwrap_or(u16::MAX)
}
