//! One connection: callers queue requests under a mutex, and one task does all the I/O.

mod handshake;
mod in_flight;
mod io;
mod line;
mod slots;
#[cfg(feature = "rustls")]
pub(crate) mod tls;

use std::future::poll_fn;
use std::net::SocketAddr;
use std::sync::{Arc, Mutex, MutexGuard};
use std::task::{Poll, Waker};
use std::time::Duration;

use futures_util::future::BoxFuture;
use helenus_protocol::message::{Parameters, Request, RequestExtras};
use helenus_protocol::{Consistency, Version};
use tokio::sync::Notify;
use tokio::time::Instant;

pub(crate) use handshake::{Endpoint, Role};
pub(crate) use in_flight::{InFlight, Reply, unexpected};
use line::Line;
use slots::Slots;

use crate::cluster::Lane;
use crate::deadline::Deadline;
use crate::query::RawPage;
use crate::sync::lock;
use crate::{Error, ErrorKind, Result};

/// Callers wait while this many bytes are queued for a socket that does not take them.
const MOST_QUEUED: usize = 4 << 20;

/// A write of this many requests or bytes gains little from more, so it attracts no more.
const MOST_GATHERED: usize = 64;
const GATHERED_BYTES: usize = 16 << 10;

/// The stream ids that callers may hold. The rest are for PREPARE and heartbeats.
pub(crate) const MOST_HELD: usize = 32_000;

/// How long room is kept for callers in line that were called and do not come.
const LINE_PATIENCE: Duration = Duration::from_millis(20);

pub(crate) struct Connection {
    pub(crate) address: SocketAddr,
    pub(crate) version: Version,
    max_in_flight: usize,
    /// Where a pooled connection reports its load and latency.
    lane: Option<Lane>,
    state: Mutex<State>,
    retired: Notify,
}

struct State {
    /// Whole envelopes that the I/O task has not taken yet.
    outgoing: Vec<u8>,
    /// How many they are.
    queued: usize,
    /// How often it has taken them.
    flushes: u64,
    slots: Slots,
    /// No slot's deadline is earlier.
    next_deadline: Instant,
    /// When the last whole message came, and the last bytes.
    last_heard: Instant,
    last_read: Instant,
    /// Whether the first queued request found the connection idle.
    was_idle: bool,
    io_waker: Option<Waker>,
    /// Requests whose reply has not come. One that waits to be picked up takes no room.
    unanswered: usize,
    line: Line,
    /// Takes no more requests, and closes once those that it has are answered.
    retired: bool,
    closed: Option<Error>,
}

/// Why a request was not queued.
pub(crate) enum Refusal {
    Full(Arc<Connection>),
    Retired,
}

/// What claim a request has on room.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Standing {
    Newcomer,
    /// It has waited in line.
    Called,
    /// It is the driver's own, and needs only a stream id.
    Own,
}

impl Connection {
    fn new(
        address: SocketAddr,
        version: Version,
        max_in_flight: usize,
        lane: Option<Lane>,
    ) -> Self {
        let never = Deadline::never();
        let state = State {
            outgoing: Vec::new(),
            queued: 0,
            flushes: 0,
            slots: Slots::default(),
            next_deadline: never.at,
            last_heard: never.started,
            last_read: never.started,
            was_idle: false,
            io_waker: None,
            unanswered: 0,
            line: Line::default(),
            retired: false,
            closed: None,
        };
        Self {
            address,
            version,
            max_in_flight,
            lane,
            state: Mutex::new(state),
            retired: Notify::new(),
        }
    }

    /// Queues a request. `waker` must be that of the poll in which the result is first polled.
    #[inline]
    pub(crate) fn send(
        self: Arc<Self>,
        request: &Request<'_>,
        extras: &RequestExtras,
        deadline: Deadline,
        waker: &Waker,
        standing: Standing,
    ) -> Result<InFlight, Refusal> {
        let mut guard = lock(&self.state);
        let state = &mut *guard;
        if state.retired {
            return Err(Refusal::Retired);
        }
        let admitted = match standing {
            Standing::Newcomer => state.line.admits(self.room(state)),
            Standing::Called => {
                state.line.one_came();
                self.room(state) > 0
            }
            Standing::Own => true,
        };
        let was_idle = state.unanswered == 0;
        let Some(stream) =
            admitted.then(|| state.slots.take(waker, deadline, state.flushes)).flatten()
        else {
            drop(guard);
            return Err(Refusal::Full(self));
        };
        if was_idle {
            state.was_idle = deadline.started > state.last_heard + io::IDLE_AFTER;
        }
        (state.unanswered, state.queued) = (state.unanswered + 1, state.queued + 1);
        request.encode(self.version, stream, extras, &mut state.outgoing);
        state.next_deadline = state.next_deadline.min(deadline.at);
        self.report_load(state);
        let io_waker = state.io_waker.take();
        drop(guard);
        if let Some(waker) = io_waker {
            waker.wake();
        }
        Ok(InFlight::new(self, stream))
    }

    /// Sends one of the driver's own requests, which do not wait in line.
    pub(crate) fn call<'a>(
        self: &'a Arc<Self>,
        request: &'a Request<'_>,
        deadline: Deadline,
    ) -> BoxFuture<'a, Result<Reply>> {
        Box::pin(async move {
            let (extras, deadline) = (RequestExtras::default(), deadline.renewed());
            let sent = poll_fn(|cx| {
                Poll::Ready(self.clone().send(
                    request,
                    &extras,
                    deadline,
                    cx.waker(),
                    Standing::Own,
                ))
            });
            sent.await.map_err(|_| self.close_reason())?.await
        })
    }

    /// Runs a statement on this very node, and returns all its rows.
    pub(crate) fn query<'a>(
        self: &'a Arc<Self>,
        text: &'a str,
        deadline: Deadline,
    ) -> BoxFuture<'a, Result<RawPage>> {
        Box::pin(async move {
            let request = Request::Query { text, parameters: Parameters::new(Consistency::One) };
            let reply = self.call(&request, deadline).await?;
            RawPage::parse(reply).map_err(|error| error.at(self.address))
        })
    }

    /// Waits in line until there is room for a request, or the connection takes no more.
    pub(crate) async fn turn(&self, was_called: bool) -> Standing {
        let place = {
            let mut state = lock(&self.state);
            let place = state.line.join(was_called);
            self.slot_freed(state);
            place
        };
        // Those who are dismissed try again, and line up anew in the same order.
        if place.await.is_ok() { Standing::Called } else { Standing::Newcomer }
    }

    /// Takes no more requests, and closes once those in flight are answered.
    pub(crate) fn retire(&self) {
        let mut state = lock(&self.state);
        if !std::mem::replace(&mut state.retired, true)
            && let Some(lane) = &self.lane
        {
            lane.set_open(false);
        }
        self.slot_freed(state);
        self.retired.notify_waiters();
    }

    /// Waits until the connection takes no more requests.
    pub(crate) async fn until_retired(&self) {
        let retired = self.retired.notified();
        if !lock(&self.state).retired {
            retired.await;
        }
    }

    pub(crate) fn close_reason(&self) -> Error {
        let reason = lock(&self.state).closed.as_ref().map(Error::duplicate);
        reason.unwrap_or_else(|| self.lost("it left too many requests unanswered"))
    }

    fn lost(&self, cause: impl std::fmt::Display) -> Error {
        Error::new(ErrorKind::Connection, format_args!("the connection was lost: {cause}"))
            .at(self.address)
    }

    #[inline]
    fn room(&self, state: &State) -> usize {
        let is_clogged = state.outgoing.len() >= MOST_QUEUED || state.slots.held() >= MOST_HELD;
        if is_clogged { 0 } else { self.max_in_flight.saturating_sub(state.unanswered) }
    }

    #[inline]
    fn report_load(&self, state: &State) {
        if let Some(lane) = self.lane.as_ref().filter(|_| !state.retired) {
            let is_small = state.queued < MOST_GATHERED && state.outgoing.len() < GATHERED_BYTES;
            let gathered = if is_small && self.room(state) > 0 { state.queued } else { 0 };
            lane.set_load(state.slots.held() + state.line.len(), gathered);
        }
    }

    /// Unlocks, and wakes whoever waits for room or for the last answer.
    #[inline]
    fn slot_freed(&self, state: MutexGuard<'_, State>) {
        self.report_load(&state);
        if state.retired || state.line.len() > 0 {
            self.serve_line(state);
        }
    }

    fn serve_line(&self, mut state: MutexGuard<'_, State>) {
        let (room, mut has_news) = (self.room(&state), state.retired);
        if state.retired {
            state.line.dismiss();
        }
        state.line.call(room);
        self.report_load(&state);
        if state.line.has_called() {
            let review = Instant::now() + LINE_PATIENCE;
            has_news = review < state.next_deadline;
            state.next_deadline = state.next_deadline.min(review);
        }
        let io_waker = if has_news { state.io_waker.take() } else { None };
        drop(state);
        io_waker.into_iter().for_each(Waker::wake);
    }
}

/// Owns a connection: dropping this retires it, so that a cancelled future leaks no socket.
pub(crate) struct Owned(Arc<Connection>);

impl std::ops::Deref for Owned {
    type Target = Arc<Connection>;

    fn deref(&self) -> &Arc<Connection> {
        &self.0
    }
}

impl Drop for Owned {
    fn drop(&mut self) {
        self.0.retire();
    }
}
