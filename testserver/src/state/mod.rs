//! What the connections of a server and the test that owns it share.

mod events;
mod members;

use std::net::SocketAddr;
use std::sync::{Mutex, MutexGuard, PoisonError};

use helenus_cql::analyse::Plan;
use helenus_protocol::Consistency;
use helenus_protocol::message::Event;

pub(crate) use events::Subscribers;
pub(crate) use members::{Member, Members};

use crate::clock::Time;
use crate::engine::{Context, Database, Failure, Outcome};
use crate::faults::Rules;
use crate::log::Log;

/// A server's settings, and its state behind one lock, which a connection takes once for all the
/// requests of a read.
pub(crate) struct Shared {
    pub(crate) settings: Settings,
    pub(crate) state: Mutex<State>,
}

pub(crate) struct Settings {
    pub(crate) login: Option<Login>,
    #[cfg(feature = "rustls")]
    pub(crate) tls: Option<crate::Certificates>,
}

/// It has no `Debug`, which keeps the password out of every other.
#[derive(Clone)]
pub(crate) struct Login {
    pub(crate) user: String,
    pub(crate) password: String,
}

pub(crate) struct State {
    pub(crate) database: Database,
    pub(crate) time: Time,
    pub(crate) members: Members,
    pub(crate) subscribers: Subscribers,
    pub(crate) rules: Rules,
    pub(crate) log: Log,
    /// It fails the test when the server is dropped.
    pub(crate) first_panic: Option<String>,
}

impl Shared {
    /// A panic is reported through `first_panic`, so a poisoned lock adds nothing.
    pub(crate) fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl State {
    pub(crate) fn new(database: Database, time: Time, members: Members) -> Self {
        let (subscribers, rules, log) = Default::default();
        Self { database, time, members, subscribers, rules, log, first_panic: None }
    }

    /// Changes a node, then tells clients with an `event` about its address.
    pub(crate) fn change_member(
        &mut self,
        index: usize,
        event: Option<fn(SocketAddr) -> Event>,
        change: impl FnOnce(&mut Member),
    ) {
        self.members.change(|members| change(&mut members[index]));
        if let Some(event) = event {
            self.subscribers.send(&event(self.members[index].node.address));
        }
    }

    /// Runs a statement of the server's own on `node`, unseen by rules and the log.
    pub(crate) fn run_own(
        &mut self,
        plan: &Plan,
        node: usize,
        level: Consistency,
    ) -> Result<Outcome, Failure> {
        let mut context = Context::new(self.members.coordinator(node), self.time.tick().1);
        context.consistency = level;
        self.database.execute(plan, &mut context)
    }
}
