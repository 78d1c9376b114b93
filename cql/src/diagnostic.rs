//! Why a statement is refused, and where.

use std::fmt::{self, Display};

use helenus_protocol::ErrorCode;

use crate::syntax::{Position, Span};

/// The result of judging CQL.
pub type Result<T, E = Diagnostic> = std::result::Result<T, E>;

/// A refusal: Cassandra's error code, a message with the cause and the fix, and the place in the text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    /// The code that Cassandra answers with.
    pub code: ErrorCode,
    /// One line with the cause and the fix, without the place.
    pub message: String,
    /// The text at fault, if the fault has a place.
    pub span: Option<Span>,
    /// For [`ErrorCode::AlreadyExists`]: the keyspace, and the table or else an empty string.
    pub existing: Option<Box<(String, String)>>,
}

impl Diagnostic {
    /// A refusal with no place yet; see [`Diagnostic::at`].
    pub fn new(code: ErrorCode, message: impl Into<String>) -> Self {
        Self { code, message: message.into(), span: None, existing: None }
    }

    /// The text is not CQL.
    pub fn syntax(span: Span, message: impl Into<String>) -> Self {
        Self::new(ErrorCode::Syntax, message).at(span)
    }

    /// The statement is well formed, but cannot be run.
    pub fn invalid(span: Span, message: impl Into<String>) -> Self {
        Self::new(ErrorCode::Invalid, message).at(span)
    }

    /// An option has a value that cannot be used.
    pub fn config(span: Span, message: impl Into<String>) -> Self {
        Self::new(ErrorCode::Config, message).at(span)
    }

    /// The statement touches something that users may not change.
    pub fn unauthorized(span: Span, message: impl Into<String>) -> Self {
        Self::new(ErrorCode::Unauthorized, message).at(span)
    }

    /// A feature of Cassandra that Helenus lacks, refused by name.
    pub fn unsupported(span: Span, feature: impl Display) -> Self {
        Self::invalid(span, format!("Helenus does not support {feature}"))
    }

    /// Gives the refusal a place, unless it already has one.
    #[must_use]
    pub fn at(mut self, span: Span) -> Self {
        self.span.get_or_insert(span);
        self
    }

    /// Appends "did you mean ..?" if one of `candidates` is close to `name`.
    #[must_use]
    pub fn suggest<S: AsRef<str>>(
        mut self,
        name: &str,
        candidates: impl IntoIterator<Item = S>,
    ) -> Self {
        if let Some(nearest) = nearest(name, candidates) {
            self.message = format!("{}; did you mean `{}`?", self.message, nearest.as_ref());
        }
        self
    }

    /// The message behind its line and column in `text`, which is the text that was parsed.
    pub fn render(&self, text: &str) -> String {
        match self.span {
            Some(span) => format!("{}: {}", Position::of(text, span.start), self.message),
            None => self.message.clone(),
        }
    }
}

impl Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Diagnostic {}

/// The candidate that `name` most likely is a typo of.
pub fn nearest<S: AsRef<str>>(name: &str, candidates: impl IntoIterator<Item = S>) -> Option<S> {
    let (mut nearest, mut least) = (None, usize::MAX);
    for candidate in candidates {
        if let Some(slips) = slips(name, candidate.as_ref()).filter(|&slips| slips < least) {
            (nearest, least) = (Some(candidate), slips);
        }
    }
    nearest
}

/// How many slips of the hand make `name` of `meant`, if they are few enough to be likely.
fn slips(name: &str, meant: &str) -> Option<usize> {
    // Edit distance is quadratic, and nobody mistypes a name this long.
    const LONGEST: usize = 128;
    if name.len().max(meant.len()) > LONGEST || name == meant {
        return None;
    }
    let folded = name.to_lowercase();
    let distance = strsim::osa_distance(&folded, &meant.to_lowercase());
    (distance <= (folded.chars().count() + 1) / 3).then_some(distance)
}

/// The start of `text`, short enough to quote in a one-line message.
pub(crate) fn excerpt(text: &str) -> String {
    const LONGEST: usize = 60;
    let line = text.lines().next().unwrap_or_default();
    let shown: String = line.chars().take(LONGEST).collect();
    if shown.len() < text.len() { shown + "..." } else { shown }
}
