//! The functions that hide a value.

use helenus_protocol::CqlType::{self, *};
use helenus_protocol::value::write_vector_element;

use super::{Arguments, Computed, computed};
use crate::expr::custom::{Form, form};
use crate::expr::number::read_long;
use crate::expr::{Outcome, budget, parts, text};

pub(super) fn replace(arguments: &Arguments<'_>) -> Computed {
    Ok(arguments.bytes(1).cloned())
}

pub(super) fn default(arguments: &Arguments<'_>) -> Computed {
    computed(placeholder(arguments.returns())?)
}

fn placeholder(ty: &CqlType) -> Outcome<Vec<u8>> {
    let count = match ty {
        Vector { element, dimensions } => {
            let (mut one, count) = (Vec::new(), *dimensions as usize);
            write_vector_element(element, &placeholder(element)?, &mut one);
            budget::check_size(one.len().saturating_mul(count))?;
            return Ok(one.repeat(count));
        }
        Tuple(_) | Udt { .. } => usize::MAX,
        List { .. } | Set { .. } | Map { .. } => 0,
        Custom(class) if let Form::Like(ty) = form(class) => return placeholder(&ty),
        Custom(_) => return Err(format!("{ty} has no default value")),
        _ => return text::parse(ty, placeholder_text(ty)),
    };
    let parts = parts::part_types(ty).take(count).map(|ty| placeholder(ty).map(Some));
    parts::join(ty, &budget::collect(parts)?)
}

fn placeholder_text(ty: &CqlType) -> &'static str {
    match ty {
        Ascii | Text => "****",
        Blob | Boolean => "",
        Date => "1970-01-01",
        Duration => "0s",
        Uuid => "00000000-0000-0000-0000-000000000000",
        Timeuuid => "13814000-1dd2-11b2-8080-808080808080",
        _ => "0",
    }
}

/// Hides the middle of a text, or else its ends. Like Cassandra, it counts UTF-16 units.
pub(super) fn partly(hides_middle: bool, arguments: &Arguments<'_>) -> Computed {
    let &[padding] =
        arguments.text(3).unwrap_or("*".into()).encode_utf16().collect::<Vec<_>>().as_slice()
    else {
        return Err("the padding must be one character".into());
    };
    let Some(text) = arguments.text(0) else { return Ok(None) };
    let margin = |position| {
        arguments.bytes(position).and_then(|int| usize::try_from(read_long(int)).ok()).unwrap_or(0)
    };
    let middle = margin(1)..text.encode_utf16().count().saturating_sub(margin(2));
    let units = text.encode_utf16().enumerate();
    let units =
        units.map(|(at, unit)| if middle.contains(&at) == hides_middle { padding } else { unit });
    let fits = |character: &char| *arguments.returns() == Text || character.is_ascii();
    computed(
        char::decode_utf16(units)
            .map(|character| character.ok().filter(fits).unwrap_or('?'))
            .collect::<String>(),
    )
}
