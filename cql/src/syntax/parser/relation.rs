//! The relations of `WHERE` and the conditions of `IF`.

use super::Parser;
use crate::Result;
use crate::syntax::{Comparison, Predicate, QualifiedName, Relation, Subject, Term, TermKind};

const COMPARISONS: [(&str, Comparison); 6] = [
    ("=", Comparison::Eq),
    ("<", Comparison::Lt),
    ("<=", Comparison::Le),
    (">", Comparison::Gt),
    (">=", Comparison::Ge),
    ("!=", Comparison::Ne),
];

impl Parser<'_> {
    pub(super) fn relations(&mut self) -> Result<Vec<Relation>> {
        self.separated("AND", |parser| {
            parser.related(if parser.at_index_expression() {
                Self::index_expression
            } else {
                Self::relation
            })
        })
    }

    pub(super) fn conditions(&mut self) -> Result<Vec<Relation>> {
        self.separated("AND", |parser| parser.related(Self::column_condition))
    }

    fn related(&mut self, rule: fn(&mut Self) -> Result<(Subject, Predicate)>) -> Result<Relation> {
        let ((subject, predicate), span) = self.spanned(rule)?;
        Ok(Relation { subject, predicate, span })
    }

    /// The grammar has `expr(` as one token, in lowercase.
    pub(super) fn at_index_expression(&self) -> bool {
        self.text[self.span().start..].starts_with("expr(")
    }

    fn index_expression(&mut self) -> Result<(Subject, Predicate)> {
        self.advance();
        self.between("(", ")", |parser| {
            let index = QualifiedName { keyspace: None, name: parser.name("an index")? };
            parser.expect(",")?;
            Ok((Subject::Index(index), Predicate::Expression(parser.term()?)))
        })
    }

    fn relation(&mut self) -> Result<(Subject, Predicate)> {
        if self.eat("TOKEN") {
            return Ok((
                Subject::Token(self.parenthesized(Self::column)?),
                self.comparison(Self::term)?,
            ));
        }
        if self.at("(") && (self.is(2, ",") || self.is(2, ")")) {
            return Ok((
                Subject::Tuple(self.parenthesized(Self::column)?),
                self.tuple_predicate()?,
            ));
        }
        if self.at("(") {
            return self.nested(|parser| parser.between("(", ")", Self::relation));
        }
        let column = self.column()?;
        if self.at("[") {
            return Ok((Subject::Element(column, self.subscript()?), self.comparison(Self::term)?));
        }
        let predicate = if self.eat("LIKE") {
            Predicate::Like(self.term()?)
        } else if self.eat_phrase(&["IS", "NOT", "NULL"])? {
            Predicate::IsNotNull
        } else {
            self.column_predicate()?
        };
        Ok((Subject::Column(column), predicate))
    }

    fn column_condition(&mut self) -> Result<(Subject, Predicate)> {
        let column = self.column()?;
        Ok(if self.at("[") {
            (Subject::Element(column, self.subscript()?), self.comparison_or_in()?)
        } else if self.eat(".") {
            (Subject::Field(column, self.field()?), self.comparison_or_in()?)
        } else {
            (Subject::Column(column), self.column_predicate()?)
        })
    }

    pub(super) fn subscript(&mut self) -> Result<Term> {
        self.between("[", "]", Self::term)
    }

    fn column_predicate(&mut self) -> Result<Predicate> {
        if !self.eat("CONTAINS") {
            self.comparison_or_in()
        } else if self.eat("KEY") {
            self.term().map(Predicate::ContainsKey)
        } else {
            self.term().map(Predicate::Contains)
        }
    }

    fn comparison_or_in(&mut self) -> Result<Predicate> {
        if self.eat("IN") { self.in_list(Self::term) } else { self.comparison(Self::term) }
    }

    fn tuple_predicate(&mut self) -> Result<Predicate> {
        if !self.eat("IN") {
            return self.comparison(|parser| {
                if parser.at_marker() { parser.marker_term() } else { parser.tuple_literal() }
            });
        }
        // A list holds only markers or only tuples.
        let holds_markers = self.is(1, "?") || self.is(1, ":");
        self.in_list(if holds_markers { Self::marker_term } else { Self::tuple_literal })
    }

    fn marker_term(&mut self) -> Result<Term> {
        self.located(|parser| parser.marker().map(TermKind::Marker))
    }

    fn tuple_literal(&mut self) -> Result<Term> {
        self.located(|parser| parser.parenthesized(Self::term).map(TermKind::Tuple))
    }

    fn in_list(&mut self, item: fn(&mut Self) -> Result<Term>) -> Result<Predicate> {
        if self.at_marker() {
            self.marker().map(Predicate::InMarker)
        } else {
            self.bracketed("(", ")", item).map(Predicate::In)
        }
    }

    fn comparison(&mut self, value: fn(&mut Self) -> Result<Term>) -> Result<Predicate> {
        let comparison = self
            .eat_one_of(&COMPARISONS)
            .ok_or_else(|| self.unexpected("an operator such as `=`"))?;
        Ok(Predicate::Compare(comparison, value(self)?))
    }
}
