//! The custom types that have a text form. Any other is only bytes, written as a blob.

use helenus_protocol::{CqlType, MARSHAL_PACKAGE};

use super::shape::Shape;

/// How a custom type's values are written.
pub(super) enum Form {
    /// Like those of a native type.
    Like(CqlType),
    Shape(Shape),
    Opaque,
}

pub(super) fn form(class: &str) -> Form {
    match class.strip_prefix(MARSHAL_PACKAGE).unwrap_or(class) {
        "LexicalUUIDType" => Form::Like(CqlType::Uuid),
        "PointType" => Form::Shape(Shape::Point),
        "LineStringType" => Form::Shape(Shape::LineString),
        "PolygonType" => Form::Shape(Shape::Polygon),
        _ => Form::Opaque,
    }
}
