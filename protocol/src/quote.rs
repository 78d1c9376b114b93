//! Writing users' text into CQL so that it stays text.

use std::borrow::Cow;

use ct_codecs::{Encoder, Hex};

/// The words that Cassandra 5.0 takes as a name only in double quotes, sorted.
#[rustfmt::skip]
const RESERVED: &[&str] = &[
    "add", "allow", "alter", "and", "apply", "asc", "authorize", "batch", "begin", "by",
    "columnfamily", "create", "delete", "desc", "describe", "drop", "entries", "execute", "from",
    "full", "grant", "if", "in", "index", "infinity", "insert", "into", "is", "keyspace", "limit",
    "materialized", "modify", "nan", "norecursive", "not", "null", "of", "on", "or", "order",
    "primary", "rename", "revoke", "schema", "select", "set", "table", "to", "token", "truncate",
    "unlogged", "update", "use", "using", "view", "where", "with",
];

/// Whether `word`, in any letter case, is a reserved keyword.
pub fn is_reserved(word: &str) -> bool {
    let lowered = || word.bytes().map(|byte| byte.to_ascii_lowercase());
    RESERVED.binary_search_by(|reserved| reserved.bytes().cmp(lowered())).is_ok()
}

/// `name` as a CQL identifier, in double quotes unless it reads the same without them.
pub fn quote_identifier(name: &str) -> Cow<'_, str> {
    let bare = name.starts_with(|first: char| first.is_ascii_lowercase())
        && name.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'_'))
        && !is_reserved(name)
        && !matches!(name, "true" | "false");
    if bare { name.into() } else { format!("\"{}\"", name.replace('"', "\"\"")).into() }
}

/// `text` as a CQL string literal.
pub fn quote_string(text: &str) -> String {
    format!("'{}'", text.replace('\'', "''"))
}

/// Bytes as the lower-case digits that follow `0x`.
pub fn hex_digits(bytes: &[u8]) -> String {
    Hex::encode_to_string(bytes).expect("twice a slice's length is a usize")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_quoted_only_where_needed() {
        assert!(RESERVED.is_sorted());
        assert_eq!(quote_identifier("user_id2"), "user_id2");
        for name in ["Name", "select", "true", "2nd", "_x", "имя", ""] {
            assert_eq!(quote_identifier(name), format!("\"{name}\""));
        }
        assert_eq!(quote_identifier("a\"b"), "\"a\"\"b\"");
        assert_eq!(quote_string("it's"), "'it''s'");
    }
}
