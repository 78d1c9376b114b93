use std::any::type_name;
use std::ops::{Deref, DerefMut};

use serde::{Deserialize, Serialize};
use serde_json::error::Category;

use crate::value::{CqlType, Decode, Encode, ValueError, ValueType, Written, kind};

/// Any serde type, stored as JSON in a text column.
///
/// It also binds `INSERT .. JSON ?` and reads `SELECT JSON`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Json<T>(pub T);

impl<T> Deref for Json<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T> DerefMut for Json<T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.0
    }
}

impl<T> ValueType for Json<T> {
    type Kind = kind::Text;
}

impl<T: Serialize> Encode for Json<T> {
    fn encode(&self, ty: &CqlType, out: &mut Vec<u8>) -> Result<Written, ValueError> {
        let start = out.len();
        serde_json::to_writer(&mut *out, &self.0)
            .map_err(|cause| ValueError::custom(cause).within("it has no JSON form"))?;
        crate::value::impls::text::check_ascii(ty, &out[start..])
    }
}

impl<'a, T: Deserialize<'a>> Decode<'a> for Json<T> {
    fn decode(_: &CqlType, bytes: &'a [u8]) -> Result<Self, ValueError> {
        serde_json::from_slice(bytes).map(Self).map_err(|cause| unreadable(&cause))
    }
}

/// Serde's messages quote the data, except those that name only a field of the Rust type.
#[cold]
fn unreadable(cause: &serde_json::Error) -> ValueError {
    let message = cause.to_string();
    if cause.classify() != Category::Data {
        return ValueError::invalid(format_args!("it is not JSON: {message}"));
    }
    let place = format!("at line {} column {}", cause.line(), cause.column());
    let detail = if message.starts_with("missing field") { message } else { place };
    ValueError::invalid(format_args!("its JSON does not fit the type: {detail}"))
}

/// Writes a field that has `#[cql(json)]`, where JSON's null is CQL's.
pub fn write_json<T: Serialize>(
    value: &T,
    ty: &CqlType,
    out: &mut Vec<u8>,
) -> Result<Written, ValueError> {
    let start = out.len();
    Json(value).encode(ty, out)?;
    if out[start..] == *b"null" {
        out.truncate(start);
        return Ok(Written::Null);
    }
    Ok(Written::Bytes)
}

/// Reads a field that has `#[cql(json)]`.
pub fn read_json<'a, T: Deserialize<'a>>(
    ty: &CqlType,
    bytes: Option<&'a [u8]>,
) -> Result<T, ValueError> {
    match bytes {
        Some(bytes) => Json::decode(ty, bytes).map(|json| json.0),
        None => serde_json::from_str("null").map_err(|_| ValueError::null(type_name::<T>())),
    }
}
