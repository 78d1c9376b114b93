//! Checks a row type against a SELECT's columns, in a constant.

use super::message::{refuse, same};
use crate::row::FromRow;
use crate::row::layout::RowShape;
use crate::value::shape::{Column, Field, Record, Shape};

/// Stops the compilation unless rows of `columns` can be read as `T`.
#[track_caller]
pub const fn check_row<'a, T: FromRow<'a>>(columns: &[Column]) {
    match T::SHAPE {
        RowShape::Named(record) => by_name(record, columns, None),
        RowShape::Positional(fields) => by_position(fields, columns),
        RowShape::Untyped => {}
    }
}

#[track_caller]
const fn by_position(mut fields: &[Field], mut columns: &[Column]) {
    while let ([field, more_fields @ ..], [column, more_columns @ ..]) = (fields, columns) {
        if !reads(field.shape, column.3, column) {
            let Column(name, cql, rust, _) = column;
            refuse(&[
                "column `",
                name,
                "` is ",
                cql,
                ", which its place in the tuple cannot hold; use `",
                rust,
                "`",
            ]);
        }
        (fields, columns) = (more_fields, more_columns);
    }
    if let [Column(name, _, rust, _), ..] = columns {
        refuse(&["the tuple has no element for column `", name, "`; add `", rust, "`"]);
    }
    if !fields.is_empty() {
        refuse(&["the tuple has more elements than the statement has columns; remove the last"]);
    }
}

/// Checks a struct against a row, or against the fields of a UDT `within` a column.
#[track_caller]
const fn by_name(record: &Record, columns: &[Column], within: Option<&Column>) {
    let (mut number, count) = (0, record.count());
    while number < count {
        let field = record.field(number);
        match find(columns, field.name, number) {
            Some(column) if !reads(field.shape, column.3, column) => {
                mistyped(record, column, within)
            }
            None if !field.default => missing(record, field, within),
            _ => {}
        }
        number += 1;
    }
}

/// The column called `name`, which is often the one at `guess`.
const fn find<'a>(columns: &'a [Column], name: &str, guess: usize) -> Option<&'a Column> {
    let mut tried = 0;
    while tried < columns.len() {
        let column = &columns[(guess + tried) % columns.len()];
        if same(column.0, name) {
            return Some(column);
        }
        tried += 1;
    }
    None
}

/// Whether a Rust type reads `stored`, which is all or part of `column`.
#[track_caller]
const fn reads(rust: &Shape, stored: &Shape, column: &Column) -> bool {
    match (rust, stored) {
        (Shape::Native(rust), Shape::Native(stored)) => rust.reads(*stored),
        (Shape::Any, _) => true,
        (
            Shape::List(rust),
            Shape::List(stored) | Shape::Set(stored) | Shape::Vector(stored, _),
        )
        | (Shape::Set(rust), Shape::Set(stored)) => reads(rust, stored, column),
        (Shape::Vector(rust, length), Shape::Vector(stored, dimensions)) => {
            *length == *dimensions && reads(rust, stored, column)
        }
        (Shape::Map(keys, values), Shape::Map(stored_keys, stored_values)) => {
            reads(keys, stored_keys, column) && reads(values, stored_values, column)
        }
        (Shape::Tuple(rust), Shape::Tuple(stored)) => all_read(rust, stored, column),
        (Shape::Udt(record), Shape::UdtColumn(fields)) => {
            by_name(record, fields, Some(column));
            true
        }
        _ => false,
    }
}

#[track_caller]
const fn all_read(rust: &[&Shape], stored: &[&Shape], column: &Column) -> bool {
    match (rust, stored) {
        ([first, rust @ ..], [stored_first, stored @ ..]) => {
            reads(first, stored_first, column) && all_read(rust, stored, column)
        }
        _ => rust.is_empty() && stored.is_empty(),
    }
}

#[track_caller]
const fn mistyped(
    record: &Record,
    Column(name, cql, rust, _): &Column,
    within: Option<&Column>,
) -> ! {
    let (what, of, outer) = match within {
        Some(Column(outer, ..)) => ("field `", "` of `", *outer),
        None => ("column `", "", ""),
    };
    refuse(&[
        what,
        name,
        of,
        outer,
        "` is ",
        cql,
        ", which its field in `",
        record.rust,
        "` cannot hold; use `",
        rust,
        "`",
    ])
}

#[track_caller]
const fn missing(record: &Record, Field { name, .. }: &Field, within: Option<&Column>) -> ! {
    let fix = "; correct the name, or mark it `#[cql(default)]`";
    match within {
        Some(Column(outer, cql, ..)) => refuse(&[
            "field `",
            name,
            "` of `",
            record.rust,
            "` is not in `",
            outer,
            "` (",
            cql,
            ")",
            fix,
        ]),
        None => {
            refuse(&["field `", name, "` of `", record.rust, "` is not a selected column", fix])
        }
    }
}
