//! Terms and selectors: from their syntax to a typed [`Expr`], and from that to a value.
//!
//! An expression is checked once for each plan. `Expr::eval` and `Expr::eval_row` compute
//! it for each request, from an [`Environment`] that the server supplies.

mod aggregation;
mod bound;
mod budget;
mod calendar;
mod check;
mod custom;
mod environment;
#[cfg(feature = "server")]
mod eval;
mod function;
#[cfg(feature = "server")]
pub mod json;
mod literal;
mod number;
mod parts;
mod scope;
mod shape;
mod text;
mod tree;
mod value;

pub use self::aggregation::Aggregation;
pub use self::budget::Budget;
pub use self::check::batch_term;
pub(crate) use self::check::{Selector, field_position, mask, reads, selector, sorts, term};
pub use self::environment::{Environment, Row, Stamp};
#[cfg(feature = "server")]
pub use self::eval::Group;
#[cfg(feature = "server")]
pub use self::function::arithmetic::add;
pub use self::scope::{Markers, Receiver, Scope, Variable};
pub use self::text::literal;
pub(crate) use self::text::show;
pub use self::tree::Expr;
pub use self::value::Value;

/// A result whose error is only the cause; the caller adds the place and the error code.
type Outcome<T> = Result<T, String>;
