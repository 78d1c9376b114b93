//! Moving through the tokens. Keywords and symbols are matched by their text, in any case.

use super::{MAX_NESTING, Parser};
use crate::syntax::Span;
use crate::syntax::lexer::{Lexer, Malformed, Token, TokenKind};
use crate::{Diagnostic, Result, excerpt};

impl<'a> Parser<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        const USUAL_TOKENS: usize = 40;
        let mut tokens = Vec::with_capacity(USUAL_TOKENS);
        tokens.extend(Lexer::new(text));
        tokens.push(Token {
            kind: TokenKind::End,
            span: Span { start: text.len(), end: text.len() },
        });
        Self {
            text,
            tokens,
            next: 0,
            markers: Vec::new(),
            classes: Vec::new(),
            depth: 0,
            deepest: 0,
        }
    }

    pub(super) fn token_at(&self, ahead: usize) -> Token {
        self.tokens[(self.next + ahead).min(self.tokens.len() - 1)]
    }

    pub(super) fn kind_at(&self, ahead: usize) -> TokenKind {
        self.token_at(ahead).kind
    }

    pub(super) fn text_at(&self, ahead: usize) -> &'a str {
        self.token_at(ahead).span.slice(self.text)
    }

    /// Where the next token is.
    pub(super) fn span(&self) -> Span {
        self.token_at(0).span
    }

    /// From `start` to the end of the last token taken.
    pub(super) fn since(&self, start: Span) -> Span {
        start.to(self.tokens[self.next.saturating_sub(1)].span)
    }

    /// Whether the token so many `ahead` is this keyword or symbol.
    #[inline(never)]
    pub(super) fn is(&self, ahead: usize, text: &str) -> bool {
        let span = self.token_at(ahead).span;
        span.end - span.start == text.len() && span.slice(self.text).eq_ignore_ascii_case(text)
    }

    pub(super) fn at(&self, text: &str) -> bool {
        self.is(0, text)
    }

    pub(super) fn at_any(&self, texts: &[&str]) -> bool {
        texts.iter().any(|text| self.at(text))
    }

    /// Takes the next token, and returns its text.
    pub(super) fn advance(&mut self) -> &'a str {
        let text = self.text_at(0);
        self.next += 1;
        text
    }

    pub(super) fn eat(&mut self, text: &str) -> bool {
        let found = self.at(text);
        self.next += usize::from(found);
        found
    }

    /// Takes the next token if the table has it, and returns what it stands for.
    pub(super) fn eat_one_of<T: Clone>(&mut self, table: &[(&str, T)]) -> Option<T> {
        table.iter().find(|(text, _)| self.eat(text)).map(|(_, meaning)| meaning.clone())
    }

    /// Takes a phrase if its first word is next; the others must then follow.
    pub(super) fn eat_phrase(&mut self, words: &[&str]) -> Result<bool> {
        let found = self.at(words[0]);
        if found {
            words.iter().try_for_each(|word| self.expect(word))?;
        }
        Ok(found)
    }

    pub(super) fn eat_table_keyword(&mut self) -> bool {
        self.eat("TABLE") || self.eat("COLUMNFAMILY")
    }

    #[inline(never)]
    pub(super) fn expect(&mut self, text: &str) -> Result<()> {
        if self.eat(text) {
            Ok(())
        } else if text.starts_with(char::is_alphabetic) {
            Err(self.unexpected(text))
        } else {
            Err(self.unexpected(&format!("`{text}`")))
        }
    }

    pub(super) fn expect_end(&self, expected: &str) -> Result<()> {
        const CLAUSES: [&str; 9] =
            ["WHERE", "AND", "GROUP", "ORDER", "LIMIT", "ALLOW", "USING", "IF", "WITH"];
        match self.kind_at(0) {
            TokenKind::End => Ok(()),
            TokenKind::Word => Err(self.unexpected(expected).suggest(self.text_at(0), CLAUSES)),
            _ if self.at("OR") => {
                Err(Diagnostic::syntax(self.span(), "CQL has no OR: use IN, or several statements"))
            }
            _ => Err(self.unexpected(expected)),
        }
    }

    /// The refusal of the next token.
    #[cold]
    pub(super) fn unexpected(&self, expected: &str) -> Diagnostic {
        let found = excerpt(self.text_at(0));
        let message = match self.kind_at(0) {
            TokenKind::End => format!("Expected {expected}, but the statement ends"),
            TokenKind::Malformed(Malformed::Character) => stray_character(&found),
            TokenKind::Malformed(Malformed::Glued) => {
                format!("Cassandra cannot read `{found}`: put a space before the word")
            }
            TokenKind::Malformed(Malformed::OpenString) => "This string is never closed".to_owned(),
            TokenKind::Malformed(Malformed::OpenName) => {
                "This quoted name is never closed".to_owned()
            }
            TokenKind::Malformed(Malformed::OpenComment) => {
                "This comment is never closed: add `*/`".to_owned()
            }
            TokenKind::Malformed(Malformed::OpenLineComment) => {
                "A line break must end this comment".to_owned()
            }
            _ => format!("Expected {expected}, found `{found}`"),
        };
        Diagnostic::syntax(self.span(), message)
    }

    pub(super) fn spanned<T>(
        &mut self,
        rule: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<(T, Span)> {
        let start = self.span();
        let parsed = rule(self)?;
        Ok((parsed, self.since(start)))
    }

    /// What follows a phrase, if the phrase is next.
    pub(super) fn after<T>(
        &mut self,
        words: &[&str],
        rule: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<Option<T>> {
        if self.eat_phrase(words)? { rule(self).map(Some) } else { Ok(None) }
    }

    /// One or more items with a `separator` between them.
    pub(super) fn separated<T>(
        &mut self,
        separator: &str,
        mut item: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<Vec<T>> {
        let mut items = Vec::new();
        loop {
            items.push(item(self)?);
            if !self.eat(separator) {
                return Ok(items);
            }
        }
    }

    pub(super) fn between<T>(
        &mut self,
        open: &str,
        close: &str,
        rule: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        self.expect(open)?;
        let parsed = rule(self)?;
        self.expect(close)?;
        Ok(parsed)
    }

    /// `(item, item)`, with at least one item.
    pub(super) fn parenthesized<T>(
        &mut self,
        item: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<Vec<T>> {
        self.between("(", ")", |parser| parser.separated(",", item))
    }

    /// Any number of items between two brackets, with commas between them.
    pub(super) fn bracketed<T>(
        &mut self,
        open: &str,
        close: &str,
        item: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<Vec<T>> {
        self.between(open, close, |parser| {
            if parser.at(close) { Ok(Vec::new()) } else { parser.separated(",", item) }
        })
    }

    /// Runs a rule one level deeper.
    pub(super) fn nested<T>(&mut self, rule: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.reach(self.depth + 1)?;
        self.depth += 1;
        let parsed = rule(self);
        self.depth -= 1;
        parsed
    }

    /// Runs a rule that builds a chain, and that calls [`Parser::link`] for each link.
    pub(super) fn chain<T>(&mut self, rule: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let outside = std::mem::replace(&mut self.deepest, self.depth);
        let parsed = rule(self);
        self.deepest = self.deepest.max(outside);
        parsed
    }

    /// Notes that the chain so far becomes the operand of one more operator, which puts all of it a level deeper.
    pub(super) fn link(&mut self) -> Result<()> {
        self.reach(self.deepest + 1)
    }

    fn reach(&mut self, level: usize) -> Result<()> {
        if level > MAX_NESTING {
            let message = format!("The statement is nested more than {MAX_NESTING} levels deep");
            return Err(Diagnostic::syntax(self.span(), message));
        }
        self.deepest = self.deepest.max(level);
        Ok(())
    }
}

fn stray_character(character: &str) -> String {
    let fix = match character {
        "\u{2018}" | "\u{2019}" | "\u{201c}" | "\u{201d}" => "use straight quotes",
        "`" => "names go in \"double quotes\"",
        "#" => "comments start with --",
        _ if character.trim().is_empty() => "use a plain space",
        _ => "remove it, or put the name or text in quotes",
    };
    format!("The character {character:?} cannot stand here: {fix}")
}
