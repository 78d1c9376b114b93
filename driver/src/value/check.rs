//! Whether a Rust type fits a CQL type, whatever the value.

use helenus_cql::rust::suggestion;
use helenus_protocol::UdtType;

use super::kind::Native;
use super::shape::{Record, Shape};
use super::{CqlType, Direction, ValueError};

/// Checks that values of `shape` can go to or come from a `ty`.
pub(crate) fn fits(shape: &Shape, ty: &CqlType, way: Direction) -> Result<(), ValueError> {
    use CqlType::{List, Map, Set, Tuple, Udt, Vector};

    let writing = way == Direction::Write;
    match (shape, ty) {
        (Shape::Any, _) => Ok(()),
        (Shape::Native(native), _) => match Native::of(ty) {
            Some(column) if writing && native.writes(column) => Ok(()),
            Some(column) if !writing && native.reads(column) => Ok(()),
            _ => Err(differ(ty)),
        },
        (
            Shape::List(inner),
            List { element, .. } | Set { element, .. } | Vector { element, .. },
        )
        | (Shape::Set(inner), Set { element, .. }) => fits(inner, element, way),
        (
            Shape::Set(inner) | Shape::Vector(inner, _),
            List { element, .. } | Set { element, .. },
        ) if writing => fits(inner, element, way),
        (Shape::Vector(inner, length), Vector { element, dimensions })
            if *length == *dimensions as usize =>
        {
            fits(inner, element, way)
        }
        (Shape::Map(keys, values), Map { key, value, .. }) => {
            fits(keys, key, way).and_then(|()| fits(values, value, way))
        }
        (Shape::Tuple(shapes), Tuple(types)) if shapes.len() == types.len() => {
            shapes.iter().zip(types.iter()).try_for_each(|(shape, ty)| fits(shape, ty, way))
        }
        (Shape::Udt(record), Udt { udt, .. }) => udt_fits(record, udt, way),
        _ => Err(differ(ty)),
    }
}

fn udt_fits(record: &Record, udt: &UdtType, way: Direction) -> Result<(), ValueError> {
    let (rust, cql) = (record.rust, &udt.name);
    for field in record.all() {
        match udt.fields.iter().find(|stored| *stored.name == *field.name) {
            Some(stored) => fits(field.shape, &stored.ty, way)
                .map_err(|error| error.of_field(field.name, &stored.ty, way, (field.rust)()))?,
            None if field.default && way == Direction::Read => {}
            None => {
                let names = udt.fields.iter().map(|stored| &*stored.name);
                let cause = format!("`{rust}` has a field `{}` that `{cql}` lacks", field.name);
                return Err(not_among(&cause, field.name, &mut { names }));
            }
        }
    }
    let lacking = udt.fields.iter().find(|stored| record.position(&stored.name, 0).is_none());
    match lacking {
        Some(stored) if way == Direction::Write && !record.partial => {
            Err(erases(&stored.name).within(format_args!("`{rust}` lacks a field of `{cql}`")))
        }
        _ => Ok(()),
    }
}

fn erases(field: &str) -> ValueError {
    ValueError::mismatch(format_args!(
        "writing would erase `{field}`; add the field, or allow that with `#[cql(partial)]`"
    ))
}

/// For a name that the other side does not have.
#[cold]
pub(crate) fn not_among(
    cause: &str,
    name: &str,
    names: &mut dyn Iterator<Item = &str>,
) -> ValueError {
    let names: Vec<_> = names.collect();
    ValueError::mismatch(match helenus_cql::nearest(name, &names) {
        Some(nearest) => format!("{cause}; did you mean `{nearest}`?"),
        None if names.is_empty() => format!("{cause}, nor any other"),
        None => format!("{cause}; the names are: {}", names.join(", ")),
    })
}

/// For a Rust type of another kind than `ty`.
#[cold]
pub(crate) fn differ(ty: &CqlType) -> ValueError {
    ValueError::mismatch(format_args!("the types differ; use `{}` for {ty}", suggestion(ty)))
}
