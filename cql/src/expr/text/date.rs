//! `date` and `time` as text.

use super::cursor::{Cursor, is_integer};
use crate::expr::Outcome;
use crate::expr::calendar::{Day, EPOCH_DATE};

const NANOS_PER_SECOND: i64 = 1_000_000_000;
const NANOS_PER_DAY: i64 = 86_400 * NANOS_PER_SECOND;

/// Reads an ISO day, or a count of days with the epoch at 2^31.
pub(super) fn parse_date(text: &str) -> Outcome<u32> {
    let days = if is_integer(text) {
        text.parse().ok()
    } else {
        let mut cursor = Cursor(text);
        iso_day(&mut cursor)
            .and_then(|day| cursor.end().and(day.to_epoch()))
            .map(|days| days + EPOCH_DATE)
    };
    let date = days.and_then(|days: i64| days.try_into().ok());
    date.ok_or_else(|| {
        "expected a day such as '2024-02-29', or a count from 0 to 4294967295".into()
    })
}

/// Reads `yyyy-mm-dd`, where a longer year needs a sign. The day may not exist.
pub(super) fn iso_day(cursor: &mut Cursor<'_>) -> Option<Day> {
    let year = if cursor.eat("+") {
        cursor.number(5..=10)?
    } else if cursor.eat("-") {
        -cursor.number(4..=10).filter(|year| *year != 0)?
    } else {
        cursor.number(4..=4)?
    };
    Some(Day { year, month: cursor.field("-", 2..=2)?, day: cursor.field("-", 2..=2)? })
}

pub(super) fn show_date(date: u32) -> String {
    show_day(Day::from_epoch(i64::from(date) - EPOCH_DATE))
}

pub(super) fn show_day(Day { year, month, day }: Day) -> String {
    if (0..=9999).contains(&year) {
        format!("{year:04}-{month:02}-{day:02}")
    } else {
        format!("{year:+05}-{month:02}-{day:02}")
    }
}

/// Reads a time of day, or a count of nanoseconds.
pub(super) fn parse_time(text: &str) -> Outcome<i64> {
    let nanos = if is_integer(text) {
        text.parse().ok()
    } else {
        time_of_day(text.trim_matches(|c| c <= ' '))
    };
    nanos.filter(|nanos| (0..NANOS_PER_DAY).contains(nanos)).ok_or_else(|| {
        "expected a time such as '08:12:54.123', or the nanoseconds since midnight".into()
    })
}

fn time_of_day(text: &str) -> Option<i64> {
    let (clock, fraction) = text.split_once('.').unwrap_or((text, "0"));
    let mut fields = clock.splitn(3, ':');
    let mut field = |limit| fields.next()?.parse().ok().filter(|n: &i64| (0..limit).contains(n));
    let seconds = field(24)? * 3600 + field(60)? * 60 + field(60)?;
    let mut fraction = Cursor(Some(fraction).filter(|digits| !digits.is_empty())?);
    let nanos = fraction.billionths()?;
    fraction.end().map(|()| seconds * NANOS_PER_SECOND + nanos)
}

pub(super) fn show_time(nanos: i64) -> String {
    format!("{}.{:09}", show_clock(nanos / NANOS_PER_SECOND), nanos % NANOS_PER_SECOND)
}

pub(super) fn show_clock(seconds: i64) -> String {
    format!("{:02}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60)
}
