//! Selectors, which mostly have a type of their own.

use helenus_protocol::CqlType;

use super::Checker;
use super::call::Call;
use super::infer::root;
use super::literal::{field_position, is_parenthesized, literal};
use crate::excerpt;
use crate::expr::Value;
use crate::expr::tree::{Kind, Place};
use crate::expr::{Expr, Markers, Receiver};
use crate::syntax::{Metadata, Name, Order, Term, TermKind};
use crate::{Diagnostic, Result};

impl Checker<'_> {
    /// `expected` is the type that an enclosing hint, call or literal wants.
    pub(super) fn select(
        &self,
        term: &Term,
        expected: Option<&CqlType>,
        markers: &mut Markers,
    ) -> Result<Expr> {
        match &term.kind {
            TermKind::Column(name) => Ok(Expr::column(self.table.resolve_column(name)?)),
            TermKind::Metadata(metadata, of) => self.metadata(*metadata, of, markers),
            TermKind::Field(of, name) => self.field(of, name, markers),
            TermKind::Element(of, key) => self.part(Kind::Element, of, &[Some(key)], None, markers),
            TermKind::Slice(of, from, to) => {
                self.part(Kind::Slice, of, &[from.as_deref(), to.as_deref()], expected, markers)
            }
            TermKind::Hint(hint, inner) => {
                let ty = self.check_hint(hint, inner)?;
                let expr = self.select(inner, Some(&ty), markers)?;
                Ok(if expr.ty == ty { expr } else { Expr::new(ty, Kind::Hint, vec![expr]) })
            }
            TermKind::Cast(inner, ty, _) => self.cast(term, inner, ty, markers),
            _ => match Call::of(term) {
                Some(call) => self.call(&call, markers),
                None => self.written_out(term, expected, markers),
            },
        }
    }

    /// Whether a cast is to the type that its operand has already. Cassandra does not see that for a descending column.
    pub(super) fn is_idle_cast(&self, inner: &Term, ty: &CqlType) -> bool {
        !self.is_descending(inner)
            && self.exact_type(inner).is_ok_and(|own| own.as_ref() == Some(ty))
    }

    pub(super) fn is_descending(&self, term: &Term) -> bool {
        let TermKind::Column(name) = &term.kind else { return false };
        self.table.column(&name.text).is_some_and(|column| column.order == Order::Descending)
    }

    fn cast(&self, term: &Term, inner: &Term, ty: &CqlType, markers: &mut Markers) -> Result<Expr> {
        let operand = self.select(inner, None, markers)?;
        match Call::of(term).filter(|_| !self.is_idle_cast(inner, ty)) {
            Some(call) => {
                Ok(Expr::new(ty.clone(), Kind::Call(self.choose(&call, None)?), vec![operand]))
            }
            None => Ok(operand),
        }
    }

    fn call(&self, call: &Call<'_>, markers: &mut Markers) -> Result<Expr> {
        let function = self.choose(call, None)?;
        let operands = call
            .terms()
            .zip(&function.parameters)
            .map(|(term, ty)| self.select(term, Some(ty), markers));
        let operands: Vec<Expr> = operands.collect::<Result<_>>()?;
        if function.aggregate().is_some() && operands.iter().any(Expr::is_aggregate) {
            return Err(Diagnostic::invalid(
                call.span,
                "an aggregate function cannot take another's result",
            ));
        }
        Ok(Expr::new(function.returns.clone(), Kind::Call(function), operands))
    }

    /// A constant, a marker or a literal, which needs a typed item or an expected type.
    fn written_out(
        &self,
        term: &Term,
        expected: Option<&CqlType>,
        markers: &mut Markers,
    ) -> Result<Expr> {
        let own =
            self.exact_type(term)?.filter(|_| !matches!(expected, Some(CqlType::Vector { .. })));
        let Some(ty) = own.or_else(|| expected.cloned()) else {
            let shown = excerpt(&self.name(term));
            let message =
                format!("the type of {shown} is not known; put a hint such as (int) before it");
            return Err(Diagnostic::invalid(term.span, message));
        };
        let receiver = Receiver::new("[selection]", ty);
        match &term.kind {
            TermKind::Null | TermKind::Constant(_) | TermKind::Marker(_) => {
                self.value(term, &receiver, markers)
            }
            TermKind::Tuple(inner) if is_parenthesized(inner, &receiver.ty) => {
                self.select(&inner[0], expected, markers)
            }
            TermKind::Set(_) | TermKind::Map(_) if receiver.key().ty == CqlType::Duration => {
                Err(Diagnostic::invalid(
                    term.span,
                    "durations have no order, so they cannot be in a set or key a map",
                ))
            }
            _ => literal(term, &receiver, Place::Selection, |item, part| {
                self.select(item, Some(&part.ty), markers)
            }),
        }
    }

    fn metadata(&self, metadata: Metadata, of: &Term, markers: &mut Markers) -> Result<Expr> {
        if let TermKind::Column(name) = &root(of).kind
            && self.table.resolve_column(name)?.is_primary_key()
        {
            let message =
                format!("{name} is part of the primary key, which has no {}", metadata.name());
            return Err(Diagnostic::invalid(name.span, message));
        }
        let operand = self.select(of, None, markers)?;
        Ok(Expr::new(metadata_type(metadata, &operand.ty), Kind::Metadata(metadata), vec![operand]))
    }

    fn field(&self, of: &Term, name: &Name, markers: &mut Markers) -> Result<Expr> {
        let expected =
            if let TermKind::Tuple(inner) = &of.kind { self.exact_type(&inner[0])? } else { None };
        let operand = self.select(of, expected.as_ref(), markers)?;
        let CqlType::Udt { udt, .. } = &operand.ty else {
            return Err(self.lacks(of, &operand, "only a user-defined type has fields"));
        };
        let position = field_position(udt, name)?;
        Ok(Expr::new(udt.fields[position].ty.clone(), Kind::Field(position), vec![operand]))
    }

    /// An element or a slice.
    fn part(
        &self,
        kind: Kind,
        of: &Term,
        keys: &[Option<&Term>],
        expected: Option<&CqlType>,
        markers: &mut Markers,
    ) -> Result<Expr> {
        let whole = self.select(of, expected, markers)?;
        if !matches!(whole.ty, CqlType::Set { .. } | CqlType::Map { .. }) {
            return Err(self.lacks(
                of,
                &whole,
                "only a set or a map can be selected from with brackets",
            ));
        }
        let receiver = Receiver::new(self.name(of), whole.ty.clone());
        let (ty, key) =
            (if keys.len() == 1 { receiver.value().ty } else { whole.ty.clone() }, receiver.key());
        let mut operands = vec![whole];
        for term in keys {
            operands.push(match term {
                Some(term) => self.for_values().value(term, &key, markers)?,
                None => Expr::constant(key.ty.clone(), Value::Unset),
            });
        }
        Ok(Expr::new(ty, kind, operands))
    }

    fn lacks(&self, term: &Term, expr: &Expr, rule: &str) -> Diagnostic {
        Diagnostic::invalid(
            term.span,
            format!("{} is of type {}, and {rule}", excerpt(&self.name(term)), expr.ty),
        )
    }
}

/// A value in several cells has a list of write times or TTLs.
pub(super) fn metadata_type(metadata: Metadata, of: &CqlType) -> CqlType {
    let single = if metadata == Metadata::Ttl { CqlType::Int } else { CqlType::Bigint };
    if of.is_multi_cell() && metadata != Metadata::MaxWriteTime {
        CqlType::list(single).with_frozen(true)
    } else {
        single
    }
}
