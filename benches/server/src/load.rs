//! Drives a server, and reads what that cost it.

use std::time::Duration;

use cpu_time::{ProcessTime, ThreadTime};
use futures_util::{StreamExt, TryStreamExt, stream};
use sysinfo::{Pid, Process, ProcessesToUpdate, System};

use crate::Outcome;

const IN_FLIGHT: usize = 64;

/// Runs `request` for 0 to `count`, with 64 in flight.
pub(crate) async fn drive<T>(
    count: u32,
    request: impl AsyncFn(i32) -> helenus::Result<T>,
) -> Outcome {
    let requests = stream::iter(0..count.cast_signed()).map(|index| request(index));
    Ok(requests.buffer_unordered(IN_FLIGHT).try_for_each(async |_| Ok(())).await?)
}

/// The CPU time so far of the test servers in this process: that of every thread but the caller.
pub(crate) fn own_servers_cpu() -> Duration {
    // The kernel adds up a running thread's time only now and then, so let the server fall asleep.
    std::thread::sleep(Duration::from_millis(5));
    let this_thread = ThreadTime::now().as_duration();
    ProcessTime::now().as_duration().saturating_sub(this_thread)
}

/// Reads a figure of a process.
pub(crate) fn of_process<T>(pid: Pid, figure: impl FnOnce(&Process) -> T) -> Outcome<T> {
    let mut system = System::new();
    system.refresh_processes(ProcessesToUpdate::Some(&[pid]), true);
    Ok(figure(system.process(pid).ok_or("the process has ended")?))
}

/// Spreads consecutive numbers over `0..size`.
pub(crate) fn scatter(index: i32, size: u32) -> i32 {
    (index.cast_unsigned().wrapping_mul(2_654_435_761) % size).cast_signed()
}
