//! Rows whose columns are known only at run time.

use std::any::type_name;
use std::fmt;
use std::sync::Arc;

use helenus_protocol::ColumnSpec;
use helenus_protocol::value::Fields;
use serde::{Serialize, Serializer};

use super::layout::listed;
use super::{Columns, FromRow, RowReader, RowShape};
use crate::value::{CqlValue, Decode, Direction, ValueError, check, decode_checked};

/// A column's name or its position.
pub trait ColumnIndex {
    /// The position among `columns`.
    fn position(&self, columns: &[ColumnSpec]) -> Result<usize, ValueError>;
}

impl ColumnIndex for usize {
    fn position(&self, columns: &[ColumnSpec]) -> Result<usize, ValueError> {
        columns.get(*self).map(|_| *self).ok_or_else(|| {
            let columns = listed("column", columns);
            ValueError::mismatch(format_args!(
                "there is no column {self}; the result has {columns}"
            ))
        })
    }
}

impl ColumnIndex for &str {
    fn position(&self, columns: &[ColumnSpec]) -> Result<usize, ValueError> {
        let names = columns.iter().map(|column| &*column.name);
        let missing = || format!("the result has no column `{self}`");
        let position = names.clone().position(|name| name == *self);
        position.ok_or_else(|| check::not_among(&missing(), self, &mut { names }))
    }
}

/// A row of any columns, borrowed from its page. Nothing is decoded until it is asked for.
#[derive(Clone, Copy)]
pub struct RawRow<'a> {
    pub(crate) columns: &'a Columns,
    cells: &'a [u8],
}

impl<'a> RawRow<'a> {
    /// The name and type of each column.
    pub fn columns(&self) -> &'a [ColumnSpec] {
        self.columns.specs()
    }

    /// Each column's bytes as the protocol has them, or `None` for null.
    pub fn cells(&self) -> impl Iterator<Item = Option<&'a [u8]>> + use<'a> {
        Fields::new(self.cells).map_while(Result::ok)
    }

    /// Reads one column, by name or position.
    pub fn get<T: Decode<'a>>(&self, column: impl ColumnIndex) -> Result<T, ValueError> {
        let position = column.position(self.columns())?;
        read(&self.columns()[position], self.cells().nth(position).flatten())
    }

    #[inline]
    fn values(&self) -> Result<Vec<CqlValue>, ValueError> {
        let mut values = Vec::with_capacity(self.columns.len());
        for (column, bytes) in self.columns().iter().zip(self.cells()) {
            values.push(read(column, bytes)?);
        }
        Ok(values)
    }
}

#[inline]
fn read<'a, T: Decode<'a>>(column: &ColumnSpec, bytes: Option<&'a [u8]>) -> Result<T, ValueError> {
    decode_checked(&column.ty, bytes).map_err(|error| {
        error.of_column(&column.name, &column.ty, Direction::Read, type_name::<T>())
    })
}

impl<'a: 'b, 'b> FromRow<'a> for RawRow<'b> {
    const SHAPE: RowShape = RowShape::Untyped;

    #[inline]
    fn from_row(row: &mut RowReader<'a>) -> Result<Self, ValueError> {
        Ok(Self { columns: row.columns, cells: row.whole()? })
    }
}

impl fmt::Debug for RawRow<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names = self.columns().iter().map(|column| &column.name);
        f.debug_map().entries(names.zip(self.cells())).finish()
    }
}

/// The values in the order of the columns.
impl FromRow<'_> for Vec<CqlValue> {
    const SHAPE: RowShape = RowShape::Untyped;

    #[inline]
    fn from_row(row: &mut RowReader<'_>) -> Result<Self, ValueError> {
        RawRow::from_row(row)?.values()
    }
}

/// A row of any columns, with their names. It serializes as a map from name to value.
#[derive(Clone, PartialEq)]
pub struct UntypedRow {
    columns: Arc<[ColumnSpec]>,
    values: Vec<CqlValue>,
}

impl UntypedRow {
    /// The name and type of each column.
    pub fn columns(&self) -> &[ColumnSpec] {
        &self.columns
    }

    /// The value of one column, by name or position.
    pub fn get(&self, column: impl ColumnIndex) -> Result<&CqlValue, ValueError> {
        Ok(&self.values[column.position(&self.columns)?])
    }

    /// Each column's name and value.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&str, &CqlValue)> {
        self.columns.iter().map(|column| &*column.name).zip(&self.values)
    }

    /// The values in the order of the columns.
    pub fn into_values(self) -> Vec<CqlValue> {
        self.values
    }
}

impl FromRow<'_> for UntypedRow {
    const SHAPE: RowShape = RowShape::Untyped;

    #[inline]
    fn from_row(row: &mut RowReader<'_>) -> Result<Self, ValueError> {
        Ok(Self { values: Vec::from_row(row)?, columns: row.columns.specs.clone() })
    }
}

impl fmt::Debug for UntypedRow {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}

impl Serialize for UntypedRow {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.iter())
    }
}
