//! Which types' values may stand for which.

use helenus_protocol::CqlType::{self, *};

use super::fit::Fit;
use crate::expr::parts::has_fields;

/// How a value of type `given` fits `wanted`. A frozen value may stand for one that is not.
pub(super) fn type_fit(given: &CqlType, wanted: &CqlType) -> Fit {
    if given.is_multi_cell() {
        strict_fit(given, wanted)
    } else {
        strict_fit(given, &wanted.clone().with_frozen(true))
    }
}

/// How a value of type `given` fits `wanted`, where frozen or not must agree.
pub(super) fn strict_fit(given: &CqlType, wanted: &CqlType) -> Fit {
    if given == wanted { Fit::Exact } else { Fit::weak_if(reads(wanted, given)) }
}

/// The type among `types` that all the others fit.
pub(super) fn common_type(types: impl Iterator<Item = CqlType>) -> Option<CqlType> {
    let mut distinct = Vec::new();
    for ty in types {
        if !distinct.contains(&ty) {
            distinct.push(ty);
        }
    }
    distinct
        .iter()
        .find(|wanted| distinct.iter().all(|given| type_fit(given, wanted) != Fit::No))
        .cloned()
}

/// Whether the bytes of every `given` are a `wanted`.
pub(crate) fn reads(wanted: &CqlType, given: &CqlType) -> bool {
    match (wanted, given) {
        (Blob, _)
        | (Bigint, Timestamp)
        | (Timestamp | Time, Bigint)
        | (Varint, Int | Bigint | Timestamp)
        | (Date, Int)
        | (Uuid, Timeuuid) => true,
        (List { element: wanted, frozen: true }, List { element: given, frozen: true }) => {
            reads(wanted, given)
        }
        (
            Map { key, value, frozen: true },
            Map { key: given_key, value: given_value, frozen: true },
        ) => sorts(key, given_key) && reads(value, given_value),
        (Tuple(_), _) => fieldwise(wanted, given, reads),
        (Udt { udt, frozen }, Udt { udt: other, frozen: other_frozen }) => {
            frozen == other_frozen
                && udt.keyspace == other.keyspace
                && fieldwise(wanted, given, sorts)
        }
        (Udt { .. }, _) => false,
        _ => sorts(wanted, given),
    }
}

/// Whether the bytes of every `given` are a `wanted`, and sort alike as one.
pub(crate) fn sorts(wanted: &CqlType, given: &CqlType) -> bool {
    match (wanted, given) {
        (Blob, Ascii | Text) | (Text, Ascii) => true,
        (Tuple(_) | Udt { .. }, _) => fieldwise(wanted, given, sorts),
        _ if wanted.is_multi_cell() != given.is_multi_cell() => false,
        (List { element: wanted, .. }, List { element: given, .. })
        | (Set { element: wanted, .. }, Set { element: given, .. }) => sorts(wanted, given),
        (Map { key, value, .. }, Map { key: given_key, value: given_value, .. }) => {
            sorts(key, given_key) && sorts(value, given_value)
        }
        _ => wanted == given,
    }
}

fn fieldwise(wanted: &CqlType, given: &CqlType, test: fn(&CqlType, &CqlType) -> bool) -> bool {
    let fits = |(index, given)| wanted.child(index).is_some_and(|wanted| test(wanted, given));
    has_fields(given) && given.children().enumerate().all(fits)
}
