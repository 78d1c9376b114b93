//! Terms, and the rules that they share with selectors.

use std::str::FromStr;

use super::Parser;
use crate::syntax::lexer::TokenKind;
use crate::syntax::{Arithmetic, Constant, ConstantKind, Marker, Name, Term, TermKind};
use crate::{Diagnostic, Result};

/// A rule that parses a term or a selector.
pub(super) type Rule<'a> = fn(&mut Parser<'a>) -> Result<Term>;

const SUMS: [(&str, Arithmetic); 2] = [("+", Arithmetic::Add), ("-", Arithmetic::Subtract)];
const PRODUCTS: [(&str, Arithmetic); 3] =
    [("*", Arithmetic::Multiply), ("/", Arithmetic::Divide), ("%", Arithmetic::Remainder)];

impl<'a> Parser<'a> {
    pub(super) fn term(&mut self) -> Result<Term> {
        // The `+ c` of `c = [1] + c` is no part of the term.
        let ends = |parser: &Self| parser.at("+") && parser.is_name(1) && !parser.is_call(1);
        self.nested(|parser| parser.sum(Self::signed_term, ends))
    }

    /// Operands with arithmetic operators between them, up to where it `ends`.
    pub(super) fn sum(&mut self, operand: Rule<'a>, ends: fn(&Self) -> bool) -> Result<Term> {
        self.operations(&SUMS, ends, &|parser| parser.operations(&PRODUCTS, ends, &operand))
    }

    fn operations(
        &mut self,
        operators: &[(&str, Arithmetic)],
        ends: fn(&Self) -> bool,
        operand: &dyn Fn(&mut Self) -> Result<Term>,
    ) -> Result<Term> {
        self.chain(|parser| {
            let mut left = operand(parser)?;
            while !ends(parser)
                && let Some(operator) = parser.eat_one_of(operators)
            {
                parser.link()?;
                let right = parser.nested(operand)?;
                left = Term {
                    span: left.span.to(right.span),
                    kind: TermKind::Arithmetic(left.into(), operator, right.into()),
                };
            }
            Ok(left)
        })
    }

    /// A term of the kind that `rule` parses.
    pub(super) fn located(
        &mut self,
        rule: impl FnOnce(&mut Self) -> Result<TermKind>,
    ) -> Result<Term> {
        let (kind, span) = self.spanned(rule)?;
        Ok(Term { kind, span })
    }

    fn signed_term(&mut self) -> Result<Term> {
        if !self.at("-") {
            return self.simple_term();
        }
        self.negation(Self::simple_term)
    }

    pub(super) fn negation(&mut self, operand: Rule<'a>) -> Result<Term> {
        self.located(|parser| {
            parser.advance();
            Ok(TermKind::Negate(parser.nested(operand)?.into()))
        })
    }

    /// Whether a term without a sign starts so many tokens `ahead`.
    pub(super) fn is_simple_term(&self, ahead: usize) -> bool {
        matches!(self.kind_at(ahead), TokenKind::Constant(_))
            || ["?", ":", "(", "[", "{", "NULL"].iter().any(|text| self.is(ahead, text))
            || self.is_call(ahead)
    }

    fn simple_term(&mut self) -> Result<Term> {
        self.located(|parser| {
            if let Some(atom) = parser.atom()? {
                Ok(atom)
            } else if parser.at("(") {
                match parser.hint(Self::is_simple_term) {
                    Some(ty) => {
                        Ok(TermKind::Hint(ty.into(), parser.nested(Self::simple_term)?.into()))
                    }
                    None => parser.parenthesized(Self::term).map(TermKind::Tuple),
                }
            } else if parser.at("{") && parser.is_name(1) && parser.is(2, ":") {
                parser.bracketed("{", "}", Self::udt_field).map(TermKind::Udt)
            } else {
                parser.compound(Self::term, |parser| parser.nested(Self::simple_term))
            }
        })
    }

    fn udt_field(&mut self) -> Result<(Name, Term)> {
        let field = self.field()?;
        self.expect(":")?;
        Ok((field, self.term()?))
    }

    /// A constant, `null` or a marker, if one is next.
    pub(super) fn atom(&mut self) -> Result<Option<TermKind>> {
        Ok(if let Some(constant) = self.constant() {
            Some(TermKind::Constant(constant))
        } else if self.at_marker() {
            Some(TermKind::Marker(self.marker()?))
        } else {
            self.eat("NULL").then_some(TermKind::Null)
        })
    }

    /// A collection literal, a cast or a call, made of `part`s.
    pub(super) fn compound(&mut self, part: Rule<'a>, cast_operand: Rule<'a>) -> Result<TermKind> {
        if self.at("[") {
            self.bracketed("[", "]", part).map(TermKind::List)
        } else if self.at("{") {
            self.between("{", "}", |parser| parser.set_or_map(part))
        } else if !self.is_call(0) {
            Err(self.no_value())
        } else if self.is(1, "(") && self.eat("CAST") {
            self.between("(", ")", |parser| {
                let operand = cast_operand(parser)?;
                parser.expect("AS")?;
                let (ty, span) = parser.spanned(Self::native_type)?;
                Ok(TermKind::Cast(operand.into(), ty, span))
            })
        } else {
            Ok(TermKind::Call(self.function_name()?.into(), self.bracketed("(", ")", part)?))
        }
    }

    fn no_value(&self) -> Diagnostic {
        let mut refusal = self.unexpected("a value");
        if self.is_name(0) {
            refusal.message += "; a column cannot be used here, and text goes in 'single quotes'";
        }
        refusal
    }

    fn set_or_map(&mut self, part: Rule<'a>) -> Result<TermKind> {
        if self.at("}") {
            return Ok(TermKind::Set(Vec::new()));
        }
        let first = part(self)?;
        if !self.eat(":") {
            let mut elements = vec![first];
            while self.eat(",") {
                elements.push(part(self)?);
            }
            return Ok(TermKind::Set(elements));
        }
        let mut entries = vec![(first, part(self)?)];
        while self.eat(",") {
            let key = part(self)?;
            self.expect(":")?;
            entries.push((key, part(self)?));
        }
        Ok(TermKind::Map(entries))
    }

    /// A constant, if one is next.
    pub(super) fn constant(&mut self) -> Option<Constant> {
        let TokenKind::Constant(kind) = self.kind_at(0) else { return None };
        let written = self.advance();
        let text = match kind {
            ConstantKind::String if written.starts_with('$') => {
                written[2..written.len() - 2].to_owned()
            }
            ConstantKind::String => written[1..written.len() - 1].replace("''", "'"),
            ConstantKind::Float => {
                let mut special = ["NaN", "-NaN", "Infinity", "-Infinity"].into_iter();
                special
                    .find(|name| name.eq_ignore_ascii_case(written))
                    .unwrap_or(written)
                    .to_owned()
            }
            _ => written.to_owned(),
        };
        Some(Constant { kind, text })
    }

    fn constant_of(&mut self, kind: ConstantKind, what: &str) -> Result<Constant> {
        let constant =
            if self.kind_at(0) == TokenKind::Constant(kind) { self.constant() } else { None };
        constant.ok_or_else(|| self.unexpected(what))
    }

    pub(super) fn string(&mut self) -> Result<String> {
        Ok(self.constant_of(ConstantKind::String, "a string in single quotes")?.text)
    }

    pub(super) fn integer<T: FromStr>(&mut self, what: &str) -> Result<T> {
        let (constant, span) =
            self.spanned(|parser| parser.constant_of(ConstantKind::Integer, what))?;
        constant
            .text
            .parse()
            .map_err(|_| Diagnostic::syntax(span, format!("This number is too large for {what}")))
    }

    /// A marker, or a constant of one kind.
    pub(super) fn marker_or(&mut self, kind: ConstantKind, what: &str) -> Result<Term> {
        self.located(|parser| {
            if parser.at_marker() {
                parser.marker().map(TermKind::Marker)
            } else {
                parser.constant_of(kind, what).map(TermKind::Constant)
            }
        })
    }

    pub(super) fn integer_term(&mut self) -> Result<Term> {
        self.marker_or(ConstantKind::Integer, "an integer or a bind marker")
    }

    pub(super) fn at_marker(&self) -> bool {
        self.at("?") || self.at(":")
    }

    pub(super) fn marker(&mut self) -> Result<Marker> {
        let start = self.span();
        let name = self.after(&[":"], |parser| parser.name("the name of a bind marker"))?;
        if name.is_none() {
            self.expect("?")?;
        }
        let marker = Marker {
            index: self.markers.len(),
            name: name.map(|name| name.text),
            span: self.since(start),
        };
        self.markers.push(marker.clone());
        Ok(marker)
    }
}
