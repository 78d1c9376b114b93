//! The results of several rounds.

use std::fmt;
use std::time::Duration;

/// Shown as the median, then the least and the greatest.
#[derive(Clone, Default)]
pub(crate) struct Samples(Vec<Duration>);

impl Samples {
    pub(crate) fn add(&mut self, sample: Duration) {
        self.0.insert(self.0.partition_point(|known| *known < sample), sample);
    }

    /// The ratio of the medians.
    pub(crate) fn over(&self, other: &Self) -> f64 {
        self.median().div_duration_f64(other.median())
    }

    fn median(&self) -> Duration {
        self.0[self.0.len() / 2]
    }
}

impl fmt::Display for Samples {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:.1?} ({:.1?} to {:.1?})", self.median(), self.0[0], self.0[self.0.len() - 1])
    }
}

pub(crate) fn print_heading(columns: &[&str]) {
    println!("\n| {} |\n|{}", columns.join(" | "), "---|".repeat(columns.len()));
}
