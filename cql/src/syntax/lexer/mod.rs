//! Cuts text into tokens, taking the longest match at each place.

mod number;

use helenus_protocol::is_reserved;

use super::{ConstantKind, Span};

/// A token; its text is the part of the source that its span covers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Token {
    pub(super) kind: TokenKind,
    pub(super) span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum TokenKind {
    /// An identifier, or a keyword that may serve as one.
    Word,
    /// A keyword that is a name only in quotes.
    Reserved,
    QuotedName,
    Constant(ConstantKind),
    /// Punctuation or an operator.
    Symbol,
    Malformed(Malformed),
    End,
}

/// Text that is no token.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Malformed {
    Character,
    OpenString,
    OpenName,
    OpenComment,
    /// A number or a minus sign with a word right behind it, which Cassandra takes for the start of a constant.
    Glued,
    /// A `--` or `//` comment with no line break after it, which Cassandra refuses.
    OpenLineComment,
}

/// The tokens of a text, without its white space and comments.
pub(super) struct Lexer<'a> {
    text: &'a str,
    offset: usize,
}

impl<'a> Lexer<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Self { text, offset: 0 }
    }
}

impl Iterator for Lexer<'_> {
    type Item = Token;

    fn next(&mut self) -> Option<Token> {
        loop {
            let start = self.offset;
            let (kind, length) = scan(&self.text[start..])?;
            self.offset += length;
            if let Some(kind) = kind {
                return Some(Token { kind, span: Span { start, end: self.offset } });
            }
        }
    }
}

/// The kind and length of what `text` starts with; white space and comments have no kind.
fn scan(text: &str) -> Option<(Option<TokenKind>, usize)> {
    const STRING: TokenKind = TokenKind::Constant(ConstantKind::String);
    let closed = |kind, length: Option<usize>, open| match length {
        Some(length) => (kind, length),
        None => (Some(TokenKind::Malformed(open)), text.len()),
    };
    let through = |closer: &str| text[2..].find(closer).map(|at| at + 4);
    let bytes = text.as_bytes();
    Some(match bytes {
        [] => return None,
        [b' ' | b'\t' | b'\n' | b'\r', ..] => (None, 1),
        [b'-', b'-', ..] | [b'/', b'/', ..] => {
            closed(None, text.find(['\n', '\r']), Malformed::OpenLineComment)
        }
        [b'/', b'*', ..] => closed(None, through("*/"), Malformed::OpenComment),
        [b'$', b'$', ..] => closed(Some(STRING), through("$$"), Malformed::OpenString),
        [b'\'', ..] => closed(Some(STRING), quoted(text, '\''), Malformed::OpenString),
        [b'"', ..] => closed(Some(TokenKind::QuotedName), quoted(text, '"'), Malformed::OpenName),
        [b'-' | b'0'..=b'9' | b'a'..=b'z' | b'A'..=b'Z', ..] => {
            let (kind, length) = word_or_number(text);
            (Some(kind), length)
        }
        [b'<' | b'>' | b'!' | b'+', b'=', ..] | [b'.', b'.', ..] => (Some(TokenKind::Symbol), 2),
        [first, ..] if b"()[]{}<>=+*/%,.:;?".contains(first) => (Some(TokenKind::Symbol), 1),
        _ => (Some(TokenKind::Malformed(Malformed::Character)), text.ceil_char_boundary(1)),
    })
}

/// The length of a text between two `quote`s, in which a doubled quote stands for one.
fn quoted(text: &str, quote: char) -> Option<usize> {
    let mut length = 1;
    loop {
        length += text[length..].find(quote)? + 1;
        if !text[length..].starts_with(quote) {
            return Some(length);
        }
        length += 1;
    }
}

/// Scans what starts with a letter, a digit or a minus sign.
fn word_or_number(text: &str) -> (TokenKind, usize) {
    let bytes = text.as_bytes();
    let sign = usize::from(bytes[0] == b'-');
    let letters = match bytes.get(sign) {
        Some(first) if first.is_ascii_alphabetic() => bytes[sign..]
            .iter()
            .take_while(|byte| byte.is_ascii_alphanumeric() || **byte == b'_')
            .count(),
        _ => 0,
    };
    if let Some((kind, length)) =
        number::scan(bytes).filter(|(_, length)| sign == 1 || *length >= letters)
    {
        let starts_uuid = kind == ConstantKind::Integer
            && sign == 0
            && length < 8
            && bytes.get(length).is_some_and(u8::is_ascii_hexdigit);
        return if starts_uuid {
            (TokenKind::Malformed(Malformed::Glued), length + 1)
        } else {
            (TokenKind::Constant(kind), length)
        };
    }
    let word = &text[sign..sign + letters];
    let is = |keyword: &str| word.eq_ignore_ascii_case(keyword);
    if is("nan") || is("infinity") {
        (TokenKind::Constant(ConstantKind::Float), sign + letters)
    } else if sign == 1 && word.starts_with(['n', 'N', 'i', 'I', 'P']) {
        (TokenKind::Malformed(Malformed::Glued), sign + letters)
    } else if sign == 1 {
        (TokenKind::Symbol, if text.starts_with("-=") { 2 } else { 1 })
    } else if is("true") || is("false") {
        (TokenKind::Constant(ConstantKind::Boolean), letters)
    } else if is_reserved(word) {
        (TokenKind::Reserved, letters)
    } else {
        (TokenKind::Word, letters)
    }
}
