//! How alike two vectors are.

use super::{Arguments, Computed, computed};
use crate::schema::Similarity;

impl Similarity {
    /// The score of two `vector<float, n>` values. A higher one is closer.
    #[expect(clippy::cast_possible_truncation, reason = "the score is a float")]
    pub fn score(self, left: &[u8], right: &[u8]) -> f32 {
        let sum = |term: fn(f32, f32) -> f32| {
            floats(left).zip(floats(right)).fold(0.0, |sum, (a, b)| sum + term(a, b))
        };
        match self {
            Self::Euclidean => 1.0 / (1.0 + sum(|a, b| (a - b) * (a - b))),
            Self::DotProduct => (1.0 + sum(|a, b| a * b)) / 2.0,
            Self::Cosine => {
                let lengths = (f64::from(sum(|a, _| a * a)) * f64::from(sum(|_, b| b * b))).sqrt();
                (1.0 + (f64::from(sum(|a, b| a * b)) / lengths) as f32) / 2.0
            }
        }
    }
}

pub(super) fn similarity(measure: Similarity, arguments: &Arguments<'_>) -> Computed {
    let [Some(left), Some(right)] = arguments.values else { return Ok(None) };
    if measure == Similarity::Cosine
        && [left, right].iter().any(|vector| floats(vector).all(|float| float == 0.0))
    {
        return Err("a vector of zeros has no angle".into());
    }
    computed(measure.score(left, right).to_be_bytes())
}

fn floats(vector: &[u8]) -> impl Iterator<Item = f32> {
    vector.as_chunks().0.iter().copied().map(f32::from_be_bytes)
}
