use helenus_protocol::CqlType;

use super::assignment::{check_not_frozen, field, wrong_type};
use super::{Action, Assignment, Condition, Target, only_static, value_column};
use crate::analyse::restrictions::{Purpose, Restrictions};
use crate::expr::{Expr, Receiver, Scope, term};
use crate::schema::Column;
use crate::syntax::{self, Name, Operation, Term};
use crate::{Diagnostic, Result};

pub(super) fn analyse(
    tree: &syntax::Write,
    assignments: &[syntax::Assignment],
    condition: Option<&Condition>,
    scope: &mut Scope<'_>,
) -> Result<(Target, Vec<Assignment>)> {
    let assignments = assignments.iter().map(|tree| assignment(tree, condition.is_some(), scope));
    let assignments = assignments.collect::<Result<Vec<_>>>()?;
    let purpose = Purpose::Update { only_static: only_static(&assignments, condition) };
    Ok((
        Target::Update(Restrictions::analyse(&tree.relations, tree.span, purpose, scope)?),
        assignments,
    ))
}

fn assignment(
    tree: &syntax::Assignment,
    conditional: bool,
    scope: &mut Scope<'_>,
) -> Result<Assignment> {
    let name = &tree.column;
    let column = value_column(name, scope.table, "restrict it in WHERE, not in SET")?;
    let receiver = Receiver::column(column);
    let action = match &tree.operation {
        Operation::Set(_) if column.ty == CqlType::Counter => {
            let message =
                format!("The counter {name} can only go up or down: write {name} = {name} + 1");
            return Err(Diagnostic::invalid(tree.span, message));
        }
        Operation::Set(value) => Action::Set(term(value, &receiver, scope)?),
        Operation::Add(value) => add(name, column, conditional)?(term(value, &receiver, scope)?),
        Operation::Subtract(value) => subtract(name, column, value, scope)?,
        Operation::Prepend(value) if matches!(column.ty, CqlType::List { .. }) => {
            check_not_frozen(name, column)?;
            Action::Prepend(term(value, &receiver, scope)?)
        }
        Operation::Prepend(_) => {
            return Err(wrong_type(name, column, &format!("{name} = .. + {name}"), "a list"));
        }
        Operation::SetElement(key, value) => {
            let (action, key_receiver): (fn(_, _) -> _, _) = match column.ty {
                CqlType::List { .. } => (Action::SetIndex, receiver.index()),
                CqlType::Map { .. } => (Action::SetKey, receiver.key()),
                _ => {
                    return Err(wrong_type(
                        name,
                        column,
                        &format!("{name}[..] = .."),
                        "a list or map",
                    ));
                }
            };
            check_not_frozen(name, column)?;
            action(term(key, &key_receiver, scope)?, term(value, &receiver.value(), scope)?)
        }
        Operation::SetField(field_name, value) => {
            let (position, receiver) = field(name, column, field_name)?;
            check_not_frozen(name, column)?;
            Action::SetField(position, term(value, &receiver, scope)?)
        }
    };
    Ok(Assignment { column: column.clone(), action })
}

fn add(name: &Name, column: &Column, conditional: bool) -> Result<fn(Expr) -> Action> {
    use CqlType::*;
    match column.ty {
        Counter => Ok(Action::Increment),
        List { .. } | Set { .. } | Map { .. } => {
            check_not_frozen(name, column).map(|()| Action::Extend as _)
        }
        Tinyint | Smallint | Int | Bigint | Varint | Decimal | Float | Double | Ascii | Text
            if conditional =>
        {
            Ok(Action::Add)
        }
        _ => {
            let takes = "a counter or collection, or a number or text under an IF clause";
            Err(wrong_type(name, column, &format!("{name} = {name} + .."), takes))
        }
    }
}

fn subtract(name: &Name, column: &Column, value: &Term, scope: &mut Scope<'_>) -> Result<Action> {
    let (action, ty): (fn(_) -> _, _) = match &column.ty {
        CqlType::Counter => {
            return Ok(Action::Decrement(term(value, &Receiver::column(column), scope)?));
        }
        CqlType::List { .. } => (Action::RemoveValues, column.ty.clone()),
        CqlType::Set { .. } => (Action::RemoveKeys, column.ty.clone()),
        CqlType::Map { key, .. } => {
            (Action::RemoveKeys, CqlType::Set { element: key.clone(), frozen: true })
        }
        _ => {
            return Err(wrong_type(
                name,
                column,
                &format!("{name} = {name} - .."),
                "a counter or collection",
            ));
        }
    };
    check_not_frozen(name, column)?;
    Ok(action(term(value, &Receiver::new(column.name.clone(), ty), scope)?))
}
