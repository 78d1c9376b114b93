//! Which requests a rule is about.

use crate::log::{Arrival, Kind};

/// Picks requests, for [`TestServer::inject`](crate::TestServer::inject) and
/// [`TestServer::requests_matching`](crate::TestServer::requests_matching).
///
/// Unless told otherwise it sees executions only, and spares what drivers send for themselves:
/// `USE` and reads of the system keyspaces.
#[derive(Clone, Debug)]
#[must_use]
pub struct When {
    /// Empty for all.
    kinds: &'static [Kind],
    table: Option<String>,
    text: Option<String>,
    node: Option<usize>,
    includes_metadata: bool,
    skip: u64,
    times: u64,
    chance: Option<(f64, fastrand::Rng)>,
}

impl When {
    /// Every statement that is run.
    pub fn any() -> Self {
        Self::of(&[
            Kind::Read,
            Kind::Write,
            Kind::Conditional,
            Kind::Batch,
            Kind::Schema,
            Kind::Truncate,
            Kind::Other,
        ])
    }

    /// SELECT.
    pub fn read() -> Self {
        Self::of(&[Kind::Read])
    }

    /// INSERT, UPDATE, DELETE and batches, with or without conditions.
    pub fn write() -> Self {
        Self::of(&[Kind::Write, Kind::Conditional, Kind::Batch])
    }

    /// Writes and batches with an IF.
    pub fn conditional() -> Self {
        Self::of(&[Kind::Conditional])
    }

    /// Batches without conditions.
    pub fn batch() -> Self {
        Self::of(&[Kind::Batch])
    }

    /// CREATE, ALTER and DROP.
    pub fn ddl() -> Self {
        Self::of(&[Kind::Schema])
    }

    /// TRUNCATE.
    pub fn truncate() -> Self {
        Self::of(&[Kind::Truncate])
    }

    /// The preparing of a statement, and no execution.
    pub fn prepare() -> Self {
        Self::of(&[Kind::Prepare])
    }

    /// Every request, with PREPAREs and metadata queries.
    pub(crate) fn anything() -> Self {
        Self::of(&[]).including_metadata()
    }

    fn of(kinds: &'static [Kind]) -> Self {
        Self {
            kinds,
            table: None,
            text: None,
            node: None,
            includes_metadata: false,
            skip: 0,
            times: u64::MAX,
            chance: None,
        }
    }

    /// Only those that read, write or truncate a table: `name` in any keyspace, or `keyspace.name`.
    /// Naming a system table with its keyspace picks metadata queries too.
    pub fn table(self, name: &str) -> Self {
        Self {
            table: Some(name.to_owned()),
            includes_metadata: self.includes_metadata || name.contains('.'),
            ..self
        }
    }

    /// Only those whose CQL holds `text`.
    pub fn containing(self, text: &str) -> Self {
        Self { text: Some(text.to_owned()), ..self }
    }

    /// Only those that are sent to this node.
    pub fn node(self, index: usize) -> Self {
        Self { node: Some(index), ..self }
    }

    /// `USE` and reads of the system keyspaces too.
    pub fn including_metadata(self) -> Self {
        Self { includes_metadata: true, ..self }
    }

    /// Not the first `count` that match.
    pub fn skip(self, count: u64) -> Self {
        Self { skip: count, ..self }
    }

    /// No more than `count`.
    pub fn times(self, count: u64) -> Self {
        Self { times: count, ..self }
    }

    /// Each with this probability. The same seed picks the same places in the run of requests.
    ///
    /// # Panics
    /// If `probability` is not between 0 and 1.
    #[track_caller]
    pub fn chance(self, probability: f64, seed: u64) -> Self {
        assert!(
            (0.0..=1.0).contains(&probability),
            "a chance lies between 0 and 1, and {probability} does not"
        );
        Self { chance: Some((probability, fastrand::Rng::with_seed(seed))), ..self }
    }

    pub(super) fn is_used_up(&self) -> bool {
        self.times == 0
    }

    /// Whether this request is picked, which uses up one of the counts.
    pub(crate) fn picks(&mut self, arrival: &Arrival) -> bool {
        if self.is_used_up() || !self.describes(arrival) {
            return false;
        }
        if self.skip > 0 {
            self.skip -= 1;
            return false;
        }
        let is_picked =
            self.chance.as_mut().is_none_or(|(probability, random)| random.f64() < *probability);
        self.times -= u64::from(is_picked);
        is_picked
    }

    fn describes(&self, arrival: &Arrival) -> bool {
        let statements = || arrival.statements.iter().map(|sent| &sent.outline);
        (self.kinds.is_empty() || self.kinds.contains(&arrival.kind))
            && self.node.is_none_or(|node| node == arrival.node)
            && (self.includes_metadata || !statements().any(|outline| outline.is_metadata))
            && self
                .table
                .as_ref()
                .is_none_or(|table| statements().any(|outline| outline.uses(table)))
            && self
                .text
                .as_ref()
                .is_none_or(|text| statements().any(|outline| outline.cql.contains(text)))
    }
}
