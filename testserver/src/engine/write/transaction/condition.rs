//! Whether a column passes the test of an `IF` clause.

use std::borrow::Cow;

use bytes::Bytes;
use helenus_cql::analyse::write::{ColumnCondition, Part, Test};
use helenus_cql::expr::Value;
use helenus_cql::syntax::Comparison;
use helenus_protocol::value::{Elements, compare, elements, entries};
use helenus_protocol::{CqlType, ServerError, quote_identifier};

use super::Result;
use crate::engine::Context;
use crate::engine::write::values::{fields, number, required, unset};
use crate::storage::{Row, Seconds, path_key};

/// A condition with its values bound.
pub(super) struct BoundCondition<'a> {
    pub(super) condition: &'a ColumnCondition,
    /// The index or key of the element that is tested.
    element: Value,
    /// The condition holds if it does for one of these.
    operands: Vec<Value>,
}

impl<'a> BoundCondition<'a> {
    pub(super) fn new(condition: &'a ColumnCondition, context: &Context<'_>) -> Result<Self> {
        let element = match &condition.part {
            Part::Element(element) => element.eval(context)?,
            Part::Whole | Part::Field(_) => Value::Null,
        };
        let mut operands = match &condition.test {
            Test::Compare(_, value) | Test::Contains(value) | Test::ContainsKey(value) => {
                vec![value.eval(context)?]
            }
            Test::In(values) => {
                values.iter().map(|value| value.eval(context)).collect::<Result<_>>()?
            }
            Test::InList(list) => {
                let list = required(list.eval(context)?, || "the list of an IN condition".into())?;
                let value = |element: Option<&[u8]>| {
                    element.map_or(Value::Null, |bytes| Value::Bytes(list.slice_ref(bytes)))
                };
                Elements::new(&list)
                    .into_iter()
                    .flatten()
                    .map_while(Result::ok)
                    .map(value)
                    .collect()
            }
        };
        if matches!(condition.test, Test::In(_)) {
            operands.retain(|operand| *operand != Value::Unset);
        }
        Ok(Self { condition, element, operands })
    }

    pub(super) fn holds(&self, row: Option<&Row>, now: Seconds) -> Result<bool> {
        let whole;
        let ColumnCondition { column, part, .. } = self.condition;
        let subject =
            if matches!((part, &column.ty), (Part::Element(_), CqlType::Map { frozen: false, .. }))
            {
                let key = path_key(&column.ty, &self.key()?);
                row.and_then(|row| row.collection(column.id)?.get(&key, now))
                    .map(|element| &*element.cell.value)
            } else {
                whole = row.and_then(|row| row.value(column.id, &column.ty, now));
                self.part_of(whole.as_ref().map(Cow::as_ref))?
            };
        for operand in &self.operands {
            if self.passes(subject, operand)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn part_of<'v>(&self, whole: Option<&'v [u8]>) -> Result<Option<&'v [u8]>> {
        Ok(match (&self.condition.part, &self.condition.column.ty) {
            (Part::Whole, _) => whole,
            (Part::Field(position), _) => {
                fields(whole.unwrap_or_default()).nth(*position).flatten()
            }
            (Part::Element(_), CqlType::Map { key: key_type, .. }) => {
                let wanted = self.key()?;
                let mut entries = whole.into_iter().flat_map(entries);
                entries
                    .find(|(key, _)| compare(key_type, key, &wanted).is_eq())
                    .map(|(_, value)| value)
            }
            (Part::Element(_), ty) => {
                let place = || self.place("the list index");
                let index =
                    i32::from_be_bytes(number(&required(self.element.clone(), place)?, place)?);
                if whole.is_none() && !ty.is_multi_cell() {
                    return Ok(None);
                }
                let negative = |_| {
                    ServerError::invalid(format!(
                        "Lists count from 0, so {index} cannot be {}",
                        place()
                    ))
                };
                let index = usize::try_from(index).map_err(negative)?;
                whole.and_then(|list| elements(list).nth(index))
            }
        })
    }

    fn passes(&self, subject: Option<&[u8]>, operand: &Value) -> Result<bool> {
        let ColumnCondition { column, part, ty, test } = self.condition;
        let comparison = match test {
            Test::Compare(comparison, _) => Some(*comparison),
            Test::In(_) | Test::InList(_) => Some(Comparison::Eq),
            Test::Contains(_) | Test::ContainsKey(_) => None,
        };
        // A collection that is not frozen is null when it is empty.
        let empty_is_null = comparison.is_some()
            && matches!(part, Part::Whole)
            && ty.is_collection()
            && column.ty.is_multi_cell();
        let operand = match operand {
            Value::Bytes(bytes) if !(empty_is_null && elements(bytes).next().is_none()) => {
                Some(&**bytes)
            }
            Value::Unset => return Err(unset(&self.place("the operand"))),
            _ => None,
        };
        match (subject, comparison, operand) {
            (_, Some(Comparison::Eq), None) => Ok(subject.is_none()),
            (_, Some(Comparison::Ne), None) => Ok(subject.is_some()),
            (_, _, None) => Err(ServerError::invalid(format!(
                "The condition on {} has null or an empty collection as its operand: only = and != take one",
                quote_identifier(&column.name)
            ))),
            (None, _, Some(_)) => Ok(comparison == Some(Comparison::Ne)),
            (Some(subject), Some(comparison), Some(operand)) => {
                Ok(comparison.holds(compare(ty, subject, operand)))
            }
            (Some(subject), None, Some(operand)) => {
                Ok(contains(ty, subject, operand, matches!(test, Test::ContainsKey(_))))
            }
        }
    }

    /// Cassandra takes an unset key for the empty one.
    fn key(&self) -> Result<Bytes> {
        match &self.element {
            Value::Unset => Ok(Bytes::new()),
            key => required(key.clone(), || self.place("the key")),
        }
    }

    fn place(&self, what: &str) -> String {
        format!("{what} in the condition on {}", quote_identifier(&self.condition.column.name))
    }
}

fn contains(ty: &CqlType, collection: &[u8], wanted: &[u8], among_keys: bool) -> bool {
    let is_wanted = |ty, value| compare(ty, value, wanted).is_eq();
    match ty {
        CqlType::Map { key, .. } if among_keys => {
            entries(collection).any(|entry| is_wanted(key, entry.0))
        }
        CqlType::Map { value, .. } => entries(collection).any(|entry| is_wanted(value, entry.1)),
        _ => ty
            .child(0)
            .is_some_and(|element| elements(collection).any(|value| is_wanted(element, value))),
    }
}
