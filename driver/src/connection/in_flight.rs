//! A caller's side of a request that has been queued.

use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll};

use helenus_protocol::frame::{Envelope, Header};
use helenus_protocol::message::{Response, ResponseExtras};

use super::Connection;
use super::slots::Found;
use crate::buffer::Buffer;
use crate::deadline::timed_out;
use crate::sync::lock;
use crate::{Error, Result};

/// Waits for a reply. Dropping it is safe at any time: the request is queued whole already.
///
/// An error says that the request may have been applied unless it never reached the socket.
pub(crate) struct InFlight {
    /// `None` once the reply is taken.
    connection: Option<Arc<Connection>>,
    stream: i16,
    /// The slot has the first poll's waker already, so that poll needs no lock.
    polled: bool,
}

/// A message from a node, not yet parsed.
pub(crate) struct Reply {
    pub(crate) connection: Arc<Connection>,
    pub(crate) header: Header,
    size: usize,
    /// Ends with the `size` bytes of the body.
    pub(crate) body: Buffer,
}

impl InFlight {
    #[inline]
    pub(super) fn new(connection: Arc<Connection>, stream: i16) -> Self {
        Self { connection: Some(connection), stream, polled: false }
    }
}

impl Future for InFlight {
    type Output = Result<Reply>;

    #[inline(always)]
    fn poll(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Result<Reply>> {
        if !std::mem::replace(&mut self.polled, true) {
            return Poll::Pending;
        }
        let Some(connection) = self.connection.take() else { return Poll::Pending };
        let mut state = lock(&connection.state);
        let failure = match state.slots.poll(self.stream, cx.waker()) {
            Found::Reply(header, size, body) => {
                connection.slot_freed(state);
                return Poll::Ready(Ok(Reply { connection, header, size, body }));
            }
            Found::TimedOut => Some(timed_out("the reply").at(connection.address).applied(true)),
            Found::Nothing { flush } => state
                .closed
                .as_ref()
                .map(|reason| reason.duplicate().applied(flush < state.flushes)),
        };
        drop(state);
        self.connection = Some(connection);
        failure.map_or(Poll::Pending, |error| Poll::Ready(Err(error)))
    }
}

impl Drop for InFlight {
    #[inline]
    fn drop(&mut self) {
        if let Some(connection) = &self.connection {
            let mut state = lock(&connection.state);
            state.slots.abandon(self.stream);
            connection.slot_freed(state);
        }
    }
}

impl Reply {
    #[inline(always)]
    pub(crate) fn decode(&self) -> Result<(Response<'_>, ResponseExtras)> {
        let body = &self.body[self.body.len() - self.size..];
        Ok(Response::decode(&Envelope { header: self.header, body })?)
    }

    /// The message, or the error that the server sent in its place.
    pub(crate) fn response(&self) -> Result<Response<'_>> {
        match self.decode().map_err(|error| error.at(self.connection.address))?.0 {
            Response::Error(error) => Err(Error::from(*error).at(self.connection.address)),
            response => Ok(response),
        }
    }
}

#[cold]
pub(crate) fn unexpected(response: &Response<'_>, request: &str) -> Error {
    Error::protocol(format_args!(
        "it answered {request} with the wrong kind of {}",
        response.opcode()
    ))
}
