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

#[cfg(test)]
mod tests {
    use tokio::sync::mpsc::error::TryRecvError;

    use super::*;

    #[test]
    fn a_client_that_falls_behind_is_cut_off_and_others_miss_nothing() {
        let (mut subscribers, event) =
            (Subscribers::default(), Event::Up(([127, 0, 0, 1], 1).into()));
        let [mut deaf, mut attentive] = [(); 2].map(|()| subscribers.add(vec![EventKind::Status]));
        for _ in 0..MAX_UNREAD + 2 {
            subscribers.send(&event);
            assert_eq!(attentive.try_recv().as_ref(), Ok(&event));
        }
        assert_eq!(std::iter::from_fn(|| deaf.try_recv().ok()).count(), MAX_UNREAD);
        assert_eq!(deaf.try_recv(), Err(TryRecvError::Disconnected));
    }
}
