use helenus_protocol::CqlType;

use crate::expr::{Expr, Receiver, field_position};
use crate::schema::Column;
use crate::syntax::Name;
use crate::{Diagnostic, Result};

/// What a write does to one column.
#[derive(Clone, Debug)]
pub struct Assignment {
    /// The column.
    pub column: Column,
    /// What happens to it.
    pub action: Action,
}

/// The changes to a column `c`.
#[derive(Clone, Debug)]
pub enum Action {
    /// `c = value`.
    Set(Expr),
    /// `c = c + elements`, of a list, set or map.
    Extend(Expr),
    /// `c = elements + c`, of a list.
    Prepend(Expr),
    /// `c = c - keys`, of a set or map.
    RemoveKeys(Expr),
    /// `c = c - elements`, of a list.
    RemoveValues(Expr),
    /// `c = c + change`, of a counter.
    Increment(Expr),
    /// `c = c - change`, of a counter.
    Decrement(Expr),
    /// `c = c + value`, of a number or text in a conditional write.
    Add(Expr),
    /// `c[index] = value`, of a list.
    SetIndex(Expr, Expr),
    /// `c[key] = value`, of a map.
    SetKey(Expr, Expr),
    /// `c.field = value`, by the field's position.
    SetField(usize, Expr),
    /// `DELETE c`.
    Delete,
    /// `DELETE c[index]`, of a list.
    DeleteIndex(Expr),
    /// `DELETE c[key]`, of a set or map.
    DeleteKey(Expr),
    /// `DELETE c.field`, by the field's position.
    DeleteField(usize),
}

impl Action {
    /// Whether it has to read the row first.
    pub fn reads(&self) -> bool {
        matches!(
            self,
            Self::RemoveValues(_) | Self::Add(_) | Self::SetIndex(..) | Self::DeleteIndex(_)
        )
    }
}

/// Refuses to change part of a frozen value.
pub(super) fn check_not_frozen(name: &Name, column: &Column) -> Result<()> {
    if column.ty.is_multi_cell() {
        return Ok(());
    }
    let message =
        format!("Column {name} is a {}, which can only be set or deleted whole", column.ty);
    Err(Diagnostic::invalid(name.span, message))
}

/// Refuses an operation that the column's type lacks. `takes` says which types have it.
pub(super) fn wrong_type(name: &Name, column: &Column, operation: &str, takes: &str) -> Diagnostic {
    let message = format!("Column {name} is of type {}, but {operation} takes {takes}", column.ty);
    Diagnostic::invalid(name.span, message)
}

/// The position of a user type's field, and the receiver of its values.
pub(super) fn field(name: &Name, column: &Column, field: &Name) -> Result<(usize, Receiver)> {
    let CqlType::Udt { udt, .. } = &column.ty else {
        return Err(wrong_type(name, column, &format!("{name}.{field}"), "a user-defined type"));
    };
    let position = field_position(udt, field)?;
    Ok((
        position,
        Receiver::new(format!("{}.{}", column.name, field.text), udt.fields[position].ty.clone()),
    ))
}
