//! Types as Java class names: the form of custom types in DDL, and of vectors on the wire.

use std::sync::Arc;

use ct_codecs::{Decoder, Hex};

use super::{CqlType, MAX_TYPE_DEPTH, NATIVES, UdtField, UdtType};
use crate::hex_digits;

/// The Java package of Cassandra's own types, with its last dot.
pub const MARSHAL_PACKAGE: &str = "org.apache.cassandra.db.marshal.";

impl CqlType {
    /// The type that a Java class name stands for. Cassandra's package may be left out.
    ///
    /// A class that this crate does not know, or cannot parse, is [`CqlType::Custom`] as written.
    pub fn from_class_name(class: &str) -> Self {
        Self::from_class_name_at(class, 0)
    }

    pub(super) fn from_class_name_at(class: &str, depth: usize) -> Self {
        parse(class, depth, false).unwrap_or_else(|| Self::Custom(class.into()))
    }

    /// The Java class name, as Cassandra writes it.
    #[inline]
    pub fn class_name(&self) -> String {
        self.class_name_within(false)
    }

    /// Inside something frozen, Cassandra leaves `FrozenType` out.
    #[inline]
    fn class_name_within(&self, within_frozen: bool) -> String {
        let inner = |ty: &Self| ty.class_name_within(within_frozen || !self.is_multi_cell());
        let children = || self.children().map(inner).collect::<Vec<_>>().join(",");
        let class = match self {
            Self::Custom(class) => return class.to_string(),
            Self::List { .. } => format!("ListType({})", children()),
            Self::Set { .. } => format!("SetType({})", children()),
            Self::Map { .. } => format!("MapType({})", children()),
            Self::Tuple(_) => format!("TupleType({})", children()),
            Self::Vector { element, dimensions } => {
                format!("VectorType({} , {dimensions})", element.class_name_within(within_frozen))
            }
            Self::Udt { udt, .. } => {
                let field =
                    |f: &UdtField| format!(",{}:{}", hex_digits(f.name.as_bytes()), inner(&f.ty));
                let fields: String = udt.fields.iter().map(field).collect();
                format!("UserType({},{}{fields})", udt.keyspace, hex_digits(udt.name.as_bytes()))
            }
            native => native.as_native().map_or("", |native| native.class).to_owned(),
        };
        let freezable = self.is_collection() || matches!(self, Self::Udt { .. });
        if freezable && !self.is_multi_cell() && !within_frozen {
            format!("{MARSHAL_PACKAGE}FrozenType({MARSHAL_PACKAGE}{class})")
        } else {
            format!("{MARSHAL_PACKAGE}{class}")
        }
    }
}

fn parse(class: &str, depth: usize, frozen: bool) -> Option<CqlType> {
    if depth > MAX_TYPE_DEPTH {
        return None;
    }
    let class = class.trim();
    let (name, arguments) = match class.split_once('(') {
        Some((name, rest)) => (name.trim_end(), split_arguments(rest.strip_suffix(')')?)),
        None => (class, Vec::new()),
    };
    let inner = |class: &str, frozen| parse(class, depth + 1, frozen);
    let element = |class: &str| inner(class, frozen).map(Arc::new);
    Some(match (name.strip_prefix(MARSHAL_PACKAGE).unwrap_or(name), &arguments[..]) {
        ("FrozenType", [class]) => inner(class, true)?,
        ("ReversedType", [class]) => inner(class, frozen)?,
        ("ListType", [class]) => CqlType::List { element: element(class)?, frozen },
        ("SetType", [class]) => CqlType::Set { element: element(class)?, frozen },
        ("MapType", [key, value]) => {
            CqlType::Map { key: element(key)?, value: element(value)?, frozen }
        }
        ("TupleType", fields @ [_, ..]) => {
            CqlType::Tuple(fields.iter().map(|class| inner(class, true)).collect::<Option<_>>()?)
        }
        ("VectorType", [class, dimensions]) => CqlType::Vector {
            element: element(class)?,
            dimensions: dimensions.parse().ok().filter(|&dimensions| dimensions > 0)?,
        },
        ("UserType", [keyspace, name, fields @ ..]) => {
            let field = |field: &&str| {
                let (name, class) = field.split_once(':')?;
                Some(UdtField { name: hex_name(name)?, ty: inner(class, true)? })
            };
            let fields = fields.iter().map(field).collect::<Option<_>>()?;
            let udt = UdtType { keyspace: (*keyspace).into(), name: hex_name(name)?, fields };
            CqlType::Udt { udt: udt.into(), frozen }
        }
        (short, _) => match NATIVES.iter().find(|native| native.class == short) {
            Some(native) if arguments.iter().all(|argument| argument.is_empty()) => {
                native.ty.clone()
            }
            _ => CqlType::Custom(class.into()),
        },
    })
}

fn hex_name(digits: &str) -> Option<Arc<str>> {
    String::from_utf8(Hex::decode_to_vec(digits.trim(), None).ok()?).ok().map(Arc::from)
}

/// Splits at the commas that are in no brackets.
fn split_arguments(text: &str) -> Vec<&str> {
    let mut depth = 0_isize;
    let at_top_comma = |character| {
        depth += isize::from(character == '(') - isize::from(character == ')');
        character == ',' && depth == 0
    };
    text.split(at_top_comma).map(str::trim).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn class_names_read_back() {
        let fields = vec![UdtField { name: "a b".into(), ty: CqlType::Smallint }];
        let udt = UdtType { keyspace: "ks".into(), name: "T".into(), fields }.into();
        let map = CqlType::map(CqlType::Text, CqlType::Udt { udt, frozen: true });
        let ty = CqlType::vector(map.with_frozen(true), 3);
        let class = ty.class_name();
        assert_eq!(
            class.replace(MARSHAL_PACKAGE, "~"),
            "~VectorType(~FrozenType(~MapType(~UTF8Type,~UserType(ks,54,612062:~ShortType))) , 3)"
        );
        assert_eq!(CqlType::from_class_name(&class), ty);
        assert_eq!(ty.to_string(), "vector<frozen<map<text, frozen<\"T\">>>, 3>");
    }

    #[test]
    fn what_cannot_be_parsed_stays_custom() {
        let deep = format!("{}Int32Type{}", "ListType(".repeat(9999), ")".repeat(9999));
        for class in ["com.example.Money", "ListType(", "VectorType(FloatType,0)", &deep] {
            assert_eq!(CqlType::from_class_name(class), CqlType::Custom(class.into()));
        }
    }
}
