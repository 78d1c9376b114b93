//! Serde for our own value types.

mod dynamic;

use std::fmt::{self, Display};
use std::marker::PhantomData;
use std::str::FromStr;

use serde::de::{self, MapAccess, SeqAccess, Visitor};
use serde::ser::SerializeStruct;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::value::{
    Counter, Date, Duration, Json, MaybeEmpty, MaybeUnset, Time, TimeUuid, Timestamp,
};

/// Reads a type from its text. Where that is a bare number, a number serves too.
struct FromText<T>(&'static str, PhantomData<T>);

impl<T: FromStr<Err: Display>> Visitor<'_> for FromText<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a {}", self.0.to_lowercase())
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<T, E> {
        text.parse().map_err(E::custom)
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<T, E> {
        self.visit_str(&number.to_string())
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<T, E> {
        self.visit_str(&number.to_string())
    }
}

/// Text in formats that people read, and a compact form in the others.
macro_rules! as_text {
    ($($own:ident $hint:ident $compact:ty: $to:expr, $from:expr;)*) => {$(
        impl Serialize for $own {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                let compact: fn(Self) -> $compact = $to;
                match serializer.is_human_readable() {
                    true => serializer.collect_str(self),
                    false => compact(*self).serialize(serializer),
                }
            }
        }

        impl<'de> Deserialize<'de> for $own {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                match deserializer.is_human_readable() {
                    true => deserializer.$hint(FromText(stringify!($own), PhantomData)),
                    false => <$compact>::deserialize(deserializer).and_then($from),
                }
            }
        }
    )*};
}

as_text! {
    Timestamp deserialize_any i64: |own| own.0, |millis| Ok(Self(millis));
    Date deserialize_any i32: |own| own.0, |days| Ok(Self(days));
    Time deserialize_any i64: |own| own.0, |nanos| Ok(Self(nanos));
    TimeUuid deserialize_str [u8; 16]: |own| uuid::Uuid::from(own).into_bytes(),
        |bytes| uuid::Uuid::from_bytes(bytes).try_into().map_err(de::Error::custom);
}

/// The same as the value inside.
macro_rules! transparent {
    ($($own:ident $(<$inner:ident>)?),*) => {$(
        impl<$($inner: Serialize)?> Serialize for $own $(<$inner>)? {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                self.0.serialize(serializer)
            }
        }

        impl<'de, $($inner: Deserialize<'de>)?> Deserialize<'de> for $own $(<$inner>)? {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                Deserialize::deserialize(deserializer).map(Self)
            }
        }
    )*};
}

transparent!(Counter, Json<T>);

/// Unset has no form of its own, and null would turn "leave" into "clear".
impl<T: Serialize> Serialize for MaybeUnset<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Set(value) => serializer.serialize_newtype_struct("MaybeUnset", value),
            Self::Unset => Err(serde::ser::Error::custom(
                "an unset value must be left out; use `skip_serializing_if = \"MaybeUnset::is_unset\"`",
            )),
        }
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for MaybeUnset<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        // Asking for a newtype makes a missing field an error. Asked for an `Option`, serde would
        // answer `None`, and a forgotten `#[serde(default)]` would clear the column.
        struct Present<T>(PhantomData<T>);

        impl<'de, T: Deserialize<'de>> Visitor<'de> for Present<T> {
            type Value = T;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a value")
            }

            fn visit_newtype_struct<D: Deserializer<'de>>(self, inner: D) -> Result<T, D::Error> {
                T::deserialize(inner)
            }
        }

        deserializer.deserialize_newtype_struct("MaybeUnset", Present(PhantomData)).map(Self::Set)
    }
}

/// The same as an `Option`.
impl<T: Serialize> Serialize for MaybeEmpty<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Empty => serializer.serialize_none(),
            Self::Value(value) => serializer.serialize_some(value),
        }
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for MaybeEmpty<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Option::deserialize(deserializer).map(|value| value.map_or(Self::Empty, Self::Value))
    }
}

const PARTS: &[&str] = &["months", "days", "nanoseconds"];

impl Serialize for Duration {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut parts = serializer.serialize_struct("Duration", PARTS.len())?;
        parts.serialize_field("months", &self.months)?;
        parts.serialize_field("days", &self.days)?;
        parts.serialize_field("nanoseconds", &self.nanoseconds)?;
        parts.end()
    }
}

impl<'de> Deserialize<'de> for Duration {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_struct("Duration", PARTS, Parts)
    }
}

struct Parts;

impl<'de> Visitor<'de> for Parts {
    type Value = Duration;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a duration's months, days and nanoseconds")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, parts: A) -> Result<Duration, A::Error> {
        let parts = de::value::SeqAccessDeserializer::new(parts);
        let (months, days, nanoseconds) = Deserialize::deserialize(parts)?;
        Ok(Duration { months, days, nanoseconds })
    }

    fn visit_map<A: MapAccess<'de>>(self, mut parts: A) -> Result<Duration, A::Error> {
        let mut duration = Duration::default();
        while let Some(name) = parts.next_key::<String>()? {
            match name.as_str() {
                "months" => duration.months = parts.next_value()?,
                "days" => duration.days = parts.next_value()?,
                "nanoseconds" => duration.nanoseconds = parts.next_value()?,
                _ => return Err(de::Error::unknown_field(&name, PARTS)),
            }
        }
        Ok(duration)
    }
}
