//! The limits on what PREPARE has to describe.

use helenus_protocol::CqlType;

use super::{Operation, Plan};
use crate::syntax::Statement;
use crate::{Diagnostic, Result};

/// A request counts its values in 16 bits.
const MAX_MARKERS: usize = u16::MAX as usize;

/// Each column repeats its whole type, so a short statement can have a huge description.
const MAX_DESCRIPTION: usize = 16 << 20;

pub(super) fn check(statement: &Statement, plan: &Plan) -> Result<()> {
    if let Some(marker) = statement.markers.get(MAX_MARKERS) {
        let message = format!(
            "A statement may have at most {MAX_MARKERS} bind markers: bind a list to `IN ?`, or split it up"
        );
        return Err(Diagnostic::invalid(marker.span, message));
    }
    let columns = match &plan.operation {
        Operation::Select(select) => &select.columns[..],
        _ => &[],
    };
    let markers = plan.variables.iter().map(|marker| (&marker.name, &marker.ty));
    let mut all = markers.chain(columns.iter().map(|column| (&column.name, &column.ty)));
    match all
        .try_fold(MAX_DESCRIPTION, |room, (name, ty)| describe(room.checked_sub(name.len())?, ty))
    {
        Some(_) => Ok(()),
        None => Err(Diagnostic::invalid(
            statement.span,
            "The names and types of the columns and markers take more than 16 MiB: ask for fewer",
        )),
    }
}

/// About the room that is left after the type, as the protocol writes it.
fn describe(room: usize, ty: &CqlType) -> Option<usize> {
    let names = match ty {
        CqlType::Udt { udt, .. } => {
            udt.name.len() + udt.fields.iter().map(|field| 2 + field.name.len()).sum::<usize>()
        }
        CqlType::Custom(class) => class.len(),
        _ => 0,
    };
    ty.children().try_fold(room.checked_sub(2 + names)?, describe)
}
