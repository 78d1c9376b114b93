//! Values whose type is known only at run time.

use std::net::IpAddr;
use std::sync::Arc;

use bigdecimal::BigDecimal;
use helenus_protocol::value::Fields;
use helenus_protocol::{UdtField, UdtType};
use num_bigint::BigInt;
use uuid::Uuid;

use super::impls::{parts, tuple};
use super::types::maybe;
use super::{
    Counter, CqlType, Date, Decode, Duration, Encode, Time, TimeUuid, Timestamp, ValueError,
    ValueType, Written, cell, check, encode_checked, kind, udt,
};

macro_rules! cql_value {
    ($($(#[$doc:meta])* $variant:ident($rust:ty) = $column:pat,)*) => {
        /// Any CQL value. It reads every column, and is checked against its marker when bound.
        #[derive(Clone, Debug, Default, PartialEq)]
        #[non_exhaustive]
        pub enum CqlValue {
            /// No value.
            #[default]
            Null,
            /// A value of no bytes, in a type other than text and blob.
            Empty,
            $($(#[$doc])* $variant($rust),)*
            /// A `list`.
            List(Vec<CqlValue>),
            /// A `set`.
            Set(Vec<CqlValue>),
            /// A `vector`.
            Vector(Vec<CqlValue>),
            /// A `map`.
            Map(Vec<(CqlValue, CqlValue)>),
            /// A `tuple`.
            Tuple(Vec<CqlValue>),
            /// The fields of a user-defined type. Those left out are written as null.
            Udt(Vec<(Arc<str>, CqlValue)>),
        }

        $(impl From<$rust> for CqlValue {
            fn from(value: $rust) -> Self {
                Self::$variant(value)
            }
        })*

        impl Encode for CqlValue {
            #[inline]
            fn encode(&self, ty: &CqlType, out: &mut Vec<u8>) -> Result<Written, ValueError> {
                match self {
                    Self::Null => Ok(Written::Null),
                    Self::Empty => maybe::put_empty(ty),
                    $(Self::$variant(value) => encode_checked(value, ty, out),)*
                    Self::List(items) | Self::Set(items) | Self::Vector(items) => items.encode(ty, out),
                    Self::Map(entries) => {
                        parts::put_entries(entries.iter().map(|(key, value)| (key, value)), ty, out)
                    }
                    Self::Tuple(items) => put_tuple(items, ty, out),
                    Self::Udt(fields) => put_udt(fields, udt::udt(ty)?, out),
                }
            }
        }

        /// Apart from the types with parts, so that their recursion has small stack frames.
        #[inline]
        fn get_native(ty: &CqlType, bytes: &[u8]) -> Result<CqlValue, ValueError> {
            match ty {
                $($column => Decode::decode(ty, bytes).map(CqlValue::$variant),)*
                _ => Err(check::differ(ty)),
            }
        }
    };
}

cql_value! {
    /// A `text`, `varchar` or `ascii`.
    Text(String) = CqlType::Text | CqlType::Ascii,
    /// A `blob`, or the bytes of a custom type.
    Blob(Vec<u8>) = CqlType::Blob | CqlType::Custom(_),
    /// A `boolean`.
    Boolean(bool) = CqlType::Boolean,
    /// A `tinyint`.
    Tinyint(i8) = CqlType::Tinyint,
    /// A `smallint`.
    Smallint(i16) = CqlType::Smallint,
    /// An `int`.
    Int(i32) = CqlType::Int,
    /// A `bigint`.
    Bigint(i64) = CqlType::Bigint,
    /// A `counter`.
    Counter(Counter) = CqlType::Counter,
    /// A `varint`.
    Varint(BigInt) = CqlType::Varint,
    /// A `decimal`.
    Decimal(BigDecimal) = CqlType::Decimal,
    /// A `float`.
    Float(f32) = CqlType::Float,
    /// A `double`.
    Double(f64) = CqlType::Double,
    /// An `inet`.
    Inet(IpAddr) = CqlType::Inet,
    /// A `uuid`.
    Uuid(Uuid) = CqlType::Uuid,
    /// A `timeuuid`.
    TimeUuid(TimeUuid) = CqlType::Timeuuid,
    /// A `timestamp`.
    Timestamp(Timestamp) = CqlType::Timestamp,
    /// A `date`.
    Date(Date) = CqlType::Date,
    /// A `time`.
    Time(Time) = CqlType::Time,
    /// A `duration`.
    Duration(Duration) = CqlType::Duration,
}

impl From<&str> for CqlValue {
    fn from(text: &str) -> Self {
        Self::Text(text.to_owned())
    }
}

impl<T: Into<Self>> From<Option<T>> for CqlValue {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Null, Into::into)
    }
}

impl ValueType for CqlValue {
    type Kind = kind::Any;
}

impl Decode<'_> for CqlValue {
    #[inline]
    fn decode(ty: &CqlType, bytes: &[u8]) -> Result<Self, ValueError> {
        match ty {
            _ if maybe::is_empty(ty, bytes) => Ok(Self::Empty),
            CqlType::List { .. } => Vec::decode(ty, bytes).map(Self::List),
            CqlType::Set { .. } => Vec::decode(ty, bytes).map(Self::Set),
            CqlType::Vector { .. } => Vec::decode(ty, bytes).map(Self::Vector),
            CqlType::Map { .. } => {
                let add = |entries: &mut Vec<_>, key, value| entries.push((key, value));
                parts::get_entries(ty, bytes, Vec::with_capacity, add).map(Self::Map)
            }
            CqlType::Tuple(types) => get_tuple(ty, types.len(), bytes),
            CqlType::Udt { udt, .. } => get_udt(udt, bytes),
            _ => get_native(ty, bytes),
        }
    }

    fn decode_null(_: &CqlType) -> Result<Self, ValueError> {
        Ok(Self::Null)
    }
}

#[inline]
fn put_tuple(items: &[CqlValue], ty: &CqlType, out: &mut Vec<u8>) -> Result<Written, ValueError> {
    if !matches!(ty, CqlType::Tuple(types) if types.len() == items.len()) {
        return Err(check::differ(ty));
    }
    items.iter().enumerate().try_for_each(|(index, item)| tuple::put(item, ty, index, out))?;
    Ok(Written::Bytes)
}

#[inline]
fn get_tuple(ty: &CqlType, length: usize, bytes: &[u8]) -> Result<CqlValue, ValueError> {
    let mut fields = Fields::new(bytes);
    let items = (0..length).map(|index| tuple::take(ty, index, &mut fields));
    let items = items.collect::<Result<_, _>>()?;
    tuple::finish(fields).map(|()| CqlValue::Tuple(items))
}

#[inline]
fn put_udt(
    given: &[(Arc<str>, CqlValue)],
    udt: &UdtType,
    out: &mut Vec<u8>,
) -> Result<Written, ValueError> {
    let mut used = 0;
    for (position, UdtField { name, ty }) in udt.fields.iter().enumerate() {
        let is_named = |(given, _): &&(Arc<str>, CqlValue)| given == name;
        let field = given.get(position).filter(is_named).or_else(|| given.iter().find(is_named));
        used += usize::from(field.is_some());
        cell::put_field(out, |out| field.map(|(_, value)| value).encode(ty, out))
            .map_err(|error| in_field(error, name))?;
    }
    if used == given.len() { Ok(Written::Bytes) } else { Err(unused_field(given, udt)) }
}

#[cold]
fn unused_field(given: &[(Arc<str>, CqlValue)], udt: &UdtType) -> ValueError {
    let names = udt.fields.iter().map(|field| &*field.name);
    match given.iter().find(|(name, _)| names.clone().all(|known| *known != **name)) {
        Some((name, _)) => {
            check::not_among(&format!("`{}` has no field `{name}`", udt.name), name, &mut { names })
        }
        None => ValueError::mismatch("a field is given twice; remove one"),
    }
}

#[inline]
fn get_udt(udt: &UdtType, bytes: &[u8]) -> Result<CqlValue, ValueError> {
    let mut stored = Fields::new(bytes);
    let fields = udt.fields.iter().map(|UdtField { name, ty }| {
        let value = cell::decode(ty, stored.next_or_null().map_err(ValueError::malformed)?);
        Ok((name.clone(), value.map_err(|error| in_field(error, name))?))
    });
    fields.collect::<Result<_, _>>().map(CqlValue::Udt)
}

#[cold]
fn in_field(error: ValueError, name: &str) -> ValueError {
    error.within(format_args!("field `{name}`"))
}
