//! Matches markers to values and checks their types, once per statement and Rust type.

use helenus_protocol::ColumnSpec;

use crate::row::layout::{ShapeId, fits, listed};
use crate::value::shape::{Field, Record};
use crate::value::{Direction, ValueError, check};

/// How a Rust type fills markers.
#[derive(Clone, Copy)]
pub(crate) enum BindShape {
    /// By name; fields that no marker asks for go unused.
    Named(&'static Record),
    /// All of them, in order.
    Positional(&'static [Field]),
    /// The same, for fields that a function lists.
    Listed(fn(&mut Vec<Field>)),
}

impl BindShape {
    #[inline]
    pub(crate) fn id(self) -> ShapeId {
        match self {
            Self::Named(record) => ShapeId::of_record(record),
            Self::Positional(fields) => ShapeId::of_fields(fields),
            Self::Listed(list) => ShapeId::of_function(list as usize),
        }
    }
}

pub(crate) struct Order {
    /// For each marker, the number of the field that fills it.
    pub(super) numbers: Box<[usize]>,
    /// Whether those count up from 0.
    pub(super) is_straight: bool,
}

impl Order {
    #[cold]
    pub(crate) fn new(shape: BindShape, markers: &[ColumnSpec]) -> Result<Self, ValueError> {
        match shape {
            BindShape::Named(record) => {
                let numbers = markers.iter().map(|marker| by_name(record, marker));
                numbers.collect::<Result<_, _>>().map(Self::of)
            }
            BindShape::Positional(fields) => Self::by_position(fields, markers),
            BindShape::Listed(list) => {
                let mut fields = Vec::new();
                list(&mut fields);
                Self::by_position(&fields, markers)
            }
        }
    }

    fn by_position(fields: &[Field], markers: &[ColumnSpec]) -> Result<Self, ValueError> {
        count(markers, fields.len())?;
        let mut pairs = fields.iter().zip(markers);
        pairs.try_for_each(|(field, marker)| fits(field, marker, Direction::Write))?;
        Ok(Self::of((0..fields.len()).collect()))
    }

    fn of(numbers: Box<[usize]>) -> Self {
        Self { is_straight: numbers.iter().copied().eq(0..numbers.len()), numbers }
    }
}

fn by_name(record: &Record, marker: &ColumnSpec) -> Result<usize, ValueError> {
    let name = &*marker.name;
    if let Some(number) = record.position(name, 0) {
        return fits(record.field(number), marker, Direction::Write).map(|()| number);
    }
    let cause = format!("`{}` has no field for the marker `{name}`", record.rust);
    Err(match name.contains(['[', '(']) {
        true => ValueError::mismatch(format_args!("{cause}; write the marker as `:field`")),
        false => check::not_among(&cause, name, &mut record.all().map(|field| field.name)),
    })
}

/// Checks that there are as many values as markers.
#[inline]
pub(crate) fn count(markers: &[ColumnSpec], values: usize) -> Result<(), ValueError> {
    if markers.len() == values { Ok(()) } else { Err(miscounted(markers, values)) }
}

#[cold]
fn miscounted(markers: &[ColumnSpec], values: usize) -> ValueError {
    let markers = listed("marker", markers);
    let values = if values == 1 { "1 value is".to_owned() } else { format!("{values} values are") };
    ValueError::mismatch(format_args!(
        "the statement has {markers}, and {values} bound; give one value per marker"
    ))
}
