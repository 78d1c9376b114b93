//! Calls, operators and casts: which overload is meant.

use std::borrow::Cow;
use std::sync::Arc;

use helenus_protocol::CqlType;

use super::Checker;
use super::compatible::type_fit;
use super::fit::Fit;
use super::name::spelling;
use crate::excerpt;
use crate::expr::function::{self, Function, Notation, Site};
use crate::expr::tree::Place;
use crate::syntax::{QualifiedName, Span, Term, TermKind, commas};
use crate::{Diagnostic, Result};

/// A call as written. Operators and casts are calls of functions in `system`.
pub(super) struct Call<'t> {
    pub(super) keyspace: Option<&'t str>,
    pub(super) name: Cow<'t, str>,
    arguments: Vec<Argument<'t>>,
    pub(super) span: Span,
}

#[derive(Clone, Copy)]
pub(super) enum Argument<'t> {
    Term(&'t Term),
    /// The column that a mask applies to.
    Typed(&'t CqlType),
}

impl<'t> Call<'t> {
    pub(super) fn of(term: &'t Term) -> Option<Self> {
        let span = term.span;
        let (name, terms): (Cow<'t, str>, Vec<&'t Term>) = match &term.kind {
            TermKind::Call(name, terms) => {
                return Some(Self::named(name, terms.iter().map(Argument::Term).collect(), span));
            }
            TermKind::Arithmetic(left, operator, right) => {
                (function::operator(*operator).into(), vec![left, right])
            }
            TermKind::Negate(operand) => ("_negate".into(), vec![operand]),
            TermKind::Cast(operand, ty, at) => {
                (format!("cast_as_{}", spelling(ty, *at)).into(), vec![operand])
            }
            TermKind::CountRows => ("count_rows".into(), Vec::new()),
            _ => return None,
        };
        Some(Self {
            keyspace: Some("system"),
            name,
            arguments: terms.into_iter().map(Argument::Term).collect(),
            span,
        })
    }

    /// `count` of a constant counts rows.
    pub(super) fn named(name: &'t QualifiedName, arguments: Vec<Argument<'t>>, span: Span) -> Self {
        let keyspace = name.keyspace.as_ref().map(|keyspace| keyspace.text.as_str());
        match (name.name.text.as_str(), arguments.as_slice()) {
            ("count", [Argument::Term(Term { kind: TermKind::Constant(_), .. })]) => {
                Self { keyspace, name: "count_rows".into(), arguments: Vec::new(), span }
            }
            (name, _) => Self { keyspace, name: name.into(), arguments, span },
        }
    }

    pub(super) fn terms(&self) -> impl Iterator<Item = &'t Term> {
        self.arguments.iter().filter_map(|argument| {
            if let Argument::Term(term) = argument { Some(*term) } else { None }
        })
    }
}

impl Checker<'_> {
    /// The function that a call means when its result goes to a `receiver`.
    pub(super) fn choose(
        &self,
        call: &Call<'_>,
        receiver: Option<&CqlType>,
    ) -> Result<Arc<Function>> {
        let key = (call.span, receiver.cloned());
        if let Some(known) = self.chosen.borrow().get(&key) {
            return known.clone();
        }
        let chosen = self
            .overloads(call, receiver)
            .and_then(|all| self.best(call, all, receiver))
            .map(Arc::new);
        self.chosen.borrow_mut().insert(key, chosen.clone());
        chosen
    }

    fn overloads(&self, call: &Call<'_>, receiver: Option<&CqlType>) -> Result<Vec<Function>> {
        let Call { name, span, .. } = call;
        if let Some(keyspace) = call.keyspace.filter(|keyspace| *keyspace != "system") {
            let message = format!(
                "there is no function {keyspace}.{name}: Helenus has no user-defined functions"
            );
            return Err(Diagnostic::invalid(*span, message));
        }
        let Some((entry, named)) = function::find(name) else {
            let unknown = Diagnostic::invalid(*span, format!("there is no function {name}"));
            return Err(unknown.suggest(name, function::names()));
        };
        let types = call.arguments.iter().map(|argument| match *argument {
            _ if !entry.is_generic() => Ok(None),
            Argument::Term(Term { kind: TermKind::List(items), .. })
                if entry.takes_vectors() && self.place == Place::Selection =>
            {
                Ok(items
                    .len()
                    .try_into()
                    .ok()
                    .map(|dimensions| CqlType::vector(CqlType::Float, dimensions)))
            }
            Argument::Term(term) => self.likely_type(term),
            Argument::Typed(ty) => Ok(Some(ty.clone())),
        });
        let is_descending = call.terms().next().is_some_and(|term| self.is_descending(term));
        let site = Site {
            named,
            is_descending,
            types: types.collect::<Result<_>>()?,
            receiver,
            table: self.table,
        };
        entry
            .overloads(name, &site)
            .map_err(|cause| Diagnostic::invalid(*span, format!("{name} {cause}")))
    }

    /// The overload that fits exactly, or the only one that fits at all.
    fn best(
        &self,
        call: &Call<'_>,
        overloads: Vec<Function>,
        receiver: Option<&CqlType>,
    ) -> Result<Function> {
        let returns_well = |function: &Function| {
            overloads.len() == 1
                || receiver.is_none_or(|ty| type_fit(&function.returns, ty) != Fit::No)
        };
        let mut fitting = Vec::new();
        for function in overloads.iter().filter(|function| returns_well(function)) {
            match self.arguments_fit(call, function)? {
                Fit::Exact => return Ok(function.clone()),
                Fit::Weak => fitting.push(function),
                Fit::No => {}
            }
        }
        let has_marker = call.terms().any(|term| matches!(term.kind, TermKind::Marker(_)));
        let like_receiver = |function: &&&Function| {
            let is_operator = matches!(function.notation(), Notation::Infix(_));
            is_operator && !has_marker && function.parameters.iter().all(|ty| Some(ty) == receiver)
        };
        match (fitting.as_slice(), fitting.iter().find(like_receiver)) {
            ([function], _) => Ok(Function::clone(function)),
            (_, Some(function)) => {
                let mut function = Function::clone(function);
                function.won_by_receiver = true;
                Ok(function)
            }
            ([], _) => Err(self.mismatch(call, &overloads, receiver)),
            _ => {
                let message = format!(
                    "{} could mean several types; put a hint such as ({}) before an argument",
                    self.described(call, fitting[0]),
                    fitting[0].parameters[0]
                );
                Err(Diagnostic::invalid(call.span, message))
            }
        }
    }

    fn arguments_fit(&self, call: &Call<'_>, function: &Function) -> Result<Fit> {
        if call.arguments.len() != function.parameters.len() {
            return Ok(Fit::No);
        }
        Fit::of_all(call.arguments.iter().zip(&function.parameters).map(|(argument, ty)| {
            match argument {
                Argument::Term(term) => self.fit(term, ty),
                Argument::Typed(given) => Ok(type_fit(given, ty)),
            }
        }))
    }

    fn mismatch(
        &self,
        call: &Call<'_>,
        overloads: &[Function],
        receiver: Option<&CqlType>,
    ) -> Diagnostic {
        let mut message = format!("{} is not defined", self.described(call, &overloads[0]));
        if let Some(receiver) = receiver.filter(|_| overloads.len() > 1) {
            message += &format!(" with a result of type {receiver}");
        }
        if overloads.len() < 10 {
            let parameters =
                |function: &Function| format!("({})", commas(function.parameters.iter()));
            message += &format!(
                "; it takes {}",
                overloads.iter().map(parameters).collect::<Vec<_>>().join(" or ")
            );
        }
        Diagnostic::invalid(call.span, message)
    }

    /// The call with its arguments' types, for a message.
    fn described(&self, call: &Call<'_>, function: &Function) -> String {
        let describe = |argument: &Argument<'_>| match argument {
            Argument::Typed(ty) => ty.to_string(),
            Argument::Term(term) => match self.exact_type(term) {
                Ok(Some(ty)) => ty.to_string(),
                _ => excerpt(&self.name(term)),
            },
        };
        let arguments: Vec<String> = call.arguments.iter().map(describe).collect();
        match function.notation() {
            Notation::Infix(symbol) => arguments.join(&format!(" {symbol} ")),
            Notation::Negation => format!("-{}", commas(arguments)),
            Notation::Cast => format!("a cast from {} to {}", commas(arguments), function.returns),
            Notation::Count | Notation::Call => format!("{}({})", call.name, commas(arguments)),
        }
    }
}
