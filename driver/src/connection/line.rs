//! The callers that wait for room on a connection, first come, first served.
//!
//! A caller's future may go unpolled for any time, as in a buffered stream whose consumer is busy.
//! So one that is called holds no lock, and the room kept for it lapses if the line stands still.

use std::collections::VecDeque;

use tokio::sync::oneshot;

#[derive(Default)]
pub(super) struct Line {
    waiting: VecDeque<oneshot::Sender<()>>,
    /// Those that were called and have not come yet.
    called: usize,
    has_moved: bool,
}

impl Line {
    #[inline]
    pub(super) fn len(&self) -> usize {
        self.waiting.len() + self.called
    }

    pub(super) fn has_called(&self) -> bool {
        self.called > 0
    }

    /// Whether a newcomer may pass, with this much room.
    #[inline]
    pub(super) fn admits(&self, room: usize) -> bool {
        self.waiting.is_empty() && self.called < room
    }

    /// A place, which ends when it is called or the line is dismissed.
    pub(super) fn join(&mut self, at_the_front: bool) -> oneshot::Receiver<()> {
        if self.waiting.len() == self.waiting.capacity() {
            self.waiting.retain(|caller| !caller.is_closed());
            self.waiting.reserve(self.waiting.len());
        }
        let (call, place) = oneshot::channel();
        if at_the_front {
            self.waiting.push_front(call)
        } else {
            self.waiting.push_back(call)
        }
        place
    }

    pub(super) fn call(&mut self, room: usize) {
        while self.called < room
            && let Some(caller) = self.waiting.pop_front()
        {
            self.called += usize::from(caller.send(()).is_ok());
            self.has_moved = true;
        }
    }

    pub(super) fn one_came(&mut self) {
        (self.called, self.has_moved) = (self.called.saturating_sub(1), true);
    }

    /// If nobody who was called has come since the last review, everyone may try again.
    pub(super) fn review(&mut self) {
        if !std::mem::take(&mut self.has_moved) && self.has_called() {
            self.dismiss();
        }
    }

    pub(super) fn dismiss(&mut self) {
        *self = Self::default();
    }
}
