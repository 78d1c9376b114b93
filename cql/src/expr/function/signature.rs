//! The types that functions take and return.

use std::ops::RangeInclusive;
use std::sync::Arc;

use helenus_protocol::CqlType::{self, *};

use super::Function;
use super::table::Entry;
use crate::expr::Outcome;
use crate::expr::number::NUMERIC;
use crate::schema::Table;

/// Parameters, and the type of the result.
type Signature = (Vec<CqlType>, CqlType);
pub(super) type Overloads = &'static [(&'static [CqlType], CqlType)];

/// The overloads of a function.
#[derive(Debug)]
pub(super) enum Signatures {
    Fixed(Overloads),
    /// From each numeric type to itself.
    Numeric,
    /// Between any two numeric types, and these besides.
    Operator(Overloads),
    /// Those for the type in the function's name.
    Named(fn(CqlType) -> Vec<Signature>),
    /// One, made to suit the call.
    Generic(fn(&Site<'_>) -> Outcome<Signature>),
    /// Two float vectors of one size, to a float.
    Vectors,
}

/// What is known of a call before its function is chosen.
pub(crate) struct Site<'a> {
    /// The type in the function's name.
    pub(crate) named: Option<CqlType>,
    /// For a generic function, each argument's type if it has one of its own.
    pub(crate) types: Vec<Option<CqlType>>,
    /// Whether the first argument is a descending column, in which Cassandra sees no collection.
    pub(crate) is_descending: bool,
    pub(crate) receiver: Option<&'a CqlType>,
    pub(crate) table: &'a Table,
}

impl Entry {
    pub(crate) fn is_generic(&self) -> bool {
        matches!(self.signatures, Signatures::Generic(_) | Signatures::Vectors)
    }

    pub(crate) fn takes_vectors(&self) -> bool {
        matches!(self.signatures, Signatures::Vectors)
    }

    /// At least one overload, or what is wrong with the call, as words to follow the function's name.
    pub(crate) fn overloads(&'static self, name: &str, site: &Site<'_>) -> Outcome<Vec<Function>> {
        let listed = |overloads: Overloads| {
            overloads.iter().map(|(takes, gives)| (takes.to_vec(), gives.clone()))
        };
        let signatures: Vec<Signature> = match self.signatures {
            Signatures::Fixed(overloads) => listed(overloads).collect(),
            Signatures::Numeric => {
                NUMERIC.iter().map(|ty| (vec![ty.clone()], ty.clone())).collect()
            }
            Signatures::Operator(others) => {
                let pairs =
                    NUMERIC.iter().flat_map(|left| NUMERIC.iter().map(move |right| (left, right)));
                pairs
                    .map(|(a, b)| (vec![a.clone(), b.clone()], wider(a, b)))
                    .chain(listed(others))
                    .collect()
            }
            Signatures::Named(overloads) => site.named.clone().map(overloads).unwrap_or_default(),
            Signatures::Generic(signature) => vec![signature(site)?],
            Signatures::Vectors => vec![vectors(site)?],
        };
        if name == "cast_as_varchar" {
            return Err("is not defined: cast to text, which is the same type".into());
        } else if signatures.is_empty() {
            return Err("is not defined: no other type converts that way".into());
        }
        let name = Arc::<str>::from(name);
        let function = |(parameters, returns)| Function {
            name: name.clone(),
            parameters,
            returns,
            won_by_receiver: false,
            entry: self,
        };
        Ok(signatures.into_iter().map(function).collect())
    }
}

pub(super) const SHIFTS: Overloads =
    &[(&[Timestamp, Duration], Timestamp), (&[Date, Duration], Date)];
pub(super) const ADDITIONS: Overloads = &[
    (&[Timestamp, Duration], Timestamp),
    (&[Date, Duration], Date),
    (&[Ascii, Ascii], Ascii),
    (&[Ascii, Text], Text),
    (&[Text, Ascii], Text),
    (&[Text, Text], Text),
];
pub(super) const TO_UNIX_TIMESTAMP: Overloads =
    &[(&[Timeuuid], Bigint), (&[Timestamp], Bigint), (&[Date], Bigint)];
pub(super) const FLOOR: Overloads = &[
    (&[Timestamp, Duration], Timestamp),
    (&[Timestamp, Duration, Timestamp], Timestamp),
    (&[Timeuuid, Duration], Timestamp),
    (&[Timeuuid, Duration, Timestamp], Timestamp),
    (&[Date, Duration], Date),
    (&[Date, Duration, Date], Date),
    (&[Time, Duration], Time),
];

/// The type of an operator's result: as wide as both operands, and floating if either is.
fn wider(left: &CqlType, right: &CqlType) -> CqlType {
    let width = |ty: &CqlType| match ty {
        Tinyint => 0,
        Smallint => 1,
        Int | Float => 2,
        Bigint | Counter | Double => 3,
        _ => 4,
    };
    let is_floating = [left, right].iter().any(|ty| matches!(ty, Float | Double | Decimal));
    let types = if is_floating {
        [Float, Float, Float, Double, Decimal]
    } else {
        [Tinyint, Smallint, Int, Bigint, Varint]
    };
    types[width(left).max(width(right))].clone()
}

pub(super) fn casts(to: CqlType) -> Vec<Signature> {
    let can_cast = |from: &&CqlType| match to {
        _ if **from == to => false,
        Ascii | Text => !matches!(from, Blob | Duration | Text),
        Date => matches!(from, Timeuuid | Timestamp),
        Timestamp => matches!(from, Timeuuid | Date),
        _ => to != Counter && NUMERIC.contains(&to) && NUMERIC.contains(from),
    };
    CqlType::natives().filter(can_cast).map(|from| (vec![from.clone()], to.clone())).collect()
}

pub(super) fn from_blob(ty: CqlType) -> Vec<Signature> {
    if ty == Blob { Vec::new() } else { vec![(vec![Blob], ty)] }
}

pub(super) fn to_blob(ty: CqlType) -> Vec<Signature> {
    if ty == Blob { Vec::new() } else { vec![(vec![ty], Blob)] }
}

impl Site<'_> {
    /// The first argument's type, or else `fallback`, if the number of arguments is among `counts`.
    fn first(&self, counts: RangeInclusive<usize>, fallback: Option<&CqlType>) -> Outcome<CqlType> {
        if !counts.contains(&self.types.len()) {
            let counts: Vec<_> = counts.map(|count| count.to_string()).collect();
            return Err(format!(
                "takes {} argument(s), not {}",
                counts.join(" or "),
                self.types.len()
            ));
        }
        let known = self.types[0].as_ref().or(fallback).cloned();
        known.ok_or_else(|| {
            "cannot tell its argument's type; put a hint such as (int) before it".into()
        })
    }

    /// The signature of a function of one collection, for whose type `returns` gives a result if it is `wanted`.
    fn of_collection(
        &self,
        wanted: &str,
        returns: impl Fn(&CqlType) -> Option<CqlType>,
    ) -> Outcome<Signature> {
        let ty = self.first(1..=1, None)?;
        if self.is_descending {
            return Err("cannot take a clustering column in descending order".into());
        }
        let returns = returns(&ty)
            .filter(|_| ty.is_collection())
            .ok_or_else(|| format!("takes {wanted}, not {ty}"))?;
        Ok((vec![ty], returns))
    }
}

pub(super) fn any(site: &Site<'_>) -> Outcome<Signature> {
    site.first(1..=1, None).map(|ty| (vec![ty.clone()], ty))
}

pub(super) fn to_json(site: &Site<'_>) -> Outcome<Signature> {
    Ok((vec![site.first(1..=1, None)?], Text))
}

pub(super) fn from_json(site: &Site<'_>) -> Outcome<Signature> {
    let returns = site
        .receiver
        .ok_or("takes its type from the column that it is compared with or written to")?;
    Ok((vec![Text], returns.clone()))
}

pub(super) fn token(site: &Site<'_>) -> Outcome<Signature> {
    Ok((site.table.partition_key().iter().map(|column| column.ty.clone()).collect(), Bigint))
}

pub(super) fn map_keys(site: &Site<'_>) -> Outcome<Signature> {
    site.of_collection("a map", |ty| {
        ty.child(1).and(ty.child(0)).map(|key| CqlType::set(key.clone()).with_frozen(true))
    })
}

pub(super) fn map_values(site: &Site<'_>) -> Outcome<Signature> {
    site.of_collection("a map", |ty| {
        ty.child(1).map(|value| CqlType::list(value.clone()).with_frozen(true))
    })
}

pub(super) fn collection(site: &Site<'_>) -> Outcome<Signature> {
    site.of_collection("a list, set or map", |_| Some(Int))
}

pub(super) fn elements(site: &Site<'_>) -> Outcome<Signature> {
    site.of_collection("a list or set", element)
}

pub(super) fn numbers(site: &Site<'_>) -> Outcome<Signature> {
    site.of_collection("a list or set of numbers", |ty| {
        element(ty).filter(|element| NUMERIC.contains(element))
    })
}

fn element(ty: &CqlType) -> Option<CqlType> {
    ty.child(0).filter(|_| matches!(ty, List { .. } | Set { .. })).cloned()
}

pub(super) fn replacement(site: &Site<'_>) -> Outcome<Signature> {
    let ty = site.first(2..=2, site.receiver)?;
    Ok((vec![ty.clone(), ty.clone()], ty))
}

pub(super) fn partial_mask(site: &Site<'_>) -> Outcome<Signature> {
    match site.first(3..=4, Some(&Text))? {
        ty @ (Ascii | Text) => Ok(([ty.clone(), Int, Int, Text][..site.types.len()].to_vec(), ty)),
        ty => Err(format!("takes text or ascii, not {ty}")),
    }
}

pub(super) fn hash(site: &Site<'_>) -> Outcome<Signature> {
    Ok(([site.first(1..=2, None)?, Text][..site.types.len()].to_vec(), Blob))
}

fn vectors(site: &Site<'_>) -> Outcome<Signature> {
    let own_or_receiver = |position: usize| site.types.get(position)?.as_ref().or(site.receiver);
    let ty = site.first(2..=2, own_or_receiver(0).or(own_or_receiver(1)))?;
    if !matches!(&ty, Vector { element, .. } if **element == Float)
        || own_or_receiver(1).is_some_and(|it| *it != ty)
    {
        return Err("takes two vectors of floats with the same number of dimensions".into());
    }
    Ok((vec![ty.clone(), ty], Float))
}
