//! `SELECT`: what is read, how rows are grouped and ordered, and what comes back.

mod grouping;
mod ordering;
mod selection;

use std::sync::Arc;

pub use grouping::{GroupKey, Grouping};
use helenus_protocol::{ColumnSpec, CqlType};
pub use ordering::{Ordering, Ranking};
pub use selection::Selected;

use super::restrictions::{Purpose, Restrictions};
use crate::expr::{self, Expr, Markers, Receiver, Scope};
use crate::schema::{Schema, Table};
use crate::syntax::{self, Term};
use crate::{Diagnostic, Result};

/// A `SELECT` that has passed Cassandra's rules.
#[derive(Clone, Debug)]
pub struct Select {
    /// The table or view.
    pub table: Arc<Table>,
    /// The columns of the result. With `JSON` there is one, `[json]`.
    pub columns: Arc<[ColumnSpec]>,
    /// What is selected, with `*` spelt out.
    pub selected: Vec<Selected>,
    /// What it selects or filters on of the regular columns. It is `None` with `*`, and where only keys are named.
    pub queried: Option<Vec<Expr>>,
    /// `SELECT JSON`.
    pub json: bool,
    /// `SELECT DISTINCT`.
    pub distinct: bool,
    /// The `WHERE` clause.
    pub restrictions: Restrictions,
    /// How rows are folded together, if there is an aggregate or a `GROUP BY`.
    pub grouping: Option<Grouping>,
    /// The order of the result.
    pub ordering: Ordering,
    /// `PER PARTITION LIMIT`, an int.
    pub per_partition_limit: Option<Expr>,
    /// `LIMIT`, an int.
    pub limit: Option<Expr>,
}

pub(super) fn analyse(
    tree: &syntax::Select,
    table: &Arc<Table>,
    schema: &Schema,
    markers: &mut Markers,
) -> Result<Select> {
    let scope = &mut Scope::new(schema, table, markers);
    let selected = selection::analyse(&tree.selectors, scope)?;
    let ranking = ordering::ranking(&tree.order_by, scope)?;
    let purpose = Purpose::Select {
        only_static: selection::is_only_static(tree, &selected, table),
        allow_filtering: tree.allow_filtering,
        is_ranked: ranking.is_some(),
    };
    let restrictions = Restrictions::analyse(&tree.relations, tree.span, purpose, scope)?;
    if tree.distinct {
        selection::check_distinct(tree, &selected, &restrictions, table)?;
    }
    let grouping = grouping::analyse(tree, &selected, &restrictions, scope)?;
    if let Some(limit) = &tree.per_partition_limit
        && (tree.distinct || grouping.is_some() && tree.group_by.is_empty())
    {
        let cause = if tree.distinct { "DISTINCT" } else { "an aggregate that has no GROUP BY" };
        return Err(Diagnostic::invalid(
            limit.span,
            format!("PER PARTITION LIMIT cannot be used with {cause}"),
        ));
    }
    let ordering = match ranking {
        Some(ranking) => Ordering::Nearest(ranking),
        None => ordering::by_clustering(&tree.order_by, &restrictions, table)?,
    };
    Ok(Select {
        table: Arc::clone(table),
        columns: selection::result_columns(&selected, tree.json, table),
        queried: selection::queried(tree, &selected, &restrictions, table),
        selected,
        json: tree.json,
        distinct: tree.distinct,
        restrictions,
        grouping,
        ordering,
        per_partition_limit: limit(
            tree.per_partition_limit.as_ref(),
            "[per_partition_limit]",
            scope,
        )?,
        limit: limit(tree.limit.as_ref(), "[limit]", scope)?,
    })
}

fn limit(term: Option<&Term>, name: &str, scope: &mut Scope) -> Result<Option<Expr>> {
    term.map(|term| expr::term(term, &Receiver::new(name, CqlType::Int), scope)).transpose()
}
