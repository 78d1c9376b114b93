//! The Rust types that the driver's errors suggest, at compile time and at run time alike.

use helenus_protocol::CqlType;

/// A Rust type that holds every ordinary value of `ty`.
pub fn suggestion(ty: &CqlType) -> String {
    let part = |(index, part): (usize, _)| match ty {
        CqlType::Udt { udt, .. } => format!("{}: {}", udt.fields[index].name, suggestion(part)),
        _ => suggestion(part),
    };
    let parts: Vec<_> = ty.children().enumerate().map(part).collect();
    let parts = parts.join(", ");
    match ty {
        CqlType::List { .. } => format!("Vec<{parts}>"),
        CqlType::Set { .. } => format!("BTreeSet<{parts}>"),
        CqlType::Map { .. } => format!("BTreeMap<{parts}>"),
        CqlType::Vector { dimensions, .. } => format!("[{parts}; {dimensions}]"),
        CqlType::Tuple(fields) if fields.len() == 1 => format!("({parts},)"),
        CqlType::Tuple(_) => format!("({parts})"),
        CqlType::Udt { .. } => format!("Udt {{ {parts} }}"),
        _ => native(ty).to_owned(),
    }
}

fn native(ty: &CqlType) -> &'static str {
    match ty {
        CqlType::Ascii | CqlType::Text => "String",
        CqlType::Boolean => "bool",
        CqlType::Tinyint => "i8",
        CqlType::Smallint => "i16",
        CqlType::Int => "i32",
        CqlType::Bigint => "i64",
        CqlType::Counter => "Counter",
        CqlType::Varint => "BigInt",
        CqlType::Decimal => "BigDecimal",
        CqlType::Float => "f32",
        CqlType::Double => "f64",
        CqlType::Inet => "IpAddr",
        CqlType::Uuid => "Uuid",
        CqlType::Timeuuid => "TimeUuid",
        CqlType::Timestamp => "Timestamp",
        CqlType::Date => "Date",
        CqlType::Time => "Time",
        CqlType::Duration => "helenus::Duration",
        _ => "Vec<u8>",
    }
}

/// The type of the `geo-types` crate for one of DataStax Enterprise's geospatial types.
pub fn geometry(ty: &CqlType) -> Option<&'static str> {
    let CqlType::Custom(class) = ty else { return None };
    let name = class.rsplit('.').next()?.strip_suffix("Type")?;
    ["Point", "LineString", "Polygon"].into_iter().find(|known| *known == name)
}
