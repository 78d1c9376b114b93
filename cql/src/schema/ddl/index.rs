//! `CREATE` and `DROP INDEX`.

use std::sync::Arc;

use helenus_protocol::CqlType;

use super::{Edit, check_name, columns, sai};
use crate::schema::options::Settings;
use crate::schema::{Column, ColumnKind, Index, IndexKind, Keyspace, Table};
use crate::syntax::{CreateIndex, IndexTarget, Name, Span};
use crate::{Diagnostic, Result};

/// The class that stands for the classic secondary index.
const SECONDARY: &str = "legacy_local_table";

pub(super) fn create(edit: &mut Edit<'_>, definition: &CreateIndex) -> Result<()> {
    let (class, options) = class_and_options(edit, definition)?;
    let keyspace = edit.keyspace()?;
    let table = keyspace.resolve_table(&definition.table.name)?.clone();
    if let Some(name) = definition.name.as_ref().filter(|name| keyspace.index(&name.text).is_some())
    {
        return edit.duplicate(name.span, format_args!("Index {name}"));
    }
    let (column, target, span) = target(&table, definition, class.is_some())?;
    let name = definition
        .name
        .clone()
        .unwrap_or_else(|| Name { text: free_name(keyspace, &table, column), span });
    let mut index = Index {
        name: name.text.as_str().into(),
        column: column.id,
        target,
        kind: IndexKind::Secondary,
        class: class.map(|(class, _)| class.to_owned()),
        options,
    };
    let is_twin = |other: &&Arc<Index>| {
        (other.target, &other.class, &other.options) == (target, &index.class, &index.options)
    };
    if let Some(twin) = table.indexes_on(column.id).find(is_twin) {
        return edit.duplicate(span, format_args!("An index just like this one, {},", twin.name));
    }
    check_name("index", &name, u16::MAX.into(), Diagnostic::config)?;
    if let Some(class) = class {
        index.kind = IndexKind::StorageAttached(sai::check(edit, &table, column, &index, class)?);
    }
    let mut table = Table::clone(&table);
    edit.change(|keyspace| keyspace.indexes.insert_mut(index.name.clone(), table.name.clone()));
    table
        .indexes
        .insert(table.indexes.partition_point(|other| other.name < index.name), Arc::new(index));
    edit.put_table(table);
    Ok(())
}

/// Returns the name of the table that lost the index.
pub(super) fn drop(edit: &mut Edit<'_>, name: &Name) -> Result<Option<String>> {
    if edit.skips(|keyspace| keyspace.index(&name.text).is_some()) {
        return Ok(None);
    }
    let mut table = Table::clone(edit.keyspace()?.resolve_index(name)?.0);
    table.indexes.retain(|index| *index.name != name.text);
    edit.change(|keyspace| _ = keyspace.indexes.remove_mut(&*name.text));
    Ok(Some(edit.put_table(table).name.to_string()))
}

/// The class, unless the index is a classic one, and the options.
fn class_and_options<'a>(
    edit: &Edit<'_>,
    definition: &'a CreateIndex,
) -> Result<(Option<(&'a str, Span)>, Settings)> {
    let given = edit.properties(&definition.properties);
    given.refuse_unknown(&["options"])?;
    let (class, span) =
        definition.class.as_ref().map_or((SECONDARY, edit.span), |(class, span)| (class, *span));
    if !definition.custom && class.eq_ignore_ascii_case(SECONDARY) {
        if given.has("options") {
            return Err(Diagnostic::invalid(
                given.span_of("options"),
                "A secondary index takes no options: add USING 'sai'",
            ));
        }
        return Ok((None, Settings::new()));
    }
    let options = given.map("options")?.cloned().unwrap_or_default();
    if let Some(key) = ["class_name", "target"].iter().find(|key| options.contains_key(**key)) {
        return Err(Diagnostic::invalid(
            given.span_of("options"),
            format!("The option '{key}' is set by the statement itself"),
        ));
    }
    if class == "org.apache.cassandra.index.sasi.SASIIndex" {
        return Err(Diagnostic::unsupported(span, "SASI indexes: write USING 'sai'"));
    }
    Ok((Some((class, span)), options))
}

/// The one column that is indexed, the part of it, and where it is named.
fn target<'a>(
    table: &'a Table,
    definition: &CreateIndex,
    has_class: bool,
) -> Result<(&'a Column, IndexTarget, Span)> {
    const LONGEST_NAME: usize = 48;
    let refuse = |message: &str| Err(Diagnostic::invalid(definition.table.span(), message));
    if table.is_counter() {
        return refuse("A table of counters cannot have an index");
    }
    if table.view.is_some() {
        return refuse("A materialized view cannot have an index");
    }
    let [(name, target)] = &definition.targets[..] else {
        return refuse("An index holds exactly one column: create an index for each");
    };
    let column = table.resolve_column(name)?;
    if has_class {
        check_name("indexed column's", name, LONGEST_NAME, Diagnostic::invalid)?;
    }
    let target = target.unwrap_or(if column.ty.is_collection() {
        IndexTarget::Values
    } else {
        IndexTarget::Simple
    });
    match obstacle(table, column, target) {
        Some(reason) => {
            Err(Diagnostic::invalid(name.span, format!("Cannot index column {name}: {reason}")))
        }
        None => Ok((column, target, name.span)),
    }
}

fn obstacle(
    table: &Table,
    Column { ty, kind, .. }: &Column,
    target: IndexTarget,
) -> Option<&'static str> {
    let is_frozen_collection = ty.is_collection() && !ty.is_multi_cell();
    Some(match target {
        _ if columns::has_duration(ty) => "a duration has no order",
        _ if *kind == ColumnKind::PartitionKey && table.partition_key().len() == 1 => {
            "it is the whole partition key"
        }
        IndexTarget::Full if is_frozen_collection => return None,
        _ if is_frozen_collection => "a frozen collection is indexed as a whole, with FULL(column)",
        IndexTarget::Full => "FULL() is only for frozen collections",
        IndexTarget::Keys | IndexTarget::Entries if !matches!(ty, CqlType::Map { .. }) => {
            "KEYS() and ENTRIES() are only for maps"
        }
        IndexTarget::Values if !ty.is_collection() => "VALUES() is only for collections",
        IndexTarget::Simple if ty.is_multi_cell() => "its user-defined type is not frozen",
        _ => return None,
    })
}

fn free_name(keyspace: &Keyspace, table: &Table, column: &Column) -> String {
    let mut base = format!("{}_{}_idx", table.name, column.name);
    base.retain(|character| character.is_ascii_alphanumeric() || character == '_');
    let numbered = (1_u64..).map(|number| format!("{base}_{number}"));
    std::iter::once(base.clone())
        .chain(numbered)
        .find(|name| keyspace.index(name).is_none())
        .unwrap_or_default()
}
