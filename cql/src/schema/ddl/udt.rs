//! `CREATE`, `ALTER` and `DROP TYPE`.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use helenus_protocol::{CqlType, UdtField, UdtType};

use super::compatible::map_parts;
use super::{Edit, columns};
use crate::schema::size::Size;
use crate::schema::{Column, Table};
use crate::syntax::{Name, Renames, Span, Type, TypeChange, TypeKind};
use crate::{Diagnostic, Result};

pub(super) fn create(edit: &mut Edit<'_>, name: &Name, fields: &[(Name, Type)]) -> Result<()> {
    let keyspace = edit.keyspace()?;
    if keyspace.udt(&name.text).is_some() {
        return edit.duplicate(name.span, format_args!("Type {}.{name}", edit.name));
    }
    columns::check_length(name)?;
    columns::refuse_repeats(fields.iter().map(|(name, _)| name), "the fields")?;
    fields.iter().try_for_each(|(_, ty)| check_field_type(ty))?;
    let size = &mut Size::default();
    let fields =
        fields.iter().map(|(name, ty)| field(edit, name, ty, size)).collect::<Result<_>>()?;
    let udt = UdtType { keyspace: keyspace.name.clone(), name: name.text.as_str().into(), fields };
    put(edit, Arc::new(udt))
}

pub(super) fn alter(edit: &mut Edit<'_>, name: &Name, change: &TypeChange) -> Result<()> {
    if edit.skips(|keyspace| keyspace.udt(&name.text).is_some()) {
        return Ok(());
    }
    let before = edit.keyspace()?.resolve_udt(name)?.clone();
    let mut after = UdtType::clone(&before);
    match change {
        TypeChange::Add { field, ty, lenient } => add(edit, &mut after, field, ty, *lenient)?,
        TypeChange::Rename(renames) => rename(&before, &mut after, renames, edit.span)?,
        TypeChange::Retype(field) => {
            return Err(Diagnostic::invalid(
                field.span,
                "A field's type cannot be changed: add a field of the new type",
            ));
        }
    }
    if after == *before { Ok(()) } else { replace(edit, &Arc::new(after)) }
}

pub(super) fn drop(edit: &mut Edit<'_>, name: &Name) -> Result<()> {
    if edit.skips(|keyspace| keyspace.udt(&name.text).is_some()) {
        return Ok(());
    }
    let udt = edit.keyspace()?.resolve_udt(name)?.clone();
    let keyspace = edit.keyspace()?;
    let types = keyspace
        .udts()
        .filter(|other| holds(other, &udt))
        .map(|other| format!("type {}", other.name));
    let tables = keyspace
        .tables()
        .filter(|table| any_uses(table.columns(), &udt))
        .map(|table| format!("table {}", table.name));
    if let Some(user) = types.chain(tables).next() {
        return Err(Diagnostic::invalid(
            name.span,
            format!("Cannot drop type {name}: it is still used by {user}"),
        ));
    }
    edit.change(|keyspace| _ = keyspace.types.remove_mut(&udt.name));
    Ok(())
}

fn check_field_type(ty: &Type) -> Result<()> {
    match &ty.kind {
        TypeKind::Native(CqlType::Counter) => {
            Err(Diagnostic::invalid(ty.span, "A field cannot be a counter: use bigint"))
        }
        TypeKind::Udt(name) => Err(Diagnostic::invalid(
            ty.span,
            format!("A type within a type must be frozen: write frozen<{name}>"),
        )),
        _ => Ok(()),
    }
}

fn field(edit: &Edit<'_>, name: &Name, ty: &Type, size: &mut Size) -> Result<UdtField> {
    columns::check_length(name)?;
    let field = UdtField {
        name: name.text.as_str().into(),
        ty: edit.schema.resolve_type(ty, &edit.name.text)?,
    };
    size.add([&field.ty], ty.span).map(|()| field)
}

fn add(edit: &Edit<'_>, udt: &mut UdtType, name: &Name, ty: &Type, lenient: bool) -> Result<()> {
    let refuse = |reason: &str| {
        Err(Diagnostic::invalid(
            name.span,
            format!("Cannot add field {name} to type {}: {reason}", udt.name),
        ))
    };
    check_field_type(ty)?;
    if udt.fields.iter().any(|field| *field.name == name.text) {
        return if lenient { Ok(()) } else { refuse("it already exists") };
    }
    let field = field(edit, name, ty, &mut Size::default())?;
    if uses(&field.ty, udt) {
        return refuse("the type would contain itself");
    }
    if let Some(table) =
        edit.keyspace()?.tables().find(|table| any_uses(table.partition_key(), udt))
    {
        return refuse(&format!("the type is in the partition key of {table}"));
    }
    udt.fields.push(field);
    Ok(())
}

fn rename(before: &UdtType, after: &mut UdtType, renames: &Renames, span: Span) -> Result<()> {
    let positions: HashMap<&str, usize> =
        before.fields.iter().map(|field| &*field.name).zip(0..).collect();
    for (old, new) in &renames.pairs {
        columns::check_length(new)?;
        match positions.get(&*old.text) {
            Some(position) => after.fields[*position].name = new.text.as_str().into(),
            None if renames.lenient => {}
            None => {
                let message = format!("Unknown field {old} in type {}", before.name);
                return Err(Diagnostic::invalid(old.span, message)
                    .suggest(&old.text, before.fields.iter().map(|field| &field.name)));
            }
        }
    }
    let mut seen = HashSet::new();
    match after.fields.iter().find(|field| !seen.insert(&field.name)) {
        Some(field) => Err(Diagnostic::invalid(
            span,
            format!("Type {} would have two fields called {}", before.name, field.name),
        )),
        None => Ok(()),
    }
}

fn uses(ty: &CqlType, udt: &UdtType) -> bool {
    ty.contains(&|part| matches!(part, CqlType::Udt { udt: found, .. } if found.name == udt.name))
}

fn holds(outer: &UdtType, udt: &UdtType) -> bool {
    outer.fields.iter().any(|field| uses(&field.ty, udt))
}

fn any_uses(columns: &[Column], udt: &UdtType) -> bool {
    columns.iter().any(|column| uses(&column.ty, udt))
}

fn put(edit: &mut Edit<'_>, udt: Arc<UdtType>) -> Result<()> {
    Size::default().add([&CqlType::Udt { udt: udt.clone(), frozen: true }], edit.span)?;
    edit.change(|keyspace| keyspace.types.insert_mut(udt.name.clone(), udt));
    Ok(())
}

/// Puts a new definition in place of the old one, in every type and table that uses it.
fn replace(edit: &mut Edit<'_>, udt: &Arc<UdtType>) -> Result<()> {
    let keyspace = edit.keyspace()?.clone();
    put(edit, udt.clone())?;
    for outer in keyspace.udts().filter(|outer| holds(outer, udt)) {
        put(edit, with_fields_updated(outer, udt))?;
    }
    for table in keyspace.tables().filter(|table| any_uses(table.columns(), udt)) {
        let mut table = Table::clone(table);
        let mut size = Size::default();
        for column in &mut table.columns {
            column.ty = updated(&column.ty, udt);
            size.add([&column.ty], edit.span)?;
        }
        edit.put_table(table);
    }
    Ok(())
}

fn updated(ty: &CqlType, new: &Arc<UdtType>) -> CqlType {
    match ty {
        CqlType::Udt { udt, frozen } if udt.name == new.name => {
            CqlType::Udt { udt: new.clone(), frozen: *frozen }
        }
        CqlType::Udt { udt, frozen } if holds(udt, new) => {
            CqlType::Udt { udt: with_fields_updated(udt, new), frozen: *frozen }
        }
        _ => map_parts(ty, &|part| updated(part, new)),
    }
}

fn with_fields_updated(outer: &UdtType, new: &Arc<UdtType>) -> Arc<UdtType> {
    let fields = outer
        .fields
        .iter()
        .map(|field| UdtField { name: field.name.clone(), ty: updated(&field.ty, new) });
    Arc::new(UdtType {
        keyspace: outer.keyspace.clone(),
        name: outer.name.clone(),
        fields: fields.collect(),
    })
}
