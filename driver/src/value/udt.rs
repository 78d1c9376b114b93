//! Structs as user-defined types.

use helenus_protocol::{UdtField, UdtType, value};

use super::cell::{self, Cell};
use super::shape::{AsUdt, Fields, WriteFields};
use super::{CqlType, Decode, Direction, ValueError, Written, check};

/// Encodes a struct's fields in the order of the type's.
#[inline]
pub fn write_udt<T: WriteFields<AsUdt>>(
    value: &T,
    ty: &CqlType,
    out: &mut Vec<u8>,
) -> Result<Written, ValueError> {
    for (position, UdtField { name, ty }) in udt(ty)?.fields.iter().enumerate() {
        let Some(number) = T::RECORD.position(name, position) else {
            cell::put(out, |_| Ok(Written::Null))?;
            continue;
        };
        cell::put_field(out, |out| value.write_field(number, ty, out)).map_err(|error| {
            error.of_field(name, ty, Direction::Write, (T::RECORD.field(number).rust)())
        })?;
    }
    Ok(Written::Bytes)
}

/// A UDT that is not frozen is stored as null when all its fields are, so a null reads as that.
#[cold]
pub fn read_null_udt<'a, T: Decode<'a>>(ty: &CqlType) -> Result<T, ValueError> {
    T::decode(ty, &[]).map_err(|_| ValueError::null(std::any::type_name::<T>()))
}

/// Finds the bytes for each of a struct's own fields.
#[inline]
pub fn udt_cells<'t, 'a, T: Fields<AsUdt>, const N: usize>(
    ty: &'t CqlType,
    bytes: &'a [u8],
) -> Result<[Cell<'a, Option<&'t UdtField>>; N], ValueError> {
    let mut stored = value::Fields::new(bytes);
    let mut cells = [Cell { place: None, bytes: None }; N];
    for (position, field) in udt(ty)?.fields.iter().enumerate() {
        let bytes = stored.next_or_null().map_err(ValueError::malformed)?;
        if let Some(cell) = T::RECORD.position(&field.name, position).and_then(|n| cells.get_mut(n))
        {
            *cell = Cell { place: Some(field), bytes };
        }
    }
    // Bytes may remain: a statement prepared before ALTER TYPE ADD can still have the old type.
    Ok(cells)
}

#[inline]
pub(crate) fn udt(ty: &CqlType) -> Result<&UdtType, ValueError> {
    match ty {
        CqlType::Udt { udt, .. } => Ok(udt),
        _ => Err(check::differ(ty)),
    }
}
