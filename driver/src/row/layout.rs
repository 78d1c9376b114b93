//! Matches columns to fields and checks their types, once per statement and Rust type.

use std::ptr;

use helenus_protocol::ColumnSpec;

use crate::value::cell::Place;
use crate::value::shape::{Field, Record};
use crate::value::{CqlType, Direction, ValueError, check};

/// How a Rust type takes the columns of a row.
#[derive(Clone, Copy, Debug)]
pub enum RowShape {
    /// By name, skipping the columns that it has no field for.
    Named(&'static Record),
    /// All of them, in order.
    Positional(&'static [Field]),
    /// As they come.
    Untyped,
}

/// The address of a shape's constant. Equal addresses mean equal shapes, and unlike `TypeId` this
/// works for types that borrow. One shape may have a few addresses, which costs a few entries.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct ShapeId(usize, usize);

impl ShapeId {
    #[inline]
    pub(crate) fn of_record(record: &'static Record) -> Self {
        Self(ptr::from_ref(record).addr(), usize::MAX)
    }

    #[inline]
    pub(crate) fn of_fields(fields: &'static [Field]) -> Self {
        Self(fields.as_ptr().addr(), fields.len())
    }

    /// For a type that has no constant, the address of a function that is generic over it. The
    /// linker merges only functions that behave alike.
    #[inline]
    pub(crate) fn of_function(address: usize) -> Self {
        Self(address, usize::MAX - 1)
    }
}

impl RowShape {
    #[inline]
    pub(super) fn id(self) -> ShapeId {
        match self {
            Self::Named(record) => ShapeId::of_record(record),
            Self::Positional(fields) => ShapeId::of_fields(fields),
            Self::Untyped => ShapeId(0, 0),
        }
    }
}

/// Which column fills which field.
pub(super) struct Layout {
    /// For each field, its column.
    pub(super) sources: Box<[Source]>,
    /// For each column, the index of its field, or one out of range to skip it.
    pub(super) targets: Box<[usize]>,
    /// Whether the fields are exactly the columns, in order.
    pub(super) in_order: bool,
    pub(super) flattened: Box<[Layout]>,
}

/// The column for a field. A field with a default may have none.
pub struct Source(Option<ColumnSpec>);

impl Place for &Source {
    #[inline(always)]
    fn ty(&self) -> Option<&CqlType> {
        self.0.as_ref().map(|column| &column.ty)
    }

    #[cold]
    fn blame(&self, error: ValueError, rust: &str) -> ValueError {
        match &self.0 {
            Some(column) => error.of_column(&column.name, &column.ty, Direction::Read, rust),
            None => error,
        }
    }
}

impl Layout {
    #[cold]
    pub(super) fn new(shape: RowShape, columns: &[ColumnSpec]) -> Result<Self, ValueError> {
        match shape {
            RowShape::Named(record) => Self::by_name(record, columns),
            RowShape::Positional(fields) if fields.len() == columns.len() => {
                Self::checked(fields, (0..).map(Some), columns)
            }
            RowShape::Positional(fields) => Err(ValueError::mismatch(format_args!(
                "the result has {}, and the tuple has {}; give it one element per column",
                listed("column", columns),
                fields.len()
            ))),
            RowShape::Untyped => Self::checked(&[], [], columns),
        }
    }

    fn by_name(record: &Record, columns: &[ColumnSpec]) -> Result<Self, ValueError> {
        let names = columns.iter().map(|column| &*column.name);
        let positions = record.fields.iter().map(|Field { name, default, .. }| {
            match names.clone().position(|column| column == *name) {
                None if !default => {
                    let cause = format!("the result has no column `{name}` for `{}`", record.rust);
                    Err(check::not_among(&cause, name, &mut names.clone()))
                }
                position => Ok(position),
            }
        });
        let own = Self::checked(record.fields, positions.collect::<Result<Vec<_>, _>>()?, columns)?;
        let flattened = record.flattened.iter().map(|inner| Self::by_name(inner, columns));
        Ok(Self { flattened: flattened.collect::<Result<_, _>>()?, ..own })
    }

    fn checked(
        fields: &[Field],
        positions: impl IntoIterator<Item = Option<usize>>,
        columns: &[ColumnSpec],
    ) -> Result<Self, ValueError> {
        let mut targets: Box<[_]> = vec![usize::MAX; columns.len()].into();
        let mut sources = Vec::with_capacity(fields.len());
        for (index, (field, position)) in fields.iter().zip(positions).enumerate() {
            if let Some(position) = position {
                fits(field, &columns[position], Direction::Read)?;
                targets[position] = index;
            }
            sources.push(Source(position.map(|position| columns[position].clone())));
        }
        let in_order = targets.iter().copied().eq(0..fields.len());
        Ok(Self { sources: sources.into(), targets, in_order, flattened: Box::default() })
    }
}

/// Checks a field's type against a column's or a marker's.
pub(crate) fn fits(field: &Field, column: &ColumnSpec, way: Direction) -> Result<(), ValueError> {
    check::fits(field.shape, &column.ty, way)
        .map_err(|error| error.of_column(&column.name, &column.ty, way, (field.rust)()))
}

/// Such as "2 columns (id, name)".
pub(crate) fn listed(noun: &str, columns: &[ColumnSpec]) -> String {
    let names: Vec<_> = columns.iter().map(|column| &*column.name).collect();
    match names[..] {
        [] => format!("no {noun}s"),
        [name] => format!("1 {noun} ({name})"),
        _ => format!("{} {noun}s ({})", names.len(), names.join(", ")),
    }
}
