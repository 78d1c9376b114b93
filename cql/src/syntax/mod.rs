//! From text to a tree: the lexer, the parser, and the splitting of scripts.

mod lexer;
mod parser;
#[cfg(any(feature = "analyse", test))]
mod print;
mod script;
mod span;
#[cfg(test)]
mod tests;
mod tree;

pub use parser::{MAX_NESTING, parse, parse_type};
#[cfg(feature = "analyse")]
pub(crate) use print::{commas, joined, quote_type_name};
pub use script::{ScriptStatement, split};
pub use span::{Position, Span};
pub use tree::*;
