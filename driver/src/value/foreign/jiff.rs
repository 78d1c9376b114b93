use jiff::{SignedDuration, Span, civil};

use super::convert;
use crate::value::{Date, Duration, Time, Timestamp};

const UNIX_EPOCH: civil::Date = civil::date(1970, 1, 1);

convert! {
    jiff::Timestamp as Timestamp,
    |time| Timestamp::from_nanos(time.as_nanosecond()),
    |timestamp| jiff::Timestamp::from_millisecond(timestamp.0).ok()
}

convert! {
    civil::Date as Date,
    |day| (day.duration_since(UNIX_EPOCH).as_hours() / 24).try_into().ok().map(Date),
    |date| UNIX_EPOCH.checked_add(SignedDuration::from_hours(i64::from(date.0) * 24)).ok()
}

convert! {
    civil::Time as Time,
    |clock| clock.duration_since(civil::Time::MIN).as_nanos().try_into().ok().map(Time),
    |time| civil::Time::MIN.checked_add(SignedDuration::from_nanos(time.0)).ok()
}

convert! {
    SignedDuration as Duration,
    |span| Duration::from_nanos(span.as_nanos()),
    |duration| duration.nanos().map(SignedDuration::from_nanos)
}

convert! {
    Span as Duration,
    |span| {
        let clock = span.years(0).months(0).weeks(0).days(0);
        Some(Duration {
            months: i32::from(span.get_years()) * 12 + span.get_months(),
            days: span.get_weeks() * 7 + span.get_days(),
            nanoseconds: SignedDuration::try_from(clock).ok()?.as_nanos().try_into().ok()?,
        })
    },
    |duration| {
        let span = Span::new().try_months(duration.months).ok()?.try_days(duration.days).ok()?;
        span.try_nanoseconds(duration.nanoseconds).ok().filter(|_| duration.wire().has_one_sign())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::value::foreign::tests::{converts, is_beyond};

    #[test]
    fn values_convert_both_ways_or_fail() {
        converts(jiff::Timestamp::from_millisecond(-1).unwrap(), Timestamp(-1));
        converts(civil::date(1969, 12, 31), Date(-1));
        converts(civil::time(23, 59, 59, 999_000_000), Time(86_399_999_000_000));
        converts(
            SignedDuration::from_nanos(-5),
            Duration { nanoseconds: -5, ..Duration::default() },
        );
        assert!(is_beyond::<jiff::Timestamp, _>(Timestamp(i64::MAX)));
        assert!(is_beyond::<civil::Date, _>(Date(i32::MIN)));
        assert!(is_beyond::<civil::Time, _>(Time(-1)));
    }

    #[test]
    fn a_span_keeps_months_and_days_apart() {
        let span = Span::new().years(1).months(2).weeks(1).days(3).hours(1).nanoseconds(4).negate();
        let duration = Duration { months: -14, days: -10, nanoseconds: -3_600_000_000_004 };
        assert_eq!(Duration::try_from(span).unwrap(), duration);
        assert_eq!(Duration::try_from(Span::try_from(duration).unwrap()).unwrap(), duration);
        assert!(is_beyond::<Span, _>(Duration { months: i32::MAX, ..Duration::default() }));
    }
}
