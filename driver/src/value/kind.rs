//! The families of CQL types, as Rust types: what [`ValueType::Kind`](super::ValueType::Kind) names.
//!
//! One table here says which CQL types each kind is written to and read from. The checks at run
//! time, the checks of `cql!` and the DDL of `derive(Table)` all follow from it.

use std::marker::PhantomData;

use super::shape::{AsUdt, Fields, Shape};
use super::{CqlType, for_each_tuple};

/// A family of CQL types. Only the types of this module, and tuples of them, are kinds.
pub trait Kind {
    #[doc(hidden)]
    const SHAPE: &'static Shape;
}

/// Holds when a value of this kind can be written to a column of kind `Column`.
#[doc(hidden)]
pub trait Fits<Column> {}

macro_rules! natives {
    ($($kind:ident $cql:literal writes [$($to:ident),*] reads [$($from:ident),*];)*) => {
        $(
            #[doc = concat!("The kind of a CQL `", $cql, "`.")]
            pub enum $kind {}

            impl Kind for $kind {
                const SHAPE: &'static Shape = &Shape::Native(Native::$kind);
            }

            impl Fits<$kind> for $kind {}
            $(impl Fits<$to> for $kind {})*
        )*

        /// A kind without parts, as a value.
        #[doc(hidden)]
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Native {
            $($kind),*
        }

        impl Native {
            pub(crate) const fn cql(self) -> &'static str {
                match self { $(Self::$kind => $cql),* }
            }

            pub(crate) const fn size(self) -> Option<u8> {
                match self {
                    Self::Boolean | Self::Tinyint => Some(1),
                    Self::Smallint => Some(2),
                    Self::Int | Self::Float | Self::Date => Some(4),
                    Self::Bigint | Self::Counter | Self::Double | Self::Timestamp | Self::Time => Some(8),
                    Self::Uuid | Self::Timeuuid => Some(16),
                    _ => None,
                }
            }

            pub(crate) const fn writes(self, column: Self) -> bool {
                matches!((self, column), $((Self::$kind, Self::$kind $(| Self::$to)*))|*)
            }

            pub(crate) const fn reads(self, column: Self) -> bool {
                matches!((self, column), $((Self::$kind, Self::$kind $(| Self::$from)*))|*)
            }
        }
    };
}

natives! {
    Ascii "ascii" writes [Text] reads [];
    Text "text" writes [Ascii] reads [Ascii];
    Blob "blob"
        writes [Custom, Point, LineString, Polygon] reads [Custom, Point, LineString, Polygon];
    Boolean "boolean" writes [] reads [];
    Tinyint "tinyint" writes [Smallint, Int, Bigint, Counter, Varint] reads [];
    Smallint "smallint" writes [Int, Bigint, Counter, Varint] reads [Tinyint];
    Int "int" writes [Bigint, Counter, Varint] reads [Tinyint, Smallint];
    Bigint "bigint" writes [Counter, Varint] reads [Tinyint, Smallint, Int, Counter];
    Counter "counter" writes [Bigint] reads [Bigint];
    Varint "varint" writes [] reads [Tinyint, Smallint, Int, Bigint, Counter];
    Decimal "decimal" writes [] reads [];
    Float "float" writes [] reads [];
    Double "double" writes [] reads [];
    Inet "inet" writes [] reads [];
    Uuid "uuid" writes [Timeuuid] reads [Timeuuid];
    Timeuuid "timeuuid" writes [Uuid] reads [];
    Timestamp "timestamp" writes [] reads [];
    Date "date" writes [] reads [];
    Time "time" writes [] reads [];
    Duration "duration" writes [] reads [];
    Point "'PointType'" writes [] reads [];
    LineString "'LineStringType'" writes [] reads [];
    Polygon "'PolygonType'" writes [] reads [];
    Custom "custom type" writes [] reads [];
}

impl Native {
    /// The kind of a CQL type without parts.
    pub(crate) fn of(ty: &CqlType) -> Option<Self> {
        Some(match ty {
            CqlType::Ascii => Self::Ascii,
            CqlType::Text => Self::Text,
            CqlType::Blob => Self::Blob,
            CqlType::Boolean => Self::Boolean,
            CqlType::Tinyint => Self::Tinyint,
            CqlType::Smallint => Self::Smallint,
            CqlType::Int => Self::Int,
            CqlType::Bigint => Self::Bigint,
            CqlType::Counter => Self::Counter,
            CqlType::Varint => Self::Varint,
            CqlType::Decimal => Self::Decimal,
            CqlType::Float => Self::Float,
            CqlType::Double => Self::Double,
            CqlType::Inet => Self::Inet,
            CqlType::Uuid => Self::Uuid,
            CqlType::Timeuuid => Self::Timeuuid,
            CqlType::Timestamp => Self::Timestamp,
            CqlType::Date => Self::Date,
            CqlType::Time => Self::Time,
            CqlType::Duration => Self::Duration,
            CqlType::Custom(_) => match helenus_cql::rust::geometry(ty) {
                Some("Point") => Self::Point,
                Some("LineString") => Self::LineString,
                Some("Polygon") => Self::Polygon,
                _ => Self::Custom,
            },
            _ => return None,
        })
    }
}

/// Fits every CQL type, so the value must check the type that it meets.
pub enum Any {}

/// A sequence of any length: by default a `list`, and also a `set` or a `vector`.
pub struct List<Element>(PhantomData<Element>);

/// A `set`. It is written to a `list` too, which is what `IN ?` takes.
pub struct Set<Element>(PhantomData<Element>);

/// A `vector` of `N` elements. It is written to a `list` or a `set` too.
pub struct Vector<Element, const N: usize>(PhantomData<Element>);

/// A `map`.
pub struct Map<Key, Value>(PhantomData<(Key, Value)>);

/// The user-defined type of `Struct`, which derives `Udt`.
pub struct Udt<Struct>(PhantomData<Struct>);

impl Kind for Any {
    const SHAPE: &'static Shape = &Shape::Any;
}

impl<E: Kind> Kind for List<E> {
    const SHAPE: &'static Shape = &Shape::List(E::SHAPE);
}

impl<E: Kind> Kind for Set<E> {
    const SHAPE: &'static Shape = &Shape::Set(E::SHAPE);
}

impl<E: Kind, const N: usize> Kind for Vector<E, N> {
    const SHAPE: &'static Shape = &Shape::Vector(E::SHAPE, N);
}

impl<K: Kind, V: Kind> Kind for Map<K, V> {
    const SHAPE: &'static Shape = &Shape::Map(K::SHAPE, V::SHAPE);
}

impl<S: Fields<AsUdt>> Kind for Udt<S> {
    const SHAPE: &'static Shape = &Shape::Udt(S::RECORD);
}

macro_rules! tuple {
    ($($index:tt $element:ident $column:ident)+) => {
        impl<$($element: Kind),+> Kind for ($($element,)+) {
            const SHAPE: &'static Shape = &Shape::Tuple(&[$($element::SHAPE),+]);
        }

        impl<$($column, $element: Fits<$column>),+> Fits<($($column,)+)> for ($($element,)+) {}
    };
}

for_each_tuple!(tuple);

impl<C> Fits<C> for Any {}
impl<C, E: Fits<C>> Fits<List<C>> for List<E> {}
impl<C, E: Fits<C>> Fits<Set<C>> for List<E> {}
impl<C, E: Fits<C>, const N: usize> Fits<Vector<C, N>> for List<E> {}
impl<C, E: Fits<C>> Fits<List<C>> for Set<E> {}
impl<C, E: Fits<C>> Fits<Set<C>> for Set<E> {}
impl<C, E: Fits<C>, const N: usize> Fits<List<C>> for Vector<E, N> {}
impl<C, E: Fits<C>, const N: usize> Fits<Set<C>> for Vector<E, N> {}
impl<C, E: Fits<C>, const N: usize> Fits<Vector<C, N>> for Vector<E, N> {}
impl<C, D, K: Fits<C>, V: Fits<D>> Fits<Map<C, D>> for Map<K, V> {}
