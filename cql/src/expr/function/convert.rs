//! Casts, and conversions to and from blobs, JSON and tokens.

use helenus_protocol::{CqlType, Token, write_partition_key};

use super::{Arguments, Computed, computed, time};
use crate::expr::number::Number;
use crate::expr::{bound, json, parts, text};

pub(super) fn cast(arguments: &Arguments<'_>) -> Computed {
    match arguments.returns() {
        CqlType::Ascii | CqlType::Text => {
            meaningful(arguments).map_or(Ok(None), |it| computed(text::show(arguments.ty(0), it)?))
        }
        CqlType::Date | CqlType::Timestamp => time::convert(arguments),
        // Cassandra keeps only 64 bits on the way.
        CqlType::Varint => arguments
            .number(0)?
            .map(|it| Number::Long(it.long()).write(&CqlType::Varint))
            .transpose(),
        ty => arguments.number(0)?.map(|number| number.write(ty)).transpose(),
    }
}

pub(super) fn to_blob(arguments: &Arguments<'_>) -> Computed {
    Ok(arguments.bytes(0).cloned())
}

pub(super) fn from_blob(arguments: &Arguments<'_>) -> Computed {
    arguments
        .bytes(0)
        .map(|bytes| bound::validate(arguments.returns(), bytes).map(|()| bytes.clone()))
        .transpose()
}

pub(super) fn to_json(arguments: &Arguments<'_>) -> Computed {
    let mut out = String::new();
    json::write_value(arguments.ty(0), meaningful(arguments), &mut out)?;
    computed(out)
}

pub(super) fn from_json(arguments: &Arguments<'_>) -> Computed {
    let Some(text) = arguments.text(0) else { return Ok(None) };
    json::document(arguments.returns(), &text)?.map_or(Ok(None), computed)
}

pub(super) fn token(arguments: &Arguments<'_>) -> Computed {
    let Some(columns) = arguments.values.iter().map(Option::as_ref).collect::<Option<Vec<_>>>()
    else {
        return Ok(None);
    };
    let mut key = Vec::new();
    write_partition_key(columns, &mut key);
    computed(Token::of(&key).0.to_be_bytes())
}

/// The first argument, unless it is null or an empty value that means nothing.
fn meaningful<'a>(arguments: &'a Arguments<'_>) -> Option<&'a [u8]> {
    let bytes = if parts::has_empty_value(arguments.ty(0)) {
        arguments.bytes(0)
    } else {
        arguments.filled(0)
    };
    bytes.map(AsRef::as_ref)
}
