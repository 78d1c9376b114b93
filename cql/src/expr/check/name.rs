//! The name of a result column, which is its selector in a normal form. Clients look columns up by it.

use helenus_protocol::{CqlType, MARSHAL_PACKAGE, quote_identifier};

use super::Checker;
use super::call::Call;
use super::constant::as_written;
use crate::expr::function::Notation;
use crate::expr::tree::Place;
use crate::syntax::{Span, Term, TermKind, Type, TypeKind, commas};

impl Checker<'_> {
    pub(super) fn name(&self, term: &Term) -> String {
        let list = |items: &[Term]| commas(items.iter().map(|item| self.name(item)));
        let key =
            |key: Option<&Term>| key.map(|key| self.for_values().name(key)).unwrap_or_default();
        match &term.kind {
            TermKind::Null => "NULL".to_owned(),
            TermKind::Constant(constant) => as_written(constant),
            TermKind::Marker(_) => "?".to_owned(),
            TermKind::Column(name) => name.text.clone(),
            TermKind::List(items) => format!("[{}]", list(items)),
            TermKind::Set(items) => format!("{{{}}}", list(items)),
            TermKind::Tuple(items) => format!("({})", list(items)),
            TermKind::Map(entries) => {
                self.entries(entries.iter().map(|(key, value)| (self.name(key), value)))
            }
            TermKind::Udt(entries) => {
                self.entries(entries.iter().map(|(field, value)| (field.text.clone(), value)))
            }
            TermKind::Hint(hint, inner) => {
                format!("({}){}", self.type_name(hint), self.name(inner))
            }
            TermKind::Metadata(metadata, of) => format!("{}({})", metadata.name(), self.name(of)),
            TermKind::Field(of, field) => format!("{}.{}", self.name(of), field.text),
            TermKind::Element(of, at) => format!("{}[{}]", self.name(of), key(Some(at))),
            TermKind::Slice(of, from, to) => {
                format!("{}[{}..{}]", self.name(of), key(from.as_deref()), key(to.as_deref()))
            }
            TermKind::Cast(inner, ty, _)
                if self.place == Place::Selection && self.is_idle_cast(inner, ty) =>
            {
                self.name(inner)
            }
            _ => Call::of(term).map(|call| self.call_name(&call)).unwrap_or_default(),
        }
    }

    fn entries<'t>(&self, entries: impl Iterator<Item = (String, &'t Term)>) -> String {
        format!(
            "{{{}}}",
            commas(entries.map(|(key, value)| format!("{key}: {}", self.name(value))))
        )
    }

    fn call_name(&self, call: &Call<'_>) -> String {
        let arguments: Vec<String> = call.terms().map(|term| self.name(term)).collect();
        if self.place == Place::Value {
            let keyspace = call.keyspace.map(|keyspace| format!("{}.", quote_identifier(keyspace)));
            return format!(
                "{}{}({})",
                keyspace.unwrap_or_default(),
                quote_identifier(&call.name),
                commas(arguments)
            );
        }
        match self.choose(call, None).map(|function| (function.notation(), function)) {
            Ok((Notation::Infix(symbol), _)) => arguments.join(&format!(" {symbol} ")),
            Ok((Notation::Negation, _)) => format!("-{}", commas(arguments)),
            Ok((Notation::Cast, function)) => {
                format!("cast({} as {})", commas(arguments), function.returns)
            }
            Ok((Notation::Count, _)) => "count".to_owned(),
            _ => format!("system.{}({})", call.name, commas(arguments)),
        }
    }

    fn type_name(&self, ty: &Type) -> String {
        match &ty.kind {
            TypeKind::Native(native) => spelling(native, ty.span),
            TypeKind::List(element) => format!("list<{}>", self.type_name(element)),
            TypeKind::Set(element) => format!("set<{}>", self.type_name(element)),
            TypeKind::Map(key, value) => {
                format!("map<{}, {}>", self.type_name(key), self.type_name(value))
            }
            TypeKind::Tuple(fields) => {
                format!("tuple<{}>", commas(fields.iter().map(|field| self.type_name(field))))
            }
            TypeKind::Vector(element, dimensions) => {
                format!("vector<{}, {dimensions}>", self.type_name(element))
            }
            TypeKind::Frozen(inner) => format!("frozen<{}>", self.type_name(inner)),
            TypeKind::Udt(name) => format!("{}.{}", self.table.keyspace, name.name),
            TypeKind::Custom(class) if class.contains('.') => format!("'{class}'"),
            TypeKind::Custom(class) => format!("'{MARSHAL_PACKAGE}{class}'"),
        }
    }
}

/// A native type as it is written at `span`: `text` has a second name.
pub(super) fn spelling(ty: &CqlType, span: Span) -> String {
    if *ty == CqlType::Text && span.end - span.start == "varchar".len() {
        "varchar".to_owned()
    } else {
        ty.to_string()
    }
}
