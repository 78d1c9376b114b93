//! Floating numbers as text, the way Java 17 reads and writes them.
//!
//! Its digits are not always the shortest, and they show in casts to text and to decimal, and in JSON.

use std::cmp::Ordering;
use std::str::FromStr;

use num_bigint::BigUint;
use num_traits::ToPrimitive;

/// A `double` as text.
pub(crate) fn show_double(value: f64) -> String {
    let fraction = value.to_bits() & ((1 << 52) - 1);
    let biased = ((value.to_bits() >> 52) & 0x7ff) as i32;
    show(value, Binary::new(fraction, biased, 52, 1023))
}

/// A `float` as text.
pub(crate) fn show_float(value: f32) -> String {
    let fraction = value.to_bits() & ((1 << 23) - 1);
    let biased = i32::from(((value.to_bits() >> 23) & 0xff) as u8);
    show(value.into(), Binary::new(fraction.into(), biased, 23, 127))
}

/// Reads decimal notation, `NaN` or `Infinity`, with spaces around it and an optional suffix `f` or `d`.
pub(crate) fn parse_floating<F: FromStr>(text: &str) -> Option<F> {
    let text = text.trim_matches(|c| c <= ' ');
    match text.strip_prefix(['+', '-']).unwrap_or(text) {
        "NaN" => "NaN".parse().ok(),
        "Infinity" => text.parse().ok(),
        unsigned if unsigned.starts_with(|c: char| c.is_ascii_digit() || c == '.') => {
            text.strip_suffix(['f', 'F', 'd', 'D']).unwrap_or(text).parse().ok()
        }
        _ => None,
    }
}

/// The magnitude `mantissa * 2^exponent`.
#[derive(Clone, Copy)]
struct Binary {
    mantissa: u64,
    exponent: i32,
}

impl Binary {
    fn new(fraction: u64, biased: i32, fraction_bits: i32, bias: i32) -> Self {
        let hidden_bit = u64::from(biased != 0) << fraction_bits;
        Self { mantissa: fraction | hidden_bit, exponent: biased.max(1) - bias - fraction_bits }
    }

    /// The value, if it is a whole number below 2^63.
    fn whole(self) -> Option<u64> {
        let shift = self.exponent.unsigned_abs();
        if self.exponent < 0 {
            (shift <= self.mantissa.trailing_zeros()).then(|| self.mantissa >> shift)
        } else {
            (shift < self.mantissa.leading_zeros()).then(|| self.mantissa << shift)
        }
    }

    /// The power of ten of the first digit, or one more.
    #[expect(clippy::cast_possible_truncation, reason = "the result lies within ±325")]
    fn estimated_power(self) -> i32 {
        let top = self.mantissa.ilog2();
        let significand = self.mantissa as f64 / (1u64 << top) as f64;
        let twos = f64::from(self.exponent) + f64::from(top);
        ((significand - 1.5) * 0.289_529_654 + 0.176_091_259 + twos * std::f64::consts::LOG10_2)
            .floor() as i32
    }
}

fn show(value: f64, binary: Binary) -> String {
    let sign = if value.is_sign_negative() { "-" } else { "" };
    if value.is_nan() {
        return "NaN".to_owned();
    } else if value.is_infinite() {
        return format!("{sign}Infinity");
    } else if value == 0.0 {
        return format!("{sign}0.0");
    }
    let (significand, last_power) =
        binary.whole().map_or_else(|| nearest_digits(binary), |n| whole_digits(n, binary));
    let first_power = last_power + significand.ilog10().cast_signed();
    let all_digits = significand.to_string();
    let digits = all_digits.trim_end_matches('0');
    let point = first_power.unsigned_abs() as usize + 1;
    match first_power {
        -3..0 => format!("{sign}0.{}{digits}", "0".repeat(point - 2)),
        0..7 => format!("{sign}{}", with_point(digits, point)),
        _ => format!("{sign}{}E{first_power}", with_point(digits, 1)),
    }
}

fn with_point(digits: &str, point: usize) -> String {
    let mut padded = format!("{digits:0<width$}", width = point + 1);
    padded.insert(point, '.');
    padded
}

/// A whole number keeps every digit but those below a quarter of the gap to its neighbours.
fn whole_digits(whole: u64, binary: Binary) -> (u64, i32) {
    let dropped = (1u64 << (binary.exponent - 2).max(0)).ilog10();
    let unit = 10u64.pow(dropped);
    ((whole + unit / 2) / unit, dropped.cast_signed())
}

/// Takes digits until they tell the value from its neighbours. Returns them and the last one's power of ten.
fn nearest_digits(binary: Binary) -> (u64, i32) {
    let scaled = |n: u64, twos: i32, tens: i32| {
        (BigUint::from(n) << twos.max(0).unsigned_abs())
            * BigUint::from(10u8).pow(tens.max(0).unsigned_abs())
    };
    let first_power = binary.estimated_power();
    let mut rest = scaled(binary.mantissa * 4, binary.exponent, -first_power);
    let mut margin = scaled(
        if binary.mantissa.is_power_of_two() { 1 } else { 2 },
        binary.exponent,
        -first_power,
    );
    let unit = scaled(4, -binary.exponent, first_power);
    let overflow = overflow(binary, first_power, [&rest, &margin, &unit]);
    let (mut digits, mut power) = (0, first_power);
    loop {
        digits = digits * 10 + (&rest / &unit).to_u64().unwrap_or_default();
        rest %= &unit;
        let (may_round_down, may_round_up) = match &overflow {
            None => (rest < margin, &rest + &margin >= unit),
            Some(limit) if &margin * 10u8 >= *limit => (true, true),
            Some(limit) => {
                let reach = &rest + &margin;
                (rest < margin, reach > unit && reach * 10u8 < *limit)
            }
        };
        // An exponent is never shown behind a single digit.
        let goes_on =
            power == first_power && (!(-3..8).contains(&power) || (digits == 0 && !may_round_up));
        if !goes_on && (may_round_down || may_round_up) {
            let nearer_above = match (rest * 2u8).cmp(&unit) {
                Ordering::Equal => digits % 2 == 1,
                order => order.is_gt(),
            };
            return (digits + u64::from(may_round_up && (!may_round_down || nearer_above)), power);
        }
        rest *= 10u8;
        margin *= 10u8;
        power -= 1;
    }
}

/// Where the numbers are small enough, Java works in an `int` or a `long`, and lets it overflow. This is the least
/// number that does, on the scale of `terms`.
fn overflow(binary: Binary, first_power: i32, terms: [&BigUint; 3]) -> Option<BigUint> {
    let [rest, _, unit] = terms;
    let twos = |term: &BigUint| term.trailing_zeros().unwrap_or(0);
    let shared = terms.into_iter().map(twos).min().unwrap_or(0);
    let odd_bits = (binary.mantissa >> binary.mantissa.trailing_zeros()).ilog2() + 1;
    let five_bits = (BigUint::from(5u8).pow(first_power.min(0).unsigned_abs()) - 1u8).bits();
    let widest = (u64::from(odd_bits) + twos(rest) + five_bits).max((unit * 10u8).bits()) - shared;
    let width = [32, 64].into_iter().find(|&width| widest < width)?;
    Some(BigUint::from(1u8) << (width - 1 + shared))
}
