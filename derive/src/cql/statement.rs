//! Parses and analyses the statement, and points at places in it.

use helenus_cql::analyse::{Plan, analyse};
use helenus_cql::syntax::{self, Span, Statement, StatementKind};
use helenus_cql::{Diagnostic, Result};
use syn::{Error, LitStr};

use super::schema::Catalog;

/// A statement that Cassandra would prepare.
pub(super) struct Checked {
    text: String,
    /// Each `:name`, in text order.
    pub(super) markers: Vec<Span>,
    pub(super) plan: Plan,
}

impl Checked {
    pub(super) fn new(literal: &LitStr, catalog: &Catalog) -> syn::Result<Self> {
        let text = literal.value();
        match check(&text, catalog) {
            Ok((markers, plan)) => Ok(Self { text, markers, plan }),
            Err(Diagnostic { message, span, .. }) => {
                let place = span.map(|span| format!("\n{}", underline(&text, span)));
                Err(Error::new(literal.span(), message + &place.unwrap_or_default()))
            }
        }
    }

    /// A marker's name as it is written, since Rust's names are not folded to lower case.
    pub(super) fn name(&self, marker: Span) -> &str {
        marker.slice(&self.text).trim_start_matches(':').trim().trim_matches('"')
    }

    pub(super) fn underline(&self, span: Span) -> String {
        underline(&self.text, span)
    }

    /// The text with `?` for each name, so that errors at run time name columns.
    pub(super) fn positional(&self) -> String {
        let mut text = self.text.clone();
        self.markers.iter().rev().for_each(|span| text.replace_range(span.start..span.end, "?"));
        text
    }
}

fn check(text: &str, catalog: &Catalog) -> Result<(Vec<Span>, Plan)> {
    let statement = parse(text)?;
    let markers: Vec<_> = statement.markers.iter().map(|marker| marker.span).collect();
    if let Some(span) = markers.iter().find(|span| span.slice(text) == "?") {
        return Err(Diagnostic::invalid(*span, "`cql!` binds by name; write `:name` for this `?`"));
    }
    let plan = analyse(&statement, &catalog.schema, Some(keyspace(&statement, catalog)?))?;
    Ok((markers, plan))
}

/// Parses `text`, allowing reserved words as markers (`LIMIT :limit`): the names are never sent.
fn parse(text: &str) -> Result<Statement> {
    let mut text = text.to_owned();
    loop {
        let refusal = match syntax::parse(&text) {
            Ok(statement) => return Ok(statement),
            Err(refusal) => refusal,
        };
        let Some(word) = refusal.span.and_then(|span| reserved_marker(&text, span)) else {
            return Err(refusal);
        };
        text.replace_range(word.start..word.end, &"x".repeat(word.end - word.start));
    }
}

/// The reserved word of a marker, if `span` starts at that word or at its colon.
fn reserved_marker(text: &str, span: Span) -> Option<Span> {
    let start = span.start + usize::from(text.get(span.start..)?.starts_with(':'));
    let word = text[start..].split(|c: char| !(c.is_ascii_alphanumeric() || c == '_')).next()?;
    let is_marker = text[..start].ends_with(':') && helenus_protocol::is_reserved(word);
    is_marker.then_some(Span { start, end: start + word.len() })
}

/// The keyspace that the session must be in for the statement's table to be found.
fn keyspace<'a>(statement: &Statement, catalog: &'a Catalog) -> Result<&'a str> {
    let mut tables = match &statement.kind {
        StatementKind::Select(select) => vec![&select.table],
        StatementKind::Write(write) => vec![&write.table],
        StatementKind::Batch(batch) => batch.writes.iter().map(|write| &write.table).collect(),
        StatementKind::Truncate(table) => vec![table],
        StatementKind::Use(_) | StatementKind::Ddl(_) | StatementKind::Describe(_) => {
            let message = "`cql!` checks reads and writes of data; run this with `query`";
            return Err(Diagnostic::invalid(statement.span, message));
        }
    };
    tables.retain(|table| table.keyspace.is_none());
    let Some(syntax::QualifiedName { name, .. }) = tables.first() else {
        return Ok(&catalog.in_use);
    };
    let has_table = |keyspace: &&String| catalog.schema.table(keyspace, &name.text).is_some();
    match catalog.keyspaces.iter().filter(has_table).collect::<Vec<_>>()[..] {
        [only] => Ok(only),
        [] => {
            let keyspaces =
                catalog.keyspaces.iter().filter_map(|name| catalog.schema.keyspace(name));
            let known = keyspaces.flat_map(|keyspace| keyspace.tables()).map(|table| &table.name);
            let message = format!("The schema has no table {name}");
            Err(Diagnostic::invalid(name.span, message).suggest(&name.text, known))
        }
        _ if has_table(&&catalog.in_use) => Ok(&catalog.in_use),
        [first, ..] => {
            let message = format!("Several keyspaces have a table {name}; write {first}.{name}");
            Err(Diagnostic::invalid(name.span, message))
        }
    }
}

/// The line of `text` on which `span` starts, with carets under it.
fn underline(text: &str, span: Span) -> String {
    let (before, after) = text.split_at(text.floor_char_boundary(span.start));
    let lead = before.rsplit('\n').next().unwrap_or_default().trim_start();
    let rest = after.lines().next().unwrap_or_default();
    let marked = span.slice(text).lines().next().unwrap_or_default();
    let (indent, width) = (lead.chars().count(), marked.chars().count().max(1));
    format!("{lead}{rest}\n{}{}", " ".repeat(indent), "^".repeat(width))
}
