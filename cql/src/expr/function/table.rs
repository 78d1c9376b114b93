//! Every function that CQL has. A new one is a row here and a body in one of the other files.

use helenus_protocol::CqlType::{self, *};

use super::aggregate::Aggregate::{Average, Count, Max, Min, Sum};
use super::signature::{self as takes, Signatures, Signatures::*};
use super::similarity::similarity;
use super::{
    Arguments, Computed, Notation, aggregate, arithmetic, collection, convert, digest, mask, math,
    time,
};
use crate::schema::Similarity;
use crate::syntax::Arithmetic;

/// A function with all its overloads.
#[derive(Debug)]
pub(crate) struct Entry {
    /// A `*` in it stands for the name of a native type.
    pub(super) name: &'static str,
    /// Whether it is also known without its underscores, as it was before Cassandra 5.0.
    has_old_name: bool,
    pub(super) notation: Notation,
    pub(super) signatures: Signatures,
    pub(super) body: Body,
}

type Compute = fn(&Arguments<'_>) -> Computed;

#[derive(Debug)]
pub(super) enum Body {
    /// Fails as an invalid request.
    Scalar(Compute),
    /// The same, and it keeps the order of its first argument.
    Monotonic(Compute),
    /// Fails as a function failure.
    Fallible(Compute),
    Aggregate(aggregate::Aggregate),
}

use Body::{Aggregate, Fallible, Monotonic, Scalar};

const fn new(name: &'static str, signatures: Signatures, body: Body) -> Entry {
    Entry { name, has_old_name: false, notation: Notation::Call, signatures, body }
}

const fn renamed(name: &'static str, signatures: Signatures, body: Body) -> Entry {
    Entry { has_old_name: true, ..new(name, signatures, body) }
}

const fn written(
    notation: Notation,
    name: &'static str,
    signatures: Signatures,
    body: Body,
) -> Entry {
    Entry { notation, ..new(name, signatures, body) }
}

const fn infix(
    symbol: &'static str,
    name: &'static str,
    others: takes::Overloads,
    body: Compute,
) -> Entry {
    written(Notation::Infix(symbol), name, Operator(others), Fallible(body))
}

pub(super) const CURRENT_TIMESTAMP: Entry =
    renamed("current_timestamp", Fixed(&[(&[], Timestamp)]), Scalar(time::now));

#[rustfmt::skip]
static FUNCTIONS: &[Entry] = &[
    infix("+", "_add", takes::ADDITIONS, |a| arithmetic::apply(Arithmetic::Add, a)),
    infix("-", "_substract", takes::SHIFTS, |a| arithmetic::apply(Arithmetic::Subtract, a)),
    infix("*", "_multiply", &[], |a| arithmetic::apply(Arithmetic::Multiply, a)),
    infix("/", "_divide", &[], |a| arithmetic::apply(Arithmetic::Divide, a)),
    infix("%", "_modulo", &[], |a| arithmetic::apply(Arithmetic::Remainder, a)),
    written(Notation::Negation, "_negate", Numeric, Scalar(math::negate)),
    written(Notation::Cast, "cast_as_*", Named(takes::casts), Scalar(convert::cast)),

    new("abs", Numeric, Scalar(math::abs)),
    new("round", Numeric, Scalar(math::round)),
    new("exp", Numeric, Scalar(math::exp)),
    new("log", Numeric, Scalar(math::log)),
    new("log10", Numeric, Scalar(math::log10)),

    new("uuid", Fixed(&[(&[], Uuid)]), Scalar(time::random_uuid)),
    new("now", Fixed(&[(&[], Timeuuid)]), Scalar(time::now)),
    renamed("current_timeuuid", Fixed(&[(&[], Timeuuid)]), Scalar(time::now)),
    CURRENT_TIMESTAMP,
    renamed("current_date", Fixed(&[(&[], Date)]), Scalar(time::now)),
    renamed("current_time", Fixed(&[(&[], Time)]), Scalar(time::now)),
    renamed("min_timeuuid", Fixed(&[(&[Timestamp], Timeuuid)]), Scalar(time::min_timeuuid)),
    renamed("max_timeuuid", Fixed(&[(&[Timestamp], Timeuuid)]), Scalar(time::max_timeuuid)),
    renamed("to_date", Fixed(&[(&[Timeuuid], Date), (&[Timestamp], Date)]), Monotonic(time::convert)),
    renamed("to_timestamp", Fixed(&[(&[Timeuuid], Timestamp), (&[Date], Timestamp)]), Monotonic(time::convert)),
    renamed("to_unix_timestamp", Fixed(takes::TO_UNIX_TIMESTAMP), Monotonic(time::convert)),
    new("floor", Fixed(takes::FLOOR), Monotonic(time::floor)),

    renamed("blob_as_*", Named(takes::from_blob), Scalar(convert::from_blob)),
    renamed("*_as_blob", Named(takes::to_blob), Scalar(convert::to_blob)),
    renamed("to_json", Generic(takes::to_json), Scalar(convert::to_json)),
    renamed("from_json", Generic(takes::from_json), Fallible(convert::from_json)),
    new("token", Generic(takes::token), Scalar(convert::token)),

    new("map_keys", Generic(takes::map_keys), Scalar(|a| collection::map_parts(0, a))),
    new("map_values", Generic(takes::map_values), Scalar(|a| collection::map_parts(1, a))),
    new("collection_count", Generic(takes::collection), Scalar(collection::count)),
    new("collection_min", Generic(takes::elements), Scalar(|a| collection::fold(Min, a))),
    new("collection_max", Generic(takes::elements), Scalar(|a| collection::fold(Max, a))),
    new("collection_sum", Generic(takes::numbers), Scalar(|a| collection::fold(Sum, a))),
    new("collection_avg", Generic(takes::numbers), Scalar(|a| collection::fold(Average, a))),

    new("similarity_cosine", Vectors, Scalar(|a| similarity(Similarity::Cosine, a))),
    new("similarity_euclidean", Vectors, Scalar(|a| similarity(Similarity::Euclidean, a))),
    new("similarity_dot_product", Vectors, Scalar(|a| similarity(Similarity::DotProduct, a))),

    new("mask_null", Generic(takes::any), Scalar(|_| Ok(None))),
    new("mask_default", Generic(takes::any), Scalar(mask::default)),
    new("mask_replace", Generic(takes::replacement), Scalar(mask::replace)),
    new("mask_inner", Generic(takes::partial_mask), Scalar(|a| mask::partly(true, a))),
    new("mask_outer", Generic(takes::partial_mask), Scalar(|a| mask::partly(false, a))),
    new("mask_hash", Generic(takes::hash), Scalar(digest::hash)),

    written(Notation::Count, "count_rows", Fixed(&[(&[], Bigint)]), Aggregate(Count)),
    new("count", Fixed(&[(&[Blob], Bigint)]), Aggregate(Count)),
    new("min", Generic(takes::any), Aggregate(Min)),
    new("max", Generic(takes::any), Aggregate(Max)),
    new("sum", Numeric, Aggregate(Sum)),
    new("avg", Numeric, Aggregate(Average)),
];

/// The function of this name, with the type that the name holds.
pub(crate) fn find(name: &str) -> Option<(&'static Entry, Option<CqlType>)> {
    // Two old names have capitals, and so work only in quotes.
    let cast = name.strip_prefix("castAs").map(|ty| format!("cast_as_{}", ty.to_lowercase()));
    let name = if name == "countRows" { "count_rows" } else { cast.as_deref().unwrap_or(name) };
    let matches = |pattern: &str| match pattern.split_once('*') {
        None => (pattern == name).then_some(None),
        Some((before, after)) => {
            let ty = name
                .strip_prefix(before)?
                .strip_suffix(after)
                .filter(|ty| !ty.contains(char::is_uppercase))?;
            CqlType::from_native_name(ty).map(Some)
        }
    };
    let by_old_name =
        |entry: &Entry| entry.has_old_name.then(|| matches(&entry.name.replace('_', ""))).flatten();
    let by_name = FUNCTIONS.iter().find_map(|entry| Some((entry, matches(entry.name)?)));
    by_name.or_else(|| FUNCTIONS.iter().find_map(|entry| Some((entry, by_old_name(entry)?))))
}

/// The names that a mistyped one may have meant.
pub(crate) fn names() -> impl Iterator<Item = String> {
    let called = FUNCTIONS.iter().filter(|entry| matches!(entry.notation, Notation::Call));
    called.flat_map(|entry| {
        let types = CqlType::natives().take(if entry.name.contains('*') { usize::MAX } else { 1 });
        types.map(|ty| entry.name.replace('*', &ty.to_string()))
    })
}

/// The name of an operator's function.
pub(crate) fn operator(operator: Arithmetic) -> &'static str {
    let is_it = |entry: &&Entry| matches!(entry.notation, Notation::Infix(symbol) if symbol == operator.symbol());
    FUNCTIONS.iter().find(is_it).map_or("", |entry| entry.name)
}
