use time::{OffsetDateTime, UtcDateTime};

use super::convert;
use crate::value::{Date, Duration, Time, Timestamp};

const UNIX_EPOCH: i32 = OffsetDateTime::UNIX_EPOCH.to_julian_day();

convert! {
    OffsetDateTime as Timestamp,
    |time| Timestamp::from_nanos(time.unix_timestamp_nanos()),
    |timestamp| OffsetDateTime::from_unix_timestamp_nanos(i128::from(timestamp.0) * 1_000_000).ok()
}

convert! {
    UtcDateTime as Timestamp,
    |time| Timestamp::from_nanos(time.unix_timestamp_nanos()),
    |timestamp| OffsetDateTime::try_from(timestamp).ok().map(OffsetDateTime::to_utc)
}

convert! {
    time::Date as Date,
    |day| Some(Date(day.to_julian_day() - UNIX_EPOCH)),
    |date| time::Date::from_julian_day(date.0.checked_add(UNIX_EPOCH)?).ok()
}

convert! {
    time::Time as Time,
    |clock| (clock - time::Time::MIDNIGHT).whole_nanoseconds().try_into().ok().map(Time),
    |time| time.parts().map(|_| time::Time::MIDNIGHT + time::Duration::nanoseconds(time.0))
}

convert! {
    time::Duration as Duration,
    |span| Duration::from_nanos(span.whole_nanoseconds()),
    |duration| duration.nanos().map(time::Duration::nanoseconds)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::value::foreign::tests::{converts, is_beyond};

    #[test]
    fn values_convert_both_ways_or_fail() {
        let moment = OffsetDateTime::UNIX_EPOCH - time::Duration::milliseconds(1);
        converts(moment, Timestamp(-1));
        converts(moment.to_utc(), Timestamp(-1));
        converts(moment.date(), Date(-1));
        converts(moment.time(), Time(86_399_999_000_000));
        converts(
            time::Duration::nanoseconds(-5),
            Duration { nanoseconds: -5, ..Duration::default() },
        );
        assert!(is_beyond::<OffsetDateTime, _>(Timestamp(i64::MAX)));
        assert!(is_beyond::<time::Date, _>(Date(i32::MAX)));
        assert!(is_beyond::<time::Time, _>(Time(86_400_000_000_000)));
    }
}
