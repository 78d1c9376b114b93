//! One relation: whether its operator suits its columns, and the types of its terms.

use std::ops::Bound;

use helenus_protocol::CqlType;

use super::Purpose;
use super::restriction::{Kind, Member, Operand, Restriction};
use crate::expr::{self, Receiver, Scope};
use crate::schema::{Column, ColumnKind, Origin, Table, column_names};
use crate::syntax::{
    Comparison, Marker, Name, Order, Predicate, Relation, Span, Subject, Term, TermKind,
};
use crate::{Diagnostic, Result};

pub(super) enum Analysed {
    Columns(Restriction),
    Token(Restriction),
    NotNull(Column),
}

pub(super) fn analyse(
    relation: &Relation,
    purpose: Purpose,
    scope: &mut Scope,
) -> Result<Analysed> {
    let (table, span) = (scope.table, relation.span);
    let restriction = |columns: &[Column], is_tuple, kind| Restriction {
        columns: columns.to_vec(),
        is_tuple,
        kind,
        span,
    };
    Ok(match (&relation.subject, &relation.predicate) {
        (Subject::Column(name), Predicate::IsNotNull) => {
            if !matches!(purpose, Purpose::View) {
                return Err(Diagnostic::invalid(
                    span,
                    "IS NOT NULL is allowed only in a materialized view's definition",
                ));
            }
            let column = table.resolve_column(name)?;
            Analysed::NotNull(column.clone())
        }
        (Subject::Column(name), predicate) => {
            let column = table.resolve_column(name)?;
            let kind = on_column(column, predicate, span, scope)?;
            Analysed::Columns(restriction(std::slice::from_ref(column), false, kind))
        }
        (Subject::Element(name, key), Predicate::Compare(comparison, value)) => {
            let column = table.resolve_column(name)?;
            check_map_entry(column, *comparison, span)?;
            let receiver = Receiver::column(column);
            let entry = Member::Entry(
                expr::term(key, &receiver.key(), scope)?,
                expr::term(value, &receiver.value(), scope)?,
            );
            Analysed::Columns(restriction(
                std::slice::from_ref(column),
                false,
                Kind::Contains(vec![entry]),
            ))
        }
        (Subject::Tuple(columns), predicate) => {
            let columns = clustering_run(columns, table)?;
            Analysed::Columns(restriction(
                columns,
                true,
                on_tuple(columns, predicate, span, scope)?,
            ))
        }
        (Subject::Token(columns), Predicate::Compare(comparison, value)) => {
            check_token_arguments(columns, table, span)?;
            if table.origin == Origin::Virtual {
                return Err(Diagnostic::unsupported(span, "token() relations on virtual tables"));
            }
            let value =
                expr::term(value, &Receiver::new("partition key token", CqlType::Bigint), scope)?;
            let kind = compared(*comparison, Operand::Terms(vec![value]), span)?;
            Analysed::Token(restriction(table.partition_key(), false, kind))
        }
        (Subject::Index(_), _) => {
            return Err(Diagnostic::unsupported(span, "expr(), which only custom indexes answer"));
        }
        _ => return Err(unsuitable_operator(span)),
    })
}

fn on_column(
    column: &Column,
    predicate: &Predicate,
    span: Span,
    scope: &mut Scope,
) -> Result<Kind> {
    let receiver = Receiver::column(column);
    let refuse = |cause: &str| {
        Err(Diagnostic::invalid(
            span,
            format!("{} is a {}; {cause}", column_names([column]), column.ty),
        ))
    };
    let is_collection = column.ty.is_collection();
    let mut operand = |term| Ok(Operand::Terms(vec![expr::term(term, &receiver, scope)?]));
    match predicate {
        Predicate::Contains(_) | Predicate::ContainsKey(_) if column.order == Order::Descending => {
            refuse("CONTAINS cannot be used on a clustering column that is sorted DESC")
        }
        Predicate::Contains(_) if !is_collection => refuse("CONTAINS needs a list, a set or a map"),
        Predicate::Contains(term) => {
            Ok(Kind::Contains(vec![Member::Value(expr::term(term, &receiver.value(), scope)?)]))
        }
        Predicate::ContainsKey(_) if !matches!(column.ty, CqlType::Map { .. }) => {
            refuse("CONTAINS KEY needs a map")
        }
        Predicate::ContainsKey(term) => {
            Ok(Kind::Contains(vec![Member::Key(expr::term(term, &receiver.key(), scope)?)]))
        }
        Predicate::Like(_) => {
            Err(Diagnostic::unsupported(span, "LIKE, which only SASI indexes answer"))
        }
        _ if column.ty.is_multi_cell() && is_collection => {
            refuse("use CONTAINS, or freeze it to compare it as a whole")
        }
        _ if column.ty.is_multi_cell() => {
            refuse("a user type can be restricted only if it is frozen")
        }
        Predicate::Compare(comparison, _)
            if *comparison != Comparison::Eq
                && column.ty.contains(&|ty| *ty == CqlType::Duration) =>
        {
            refuse("durations have no order, so use = or IN")
        }
        Predicate::Compare(comparison, term) => compared(*comparison, operand(term)?, span),
        Predicate::In(terms) => one_of(terms.iter().map(operand)),
        Predicate::InMarker(marker) => in_list(marker, &column.name, column.ty.clone(), scope),
        Predicate::IsNotNull | Predicate::Expression(_) => Err(unsuitable_operator(span)),
    }
}

fn on_tuple(
    columns: &[Column],
    predicate: &Predicate,
    span: Span,
    scope: &mut Scope,
) -> Result<Kind> {
    match predicate {
        Predicate::Compare(comparison, term) => {
            compared(*comparison, tuple_operand(columns, term, scope)?, span)
        }
        Predicate::In(terms) => {
            one_of(terms.iter().map(|term| tuple_operand(columns, term, scope)))
        }
        Predicate::InMarker(marker) => {
            in_list(marker, &joined_names(columns), tuple_type(columns), scope)
        }
        _ => Err(unsuitable_operator(span)),
    }
}

fn compared(comparison: Comparison, operand: Operand, span: Span) -> Result<Kind> {
    Ok(match comparison {
        Comparison::Eq => Kind::Equal(operand),
        Comparison::Lt => Kind::Range(Bound::Unbounded, Bound::Excluded(operand)),
        Comparison::Le => Kind::Range(Bound::Unbounded, Bound::Included(operand)),
        Comparison::Gt => Kind::Range(Bound::Excluded(operand), Bound::Unbounded),
        Comparison::Ge => Kind::Range(Bound::Included(operand), Bound::Unbounded),
        Comparison::Ne => {
            return Err(Diagnostic::invalid(span, "!= is allowed in IF, but not in WHERE"));
        }
    })
}

/// A list of one is an equality, and has all of its rights.
fn one_of(operands: impl Iterator<Item = Result<Operand>>) -> Result<Kind> {
    let operands = operands.collect::<Result<Vec<_>>>()?;
    Ok(<[_; 1]>::try_from(operands).map_or_else(Kind::In, |[only]| Kind::Equal(only)))
}

fn in_list(marker: &Marker, name: &str, element: CqlType, scope: &mut Scope) -> Result<Kind> {
    let receiver = Receiver::new(format!("in({name})"), CqlType::list(element));
    let term = Term { kind: TermKind::Marker(marker.clone()), span: marker.span };
    Ok(Kind::InList(expr::term(&term, &receiver, scope)?))
}

fn tuple_operand(columns: &[Column], term: &Term, scope: &mut Scope) -> Result<Operand> {
    let TermKind::Tuple(terms) = &term.kind else {
        let receiver = Receiver::new(format!("({})", joined_names(columns)), tuple_type(columns));
        return Ok(Operand::Tuple(expr::term(term, &receiver, scope)?));
    };
    if terms.len() != columns.len() {
        let message = format!(
            "({}) needs {} values, but the tuple has {}",
            column_names(columns),
            columns.len(),
            terms.len()
        );
        return Err(Diagnostic::invalid(term.span, message));
    }
    let terms = terms
        .iter()
        .zip(columns)
        .map(|(term, column)| expr::term(term, &Receiver::column(column), scope));
    Ok(Operand::Terms(terms.collect::<Result<_>>()?))
}

fn tuple_type(columns: &[Column]) -> CqlType {
    CqlType::Tuple(columns.iter().map(|column| column.ty.clone()).collect())
}

/// The columns as they appear in the name of a bind variable.
fn joined_names(columns: &[Column]) -> String {
    columns.iter().map(|column| &*column.name).collect::<Vec<_>>().join(",")
}

/// The columns of `(a, b)`, which must be neighbours in the clustering key.
fn clustering_run<'a>(listed: &[Name], table: &'a Table) -> Result<&'a [Column]> {
    let mut start = None;
    for (offset, name) in listed.iter().enumerate() {
        let column = table.resolve_column(name)?;
        if column.kind != ColumnKind::Clustering {
            let message = format!(
                "{name} is no clustering column, so it cannot be part of a multi-column relation"
            );
            return Err(Diagnostic::invalid(name.span, message));
        }
        if *start.get_or_insert(column.position) + offset != column.position {
            let order = column_names(table.clustering());
            let message = format!(
                "A multi-column relation must follow the order of the key, ({order}), with no gap"
            );
            return Err(Diagnostic::invalid(name.span, message));
        }
    }
    Ok(&table.clustering()[start.unwrap_or(0)..][..listed.len()])
}

fn check_token_arguments(listed: &[Name], table: &Table, span: Span) -> Result<()> {
    let columns =
        listed.iter().map(|name| Ok(table.resolve_column(name)?.id)).collect::<Result<Vec<_>>>()?;
    if table.partition_key().iter().map(|column| column.id).eq(columns) {
        return Ok(());
    }
    let key = column_names(table.partition_key());
    Err(Diagnostic::invalid(
        span,
        format!("token() takes the whole partition key in its order; write token({key})"),
    ))
}

fn check_map_entry(column: &Column, comparison: Comparison, span: Span) -> Result<()> {
    let cause = match column.ty {
        CqlType::Map { frozen: false, .. } if comparison == Comparison::Eq => return Ok(()),
        CqlType::Map { frozen: false, .. } => "its entries can be restricted only by =",
        _ => "only the entries of a map that is not frozen can be restricted",
    };
    Err(Diagnostic::invalid(
        span,
        format!("{} is a {}; {cause}", column_names([column]), column.ty),
    ))
}

fn unsuitable_operator(span: Span) -> Diagnostic {
    Diagnostic::invalid(span, "This operator cannot be used here in a WHERE clause")
}
