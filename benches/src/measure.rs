//! Rounds, medians and spreads.

use std::time::Duration;

use crate::Outcome;

pub(crate) const MICROSECOND: Duration = Duration::from_micros(1);
pub(crate) const MILLISECOND: Duration = Duration::from_millis(1);

/// One figure for each round.
#[derive(Clone, Debug, Default)]
pub(crate) struct Samples(pub(crate) Vec<f64>);

impl Samples {
    pub(crate) fn add(&mut self, time: Duration, unit: Duration) {
        self.0.push(time.div_duration_f64(unit));
    }

    pub(crate) fn median(&self) -> f64 {
        let mut sorted = self.0.clone();
        sorted.sort_by(f64::total_cmp);
        f64::midpoint(sorted[(sorted.len() - 1) / 2], sorted[sorted.len() / 2])
    }

    pub(crate) fn least(&self) -> f64 {
        self.0.iter().copied().fold(f64::INFINITY, f64::min)
    }

    pub(crate) fn most(&self) -> f64 {
        self.0.iter().copied().fold(0.0, f64::max)
    }

    /// The ratio within each round, so that a slow spell of the machine cancels out.
    pub(crate) fn over(&self, other: &Self) -> Self {
        let rounds = self.0.len().max(other.0.len());
        let pairs = self.0.iter().cycle().zip(other.0.iter().cycle()).take(rounds);
        Self(pairs.map(|(one, other)| one / other).collect())
    }
}

impl FromIterator<f64> for Samples {
    fn from_iter<I: IntoIterator<Item = f64>>(figures: I) -> Self {
        Self(figures.into_iter().collect())
    }
}

/// Measures each contender once a round. They take turns at going first.
pub(crate) fn interleave<C, T>(
    rounds: u16,
    contenders: &mut [C],
    mut measure: impl FnMut(&mut C) -> Outcome<T>,
) -> Outcome<Vec<Vec<T>>> {
    let mut results: Vec<_> = contenders.iter().map(|_| Vec::new()).collect();
    for round in 0..usize::from(rounds) {
        for turn in 0..contenders.len() {
            let index = (round + turn) % contenders.len();
            results[index].push(measure(&mut contenders[index])?);
        }
    }
    Ok(results)
}
