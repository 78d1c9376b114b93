//! Functions of time. They compute in milliseconds since 1970, and overflow wraps around as in Cassandra.

use helenus_protocol::CqlType;
use helenus_protocol::value::Duration;
use uuid::Builder;

use super::{Arguments, Computed, computed};
use crate::expr::Outcome;
use crate::expr::calendar::{Day, EPOCH_DATE, MILLIS_PER_DAY, add_months};
use crate::expr::number::{Number, fixed, read_long};

const NANOS_PER_MILLI: i64 = 1_000_000;
/// A `timeuuid` counts ticks of 100 ns since 1582-10-15.
const TICKS_PER_MILLI: i64 = 10_000;
const UUID_EPOCH_MILLIS: i64 = -12_219_292_800_000;
const OUT_OF_RANGE: &str = "the result lies outside the calendar";

pub(super) fn random_uuid(arguments: &Arguments<'_>) -> Computed {
    computed(arguments.environment.random_uuid())
}

pub(super) fn now(arguments: &Arguments<'_>) -> Computed {
    let micros = arguments.environment.now_micros();
    match arguments.returns() {
        CqlType::Timeuuid => computed(arguments.environment.time_uuid()),
        CqlType::Time => computed((micros.rem_euclid(MILLIS_PER_DAY * 1000) * 1000).to_be_bytes()),
        ty => from_millis(ty, micros.div_euclid(1000)),
    }
}

pub(super) fn convert(arguments: &Arguments<'_>) -> Computed {
    millis(arguments, 0)?.map_or(Ok(None), |millis| from_millis(arguments.returns(), millis))
}

pub(super) fn min_timeuuid(arguments: &Arguments<'_>) -> Computed {
    bounding_timeuuid(arguments, 0, 0x80)
}

pub(super) fn max_timeuuid(arguments: &Arguments<'_>) -> Computed {
    bounding_timeuuid(arguments, TICKS_PER_MILLI - 1, 0x7f)
}

/// The last eight bytes of a `timeuuid` sort as signed, so `filler` is the least or the greatest signed byte.
fn bounding_timeuuid(arguments: &Arguments<'_>, extra_ticks: i64, filler: u8) -> Computed {
    let Some(millis) = millis(arguments, 0)? else { return Ok(None) };
    let ticks = millis
        .wrapping_sub(UUID_EPOCH_MILLIS)
        .wrapping_mul(TICKS_PER_MILLI)
        .wrapping_add(extra_ticks);
    let mut uuid = Builder::from_gregorian_timestamp(ticks.cast_unsigned(), 0, &[0; 6])
        .into_uuid()
        .into_bytes();
    uuid[8..].fill(filler);
    computed(uuid)
}

/// Adds a duration to a timestamp or date, or with a `sign` of -1 subtracts it.
pub(super) fn shift(sign: i64, arguments: &Arguments<'_>) -> Computed {
    let Some(start) = millis(arguments, 0)? else { return Ok(None) };
    let Some(step) = step(arguments)? else { return Ok(None) };
    let moved = add_months(start, sign * step.months).ok_or(OUT_OF_RANGE)?;
    from_millis(arguments.returns(), moved.wrapping_add(sign * step.millis))
}

/// The start of the step that holds a time, where steps count from the third argument or else from 1970.
pub(super) fn floor(arguments: &Arguments<'_>) -> Computed {
    if *arguments.returns() == CqlType::Time {
        return floor_time(arguments);
    }
    let origin = if arguments.values.len() > 2 { millis(arguments, 2)? } else { Some(0) };
    let (Some(time), Some(origin)) = (millis(arguments, 0)?, origin) else { return Ok(None) };
    let floor = match step(arguments)? {
        None => return Ok(None),
        Some(_) if origin > time => {
            return Err("the time lies before the start of the first step".into());
        }
        Some(step) if step.months < 0 || step.millis < 0 => {
            return Err("the duration is negative".into());
        }
        Some(Step { months: 0, millis }) => {
            time.wrapping_sub(time.wrapping_sub(origin).checked_rem(millis).unwrap_or(0))
        }
        Some(step) => floor_by_months(time, origin, step).ok_or(OUT_OF_RANGE)?,
    };
    from_millis(arguments.returns(), floor)
}

fn floor_by_months(time: i64, origin: i64, step: Step) -> Option<i64> {
    let most = (Day::of(time).months() - Day::of(origin).months()) / step.months;
    let start = |steps: i64| {
        add_months(origin, steps * step.months)?.checked_add(steps.checked_mul(step.millis)?)
    };
    // With whole months Cassandra counts calendar months only, even if the day of the month is still to come.
    if step.millis == 0 {
        return start(most);
    }
    let (mut low, mut high) = (0, most);
    while low < high {
        let middle = (low + high + 1) / 2;
        if start(middle).is_some_and(|start| start <= time) {
            low = middle
        } else {
            high = middle - 1
        }
    }
    start(low)
}

fn floor_time(arguments: &Arguments<'_>) -> Computed {
    let (Some(time), Some(step)) = (arguments.filled(0), duration(arguments)?) else {
        return Ok(None);
    };
    if step.months != 0
        || step.days != 0
        || !(0..=MILLIS_PER_DAY * NANOS_PER_MILLI).contains(&step.nanoseconds)
    {
        return Err("a time of day needs a duration from 0 to 24h".into());
    }
    let nanos = read_long(time);
    computed((nanos - nanos.checked_rem(step.nanoseconds).unwrap_or(0)).to_be_bytes())
}

#[derive(Clone, Copy)]
struct Step {
    months: i64,
    millis: i64,
}

/// The duration in the second argument, which may be no finer than the result's type.
fn step(arguments: &Arguments<'_>) -> Outcome<Option<Step>> {
    let Some(Duration { months, days, nanoseconds }) = duration(arguments)? else {
        return Ok(None);
    };
    if *arguments.returns() == CqlType::Date && nanoseconds != 0 {
        return Err("a date needs a duration with no unit below days".into());
    } else if nanoseconds % NANOS_PER_MILLI != 0 {
        return Err("a timestamp needs a duration of whole milliseconds".into());
    }
    Ok(Some(Step {
        months: months.into(),
        millis: i64::from(days) * MILLIS_PER_DAY + nanoseconds / NANOS_PER_MILLI,
    }))
}

fn duration(arguments: &Arguments<'_>) -> Outcome<Option<Duration>> {
    arguments
        .filled(1)
        .map(|bytes| Duration::decode(bytes).map_err(|cause| cause.to_string()))
        .transpose()
}

fn millis(arguments: &Arguments<'_>, position: usize) -> Outcome<Option<i64>> {
    let Some(bytes) = arguments.filled(position) else { return Ok(None) };
    Ok(Some(match arguments.ty(position) {
        CqlType::Date => {
            (i64::from(u32::from_be_bytes(fixed(bytes)?)) - EPOCH_DATE) * MILLIS_PER_DAY
        }
        CqlType::Timeuuid => {
            let time = uuid::Uuid::from_bytes(fixed(bytes)?)
                .get_timestamp()
                .ok_or("the UUID holds no time")?;
            time.to_gregorian().0.cast_signed() / TICKS_PER_MILLI + UUID_EPOCH_MILLIS
        }
        _ => read_long(bytes),
    }))
}

/// A date rounds towards 1970, as Cassandra's does.
fn from_millis(ty: &CqlType, millis: i64) -> Computed {
    match ty {
        CqlType::Date => {
            Number::Long(millis / MILLIS_PER_DAY + EPOCH_DATE).write(&CqlType::Int).map(Some)
        }
        _ => computed(millis.to_be_bytes()),
    }
}
