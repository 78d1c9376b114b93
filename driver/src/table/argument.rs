//! What may be passed for a field: its own type, or something that stands for it without a copy.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use crate::value::{Encode, MaybeUnset};

/// A value for a field of type `T`: a `T` or a reference to one, `&str` for a `String`, a slice for
/// a `Vec`, the value inside an `Option`, or a [`MaybeUnset`] to leave the column as it is.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a value for a field of type `{T}`",
    label = "expected `{T}` or a reference to it"
)]
pub trait Argument<T>: Encode {}

macro_rules! impls {
    ($trait:ident: $(<$($generic:ident $(: $bound:path)?),*> $(const $length:ident)? [$($target:ty),+] for $given:ty;)*) => {$(
        #[diagnostic::do_not_recommend]
        impl<$($generic $(: $bound)?,)* $(const $length: usize)?> $trait<$($target),+> for $given {}
    )*};
}

impls! { Argument:
    <T: Encode> [T] for T;
    <T: Encode> [T] for &T;
    <T: Encode> [Option<T>] for T;
    <T: Encode> [Option<T>] for &T;
    <T: Encode> [T] for MaybeUnset<T>;
    <T: Encode> [T] for &MaybeUnset<T>;
    <T: Encode> [Vec<T>] for &[T];
    <T: Encode> [Option<Vec<T>>] for &[T];
    <T: Encode> const N [[T; N]] for &[T];
    <T: Encode> const N [[T; N]] for &Vec<T>;
    <> [String] for &str;
    <> [Option<String>] for &str;
    <> [Vec<u8>] for &[u8];
    <> [Option<Vec<u8>>] for &[u8];
}

/// Elements of type `T` to add to or remove from a collection: an array, a slice, a `Vec` or a set
/// of [`Argument`]s, or a reference to one.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a collection of `{T}`",
    label = "expected an array, a slice, a `Vec` or a set; one element is `[element]`"
)]
pub trait Items<T>: Encode {}

impls! { Items:
    <T, A: Argument<T>> const N [T] for [A; N];
    <T, A: Argument<T>> [T] for &[A];
    <T, A: Argument<T>> [T] for Vec<A>;
    <T, A: Argument<T>> [T] for BTreeSet<A>;
    <T, A: Argument<T>, S> [T] for HashSet<A, S>;
    <T, I: Items<T>> [T] for &I;
}

/// Entries to put in a map: a map of [`Argument`]s, or a reference to one.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a map from `{K}` to `{V}`",
    label = "expected a `HashMap` or a `BTreeMap`"
)]
pub trait Entries<K, V>: Encode {}

impls! { Entries:
    <K, V, A: Argument<K>, B: Argument<V>> [K, V] for BTreeMap<A, B>;
    <K, V, A: Argument<K>, B: Argument<V>, S> [K, V] for HashMap<A, B, S>;
    <K, V, E: Entries<K, V>> [K, V] for &E;
}
