//! The proleptic Gregorian calendar, over the whole range of `timestamp` and `date`.
//!
//! That is more than `chrono` covers, so dates are moved there by whole cycles of 400 years.

use chrono::{Datelike, NaiveDate};

pub(super) const MILLIS_PER_DAY: i64 = 86_400_000;
/// The `date` value of 1970-01-01.
pub(super) const EPOCH_DATE: i64 = 1 << 31;

const DAYS_PER_CYCLE: i64 = 146_097;
const YEARS_PER_CYCLE: i64 = 400;
const MAX_YEAR: i64 = 999_999_999;

/// A day by its year, month and day of the month.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Day {
    pub(super) year: i64,
    pub(super) month: i64,
    pub(super) day: i64,
}

impl Day {
    /// The day that lies `days` after 1970-01-01.
    pub(super) fn from_epoch(days: i64) -> Self {
        let within = i32::try_from(days.rem_euclid(DAYS_PER_CYCLE)).ok();
        let date = within.and_then(NaiveDate::from_epoch_days).unwrap_or_default();
        let year = i64::from(date.year()) + days.div_euclid(DAYS_PER_CYCLE) * YEARS_PER_CYCLE;
        Self { year, month: date.month().into(), day: date.day().into() }
    }

    /// The day of a timestamp.
    pub(super) fn of(millis: i64) -> Self {
        Self::from_epoch(millis.div_euclid(MILLIS_PER_DAY))
    }

    /// The days since 1970-01-01, if there is such a day.
    pub(super) fn to_epoch(self) -> Option<i64> {
        let year = i32::try_from(self.year.rem_euclid(YEARS_PER_CYCLE))
            .ok()
            .filter(|_| self.year.abs() <= MAX_YEAR)?;
        let date =
            NaiveDate::from_ymd_opt(year, self.month.try_into().ok()?, self.day.try_into().ok()?)?;
        Some(
            i64::from(date.to_epoch_days())
                + self.year.div_euclid(YEARS_PER_CYCLE) * DAYS_PER_CYCLE,
        )
    }

    /// Like [`Day::to_epoch`], but a day up to the 31st that the month lacks is its last.
    pub(super) fn to_epoch_clamped(self) -> Option<i64> {
        let days = (self.day.min(28)..=self.day).rev().take_while(|day| *day <= 31);
        days.into_iter().find_map(|day| Self { day, ..self }.to_epoch())
    }

    /// The months since January of the year 0.
    pub(super) fn months(self) -> i64 {
        self.year * 12 + self.month - 1
    }
}

/// The same time of day `months` later, on the same day of the month or else on its last.
pub(super) fn add_months(millis: i64, months: i64) -> Option<i64> {
    let start = Day::of(millis);
    let months = start.months() + months;
    let days = Day { year: months.div_euclid(12), month: months.rem_euclid(12) + 1, ..start }
        .to_epoch_clamped()?;
    Some(days.wrapping_mul(MILLIS_PER_DAY).wrapping_add(millis.rem_euclid(MILLIS_PER_DAY)))
}
