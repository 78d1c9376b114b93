use std::sync::atomic::AtomicI64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::SystemTime;

static LAST: AtomicI64 = AtomicI64::new(0);

/// The time in microseconds, and later than any given before in this process, so that of two writes
/// the second wins even when the clock stands still or steps back.
#[inline]
pub(super) fn next() -> i64 {
    let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
    let now = now.as_secs().cast_signed() * 1_000_000 + i64::from(now.subsec_micros());
    let later = |last: i64| now.max(last + 1);
    later(LAST.update(Relaxed, Relaxed, later))
}

#[cfg(test)]
mod tests {
    #[test]
    fn timestamps_strictly_increase_and_threads_share_none() {
        let draw = || (0..20_000).map(|_| super::next()).collect::<Vec<_>>();
        let (other, own) = (std::thread::spawn(draw), draw());
        assert!(own.is_sorted_by(|one, next| one < next));
        assert!(other.join().unwrap().iter().all(|stamp| own.binary_search(stamp).is_err()));
    }
}
