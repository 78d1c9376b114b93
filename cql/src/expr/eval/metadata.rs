//! `WRITETIME`, `MAXWRITETIME` and `TTL`.

use bytes::Bytes;
use helenus_protocol::{CqlType, ServerError};

use super::{Evaluator, Result};
use crate::expr::{Expr, Stamp, Value, parts};
use crate::syntax::Metadata;

impl Evaluator<'_> {
    pub(super) fn metadata(&self, metadata: Metadata, of: &Expr) -> Result<Option<Bytes>> {
        let stamps = self.stamps(of)?;
        let encode = |stamp: &Stamp| match metadata {
            Metadata::Ttl => stamp.ttl.map(|ttl| ttl.to_be_bytes().to_vec()),
            Metadata::WriteTime | Metadata::MaxWriteTime => {
                Some(stamp.timestamp.to_be_bytes().to_vec())
            }
        };
        if stamps.is_empty() || metadata == Metadata::MaxWriteTime || !of.ty.is_multi_cell() {
            return Ok(stamps
                .iter()
                .flatten()
                .max_by_key(|stamp| stamp.timestamp)
                .and_then(encode)
                .map(Bytes::from));
        }
        let each: Vec<_> = stamps.iter().map(|stamp| stamp.as_ref().and_then(encode)).collect();
        parts::join(&CqlType::list(CqlType::Blob), &each)
            .map(|list| Some(list.into()))
            .map_err(ServerError::invalid)
    }

    /// One for a single cell; otherwise one for each element, or for each field whether it is null or not.
    fn stamps(&self, expr: &Expr) -> Result<Vec<Option<Stamp>>> {
        let whole = expr.operands.first().unwrap_or(expr);
        let (Some(row), Value::Bytes(bytes)) = (self.row, self.eval(whole)?) else {
            return Ok(Vec::new());
        };
        let all = || parts::split(&whole.ty, &bytes).map_err(ServerError::invalid);
        match (expr.as_column(), &expr.ty) {
            (Some(column), CqlType::Udt { udt, frozen: false }) => {
                let (fields, mut cells) = (all()?, row.stamps(column).into_iter());
                let stamp = |position| {
                    fields.get(position).copied().flatten().and_then(|_: &[u8]| cells.next())
                };
                Ok((0..udt.fields.len()).map(stamp).collect())
            }
            (Some(column), _) => Ok(row.stamps(column).into_iter().map(Some).collect()),
            (None, _) => {
                let (chosen, stamps) = (self.locate(expr, &all()?)?, self.stamps(whole)?);
                let cells =
                    if whole.ty.is_multi_cell() || chosen.is_empty() { chosen } else { 0..1 };
                Ok(stamps.get(cells).unwrap_or_default().to_vec())
            }
        }
    }
}
