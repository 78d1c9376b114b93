//! Rules that make chosen requests fail.

mod error;
mod fault;
mod when;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::SeqCst};

pub(crate) use error::Victim;
pub use fault::Fault;
pub use when::When;

use crate::log::Arrival;

/// A rule in force; see [`TestServer::inject`](crate::TestServer::inject). Dropping it changes nothing.
#[derive(Clone, Debug, Default)]
pub struct Rule(Arc<Tally>);

#[derive(Debug, Default)]
struct Tally {
    hits: AtomicU64,
    is_removed: AtomicBool,
}

impl Rule {
    /// How many requests its fault has struck.
    pub fn hits(&self) -> u64 {
        self.0.hits.load(SeqCst)
    }

    /// Ends the rule.
    pub fn remove(&self) {
        self.0.is_removed.store(true, SeqCst);
    }

    fn is_removed(&self) -> bool {
        self.0.is_removed.load(SeqCst)
    }
}

/// A server's rules, in the order of their injection.
#[derive(Default)]
pub(crate) struct Rules(Vec<(When, Fault, Rule)>);

impl Rules {
    pub(crate) fn add(&mut self, when: When, fault: Fault) -> Rule {
        self.0.retain(|(when, _, rule)| !when.is_used_up() && !rule.is_removed());
        self.0.push_mut((when, fault, Rule::default())).2.clone()
    }

    /// The fault of the first rule that picks this request.
    pub(crate) fn strike(&mut self, arrival: &Arrival) -> Option<Fault> {
        self.0.iter_mut().find_map(|(when, fault, rule)| {
            (!rule.is_removed() && fault.can_strike(arrival) && when.picks(arrival)).then(|| {
                rule.0.hits.fetch_add(1, SeqCst);
                fault.clone()
            })
        })
    }
}
