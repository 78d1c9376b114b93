//! `duration` as text: with units, or in one of three forms of ISO 8601.

use helenus_protocol::value::Duration;

use super::cursor::Cursor;
use crate::expr::Outcome;

const MONTHS: usize = 0;
const DAYS: usize = 1;
const NANOS: usize = 2;

/// Each unit, the part that it adds to, and its size there, in the order in which they are written.
const UNITS: [(&str, usize, u64); 10] = [
    ("y", MONTHS, 12),
    ("mo", MONTHS, 1),
    ("w", DAYS, 7),
    ("d", DAYS, 1),
    ("h", NANOS, 3_600_000_000_000),
    ("m", NANOS, 60_000_000_000),
    ("s", NANOS, 1_000_000_000),
    ("ms", NANOS, 1_000_000),
    ("us", NANOS, 1000),
    ("ns", NANOS, 1),
];

/// Digits, and the unit that they count.
type Amount<'a> = (&'a str, String);

pub(super) fn parse_duration(text: &str) -> Outcome<Duration> {
    let mut cursor = Cursor(text);
    let sign = if cursor.eat("-") { -1 } else { 1 };
    let amounts = if cursor.eat("P") {
        iso(cursor.0)
    } else {
        with_units(cursor.0).filter(|all| !all.is_empty())
    };
    let malformed =
        "expected a duration such as 1h30m or P1DT2H, with each unit once and the largest first";
    let (mut units, mut parts) = (UNITS.iter(), [0_i128; 3]);
    for (digits, unit) in amounts.ok_or(malformed)? {
        let unit = unit.to_lowercase().replace('µ', "u");
        let (_, part, size) = units.find(|(name, ..)| *name == unit).ok_or(malformed)?;
        parts[*part] += i128::from(digits.parse().unwrap_or(u64::MAX)) * i128::from(*size);
    }
    match (i32::try_from(parts[MONTHS]), i32::try_from(parts[DAYS]), i64::try_from(parts[NANOS])) {
        (Ok(months), Ok(days), Ok(nanos)) => Ok(Duration {
            months: months * sign,
            days: days * sign,
            nanoseconds: nanos * i64::from(sign),
        }),
        _ => {
            Err("its months and its days must each fit an int, and its nanoseconds a bigint".into())
        }
    }
}

fn with_units(text: &str) -> Option<Vec<Amount<'_>>> {
    let (mut cursor, mut amounts) = (Cursor(text), Vec::new());
    while !cursor.0.is_empty() && amounts.len() < UNITS.len() {
        let digits = Some(cursor.digits()).filter(|digits| !digits.is_empty())?;
        amounts.push((digits, cursor.take_while(|c| !c.is_ascii_digit()).to_owned()));
    }
    cursor.end().map(|()| amounts)
}

/// What follows the `P`.
fn iso(text: &str) -> Option<Vec<Amount<'_>>> {
    if text.contains('-') {
        return iso_with_separators(text);
    }
    let (day, time) = text.split_once('T').unwrap_or((text, ""));
    let (mut amounts, time) = (with_units(day)?, with_units(time)?);
    let day_units: &[&str] =
        if amounts.len() == 1 && day == text { &["Y", "M", "W", "D"] } else { &["Y", "M", "D"] };
    let are_among = |amounts: &[Amount<'_>], units: &[&str]| {
        amounts.iter().all(|(_, unit)| units.contains(&&**unit))
    };
    if !are_among(&amounts, day_units) || !are_among(&time, &["H", "M", "S"]) {
        return None;
    }
    amounts.iter_mut().filter(|(_, unit)| unit == "M").for_each(|(_, unit)| unit.push('O'));
    amounts.extend(time);
    Some(amounts)
}

/// `yyyy-mm-ddThh:mm:ss`.
fn iso_with_separators(text: &str) -> Option<Vec<Amount<'_>>> {
    let mut cursor = Cursor(text);
    let fields =
        [("", 4, "y"), ("-", 2, "mo"), ("-", 2, "d"), ("T", 2, "h"), (":", 2, "m"), (":", 2, "s")];
    let amounts = fields.map(|(separator, width, unit)| {
        cursor.expect(separator)?;
        Some((cursor.digits(), unit.to_owned())).filter(|(digits, _)| digits.len() == width)
    });
    cursor.end().and_then(|()| amounts.into_iter().collect())
}

/// With every unit but weeks. The zero duration is empty.
pub(super) fn show_duration(duration: Duration) -> String {
    let parts = [duration.months.into(), duration.days.into(), duration.nanoseconds];
    let mut text = String::from(if parts.iter().any(|part| *part < 0) { "-" } else { "" });
    let mut left = parts.map(i64::unsigned_abs);
    for (name, part, size) in UNITS.into_iter().filter(|(name, ..)| *name != "w") {
        if left[part] >= size {
            text += &format!("{}{name}", left[part] / size);
            left[part] %= size;
        }
    }
    text
}
