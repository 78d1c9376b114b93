//! Decimal arithmetic that keeps the scale as Cassandra does.

use std::fmt;

use num_bigint::{BigInt, BigUint};
use num_traits::{Signed, Zero};

use super::{MAX_DIGITS, Outcome, parse_varint, too_long};

/// Operators round their result to this many digits.
pub(super) const MAX_PRECISION: i64 = 10_000;
/// Quotients, powers and logarithms have at least this many digits.
pub(super) const MIN_PRECISION: i64 = 32;
const MAX_QUOTIENT_SCALE: i64 = 1000;

/// Which neighbour takes the place of a number that has too many digits.
#[derive(Clone, Copy)]
pub(crate) enum RoundingMode {
    Down,
    HalfUp,
    HalfEven,
}

/// The number `unscaled * 10^-scale`.
#[derive(Clone, Debug, Default)]
pub(crate) struct Decimal {
    pub(crate) unscaled: BigInt,
    pub(crate) scale: i64,
}

impl Decimal {
    pub(crate) fn new(unscaled: impl Into<BigInt>, scale: i64) -> Self {
        Self { unscaled: unscaled.into(), scale }
    }

    /// Reads digits with an optional sign, point and exponent.
    pub(crate) fn parse(text: &str) -> Outcome<Self> {
        let (significand, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
        let (whole, fraction) = significand.split_once('.').unwrap_or((significand, ""));
        let exponent: i32 = exponent
            .parse()
            .map_err(|_| "expected a decimal number whose exponent fits 32 bits")?;
        if fraction.starts_with(['+', '-']) {
            return Err("expected a decimal number".into());
        }
        let unscaled = parse_varint(&format!("{whole}{fraction}"))?;
        Ok(Self::new(
            unscaled,
            i64::try_from(fraction.len()).unwrap_or_default() - i64::from(exponent),
        ))
    }

    /// How many digits it has.
    pub(super) fn precision(&self) -> i64 {
        let digits = self.unscaled.magnitude();
        // A bit is a little more than 0.30102 digits, so this falls just short.
        let guess = u32::try_from(digits.bits() * 30_102 / 100_000).unwrap_or(u32::MAX).max(1);
        let (mut count, mut power) = (guess.into(), BigUint::from(10u8).pow(guess));
        while power <= *digits {
            (count, power) = (count + 1, power * 10u8);
        }
        count
    }

    /// The power of ten just above its first digit.
    pub(super) fn magnitude(&self) -> i64 {
        self.precision() - self.scale
    }

    /// The same number at another scale, rounded if that is smaller.
    pub(crate) fn rescale(&self, scale: i64, mode: RoundingMode) -> Outcome<Self> {
        if self.unscaled.is_zero() || self.magnitude() < -scale - 1 {
            return Ok(Self::new(0, scale));
        } else if scale >= self.scale {
            return Ok(Self::new(&self.unscaled * power_of_ten(scale - self.scale)?, scale));
        }
        Ok(Self::new(divide(&self.unscaled, &power_of_ten(self.scale - scale)?, mode), scale))
    }

    /// Rounded to at most `precision` digits.
    pub(super) fn round(self, precision: i64, mode: RoundingMode) -> Outcome<Self> {
        match self.precision() - precision {
            ..=0 => Ok(self),
            excess => self.rescale(self.scale - excess, mode)?.round(precision, mode),
        }
    }

    /// Without the trailing zeros that lie beyond `scale`.
    pub(super) fn trim(self, scale: i64) -> Self {
        if self.unscaled.is_zero() {
            return Self::new(0, scale);
        }
        let zeros = self.unscaled.to_radix_le(10).1.iter().take_while(|digit| **digit == 0).count();
        let dropped = u32::try_from(self.scale.saturating_sub(scale).max(0)).unwrap_or(u32::MAX);
        let dropped = dropped.min(u32::try_from(zeros).unwrap_or(u32::MAX));
        Self::new(self.unscaled / BigInt::from(10).pow(dropped), self.scale - i64::from(dropped))
    }

    pub(crate) fn negated(&self) -> Self {
        Self::new(-&self.unscaled, self.scale)
    }

    /// The sum, with every digit.
    pub(crate) fn add_exactly(&self, other: &Self) -> Outcome<Self> {
        let (left, right, scale) = self.align(other)?;
        Ok(Self::new(left + right, scale))
    }

    pub(crate) fn add(&self, other: &Self) -> Outcome<Self> {
        self.beside(other)
            .add_exactly(&other.beside(self))?
            .round(MAX_PRECISION, RoundingMode::HalfUp)
    }

    /// A short stand-in if this number is so far below `other` that it can only sway the rounding of their sum.
    fn beside(&self, other: &Self) -> Self {
        let unseen = (other.scale + 2).max(MAX_PRECISION + 3 - other.magnitude());
        let negligible = !other.unscaled.is_zero() && -self.magnitude() > unseen;
        if negligible { Self::new(self.unscaled.signum(), unseen) } else { self.clone() }
    }

    pub(crate) fn multiply(&self, other: &Self) -> Outcome<Self> {
        Self::new(&self.unscaled * &other.unscaled, self.scale + other.scale)
            .round(MAX_PRECISION, RoundingMode::HalfUp)
    }

    pub(crate) fn divide(&self, divisor: &Self) -> Outcome<Self> {
        let significant = MIN_PRECISION - (self.magnitude() - divisor.magnitude());
        let scale =
            significant.max(self.scale).max(divisor.scale).clamp(MIN_PRECISION, MAX_QUOTIENT_SCALE);
        let quotient = self.divide_at(divisor, scale, RoundingMode::HalfUp)?;
        Ok(if quotient.unscaled.is_zero() { Self::default() } else { quotient.trim(i64::MIN) })
    }

    /// The quotient at a given scale.
    pub(crate) fn divide_at(
        &self,
        divisor: &Self,
        scale: i64,
        mode: RoundingMode,
    ) -> Outcome<Self> {
        if divisor.unscaled.is_zero() {
            return Err("division by zero".into());
        }
        let (dividend, divisor, _) =
            Self::new(self.unscaled.clone(), self.scale - scale).align(divisor)?;
        Ok(Self::new(divide(&dividend, &divisor, mode), scale))
    }

    pub(crate) fn remainder(&self, divisor: &Self) -> Outcome<Self> {
        let natural_scale = self.scale - divisor.scale;
        let whole = self.divide_at(divisor, 0, RoundingMode::Down)?.trim(natural_scale);
        let whole = whole.rescale(whole.scale.max(natural_scale), RoundingMode::Down)?;
        self.add_exactly(&Self::new(
            -whole.unscaled * &divisor.unscaled,
            whole.scale + divisor.scale,
        ))
    }

    /// Both numbers' digits at their common scale, and that scale.
    fn align(&self, other: &Self) -> Outcome<(BigInt, BigInt, i64)> {
        let scale = self.scale.max(other.scale);
        let digits =
            |number: &Self| number.rescale(scale, RoundingMode::Down).map(|number| number.unscaled);
        Ok((digits(self)?, digits(other)?, scale))
    }
}

/// Plain notation, or an exponent if the scale is negative or the number is below a millionth.
impl fmt::Display for Decimal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign = if self.unscaled.is_negative() { "-" } else { "" };
        let digits = self.unscaled.magnitude().to_string();
        let exponent = self.magnitude() - 1;
        let point = |fraction: &str| if fraction.is_empty() { "" } else { "." };
        match usize::try_from(self.scale) {
            Ok(scale) if exponent >= -6 => {
                let padded = "0".repeat((scale + 1).saturating_sub(digits.len())) + &digits;
                let (whole, fraction) = padded.split_at(padded.len() - scale);
                write!(f, "{sign}{whole}{}{fraction}", point(fraction))
            }
            _ => {
                let (first, rest) = digits.split_at(1);
                write!(f, "{sign}{first}{}{rest}E{exponent:+}", point(rest))
            }
        }
    }
}

pub(super) fn power_of_ten(exponent: i64) -> Outcome<BigInt> {
    match u32::try_from(exponent) {
        Ok(exponent) if exponent as usize <= MAX_DIGITS => Ok(BigInt::from(10).pow(exponent)),
        _ => Err(too_long()),
    }
}

fn divide(dividend: &BigInt, divisor: &BigInt, mode: RoundingMode) -> BigInt {
    let quotient = dividend / divisor;
    let against_half =
        ((dividend - &quotient * divisor).magnitude() * 2u8).cmp(divisor.magnitude());
    let away_from_zero = match mode {
        RoundingMode::HalfUp => against_half.is_ge(),
        RoundingMode::HalfEven => against_half.is_gt() || (against_half.is_eq() && quotient.bit(0)),
        RoundingMode::Down => false,
    };
    if away_from_zero { quotient + dividend.signum() * divisor.signum() } else { quotient }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn digits_are_counted_on_both_sides_of_a_power_of_ten() {
        assert_eq!(Decimal::default().precision(), 1);
        for exponent in (1..400).chain([30_000, 99_999]) {
            let power = power_of_ten(exponent).unwrap();
            assert_eq!(Decimal::new(1 - &power, 0).precision(), exponent);
            assert_eq!(Decimal::new(power, 0).precision(), exponent + 1);
        }
    }
}
