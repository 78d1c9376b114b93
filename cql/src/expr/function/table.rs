//! Every function that CQL has. A new one is a row here and a body in one of the other files.

use helenus_protocol::CqlType::{self, *};

use super::aggregate::Aggregate::{Average, Count, Max, Min, Sum};
use super::signature::{self as takes, Signatures, Signatures::*};
use super::{Notation, aggregate};
#[cfg(feature = "server")]
use super::{arithmetic, collection, convert, digest, mask, math, similarity::similarity, time};
#[cfg(feature = "server")]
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

cfg_select! {
    feature = "server" => {
        type Compute = fn(&super::Arguments<'_>) -> super::Computed;

        macro_rules! run {
            ($body:expr) => { $body };
        }
    }
    // Judging a call takes only its signatures.
    _ => {
        type Compute = ();

        macro_rules! run {
            ($body:expr) => { () };
        }
    }
}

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
    renamed("current_timestamp", Fixed(&[(&[], Timestamp)]), Scalar(run!(time::now)));

#[rustfmt::skip]
static FUNCTIONS: &[Entry] = &[
    infix("+", "_add", takes::ADDITIONS, run!(|a| arithmetic::apply(Arithmetic::Add, a))),
    infix("-", "_substract", takes::SHIFTS, run!(|a| arithmetic::apply(Arithmetic::Subtract, a))),
    infix("*", "_multiply", &[], run!(|a| arithmetic::apply(Arithmetic::Multiply, a))),
    infix("/", "_divide", &[], run!(|a| arithmetic::apply(Arithmetic::Divide, a))),
    infix("%", "_modulo", &[], run!(|a| arithmetic::apply(Arithmetic::Remainder, a))),
    written(Notation::Negation, "_negate", Numeric, Scalar(run!(math::negate))),
    written(Notation::Cast, "cast_as_*", Named(takes::casts), Scalar(run!(convert::cast))),

    new("abs", Numeric, Scalar(run!(math::abs))),
    new("round", Numeric, Scalar(run!(math::round))),
    new("exp", Numeric, Scalar(run!(math::exp))),
    new("log", Numeric, Scalar(run!(math::log))),
    new("log10", Numeric, Scalar(run!(math::log10))),

    new("uuid", Fixed(&[(&[], Uuid)]), Scalar(run!(time::random_uuid))),
    new("now", Fixed(&[(&[], Timeuuid)]), Scalar(run!(time::now))),
    renamed("current_timeuuid", Fixed(&[(&[], Timeuuid)]), Scalar(run!(time::now))),
    CURRENT_TIMESTAMP,
    renamed("current_date", Fixed(&[(&[], Date)]), Scalar(run!(time::now))),
    renamed("current_time", Fixed(&[(&[], Time)]), Scalar(run!(time::now))),
    renamed("min_timeuuid", Fixed(&[(&[Timestamp], Timeuuid)]), Scalar(run!(time::min_timeuuid))),
    renamed("max_timeuuid", Fixed(&[(&[Timestamp], Timeuuid)]), Scalar(run!(time::max_timeuuid))),
    renamed("to_date", Fixed(&[(&[Timeuuid], Date), (&[Timestamp], Date)]), Monotonic(run!(time::convert))),
    renamed("to_timestamp", Fixed(&[(&[Timeuuid], Timestamp), (&[Date], Timestamp)]), Monotonic(run!(time::convert))),
    renamed("to_unix_timestamp", Fixed(takes::TO_UNIX_TIMESTAMP), Monotonic(run!(time::convert))),
    new("floor", Fixed(takes::FLOOR), Monotonic(run!(time::floor))),

    renamed("blob_as_*", Named(takes::from_blob), Scalar(run!(convert::from_blob))),
    renamed("*_as_blob", Named(takes::to_blob), Scalar(run!(convert::to_blob))),
    renamed("to_json", Generic(takes::to_json), Scalar(run!(convert::to_json))),
    renamed("from_json", Generic(takes::from_json), Fallible(run!(convert::from_json))),
    new("token", Generic(takes::token), Scalar(run!(convert::token))),

    new("map_keys", Generic(takes::map_keys), Scalar(run!(|a| collection::map_parts(0, a)))),
    new("map_values", Generic(takes::map_values), Scalar(run!(|a| collection::map_parts(1, a)))),
    new("collection_count", Generic(takes::collection), Scalar(run!(collection::count))),
    new("collection_min", Generic(takes::elements), Scalar(run!(|a| collection::fold(Min, a)))),
    new("collection_max", Generic(takes::elements), Scalar(run!(|a| collection::fold(Max, a)))),
    new("collection_sum", Generic(takes::numbers), Scalar(run!(|a| collection::fold(Sum, a)))),
    new("collection_avg", Generic(takes::numbers), Scalar(run!(|a| collection::fold(Average, a)))),

    new("similarity_cosine", Vectors, Scalar(run!(|a| similarity(Similarity::Cosine, a)))),
    new("similarity_euclidean", Vectors, Scalar(run!(|a| similarity(Similarity::Euclidean, a)))),
    new("similarity_dot_product", Vectors, Scalar(run!(|a| similarity(Similarity::DotProduct, a)))),

    new("mask_null", Generic(takes::any), Scalar(run!(|_| Ok(None)))),
    new("mask_default", Generic(takes::any), Scalar(run!(mask::default))),
    new("mask_replace", Generic(takes::replacement), Scalar(run!(mask::replace))),
    new("mask_inner", Generic(takes::partial_mask), Scalar(run!(|a| mask::partly(true, a)))),
    new("mask_outer", Generic(takes::partial_mask), Scalar(run!(|a| mask::partly(false, a)))),
    new("mask_hash", Generic(takes::hash), Scalar(run!(digest::hash))),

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
