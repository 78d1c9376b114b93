//! Applying `CREATE`, `ALTER` and `DROP` to a schema.

mod alter_table;
mod columns;
mod compatible;
mod edit;
mod index;
mod keyspace;
mod sai;
mod table;
mod udt;
mod view;

use std::sync::Arc;

use helenus_protocol::message::{Change, SchemaChange, SchemaTarget};

use super::{Origin, Schema, Table, keyspace_of};
use crate::syntax::{Ddl, DdlKind, Name, QualifiedName, Span, Type, TypeKind};
use crate::{Diagnostic, Result};
pub(super) use compatible::map_parts;
use edit::Edit;
pub(super) use table::define;

/// What DDL needs to know besides the schema.
#[derive(Clone, Copy, Debug, Default)]
pub struct DdlContext<'a> {
    /// The keyspace in use.
    pub keyspace: Option<&'a str>,
    /// The time in microseconds, at which columns are dropped.
    pub now: i64,
    /// The datacenter of each node. With none, replication is not checked against the cluster.
    pub datacenters: &'a [&'a str],
}

/// The outcome of DDL.
#[derive(Clone, Debug)]
pub struct Applied {
    /// The new schema.
    pub schema: Schema,
    /// What clients are told; `None` if nothing changed.
    pub change: Option<SchemaChange>,
    /// What happened to each table and view.
    pub effects: Vec<Effect>,
    /// Warnings for the client.
    pub warnings: Vec<String>,
}

/// What DDL did to one table or view.
#[derive(Clone, Debug)]
pub enum Effect {
    /// It is new.
    Created(Arc<Table>),
    /// Its columns, their types, its options, its indexes or its views changed. This is the table as it is now.
    Altered(Arc<Table>),
    /// It is gone.
    Dropped(Arc<Table>),
}

impl Schema {
    /// The schema after `ddl`, or why Cassandra would refuse it.
    ///
    /// ```
    /// use helenus_cql::schema::{DdlContext, Schema};
    /// use helenus_cql::syntax::{StatementKind, parse};
    ///
    /// let text = "CREATE KEYSPACE app WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 1}";
    /// let StatementKind::Ddl(ddl) = parse(text)?.kind else { unreachable!() };
    /// let before = Schema::new();
    /// let after = before.apply(&ddl, &DdlContext::default())?.schema;
    /// assert!(after.keyspace("app").is_some() && before.keyspace("app").is_none());
    /// # Ok::<(), helenus_cql::Diagnostic>(())
    /// ```
    pub fn apply(&self, ddl: &Ddl, context: &DdlContext<'_>) -> Result<Applied> {
        check_form(ddl, context.keyspace)?;
        let (change, target, name) = subject(&ddl.kind);
        let keyspace = keyspace_of(&name, context.keyspace)?;
        self.check_access(&keyspace, &ddl.kind)?;
        let mut edit = Edit::new(self, ddl, *context, keyspace);
        let mut changed =
            if target == SchemaTarget::Keyspace { String::new() } else { name.name.text };
        match &ddl.kind {
            DdlKind::CreateKeyspace(_, given) => keyspace::create(&mut edit, given)?,
            DdlKind::AlterKeyspace(_, given) => keyspace::alter(&mut edit, given)?,
            DdlKind::DropKeyspace(_) => keyspace::drop(&mut edit)?,
            DdlKind::CreateType(name, fields) => udt::create(&mut edit, &name.name, fields)?,
            DdlKind::AlterType(name, change) => udt::alter(&mut edit, &name.name, change)?,
            DdlKind::DropType(name) => udt::drop(&mut edit, &name.name)?,
            DdlKind::CreateTable(definition) => table::create(&mut edit, definition)?,
            DdlKind::AlterTable(name, change) => alter_table::alter(&mut edit, &name.name, change)?,
            DdlKind::DropTable(name) => table::drop(&mut edit, &name.name)?,
            DdlKind::CreateIndex(definition) => index::create(&mut edit, definition)?,
            DdlKind::DropIndex(name) => {
                changed = index::drop(&mut edit, &name.name)?.unwrap_or_default()
            }
            DdlKind::CreateView(definition) => view::create(&mut edit, definition)?,
            DdlKind::AlterView(name, given) => view::alter(&mut edit, &name.name, given)?,
            DdlKind::DropView(name) => view::drop(&mut edit, &name.name)?,
            DdlKind::DropFunction(_, types) => check_arguments(&edit, types)?,
        }
        let change = SchemaChange::new(change, target, &edit.name.text, &changed);
        Ok(edit.finish(change))
    }

    /// Of the system's keyspaces, users may change only the options of those that are replicated.
    fn check_access(&self, keyspace: &Name, kind: &DdlKind) -> Result<()> {
        const LONGEST_NAME: usize = 48;
        // Cassandra asks for no permission on what cannot be found in a system keyspace.
        let needs_no_permission = matches!(
            kind,
            DdlKind::CreateKeyspace(..)
                | DdlKind::DropIndex(_)
                | DdlKind::DropView(_)
                | DdlKind::DropFunction(..)
                | DdlKind::AlterView(..)
        );
        let message =
            || format!("Keyspace {keyspace} belongs to the system, which alone may change it");
        match self
            .keyspace(&keyspace.text.to_lowercase())
            .map_or(Origin::User, |found| found.origin)
        {
            Origin::User => check_name("keyspace", keyspace, LONGEST_NAME, Diagnostic::invalid),
            Origin::ReplicatedSystem
                if needs_no_permission || matches!(kind, DdlKind::AlterKeyspace(..)) =>
            {
                Ok(())
            }
            _ if needs_no_permission => Err(Diagnostic::invalid(keyspace.span, message())),
            _ => Err(Diagnostic::unauthorized(keyspace.span, message())),
        }
    }
}

/// No function exists, so dropping one only checks how its arguments are written.
fn check_arguments(edit: &Edit<'_>, types: &[Type]) -> Result<()> {
    if edit.keyspace().is_err() {
        return Ok(());
    }
    types.iter().try_for_each(|ty| match &ty.kind {
        TypeKind::Frozen(inner) if !matches!(inner.kind, TypeKind::Tuple(_)) => {
            Err(Diagnostic::invalid(
                ty.span,
                "A function's argument cannot be frozen: leave out frozen<>",
            ))
        }
        _ => edit.schema.resolve_type(ty, &edit.name.text).map(drop),
    })
}

/// The faults that need no schema to be seen, and which PREPARE therefore reports.
pub(crate) fn check_form(ddl: &Ddl, in_use: Option<&str>) -> Result<()> {
    ddl.classes.iter().try_for_each(|(name, span)| super::class::resolve(name, *span).map(drop))?;
    match &ddl.kind {
        DdlKind::CreateTable(definition) => table::primary_key(definition).map(drop),
        DdlKind::CreateView(definition) => view::check_keyspace(definition, in_use),
        _ => Ok(()),
    }
}

/// What clients are told that a statement does, and to what.
fn subject(kind: &DdlKind) -> (Change, SchemaTarget, QualifiedName) {
    use {Change::*, SchemaTarget as Target};
    let whole = |name: &Name| QualifiedName { keyspace: Some(name.clone()), name: name.clone() };
    match kind {
        DdlKind::CreateKeyspace(name, _) => (Created, Target::Keyspace, whole(name)),
        DdlKind::AlterKeyspace(name, _) => (Updated, Target::Keyspace, whole(name)),
        DdlKind::DropKeyspace(name) => (Dropped, Target::Keyspace, whole(name)),
        DdlKind::CreateType(name, _) => (Created, Target::Type, name.clone()),
        DdlKind::AlterType(name, _) => (Updated, Target::Type, name.clone()),
        DdlKind::DropType(name) => (Dropped, Target::Type, name.clone()),
        DdlKind::DropFunction(name, _) => (Dropped, Target::Function, name.clone()),
        DdlKind::CreateTable(table) => (Created, Target::Table, table.name.clone()),
        DdlKind::CreateView(view) => (Created, Target::Table, view.name.clone()),
        DdlKind::CreateIndex(index) => (Updated, Target::Table, index.table.clone()),
        DdlKind::AlterTable(name, _) | DdlKind::AlterView(name, _) | DdlKind::DropIndex(name) => {
            (Updated, Target::Table, name.clone())
        }
        DdlKind::DropTable(name) | DdlKind::DropView(name) => {
            (Dropped, Target::Table, name.clone())
        }
    }
}

/// Names that Cassandra uses for files hold only word characters. The error's code depends on what is named.
fn check_name(
    what: &str,
    name: &Name,
    longest: usize,
    refuse: fn(Span, String) -> Diagnostic,
) -> Result<()> {
    if !name.text.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_') {
        return Err(refuse(
            name.span,
            format!("The {what} name {name} may hold only ASCII letters, digits and underscores"),
        ));
    }
    if name.text.len() > longest {
        return Err(refuse(
            name.span,
            format!("The {what} name is longer than {longest} characters"),
        ));
    }
    Ok(())
}
