use super::{Duration, Elements, Entries, Fields, VectorElements};
use crate::CqlType;
use crate::wire::{Malformed, Result};

/// Checks that `bytes` are a value of `ty`, by Cassandra's rules: most types allow an empty value.
#[inline]
pub fn validate(ty: &CqlType, bytes: &[u8]) -> Result<()> {
    let sized = |sizes: &[usize]| match sizes.contains(&bytes.len()) {
        true => Ok(()),
        false => Err(wrong_size(ty, bytes)),
    };
    match ty {
        CqlType::Blob | CqlType::Varint | CqlType::Custom(_) => Ok(()),
        CqlType::Ascii if bytes.is_ascii() => Ok(()),
        CqlType::Ascii => Err(Malformed::new("ascii holds no byte above 127; use text")),
        CqlType::Text => validate_text(bytes),
        CqlType::Boolean => sized(&[0, 1]),
        CqlType::Tinyint => sized(&[1]),
        CqlType::Smallint => sized(&[2]),
        CqlType::Date => sized(&[4]),
        CqlType::Time => sized(&[8]),
        CqlType::Int | CqlType::Float => sized(&[0, 4]),
        CqlType::Bigint | CqlType::Counter | CqlType::Double | CqlType::Timestamp => sized(&[0, 8]),
        CqlType::Inet => sized(&[0, 4, 16]),
        CqlType::Timeuuid if bytes.len() == 16 && bytes[6] >> 4 != 1 => Err(Malformed::new(
            format!("a timeuuid is a version 1 UUID, and this is version {}", bytes[6] >> 4),
        )),
        CqlType::Uuid | CqlType::Timeuuid => sized(&[0, 16]),
        CqlType::Decimal if (1..4).contains(&bytes.len()) => Err(wrong_size(ty, bytes)),
        CqlType::Decimal => Ok(()),
        CqlType::Duration => Duration::decode(bytes).map(drop),
        CqlType::List { element, .. } | CqlType::Set { element, .. } => {
            let mut elements = Elements::new(bytes)?;
            elements.try_for_each(|bytes| validate_element(element, bytes?))?;
            elements.finish()
        }
        CqlType::Map { key, value, .. } => {
            let mut entries = Entries::new(bytes)?;
            for entry in &mut entries {
                let entry = entry?;
                validate_element(key, entry.0)?;
                validate_element(value, entry.1)?;
            }
            entries.finish()
        }
        CqlType::Tuple(_) | CqlType::Udt { .. } => validate_fields(ty, bytes),
        CqlType::Vector { element, dimensions } => {
            let mut elements = VectorElements::new(element, *dimensions, bytes)?;
            elements.try_for_each(|bytes| validate(element, bytes?))?;
            elements.finish()
        }
    }
}

#[cold]
fn wrong_size(ty: &CqlType, bytes: &[u8]) -> Malformed {
    Malformed::new(format!("no {ty} value is {} bytes long", bytes.len()))
}

fn validate_text(bytes: &[u8]) -> Result<()> {
    str::from_utf8(bytes)
        .map(drop)
        .map_err(|error| Malformed::new(format!("text is not UTF-8: {error}; use blob for bytes")))
}

#[inline]
fn validate_element(ty: &CqlType, bytes: Option<&[u8]>) -> Result<()> {
    validate(ty, bytes.ok_or_else(|| Malformed::new("a collection cannot hold a null"))?)
}

#[inline]
fn validate_fields(ty: &CqlType, bytes: &[u8]) -> Result<()> {
    for (index, field) in Fields::new(bytes).enumerate() {
        let Some(field_type) = ty.child(index) else {
            return Err(Malformed::new(format!("the value has more fields than {ty}'s {index}")));
        };
        field?.map_or(Ok(()), |field| validate(field_type, field))?;
    }
    Ok(())
}
