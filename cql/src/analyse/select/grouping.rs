//! Aggregates and `GROUP BY`.

use helenus_protocol::quote_identifier;

use super::Selected;
use crate::analyse::restrictions::Restrictions;
use crate::expr::{self, Aggregation, Expr, Scope};
use crate::schema::{Column, ColumnKind, Table, column_names};
use crate::syntax::{self, Span, Term, TermKind};
use crate::{Diagnostic, Result};

/// How neighbouring rows are folded into one.
#[derive(Clone, Debug)]
pub struct Grouping {
    /// What the rows of a group share, or `None` when all rows make one group.
    pub key: Option<GroupKey>,
    /// The selection, computed over a group.
    pub aggregation: Aggregation,
}

/// What the rows of a group share, beside their partition.
#[derive(Clone, Debug)]
pub struct GroupKey {
    /// The values of this many leading clustering columns.
    pub clustering: usize,
    /// And the value of this function of the next one, such as `floor(time, 1h)`.
    pub function: Option<Expr>,
}

pub(super) fn analyse(
    tree: &syntax::Select,
    selected: &[Selected],
    restrictions: &Restrictions,
    scope: &mut Scope,
) -> Result<Option<Grouping>> {
    if tree.group_by.is_empty() && !selected.iter().any(|item| item.expr.is_aggregate()) {
        return Ok(None);
    }
    let key = tree
        .group_by
        .last()
        .map(|last| group_key(tree, last.span, restrictions, scope))
        .transpose()?;
    let exprs: Vec<_> = selected.iter().map(|item| item.expr.clone()).collect();
    Ok(Some(Grouping { key, aggregation: Aggregation::new(&exprs) }))
}

fn group_key(
    tree: &syntax::Select,
    last: Span,
    restrictions: &Restrictions,
    scope: &mut Scope,
) -> Result<GroupKey> {
    let table = scope.table;
    let mut rest = table.primary_key();
    let mut function = None;
    for term in &tree.group_by {
        if function.is_some() {
            return Err(Diagnostic::invalid(
                term.span,
                "Nothing may follow a function in GROUP BY",
            ));
        }
        let column;
        (column, function) = item(term, scope)?;
        // A column that has only one value may be left out.
        let skipped =
            rest.iter().take_while(|next| next.id != column.id && restrictions.fixes(next)).count();
        rest = match &rest[skipped..] {
            [next, rest @ ..] if next.id == column.id => rest,
            _ => return Err(out_of_order(term.span, table)),
        };
    }
    let Some(clustering) = table.clustering().len().checked_sub(rest.len()) else {
        let missing = quote_identifier(&rest[0].name);
        return Err(Diagnostic::invalid(
            last,
            format!("GROUP BY must cover the whole partition key; add {missing}"),
        ));
    };
    if tree.distinct && clustering > 0 {
        return Err(Diagnostic::invalid(
            last,
            "SELECT DISTINCT cannot be grouped by a clustering column",
        ));
    }
    Ok(GroupKey { clustering: clustering - usize::from(function.is_some()), function })
}

/// The column of one item of `GROUP BY`, and the function of it if there is one.
fn item<'a>(term: &Term, scope: &mut Scope<'a>) -> Result<(&'a Column, Option<Expr>)> {
    let table = scope.table;
    let refuse = |message: &str| Err(Diagnostic::invalid(term.span, message));
    match &term.kind {
        TermKind::Column(name) => return Ok((table.resolve_column(name)?, None)),
        TermKind::Call(..)
        | TermKind::Arithmetic(..)
        | TermKind::Negate(_)
        | TermKind::CountRows => {}
        _ => {
            return refuse(
                "GROUP BY takes columns of the primary key, and at its end perhaps a function of one",
            );
        }
    }
    let function = expr::selector(term, scope)?.expr;
    if function.is_aggregate() {
        return refuse("An aggregate cannot be used in GROUP BY");
    }
    let column = match function.columns()[..] {
        [id] => table.column_by_id(id).filter(|column| column.kind == ColumnKind::Clustering),
        _ => None,
    };
    match column {
        Some(column) => Ok((column, Some(function))),
        None => refuse("A function in GROUP BY must take exactly one clustering column"),
    }
}

fn out_of_order(span: Span, table: &Table) -> Diagnostic {
    let key = column_names(table.primary_key());
    Diagnostic::invalid(
        span,
        format!(
            "GROUP BY must follow the primary key ({key}) from its start, and may skip only columns restricted by ="
        ),
    )
}
