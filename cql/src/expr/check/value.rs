//! Terms, which have a receiver.

use helenus_protocol::CqlType;

use super::Checker;
use super::call::Call;
use super::compatible::strict_fit;
use super::constant::constant;
use super::fit::Fit;
use super::literal::{is_parenthesized, items, literal};
use crate::excerpt;
use crate::expr::Value;
use crate::expr::tree::{Kind, Place};
use crate::expr::{Expr, Markers, Receiver};
use crate::syntax::{Term, TermKind, Type};
use crate::{Diagnostic, Result};

impl Checker<'_> {
    pub(super) fn value(
        &self,
        term: &Term,
        receiver: &Receiver,
        markers: &mut Markers,
    ) -> Result<Expr> {
        let ty = &receiver.ty;
        match &term.kind {
            TermKind::Null if *ty == CqlType::Counter => Err(Diagnostic::invalid(
                term.span,
                format!("the counter {} cannot take null", receiver.name),
            )),
            TermKind::Null => Ok(Expr::constant(ty.clone(), Value::Null)),
            TermKind::Constant(text) => constant(text, term.span, receiver),
            TermKind::Marker(marker) => {
                Ok(markers.add(marker, receiver, &self.table.keyspace, &self.table.name))
            }
            TermKind::Tuple(inner) if is_parenthesized(inner, ty) => {
                self.value(&inner[0], receiver, markers)
            }
            TermKind::List(_)
            | TermKind::Set(_)
            | TermKind::Map(_)
            | TermKind::Udt(_)
            | TermKind::Tuple(_) => {
                literal(term, receiver, Place::Value, |item, part| self.value(item, part, markers))
            }
            TermKind::Hint(hint, inner) => {
                let hinted = self.check_hint(hint, inner)?;
                check_fit(term, strict_fit(&hinted, ty), &hinted, receiver)?;
                self.value(inner, receiver, markers)
            }
            _ => self.computed_value(term, receiver, markers),
        }
    }

    /// The hinted type, if `inner` fits it.
    pub(super) fn check_hint(&self, hint: &Type, inner: &Term) -> Result<CqlType> {
        let ty = self.hinted_type(hint)?;
        if self.fit(inner, &ty)? == Fit::No {
            let shown = excerpt(&self.name(inner));
            if matches!(inner.kind, TermKind::Udt(_) | TermKind::Map(_) | TermKind::List(_)) {
                items(inner, &Receiver::new("the hint", ty.clone()))?;
            }
            let message = format!(
                "{shown} is not of type {ty}; a hint names a type, and CAST converts to one"
            );
            return Err(Diagnostic::invalid(inner.span, message));
        }
        Ok(ty)
    }

    fn computed_value(
        &self,
        term: &Term,
        receiver: &Receiver,
        markers: &mut Markers,
    ) -> Result<Expr> {
        let refuse = |message: &str| Diagnostic::invalid(term.span, message);
        let call =
            Call::of(term).ok_or_else(|| refuse("a column can be read only in the selection"))?;
        let function = self.choose(&call, Some(&receiver.ty))?;
        if function.aggregate().is_some() {
            return Err(refuse("an aggregate function can be called only in the selection"));
        }
        if receiver.is_descending && function.won_by_receiver {
            return Err(refuse(
                "a descending column does not type an operator; put a hint before each operand",
            ));
        }
        let returns = function.returns.clone();
        let returns = if receiver.ty.is_multi_cell() { returns } else { returns.with_frozen(true) };
        check_fit(term, strict_fit(&returns, &receiver.ty), &returns, receiver)?;
        let operands = call
            .terms()
            .enumerate()
            .map(|(at, term)| self.value(term, &function.receiver(at), markers));
        let operands = operands.collect::<Result<_>>()?;
        Ok(Expr::new(receiver.ty.clone(), Kind::Call(function), operands))
    }
}

fn check_fit(
    term: &Term,
    fit: Fit,
    given: &CqlType,
    Receiver { name, ty, .. }: &Receiver,
) -> Result<()> {
    if fit == Fit::No {
        return Err(Diagnostic::invalid(
            term.span,
            format!("this is of type {given}, but {name} is of type {ty}"),
        ));
    }
    Ok(())
}
