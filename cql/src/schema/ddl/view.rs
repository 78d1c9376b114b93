//! `CREATE`, `ALTER` and `DROP MATERIALIZED VIEW`.

use super::{Edit, columns, table};
use crate::analyse::restrictions::{Purpose, Restrictions};
use crate::expr::{Markers, Scope};
use crate::schema::options::Properties;
use crate::schema::{Column, ColumnKind, Origin, Table, TableOptions, View, keyspace_of};
use crate::syntax::{
    CreateView, Name, Predicate, Property, Relation, Selector, Span, Subject, Term, TermKind,
};
use crate::{Diagnostic, Result};

pub(super) fn check_keyspace(definition: &CreateView, in_use: Option<&str>) -> Result<()> {
    let (own, base) = (keyspace_of(&definition.name, in_use)?, &definition.select.table);
    if base.keyspace.as_ref().is_some_and(|keyspace| keyspace.text != own.text) {
        return Err(Diagnostic::invalid(
            base.span(),
            "A view must be in the keyspace of its base table",
        ));
    }
    Ok(())
}

pub(super) fn create(edit: &mut Edit<'_>, definition: &CreateView) -> Result<()> {
    let (name, select) = (&definition.name.name, &definition.select);
    let keyspace = edit.keyspace()?;
    let base = keyspace.resolve_table(&select.table.name)?.clone();
    check_base(&base, select.table.span())?;
    match keyspace.table(&name.text) {
        Some(view) if view.view.is_some() => {
            let refusal = edit.duplicate(name.span, format_args!("Materialized view {view}"));
            return refusal.map_err(|refusal| edit.already_exists(refusal, &name.text));
        }
        Some(table) => {
            return Err(Diagnostic::invalid(name.span, format!("{table} is the name of a table")));
        }
        None => {}
    }
    let columns = view_columns(&base, definition)?;
    check_relations(&base, definition)?;
    let markers = &mut Markers::default();
    Restrictions::analyse(
        &select.relations,
        select.span,
        Purpose::View,
        &mut Scope::new(&edit.schema, &base, markers),
    )?;
    let given = edit.properties(&definition.with.properties);
    let options = TableOptions::checked(given)?;
    let mut view = Table::new(&base.keyspace, &name.text, Origin::User, options);
    check_ttl(&view, given)?;
    view.set_columns(columns);
    view.view = Some(View {
        base: base.name.clone(),
        base_uuid: base.uuid,
        includes_all_columns: select.selectors.is_empty(),
        relations: select.relations.clone(),
    });
    let mut base = Table::clone(&base);
    base.views.insert(base.views.partition_point(|other| *other < view.name), view.name.clone());
    edit.put_table(base);
    edit.warnings.push(
        "Cassandra ships with materialized views switched off, as an experimental feature"
            .to_owned(),
    );
    table::add(edit, view, name, given)
}

pub(super) fn alter(edit: &mut Edit<'_>, name: &Name, given: &[Property]) -> Result<()> {
    if edit.skips(|keyspace| keyspace.view(&name.text).is_some()) {
        return Ok(());
    }
    let view = edit.keyspace()?.resolve_view(name)?.clone();
    let given = edit.properties(given);
    let view = Table { options: view.options.altered(given)?, ..Table::clone(&view) };
    check_grace(&view, given.span_of("gc_grace_seconds"))?;
    check_ttl(&view, given)?;
    edit.put_table(view);
    Ok(())
}

pub(super) fn drop(edit: &mut Edit<'_>, name: &Name) -> Result<()> {
    if edit.skips(|keyspace| keyspace.view(&name.text).is_some()) {
        return Ok(());
    }
    let view = edit.keyspace()?.resolve_view(name)?.clone();
    if let Some(base) = view
        .view
        .as_ref()
        .and_then(|definition| edit.schema.table(&view.keyspace, &definition.base))
    {
        let mut base = Table::clone(base);
        base.views.retain(|name| *name != view.name);
        edit.put_table(base);
    }
    edit.remove_table(view);
    Ok(())
}

/// Carries new columns, names and masks from a base table over to its views.
pub(super) fn follow(edit: &mut Edit<'_>, before: &Table, after: &Table) {
    let views: Vec<_> = edit.schema.views_of(after).map(|view| Table::clone(view)).collect();

    for mut view in views {
        let mut columns = view.columns().to_vec();
        for column in &mut columns {
            if let Some(base) = after.column_by_id(column.id) {
                (column.name, column.mask) = (base.name.clone(), base.mask.clone());
            }
        }
        if let Some(definition) = &mut view.view {
            let added =
                after.regulars().iter().filter(|column| before.column(&column.name).is_none());
            columns.extend(added.filter(|_| definition.includes_all_columns).cloned());
            for name in
                definition.relations.iter_mut().flat_map(|relation| relation.subject.columns_mut())
            {
                if let Some(renamed) =
                    before.column(&name.text).and_then(|column| after.column_by_id(column.id))
                {
                    name.text = renamed.name.to_string();
                }
            }
        }
        view.set_columns(columns);
        edit.put_table(view);
    }
}

/// Updates that wait to reach a view expire with the grace period.
pub(super) fn check_grace(table: &Table, span: Span) -> Result<()> {
    if table.options.gc_grace_seconds == 0 {
        let message = format!(
            "Materialized views could lose updates if {table} had gc_grace_seconds = 0: raise it"
        );
        return Err(Diagnostic::invalid(span, message));
    }
    Ok(())
}

fn check_ttl(view: &Table, given: Properties<'_>) -> Result<()> {
    if view.options.default_time_to_live > 0 {
        let message = "A view's rows expire with its base table's: set default_time_to_live there";
        return Err(Diagnostic::invalid(given.span_of("default_time_to_live"), message));
    }
    Ok(())
}

fn check_base(base: &Table, span: Span) -> Result<()> {
    if base.is_counter() || base.view.is_some() {
        return Err(Diagnostic::invalid(
            span,
            "A view can select neither from a table of counters nor from another view",
        ));
    }
    check_grace(base, span)
}

fn view_columns(base: &Table, definition: &CreateView) -> Result<Vec<Column>> {
    let (key, order) = (&definition.primary_key, &definition.with.clustering_order);
    let refuse = |message: String| Err(Diagnostic::invalid(key.span, message));
    let columns = columns::with_key(selected(base, definition)?, key, order)?;
    if let Some((last, _)) = order.last().filter(|_| order.len() < key.clustering.len()) {
        return Err(columns::misordered(last, key));
    }
    let keyed = &columns[..key.partition.len() + key.clustering.len()];
    if let Some(missing) =
        base.primary_key().iter().find(|column| keyed.iter().all(|key| key.id != column.id))
    {
        return refuse(format!(
            "The view's PRIMARY KEY must hold all of its base table's, but lacks {}",
            missing.name
        ));
    }
    if keyed.len() > base.primary_key().len() + 1 {
        return refuse(
            "The view's PRIMARY KEY may add only one column to its base table's".to_owned(),
        );
    }
    Ok(columns)
}

/// The selected columns, all as regular ones.
fn selected(base: &Table, CreateView { select, .. }: &CreateView) -> Result<Vec<Column>> {
    let named = select.selectors.iter().map(|selector| match selector {
        Selector { term: Term { kind: TermKind::Column(name), .. }, alias: None } => {
            base.resolve_column(name)
        }
        _ => Err(Diagnostic::invalid(
            selector.term.span,
            "A view selects only plain columns, without aliases",
        )),
    });
    let columns = if select.selectors.is_empty() {
        base.columns().iter().collect()
    } else {
        named.collect::<Result<Vec<_>>>()?
    };
    if let Some(column) = columns.iter().find(|column| column.is_static()) {
        return Err(Diagnostic::invalid(
            select.span,
            format!("A view cannot hold the static column {}", column.name),
        ));
    }
    Ok(columns
        .into_iter()
        .map(|column| Column { kind: ColumnKind::Regular, ..column.clone() })
        .collect())
}

fn check_relations(
    base: &Table,
    CreateView { select, primary_key: key, .. }: &CreateView,
) -> Result<()> {
    for Relation { subject, predicate, span } in &select.relations {
        if matches!(subject, Subject::Token(_) | Subject::Index(_)) {
            return Err(Diagnostic::invalid(
                *span,
                "A view can filter neither by token nor by index expression",
            ));
        }
        for name in subject.columns() {
            if !base.resolve_column(name)?.is_primary_key() && *predicate != Predicate::IsNotNull {
                let message = format!(
                    "Column {name} is outside the base table's PRIMARY KEY, so it allows only IS NOT NULL"
                );
                return Err(Diagnostic::invalid(*span, message));
            }
        }
    }
    let restricted = || select.relations.iter().flat_map(|relation| relation.subject.columns());
    match key
        .partition
        .iter()
        .chain(&key.clustering)
        .find(|name| restricted().all(|other| other.text != name.text))
    {
        Some(name) => Err(Diagnostic::invalid(
            name.span,
            format!("The view's WHERE clause needs {name} IS NOT NULL"),
        )),
        None => Ok(()),
    }
}
