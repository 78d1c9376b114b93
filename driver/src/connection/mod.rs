//! One connection: callers queue requests under a mutex, and one task does all the I/O.

mod handshake;
mod in_flight;
mod io;
mod slots;
#[cfg(feature = "rustls")]
pub(crate) mod tls;

use std::future::poll_fn;
use std::net::SocketAddr;
use std::sync::{Arc, Mutex, MutexGuard};
use std::task::{Poll, Waker};

use helenus_protocol::message::{Parameters, Request, RequestExtras};
use helenus_protocol::{Consistency, Version};
use tokio::sync::{Notify, OwnedMutexGuard};
use tokio::time::Instant;

pub(crate) use handshake::{Endpoint, Role};
pub(crate) use in_flight::{InFlight, Reply, unexpected};
use slots::Slots;

use crate::cluster::Lane;
use crate::deadline::Deadline;
use crate::query::RawPage;
use crate::sync::lock;
use crate::{Error, ErrorKind, Result};

/// Callers wait while this many bytes are queued for a socket that does not take them.
const MOST_QUEUED: usize = 4 << 20;

pub(crate) struct Connection {
    pub(crate) address: SocketAddr,
    pub(crate) version: Version,
    max_in_flight: usize,
    /// Where a pooled connection reports its load and latency.
    lane: Option<Lane>,
    state: Mutex<State>,
    /// Lines up the callers that wait for room, first come, first served.
    turnstile: Arc<tokio::sync::Mutex<()>>,
    retired: Notify,
}

struct State {
    /// Whole envelopes that the I/O task has not taken yet.
    outgoing: Vec<u8>,
    /// How often it has taken them.
    flushes: u64,
    slots: Slots,
    /// No slot's deadline is earlier.
    next_deadline: Instant,
    last_heard: Instant,
    /// Whether the first queued request found the connection idle.
    was_idle: bool,
    io_waker: Option<Waker>,
    callers_in_line: usize,
    first_in_line: Option<Waker>,
    /// Takes no more requests, and closes once those that it has are answered.
    retired: bool,
    closed: Option<Error>,
}

/// Why a request was not queued.
pub(crate) enum Refusal {
    Full(Arc<Connection>),
    Retired,
}

/// The right to queue a request ahead of those in line.
pub(crate) struct Turn {
    _first_in_line: OwnedMutexGuard<()>,
    _place: PlaceInLine,
}

struct PlaceInLine(Arc<Connection>);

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
            flushes: 0,
            slots: Slots::default(),
            next_deadline: never.at,
            last_heard: never.started,
            was_idle: false,
            io_waker: None,
            callers_in_line: 0,
            first_in_line: None,
            retired: false,
            closed: None,
        };
        let (state, turnstile, retired) = (Mutex::new(state), Arc::default(), Notify::new());
        Self { address, version, max_in_flight, lane, state, turnstile, retired }
    }

    /// Queues a request. `waker` must be that of the poll in which the result is first polled.
    #[inline]
    pub(crate) fn send(
        self: Arc<Self>,
        request: &Request<'_>,
        extras: &RequestExtras,
        deadline: Deadline,
        waker: &Waker,
        past_the_line: bool,
    ) -> Result<InFlight, Refusal> {
        let mut guard = lock(&self.state);
        let state = &mut *guard;
        if state.retired {
            return Err(Refusal::Retired);
        }
        let admitted = past_the_line || (state.callers_in_line == 0 && self.has_room(state));
        let was_idle = state.slots.held() == 0;
        let Some(stream) =
            admitted.then(|| state.slots.take(waker, deadline, state.flushes)).flatten()
        else {
            drop(guard);
            return Err(Refusal::Full(self));
        };
        if was_idle {
            state.was_idle = deadline.started > state.last_heard + io::IDLE_AFTER;
        }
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
    pub(crate) async fn call(
        self: &Arc<Self>,
        request: &Request<'_>,
        deadline: Deadline,
    ) -> Result<Reply> {
        let (extras, deadline) = (RequestExtras::default(), deadline.renewed());
        let sent = poll_fn(|cx| {
            Poll::Ready(self.clone().send(request, &extras, deadline, cx.waker(), true))
        });
        sent.await.map_err(|_| self.close_reason())?.await
    }

    /// Runs a statement on this very node, and returns all its rows.
    pub(crate) async fn query(self: &Arc<Self>, text: &str, deadline: Deadline) -> Result<RawPage> {
        let request = Request::Query { text, parameters: Parameters::new(Consistency::One) };
        let reply = self.call(&request, deadline).await?;
        RawPage::parse(reply).map_err(|error| error.at(self.address))
    }

    /// Waits in line until there is room for a request, or the connection takes no more.
    pub(crate) async fn turn(self: &Arc<Self>) -> Turn {
        lock(&self.state).callers_in_line += 1;
        let place = PlaceInLine(self.clone());
        let first_in_line = self.turnstile.clone().lock_owned().await;
        poll_fn(|cx| {
            let mut state = lock(&self.state);
            if state.retired || self.has_room(&state) {
                return Poll::Ready(());
            }
            state.first_in_line = Some(cx.waker().clone());
            Poll::Pending
        })
        .await;
        Turn { _first_in_line: first_in_line, _place: place }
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
    fn has_room(&self, state: &State) -> bool {
        state.slots.held() < self.max_in_flight && state.outgoing.len() < MOST_QUEUED
    }

    #[inline]
    fn report_load(&self, state: &State) {
        if let Some(lane) = self.lane.as_ref().filter(|_| !state.retired) {
            lane.set_load(state.slots.held() + state.callers_in_line);
        }
    }

    /// Unlocks, and wakes whoever waits for room or for the last answer.
    #[inline]
    fn slot_freed(&self, mut state: MutexGuard<'_, State>) {
        self.report_load(&state);
        if state.retired || state.first_in_line.is_some() {
            let io_waker = if state.retired { state.io_waker.take() } else { None };
            let wakers = [state.first_in_line.take(), io_waker];
            drop(state);
            wakers.into_iter().flatten().for_each(Waker::wake);
        }
    }
}

impl Drop for PlaceInLine {
    fn drop(&mut self) {
        let mut state = lock(&self.0.state);
        state.callers_in_line -= 1;
        self.0.report_load(&state);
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
