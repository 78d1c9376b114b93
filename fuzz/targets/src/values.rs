//! Any bytes as a value of any type: the protocol's checks, the server's text, the driver's values.
//!
//! The input is the end of a result with one column: its type, four bytes, and the value.

use helenus::value::{CqlValue, from_bytes, to_bytes};
use helenus_cql::expr::{json, literal};
use helenus_cql::syntax::parse;
use helenus_protocol::frame::{Envelope, Opcode};
use helenus_protocol::message::{ColumnBlock, Response};
use helenus_protocol::value::{Fields, sort_key, validate};
use helenus_protocol::wire::Reader;
use helenus_protocol::{ColumnSpec, CqlType, Version};

/// Rows, one table, one column, and three empty names.
const START: [u8; 18] = [0, 0, 0, 2, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0];
const NAMES: usize = 6;

pub(crate) fn seeds() -> Vec<Vec<u8>> {
    let mut seeds = Vec::new();
    for envelope in crate::execution::traffic() {
        let envelope = Envelope::split_off(&mut &envelope[..]).unwrap();
        if let Ok((Response::Rows(rows), _)) = Response::decode(&envelope) {
            let columns = rows.columns.unwrap().specs().unwrap();
            let cells = columns.iter().zip(Fields::new(rows.cells));
            seeds.extend(cells.filter_map(|(column, cell)| Some(seed(&column.ty, cell.ok()??))));
        }
    }
    seeds
}

fn seed(ty: &CqlType, value: &[u8]) -> Vec<u8> {
    let spec =
        ColumnSpec { keyspace: "".into(), table: "".into(), name: "".into(), ty: ty.clone() };
    [&ColumnBlock::new(&[spec], Version::V5).as_bytes()[NAMES..], &[0; 4], value].concat()
}

pub(crate) fn check(input: &[u8]) {
    let body = [&START, input].concat();
    let response = Response::decode_body(Version::V5, Opcode::Result, &mut Reader::new(&body));
    let Ok(Response::Rows(rows)) = response else { return };
    let Some(Ok(columns)) = rows.columns.map(|block| block.specs()) else { return };
    check_value(&columns[0].ty, rows.cells);
}

fn check_value(ty: &CqlType, bytes: &[u8]) {
    _ = (ty.to_string(), ty.class_name(), sort_key(ty, bytes));
    let is_valid = validate(ty, bytes).is_ok();
    if is_valid {
        _ = json::row([("v", ty, Some(bytes))]);
        _ = parse(&format!("INSERT INTO t (v) VALUES ({})", literal(ty, Some(bytes))));
    }
    match from_bytes::<CqlValue>(ty, Some(bytes)) {
        Ok(value) => {
            _ = (format!("{value:?}"), serde_json::to_string(&value));
            if let (true, Ok(Some(written))) = (is_valid, to_bytes(&value, ty)) {
                assert_eq!(validate(ty, &written), Ok(()), "{value:?} as {ty}");
            }
        }
        Err(error) => assert!(!error.to_string().is_empty()),
    }
}
