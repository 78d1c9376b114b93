//! Types that DDL names by their Java class.

use helenus_protocol::{CqlType, MARSHAL_PACKAGE};

use super::ddl::map_parts;
use crate::syntax::{MAX_NESTING, Span, Type, TypeKind};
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
pub(crate) fn resolve(class: &str, span: Span) -> Result<CqlType> {
    if class.trim().is_empty() {
        return Ok(CqlType::Blob);
    }
    let ty = CqlType::from_class_name(class);
    check(&ty, span, 0)?;
    Ok(normal(&ty))
}

/// Whether the type is a class that sorts in descending order.
pub(super) fn is_reversed(ty: &Type) -> bool {
    matches!(&ty.kind, TypeKind::Custom(class) if split(class).0 == "ReversedType")
}

/// A class's name without its package, and what follows the name.
fn split(class: &str) -> (&str, &str) {
    let class = class.trim();
    let class = class.strip_prefix(MARSHAL_PACKAGE).unwrap_or(class);
    let (name, arguments) = class.split_at(class.find('(').unwrap_or(class.len()));
    (name.trim_end(), arguments)
}

fn check(ty: &CqlType, span: Span, depth: usize) -> Result<()> {
    let CqlType::Custom(class) = ty else {
        return ty.children().try_for_each(|part| check(part, span, depth));
    };
    let (name, arguments) = split(class);
    if UNSUPPORTED.contains(&name) {
        return Err(Diagnostic::syntax(
            span,
            format!("Helenus does not support DataStax Enterprise's {name}"),
        ));
    }
    let is_composite =
        name.ends_with("CompositeType") && arguments.ends_with(')') && depth < MAX_NESTING;
    if !CUSTOM.contains(&name) || !(arguments.is_empty() || is_composite) {
        let message = format!("Unknown or malformed type class '{}'", excerpt(class));
        return Err(Diagnostic::syntax(span, message).suggest(name, CUSTOM));
    }
    if name == "CompositeType" && arguments.len() > "()".len() {
        // Its components are written like a tuple's.
        return check(&CqlType::from_class_name(&format!("TupleType{arguments}")), span, depth + 1);
    }
    Ok(())
}

/// The type as Cassandra reads it back from its schema tables.
fn normal(ty: &CqlType) -> CqlType {
    let CqlType::Custom(class) = ty else {
        return map_parts(ty, &|part| normal(part).with_frozen(true));
    };
    match split(class) {
        ("DateType", _) => CqlType::Timestamp,
        ("LegacyTimeUUIDType", _) => CqlType::Timeuuid,
        _ => CqlType::Custom(with_packages(class).into()),
    }
}

/// Gives the package to every class name in the text, those between parentheses too.
fn with_packages(class: &str) -> String {
    let pieces = class.split_inclusive(['(', ',', '>', ')']).map(|piece| {
        let piece = piece.replace(' ', "");
        let is_short =
            !piece.contains('.') && piece.trim_end_matches(['(', ',', ')']).ends_with("Type");
        if is_short { format!("{MARSHAL_PACKAGE}{piece}") } else { piece }
    });
    pieces.collect()
}
