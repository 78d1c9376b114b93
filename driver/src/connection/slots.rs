//! The table of stream ids. An id stays taken until its reply comes, even when its caller has
//! gone, or a late reply would reach the next caller.

use std::task::Waker;

use helenus_protocol::frame::Header;
use tokio::time::Instant;

use crate::buffer::Buffer;
use crate::deadline::Deadline;

#[derive(Default)]
pub(super) struct Slots {
    slots: Vec<Slot>,
    free: Vec<i16>,
    /// The slots that no caller waits on.
    abandoned: usize,
}

struct Slot {
    state: State,
    waker: Option<Waker>,
    deadline: Deadline,
    /// The flush that carries the request.
    flush: u64,
    /// Ends with the reply's body.
    body: Buffer,
}

#[derive(Clone, Copy)]
enum State {
    Free,
    Waiting,
    /// With the size of the body.
    Answered(Header, usize),
    TimedOut,
    Abandoned,
}

/// What a caller finds in its slot.
pub(super) enum Found {
    Reply(Header, usize, Buffer),
    TimedOut,
    Nothing { flush: u64 },
}

/// The request that a reply belongs to.
pub(super) struct Asked<'a> {
    pub(super) sent: Instant,
    /// Where to put the body, unless the caller has gone.
    pub(super) body: Option<&'a mut Buffer>,
}

/// What a look at the deadlines found.
#[derive(Default)]
pub(super) struct Expiry {
    pub(super) timed_out: u64,
    /// Ids still held after their deadline, new and old.
    pub(super) overdue: usize,
    /// When the latest of those was sent.
    pub(super) unanswered_since: Option<Instant>,
    pub(super) next: Option<Instant>,
}

impl Slots {
    #[inline]
    pub(super) fn held(&self) -> usize {
        self.slots.len() - self.free.len()
    }

    pub(super) fn has_callers(&self) -> bool {
        self.held() > self.abandoned
    }

    /// A free stream id, unless all are held. 0 is none: servers send errors about the whole
    /// connection on it.
    #[inline]
    pub(super) fn take(&mut self, waker: &Waker, deadline: Deadline, flush: u64) -> Option<i16> {
        let stream = match self.free.pop() {
            Some(stream) => stream,
            None => {
                let stream = i16::try_from(self.slots.len() + 1).ok()?;
                self.slots.push(Slot {
                    state: State::Free,
                    waker: None,
                    deadline,
                    flush,
                    body: Buffer::new(),
                });
                stream
            }
        };
        let slot = self.slot(stream);
        (slot.state, slot.waker) = (State::Waiting, Some(waker.clone()));
        (slot.deadline, slot.flush) = (deadline, flush);
        Some(stream)
    }

    /// Notes a reply with a body of `size` bytes, or returns `None` if nobody asked for it.
    #[inline]
    pub(super) fn answer(
        &mut self,
        header: Header,
        size: usize,
        wakers: &mut Vec<Waker>,
    ) -> Option<Asked<'_>> {
        let slot = self.slots.get_mut(usize::try_from(header.stream).ok()?.checked_sub(1)?)?;
        let sent = slot.deadline.started;
        let body = match slot.state {
            State::Waiting | State::TimedOut => {
                slot.state = State::Answered(header, size);
                wakers.extend(slot.waker.take());
                Some(&mut slot.body)
            }
            State::Abandoned => {
                slot.state = State::Free;
                self.abandoned -= 1;
                self.free.push(header.stream);
                None
            }
            State::Free | State::Answered(..) => return None,
        };
        Some(Asked { sent, body })
    }

    /// Takes the reply, which frees the id, or leaves `waker` to be woken when it comes.
    #[inline]
    pub(super) fn poll(&mut self, stream: i16, waker: &Waker) -> Found {
        let slot = self.slot(stream);
        match slot.state {
            State::Answered(header, size) => {
                let body = std::mem::replace(&mut slot.body, Buffer::new());
                self.release(stream);
                Found::Reply(header, size, body)
            }
            State::TimedOut => Found::TimedOut,
            _ => {
                slot.waker.get_or_insert_with(|| waker.clone()).clone_from(waker);
                Found::Nothing { flush: slot.flush }
            }
        }
    }

    /// The caller has gone without a reply.
    pub(super) fn abandon(&mut self, stream: i16) {
        let slot = self.slot(stream);
        slot.waker = None;
        if let State::Answered(..) = slot.state {
            slot.body = Buffer::new();
            self.release(stream);
        } else {
            slot.state = State::Abandoned;
            self.abandoned += 1;
        }
    }

    pub(super) fn expire(&mut self, now: Instant, wakers: &mut Vec<Waker>) -> Expiry {
        let mut expiry = Expiry::default();
        for slot in &mut self.slots {
            let Deadline { started, at } = slot.deadline;
            if let State::Free | State::Answered(..) = slot.state {
                continue;
            }
            if at > now {
                expiry.next = Some(expiry.next.map_or(at, |next| next.min(at)));
                continue;
            }
            expiry.overdue += 1;
            expiry.unanswered_since = expiry.unanswered_since.max(Some(started));
            if let State::Waiting = slot.state {
                slot.state = State::TimedOut;
                expiry.timed_out += 1;
                wakers.extend(slot.waker.take());
            }
        }
        expiry
    }

    pub(super) fn take_wakers(&mut self) -> Vec<Waker> {
        self.slots.iter_mut().filter_map(|slot| slot.waker.take()).collect()
    }

    #[inline]
    fn release(&mut self, stream: i16) {
        self.slot(stream).state = State::Free;
        self.free.push(stream);
    }

    /// The slot of an id that `take` gave out.
    #[inline]
    fn slot(&mut self, stream: i16) -> &mut Slot {
        &mut self.slots[usize::from(stream.cast_unsigned()) - 1]
    }
}
