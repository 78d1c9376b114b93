//! A recursive-descent parser with one method for each rule of the grammar.

mod alter;
mod create;
mod cursor;
mod describe;
mod name;
mod property;
mod relation;
mod select;
mod selector;
mod term;
mod types;
mod write;

use super::lexer::{Token, TokenKind};
use super::{Ddl, DdlKind, Marker, Span, Statement, StatementKind, Type};
use crate::{Diagnostic, Result};

/// How deep terms, types and relations may nest. A chain of operators counts one level for each operator.
pub const MAX_NESTING: usize = 64;

/// Parses one statement, which may end in semicolons.
///
/// ```
/// use helenus_cql::syntax::parse;
///
/// assert_eq!(parse("SELECT * FROM users WHERE id = ?")?.markers.len(), 1);
///
/// let text = "SELECT * FORM users";
/// assert_eq!(parse(text).unwrap_err().render(text), "line 1, column 10: Expected FROM, found `FORM`");
/// # Ok::<(), helenus_cql::Diagnostic>(())
/// ```
pub fn parse(text: &str) -> Result<Statement> {
    let mut parser = Parser::new(text);
    let (kind, span) = parser.spanned(Parser::statement)?;
    if parser.eat(";") {
        while parser.eat(";") {}
        parser.expect_end("one statement at a time")?;
    }
    parser.expect_end("the end of the statement")?;
    Ok(Statement { kind, markers: parser.markers, span })
}

/// Parses a text that is one type, such as `map<text, frozen<address>>`.
pub fn parse_type(text: &str) -> Result<Type> {
    let mut parser = Parser::new(text);
    let ty = parser.ty()?;
    parser.expect_end("the end of the type").map(|()| ty)
}

struct Parser<'a> {
    text: &'a str,
    /// Never empty: the last one is [`TokenKind::End`].
    tokens: Vec<Token>,
    next: usize,
    markers: Vec<Marker>,
    classes: Vec<(String, Span)>,
    /// How many rules that nest are open.
    depth: usize,
    /// The level of the deepest node so far in the innermost chain of operators.
    deepest: usize,
}

const STATEMENTS: [&str; 12] = [
    "SELECT", "INSERT", "UPDATE", "DELETE", "BEGIN", "USE", "TRUNCATE", "CREATE", "ALTER", "DROP",
    "DESCRIBE", "DESC",
];

/// What may follow `LIST`: principals, or a permission.
const LISTED: [&str; 13] = [
    "ROLES",
    "USERS",
    "ALL",
    "CREATE",
    "ALTER",
    "DROP",
    "SELECT",
    "MODIFY",
    "AUTHORIZE",
    "DESCRIBE",
    "EXECUTE",
    "UNMASK",
    "SELECT_MASKED",
];

const SHELL_COMMANDS: [&str; 8] =
    ["CONSISTENCY", "COPY", "EXIT", "EXPAND", "PAGING", "SERIAL", "SOURCE", "TRACING"];

impl Parser<'_> {
    fn statement(&mut self) -> Result<StatementKind> {
        self.refuse_unsupported()?;
        Ok(if self.at("SELECT") {
            StatementKind::Select(Box::new(self.select()?))
        } else if self.at_any(&["INSERT", "UPDATE", "DELETE"]) {
            StatementKind::Write(Box::new(self.write()?))
        } else if self.at("BEGIN") {
            StatementKind::Batch(Box::new(self.batch()?))
        } else if self.eat("USE") {
            StatementKind::Use(self.name("a keyspace")?)
        } else if self.eat("TRUNCATE") {
            self.eat_table_keyword();
            StatementKind::Truncate(self.qualified_name("a table")?)
        } else if self.eat("DESCRIBE") || self.eat("DESC") {
            StatementKind::Describe(self.describe()?)
        } else {
            let ((kind, lenient), span) = self.spanned(Self::ddl)?;
            if let Some(marker) = self.markers.first() {
                return Err(Diagnostic::invalid(
                    marker.span,
                    "A change to the schema cannot have bind markers",
                ));
            }
            let classes = std::mem::take(&mut self.classes);
            StatementKind::Ddl(Box::new(Ddl { kind, lenient, classes, span }))
        })
    }

    /// A change to the schema, and whether it says `IF [NOT] EXISTS`.
    fn ddl(&mut self) -> Result<(DdlKind, bool)> {
        if self.eat("CREATE") {
            self.create()
        } else if self.eat("ALTER") {
            self.alter()
        } else if self.eat("DROP") {
            self.drop()
        } else if self.at_any(&SHELL_COMMANDS) {
            let message =
                format!("{} is a command of cqlsh, not CQL: leave it out", self.text_at(0));
            Err(Diagnostic::syntax(self.span(), message))
        } else {
            Err(self.unexpected("a statement").suggest(self.text_at(0), STATEMENTS))
        }
    }

    /// Refuses by name the statements that Cassandra has and Helenus lacks.
    fn refuse_unsupported(&self) -> Result<()> {
        let object = if self.is(1, "OR") && self.is(2, "REPLACE") { 3 } else { 1 };
        if self.kind_at(object) == TokenKind::End {
            return Ok(());
        }
        let span = self.span().to(self.token_at(object).span);
        let defines = |kind| self.at_any(&["CREATE", "DROP"]) && self.is(object, kind);
        let manages =
            |kind| self.at_any(&["CREATE", "ALTER", "DROP", "ADD"]) && self.is(object, kind);
        let lists = || self.at("LIST") && LISTED.iter().any(|word| self.is(1, word));
        let needs_to_exist = !(self.at("DROP") && self.is(2, "IF"));
        if defines("FUNCTION") && needs_to_exist {
            Err(Diagnostic::unsupported(span, "user-defined functions"))
        } else if defines("AGGREGATE") && needs_to_exist {
            Err(Diagnostic::unsupported(span, "user-defined aggregates"))
        } else if defines("TRIGGER") {
            Err(Diagnostic::unsupported(span, "triggers"))
        } else if manages("ROLE")
            || manages("USER")
            || manages("IDENTITY")
            || self.at_any(&["GRANT", "REVOKE"])
            || lists()
        {
            Err(Diagnostic::unauthorized(
                span,
                "Helenus does not support roles, users and permissions",
            ))
        } else {
            Ok(())
        }
    }
}
