//! Functions from a number to a number of the same type.

use helenus_protocol::CqlType;
use num_traits::Signed;

use super::{Arguments, Computed};
use crate::expr::Outcome;
use crate::expr::number::{Decimal, Number, RoundingMode};

pub(super) fn negate(arguments: &Arguments<'_>) -> Computed {
    unary(arguments, |number| {
        Ok(match number {
            Number::Float(float) => Number::Float(-float),
            Number::Double(double) => Number::Double(-double),
            exact => Number::Decimal(exact.decimal()?.negated()),
        })
    })
}

pub(super) fn abs(arguments: &Arguments<'_>) -> Computed {
    unary(arguments, |number| {
        Ok(match number {
            Number::Float(float) => Number::Float(float.abs()),
            Number::Double(double) => Number::Double(double.abs()),
            exact => Number::Decimal(
                exact.decimal().map(|it| Decimal::new(it.unscaled.abs(), it.scale))?,
            ),
        })
    })
}

/// A floating half goes upwards, and the result passes through the integer of the same width.
pub(super) fn round(arguments: &Arguments<'_>) -> Computed {
    unary(arguments, |number| {
        let nearest =
            |value: f64| Number::Double(value.floor() + f64::from(value - value.floor() >= 0.5));
        Ok(match number {
            Number::Float(float) => Number::Long(nearest(float.into()).int()),
            Number::Double(double) => Number::Long(nearest(double).long()),
            exact => Number::Decimal(exact.decimal()?.rescale(0, RoundingMode::HalfUp)?),
        })
    })
}

pub(super) fn exp(arguments: &Arguments<'_>) -> Computed {
    transcendental(arguments, f64::exp, Decimal::exp)
}

pub(super) fn log(arguments: &Arguments<'_>) -> Computed {
    transcendental(arguments, f64::ln, Decimal::ln)
}

pub(super) fn log10(arguments: &Arguments<'_>) -> Computed {
    // The platform's is often off in the last digit, where Java's is not.
    transcendental(arguments, libm::log10, Decimal::log10)
}

fn transcendental(
    arguments: &Arguments<'_>,
    of_double: fn(f64) -> f64,
    of_decimal: fn(&Decimal) -> Outcome<Decimal>,
) -> Computed {
    unary(arguments, |number| match arguments.returns() {
        CqlType::Varint | CqlType::Decimal => of_decimal(&number.decimal()?).map(Number::Decimal),
        _ => Ok(Number::Double(of_double(number.double()))),
    })
}

fn unary(arguments: &Arguments<'_>, compute: impl FnOnce(Number) -> Outcome<Number>) -> Computed {
    arguments.number(0)?.map(|number| compute(number)?.write(arguments.returns())).transpose()
}
