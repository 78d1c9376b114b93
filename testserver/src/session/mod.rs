//! The protocol of one connection, without its socket: envelopes go in, and replies come out.

mod answer;
mod call;
mod handshake;
mod run;
mod trace;
mod version;

use std::net::SocketAddr;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::Duration;

use helenus_protocol::frame::{Envelope, Framing, Incoming};
use helenus_protocol::message::{Event, EventKind, Request, Response, ResponseExtras};
use helenus_protocol::{ErrorCode, ServerError, Version};
use tokio::sync::mpsc::Receiver;

use crate::state::{Login, State};

/// Cassandra's default `native_transport_max_frame_size`.
pub(crate) const MAX_REQUEST_SIZE: usize = 16 << 20;

/// What a node knows of one connection.
pub(crate) struct Session<'a> {
    node: usize,
    peer: SocketAddr,
    login: Option<&'a Login>,
    /// Fixed by STARTUP.
    version: Option<Version>,
    is_ready: bool,
    keyspace: Option<Arc<str>>,
    has_warned_of_use: bool,
    event_kinds: Vec<EventKind>,
    pub(crate) events: Option<Receiver<Event>>,
}

/// What the connection does with the reply that was just written.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Delivery {
    Now,
    /// It answers STARTUP, around which the framing changes.
    Framed(Framing),
    After(Duration),
    ByteByByte,
    Never,
    /// It is dropped, and so is the connection.
    Disconnect,
}

/// Where the reply to one request goes.
struct Reply<'a> {
    version: Version,
    stream: i16,
    extras: ResponseExtras,
    out: &'a mut Vec<u8>,
}

impl Reply<'_> {
    fn send(&mut self, response: &Response<'_>) {
        response.encode(self.version, self.stream, &self.extras, self.out);
    }
}

impl<'a> Session<'a> {
    pub(crate) fn new(node: usize, peer: SocketAddr, login: Option<&'a Login>) -> Self {
        Self {
            node,
            peer,
            login,
            version: None,
            is_ready: false,
            keyspace: None,
            has_warned_of_use: false,
            event_kinds: Vec::new(),
            events: None,
        }
    }

    /// Appends the one reply to `incoming` to `out`, as a plain envelope.
    pub(crate) fn answer(
        &mut self,
        state: &mut State,
        incoming: Incoming<'_>,
        out: &mut Vec<u8>,
    ) -> Delivery {
        let (Incoming::Envelope(Envelope { header, .. }) | Incoming::Oversized { header, .. }) =
            incoming;
        let Some(version) =
            self.agree_version(header, state.members[self.node].node.max_version, out)
        else {
            return Delivery::Now;
        };
        let start = out.len();
        let mut reply =
            Reply { version, stream: header.stream, extras: ResponseExtras::default(), out };
        let answered =
            catch_unwind(AssertUnwindSafe(|| self.dispatch(state, incoming, &mut reply)));
        let error = match answered {
            Ok(Ok(delivery)) => return delivery,
            Ok(Err(error)) => error,
            Err(panic) => {
                let text = panic.downcast_ref::<String>().map(String::as_str);
                let text = text.or(panic.downcast_ref::<&str>().copied()).unwrap_or("no message");
                state.first_panic.get_or_insert_with(|| text.to_owned());
                ServerError::new(
                    ErrorCode::Server,
                    format!("The test server panicked, which is a bug in Helenus: {text}"),
                )
            }
        };
        reply.out.truncate(start);
        reply.send(&error.into());
        Delivery::Now
    }

    /// Appends a message that answers no request: an event, or why the stream of bytes is lost.
    pub(crate) fn announce(&self, response: &Response<'_>, out: &mut Vec<u8>) {
        let stream = if matches!(response, Response::Event(_)) { Event::STREAM } else { 0 };
        response.encode(
            self.version.unwrap_or(Version::V4),
            stream,
            &ResponseExtras::default(),
            out,
        );
    }

    fn dispatch(
        &mut self,
        state: &mut State,
        incoming: Incoming<'_>,
        reply: &mut Reply<'_>,
    ) -> Result<Delivery, ServerError> {
        let envelope = match incoming {
            Incoming::Envelope(envelope) => envelope,
            Incoming::Oversized { size, .. } => {
                let message = format!(
                    "The request has {size} bytes, and the limit is {MAX_REQUEST_SIZE}; split it up"
                );
                return Err(ServerError::invalid(message));
            }
        };
        let (request, extras) = Request::decode(&envelope).map_err(protocol_error)?;
        let response = match request {
            Request::Options => {
                handshake::supported(reply.version, state.members[self.node].node.max_version)
            }
            Request::Startup(options) if self.version.is_none() => {
                return self.start(&options, reply);
            }
            Request::AuthResponse(token) if self.version.is_some() && !self.is_ready => {
                self.log_in(token)?
            }
            Request::Register(kinds) if self.is_ready => self.register(state, &kinds),
            Request::Query { .. }
            | Request::Prepare { .. }
            | Request::Execute { .. }
            | Request::Batch(_)
                if self.is_ready =>
            {
                return self.serve(state, &request, extras.tracing, reply);
            }
            _ => return Err(self.out_of_turn(&request)),
        };
        reply.send(&response);
        Ok(Delivery::Now)
    }

    fn register(&mut self, state: &mut State, kinds: &[EventKind]) -> Response<'static> {
        let is_wanted = |kind: &EventKind| kinds.contains(kind) || self.event_kinds.contains(kind);
        self.event_kinds = EventKind::ALL.iter().copied().filter(is_wanted).collect();
        self.events = Some(state.subscribers.add(self.event_kinds.clone()));
        Response::Ready
    }

    fn out_of_turn(&self, request: &Request<'_>) -> ServerError {
        let cause = match (self.version, self.is_ready) {
            (None, _) => "send STARTUP first",
            (_, false) => "log in first, with AUTH_RESPONSE",
            (_, true) => "the connection has started already",
        };
        protocol_error(format_args!("{} comes out of turn: {cause}", request.opcode()))
    }
}

/// The error for a client that breaks the protocol.
pub(crate) fn protocol_error(cause: impl std::fmt::Display) -> ServerError {
    ServerError::new(ErrorCode::Protocol, cause.to_string())
}
