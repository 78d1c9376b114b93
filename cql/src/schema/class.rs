//! Types that DDL names by their Java class.

use helenus_protocol::{CqlType, MARSHAL_PACKAGE};

use crate::syntax::Span;
use crate::{Diagnostic, Result, excerpt};

/// The classes that have no name in CQL: Cassandra's, then DataStax Enterprise's.
const CUSTOM: [&str; 9] = [
    "CompositeType",
    "DateType",
    "DynamicCompositeType",
    "EmptyType",
    "LegacyTimeUUIDType",
    "LexicalUUIDType",
    "LineStringType",
    "PointType",
    "PolygonType",
];

const UNSUPPORTED: [&str; 2] = ["DateRangeType", "DseExecutorStateType"];

/// The type of a class, in which every custom class is known and has its package.
pub(super) fn resolve(class: &str, span: Span) -> Result<CqlType> {
    if class.trim().is_empty() {
        return Ok(CqlType::Blob);
    }
    let ty = CqlType::from_class_name(class);
    check(&ty, span)?;
    Ok(qualified(&ty))
}

/// A class's name without its package, and what follows the name.
fn split(class: &str) -> (&str, &str) {
    let class = class.strip_prefix(MARSHAL_PACKAGE).unwrap_or(class);
    let (name, arguments) = class.split_at(class.find('(').unwrap_or(class.len()));
    (name.trim_end(), arguments)
}

fn check(ty: &CqlType, span: Span) -> Result<()> {
    let CqlType::Custom(class) = ty else {
        return ty.children().try_for_each(|part| check(part, span));
    };
    let (name, arguments) = split(class);
    if UNSUPPORTED.contains(&name) {
        return Err(Diagnostic::syntax(
            span,
            format!("Helenus does not support DataStax Enterprise's {name}"),
        ));
    }
    if !CUSTOM.contains(&name) || name.ends_with("CompositeType") == arguments.is_empty() {
        let message = format!("Unknown or malformed type class '{}'", excerpt(class));
        return Err(Diagnostic::syntax(span, message).suggest(name, CUSTOM));
    }
    Ok(())
}

fn qualified(ty: &CqlType) -> CqlType {
    let CqlType::Custom(class) = ty else { return super::ddl::map_parts(ty, &qualified) };
    // Every class name in the text gets the package, those between parentheses too.
    let pieces = class.split_inclusive(['(', ',', '>', ')']).map(|piece| piece.replace(' ', ""));
    let pieces = pieces.map(|piece| {
        let is_short_class =
            !piece.contains('.') && piece.trim_end_matches(['(', ',', ')']).ends_with("Type");
        if is_short_class { format!("{MARSHAL_PACKAGE}{piece}") } else { piece }
    });
    CqlType::Custom(pieces.collect::<String>().into())
}
