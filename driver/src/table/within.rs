//! Choosing rows of a partition by clustering prefix and range, to read or to delete them.

use std::marker::PhantomData;
use std::ops::{Range, RangeFrom, RangeInclusive, RangeTo, RangeToInclusive};

use super::change::Delete;
use super::clause::{self, Clause, PartitionKey};
use super::definition::Definition;
use super::statement::{Steps, TableQuery, Then, Verb, start};
use super::{Argument, Model};
use crate::bind::parts::Part;
use crate::row::NoRows;

/// The verb `V`, on rows that the clustering columns `Rest` can narrow down.
pub struct Within<V, Rest>(pub(super) PhantomData<fn() -> (V, Rest)>);

/// The clustering column with this number and the Rust type `C`, then the columns `Rest`.
pub struct Next<const COLUMN: usize, C, Rest>(PhantomData<(C, Rest)>);

/// In place of the columns after one that has a range, which can no longer be chosen.
pub enum Sliced {}

/// The columns that a prefix may still go on to.
#[diagnostic::on_unimplemented(
    message = "a prefix cannot follow a range",
    note = "call `prefix` for the first clustering columns, then give a range of the next"
)]
pub trait Open {}

impl Open for () {}

impl<const COLUMN: usize, C, Rest> Open for Next<COLUMN, C, Rest> {}

impl<V, Rest> Clone for Within<V, Rest> {
    fn clone(&self) -> Self {
        Self(PhantomData)
    }
}

impl<V: Verb, Rest> Verb for Within<V, Rest> {
    fn head(table: &Definition) -> String {
        V::head(table)
    }
}

/// A statement that deletes rows which `Rest` can narrow down.
pub type DeleteQuery<T, Rest, S> = TableQuery<T, Within<Delete, Rest>, S, NoRows>;

/// Deletes a partition's rows.
#[inline]
pub fn delete_partition<T: Model, Rest, P: Part>(
    key: P,
) -> DeleteQuery<T, Rest, Then<(), PartitionKey, P>> {
    start(Within(PhantomData)).then(key)
}

/// A statement whose last clause is `K`, with the clustering columns `Rest` still to choose by.
type Narrowed<T, V, Rest, S, K, P, R> = TableQuery<T, Within<V, Rest>, Then<S, K, P>, R>;

/// A statement whose last clause is `K`, a bound on the clustering column `COLUMN`.
type Bounded<T, V, const COLUMN: usize, C, S, K, P, R> =
    Narrowed<T, V, Next<COLUMN, C, Sliced>, S, K, P, R>;

impl<T: Model, V: Verb, const COLUMN: usize, C, Rest, S: Steps, R>
    TableQuery<T, Within<V, Next<COLUMN, C, Rest>>, S, R>
{
    /// Keeps the rows in which the next clustering column has this value. Call it once per column.
    #[inline]
    pub fn prefix<A: Argument<C>>(
        self,
        value: A,
    ) -> Narrowed<T, V, Rest, S, clause::At<COLUMN>, (A,), R>
    where
        Rest: Open,
    {
        self.narrow((value,))
    }

    /// Keeps the rows in which the next clustering column is in a range, such as `from..to`. It
    /// goes from the lesser value to the greater, whatever the clustering order.
    #[inline]
    pub fn range<K: Clause, P: Part>(
        self,
        range: impl Bounds<C, COLUMN, K, P>,
    ) -> Bounded<T, V, COLUMN, C, S, K, P, R> {
        self.narrow(range.into_values())
    }

    /// Keeps the rows in which the next clustering column is greater than a value.
    #[inline]
    pub fn after<A: Argument<C>>(
        self,
        value: A,
    ) -> Bounded<T, V, COLUMN, C, S, clause::After<COLUMN>, (A,), R> {
        self.narrow((value,))
    }

    /// Keeps the rows in which the next clustering column is less than a value.
    #[inline]
    pub fn before<A: Argument<C>>(
        self,
        value: A,
    ) -> Bounded<T, V, COLUMN, C, S, clause::Before<COLUMN>, (A,), R> {
        self.narrow((value,))
    }

    #[inline]
    fn narrow<Left, K: Clause, P: Part>(self, values: P) -> Narrowed<T, V, Left, S, K, P, R> {
        self.then(values).with_verb(|_| Within(PhantomData))
    }
}

/// A range with at least one end, whose ends are [`Argument`]s for a field of type `T`. The other
/// parameters are inferred.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a range of `{T}`",
    label = "expected `a..b`, `a..=b`, `a..`, `..b` or `..=b`"
)]
pub trait Bounds<T, const COLUMN: usize, Clause, Values> {
    #[doc(hidden)]
    fn into_values(self) -> Values;
}

macro_rules! ranges {
    ($($range:ident $clause:ident $values:ty: |$given:ident| $split:expr;)*) => {$(
        #[diagnostic::do_not_recommend]
        impl<T, const COLUMN: usize, A: Argument<T>> Bounds<T, COLUMN, clause::$clause<COLUMN>, $values>
            for $range<A>
        {
            #[inline]
            fn into_values(self) -> $values {
                let $given = self;
                $split
            }
        }
    )*};
}

ranges! {
    Range HalfOpen ((A,), (A,)): |range| ((range.start,), (range.end,));
    RangeInclusive Closed ((A,), (A,)): |range| {
        let (start, end) = range.into_inner();
        ((start,), (end,))
    };
    RangeFrom From (A,): |range| (range.start,);
    RangeTo Before (A,): |range| (range.end,);
    RangeToInclusive Through (A,): |range| (range.end,);
}
