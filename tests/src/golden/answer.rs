//! A reply as the lines of a script.

use helenus_protocol::message::{ColumnBlock, Prepared, Response, Rows, SchemaChange};
use helenus_protocol::wire::Reader;
use helenus_protocol::{ColumnSpec, CqlType, ErrorCode, MARSHAL_PACKAGE, ServerError};

use super::show;
use crate::raw::Reply;

/// A reply as scripts show it. An error's message follows its code, behind ` -- `.
///
/// # Panics
/// If rows come without their columns' descriptions, or lack cells.
pub fn answer_lines(reply: &Reply) -> Vec<String> {
    match reply.response() {
        Response::Void => Vec::new(),
        Response::Rows(rows) => row_lines(&rows),
        Response::Prepared(prepared) => vec![prepared_line(&prepared)],
        Response::Error(error) => vec![error_line(&error)],
        Response::SchemaChange(change) => vec![change_line(&change)],
        Response::SetKeyspace(name) => vec![format!("using {name}")],
        other => vec![other.opcode().name().to_lowercase()],
    }
}

/// A type as protocol v4 describes it.
pub fn type_name(ty: &CqlType) -> String {
    let children = || ty.children().map(type_name).collect::<Vec<_>>().join(", ");
    match ty {
        CqlType::List { .. } => format!("list<{}>", children()),
        CqlType::Set { .. } => format!("set<{}>", children()),
        CqlType::Map { .. } => format!("map<{}>", children()),
        CqlType::Tuple(_) => format!("tuple<{}>", children()),
        CqlType::Udt { udt, .. } => {
            let fields = udt.fields.iter().map(|field| (&*field.name, &field.ty));
            format!("{}.{}({})", udt.keyspace, udt.name, declarations(fields))
        }
        CqlType::Duration | CqlType::Vector { .. } | CqlType::Custom(_) => {
            format!("'{}'", ty.class_name().replace(MARSHAL_PACKAGE, "~"))
        }
        native => native.to_string(),
    }
}

fn declarations<'a>(named: impl Iterator<Item = (&'a str, &'a CqlType)>) -> String {
    named.map(|(name, ty)| format!("{name} {}", type_name(ty))).collect::<Vec<_>>().join(", ")
}

pub(super) fn specs(block: &ColumnBlock<'_>) -> Vec<ColumnSpec> {
    block.specs().expect("columns should be well described")
}

fn column_list(columns: &[ColumnSpec]) -> String {
    format!("[{}]", declarations(columns.iter().map(|column| (&*column.name, &column.ty))))
}

fn row_lines(rows: &Rows<'_>) -> Vec<String> {
    let columns = specs(rows.columns.as_ref().expect("rows should describe their columns"));
    let mut cells = Reader::new(rows.cells);
    let mut lines = vec![column_list(&columns).replace('\n', "\\n")];
    for _ in 0..rows.row_count {
        let row = columns.iter().map(|column| show(&column.ty, cells.bytes().expect("a cell")));
        lines.push(row.collect::<Vec<_>>().join(" | "));
    }
    lines
}

fn prepared_line(prepared: &Prepared<'_>) -> String {
    let [binds, returns] =
        [&prepared.markers, &prepared.columns].map(|block| column_list(&specs(block)));
    format!("binds {binds} key {:?} returns {returns}", prepared.partition_key)
}

fn error_line(error: &ServerError) -> String {
    let code = match error.code {
        ErrorCode::Invalid => "invalid".to_owned(),
        ErrorCode::Config => "config".to_owned(),
        other => other.name().trim_end_matches(" error").replace(' ', "_"),
    };
    format!("error {code} -- {}", error.message)
}

fn change_line(change: &SchemaChange) -> String {
    let SchemaChange { change, target, keyspace, name, .. } = change;
    let space = if name.is_empty() { "" } else { " " };
    format!("{change} {target} {keyspace}{space}{name}")
}
