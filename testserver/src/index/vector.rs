//! The vectors that an index accepts.

use helenus_cql::schema::Similarity;

/// Greater components could overflow a float when they are squared and summed.
const GREATEST_COMPONENT: f32 = 1e17;

/// The bytes of a `vector<float, N>`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Vector<'a>(pub(crate) &'a [u8]);

impl Vector<'_> {
    /// Why an index with this measure can neither hold the vector nor search for it.
    pub(crate) fn fault(self, similarity: Similarity) -> Option<&'static str> {
        if !self.components().all(|component| component.abs() <= GREATEST_COMPONENT) {
            return Some("every component must be a number between -1e17 and 1e17");
        }
        let is_zero = self.components().all(|component| component == 0.0);
        (is_zero && similarity == Similarity::Cosine)
            .then_some("a vector of zeros has no cosine similarity to any other")
    }

    fn components(self) -> impl Iterator<Item = f32> {
        self.0.as_chunks().0.iter().map(|bytes| f32::from_be_bytes(*bytes))
    }
}
