//! Geospatial values: WKT and WKB in the server, and WKB in the driver.

use geo_types::{LineString, Point, Polygon};
use helenus::value::from_bytes;
use helenus_cql::expr::{Markers, Receiver, batch_term, literal};
use helenus_cql::syntax::{Constant, ConstantKind, Span, Term, TermKind};
use helenus_protocol::{CqlType, MARSHAL_PACKAGE};

const TEXTS: [&str; 4] = [
    "POINT (1 -2.5e3)",
    "linestring(0 0, 1 1, 2 0)",
    "POLYGON ((0 0, 9 0, 9 9, 0 0), (1 1, 2 1, 2 2))",
    "POLYGON EMPTY",
];

fn types() -> [CqlType; 3] {
    ["PointType", "LineStringType", "PolygonType"]
        .map(|class| CqlType::Custom(format!("{MARSHAL_PACKAGE}{class}").into()))
}

pub(crate) fn seeds() -> Vec<Vec<u8>> {
    let binary = |text| types().iter().find_map(|ty| to_binary(ty, text)).unwrap();
    [crate::to_seeds(&TEXTS), TEXTS.map(binary).into()].concat()
}

pub(crate) fn check(input: &[u8]) {
    for ty in &types() {
        _ = (literal(ty, Some(input)), driver_reads(ty, input));
        if let Some(binary) = to_binary(ty, &String::from_utf8_lossy(input)) {
            let text = literal(ty, Some(&binary));
            assert!(
                binary.is_empty() || to_binary(ty, text.trim_matches('\'')).is_some(),
                "{text}"
            );
            assert!(binary.is_empty() || driver_reads(ty, &binary), "{text}");
        }
    }
}

fn to_binary(ty: &CqlType, text: &str) -> Option<Vec<u8>> {
    let kind = TermKind::Constant(Constant { kind: ConstantKind::String, text: text.into() });
    let term = Term { kind, span: Span { start: 0, end: 0 } };
    let value = batch_term(&term, &Receiver::new("v", ty.clone()), &mut Markers::default()).ok()?;
    Some(value.as_constant()?.bytes()?.to_vec())
}

fn driver_reads(ty: &CqlType, bytes: &[u8]) -> bool {
    from_bytes::<Point>(ty, Some(bytes)).is_ok()
        || from_bytes::<LineString>(ty, Some(bytes)).is_ok()
        || from_bytes::<Polygon>(ty, Some(bytes)).is_ok()
}
