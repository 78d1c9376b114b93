//! Elements and slices of sets and maps, and fields of UDTs.

use std::ops::Range;

use bytes::Bytes;
use helenus_protocol::ServerError;
use helenus_protocol::value::compare;

use super::{Evaluator, Result};
use crate::expr::tree::Kind;
use crate::expr::{Expr, Value, parts};

impl Evaluator<'_> {
    pub(super) fn part(&self, expr: &Expr) -> Result<Option<Bytes>> {
        let whole = &expr.operands[0];
        if let (Kind::Element, Some(column), Some(row)) = (&expr.kind, whole.as_column(), self.row)
            && let Some(found) = self.keys(expr)?.0.and_then(|key| row.element(column, &key))
        {
            return Ok(found.into_bytes());
        }
        let Value::Bytes(bytes) = self.eval(whole)? else { return Ok(None) };
        let all = parts::split(&whole.ty, &bytes).map_err(ServerError::invalid)?;
        let (elements, width) = (self.locate(expr, &all)?, parts::width(&whole.ty));
        let chosen = &all[elements.start * width..elements.end * width];
        match expr.kind {
            // A collection that is not frozen is null when it has no element.
            Kind::Slice if chosen.is_empty() && whole.ty.is_multi_cell() => Ok(None),
            Kind::Slice => parts::join(&whole.ty, chosen)
                .map(|slice| Some(slice.into()))
                .map_err(ServerError::invalid),
            _ => Ok(chosen.last().copied().flatten().map(|part| bytes.slice_ref(part))),
        }
    }

    /// The positions of the elements or the field that `expr` selects among the parts of its first operand.
    pub(super) fn locate(&self, expr: &Expr, all: &[Option<&[u8]>]) -> Result<Range<usize>> {
        if let Kind::Field(position) = expr.kind {
            return Ok(if all.get(position).is_some_and(Option::is_some) {
                position..position + 1
            } else {
                0..0
            });
        }
        let (from, to) = self.keys(expr)?;
        let keys: Vec<&[u8]> =
            all.iter().step_by(parts::width(&expr.operands[0].ty)).flatten().copied().collect();
        let order = |key: &[u8], bound: &Bytes| compare(&expr.operands[1].ty, key, bound);
        let start = from.map_or(0, |from| keys.partition_point(|key| order(key, &from).is_lt()));
        let end = to.map_or(keys.len(), |to| keys.partition_point(|key| order(key, &to).is_le()));
        Ok(start..end.max(start))
    }

    /// The first and the last key that an element or slice includes.
    pub(super) fn keys(&self, expr: &Expr) -> Result<(Option<Bytes>, Option<Bytes>)> {
        let key = |operand| match (self.eval(operand)?, &expr.kind) {
            (Value::Bytes(key), _) => Ok(Some(key)),
            (Value::Unset, Kind::Slice) => Ok(None),
            _ => Err(ServerError::invalid(
                "the key in a selector's brackets needs a value, not null or unset",
            )),
        };
        let from = key(&expr.operands[1])?;
        let to = expr.operands.get(2).map_or_else(|| Ok(from.clone()), key)?;
        Ok((from, to))
    }
}
