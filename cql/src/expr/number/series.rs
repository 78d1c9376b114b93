//! Powers and logarithms of decimals, summed as series in fixed point.

use num_bigint::BigInt;
use num_traits::{One, Signed, ToPrimitive, Zero};

use super::Outcome;
use super::decimal::RoundingMode::{Down, HalfEven};
use super::decimal::{Decimal, MIN_PRECISION, power_of_ten};

/// The most digits that the argument may have: the work grows with their cube.
const MAX_ARGUMENT_DIGITS: i64 = 1000;
/// Digits beyond the result's, which absorb the errors of the terms.
const GUARD_DIGITS: i64 = 25;

impl Decimal {
    pub(crate) fn exp(&self) -> Outcome<Self> {
        if self.unscaled.is_zero() {
            return Ok(Self::new(1, 0));
        } else if self.magnitude() > 10 {
            return Err("the result's exponent does not fit 32 bits".into());
        }
        let precision = self.result_precision()?;
        let series = Series::new(precision + GUARD_DIGITS)?;
        let (argument, ln_ten) = (self.rescale(series.scale, Down)?.unscaled, series.ln_ten());
        let tens = (&argument / &ln_ten).to_i64().unwrap_or_default();
        Self::new(series.exp(&(argument % ln_ten)), series.scale - tens).round(precision, HalfEven)
    }

    pub(crate) fn ln(&self) -> Outcome<Self> {
        self.ln_to(self.result_precision()?)
    }

    /// Cassandra divides two rounded logarithms, and the result is short only if that division is exact.
    pub(crate) fn log10(&self) -> Outcome<Self> {
        let precision = self.result_precision()?;
        let (ln, ln_ten) = (self.ln_to(precision + 2)?, Self::new(10, 0).ln_to(precision + 2)?);
        let long = ln.divide_at(&ln_ten, precision + GUARD_DIGITS - ln.magnitude(), Down)?;
        let is_exact = long.multiply(&ln_ten)?.add_exactly(&ln.negated())?.unscaled.is_zero();
        let quotient = if is_exact { long.trim(ln.scale - ln_ten.scale) } else { long };
        quotient.round(precision + 2, HalfEven)?.round(precision, HalfEven)
    }

    fn result_precision(&self) -> Outcome<i64> {
        match self.precision() {
            digits @ ..=MAX_ARGUMENT_DIGITS => Ok(digits.max(MIN_PRECISION)),
            _ => Err(format!("the argument has more than {MAX_ARGUMENT_DIGITS} digits")),
        }
    }

    fn ln_to(&self, precision: i64) -> Outcome<Self> {
        if !self.unscaled.is_positive() {
            return Err("only a positive number has a logarithm".into());
        }
        // Next to 1, as many digits cancel as the argument has.
        let series = Series::new(precision + self.precision() + GUARD_DIGITS)?;
        let tens = self.magnitude() - 1;
        let significand =
            Self::new(self.unscaled.clone(), self.scale + tens).rescale(series.scale, Down)?;
        let ln = series.ln(significand.unscaled) + series.ln_ten() * tens;
        if ln.is_zero() {
            Ok(Self::default())
        } else {
            Self::new(ln, series.scale).round(precision, HalfEven)
        }
    }
}

/// Fixed-point arithmetic with `scale` decimal places.
struct Series {
    scale: i64,
    one: BigInt,
}

impl Series {
    fn new(scale: i64) -> Outcome<Self> {
        Ok(Self { scale, one: power_of_ten(scale)? })
    }

    fn exp(&self, x: &BigInt) -> BigInt {
        let (mut sum, mut term, mut n) = (BigInt::zero(), self.one.clone(), 0u32);
        while !term.is_zero() {
            sum += &term;
            n += 1;
            term = term * x / &self.one / n;
        }
        sum
    }

    fn ln_ten(&self) -> BigInt {
        self.ln(&self.one * 10)
    }

    /// For `x` from 1 to 10. Square roots bring it near 1, where the series of `2 atanh((x-1)/(x+1))` is short.
    fn ln(&self, mut x: BigInt) -> BigInt {
        const ROOTS: u32 = 8;
        for _ in 0..ROOTS {
            x = (x * &self.one).sqrt();
        }
        let mut power = (&x - &self.one) * &self.one / (x + &self.one);
        let square = &power * &power / &self.one;
        let (mut sum, mut odd) = (BigInt::zero(), BigInt::one());
        while !power.is_zero() {
            sum += &power / &odd;
            odd += 2;
            power = power * &square / &self.one;
        }
        sum << (ROOTS + 1)
    }
}
