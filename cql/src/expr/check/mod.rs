//! From syntax to [`Expr`]: which types fit, and which function is meant.

mod call;
mod compatible;
mod constant;
mod fit;
mod infer;
mod literal;
mod name;
mod select;
mod value;

use std::cell::RefCell;
use std::collections::HashMap;
use std::sync::Arc;

use helenus_protocol::CqlType;

use self::call::{Argument, Call};
pub(crate) use self::compatible::{reads, sorts};
pub(crate) use self::literal::field_position;
use super::function::Function;
use super::tree::Place;
use super::{Expr, Markers, Receiver, Scope};
use crate::expr::Value;
use crate::schema::{Mask, Schema, Table};
use crate::syntax::{QualifiedName, Span, Term, TermKind};
use crate::{Diagnostic, Result};

/// Checks a term that gives `receiver` its value, and notes its markers in the scope.
pub(crate) fn term(term: &Term, receiver: &Receiver, scope: &mut Scope<'_>) -> Result<Expr> {
    Checker::new(scope.schema, scope.table, Place::Value).value(term, receiver, scope.markers)
}

/// Checks the number or marker in the `USING` clause of a batch, which belongs to no table.
pub fn batch_term(term: &Term, receiver: &Receiver, markers: &mut Markers) -> Result<Expr> {
    let batch = Arc::from("[batch]");
    match &term.kind {
        TermKind::Marker(marker) => Ok(markers.add(marker, receiver, &batch, &batch)),
        TermKind::Constant(text) => constant::constant(text, term.span, receiver),
        _ => Err(Diagnostic::invalid(
            term.span,
            format!("{} takes a number or a marker", receiver.name),
        )),
    }
}

/// One column of a result.
#[derive(Clone, Debug)]
pub(crate) struct Selector {
    /// Its name, unless an alias gives it another.
    pub(crate) name: String,
    /// What computes it.
    pub(crate) expr: Expr,
}

/// Checks one item of a selection, and notes its markers in the scope.
pub(crate) fn selector(term: &Term, scope: &mut Scope<'_>) -> Result<Selector> {
    let checker = Checker::new(scope.schema, scope.table, Place::Selection);
    let expr = checker.select(term, None, scope.markers)?;
    Ok(Selector { name: checker.name(term), expr })
}

/// Checks `MASKED WITH function(arguments)` on a column of type `ty` in `table`.
pub(crate) fn mask(
    function: &QualifiedName,
    arguments: &[Term],
    ty: &CqlType,
    schema: &Schema,
    table: &Table,
) -> Result<Mask> {
    let (checker, span) = (Checker::new(schema, table, Place::Value), function.span());
    let all = [Argument::Typed(ty)].into_iter().chain(arguments.iter().map(Argument::Term));
    let chosen = checker.choose(&Call::named(function, all.collect(), span), Some(ty))?;
    if !chosen.name.starts_with("mask_") {
        return Err(Diagnostic::invalid(
            span,
            format!("{function} cannot mask a column; use a mask_ function"),
        ));
    } else if chosen.returns != *ty {
        let message = format!(
            "{function} returns {}, so it cannot mask a column of type {ty}",
            chosen.returns
        );
        return Err(Diagnostic::invalid(span, message));
    }
    let constant = |(index, term): (usize, &Term)| {
        let receiver = chosen.receiver(index + 1);
        match checker.value(term, &receiver, &mut Markers::default())?.as_constant() {
            Some(Value::Bytes(bytes)) => Ok((receiver.ty, Some(bytes.clone()))),
            Some(_) => Ok((receiver.ty, None)),
            None => Err(Diagnostic::unsupported(
                term.span,
                "calls and markers as the arguments of a mask",
            )),
        }
    };
    let arguments = arguments.iter().enumerate().map(constant).collect::<Result<_>>()?;
    Ok(Mask { function: chosen.name.to_string(), arguments })
}

/// Checks the expressions of one place in one statement.
struct Checker<'a> {
    schema: &'a Schema,
    table: &'a Table,
    place: Place,
    /// Every overload of a call tries its arguments again, which without this would be exponential in their depth.
    chosen: RefCell<HashMap<Choice, Result<Arc<Function>>>>,
}

/// A call, and the type that receives its result.
type Choice = (Span, Option<CqlType>);

impl<'a> Checker<'a> {
    fn new(schema: &'a Schema, table: &'a Table, place: Place) -> Self {
        Self { schema, table, place, chosen: RefCell::default() }
    }

    /// The checker for the keys in a selector's brackets, which are values.
    fn for_values(&self) -> Self {
        Self::new(self.schema, self.table, Place::Value)
    }
}
