use std::collections::HashSet;

use helenus_protocol::{CqlType, quote_identifier};

use super::{Action, Assignment, Target, only_static};
use crate::expr::{Receiver, Scope, term};
use crate::syntax::{Name, Span, Term};
use crate::{Diagnostic, Result};

/// `INSERT INTO t (names) VALUES (values)`.
pub(super) fn values(
    span: Span,
    names: &[Name],
    values: &[Term],
    scope: &mut Scope<'_>,
) -> Result<(Target, Vec<Assignment>)> {
    if names.len() != values.len() {
        let message =
            format!("The INSERT names {} columns but gives {} values", names.len(), values.len());
        return Err(Diagnostic::invalid(span, message));
    }
    let table = scope.table;
    let mut key = vec![None; table.primary_key().len()];
    let mut assignments = Vec::with_capacity(names.len());
    let mut seen = HashSet::with_capacity(names.len());
    for (name, value) in names.iter().zip(values) {
        let column = table.resolve_column(name)?;
        if !seen.insert(column.id) {
            return Err(Diagnostic::invalid(
                name.span,
                format!("Column {name} is named twice: remove the duplicate"),
            ));
        }
        let value = term(value, &Receiver::column(column), scope)?;
        match table.primary_key().iter().position(|part| part.id == column.id) {
            Some(position) => key[position] = Some(value),
            None => {
                assignments.push(Assignment { column: column.clone(), action: Action::Set(value) })
            }
        }
    }
    let partition_key = table.partition_key().len();
    if key[partition_key..].iter().all(Option::is_none) && only_static(&assignments, None) {
        key.truncate(partition_key);
    }
    let missing = table.primary_key().iter().zip(&key).filter(|(_, value)| value.is_none());
    let missing: Vec<_> = missing.map(|(column, _)| quote_identifier(&column.name)).collect();
    if !missing.is_empty() {
        let message = format!(
            "The INSERT is missing part of the primary key of {table}: add {}",
            missing.join(", ")
        );
        return Err(Diagnostic::invalid(span, message));
    }
    Ok((Target::Insert(key.into_iter().flatten().collect()), assignments))
}

/// `INSERT INTO t JSON document`.
pub(super) fn json(
    tree: &Term,
    default_unset: bool,
    scope: &mut Scope<'_>,
) -> Result<(Target, Vec<Assignment>)> {
    let document = term(tree, &Receiver::new("[json]", CqlType::Text), scope)?;
    #[cfg(feature = "server")]
    if let Some(text) = document.as_constant().and_then(|value| value.bytes()) {
        crate::expr::json::columns(&String::from_utf8_lossy(text), scope.table)
            .map_err(|error| Diagnostic::new(error.code, error.message).at(tree.span))?;
    }
    Ok((Target::InsertJson { document, default_unset }, Vec::new()))
}
