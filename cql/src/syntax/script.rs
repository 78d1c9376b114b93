//! Splits a script into its statements.

use super::lexer::{Lexer, Malformed, Token, TokenKind};
use super::{Position, Span};
use crate::Diagnostic;

/// One statement of a script.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ScriptStatement<'a> {
    /// Its text, without the semicolon and the comments around it.
    pub text: &'a str,
    /// Where it starts in the script, in bytes.
    pub offset: usize,
    script: &'a str,
}

impl ScriptStatement<'_> {
    /// The line and column of the script at which it starts.
    pub fn position(&self) -> Position {
        Position::of(self.script, self.offset)
    }

    /// The line and column of the script that a refusal of this statement points at.
    pub fn locate(&self, refusal: &Diagnostic) -> Position {
        Position::of(self.script, self.offset + refusal.span.map_or(0, |span| span.start))
    }
}

/// The statements of a script, in order. A batch is one statement, and the last one needs no semicolon.
///
/// Splitting never fails: malformed text stays in its statement, for [`parse`](super::parse) to refuse.
///
/// ```
/// let script = "USE app; -- the keyspace\r\nINSERT INTO notes (id, body) VALUES (1, 'a; b')";
/// let statements: Vec<_> = helenus_cql::syntax::split(script).collect();
/// assert_eq!(statements[0].text, "USE app");
/// assert_eq!((statements.len(), statements[1].position().line), (2, 2));
/// ```
pub fn split(script: &str) -> impl Iterator<Item = ScriptStatement<'_>> {
    let mut tokens = Lexer::new(script)
        .filter(|token| token.kind != TokenKind::Malformed(Malformed::OpenLineComment));
    std::iter::from_fn(move || {
        let span = next_statement(script, &mut tokens)?;
        Some(ScriptStatement { text: span.slice(script), offset: span.start, script })
    })
}

fn next_statement(script: &str, tokens: &mut impl Iterator<Item = Token>) -> Option<Span> {
    let is = |token: &Token, text: &str| token.span.slice(script).eq_ignore_ascii_case(text);
    // Files that were joined have a byte order mark each.
    let first = tokens.find(|token| !is(token, ";") && !is(token, "\u{feff}"))?;
    let mut in_batch = is(&first, "BEGIN");
    let mut last = first;
    for token in tokens {
        if !in_batch && is(&token, ";") {
            break;
        }
        in_batch = in_batch && !is(&token, "APPLY");
        last = token;
    }
    Some(first.span.to(last.span))
}
