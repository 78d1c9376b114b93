//! The native functions, operators and casts. [`table`] lists them all; the other files compute them.

mod aggregate;
#[cfg(feature = "server")]
pub(super) mod arithmetic;
#[cfg(feature = "server")]
mod collection;
#[cfg(feature = "server")]
mod convert;
#[cfg(feature = "server")]
mod digest;
#[cfg(feature = "server")]
mod mask;
#[cfg(feature = "server")]
mod math;
mod signature;
#[cfg(feature = "server")]
mod similarity;
mod table;
#[cfg(feature = "server")]
mod time;

use std::sync::Arc;

use bytes::Bytes;
use helenus_protocol::{CqlType, ErrorCode, ErrorDetail, ServerError};

#[cfg(feature = "server")]
pub(super) use self::aggregate::Accumulator;
use self::aggregate::Aggregate;
pub(super) use self::signature::Site;
use self::table::{Body, Entry};
pub(super) use self::table::{find, names, operator};
use super::number::Number;
use super::{Environment, Outcome, Receiver};

/// One overload of a function.
#[derive(Clone, Debug)]
pub(crate) struct Function {
    /// The name that it was called by.
    pub(crate) name: Arc<str>,
    pub(crate) parameters: Vec<CqlType>,
    pub(crate) returns: CqlType,
    /// Whether the arguments fit several overloads, and this one has its receiver's type throughout.
    pub(crate) won_by_receiver: bool,
    entry: &'static Entry,
}

/// How a call is written in the name of a result column.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Notation {
    Call,
    Infix(&'static str),
    Negation,
    Cast,
    Count,
}

impl Function {
    /// What the timestamp `'now'` stands for.
    pub(crate) fn current_timestamp() -> Self {
        let entry = &table::CURRENT_TIMESTAMP;
        Self {
            name: entry.name.into(),
            parameters: Vec::new(),
            returns: CqlType::Timestamp,
            won_by_receiver: false,
            entry,
        }
    }

    pub(crate) fn notation(&self) -> Notation {
        self.entry.notation
    }

    /// Whether its types were made to suit the call.
    pub(crate) fn is_generic(&self) -> bool {
        self.entry.is_generic()
    }

    pub(crate) fn is_monotonic(&self) -> bool {
        matches!(self.entry.body, Body::Monotonic(_))
    }

    pub(crate) fn aggregate(&self) -> Option<Aggregate> {
        if let Body::Aggregate(aggregate) = self.entry.body { Some(aggregate) } else { None }
    }

    /// What receives an argument.
    pub(crate) fn receiver(&self, position: usize) -> Receiver {
        let name = format!("arg{position}(system.{})", self.name.to_lowercase());
        Receiver::new(name, self.parameters[position].clone())
    }

    #[cfg(feature = "server")]
    pub(crate) fn call(
        &self,
        values: &[Option<Bytes>],
        environment: &dyn Environment,
    ) -> Result<Option<Bytes>, ServerError> {
        let arguments = Arguments { function: self, values, environment };
        match self.entry.body {
            Body::Scalar(body) | Body::Monotonic(body) => {
                body(&arguments).map_err(|cause| self.invalid(&cause))
            }
            Body::Fallible(body) => body(&arguments).map_err(|cause| self.failure(&cause)),
            Body::Aggregate(_) => Err(self.invalid("it needs a group of rows")),
        }
    }

    fn invalid(&self, cause: &str) -> ServerError {
        ServerError::invalid(self.message(cause))
    }

    fn failure(&self, cause: &str) -> ServerError {
        ServerError::new(ErrorCode::FunctionFailure, self.message(cause)).with_detail(
            ErrorDetail::Function {
                keyspace: "system".into(),
                name: self.name.to_string(),
                argument_types: self.parameters.iter().map(ToString::to_string).collect(),
            },
        )
    }

    fn message(&self, cause: &str) -> String {
        match self.notation() {
            Notation::Infix(symbol) => {
                format!("{} {symbol} {} failed: {cause}", self.parameters[0], self.parameters[1])
            }
            _ => format!("{} failed: {cause}", self.name),
        }
    }
}

/// What a function computes: null, a value, or the cause of its failure.
type Computed = Outcome<Option<Bytes>>;

/// What one call is given.
struct Arguments<'a> {
    function: &'a Function,
    values: &'a [Option<Bytes>],
    environment: &'a dyn Environment,
}

impl Arguments<'_> {
    /// An argument, unless it is null or left out.
    fn bytes(&self, position: usize) -> Option<&Bytes> {
        self.values.get(position)?.as_ref()
    }

    /// An argument of a type for which an empty value is as good as null.
    fn filled(&self, position: usize) -> Option<&Bytes> {
        self.bytes(position).filter(|bytes| !bytes.is_empty())
    }

    fn text(&self, position: usize) -> Option<std::borrow::Cow<'_, str>> {
        self.bytes(position).map(|bytes| String::from_utf8_lossy(bytes))
    }

    fn number(&self, position: usize) -> Outcome<Option<Number>> {
        self.bytes(position).map_or(Ok(None), |bytes| Number::read(self.ty(position), bytes))
    }

    fn ty(&self, position: usize) -> &CqlType {
        &self.function.parameters[position]
    }

    fn returns(&self) -> &CqlType {
        &self.function.returns
    }
}

fn computed(bytes: impl Into<Vec<u8>>) -> Computed {
    Ok(Some(bytes.into().into()))
}
