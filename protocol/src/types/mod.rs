//! The CQL type system.

mod class;
mod option;

use std::borrow::Cow;
use std::fmt;
use std::sync::Arc;

pub use class::MARSHAL_PACKAGE;

use crate::{quote_identifier, quote_string};

/// How deeply types may nest. It keeps every recursion over a type within a small stack.
pub const MAX_TYPE_DEPTH: usize = 128;

/// A CQL type. Cloning is cheap.
///
/// The wire does not say what is frozen: a type read from a message has `frozen` false at the top
/// and true inside.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum CqlType {
    /// US-ASCII text.
    Ascii,
    /// A 64-bit integer.
    Bigint,
    /// Bytes.
    Blob,
    /// True or false.
    Boolean,
    /// A 64-bit integer that can only be added to.
    Counter,
    /// A day.
    Date,
    /// A decimal number of any precision.
    Decimal,
    /// A 64-bit float.
    Double,
    /// Months, days and nanoseconds.
    Duration,
    /// A 32-bit float.
    Float,
    /// An IPv4 or IPv6 address.
    Inet,
    /// A 32-bit integer.
    Int,
    /// A 16-bit integer.
    Smallint,
    /// UTF-8 text, also called `varchar`.
    Text,
    /// Nanoseconds since midnight.
    Time,
    /// Milliseconds since 1970.
    Timestamp,
    /// A version 1 UUID.
    Timeuuid,
    /// An 8-bit integer.
    Tinyint,
    /// A UUID of any version.
    Uuid,
    /// An integer of any size.
    Varint,
    /// Elements in the order written.
    List {
        /// The elements' type.
        element: Arc<CqlType>,
        /// Whether the list is stored as one cell.
        frozen: bool,
    },
    /// Distinct elements, sorted.
    Set {
        /// The elements' type.
        element: Arc<CqlType>,
        /// Whether the set is stored as one cell.
        frozen: bool,
    },
    /// Entries sorted by key.
    Map {
        /// The keys' type.
        key: Arc<CqlType>,
        /// The values' type.
        value: Arc<CqlType>,
        /// Whether the map is stored as one cell.
        frozen: bool,
    },
    /// Fields by position. A tuple is always frozen.
    Tuple(Arc<[CqlType]>),
    /// Fields by name.
    Udt {
        /// The definition.
        udt: Arc<UdtType>,
        /// Whether the value is stored as one cell.
        frozen: bool,
    },
    /// A fixed number of elements.
    Vector {
        /// The elements' type.
        element: Arc<CqlType>,
        /// The number of elements.
        dimensions: u32,
    },
    /// A type known only by its Java class.
    Custom(Arc<str>),
}

/// The definition of a user-defined type.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct UdtType {
    /// The keyspace that holds it.
    pub keyspace: Arc<str>,
    /// Its name.
    pub name: Arc<str>,
    /// Its fields, in the order of their values.
    pub fields: Vec<UdtField>,
}

/// A field of a user-defined type.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct UdtField {
    /// The field's name.
    pub name: Arc<str>,
    /// The field's type.
    pub ty: CqlType,
}

/// A type without parameters: its CQL name, its code on the wire and its Java class.
struct Native {
    ty: CqlType,
    name: &'static str,
    code: u16,
    class: &'static str,
}

const fn native(ty: CqlType, name: &'static str, code: u16, class: &'static str) -> Native {
    Native { ty, name, code, class }
}

static NATIVES: [Native; 20] = [
    native(CqlType::Ascii, "ascii", 0x01, "AsciiType"),
    native(CqlType::Bigint, "bigint", 0x02, "LongType"),
    native(CqlType::Blob, "blob", 0x03, "BytesType"),
    native(CqlType::Boolean, "boolean", 0x04, "BooleanType"),
    native(CqlType::Counter, "counter", 0x05, "CounterColumnType"),
    native(CqlType::Decimal, "decimal", 0x06, "DecimalType"),
    native(CqlType::Double, "double", 0x07, "DoubleType"),
    native(CqlType::Float, "float", 0x08, "FloatType"),
    native(CqlType::Int, "int", 0x09, "Int32Type"),
    native(CqlType::Timestamp, "timestamp", 0x0B, "TimestampType"),
    native(CqlType::Uuid, "uuid", 0x0C, "UUIDType"),
    native(CqlType::Text, "text", 0x0D, "UTF8Type"),
    native(CqlType::Varint, "varint", 0x0E, "IntegerType"),
    native(CqlType::Timeuuid, "timeuuid", 0x0F, "TimeUUIDType"),
    native(CqlType::Inet, "inet", 0x10, "InetAddressType"),
    native(CqlType::Date, "date", 0x11, "SimpleDateType"),
    native(CqlType::Time, "time", 0x12, "TimeType"),
    native(CqlType::Smallint, "smallint", 0x13, "ShortType"),
    native(CqlType::Tinyint, "tinyint", 0x14, "ByteType"),
    native(CqlType::Duration, "duration", 0x15, "DurationType"),
];

impl CqlType {
    /// A list that is not frozen.
    pub fn list(element: Self) -> Self {
        Self::List { element: element.into(), frozen: false }
    }

    /// A set that is not frozen.
    pub fn set(element: Self) -> Self {
        Self::Set { element: element.into(), frozen: false }
    }

    /// A map that is not frozen.
    pub fn map(key: Self, value: Self) -> Self {
        Self::Map { key: key.into(), value: value.into(), frozen: false }
    }

    /// A vector.
    pub fn vector(element: Self, dimensions: u32) -> Self {
        Self::Vector { element: element.into(), dimensions }
    }

    /// Every type without parameters.
    pub fn natives() -> impl Iterator<Item = &'static Self> {
        NATIVES.iter().map(|native| &native.ty)
    }

    /// The type without parameters that has this CQL name, in any letter case.
    pub fn from_native_name(name: &str) -> Option<Self> {
        let name = if name.eq_ignore_ascii_case("varchar") { "text" } else { name };
        NATIVES.iter().find(|n| n.name.eq_ignore_ascii_case(name)).map(|n| n.ty.clone())
    }

    /// The CQL name of a type without parameters.
    pub fn native_name(&self) -> Option<&'static str> {
        self.as_native().map(|native| native.name)
    }

    fn as_native(&self) -> Option<&'static Native> {
        NATIVES.iter().find(|native| native.ty == *self)
    }

    /// Whether this is a list, set or map, frozen or not.
    pub fn is_collection(&self) -> bool {
        matches!(self, Self::List { .. } | Self::Set { .. } | Self::Map { .. })
    }

    /// Whether a value is stored as a cell per element: a collection or UDT that is not frozen.
    #[inline]
    pub fn is_multi_cell(&self) -> bool {
        matches!(
            self,
            Self::List { frozen: false, .. }
                | Self::Set { frozen: false, .. }
                | Self::Map { frozen: false, .. }
                | Self::Udt { frozen: false, .. }
        )
    }

    /// This type with its outermost collection or UDT frozen or thawed. Other types stay as they are.
    #[must_use]
    pub fn with_frozen(mut self, value: bool) -> Self {
        if let Self::List { frozen, .. }
        | Self::Set { frozen, .. }
        | Self::Map { frozen, .. }
        | Self::Udt { frozen, .. } = &mut self
        {
            *frozen = value;
        }
        self
    }

    /// The types directly inside this one.
    pub fn children(&self) -> impl Iterator<Item = &Self> {
        (0..).map_while(|index| self.child(index))
    }

    /// The type directly inside this one at `index`: an element, a key then a value, or a field.
    #[inline]
    pub fn child(&self, index: usize) -> Option<&Self> {
        match (self, index) {
            (Self::List { element, .. } | Self::Set { element, .. }, 0)
            | (Self::Vector { element, .. } | Self::Map { key: element, .. }, 0)
            | (Self::Map { value: element, .. }, 1) => Some(element),
            (Self::Tuple(fields), _) => fields.get(index),
            (Self::Udt { udt, .. }, _) => udt.fields.get(index).map(|field| &field.ty),
            _ => None,
        }
    }

    /// Whether `test` holds for this type or any type inside it.
    pub fn contains(&self, test: &impl Fn(&Self) -> bool) -> bool {
        test(self) || self.children().any(|child| child.contains(test))
    }

    /// The size of a value that a vector holds without a length in front.
    ///
    /// `tinyint`, `smallint`, `date` and `time` have one size too, but Cassandra gives them a length.
    #[inline]
    pub fn bare_size(&self) -> Option<usize> {
        match self {
            Self::Boolean => Some(1),
            Self::Int | Self::Float => Some(4),
            Self::Bigint | Self::Double | Self::Timestamp => Some(8),
            Self::Uuid | Self::Timeuuid => Some(16),
            Self::Vector { element, dimensions } => {
                element.bare_size().map(|size| size.saturating_mul(*dimensions as usize))
            }
            _ => None,
        }
    }

    /// The type as `Display` writes it, but with `quote` for the names of user-defined types.
    pub fn display_with(&self, quote: fn(&str) -> Cow<'_, str>) -> impl fmt::Display {
        fmt::from_fn(move |f| self.write(quote, f))
    }

    fn write(&self, quote: fn(&str) -> Cow<'_, str>, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let freezable = self.is_collection() || matches!(self, Self::Udt { .. } | Self::Tuple(_));
        let is_frozen = freezable && !self.is_multi_cell();
        f.write_str(if is_frozen { "frozen<" } else { "" })?;
        let mut generic = |name: &str, end: fmt::Arguments<'_>| {
            f.write_str(name)?;
            for (index, child) in self.children().enumerate() {
                f.write_str(if index == 0 { "" } else { ", " })?;
                child.write(quote, f)?;
            }
            f.write_fmt(end)
        };
        match self {
            Self::List { .. } => generic("list<", format_args!(">")),
            Self::Set { .. } => generic("set<", format_args!(">")),
            Self::Map { .. } => generic("map<", format_args!(">")),
            Self::Tuple(_) => generic("tuple<", format_args!(">")),
            Self::Vector { dimensions, .. } => generic("vector<", format_args!(", {dimensions}>")),
            Self::Udt { udt, .. } => f.write_str(&quote(&udt.name)),
            Self::Custom(class) => f.write_str(&quote_string(class)),
            native => f.write_str(native.native_name().unwrap_or_default()),
        }?;
        f.write_str(if is_frozen { ">" } else { "" })
    }
}

/// The type as `system_schema` writes it.
impl fmt::Display for CqlType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write(quote_identifier, f)
    }
}
