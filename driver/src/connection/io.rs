//! The task behind a connection: it writes, reads, keeps the deadlines and checks for life.

use std::convert::Infallible;
use std::future::poll_fn;
use std::pin::pin;
use std::sync::Arc;
use std::task::{Poll, Waker};
use std::time::Duration;

use helenus_protocol::frame::{Deframer, Envelope, Framing, Incoming, Segment};
use helenus_protocol::message::{Event, Request, Response};
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt};
use tokio::runtime::{Handle, RuntimeFlavor};
use tokio::sync::{Notify, mpsc};
use tokio::time::{Instant, sleep_until};

use super::slots::Asked;
use super::{Connection, MOST_QUEUED};
use crate::buffer::{Buffer, LARGEST_SMALL};
use crate::deadline::Deadline;
use crate::sync::lock;
use crate::{Error, ErrorKind, Result};

/// After this long with nothing in flight, the socket is looked at before it is written to.
pub(super) const IDLE_AFTER: Duration = Duration::from_micros(50);

pub(super) trait Socket: AsyncRead + AsyncWrite + Send + Unpin {}

impl<T: AsyncRead + AsyncWrite + Send + Unpin> Socket for T {}

/// What the task needs besides the socket. Dropping it closes the connection, however it ends.
pub(super) struct Io {
    pub(super) connection: Arc<Connection>,
    pub(super) framing: Framing,
    pub(super) events: Option<mpsc::Sender<Event>>,
    pub(super) heartbeat_interval: Duration,
    pub(super) heartbeat_timeout: Duration,
    /// Signalled when a request timed out with nothing heard since it was sent.
    pub(super) suspect: Notify,
}

impl Io {
    pub(super) async fn run(self, socket: Box<dyn Socket>, deframer: Deframer) {
        let (reader, writer) = tokio::io::split(socket);
        // Reading comes first, so that requests are not written to a socket known to be closed.
        let reason = tokio::select! {
            biased;
            Err(error) = self.read(reader, deframer) => error,
            error = self.heartbeat() => error,
            Err(error) = self.write(writer) => self.connection.lost(error),
            () = self.keep_deadlines() => self.connection.lost("it was retired"),
        };
        tracing::debug!(node = %self.connection.address, %reason, "a connection closed");
        lock(&self.connection.state).closed = Some(reason.at(self.connection.address));
    }

    async fn write(&self, mut socket: impl AsyncWrite + Unpin) -> std::io::Result<Infallible> {
        let connection = &*self.connection;
        let other_threads = Handle::current().runtime_flavor() != RuntimeFlavor::CurrentThread;
        let (mut envelopes, mut wire) = (Vec::new(), Vec::new());
        loop {
            let was_idle = poll_fn(|cx| {
                let mut state = lock(&connection.state);
                if state.outgoing.is_empty() {
                    state.io_waker.get_or_insert_with(|| cx.waker().clone());
                    return Poll::Pending;
                }
                Poll::Ready(std::mem::take(&mut state.was_idle))
            });
            // Yielding lets other threads' requests share this write. It also lets the runtime see
            // that an idle socket has closed, so its requests can go elsewhere, surely unsent.
            if was_idle.await || other_threads {
                tokio::task::yield_now().await;
            }
            {
                let mut state = lock(&connection.state);
                std::mem::swap(&mut state.outgoing, &mut envelopes);
                (state.flushes, state.queued) = (state.flushes + 1, 0);
                connection.slot_freed(state);
            }
            if let Framing::Segments { lz4 } = self.framing {
                // One at a time, so that it is copied, summed and sent while it is in the cache.
                for segment in Segment::split(&envelopes) {
                    wire.clear();
                    segment.write(lz4, &mut wire);
                    socket.write_all(&wire).await?;
                }
                envelopes.clear();
            } else {
                self.framing.wrap(&mut envelopes, &mut wire);
                socket.write_all(&wire).await?;
            }
            socket.flush().await?;
            wire.clear();
            wire.shrink_to(2 * MOST_QUEUED);
            envelopes.shrink_to(2 * MOST_QUEUED);
        }
    }

    async fn read(
        &self,
        mut socket: impl AsyncRead + Unpin,
        mut deframer: Deframer,
    ) -> Result<Infallible> {
        let mut wakers = Vec::new();
        loop {
            // First, since bytes may have come with the answer to STARTUP.
            let delivered = self.deliver(&mut deframer, &mut wakers);
            wakers.drain(..).for_each(Waker::wake);
            delivered?;
            match socket.read_buf(deframer.buffer()).await {
                Ok(0) => return Err(self.connection.lost("the node closed it")),
                Err(error) => return Err(self.connection.lost(error)),
                Ok(_) => {}
            }
        }
    }

    /// Puts every reply that has arrived in its slot, under one lock.
    fn deliver(&self, deframer: &mut Deframer, wakers: &mut Vec<Waker>) -> Result<()> {
        let (connection, now) = (&*self.connection, Instant::now());
        let mut latencies = connection.lane.as_ref().map(|lane| lane.latencies(now));
        let mut guard = lock(&connection.state);
        let state = &mut *guard;
        state.last_read = now;
        while let Some(incoming) = deframer.next_envelope()? {
            state.last_heard = now;
            let envelope = whole(incoming)?;
            let size = envelope.body.len();
            let Some(Asked { sent, body }) = state.slots.answer(envelope.header, size, wakers)
            else {
                self.unasked(&envelope)?;
                continue;
            };
            state.unanswered -= 1;
            latencies.iter_mut().for_each(|latencies| latencies.record(sent));
            match body {
                Some(body) if size > LARGEST_SMALL / 2 => {
                    *body = Buffer::roomy();
                    deframer.move_body(size, body);
                }
                Some(body) => body.extend_from_slice(envelope.body),
                None => {}
            }
        }
        connection.slot_freed(guard);
        Ok(())
    }

    #[cold]
    fn unasked(&self, envelope: &Envelope<'_>) -> Result<()> {
        let stream = envelope.header.stream;
        match (Response::decode(envelope)?.0, &self.events) {
            // A listener that is too far behind starts afresh, which loses nothing.
            (Response::Event(event), Some(events)) if stream == Event::STREAM => events
                .try_send(*event)
                .map_err(|_| self.connection.lost("its events were not read")),
            (Response::Error(error), _) => Err(self.connection.lost(error)),
            _ => Err(Error::protocol(format_args!(
                "it answered stream {stream}, which is not in use"
            ))),
        }
    }

    /// Times requests out with one timer. Ends when the connection is retired and has no callers.
    async fn keep_deadlines(&self) {
        let mut timer = pin!(sleep_until(Deadline::never().at));
        poll_fn(|cx| {
            loop {
                let mut state = lock(&self.connection.state);
                if state.retired && !state.slots.has_callers() {
                    return Poll::Ready(());
                }
                state.io_waker.get_or_insert_with(|| cx.waker().clone());
                let next_deadline = state.next_deadline;
                drop(state);
                if timer.deadline() != next_deadline {
                    timer.as_mut().reset(next_deadline);
                }
                std::task::ready!(timer.as_mut().poll(cx));
                self.expire();
            }
        })
        .await;
    }

    fn expire(&self) {
        let (connection, never) = (&*self.connection, Deadline::never());
        let mut wakers = Vec::new();
        let mut state = lock(&connection.state);
        let expiry = state.slots.expire(never.started, &mut wakers);
        state.next_deadline = expiry.next.unwrap_or(never.at);
        let silent = expiry.unanswered_since.is_some_and(|sent| sent >= state.last_heard);
        state.line.review();
        connection.slot_freed(state);
        if let (Some(lane), Some(sent), 1..) =
            (&connection.lane, expiry.unanswered_since, expiry.timed_out)
        {
            lane.record_timeouts(expiry.timed_out, sent, never.started);
        }
        if expiry.overdue > connection.max_in_flight / 8 {
            connection.retire();
        } else if silent {
            self.suspect.notify_one();
        }
        wakers.into_iter().for_each(Waker::wake);
    }

    /// Asks a silent node for a sign of life, and ends when it gives none.
    async fn heartbeat(&self) -> Error {
        let last_heard = || lock(&self.connection.state).last_heard;
        loop {
            let heard = last_heard();
            let rest = self.heartbeat_interval.saturating_sub(heard.elapsed());
            let suspected = tokio::time::timeout(rest, self.suspect.notified()).await.is_ok();
            if !suspected && last_heard() > heard {
                continue;
            }
            let deadline = Deadline::after(self.heartbeat_timeout);
            match self.connection.call(&Request::Options, deadline).await {
                Err(error) if error.kind() != ErrorKind::Timeout => std::future::pending().await,
                Err(_) if lock(&self.connection.state).last_read < deadline.started => {
                    return self.connection.lost("the node did not answer a heartbeat");
                }
                // A message that goes on so long is huge, or has a false length and swallows all
                // that follows. Its caller may wait for it, but new requests must go elsewhere.
                Err(_) if last_heard() < deadline.started => self.connection.retire(),
                _ => {}
            }
        }
    }
}

impl Drop for Io {
    fn drop(&mut self) {
        let connection = &*self.connection;
        connection.retire();
        let mut state = lock(&connection.state);
        state.closed.get_or_insert_with(|| connection.lost("its session or runtime was shut down"));
        state.outgoing = Vec::new();
        let wakers = state.slots.take_wakers();
        drop(state);
        wakers.into_iter().for_each(Waker::wake);
    }
}

pub(super) fn whole(incoming: Incoming<'_>) -> Result<Envelope<'_>> {
    match incoming {
        Incoming::Envelope(envelope) => Ok(envelope),
        Incoming::Oversized { size, .. } => {
            Err(Error::protocol(format_args!("it announced a message of {size} bytes")))
        }
    }
}
