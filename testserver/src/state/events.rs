//! The connections that have registered for events.

use helenus_protocol::message::{Event, EventKind};
use tokio::sync::mpsc::{self, Receiver, Sender};

/// A client that leaves this many events unread loses its connection.
const MAX_UNREAD: usize = 10_000;

#[derive(Default)]
pub(crate) struct Subscribers(Vec<(Vec<EventKind>, Sender<Event>)>);

impl Subscribers {
    pub(crate) fn add(&mut self, kinds: Vec<EventKind>) -> Receiver<Event> {
        let (sender, receiver) = mpsc::channel(MAX_UNREAD);
        self.0.retain(|(_, sender)| !sender.is_closed());
        self.0.push((kinds, sender));
        receiver
    }

    pub(crate) fn send(&mut self, event: &Event) {
        self.0.retain(|(kinds, sender)| {
            !kinds.contains(&event.kind()) || sender.try_send(event.clone()).is_ok()
        });
    }
}
