//! Why a value could not be written or read.

use std::error::Error;
use std::fmt::{self, Display};

use super::CqlType;

/// A Rust value and a CQL value that do not fit.
///
/// The message is one line that names the column, both types and the fix. It never shows the
/// value, which may be a secret.
pub struct ValueError(Box<Details>);

struct Details {
    kind: ValueErrorKind,
    message: String,
    column: Option<String>,
    source: Option<Box<dyn Error + Send + Sync>>,
}

/// The sort of a [`ValueError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ValueErrorKind {
    /// The Rust types do not match the statement's in kind, number or name, whatever their values.
    Mismatch,
    /// A null, empty or unset value met a type that has no place for it.
    Absent,
    /// The types match, but this value is outside what the other side holds.
    Invalid,
    /// The bytes are not a value of their CQL type.
    Malformed,
}

/// Which way a value is going.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Direction {
    Read,
    Write,
}

impl ValueError {
    /// An error from a conversion of your own, of kind [`ValueErrorKind::Invalid`].
    #[cold]
    pub fn custom(cause: impl Into<Box<dyn Error + Send + Sync>>) -> Self {
        let cause = cause.into();
        Self::invalid(&cause).caused_by(cause)
    }

    /// The sort of error.
    pub fn kind(&self) -> ValueErrorKind {
        self.0.kind
    }

    /// The column or marker at fault, if there is one.
    pub fn column(&self) -> Option<&str> {
        self.0.column.as_deref()
    }

    #[cold]
    fn new(kind: ValueErrorKind, message: &dyn Display) -> Self {
        Self(Box::new(Details { kind, message: message.to_string(), column: None, source: None }))
    }

    pub(crate) fn caused_by(mut self, cause: Box<dyn Error + Send + Sync>) -> Self {
        self.0.source = Some(cause);
        self
    }

    #[cold]
    pub(crate) fn mismatch(message: impl Display) -> Self {
        Self::new(ValueErrorKind::Mismatch, &message)
    }

    #[cold]
    pub(crate) fn absent(message: impl Display) -> Self {
        Self::new(ValueErrorKind::Absent, &message)
    }

    #[cold]
    pub(crate) fn invalid(message: impl Display) -> Self {
        Self::new(ValueErrorKind::Invalid, &message)
    }

    #[cold]
    pub(crate) fn malformed(cause: impl Display) -> Self {
        Self::new(ValueErrorKind::Malformed, &format_args!("the bytes are malformed: {cause}"))
    }

    #[cold]
    pub(crate) fn null(rust: &str) -> Self {
        Self::absent(format_args!("it is null; use `Option<{}>`", ShortName(rust)))
    }

    /// For bytes whose number no value of the type has. None at all is CQL's empty value.
    #[cold]
    pub(crate) fn length(bytes: &[u8]) -> Self {
        match bytes.len() {
            0 => Self::absent("it is empty, which is not null; wrap the type in `MaybeEmpty`"),
            length => Self::malformed(format_args!("no value of this type has {length} bytes")),
        }
    }

    /// Says in which part of a larger value the error lies.
    #[cold]
    pub(crate) fn within(mut self, part: impl Display) -> Self {
        self.0.message = format!("{part}: {}", self.0.message);
        self
    }

    /// Names the value at fault and both its types.
    #[cold]
    pub(crate) fn of(self, what: impl Display, ty: &CqlType, way: Direction, rust: &str) -> Self {
        let verb = match way {
            Direction::Read => "read as",
            Direction::Write => "written from",
        };
        self.within(format_args!("{what} ({ty}) cannot be {verb} `{}`", ShortName(rust)))
    }

    #[cold]
    pub(crate) fn of_column(
        mut self,
        name: &str,
        ty: &CqlType,
        way: Direction,
        rust: &str,
    ) -> Self {
        self.0.column = Some(name.to_owned());
        self.of(format_args!("column `{name}`"), ty, way, rust)
    }

    #[cold]
    pub(crate) fn of_field(self, name: &str, ty: &CqlType, way: Direction, rust: &str) -> Self {
        self.of(format_args!("field `{name}`"), ty, way, rust)
    }
}

impl Display for ValueError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Quoted names and others' messages may hold line breaks.
        f.write_str(&self.0.message.replace(['\r', '\n'], " "))
    }
}

impl fmt::Debug for ValueError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}: {self}", self.0.kind)
    }
}

impl Error for ValueError {
    fn source(&self) -> Option<&(dyn Error + 'static)> {
        self.0.source.as_deref().map(|source| source as _)
    }
}

/// A `type_name` without its module paths.
struct ShortName<'a>(&'a str);

impl Display for ShortName<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ends_path = |c: char| !(c.is_alphanumeric() || matches!(c, '_' | ':' | '{' | '}'));
        let mut paths = self.0.split_inclusive(ends_path);
        paths.try_for_each(|path| f.write_str(path.rsplit("::").next().unwrap_or(path)))
    }
}
