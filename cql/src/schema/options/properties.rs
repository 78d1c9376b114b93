//! Reading the `name = value` pairs after `WITH`.

use super::Settings;
use crate::syntax::{Property, PropertyValue, Span};
use crate::{Diagnostic, Result, excerpt};

/// The properties of one statement. A value of the wrong form is a syntax error, as in Cassandra.
#[derive(Clone, Copy)]
pub(crate) struct Properties<'a> {
    pub(crate) given: &'a [Property],
    /// The statement, for faults that are no one property's.
    pub(crate) span: Span,
}

impl<'a> Properties<'a> {
    fn get(self, name: &str) -> Option<&'a Property> {
        self.given.iter().find(|property| property.name.text == name)
    }

    pub(crate) fn has(self, name: &str) -> bool {
        self.get(name).is_some()
    }

    /// Where a property's value is, or else the statement.
    pub(crate) fn span_of(self, name: &str) -> Span {
        self.get(name).map_or(self.span, |property| property.span)
    }

    pub(crate) fn refuse_unknown(self, known: &[&str]) -> Result<()> {
        match self.given.iter().find(|property| !known.contains(&&*property.name.text)) {
            Some(Property { name, .. }) if name.text.ends_with("read_repair_chance") => {
                Err(Diagnostic::syntax(
                    name.span,
                    format!("Cassandra 4.0 removed the option {name}: leave it out"),
                ))
            }
            Some(Property { name, .. }) if name.text == "auto_repair" => Err(Diagnostic::config(
                name.span,
                "Cassandra ships with auto_repair switched off: leave it out",
            )),
            Some(Property { name, .. }) => {
                Err(Diagnostic::syntax(name.span, format!("Unknown option {name}"))
                    .suggest(&name.text, known))
            }
            None => Ok(()),
        }
    }

    pub(crate) fn text(self, name: &str) -> Result<Option<&'a str>> {
        match self.get(name).map(|property| &property.value) {
            None => Ok(None),
            Some(PropertyValue::Text(text)) => Ok(Some(text)),
            Some(PropertyValue::Map(_)) => Err(self.malformed(name, "a single value, not a map")),
        }
    }

    pub(crate) fn map(self, name: &str) -> Result<Option<&'a Settings>> {
        match self.get(name).map(|property| &property.value) {
            None => Ok(None),
            Some(PropertyValue::Map(map)) => Ok(Some(map)),
            Some(PropertyValue::Text(_)) => {
                Err(self.malformed(name, "a map such as {'key': 'value'}"))
            }
        }
    }

    pub(crate) fn integer(self, name: &str) -> Result<Option<i32>> {
        self.parsed(name, "a 32-bit integer", |text| text.parse().ok())
    }

    /// A number as Java reads it, which allows spaces around it and a suffix for its type.
    pub(crate) fn float(self, name: &str) -> Result<Option<f64>> {
        self.parsed(name, "a number", |text| {
            text.trim().trim_end_matches(['d', 'D', 'f', 'F']).parse().ok()
        })
    }

    pub(crate) fn boolean(self, name: &str) -> Result<Option<bool>> {
        self.parsed(name, "true or false", |text| match &*text.to_lowercase() {
            "true" | "yes" | "1" => Some(true),
            "false" | "no" | "0" => Some(false),
            _ => None,
        })
    }

    fn parsed<T>(
        self,
        name: &str,
        wanted: &str,
        parse: impl Fn(&str) -> Option<T>,
    ) -> Result<Option<T>> {
        let refuse = |text| self.malformed(name, &format!("{wanted}, not '{}'", excerpt(text)));
        self.text(name)?.map(|text| parse(text).ok_or_else(|| refuse(text))).transpose()
    }

    fn malformed(self, name: &str, wanted: &str) -> Diagnostic {
        Diagnostic::syntax(self.span_of(name), format!("The option {name} takes {wanted}"))
    }

    /// A configuration error in the value of one property.
    pub(crate) fn refuse(self, name: &str, reason: impl std::fmt::Display) -> Diagnostic {
        Diagnostic::config(self.span_of(name), format!("Invalid {name}: {reason}"))
    }
}
