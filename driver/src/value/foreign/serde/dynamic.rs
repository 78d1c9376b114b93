//! Serde for `CqlValue`: the data, without its CQL types.

use std::fmt;

use serde::de::{Error, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::value::CqlValue;

/// Big numbers become text so that no digit is lost. A map whose keys have parts, which JSON has no
/// object for, becomes a list of pairs.
impl Serialize for CqlValue {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Null => serializer.serialize_none(),
            Self::Empty => serializer.serialize_str(""),
            Self::Text(text) => serializer.serialize_str(text),
            Self::Blob(bytes) => serializer.serialize_bytes(bytes),
            Self::Boolean(value) => serializer.serialize_bool(*value),
            Self::Tinyint(number) => serializer.serialize_i8(*number),
            Self::Smallint(number) => serializer.serialize_i16(*number),
            Self::Int(number) => serializer.serialize_i32(*number),
            Self::Bigint(number) => serializer.serialize_i64(*number),
            Self::Counter(counter) => counter.serialize(serializer),
            Self::Varint(number) => serializer.collect_str(number),
            Self::Decimal(number) => serializer.collect_str(number),
            Self::Float(number) => serializer.serialize_f32(*number),
            Self::Double(number) => serializer.serialize_f64(*number),
            Self::Inet(address) => serializer.collect_str(address),
            Self::Uuid(id) => serializer.collect_str(id),
            Self::TimeUuid(id) => serializer.collect_str(id),
            Self::Timestamp(time) => time.serialize(serializer),
            Self::Date(date) => date.serialize(serializer),
            Self::Time(time) => time.serialize(serializer),
            Self::Duration(duration) => duration.serialize(serializer),
            Self::List(items) | Self::Set(items) | Self::Vector(items) | Self::Tuple(items) => {
                serializer.collect_seq(items)
            }
            Self::Map(entries) if entries.iter().all(|(key, _)| is_plain(key)) => {
                serializer.collect_map(entries.iter().map(|(key, value)| (key, value)))
            }
            Self::Map(entries) => serializer.collect_seq(entries),
            Self::Udt(fields) => {
                serializer.collect_map(fields.iter().map(|(name, value)| (&**name, value)))
            }
        }
    }
}

fn is_plain(key: &CqlValue) -> bool {
    use CqlValue::{Blob, Double, Duration, Float, List, Map, Null, Set, Tuple, Udt, Vector};

    !matches!(key, Null | Blob(_) | Float(_) | Double(_) | Duration(_))
        && !matches!(key, List(_) | Set(_) | Vector(_) | Tuple(_) | Map(_) | Udt(_))
}

/// Gives the narrowest integer that holds a number, so that it binds to every column wide enough.
impl<'de> Deserialize<'de> for CqlValue {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(AnyValue)
    }
}

struct AnyValue;

impl<'de> Visitor<'de> for AnyValue {
    type Value = CqlValue;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a CQL value")
    }

    fn visit_unit<E: Error>(self) -> Result<CqlValue, E> {
        Ok(CqlValue::Null)
    }

    fn visit_none<E: Error>(self) -> Result<CqlValue, E> {
        Ok(CqlValue::Null)
    }

    fn visit_some<D: Deserializer<'de>>(self, inner: D) -> Result<CqlValue, D::Error> {
        inner.deserialize_any(self)
    }

    fn visit_bool<E: Error>(self, value: bool) -> Result<CqlValue, E> {
        Ok(value.into())
    }

    fn visit_i64<E: Error>(self, number: i64) -> Result<CqlValue, E> {
        let narrow = (number.try_into().map(CqlValue::Tinyint))
            .or_else(|_| number.try_into().map(CqlValue::Smallint))
            .or_else(|_| number.try_into().map(CqlValue::Int));
        Ok(narrow.unwrap_or(CqlValue::Bigint(number)))
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<CqlValue, E> {
        i64::try_from(number).map_or(Ok(CqlValue::Varint(number.into())), |n| self.visit_i64(n))
    }

    fn visit_f32<E: Error>(self, number: f32) -> Result<CqlValue, E> {
        Ok(number.into())
    }

    fn visit_f64<E: Error>(self, number: f64) -> Result<CqlValue, E> {
        Ok(number.into())
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<CqlValue, E> {
        Ok(text.into())
    }

    fn visit_bytes<E: Error>(self, bytes: &[u8]) -> Result<CqlValue, E> {
        Ok(bytes.to_vec().into())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<CqlValue, A::Error> {
        let items = std::iter::from_fn(|| items.next_element().transpose());
        items.collect::<Result<_, _>>().map(CqlValue::List)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<CqlValue, A::Error> {
        let entries = std::iter::from_fn(|| entries.next_entry().transpose());
        entries.collect::<Result<_, _>>().map(CqlValue::Map)
    }
}
