//! The operators `+`, `-`, `*`, `/` and `%`.

use std::ops::{Add, Div, Mul, Rem, Sub};

use helenus_protocol::{CqlType, ServerError};
use num_bigint::BigInt;

use super::{Arguments, Computed, computed, time};
use crate::expr::number::{Decimal, Number};
use crate::expr::{Outcome, Value};
use crate::syntax::Arithmetic;

/// The sum of two numbers of type `ty`, or two texts joined. It is null if a number is empty.
pub fn add(ty: &CqlType, left: &[u8], right: &[u8]) -> Result<Value, ServerError> {
    compute(Arithmetic::Add, [(ty, left), (ty, right)], ty)
        .map(Value::from)
        .map_err(ServerError::invalid)
}

pub(super) fn apply(operator: Arithmetic, arguments: &Arguments<'_>) -> Computed {
    match (arguments.returns(), arguments.values) {
        (CqlType::Timestamp | CqlType::Date, _) => {
            time::shift(if operator == Arithmetic::Add { 1 } else { -1 }, arguments)
        }
        (ty, [Some(left), Some(right)]) => {
            compute(operator, [(arguments.ty(0), left), (arguments.ty(1), right)], ty)
        }
        _ => Ok(None),
    }
}

fn compute(operator: Arithmetic, [left, right]: [(&CqlType, &[u8]); 2], ty: &CqlType) -> Computed {
    if matches!(ty, CqlType::Ascii | CqlType::Text) {
        return computed([left.1, right.1].concat());
    }
    let (Some(left), Some(right)) =
        (Number::read(left.0, left.1)?, Number::read(right.0, right.1)?)
    else {
        return Ok(None);
    };
    let result = match ty {
        CqlType::Float => Number::Float(plain(operator, left.float(), right.float())),
        CqlType::Double => Number::Double(plain(operator, left.double(), right.double())),
        CqlType::Decimal => Number::Decimal(decimal(operator, &operand(left)?, &operand(right)?)?),
        // Written to a type of fixed width, the result wraps around.
        _ => Number::Varint(integer(operator, left.varint()?, right.varint()?)?),
    };
    result.write(ty).map(Some)
}

fn plain<T>(operator: Arithmetic, left: T, right: T) -> T
where
    T: Add<Output = T> + Sub<Output = T> + Mul<Output = T> + Div<Output = T> + Rem<Output = T>,
{
    match operator {
        Arithmetic::Add => left + right,
        Arithmetic::Subtract => left - right,
        Arithmetic::Multiply => left * right,
        Arithmetic::Divide => left / right,
        Arithmetic::Remainder => left % right,
    }
}

fn integer(operator: Arithmetic, left: BigInt, right: BigInt) -> Outcome<BigInt> {
    if matches!(operator, Arithmetic::Divide | Arithmetic::Remainder) && right == BigInt::ZERO {
        return Err("division by zero".into());
    }
    Ok(plain(operator, left, right))
}

fn decimal(operator: Arithmetic, left: &Decimal, right: &Decimal) -> Outcome<Decimal> {
    match operator {
        Arithmetic::Add => left.add(right),
        Arithmetic::Subtract => left.add(&right.negated()),
        Arithmetic::Multiply => left.multiply(right),
        Arithmetic::Divide => left.divide(right),
        Arithmetic::Remainder => left.remainder(right),
    }
}

/// Beside a decimal, a number of fixed width passes through a double.
fn operand(number: Number) -> Outcome<Decimal> {
    match number {
        Number::Long(_) | Number::Float(_) => Number::Double(number.double()).decimal(),
        _ => number.decimal(),
    }
}
