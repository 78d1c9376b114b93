//! One client's socket: read what has come, answer all of it, write once.

use std::future::pending;
use std::io;
use std::net::SocketAddr;

use helenus_protocol::frame::Deframer;
use helenus_protocol::message::{Event, Response};
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt};
use tokio::sync::mpsc::Receiver;

use super::outbox::Outbox;
use crate::session::{Delivery, MAX_REQUEST_SIZE, Session, protocol_error};
use crate::state::Shared;

/// How many requests a connection answers before the others get their turn.
const TURN: usize = 1024;

/// Why a connection has stopped answering requests.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Next {
    Read,
    /// More requests may have arrived already.
    Answer,
    Close,
}

/// Serves a connection to its end. While its client does not read, nothing more is read from it,
/// so it holds a bounded amount of memory and no lock.
pub(super) async fn serve(
    mut stream: impl AsyncRead + AsyncWrite + Unpin,
    shared: &Shared,
    node: usize,
    peer: SocketAddr,
) -> io::Result<()> {
    let mut is_paused = shared.lock().members[node].is_paused.subscribe();
    let mut session = Session::new(node, peer, shared.settings.login.as_ref());
    let mut deframer = Deframer::new(MAX_REQUEST_SIZE);
    let mut outbox = Outbox::default();
    let mut next = Next::Read;
    while next != Next::Close {
        if next == Next::Answer {
            tokio::task::yield_now().await;
        } else {
            tokio::select! {
                size = stream.read_buf(deframer.buffer()) => if size? == 0 { return Ok(()) },
                event = next_event(&mut session.events) => match event {
                    Some(event) => session.announce(&Response::Event(event.into()), &mut outbox.envelopes),
                    None => break,
                },
                () = outbox.release_delayed() => {}
            }
        }
        if *is_paused.borrow() {
            _ = is_paused.wait_for(|is_paused| !is_paused).await;
        }
        next = answer(shared, &mut session, &mut deframer, &mut outbox);
        outbox.flush(&mut stream).await?;
    }
    stream.shutdown().await
}

/// `None` when the client has left so many events unread that it has missed one.
async fn next_event(events: &mut Option<Receiver<Event>>) -> Option<Event> {
    match events {
        Some(events) => events.recv().await,
        None => pending().await,
    }
}

fn answer(
    shared: &Shared,
    session: &mut Session<'_>,
    deframer: &mut Deframer,
    outbox: &mut Outbox,
) -> Next {
    let mut state = shared.lock();
    for _ in 0..TURN {
        let incoming = match deframer.next_envelope() {
            Ok(Some(incoming)) => incoming,
            Ok(None) => return Next::Read,
            Err(malformed) => {
                session.announce(&protocol_error(malformed).into(), &mut outbox.envelopes);
                return Next::Close;
            }
        };
        let start = outbox.envelopes.len();
        let delivery = session.answer(&mut state, incoming, &mut outbox.envelopes);
        outbox.deliver(start, delivery);
        match delivery {
            Delivery::Framed(framing) => deframer.set_framing(framing),
            Delivery::Disconnect => return Next::Close,
            _ if outbox.is_full() => break,
            _ => {}
        }
    }
    Next::Answer
}
