//! `INSERT`, `UPDATE`, `DELETE` and batches.

use std::collections::{HashMap, HashSet};

use super::Parser;
use crate::syntax::lexer::TokenKind;
use crate::syntax::{
    Assignment, Batch, BatchKind, Condition, ConstantKind, Deletion, Name, Operation,
    QualifiedName, Using, Write, WriteKind,
};
use crate::{Diagnostic, Result};

impl Parser<'_> {
    pub(super) fn write(&mut self) -> Result<Write> {
        let (write, span) = self.spanned(|parser| {
            if parser.eat_phrase(&["INSERT", "INTO"])? {
                parser.insert()
            } else if parser.eat("UPDATE") {
                parser.update()
            } else if parser.eat("DELETE") {
                parser.delete()
            } else {
                Err(parser.unexpected("INSERT, UPDATE, DELETE or APPLY BATCH"))
            }
        })?;
        Ok(Write { span, ..write })
    }

    pub(super) fn batch(&mut self) -> Result<Batch> {
        let start = self.span();
        self.expect("BEGIN")?;
        let kinds = [("UNLOGGED", BatchKind::Unlogged), ("COUNTER", BatchKind::Counter)];
        let kind = self.eat_one_of(&kinds).unwrap_or(BatchKind::Logged);
        self.expect("BATCH")?;
        let using = self.using()?;
        let mut writes = Vec::new();
        while !self.eat_phrase(&["APPLY", "BATCH"])? {
            writes.push(self.write()?);
            self.eat(";");
        }
        Ok(Batch { kind, using, writes, span: self.since(start) })
    }

    fn insert(&mut self) -> Result<Write> {
        let table = self.qualified_name("a table")?;
        let kind = if self.eat("JSON") {
            let document =
                self.marker_or(ConstantKind::String, "a JSON document in single quotes")?;
            let default = self.after(&["DEFAULT"], |parser| {
                parser
                    .eat_one_of(&[("NULL", false), ("UNSET", true)])
                    .ok_or_else(|| parser.unexpected("NULL or UNSET"))
            })?;
            WriteKind::InsertJson { document, default_unset: default.unwrap_or(false) }
        } else {
            let columns = self.parenthesized(Self::column)?;
            self.expect("VALUES")?;
            WriteKind::Insert { columns, values: self.parenthesized(Self::term)? }
        };
        let condition = self.if_not_exists()?.then_some(Condition::NotExists);
        Ok(Write {
            table,
            kind,
            relations: Vec::new(),
            using: self.using()?,
            condition,
            span: self.span(),
        })
    }

    fn update(&mut self) -> Result<Write> {
        let table = self.qualified_name("a table")?;
        let using = self.using()?;
        self.expect("SET")?;
        let assignments = self.separated(",", Self::assignment)?;
        refuse_conflicts(&assignments)?;
        self.write_where(table, WriteKind::Update(assignments), using)
    }

    fn delete(&mut self) -> Result<Write> {
        let deletions =
            if self.at("FROM") { Vec::new() } else { self.separated(",", Self::deletion)? };
        self.expect("FROM")?;
        let table = self.qualified_name("a table")?;
        let using = Using {
            timestamp: self.after(&["USING", "TIMESTAMP"], Self::integer_term)?,
            ttl: None,
        };
        self.write_where(table, WriteKind::Delete(deletions), using)
    }

    /// The `WHERE` and `IF` clauses that end an `UPDATE` or a `DELETE`.
    fn write_where(
        &mut self,
        table: QualifiedName,
        kind: WriteKind,
        using: Using,
    ) -> Result<Write> {
        self.expect("WHERE")?;
        let relations = self.relations()?;
        let condition = self.after(&["IF"], |parser| {
            // A column may be called `exists`.
            let has_operator = parser.kind_at(1) == TokenKind::Symbol && !parser.is(1, ";");
            if !(has_operator || parser.is(1, "IN") || parser.is(1, "CONTAINS"))
                && parser.eat("EXISTS")
            {
                Ok(Condition::Exists)
            } else {
                parser.conditions().map(Condition::Columns)
            }
        })?;
        Ok(Write { table, kind, relations, using, condition, span: self.span() })
    }

    pub(super) fn if_not_exists(&mut self) -> Result<bool> {
        self.eat_phrase(&["IF", "NOT", "EXISTS"])
    }

    fn using(&mut self) -> Result<Using> {
        let mut using = Using::default();
        let mut joint = "USING";
        while self.eat(joint) {
            if self.eat("TIMESTAMP") {
                using.timestamp = Some(self.integer_term()?);
            } else if self.eat("TTL") {
                using.ttl = Some(self.integer_term()?);
            } else {
                return Err(self.unexpected("TIMESTAMP or TTL"));
            }
            joint = "AND";
        }
        Ok(using)
    }

    /// A column or a part of one, as `DELETE` and `SET` name it.
    fn deletion(&mut self) -> Result<Deletion> {
        let column = self.column()?;
        Ok(if self.at("[") {
            Deletion::Element(column, self.subscript()?)
        } else if self.eat(".") {
            Deletion::Field(column, self.field()?)
        } else {
            Deletion::Column(column)
        })
    }

    fn assignment(&mut self) -> Result<Assignment> {
        let start = self.span();
        let (column, operation) = match self.deletion()? {
            Deletion::Column(column) => {
                let operation = self.operation(&column)?;
                (column, operation)
            }
            Deletion::Element(column, key) => {
                self.expect("=")?;
                (column, Operation::SetElement(key, self.term()?))
            }
            Deletion::Field(column, field) => {
                self.expect("=")?;
                (column, Operation::SetField(field, self.term()?))
            }
        };
        Ok(Assignment { column, operation, span: self.since(start) })
    }

    fn operation(&mut self, column: &Name) -> Result<Operation> {
        if self.eat("+=") {
            return self.term().map(Operation::Add);
        }
        if self.eat("-=") {
            return self.term().map(Operation::Subtract);
        }
        self.expect("=")?;
        let has_number = self.kind_at(1) == TokenKind::Constant(ConstantKind::Integer);
        if self.is_name(0) && (self.is(1, "+") || self.is(1, "-") || has_number) {
            self.same_column(column)?;
            return match self.eat_one_of(&[("+", true), ("-", false)]) {
                Some(true) => self.term().map(Operation::Add),
                Some(false) => self.term().map(Operation::Subtract),
                None => self.integer_term().map(Operation::Add),
            };
        }
        let value = self.term()?;
        if self.eat("+") {
            self.same_column(column).map(|()| Operation::Prepend(value))
        } else {
            Ok(Operation::Set(value))
        }
    }

    fn same_column(&mut self, assigned: &Name) -> Result<()> {
        let read = self.column()?;
        if read.text == assigned.text {
            return Ok(());
        }
        let message = format!(
            "An assignment to {assigned} can only add to or subtract from {assigned} itself, not {read}"
        );
        Err(Diagnostic::syntax(read.span, message))
    }
}

/// A column that is set as a whole can have no other assignment, and a field can be set only once.
fn refuse_conflicts(assignments: &[Assignment]) -> Result<()> {
    if assignments.len() == 1 {
        return Ok(());
    }
    let mut is_replaced = HashMap::with_capacity(assignments.len());
    let mut fields = HashSet::new();
    for Assignment { column, operation, span } in assignments {
        let replaces = matches!(operation, Operation::Set(_));
        let clashes =
            is_replaced.insert(&column.text, replaces).is_some_and(|replaced| replaced || replaces);
        if clashes
            || matches!(operation, Operation::SetField(field, _) if !fields.insert((&column.text, &field.text)))
        {
            return Err(Diagnostic::syntax(
                *span,
                format!("Column {column} is set twice: keep one assignment"),
            ));
        }
    }
    Ok(())
}
