//! `timestamp` as text.

use super::cursor::{Cursor, is_integer};
use super::date::{iso_day, show_clock, show_day};
use super::zone;
use crate::expr::Outcome;
use crate::expr::calendar::{Day, MILLIS_PER_DAY};

/// A field of the long form may have any number of digits.
const ANY_WIDTH: std::ops::RangeInclusive<usize> = 1..=19;

/// Reads a count of milliseconds, or a day with an optional time and zone. Without a zone it is in UTC.
pub(super) fn parse_timestamp(text: &str) -> Outcome<i64> {
    let millis = if is_integer(text) {
        text.parse().ok()
    } else {
        day_and_time(text).or_else(|| day_alone(text))
    };
    millis.ok_or_else(|| {
        "expected a timestamp such as '2024-03-10 14:05:09.123+0100', or the milliseconds since 1970".into()
    })
}

fn day_and_time(text: &str) -> Option<i64> {
    let mut cursor = Cursor(text);
    let year = cursor.number(ANY_WIDTH).filter(|year| *year > 0)?;
    let day =
        Day { year, month: cursor.field("-", ANY_WIDTH)?, day: cursor.field("-", ANY_WIDTH)? };
    cursor.expect("T").or_else(|| cursor.expect(" "))?;
    let hour = cursor.number(ANY_WIDTH).filter(|hour| *hour <= 24)?;
    let sixtieth = |cursor: &mut Cursor<'_>| cursor.field(":", ANY_WIDTH).filter(|n| *n < 60);
    let mut millis = (hour * 60 + sixtieth(&mut cursor)?) * 60_000;
    if cursor.0.starts_with(':') {
        millis += sixtieth(&mut cursor)? * 1000;
        if cursor.eat(".") {
            millis += cursor.billionths()? / 1_000_000;
        }
    }
    instant(day, Some(millis).filter(|millis| *millis <= MILLIS_PER_DAY)?, |local| {
        zone::offset(cursor.0, local)
    })
}

fn day_alone(text: &str) -> Option<i64> {
    let mut cursor = Cursor(text);
    let day = iso_day(&mut cursor)?;
    instant(day, 0, |local| {
        zone::offset(cursor.0, local).or_else(|| zone::iso_offset(&cursor.0.to_uppercase()))
    })
}

/// `offset` gives the zone's seconds ahead of UTC for the local time in seconds.
fn instant(day: Day, millis: i64, offset: impl FnOnce(i64) -> Option<i64>) -> Option<i64> {
    let local = day.to_epoch_clamped()? * 86_400 + millis / 1000;
    (i128::from(local - offset(local)?) * 1000 + i128::from(millis % 1000)).try_into().ok()
}

/// In UTC, with `separator` between the day and the time. Years before 1 count backwards, without a sign.
pub(crate) fn show_timestamp(millis: i64, separator: char) -> String {
    let (day, time) = (Day::of(millis), millis.rem_euclid(MILLIS_PER_DAY));
    let day = show_day(Day { year: day.year.max(1 - day.year), ..day });
    format!("{day}{separator}{}.{:03}Z", show_clock(time / 1000), time % 1000)
}
