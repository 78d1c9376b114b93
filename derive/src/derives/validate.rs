//! The rules that span several attributes or fields.

use std::collections::HashSet;

use syn::{Error, Result};

use super::model::{Field, Name, Scalar, Struct};

pub(super) fn fields(model: &Struct<'_>) -> Result<()> {
    model.fields.iter().try_for_each(attributes_agree)?;
    if model.stored().chain(model.flattened()).next().is_none() {
        let ident = &model.input.ident;
        return Err(Error::new(ident.span(), format!("`{ident}` has no field to store; add one")));
    }
    distinct(model.stored().map(|field| &field.name), "fields")
}

pub(super) fn scalar(scalar: &Scalar<'_>) -> Result<()> {
    match scalar {
        Scalar::Newtype(field) => attributes_agree(field),
        Scalar::Text(variants) => distinct(variants.iter().map(|(_, name)| name), "variants"),
        Scalar::Integer { repr, .. } if ["i8", "i16", "i32", "i64"].iter().any(|ok| repr == ok) => {
            Ok(())
        }
        Scalar::Integer { repr, .. } => Err(Error::new(
            repr.span(),
            format!("CQL has no type for `{repr}`; use `i8`, `i16`, `i32` or `i64`"),
        )),
    }
}

fn attributes_agree(field: &Field<'_>) -> Result<()> {
    let written = &field.attributes.written;
    for (position, (later, span)) in written.iter().enumerate() {
        let clash = |earlier| excludes(earlier, later) || excludes(later, earlier);
        if let Some((earlier, _)) = written[..position].iter().find(|(earlier, _)| clash(earlier)) {
            let message = format!("`{later}` cannot be used with `{earlier}`; remove one");
            return Err(Error::new(*span, message));
        }
    }
    Ok(())
}

fn excludes(one: &str, other: &str) -> bool {
    match one {
        "skip" => other != "default",
        "flatten" => true,
        "json" => matches!(other, "with" | "frozen"),
        _ => false,
    }
}

fn distinct<'a>(mut names: impl Iterator<Item = &'a Name>, what: &str) -> Result<()> {
    let mut seen = HashSet::new();
    match names.find(|name| !seen.insert(&name.text)) {
        Some(Name { text, span }) => {
            Err(Error::new(*span, format!("two {what} are stored as `{text}`; rename one")))
        }
        None => Ok(()),
    }
}
