use chrono::{
    DateTime, FixedOffset, NaiveDate, NaiveDateTime, NaiveTime, TimeDelta, Timelike, Utc,
};

use super::convert;
use crate::value::{Date, Duration, Time, Timestamp};

convert! {
    DateTime<Utc> as Timestamp,
    |time| Some(Timestamp(time.timestamp_millis())),
    |timestamp| DateTime::from_timestamp_millis(timestamp.0)
}

convert! {
    DateTime<FixedOffset> as Timestamp,
    |time| Some(Timestamp(time.timestamp_millis())),
    |timestamp| Some(DateTime::from_timestamp_millis(timestamp.0)?.fixed_offset())
}

convert! {
    NaiveDateTime as Timestamp,
    |time| Some(Timestamp(time.and_utc().timestamp_millis())),
    |timestamp| Some(DateTime::from_timestamp_millis(timestamp.0)?.naive_utc())
}

convert! {
    NaiveDate as Date,
    |day| Some(Date(day.to_epoch_days())),
    |date| NaiveDate::from_epoch_days(date.0)
}

convert! {
    NaiveTime as Time,
    |clock| Time::from_parts(clock.num_seconds_from_midnight().into(), clock.nanosecond().into()),
    |time| {
        let (seconds, nanos) = time.parts()?;
        NaiveTime::from_num_seconds_from_midnight_opt(seconds, nanos)
    }
}

convert! {
    TimeDelta as Duration,
    |delta| Duration::from_nanos(delta.num_nanoseconds()?),
    |duration| duration.nanos().map(TimeDelta::nanoseconds)
}
