//! The cells that each kind of assignment writes.

use std::collections::HashSet;

use helenus_cql::analyse::write::{Action, Assignment};
use helenus_cql::expr::Value;
use helenus_cql::expr::{self, Expr};
use helenus_cql::schema::Column;
use helenus_protocol::value::{elements, entries};
use helenus_protocol::{CqlType, ServerError, quote_identifier};

use super::Result;
use super::stamp::Stamp;
use super::values::{fields, number, required, unless_unset};
use crate::engine::Context;
use crate::storage::{Blob, Cell, Collection, ColumnData, Element, Row, path_key};

/// Appended elements are placed above this, and prepended ones below it.
const LIST_MIDDLE: u128 = 1 << 64;

/// Builds what one statement writes to one row.
pub(super) struct RowWriter<'a> {
    pub(super) row: &'a mut Row,
    /// The row as it is now, for the assignments that read.
    pub(super) stored: Option<&'a Row>,
    pub(super) stamp: Stamp,
    pub(super) context: &'a Context<'a>,
}

impl RowWriter<'_> {
    pub(super) fn apply(&mut self, Assignment { column, action }: &Assignment) -> Result<()> {
        let (stamp, context) = (self.stamp, self.context);
        let cell = match action {
            Action::Set(value) => return value.eval(context).map(|value| self.set(column, &value)),
            Action::Increment(change) => self.count(column, change, Some)?,
            Action::Decrement(change) => self.count(column, change, i64::checked_neg)?,
            Action::Add(value) => self.add(column, value)?,
            Action::Delete if !column.ty.is_multi_cell() => Some(stamp.tombstone()),
            _ => {
                let mut elements = Collection::default();
                self.change_elements(column, action, &mut elements)?;
                self.row.put(column.id, ColumnData::Collection(elements));
                None
            }
        };
        self.put(column, cell);
        Ok(())
    }

    pub(super) fn set(&mut self, column: &Column, value: &Value) {
        if !column.ty.is_multi_cell() {
            self.put(column, self.stamp.cell_of(value));
        } else if *value != Value::Unset {
            let mut elements = Collection::default();
            elements.delete(self.stamp.overwrite());
            if let Value::Bytes(bytes) = value {
                self.extend(&column.ty, bytes, &mut elements);
            }
            self.row.put(column.id, ColumnData::Collection(elements));
        }
    }

    fn put(&mut self, column: &Column, cell: Option<Cell>) {
        if let Some(cell) = cell {
            self.row.put(column.id, ColumnData::Cell(cell));
        }
    }

    fn count(
        &self,
        column: &Column,
        change: &Expr,
        sign: fn(i64) -> Option<i64>,
    ) -> Result<Option<Cell>> {
        let place = || format!("the change to counter {}", quote_identifier(&column.name));
        let Some(change) = unless_unset(change.eval(self.context)?, place)? else {
            return Ok(None);
        };
        let change = i64::from_be_bytes(number(&change, place)?);
        let change = sign(change).ok_or_else(|| {
            ServerError::invalid(format!("Subtracting {change} overflows a counter"))
        })?;
        Ok(Some(Cell::counter(self.stamp.deletion.timestamp, change)))
    }

    /// Adding to null leaves null.
    fn add(&self, column: &Column, value: &Expr) -> Result<Option<Cell>> {
        let (value, now) = (value.eval(self.context)?, self.context.now_seconds);
        let Some(current) =
            self.row.cell(column.id, now).or_else(|| self.stored?.cell(column.id, now))
        else {
            return Ok(None);
        };
        let place = || format!("what is added to {}", quote_identifier(&column.name));
        let Some(value) = unless_unset(value, place)? else { return Ok(None) };
        Ok(self.stamp.cell_of(&expr::add(&column.ty, &current.value, &value)?))
    }

    fn change_elements(
        &self,
        column: &Column,
        action: &Action,
        out: &mut Collection,
    ) -> Result<()> {
        let (stamp, ty) = (self.stamp, &column.ty);
        let eval = |expr: &Expr| expr.eval(self.context);
        let key_of = || format!("a key of {}", quote_identifier(&column.name));
        let index_of = || format!("a list index of {}", quote_identifier(&column.name));
        match action {
            Action::SetKey(key, value) => {
                put(out, ty, &required(eval(key)?, key_of)?, stamp.cell_of(&eval(value)?))
            }
            Action::DeleteKey(key) => {
                put(out, ty, &required(eval(key)?, key_of)?, Some(stamp.tombstone()))
            }
            Action::SetField(field, value) => {
                put(out, ty, &Element::field_path(*field), stamp.cell_of(&eval(value)?))
            }
            Action::DeleteField(field) => {
                put(out, ty, &Element::field_path(*field), Some(stamp.tombstone()))
            }
            Action::SetIndex(index, value) => {
                let (index, cell) = (
                    number(&required(eval(index)?, index_of)?, index_of)?,
                    stamp.cell_of(&eval(value)?),
                );
                put(out, ty, &self.path_at(column, i32::from_be_bytes(index))?, cell);
            }
            Action::DeleteIndex(index) => {
                if let Some(index) = unless_unset(eval(index)?, index_of)? {
                    let path =
                        self.path_at(column, i32::from_be_bytes(number(&index, index_of)?))?;
                    put(out, ty, &path, Some(stamp.tombstone()));
                }
            }
            Action::Extend(many)
            | Action::Prepend(many)
            | Action::RemoveKeys(many)
            | Action::RemoveValues(many) => {
                if let Value::Bytes(bytes) = eval(many)? {
                    self.change_many(column, action, &bytes, out);
                }
            }
            _ => out.delete(stamp.deletion),
        }
        Ok(())
    }

    fn change_many(&self, column: &Column, action: &Action, bytes: &[u8], out: &mut Collection) {
        let (stamp, ty) = (self.stamp, &column.ty);
        match action {
            Action::Prepend(_) => {
                for value in Vec::from_iter(elements(bytes)).into_iter().rev() {
                    let place = LIST_MIDDLE - u128::from(self.context.next_list_place());
                    put(out, ty, &place.to_be_bytes(), Some(stamp.cell(value)));
                }
            }
            Action::RemoveKeys(_) => {
                for key in elements(bytes) {
                    put(out, ty, key, Some(stamp.tombstone()));
                }
            }
            Action::RemoveValues(_) => {
                let unwanted = elements(bytes).collect::<HashSet<_>>();
                let list = self.current_list(column);
                let found = list
                    .live(self.context.now_seconds)
                    .filter(|element| unwanted.contains(&*element.cell.value));
                found.for_each(|element| put(out, ty, &element.path, Some(stamp.tombstone())));
            }
            _ => self.extend(ty, bytes, out),
        }
    }

    /// Writes a cell for each element or field of a value.
    fn extend(&self, ty: &CqlType, bytes: &[u8], out: &mut Collection) {
        let cell = |value: &[u8]| Some(self.stamp.cell(value));
        match ty {
            CqlType::Udt { .. } => {
                for (position, field) in fields(bytes).enumerate() {
                    put(out, ty, &Element::field_path(position), field.and_then(cell));
                }
            }
            CqlType::Map { .. } => {
                for (key, value) in entries(bytes) {
                    put(out, ty, key, cell(value));
                }
            }
            CqlType::Set { .. } => {
                for member in elements(bytes) {
                    put(out, ty, member, cell(&[]));
                }
            }
            _ => {
                for value in elements(bytes) {
                    let place = LIST_MIDDLE + u128::from(self.context.next_list_place());
                    put(out, ty, &place.to_be_bytes(), cell(value));
                }
            }
        }
    }

    /// The stored list, with what the statement has done to it so far.
    fn current_list(&self, column: &Column) -> Collection {
        let stored = self.stored.and_then(|row| row.collection(column.id));
        let Some(mut list) = self.row.collection(column.id).cloned() else {
            return stored.cloned().unwrap_or_default();
        };
        for element in stored.into_iter().flat_map(|stored| stored.live(self.context.now_seconds)) {
            list.put(element.path.clone(), element.clone());
        }
        list
    }

    fn path_at(&self, column: &Column, index: i32) -> Result<Blob> {
        let (list, now) = (self.current_list(column), self.context.now_seconds);
        let element = usize::try_from(index).ok().and_then(|index| list.live(now).nth(index));
        element.map(|element| element.path.clone()).ok_or_else(|| {
            let (name, size) = (quote_identifier(&column.name), list.live(now).count());
            ServerError::invalid(match size {
                0 => format!(
                    "The list {name} is empty, so it has no index {index}: append to it instead"
                ),
                _ => {
                    format!("The list {name} has no index {index}: use one from 0 to {}", size - 1)
                }
            })
        })
    }
}

fn put(out: &mut Collection, ty: &CqlType, path: &[u8], cell: Option<Cell>) {
    if let Some(cell) = cell {
        out.put(path_key(ty, path), Element { path: Blob::new(path), cell });
    }
}
