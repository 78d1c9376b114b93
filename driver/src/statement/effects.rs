//! What a statement does, as far as its text shows.

use helenus_cql::syntax::{self, BatchKind, Predicate, StatementKind, Write};
use helenus_protocol::ColumnSpec;

use super::idempotence::Judge;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Read,
    Write,
    /// A write with an IF.
    Conditional,
    /// DDL.
    Schema,
    Use,
    /// Beyond Helenus's parser.
    Unknown,
}

#[derive(Clone, Debug)]
pub(crate) struct Effects {
    pub(crate) kind: Kind,
    pub(crate) is_parsed: bool,
    pub(crate) has_markers: bool,
    /// Whether running it twice, with one timestamp, is the same as running it once.
    pub(crate) is_idempotent: bool,
    /// Whether the coordinator may have written one partition when it finds another unavailable.
    pub(crate) is_piecemeal: bool,
    /// The statement's first word, for spans.
    pub(crate) operation: &'static str,
}

impl Effects {
    /// `markers` is empty until the statement is prepared.
    pub(super) fn of(tree: &syntax::Statement, markers: &[ColumnSpec]) -> Self {
        let plain = |kind, operation| Self {
            kind,
            is_parsed: true,
            has_markers: !tree.markers.is_empty(),
            is_idempotent: kind == Kind::Read,
            is_piecemeal: false,
            operation,
        };
        let judge = Judge(markers);
        let writing = |writes: &[Write], operation| Self {
            is_idempotent: writes.iter().all(|write| judge.write(write)),
            is_piecemeal: writes.iter().any(has_in),
            ..plain(
                if writes.iter().any(|write| write.condition.is_some()) {
                    Kind::Conditional
                } else {
                    Kind::Write
                },
                operation,
            )
        };
        match &tree.kind {
            StatementKind::Select(_) => plain(Kind::Read, "SELECT"),
            StatementKind::Describe(_) => plain(Kind::Read, "DESCRIBE"),
            StatementKind::Use(_) => plain(Kind::Use, "USE"),
            StatementKind::Truncate(_) => {
                Self { is_piecemeal: true, ..plain(Kind::Write, "TRUNCATE") }
            }
            StatementKind::Ddl(_) => plain(Kind::Schema, "DDL"),
            StatementKind::Write(write) => writing(std::slice::from_ref(write), operation(write)),
            StatementKind::Batch(batch) => {
                let effects = writing(&batch.writes, "BATCH");
                let is_idempotent = effects.is_idempotent && judge.using(&batch.using);
                Self { is_idempotent, is_piecemeal: batch.kind != BatchKind::Logged, ..effects }
            }
        }
    }

    /// Such as ScyllaDB's `BYPASS CACHE`, or a statement about roles. Any SELECT is safe to repeat.
    pub(super) fn unknown(text: &str) -> Self {
        let is_read =
            text.split_whitespace().next().is_some_and(|word| word.eq_ignore_ascii_case("SELECT"));
        Self {
            kind: if is_read { Kind::Read } else { Kind::Unknown },
            is_parsed: false,
            // A node stores what it prepares, and this text may hold a password.
            has_markers: false,
            is_idempotent: is_read,
            is_piecemeal: true,
            operation: if is_read { "SELECT" } else { "OTHER" },
        }
    }
}

fn has_in(write: &Write) -> bool {
    write
        .relations
        .iter()
        .any(|relation| matches!(relation.predicate, Predicate::In(_) | Predicate::InMarker(_)))
}

fn operation(write: &Write) -> &'static str {
    match write.kind {
        syntax::WriteKind::Insert { .. } | syntax::WriteKind::InsertJson { .. } => "INSERT",
        syntax::WriteKind::Update(_) => "UPDATE",
        syntax::WriteKind::Delete(_) => "DELETE",
    }
}
