//! Bound values: checked, and put in the form in which Cassandra stores them.

use std::borrow::Cow;

use helenus_protocol::CqlType::{self, *};
use helenus_protocol::{ServerError, value};

use crate::expr::custom::{Form, form};
use crate::expr::number::Number;
use crate::expr::text::inet;
use crate::expr::{Outcome, Value, parts};

pub(super) fn value(bound: Option<&Value>, name: &str, ty: &CqlType) -> Result<Value, ServerError> {
    let bytes = match bound {
        Some(Value::Bytes(bytes)) => bytes,
        Some(absent) => return Ok(absent.clone()),
        None => return Err(ServerError::invalid(format!("no value is bound for {name}"))),
    };
    let stored = validate(ty, bytes).and_then(|()| {
        if ty.is_collection() { normal(ty, bytes) } else { Ok(Cow::from(&bytes[..])) }
    });
    match stored {
        Ok(Cow::Borrowed(_)) => Ok(Value::Bytes(bytes.clone())),
        Ok(Cow::Owned(normal)) => Ok(Value::Bytes(normal.into())),
        Err(cause) => {
            Err(ServerError::invalid(format!("the value bound for {name} is no {ty}: {cause}")))
        }
    }
}

/// Checks a value, down to those of the custom types that Helenus knows.
pub(crate) fn validate(ty: &CqlType, bytes: &[u8]) -> Outcome<()> {
    value::validate(ty, bytes).map_err(|cause| cause.to_string())?;
    match ty {
        Custom(class) => match form(class) {
            Form::Like(ty) => validate(&ty, bytes),
            Form::Shape(shape) if !bytes.is_empty() => shape.show(bytes).map(drop),
            _ => Ok(()),
        },
        _ if ty.contains(&|inner| matches!(inner, Custom(_))) => {
            let mut parts = parts::part_types(ty).zip(parts::split(ty, bytes)?);
            parts.try_for_each(|(ty, part)| part.map_or(Ok(()), |part| validate(ty, part)))
        }
        _ => Ok(()),
    }
}

/// Cassandra decodes a bound collection and encodes it again, which stops at tuples and UDTs.
fn normal<'a>(ty: &CqlType, bytes: &'a [u8]) -> Outcome<Cow<'a, [u8]>> {
    Ok(match ty {
        _ if bytes.is_empty() || !has_other_forms(ty) => bytes.into(),
        Boolean => vec![u8::from(bytes != [0])].into(),
        Inet => inet::octets(inet::read_inet(bytes)?).into(),
        Varint | Decimal => match Number::read(ty, bytes)? {
            Some(number) => Vec::from(number.write(ty)?).into(),
            None => bytes.into(),
        },
        _ => {
            let parts = parts::part_types(ty).zip(parts::split(ty, bytes)?);
            let parts = parts.map(|(ty, part)| part.map(|part| normal(ty, part)).transpose());
            parts::join(ty, &parts.collect::<Outcome<Vec<_>>>()?)?.into()
        }
    })
}

fn has_other_forms(ty: &CqlType) -> bool {
    match ty {
        List { element, .. } => has_other_forms(element),
        _ => matches!(ty, Boolean | Inet | Varint | Decimal | Set { .. } | Map { .. }),
    }
}
