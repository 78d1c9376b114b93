//! The rules for columns and keys that tables and views share.

use std::collections::{HashMap, HashSet};

use helenus_protocol::CqlType;

use crate::expr::mask;
use crate::schema::size::Size;
use crate::schema::{Column, ColumnId, ColumnKind, Schema, Table, class};
use crate::syntax::{ColumnDefinition, Name, Order, PrimaryKey};
use crate::{Diagnostic, Result};

/// A new static or regular column, whose type is added to the `size` of its table.
pub(super) fn define(
    definition: &ColumnDefinition,
    id: ColumnId,
    schema: &Schema,
    table: &Table,
    size: &mut Size,
) -> Result<Column> {
    check_length(&definition.name)?;
    let ty = schema.resolve_type(&definition.ty, &table.keyspace)?;
    size.add([&ty], definition.ty.span)?;
    if matches!(ty, CqlType::Udt { frozen: false, .. }) && ty.children().any(CqlType::is_multi_cell)
    {
        let message = format!(
            "Type {ty} holds a non-frozen collection, so a column of it must be frozen<{ty}>"
        );
        return Err(Diagnostic::invalid(definition.ty.span, message));
    }
    Ok(Column {
        id,
        name: definition.name.text.as_str().into(),
        kind: if definition.is_static { ColumnKind::Static } else { ColumnKind::Regular },
        position: 0,
        order: if class::is_reversed(&definition.ty) {
            Order::Descending
        } else {
            Order::Ascending
        },
        mask: definition
            .mask
            .as_ref()
            .map(|call| mask(&call.function, &call.arguments, &ty, schema, table))
            .transpose()?,
        ty,
    })
}

/// The protocol gives a name a 16-bit length.
pub(super) fn check_length(name: &Name) -> Result<()> {
    if u16::try_from(name.text.len()).is_err() {
        return Err(Diagnostic::invalid(
            name.span,
            format!("This name is longer than {} bytes", u16::MAX),
        ));
    }
    Ok(())
}

/// Refuses a name that comes twice in the `clause`.
pub(super) fn refuse_repeats<'a>(
    names: impl IntoIterator<Item = &'a Name>,
    clause: &str,
) -> Result<()> {
    let mut seen = HashSet::new();
    match names.into_iter().find(|name| !seen.insert(&name.text)) {
        Some(name) => {
            Err(Diagnostic::invalid(name.span, format!("Duplicate name {name} in {clause}")))
        }
        None => Ok(()),
    }
}

/// Gives the columns that `key` names their roles and puts them first. `order` must follow the clustering columns.
pub(super) fn with_key(
    columns: Vec<Column>,
    key: &PrimaryKey,
    order: &[(Name, Order)],
) -> Result<Vec<Column>> {
    refuse_repeats(key.partition.iter().chain(&key.clustering), "the PRIMARY KEY")?;
    let mut others: HashMap<_, _> =
        columns.into_iter().map(|column| (column.name.clone(), column)).collect();
    let mut keyed = Vec::with_capacity(others.len());
    for (names, kind) in
        [(&key.partition, ColumnKind::PartitionKey), (&key.clustering, ColumnKind::Clustering)]
    {
        for name in names {
            let column = others.remove(&*name.text).ok_or_else(|| {
                Diagnostic::invalid(name.span, format!("Unknown column {name} in the PRIMARY KEY"))
                    .suggest(&name.text, others.keys())
            })?;
            check_key_column(&column, name)?;
            keyed.push(Column { kind, ..column });
        }
    }
    for (position, (name, order)) in order.iter().enumerate() {
        if key.clustering.get(position).is_none_or(|column| column.text != name.text) {
            return Err(misordered(name, key));
        }
        keyed[key.partition.len() + position].order = *order;
    }
    keyed.extend(others.into_values());
    Ok(keyed)
}

pub(super) fn misordered(name: &Name, key: &PrimaryKey) -> Diagnostic {
    let columns: Vec<_> = key.clustering.iter().map(Name::to_string).collect();
    let message = format!(
        "CLUSTERING ORDER BY must name the clustering columns in their order: ({})",
        columns.join(", ")
    );
    Diagnostic::invalid(name.span, message)
}

fn check_key_column(Column { ty, kind, .. }: &Column, name: &Name) -> Result<()> {
    let reason = if ty.is_multi_cell() {
        format!("its type is not frozen; write frozen<{ty}>")
    } else if *ty == CqlType::Counter {
        "it is a counter".to_owned()
    } else if has_duration(ty) {
        "a duration has no order".to_owned()
    } else if *kind == ColumnKind::Static {
        "it is static".to_owned()
    } else {
        return Ok(());
    };
    Err(Diagnostic::invalid(
        name.span,
        format!("Column {name} cannot be part of the PRIMARY KEY: {reason}"),
    ))
}

pub(super) fn has_duration(ty: &CqlType) -> bool {
    match ty {
        CqlType::Duration => true,
        // Cassandra does not look into vectors.
        CqlType::Vector { .. } => false,
        _ => ty.children().any(has_duration),
    }
}

pub(super) fn static_without_clustering(name: &Name) -> Diagnostic {
    let message = format!(
        "Column {name} cannot be static in a table with no clustering column: leave out STATIC"
    );
    Diagnostic::invalid(name.span, message)
}
