//! From text to a tree: the lexer, the parser, and the splitting of scripts.

mod lexer;
mod parser;
mod script;
mod span;
mod tree;

pub use parser::{MAX_NESTING, parse, parse_term, parse_type};
pub use script::{ScriptStatement, split};
pub use span::{Position, Span};
pub use tree::*;
