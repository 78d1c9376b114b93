//! A server that does next to no work: it asks a real one once, and repeats the answer.

use std::collections::HashMap;
use std::io::{Read, Write};
use std::net::{SocketAddr, TcpListener, TcpStream};
use std::thread;

use helenus_protocol::Version;
use helenus_protocol::frame::{
    Compression, Deframer, Envelope, Framing, Header, Incoming, MAX_BODY_SIZE, Opcode,
};
use helenus_protocol::message::Request;

use crate::Outcome;

pub(super) fn listen(listener: TcpListener, real: SocketAddr, replies_per_write: usize) {
    thread::spawn(move || {
        for client in listener.incoming().flatten() {
            // A connection ends with an error when its client goes.
            thread::spawn(move || serve(client, real, replies_per_write));
        }
    });
}

fn serve(client: TcpStream, real: SocketAddr, replies_per_write: usize) -> Outcome {
    let (mut client, mut real) = (Peer::new(client)?, Peer::new(TcpStream::connect(real)?)?);
    let (mut known, mut key) = (HashMap::<Vec<u8>, (Header, Vec<u8>)>::new(), Vec::new());
    loop {
        client.receive()?;
        let mut unsent = 0;
        while let Some(Incoming::Envelope(envelope)) = client.deframer.next_envelope()? {
            let request = Request::decode(&envelope).ok().map(|(request, _)| request);
            let framing = request.as_ref().and_then(|request| agreed_framing(request, envelope));
            write_key(request.as_ref(), &mut key);
            let (header, body) = match known.get(&key) {
                // An error, such as for a statement not yet prepared, does not last.
                Some(reply) if !key.is_empty() && reply.0.opcode != Opcode::Error.code() => reply,
                _ => known.entry(key.clone()).insert_entry(real.ask(envelope, framing)?).into_mut(),
            };
            let header = Header { stream: envelope.header.stream, ..*header };
            header.encode(&mut client.envelopes, |out| out.extend_from_slice(body));
            unsent += 1;
            if unsent == replies_per_write || framing.is_some() {
                client.send()?;
                unsent = 0;
            }
            framing.into_iter().for_each(|framing| client.set_framing(framing));
        }
        client.send()?;
    }
}

/// Requests with one key get one reply. The key is empty where the real server must be asked.
fn write_key(request: Option<&Request<'_>>, key: &mut Vec<u8>) {
    key.clear();
    match request {
        Some(Request::Execute { id, parameters, .. }) => {
            key.extend_from_slice(id);
            key.push(parameters.skip_metadata.into());
            key.extend(parameters.page_size.unwrap_or(0).to_be_bytes());
            key.extend_from_slice(parameters.paging_state.unwrap_or_default());
        }
        Some(Request::Query { text, parameters }) if text.contains(super::fixture::KEYSPACE) => {
            key.extend_from_slice(text.as_bytes());
            key.extend(parameters.page_size.unwrap_or(0).to_be_bytes());
            key.extend_from_slice(parameters.paging_state.unwrap_or_default());
        }
        Some(Request::Batch(_)) => key.push(0),
        _ => {}
    }
}

fn agreed_framing(request: &Request<'_>, envelope: Envelope<'_>) -> Option<Framing> {
    let Request::Startup(options) = request else { return None };
    let compression = options.contains(&("COMPRESSION", "lz4")).then_some(Compression::Lz4);
    Framing::negotiated(Version::from_number(envelope.header.version)?, compression)
}

struct Peer {
    socket: TcpStream,
    framing: Framing,
    deframer: Deframer,
    envelopes: Vec<u8>,
    wire: Vec<u8>,
    received: Vec<u8>,
}

impl Peer {
    fn new(socket: TcpStream) -> Outcome<Self> {
        socket.set_nodelay(true)?;
        Ok(Self {
            socket,
            framing: Framing::Plain,
            deframer: Deframer::new(MAX_BODY_SIZE),
            envelopes: Vec::new(),
            wire: Vec::new(),
            received: vec![0; 1 << 20],
        })
    }

    fn set_framing(&mut self, framing: Framing) {
        self.framing = framing;
        self.deframer.set_framing(framing);
    }

    fn receive(&mut self) -> Outcome {
        let size = self.socket.read(&mut self.received)?;
        self.deframer.buffer().extend_from_slice(&self.received[..size]);
        if size > 0 { Ok(()) } else { Err("closed".into()) }
    }

    fn send(&mut self) -> Outcome {
        self.wire.clear();
        self.framing.wrap(&mut self.envelopes, &mut self.wire);
        Ok(self.socket.write_all(&self.wire)?)
    }

    /// `next` is the framing that the request agrees on, if it is STARTUP.
    fn ask(&mut self, request: Envelope<'_>, next: Option<Framing>) -> Outcome<(Header, Vec<u8>)> {
        request.header.encode(&mut self.envelopes, |out| out.extend_from_slice(request.body));
        self.send()?;
        if let Some(framing @ Framing::Compressed(_)) = next {
            self.set_framing(framing);
        }
        let reply = loop {
            match self.deframer.next_envelope()? {
                Some(Incoming::Envelope(Envelope { header, body })) if header.stream >= 0 => {
                    break (header, body.to_vec());
                }
                Some(_) => {}
                None => self.receive()?,
            }
        };
        next.into_iter().for_each(|framing| self.set_framing(framing));
        Ok(reply)
    }
}
