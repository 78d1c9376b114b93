//! The restrictions that are checked row by row, with their values bound.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::ops::Bound;
use std::sync::Arc;

use bytes::Bytes;
use helenus_protocol::{CqlType, ServerError, value};

use super::Restrictions;
use super::indexes::Question;
use super::keys::{elements, required};
use super::restriction::{Kind, Member, Operand, Restriction};
use super::tokens::resolve;
use crate::expr::{Environment, Value};
use crate::schema::{Column, Index, IndexKind};

/// The conditions that a row must meet beyond lying in a chosen partition and slice.
pub type Filter<'a> = Vec<Condition<'a>>;

/// A test of one column.
#[derive(Clone, Debug)]
pub struct Condition<'a> {
    /// The column.
    pub column: &'a Column,
    /// What its value must satisfy.
    pub test: Test,
    /// The index that answers the test, by its own idea of equality and order.
    pub index: Option<&'a Arc<Index>>,
}

/// What a condition asks of a value.
#[derive(Clone, Debug)]
pub enum Test {
    /// `= value`.
    Equal(Bytes),
    /// `IN (..)`, with the values in order.
    In(Vec<Bytes>),
    /// A lower and an upper bound.
    Range(Bound<Bytes>, Bound<Bytes>),
    /// `CONTAINS value`.
    Contains(Bytes),
    /// `CONTAINS KEY key`.
    ContainsKey(Bytes),
    /// `column[key] = value`.
    Entry(Bytes, Bytes),
}

impl Restrictions {
    /// The conditions that the keys and slices leave open.
    pub fn filter(&self, env: &dyn Environment) -> Result<Filter<'_>, ServerError> {
        let mut filter = Filter::new();
        for restriction in &self.filtered {
            for (column, test) in restriction.tests(env)? {
                // A secondary index is searched for one value only.
                let is_spent = |index: &Index| {
                    index.kind == IndexKind::Secondary
                        && filter.iter().any(|done| done.index.is_some())
                };
                let index =
                    test.question().and_then(|question| self.index_use.answering(column, question));
                let index = index.filter(|index| !is_spent(index));
                filter.push(Condition { column, test, index });
            }
        }
        Ok(filter)
    }

    /// Whether a row of a view's base table belongs in the view, given its sort key and its columns' values.
    pub fn admits<'a>(
        &self,
        env: &dyn Environment,
        clustering: &[u8],
        value: impl Fn(&Column) -> Option<Cow<'a, [u8]>>,
    ) -> Result<bool, ServerError> {
        Ok(self
            .filter(env)?
            .iter()
            .all(|condition| condition.holds(value(condition.column).as_deref()))
            && self.slices(env)?.iter().any(|slice| slice.contains(clustering)))
    }
}

impl Restriction {
    fn tests(&self, env: &dyn Environment) -> Result<Vec<(&Column, Test)>, ServerError> {
        let column = self.first();
        let refuse = |operator: &str| {
            Err(ServerError::invalid(format!(
                "A multi-column {operator} on {} cannot be used for filtering; restrict the columns before it by =, \
                 or test each column by itself",
                self.subject()
            )))
        };
        let test = match &self.kind {
            Kind::Equal(operand) => {
                return Ok(self
                    .columns
                    .iter()
                    .zip(operand.values(&self.columns, env)?.into_iter().map(Test::Equal))
                    .collect());
            }
            Kind::Contains(members) => {
                return members
                    .iter()
                    .map(|member| Ok((column, member.test(column, env)?)))
                    .collect();
            }
            Kind::Range(..) if self.is_tuple => return refuse("range"),
            Kind::In(_) | Kind::InList(_) if self.columns.len() > 1 => return refuse("IN"),
            Kind::Range(lower, upper) => {
                let value = |operand: &Operand| Ok(operand.values(&self.columns, env)?.remove(0));
                Test::Range(resolve(lower, value)?, resolve(upper, value)?)
            }
            Kind::In(_) | Kind::InList(_) => {
                let mut values = self.listed(env)?;
                values.sort_by(|a, b| value::compare(&column.ty, a, b));
                Test::In(values)
            }
        };
        Ok(vec![(column, test)])
    }

    /// The values of an `IN` on one column. In a filter a null among them is no error; it matches nothing.
    fn listed(&self, env: &dyn Environment) -> Result<Vec<Bytes>, ServerError> {
        let operands = match &self.kind {
            Kind::In(operands) => operands,
            Kind::InList(list) if !self.is_tuple => {
                return Ok(elements(list, self.first(), env)?.into_iter().flatten().collect());
            }
            _ => return Ok(self.choices(env)?.into_iter().flatten().collect()),
        };
        let mut values = Vec::new();
        for operand in operands {
            match operand {
                Operand::Terms(terms) => {
                    if let Value::Bytes(bytes) = terms[0].eval(env)? {
                        values.push(bytes);
                    }
                }
                Operand::Tuple(_) => values.extend(operand.values(&self.columns, env)?),
            }
        }
        Ok(values)
    }
}

impl Member {
    fn test(&self, column: &Column, env: &dyn Environment) -> Result<Test, ServerError> {
        let bound = |term| required(term, column, env);
        Ok(match self {
            Self::Value(value) => Test::Contains(bound(value)?),
            Self::Key(key) => Test::ContainsKey(bound(key)?),
            Self::Entry(key, value) => Test::Entry(bound(key)?, bound(value)?),
        })
    }
}

impl Test {
    fn question(&self) -> Option<Question> {
        match self {
            Self::Equal(_) => Some(Question::Equal),
            Self::In(_) => None,
            Self::Range(..) => Some(Question::Range),
            Self::Contains(_) => Some(Question::Value),
            Self::ContainsKey(_) => Some(Question::Key),
            Self::Entry(..) => Some(Question::Entry),
        }
    }
}

impl Condition<'_> {
    /// Whether the column's value passes, judged without the index. A null never does.
    pub fn holds(&self, found: Option<&[u8]>) -> bool {
        let (Some(found), ty) = (found, &self.column.ty) else { return false };
        let order = |other: &Bytes| value::compare(ty, found, other);
        match &self.test {
            Test::Equal(wanted) => order(wanted).is_eq(),
            Test::In(wanted) => wanted.binary_search_by(|wanted| order(wanted).reverse()).is_ok(),
            Test::Range(lower, upper) => {
                let within = |bound: &Bound<Bytes>, side| match bound {
                    Bound::Included(limit) => order(limit) != Ordering::reverse(side),
                    Bound::Excluded(limit) => order(limit) == side,
                    Bound::Unbounded => true,
                };
                within(lower, Ordering::Greater) && within(upper, Ordering::Less)
            }
            Test::Contains(wanted) => has_member(ty, found, None, Some(wanted)),
            Test::ContainsKey(key) => has_member(ty, found, Some(key), None),
            Test::Entry(key, wanted) => has_member(ty, found, Some(key), Some(wanted)),
        }
    }
}

/// Whether a collection has an element or entry with this key and this value, where each is given.
fn has_member(ty: &CqlType, collection: &[u8], key: Option<&[u8]>, wanted: Option<&[u8]>) -> bool {
    // In a frozen collection Cassandra looks for the very bytes, so that 1.0 is not 1.00 there.
    let matches = |element: &CqlType, found: &[u8]| {
        wanted.is_none_or(|wanted| {
            found == wanted || ty.is_multi_cell() && value::compare(element, found, wanted).is_eq()
        })
    };
    match ty {
        CqlType::List { element, .. } | CqlType::Set { element, .. } => {
            value::elements(collection).any(|found| matches(element, found))
        }
        CqlType::Map { key: key_type, value: value_type, .. } => {
            value::entries(collection).any(|(found_key, found)| {
                key.is_none_or(|key| value::compare(key_type, found_key, key).is_eq())
                    && matches(value_type, found)
            })
        }
        _ => false,
    }
}
