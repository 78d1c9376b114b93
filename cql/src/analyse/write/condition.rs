use std::sync::Arc;

use helenus_protocol::CqlType;

use super::assignment::{field, wrong_type};
use super::value_column;
use crate::expr::{Expr, Receiver, Scope, term};
use crate::schema::Column;
use crate::syntax::{self, Comparison, Name, Predicate, Relation, Subject, Term, TermKind};
use crate::{Diagnostic, Result};

/// The `IF` clause of a write.
#[derive(Clone, Debug)]
pub enum Condition {
    /// `IF EXISTS`.
    Exists,
    /// `IF NOT EXISTS`.
    NotExists,
    /// Tests that must all hold: those of regular columns, then those of static ones.
    Columns(Vec<ColumnCondition>),
}

/// One test of a column.
#[derive(Clone, Debug)]
pub struct ColumnCondition {
    /// The column.
    pub column: Column,
    /// The part of it that is tested.
    pub part: Part,
    /// The type of that part.
    pub ty: CqlType,
    /// What must hold.
    pub test: Test,
}

/// The part of a column that a condition tests.
#[derive(Clone, Debug)]
pub enum Part {
    /// All of it.
    Whole,
    /// A list's element by its index, or a map's value by its key.
    Element(Expr),
    /// A user type's field, by its position.
    Field(usize),
}

/// What a condition asks of a value.
#[derive(Clone, Debug)]
pub enum Test {
    /// `= value`, `< value` and the like.
    Compare(Comparison, Expr),
    /// `IN (a, b)`.
    In(Vec<Expr>),
    /// `IN ?`, which takes a list.
    InList(Expr),
    /// `CONTAINS value`.
    Contains(Expr),
    /// `CONTAINS KEY key`.
    ContainsKey(Expr),
}

impl Condition {
    /// The tests of single columns; none for `IF EXISTS` and `IF NOT EXISTS`.
    pub fn columns(&self) -> &[ColumnCondition] {
        match self {
            Self::Columns(tests) => tests,
            Self::Exists | Self::NotExists => &[],
        }
    }
}

pub(super) fn analyse(tree: &syntax::Condition, scope: &mut Scope<'_>) -> Result<Condition> {
    Ok(match tree {
        syntax::Condition::Exists => Condition::Exists,
        syntax::Condition::NotExists => Condition::NotExists,
        syntax::Condition::Columns(relations) => {
            let mut tests = relations
                .iter()
                .map(|tree| column_condition(tree, scope))
                .collect::<Result<Vec<_>>>()?;
            tests.sort_by_key(|test| test.column.is_static());
            Condition::Columns(tests)
        }
    })
}

fn column_condition(tree: &Relation, scope: &mut Scope<'_>) -> Result<ColumnCondition> {
    let (Subject::Column(name) | Subject::Element(name, _) | Subject::Field(name, _)) =
        &tree.subject
    else {
        return Err(Diagnostic::syntax(
            tree.span,
            "A condition tests a column, an element or a field",
        ));
    };
    let column = value_column(name, scope.table, "restrict it in WHERE, not in IF")?;
    let whole = Receiver::column(column);
    let (part, receiver) = match (&tree.subject, &column.ty) {
        (Subject::Element(_, at), CqlType::List { .. }) => {
            (Part::Element(term(at, &whole.index(), scope)?), whole.value())
        }
        (Subject::Element(_, key), CqlType::Map { .. }) => {
            (Part::Element(term(key, &whole.key(), scope)?), whole.value())
        }
        (Subject::Element(..), _) => {
            return Err(wrong_type(name, column, &format!("IF {name}[..]"), "a list or map"));
        }
        (Subject::Field(_, field_name), _) => {
            let (position, receiver) = field(name, column, field_name)?;
            (Part::Field(position), receiver)
        }
        _ => (Part::Whole, whole),
    };
    let test = test(tree, name, column, &receiver, scope)?;
    Ok(ColumnCondition { column: column.clone(), part, ty: receiver.ty, test })
}

fn test(
    tree: &Relation,
    name: &Name,
    column: &Column,
    receiver: &Receiver,
    scope: &mut Scope<'_>,
) -> Result<Test> {
    Ok(match (&tree.predicate, &receiver.ty) {
        (Predicate::Compare(comparison, value), ty) => {
            if !matches!(comparison, Comparison::Eq | Comparison::Ne)
                && ty.contains(&|ty| *ty == CqlType::Duration)
            {
                let message = format!(
                    "Durations have no order, so {name} can be tested only with =, != and IN"
                );
                return Err(Diagnostic::invalid(tree.span, message));
            }
            Test::Compare(*comparison, term(value, receiver, scope)?)
        }
        (Predicate::In(values), _) => Test::In(
            values.iter().map(|value| term(value, receiver, scope)).collect::<Result<_>>()?,
        ),
        (Predicate::InMarker(marker), ty) => {
            let list = CqlType::List { element: Arc::new(ty.clone()), frozen: true };
            let marker = Term { kind: TermKind::Marker(marker.clone()), span: marker.span };
            Test::InList(term(
                &marker,
                &Receiver::new(format!("in({})", receiver.name), list),
                scope,
            )?)
        }
        (
            Predicate::Contains(value),
            CqlType::List { .. } | CqlType::Set { .. } | CqlType::Map { .. },
        ) => Test::Contains(term(value, &receiver.value(), scope)?),
        (Predicate::Contains(_), _) => {
            return Err(wrong_type(name, column, "CONTAINS", "a collection"));
        }
        (Predicate::ContainsKey(key), CqlType::Map { .. }) => {
            Test::ContainsKey(term(key, &receiver.key(), scope)?)
        }
        (Predicate::ContainsKey(_), _) => {
            return Err(wrong_type(name, column, "CONTAINS KEY", "a map"));
        }
        _ => {
            return Err(Diagnostic::syntax(
                tree.span,
                "A condition takes a comparison, IN or CONTAINS",
            ));
        }
    })
}
