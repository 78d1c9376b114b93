use helenus_protocol::CqlType;

use super::assignment::{check_not_frozen, field, wrong_type};
use super::{Action, Assignment, Condition, Target, only_static, value_column};
use crate::analyse::restrictions::{Purpose, Restrictions};
use crate::expr::{Receiver, Scope, term};
use crate::syntax::{self, Deletion};
use crate::{Diagnostic, Result};

pub(super) fn analyse(
    tree: &syntax::Write,
    deletions: &[Deletion],
    condition: Option<&Condition>,
    scope: &mut Scope<'_>,
) -> Result<(Target, Vec<Assignment>)> {
    let assignments =
        deletions.iter().map(|tree| deletion(tree, scope)).collect::<Result<Vec<_>>>()?;
    let only_static = only_static(&assignments, condition);
    let restrictions =
        Restrictions::analyse(&tree.relations, tree.span, Purpose::Delete { only_static }, scope)?;
    if condition.is_some() && !only_static && !restrictions.has_all_clustering() {
        let message = "DELETE with IF works on one row: give every clustering column by =, or delete only static columns";
        return Err(Diagnostic::invalid(tree.span, message));
    }
    Ok((Target::Delete(restrictions), assignments))
}

fn deletion(tree: &Deletion, scope: &mut Scope<'_>) -> Result<Assignment> {
    let (Deletion::Column(name) | Deletion::Element(name, _) | Deletion::Field(name, _)) = tree;
    let column = value_column(name, scope.table, "leave it out, to delete whole rows")?;
    let receiver = Receiver::column(column);
    let action = match (tree, &column.ty) {
        (Deletion::Column(_), _) => {
            return Ok(Assignment { column: column.clone(), action: Action::Delete });
        }
        (Deletion::Element(_, at), CqlType::List { .. }) => {
            Action::DeleteIndex(term(at, &receiver.index(), scope)?)
        }
        (Deletion::Element(_, key), CqlType::Set { .. }) => {
            Action::DeleteKey(term(key, &receiver.value(), scope)?)
        }
        (Deletion::Element(_, key), CqlType::Map { .. }) => {
            Action::DeleteKey(term(key, &receiver.key(), scope)?)
        }
        (Deletion::Element(..), _) => {
            return Err(wrong_type(name, column, &format!("DELETE {name}[..]"), "a collection"));
        }
        (Deletion::Field(_, field_name), _) => {
            Action::DeleteField(field(name, column, field_name)?.0)
        }
    };
    check_not_frozen(name, column)?;
    Ok(Assignment { column: column.clone(), action })
}
