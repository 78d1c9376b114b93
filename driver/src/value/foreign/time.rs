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
