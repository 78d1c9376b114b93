//! Literals of collections, tuples, UDTs and vectors.

use helenus_protocol::{CqlType, UdtField, UdtType};

use crate::expr::Value;
use crate::expr::literal::assemble;
use crate::expr::tree::{Kind, Place};
use crate::expr::{Budget, Expr, Receiver, text};
use crate::syntax::{Name, Term, TermKind};
use crate::{Diagnostic, Result};

/// One item of a literal and what receives it. A UDT's field that the literal leaves out has no term.
pub(super) type Item<'t> = (Option<&'t Term>, Receiver);

/// Whether `(a)` is only parentheses.
pub(super) fn is_parenthesized(items: &[Term], ty: &CqlType) -> bool {
    items.len() == 1 && !matches!(ty, CqlType::Tuple(_))
}

/// Checks a literal whose items `check` checks. One without markers or calls becomes a constant.
pub(super) fn literal(
    term: &Term,
    receiver: &Receiver,
    place: Place,
    mut check: impl FnMut(&Term, &Receiver) -> Result<Expr>,
) -> Result<Expr> {
    let ty = &receiver.ty;
    let (mut operands, budget) = (Vec::new(), Budget::default());
    let refuse = |cause: String| {
        Diagnostic::invalid(term.span, format!("invalid value for {}: {cause}", receiver.name))
    };
    for (item, part) in items(term, receiver)? {
        let operand = item.map_or_else(
            || Ok(Expr::constant(part.ty.clone(), Value::Null)),
            |it| check(it, &part),
        )?;
        if ty.is_collection() && place == Place::Value && operand.has_markers() {
            let message =
                "a collection literal cannot hold a marker; bind the whole collection instead";
            return Err(Diagnostic::invalid(item.unwrap_or(term).span, message));
        }
        budget.spend(operand.as_constant().and_then(Value::bytes)).map_err(refuse)?;
        operands.push(operand);
    }
    let Some(values) = operands.iter().map(|operand| operand.as_constant().cloned()).collect()
    else {
        return Ok(Expr::new(ty.clone(), Kind::Literal(place), operands));
    };
    let value = assemble(ty, values, place).map_err(refuse)?;
    Ok(Expr::constant(ty.clone(), value))
}

/// Pairs a literal's items with their receivers, if it has the form of the receiver's type.
pub(super) fn items<'t>(term: &'t Term, receiver: &Receiver) -> Result<Vec<Item<'t>>> {
    let Receiver { name, ty, .. } = receiver;
    let refuse =
        |fix: String| Diagnostic::invalid(term.span, format!("{name} is of type {ty}: {fix}"));
    let elements = |items: &'t [Term]| {
        let element = receiver.value();
        items.iter().map(|item| (Some(item), element.clone())).collect()
    };
    match (&term.kind, ty) {
        (TermKind::List(items), CqlType::List { .. })
        | (TermKind::Set(items), CqlType::Set { .. }) => Ok(elements(items)),
        (TermKind::List(items), CqlType::Vector { dimensions, .. }) => match items.len() {
            count if count == *dimensions as usize => Ok(elements(items)),
            count => Err(refuse(format!("write {dimensions} elements, not {count}"))),
        },
        (TermKind::Set(items), CqlType::Map { .. }) if items.is_empty() => Ok(Vec::new()),
        (TermKind::Map(entries), CqlType::Map { .. }) => {
            let (key, value) = (receiver.key(), receiver.value());
            Ok(entries
                .iter()
                .flat_map(|(k, v)| [(Some(k), key.clone()), (Some(v), value.clone())])
                .collect())
        }
        (TermKind::Tuple(items), CqlType::Tuple(types)) if items.len() <= types.len() => {
            let field = |(index, ty): (usize, &CqlType)| {
                Receiver::new(format!("{name}[{index}]"), ty.clone())
            };
            Ok(items.iter().map(Some).zip(types.iter().enumerate().map(field)).collect())
        }
        (TermKind::Udt(entries), CqlType::Udt { udt, .. }) => {
            fields(entries.iter().map(|(field, value)| Ok((field, value))), udt, name)
        }
        (TermKind::Map(entries), CqlType::Udt { udt, .. }) => {
            let named = entries.iter().map(|(key, value)| match &key.kind {
                TermKind::Column(field) => Ok((field, value)),
                _ => Err(refuse("write its field names without single quotes".to_owned())),
            });
            fields(named, udt, name)
        }
        _ => Err(refuse(format!("write its value like {}", text::example(ty)))),
    }
}

/// In the type's order. Of a field that is named twice, the last value counts.
fn fields<'t>(
    entries: impl Iterator<Item = Result<(&'t Name, &'t Term)>>,
    udt: &UdtType,
    owner: &str,
) -> Result<Vec<Item<'t>>> {
    let left_out =
        |UdtField { name, ty }: &UdtField| (None, Receiver::new(name.clone(), ty.clone()));
    let mut items: Vec<Item<'t>> = udt.fields.iter().map(left_out).collect();
    for entry in entries {
        let (name, value) = entry?;
        let (term, receiver) = &mut items[field_position(udt, name)?];
        (*term, receiver.name) = (Some(value), format!("{owner}.{}", name.text).into());
    }
    Ok(items)
}

pub(crate) fn field_position(udt: &UdtType, name: &Name) -> Result<usize> {
    let names = || udt.fields.iter().map(|field| &field.name);
    names().position(|field| **field == *name.text).ok_or_else(|| {
        Diagnostic::invalid(name.span, format!("type {} has no field {name}", udt.name))
            .suggest(&name.text, names())
    })
}
