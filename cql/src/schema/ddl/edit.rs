//! A change to one keyspace, in the making.

use std::sync::Arc;

use helenus_protocol::ErrorCode;
use helenus_protocol::message::SchemaChange;

use super::{Applied, DdlContext, Effect};
use crate::schema::options::Properties;
use crate::schema::{Keyspace, Schema, Table};
use crate::syntax::{Ddl, Name, Property, Span};
use crate::{Diagnostic, Result};

/// A copy of the schema that one statement changes. A refusal drops it, so nothing is ever half done.
pub(super) struct Edit<'a> {
    pub(super) schema: Schema,
    pub(super) context: DdlContext<'a>,
    /// The keyspace that the statement is about.
    pub(super) name: Name,
    pub(super) span: Span,
    /// Whether the statement says `IF [NOT] EXISTS`.
    lenient: bool,
    pub(super) effects: Vec<Effect>,
    pub(super) warnings: Vec<String>,
    changed: bool,
}

impl<'a> Edit<'a> {
    pub(super) fn new(schema: &Schema, ddl: &Ddl, context: DdlContext<'a>, name: Name) -> Self {
        let (effects, warnings) = (Vec::new(), Vec::new());
        Self {
            schema: schema.clone(),
            context,
            name,
            span: ddl.span,
            lenient: ddl.lenient,
            effects,
            warnings,
            changed: false,
        }
    }

    pub(super) fn finish(mut self, change: SchemaChange) -> Applied {
        self.schema.version += u64::from(self.changed);
        Applied {
            schema: self.schema,
            change: self.changed.then_some(change),
            effects: self.effects,
            warnings: self.warnings,
        }
    }

    pub(super) fn properties<'p>(&self, given: &'p [Property]) -> Properties<'p> {
        Properties { given, span: self.span }
    }

    pub(super) fn keyspace(&self) -> Result<&Keyspace> {
        self.schema.resolve_keyspace(&self.name)
    }

    /// Whether the statement says `IF EXISTS` of something that does not, and so has nothing to do.
    pub(super) fn skips(&self, exists: impl FnOnce(&Keyspace) -> bool) -> bool {
        self.lenient && !self.schema.keyspace(&self.name.text).is_some_and(exists)
    }

    /// The answer to creating what exists: nothing under `IF NOT EXISTS`, and otherwise the refusal.
    pub(super) fn duplicate(&self, span: Span, what: impl std::fmt::Display) -> Result<()> {
        if self.lenient {
            Ok(())
        } else {
            Err(Diagnostic::invalid(span, format!("{what} already exists")))
        }
    }

    /// Gives a refusal the code that only keyspaces and tables have. A keyspace has no `table`.
    pub(super) fn already_exists(&self, refusal: Diagnostic, table: &str) -> Diagnostic {
        let existing = Some(Box::new((self.name.text.clone(), table.to_owned())));
        Diagnostic { code: ErrorCode::AlreadyExists, existing, ..refusal }
    }

    pub(super) fn put_keyspace(&mut self, keyspace: Keyspace) {
        self.changed = true;
        self.schema.keyspaces.insert_mut(keyspace.name.clone(), keyspace);
    }

    pub(super) fn remove_keyspace(&mut self) {
        self.changed = self.schema.keyspaces.remove_mut(&*self.name.text);
    }

    /// Changes the keyspace, which is known to be a user's.
    pub(super) fn change(&mut self, change: impl FnOnce(&mut Keyspace)) {
        self.changed = true;
        self.schema.keyspaces.get_mut(&*self.name.text).map(change);
    }

    /// Adds or replaces a table, unless it is as it was.
    pub(super) fn put_table(&mut self, table: Table) -> Arc<Table> {
        let table = Arc::new(table);
        let effect = match self.schema.table(&table.keyspace, &table.name) {
            Some(before) if *before == table => return table,
            Some(_) => Effect::Altered(table.clone()),
            None => Effect::Created(table.clone()),
        };
        self.effects.push(effect);
        self.change(|keyspace| keyspace.tables.insert_mut(table.name.clone(), table.clone()));
        table
    }

    pub(super) fn remove_table(&mut self, table: Arc<Table>) {
        self.change(|keyspace| {
            keyspace.tables.remove_mut(&table.name);
            for index in &table.indexes {
                keyspace.indexes.remove_mut(&index.name);
            }
        });
        self.effects.push(Effect::Dropped(table));
    }
}
