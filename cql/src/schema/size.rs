//! The limits on the size of types.

use helenus_protocol::CqlType;

use crate::syntax::{MAX_NESTING, Span};
use crate::{Diagnostic, Result};

/// How many types, counting those inside others, one type or all the columns of one table may have.
const MAX_TYPE_PARTS: usize = 100_000;

/// A count of types that bounds every later walk over them.
///
/// Depth alone is no bound: each user-defined type that holds another twice doubles the size.
#[derive(Default)]
pub(super) struct Size {
    parts: usize,
}

impl Size {
    /// Counts some more types, and refuses them at `span` if they pass a limit.
    pub(super) fn add<'a>(
        &mut self,
        types: impl IntoIterator<Item = &'a CqlType>,
        span: Span,
    ) -> Result<()> {
        let outcome = types.into_iter().try_for_each(|ty| self.count(ty, 0));
        outcome.map_err(|limit| Diagnostic::invalid(span, limit))
    }

    fn count(&mut self, ty: &CqlType, depth: usize) -> Result<(), String> {
        self.parts += 1;
        if depth > MAX_NESTING {
            Err(format!("A type may nest at most {MAX_NESTING} levels deep"))
        } else if self.parts > MAX_TYPE_PARTS {
            Err(format!(
                "A type or table may be made of at most {MAX_TYPE_PARTS} types, counting those inside others"
            ))
        } else if ty.child(u16::MAX.into()).is_some() {
            Err(format!("A tuple or user-defined type may have at most {} fields", u16::MAX))
        } else {
            ty.children().try_for_each(|part| self.count(part, depth + 1))
        }
    }
}
