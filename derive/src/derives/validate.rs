//! The rules that span several attributes or fields.

use std::collections::HashSet;

use helenus_cql::syntax;
use syn::{Error, LitStr, Result};

use super::attributes::Role;
use super::column::Class;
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

pub(super) fn table(model: &Struct<'_>) -> Result<()> {
    let ident = &model.input.ident;
    if !model.input.generics.params.is_empty() {
        let message = "a table has fixed column types and owns its values; remove the parameters";
        return Err(Error::new_spanned(&model.input.generics.params, message));
    }
    if !model.stored().any(|field| field.attributes.role == Role::Partition) {
        let message = format!("`{ident}` has no key; mark a field `#[cql(partition_key)]`");
        return Err(Error::new(ident.span(), message));
    }
    if let Some(options) = &model.attributes.options {
        let statement = format!("CREATE TABLE t (k int PRIMARY KEY) WITH {}", options.value());
        is_cql(options, syntax::parse(&statement))?;
    }
    model.stored().try_for_each(|field| column(field, model))
}

fn column(field: &Field<'_>, model: &Struct<'_>) -> Result<()> {
    if let Some(cql_type) = &field.attributes.cql_type {
        is_cql(cql_type, syntax::parse_type(&cql_type.value()))?;
    }
    let is_counter = matches!(field.class(), Class::Counter);
    let message = if field.is_key() && field.is_optional() {
        "a key column is never null; remove the `Option`"
    } else if field.is_key() && is_counter {
        "a counter cannot be part of a key; use `i64`"
    } else if !field.is_key() && !is_counter && model.has_counters() {
        "a table with counters can hold nothing else besides its key; move this to another table"
    } else if field.attributes.role == Role::Static && !model.stored().any(Field::is_clustering) {
        "a static column needs a `#[cql(clustering_key)]`; without one, make it a plain column"
    } else {
        return Ok(());
    };
    Err(Error::new_spanned(field.ty, message))
}

fn is_cql<T>(literal: &LitStr, parsed: helenus_cql::Result<T>) -> Result<()> {
    parsed.map(drop).map_err(|refusal| Error::new(literal.span(), refusal))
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
        "partition_key" | "clustering_key" => {
            matches!(other, "clustering_key" | "static_column" | "json" | "with" | "default")
        }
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
