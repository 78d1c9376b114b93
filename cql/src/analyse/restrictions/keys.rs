//! Resolving `=` and `IN` into the partitions and rows that they name.

use bytes::Bytes;
use helenus_protocol::value::{Elements, Fields};
use helenus_protocol::{ServerError, Token, write_partition_key};
use smallvec::{SmallVec, smallvec};

use super::restriction::{Kind, Operand, Restriction};
use super::{Restrictions, append_clustering, missing_value};
use crate::expr::{Environment, Expr, Value};
use crate::schema::{Column, column_names};

/// The most keys that the `IN` lists on one key may multiply out to.
pub const MAX_COMBINATIONS: usize = 100_000;

/// The most bytes that the values of those keys may come to.
const MAX_COMBINED_BYTES: usize = 64 << 20;

/// The values of consecutive key columns.
pub type KeyValues = SmallVec<[Bytes; 2]>;

type Combinations = SmallVec<[KeyValues; 1]>;

impl Restrictions {
    /// The partition keys that the clause names, in the order of their values and each once.
    ///
    /// It is for a clause that is no [scan](Self::is_scan). The keys' lengths are left to the caller to check.
    pub fn partition_keys(
        &self,
        env: &dyn Environment,
    ) -> Result<SmallVec<[KeyValues; 1]>, ServerError> {
        let mut keys = combinations(&self.partition, env)?;
        if let Some(allowed) = self.token_filter(env)? {
            keys.retain(|parts| {
                let mut key = Vec::new();
                write_partition_key(&*parts, &mut key);
                allowed(Token::of(&key))
            });
        }
        Ok(keys)
    }

    /// The rows that the clause names, in clustering order and each once.
    ///
    /// It is for a clause that [has all clustering columns](Self::has_all_clustering), or none.
    pub fn clusterings(
        &self,
        env: &dyn Environment,
    ) -> Result<SmallVec<[KeyValues; 1]>, ServerError> {
        let rows = combinations(&self.clustering, env)?;
        match self.clustering.last() {
            Some(last) if rows.iter().any(|row| row.len() < self.clustering_length) => {
                Err(short_tuple(last))
            }
            _ => Ok(rows),
        }
    }
}

/// Refuses a few long values that `IN` lists would copy too often.
pub(super) fn check_bytes(
    keys: &[KeyValues],
    copies: usize,
    more_in_each: usize,
) -> Result<(), ServerError> {
    let bytes = keys
        .iter()
        .flatten()
        .map(Bytes::len)
        .sum::<usize>()
        .saturating_add(keys.len().saturating_mul(more_in_each));
    if keys.len() > 1 && bytes.saturating_mul(copies) > MAX_COMBINED_BYTES {
        let limit = MAX_COMBINED_BYTES >> 20;
        return Err(ServerError::invalid(format!(
            "The keys that the IN lists name come to more than {limit} MiB; split the statement"
        )));
    }
    Ok(())
}

/// Every combination of the values that the restrictions list, sorted and each once.
pub(super) fn combinations(
    restrictions: &[Restriction],
    env: &dyn Environment,
) -> Result<Combinations, ServerError> {
    let mut combinations: Combinations = smallvec![KeyValues::new()];
    for (at, restriction) in restrictions.iter().enumerate() {
        if let (Kind::Equal(Operand::Terms(terms)), [only]) =
            (&restriction.kind, &mut combinations[..])
        {
            for (term, column) in terms.iter().zip(&restriction.columns) {
                only.push(required(term, column, env)?);
            }
            continue;
        }
        let choices = restriction.choices(env)?;
        if at + 1 < restrictions.len()
            && choices.iter().any(|choice| choice.len() < restriction.columns.len())
        {
            return Err(short_tuple(restriction));
        }
        if combinations.len().saturating_mul(choices.len()) > MAX_COMBINATIONS {
            return Err(ServerError::invalid(format!(
                "The IN lists up to {} name more than {MAX_COMBINATIONS} keys; split the statement",
                restriction.subject()
            )));
        }
        let extend =
            |start: &KeyValues, choice: &KeyValues| start.iter().chain(choice).cloned().collect();
        combinations = combinations
            .iter()
            .flat_map(|start| choices.iter().map(move |choice| extend(start, choice)))
            .collect();
        if combinations.is_empty() {
            break;
        }
    }
    check_bytes(&combinations, 1, 0)?;
    Ok(combinations)
}

impl Restriction {
    /// The values of an `=` or an `IN`, sorted and each once.
    pub(super) fn choices(&self, env: &dyn Environment) -> Result<Vec<KeyValues>, ServerError> {
        let choices = match &self.kind {
            Kind::Equal(operand) => return Ok(vec![operand.values(&self.columns, env)?]),
            Kind::In(operands) => {
                operands.iter().map(|operand| operand.values(&self.columns, env)).collect()
            }
            Kind::InList(list) => {
                let split = |element| match element {
                    Some(tuple) if self.is_tuple => fields(&tuple, &self.columns),
                    Some(value) => Ok(smallvec![value]),
                    None => Err(missing_value(self.first(), "null")),
                };
                elements(list, self.first(), env)?.into_iter().map(split).collect()
            }
            Kind::Range(..) | Kind::Contains(_) => Ok(Vec::new()),
        };
        let mut sorted: Vec<_> =
            choices?.into_iter().map(|choice| (sort_key(&self.columns, &choice), choice)).collect();
        sorted.sort_by(|a, b| a.0.cmp(&b.0));
        sorted.dedup_by(|a, b| a.0 == b.0);
        Ok(sorted.into_iter().map(|(_, choice)| choice).collect())
    }
}

impl Operand {
    /// A value for each of the leading columns: a bound tuple may stop short.
    pub(super) fn values(
        &self,
        columns: &[Column],
        env: &dyn Environment,
    ) -> Result<KeyValues, ServerError> {
        match self {
            Self::Terms(terms) => terms
                .iter()
                .zip(columns)
                .map(|(term, column)| required(term, column, env))
                .collect(),
            Self::Tuple(tuple) => fields(&required(tuple, &columns[0], env)?, columns),
        }
    }
}

/// A term's value, which must be neither null nor unset.
pub(super) fn required(
    term: &Expr,
    column: &Column,
    env: &dyn Environment,
) -> Result<Bytes, ServerError> {
    match term.eval(env)? {
        Value::Bytes(bytes) => Ok(bytes),
        Value::Null => Err(missing_value(column, "null")),
        Value::Unset => Err(missing_value(column, "unset")),
    }
}

/// The elements of the list bound to `IN ?`.
pub(super) fn elements(
    list: &Expr,
    column: &Column,
    env: &dyn Environment,
) -> Result<Vec<Option<Bytes>>, ServerError> {
    let list = required(list, column, env)?;
    let elements = Elements::new(&list).into_iter().flatten().flatten();
    Ok(elements.map(|element| element.map(|element| list.slice_ref(element))).collect())
}

fn fields(tuple: &Bytes, columns: &[Column]) -> Result<KeyValues, ServerError> {
    let fields = Fields::new(tuple).flatten().zip(columns);
    fields
        .map(|(field, column)| {
            Ok(tuple.slice_ref(field.ok_or_else(|| missing_value(column, "null"))?))
        })
        .collect()
}

fn sort_key(columns: &[Column], values: &[Bytes]) -> Vec<u8> {
    let mut key = Vec::new();
    for (column, value) in columns.iter().zip(values) {
        append_clustering(column, value, &mut key);
    }
    key
}

fn short_tuple(restriction: &Restriction) -> ServerError {
    ServerError::invalid(format!(
        "The tuple bound to ({}) has too few values",
        column_names(&restriction.columns)
    ))
}
