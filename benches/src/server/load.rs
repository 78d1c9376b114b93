//! Drives a server, and reads what that cost it.

use std::time::Duration;

use futures_util::{StreamExt, TryStreamExt, stream};
use nix::time::ClockId;

use crate::Outcome;
use crate::process::cpu_time;

const IN_FLIGHT: usize = 64;

/// Runs `request` for 0 to `count`, with 64 in flight.
pub(super) async fn drive<T>(
    count: u32,
    request: impl AsyncFn(i32) -> helenus::Result<T>,
) -> Outcome {
    let requests = stream::iter(0..count.cast_signed()).map(|index| request(index));
    Ok(requests.buffer_unordered(IN_FLIGHT).try_for_each(async |_| Ok(())).await?)
}

/// The CPU time so far of the test servers in this process: that of every thread but the caller.
pub(super) fn own_servers_cpu() -> Outcome<Duration> {
    // The kernel adds up a running thread's time only now and then, so let the server fall asleep.
    std::thread::sleep(Duration::from_millis(5));
    let this_thread = ClockId::CLOCK_THREAD_CPUTIME_ID.now()?.into();
    Ok(cpu_time(std::process::id())?.saturating_sub(this_thread))
}

/// Spreads consecutive numbers over `0..size`.
pub(super) fn scatter(index: i32, size: u32) -> i32 {
    (index.cast_unsigned().wrapping_mul(2_654_435_761) % size).cast_signed()
}
