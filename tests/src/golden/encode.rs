//! The values of an `@execute` line as bound values.

use helenus_protocol::wire::Write;
use helenus_protocol::{CqlType, Value};
use num_bigint::BigInt;

use super::literal::Literal;
use super::show::integer_width;

/// Appends `literal` as a value of type `ty`, with its length. `None` if it cannot be one.
pub(super) fn encode(literal: &Literal, ty: &CqlType, out: &mut Vec<u8>) -> Option<()> {
    match literal {
        Literal::Null => out.value(Value::Null),
        Literal::Unset => out.value(Value::Unset),
        Literal::Bytes(bytes) => out.bytes(Some(bytes)),
        Literal::Number(number) => out.bytes(Some(&encode_number(number, ty)?)),
        Literal::Text(text) => match ty {
            CqlType::Text | CqlType::Ascii => out.bytes(Some(text.as_bytes())),
            CqlType::Uuid | CqlType::Timeuuid => {
                out.bytes(Some(uuid::Uuid::parse_str(text).ok()?.as_bytes()))
            }
            _ => return None,
        },
        Literal::Items(items) => out.sized(|out| encode_items(items, ty, out))?,
    }
    Some(())
}

fn encode_number(number: &str, ty: &CqlType) -> Option<Vec<u8>> {
    Some(match ty {
        CqlType::Float => number.parse::<f32>().ok()?.to_be_bytes().into(),
        CqlType::Double => number.parse::<f64>().ok()?.to_be_bytes().into(),
        CqlType::Varint | CqlType::Boolean => number.parse::<BigInt>().ok()?.to_signed_bytes_be(),
        _ => {
            let width = integer_width(ty)?;
            let number = number.parse::<i64>().ok()?;
            let fits = matches!(number >> (8 * width - 1), 0 | -1);
            fits.then(|| number.to_be_bytes()[8 - width..].to_vec())?
        }
    })
}

fn encode_items(items: &[Literal], ty: &CqlType, out: &mut Vec<u8>) -> Option<()> {
    let mut types: Vec<_> = ty.children().collect();
    if ty.is_collection() {
        out.count(items.len() / types.len());
        types = types.repeat(items.len());
    } else if !matches!(ty, CqlType::Tuple(_) | CqlType::Udt { .. }) {
        return None;
    }
    items.iter().zip(types).try_for_each(|(item, ty)| encode(item, ty, out))
}
