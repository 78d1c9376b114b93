//! Keeps passwords out of logs and errors.

use std::borrow::Cow;

/// A statement that is safe to show: it is cut after the word `password` if a string follows.
pub fn without_password(text: &str) -> Cow<'_, str> {
    const WORD: &str = "password";
    let end = text.to_ascii_lowercase().find(WORD).map(|start| start + WORD.len());
    match end.map(|end| text.split_at(end)) {
        Some((shown, rest)) if rest.contains(['\'', '"', '$']) => format!("{shown} ...").into(),
        _ => text.into(),
    }
}
