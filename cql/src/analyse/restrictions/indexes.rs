//! Which relations an index can answer, and which indexes a query uses.

use std::sync::Arc;

use helenus_protocol::CqlType;

use super::restriction::{Kind, Member, Restriction};
use crate::schema::{Column, Index, IndexKind, Table};
use crate::syntax::{IndexTarget, Order};

/// What a relation asks of an index.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Question {
    Equal,
    Range,
    Value,
    Key,
    Entry,
}

/// The indexes that a query reads.
#[derive(Clone, Debug, Default)]
pub(super) struct IndexUse(Vec<Arc<Index>>);

impl IndexUse {
    /// Cassandra prefers one secondary index to any storage-attached ones, and uses all of those together.
    pub(super) fn choose(table: &Table, filtered: &[Restriction], is_ranked: bool) -> Self {
        let useful = table
            .indexes
            .iter()
            .filter(|index| filtered.iter().any(|restriction| serves(index, restriction)));
        let (secondary, attached): (Vec<_>, Vec<_>) =
            useful.cloned().partition(|index| is_secondary(index));
        Self(
            secondary
                .into_iter()
                .next()
                .filter(|_| !is_ranked)
                .map_or(attached, |index| vec![index]),
        )
    }

    pub(super) fn answering(&self, column: &Column, question: Question) -> Option<&Arc<Index>> {
        self.0.iter().find(|index| answers(index, column, question))
    }
}

/// Whether any index answers a part of the restriction.
pub(super) fn serve(table: &Table, restriction: &Restriction) -> bool {
    table.indexes.iter().any(|index| serves(index, restriction))
}

/// Whether one secondary index, or the storage-attached ones together, leave nothing to filter.
pub(super) fn answer_alone(table: &Table, restrictions: &[&Restriction], is_ranked: bool) -> bool {
    let attached = || table.indexes.iter().filter(|index| !is_secondary(index));
    let by_attached = restrictions.iter().all(|restriction| {
        restriction
            .columns
            .iter()
            .all(|column| attached().any(|index| serves_column(index, restriction, column)))
    });
    let by_secondary = match restrictions {
        [Restriction { kind: Kind::Contains(members), .. }] if members.len() > 1 => false,
        [only] if only.columns.len() == 1 => {
            table.indexes.iter().any(|index| is_secondary(index) && serves(index, only))
        }
        _ => false,
    };
    by_attached || by_secondary && !is_ranked
}

fn serves(index: &Index, restriction: &Restriction) -> bool {
    restriction.columns.iter().any(|column| serves_column(index, restriction, column))
}

fn serves_column(index: &Index, restriction: &Restriction, column: &Column) -> bool {
    match &restriction.kind {
        Kind::Equal(_) => answers(index, column, Question::Equal),
        Kind::Range(..) => answers(index, column, Question::Range),
        Kind::In(_) | Kind::InList(_) => false,
        Kind::Contains(members) => {
            members.iter().any(|member| answers(index, column, member.question()))
        }
    }
}

fn answers(index: &Index, column: &Column, question: Question) -> bool {
    index.column == column.id
        && match index.target {
            IndexTarget::Simple if question == Question::Range => {
                !is_secondary(index) && has_ranges(column)
            }
            IndexTarget::Simple | IndexTarget::Full => question == Question::Equal,
            IndexTarget::Values => question == Question::Value,
            IndexTarget::Keys => question == Question::Key,
            IndexTarget::Entries => question == Question::Entry,
        }
}

fn has_ranges(column: &Column) -> bool {
    use CqlType::{Ascii, Boolean, List, Map, Set, Text, Tuple, Udt, Uuid, Vector};
    // Cassandra does not take a descending `uuid` for a `uuid` here.
    column.ty == Uuid && column.order == Order::Descending
        || !matches!(
            column.ty,
            Ascii
                | Text
                | Boolean
                | Uuid
                | Tuple(_)
                | Udt { .. }
                | Vector { .. }
                | List { .. }
                | Set { .. }
                | Map { .. }
        )
}

fn is_secondary(index: &Index) -> bool {
    index.kind == IndexKind::Secondary
}

impl Member {
    pub(super) fn question(&self) -> Question {
        match self {
            Self::Value(_) => Question::Value,
            Self::Key(_) => Question::Key,
            Self::Entry(..) => Question::Entry,
        }
    }
}
