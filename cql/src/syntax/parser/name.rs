//! Names.

use super::Parser;
use crate::syntax::lexer::TokenKind;
use crate::syntax::{Name, QualifiedName};
use crate::{Diagnostic, Result};

/// Keywords that may name a column, but neither a function nor a type.
pub(super) const SELECTION_KEYWORDS: [&str; 6] =
    ["TTL", "WRITETIME", "MAXWRITETIME", "CAST", "JSON", "DISTINCT"];

impl Parser<'_> {
    pub(super) fn is_name(&self, ahead: usize) -> bool {
        matches!(self.kind_at(ahead), TokenKind::Word | TokenKind::QuotedName)
    }

    /// An identifier; `what` says what it names.
    pub(super) fn name(&mut self, what: &str) -> Result<Name> {
        match self.kind_at(0) {
            TokenKind::Word | TokenKind::QuotedName if !self.at("\"\"") => Ok(self.any_name()),
            TokenKind::Reserved => {
                let word = self.text_at(0);
                let quoted = word.to_ascii_lowercase();
                let message = format!(
                    "Expected {what}, found the reserved word `{word}`; as a name, write it \"{quoted}\""
                );
                Err(Diagnostic::syntax(self.span(), message))
            }
            _ => Err(self.unexpected(what)),
        }
    }

    /// Takes the next token as a name.
    fn any_name(&mut self) -> Name {
        let span = self.span();
        let written = self.advance();
        let text = match written.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
            Some(quoted) => quoted.replace("\"\"", "\""),
            None => written.to_ascii_lowercase(),
        };
        Name { text, span }
    }

    /// The name of a column that is being defined.
    pub(super) fn new_column(&mut self) -> Result<Name> {
        self.name("a column")
    }

    /// A reference to a column, for which the grammar allows the empty name too.
    pub(super) fn column(&mut self) -> Result<Name> {
        if self.at("\"\"") { Ok(self.any_name()) } else { self.new_column() }
    }

    pub(super) fn field(&mut self) -> Result<Name> {
        self.name("a field")
    }

    pub(super) fn qualified_name(&mut self, what: &str) -> Result<QualifiedName> {
        Ok(QualifiedName { keyspace: self.keyspace_prefix()?, name: self.name(what)? })
    }

    fn keyspace_prefix(&mut self) -> Result<Option<Name>> {
        if !self.is(1, ".") {
            return Ok(None);
        }
        let keyspace = self.name("a keyspace")?;
        self.advance();
        Ok(Some(keyspace))
    }

    pub(super) fn function_name(&mut self) -> Result<QualifiedName> {
        let keyspace = self.keyspace_prefix()?;
        if self.at_any(&SELECTION_KEYWORDS) || self.at("KEY") || self.at_index_expression() {
            return Err(self.unexpected("a function that can be used here"));
        }
        let name = if self.at("TOKEN") { self.any_name() } else { self.name("a function")? };
        Ok(QualifiedName { keyspace, name })
    }

    /// Whether a call starts so many tokens `ahead`.
    pub(super) fn is_call(&self, ahead: usize) -> bool {
        let is_unqualified =
            |at| (self.is_name(at) || self.is(at, "TOKEN")) && self.is(at + 1, "(");
        is_unqualified(ahead)
            || (self.is_name(ahead) && self.is(ahead + 1, ".") && is_unqualified(ahead + 2))
    }

    pub(super) fn udt_name(&mut self) -> Result<QualifiedName> {
        // Cassandra keeps these for future types, though only in lowercase.
        const KEPT: [&str; 6] = ["byte", "complex", "enum", "interval", "macaddr", "bitstring"];
        let keyspace = self.keyspace_prefix()?;
        let word = self.text_at(0);
        if KEPT.contains(&word)
            || self.at_native_type()
            || self.at_any(&SELECTION_KEYWORDS)
            || self.at("COUNT")
        {
            let message = format!(
                "`{word}` is reserved, and cannot name a user-defined type unless it is quoted"
            );
            return Err(Diagnostic::syntax(self.span(), message));
        }
        Ok(QualifiedName { keyspace, name: self.name("a type")? })
    }
}
