//! Selectors: the terms of a `SELECT`, which may read columns.

use super::Parser;
use crate::Result;
use crate::syntax::{Metadata, Term, TermKind};

const METADATA: [(&str, Metadata); 3] = [
    ("WRITETIME", Metadata::WriteTime),
    ("MAXWRITETIME", Metadata::MaxWriteTime),
    ("TTL", Metadata::Ttl),
];

impl Parser<'_> {
    pub(super) fn selector(&mut self) -> Result<Term> {
        self.nested(|parser| parser.sum(Self::signed_selector, |_| false))
    }

    /// Whether a selector without a sign starts so many tokens `ahead`.
    pub(super) fn is_simple_selector(&self, ahead: usize) -> bool {
        // A column may be called `as`, but `AS name` is an alias.
        let has_alias = |at| self.is(at, "AS") && self.is_name(at + 1);
        let is_alias = has_alias(ahead) && !has_alias(ahead + 1);
        !is_alias && (self.is_name(ahead) || self.is_simple_term(ahead))
    }

    fn signed_selector(&mut self) -> Result<Term> {
        if self.at("-") {
            self.negation(Self::signed_selector)
        } else {
            self.with_parts(Self::simple_selector)
        }
    }

    /// A selector, and then any fields, elements and slices of it.
    fn with_parts(&mut self, whole: fn(&mut Self) -> Result<Term>) -> Result<Term> {
        self.chain(|parser| {
            let mut term = whole(parser)?;
            while parser.at(".") || parser.at("[") {
                parser.link()?;
                let start = term.span;
                let kind = if parser.eat(".") {
                    TermKind::Field(term.into(), parser.field()?)
                } else {
                    parser.between("[", "]", |parser| parser.element_or_slice(term.into()))?
                };
                term = Term { kind, span: parser.since(start) };
            }
            Ok(term)
        })
    }

    fn element_or_slice(&mut self, collection: Box<Term>) -> Result<TermKind> {
        if self.eat("..") {
            return Ok(TermKind::Slice(collection, None, Some(self.term()?.into())));
        }
        let first = Box::new(self.term()?);
        if !self.eat("..") {
            return Ok(TermKind::Element(collection, first));
        }
        let last = if self.at("]") { None } else { Some(self.term()?.into()) };
        Ok(TermKind::Slice(collection, Some(first), last))
    }

    fn simple_selector(&mut self) -> Result<Term> {
        if self.is_name(0) && !self.is_call(0) {
            return self.selected_column();
        }
        self.located(|parser| {
            if let Some(atom) = parser.atom()? {
                Ok(atom)
            } else if parser.at("(") {
                match parser.hint(Self::is_simple_selector) {
                    Some(ty) => {
                        Ok(TermKind::Hint(ty.into(), parser.nested(Self::simple_selector)?.into()))
                    }
                    None => parser.parenthesized(Self::selector).map(TermKind::Tuple),
                }
            } else if parser.at("COUNT") && parser.is(2, "*") {
                parser.eat_phrase(&["COUNT", "(", "*", ")"]).map(|_| TermKind::CountRows)
            } else if parser.is(1, "(")
                && let Some(metadata) = parser.eat_one_of(&METADATA)
            {
                let cells =
                    parser.between("(", ")", |parser| parser.with_parts(Self::selected_column))?;
                Ok(TermKind::Metadata(metadata, cells.into()))
            } else if parser.is_simple_term(0) {
                parser.compound(Self::selector, Self::selector)
            } else {
                parser.name("a column or `*`").map(TermKind::Column)
            }
        })
    }

    fn selected_column(&mut self) -> Result<Term> {
        self.located(|parser| parser.name("a column").map(TermKind::Column))
    }
}
