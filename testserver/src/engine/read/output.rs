//! Writing the selected values as the cells of a reply.

use helenus_cql::analyse::restrictions::append_clustering;
use helenus_cql::analyse::select::{Ordering, Select};
use helenus_cql::expr::{Budget, Value, json};
use helenus_protocol::ServerError;
use helenus_protocol::wire::Write;

use super::Result;
use super::found::Found;
use crate::engine::{Context, Rows};

/// Enough for most point reads.
const FIRST_CAPACITY: usize = 256;

pub(super) struct Output<'a> {
    select: &'a Select,
    context: &'a Context<'a>,
    cells: Vec<u8>,
    count: usize,
    /// For rows that are still to be sorted: each one's sort key, and where its cells start.
    marks: Vec<(Vec<u8>, usize)>,
}

impl<'a> Output<'a> {
    pub(super) fn new(select: &'a Select, context: &'a Context<'a>) -> Self {
        Self {
            select,
            context,
            cells: Vec::with_capacity(FIRST_CAPACITY),
            count: 0,
            marks: Vec::new(),
        }
    }

    #[inline]
    pub(super) fn row(&mut self, found: &Found<'_>) -> Result<()> {
        self.mark(found);
        let selected = &self.select.selected;
        if self.select.json {
            let budget = Budget::default();
            let values = selected.iter().map(|item| {
                let value = item.expr.eval_row(self.context, found)?;
                budget.spend(value.bytes()).map_err(ServerError::invalid).map(|()| value)
            });
            return self.values(&values.collect::<Result<Vec<_>>>()?);
        }
        for item in selected {
            match &item.column {
                Some(column) => self.cell(found.get(column).as_deref())?,
                None => {
                    self.cell(item.expr.eval_row(self.context, found)?.into_bytes().as_deref())?
                }
            }
        }
        self.count += 1;
        Ok(())
    }

    /// Writes a row whose values are computed already.
    pub(super) fn values(&mut self, values: &[Value]) -> Result<()> {
        if self.select.json {
            let selected = self.select.selected.iter().zip(values);
            let text = json::row(selected.map(|(item, value)| {
                (&*item.name, item.expr.ty(), value.bytes().map(AsRef::as_ref))
            }))?;
            self.cell(Some(text.as_bytes()))?;
        } else {
            values.iter().try_for_each(|value| self.cell(value.bytes().map(AsRef::as_ref)))?;
        }
        self.count += 1;
        Ok(())
    }

    #[inline]
    fn cell(&mut self, bytes: Option<&[u8]>) -> Result<()> {
        Rows::check_size(self.cells.len() + bytes.map_or(0, <[u8]>::len))?;
        self.cells.bytes(bytes);
        Ok(())
    }

    /// Notes where the next row belongs, if the rows of several partitions are to be merged.
    #[inline]
    pub(super) fn mark(&mut self, found: &Found<'_>) {
        let Ordering::Merged { columns, .. } = &self.select.ordering else { return };
        let mut key = Vec::new();
        for (column, value) in
            columns.iter().filter_map(|column| Some((column, found.get(column)?)))
        {
            append_clustering(column, &value, &mut key);
        }
        self.marks.push((key, self.cells.len()));
    }

    pub(super) fn finish(mut self, limit: u32, paging_state: Option<Vec<u8>>) -> Rows {
        if !self.marks.is_empty() {
            self.merge(limit as usize);
        }
        Rows {
            columns: self.select.columns.clone(),
            count: self.count,
            cells: self.cells,
            paging_state,
        }
    }

    /// Rows that sort alike stay in the order of their partitions.
    fn merge(&mut self, limit: usize) {
        let ends = self.marks.iter().skip(1).map(|(_, start)| *start).chain([self.cells.len()]);
        let mut rows: Vec<_> = self
            .marks
            .iter()
            .zip(ends)
            .map(|((key, start), end)| (key, &self.cells[*start..end]))
            .collect();
        let reversed = self.select.ordering.is_reversed();
        rows.sort_by(|(a, _), (b, _)| if reversed { b.cmp(a) } else { a.cmp(b) });
        rows.truncate(limit);
        self.count = rows.len();
        self.cells = rows.into_iter().map(|(_, cells)| cells).collect::<Vec<_>>().concat();
    }
}
