//! `count`, `min`, `max`, `sum` and `avg`.

use std::cmp::Ordering;

use bytes::Bytes;
use helenus_protocol::CqlType;
use helenus_protocol::value::compare;
use num_bigint::BigInt;

use super::{Computed, computed};
use crate::expr::Outcome;
use crate::expr::number::RoundingMode::HalfEven;
use crate::expr::number::{Decimal, Number};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Aggregate {
    Count,
    Min,
    Max,
    Sum,
    Average,
}

/// An aggregate of the values so far.
#[derive(Clone, Debug)]
pub(crate) struct Accumulator {
    is_average: bool,
    ty: CqlType,
    count: i64,
    state: State,
}

#[derive(Clone, Debug)]
enum State {
    Count,
    /// The value that stands in this order to all the others.
    Extreme(Ordering, Option<Bytes>),
    Integer(BigInt),
    Floating(FloatingSum),
    /// The sum, or the average so far.
    Decimal(Decimal),
}

impl Accumulator {
    /// For a result of type `ty`, which but for a count is the type of the values too.
    pub(crate) fn new(aggregate: Aggregate, ty: CqlType) -> Self {
        let state = match (aggregate, &ty) {
            (Aggregate::Count, _) => State::Count,
            (Aggregate::Min, _) => State::Extreme(Ordering::Less, None),
            (Aggregate::Max, _) => State::Extreme(Ordering::Greater, None),
            (_, CqlType::Float | CqlType::Double) => State::Floating(FloatingSum::default()),
            (_, CqlType::Decimal) => State::Decimal(Decimal::default()),
            _ => State::Integer(BigInt::ZERO),
        };
        Self { is_average: aggregate == Aggregate::Average, ty, count: 0, state }
    }

    /// Takes in a value that is not null.
    pub(crate) fn add(&mut self, bytes: Bytes) -> Outcome<()> {
        match &mut self.state {
            State::Count => self.count += 1,
            State::Extreme(order, best) => {
                if best.as_ref().is_none_or(|best| compare(&self.ty, &bytes, best) == *order) {
                    *best = Some(bytes);
                }
            }
            _ => {
                return Number::read(&self.ty, &bytes)?
                    .map_or(Ok(()), |number| self.add_number(&number));
            }
        }
        Ok(())
    }

    fn add_number(&mut self, number: &Number) -> Outcome<()> {
        self.count += 1;
        match &mut self.state {
            State::Integer(sum) => *sum += number.varint()?,
            State::Floating(sum) => sum.add(number.double(), self.is_average)?,
            // Cassandra keeps a running average, rounded at each step to the scale of the values.
            State::Decimal(average) if self.is_average => {
                *average = average.add_exactly(&share(
                    &number.decimal()?.add_exactly(&average.negated())?,
                    self.count,
                )?)?;
            }
            State::Decimal(sum) => *sum = sum.add_exactly(&number.decimal()?)?,
            State::Count | State::Extreme(..) => {}
        }
        Ok(())
    }

    pub(crate) fn finish(self) -> Computed {
        let divisor = if self.is_average { self.count.max(1) } else { 1 };
        let number = match self.state {
            State::Count => return computed(self.count.to_be_bytes()),
            State::Extreme(_, best) => return Ok(best),
            State::Integer(sum) => Number::Varint(sum / divisor),
            State::Decimal(result) => Number::Decimal(result),
            State::Floating(FloatingSum { exact: Some(sum), .. }) => {
                Number::Double(Number::Decimal(share(&sum, divisor)?).double())
            }
            State::Floating(sum) => Number::Double(sum.total() / divisor as f64),
        };
        number.write(&self.ty).map(Some)
    }
}

fn share(total: &Decimal, count: i64) -> Outcome<Decimal> {
    total.divide_at(&Decimal::new(count, 0), total.scale, HalfEven)
}

/// Kahan's compensated sum, with the very roundings of Cassandra's.
#[derive(Clone, Debug, Default)]
struct FloatingSum {
    sum: f64,
    error: f64,
    /// Compensation turns an infinite sum into NaN; this one stays infinite.
    plain: f64,
    /// The sum for an average, once it has outgrown a double.
    exact: Option<Decimal>,
}

impl FloatingSum {
    fn add(&mut self, value: f64, may_outgrow: bool) -> Outcome<()> {
        let corrected = value - self.error;
        let sum = self.sum + corrected;
        if may_outgrow
            && self.exact.is_none()
            && sum.is_infinite()
            && value.is_finite()
            && self.sum.is_finite()
        {
            self.exact = Some(Number::Double(self.sum).decimal()?);
        }
        self.exact = match self.exact.take() {
            Some(exact) if value.is_finite() => {
                Some(exact.add_exactly(&Number::Double(value).decimal()?)?)
            }
            _ => None,
        };
        self.error = (sum - self.sum) - corrected;
        self.sum = sum;
        self.plain += value;
        Ok(())
    }

    fn total(&self) -> f64 {
        let total = self.sum + self.error;
        if total.is_nan() && self.plain.is_infinite() { self.plain } else { total }
    }
}
