//! A blocking client that sends messages as it is told to, and shows replies as they came.

use std::io::{self, Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::time::Duration;

use helenus_protocol::frame::{
    Compression, Deframer, Envelope, Framing, Header, Incoming, MAX_BODY_SIZE,
};
use helenus_protocol::message::{Parameters, Request, RequestExtras, Response, ResponseExtras};
use helenus_protocol::{Consistency, ServerError, Version};

/// No test waits longer than this for a server.
const PATIENCE: Duration = Duration::from_secs(60);

/// One connection to a server.
#[derive(Debug)]
pub struct RawClient {
    socket: TcpStream,
    version: Version,
    framing: Framing,
    deframer: Deframer,
}

/// One message from a server.
#[derive(Clone, Debug)]
pub struct Reply {
    /// Its header.
    pub header: Header,
    body: Vec<u8>,
}

impl RawClient {
    /// A connection that is ready for statements.
    pub fn connect(address: SocketAddr, version: Version) -> io::Result<Self> {
        let mut client = Self::open(address, version)?;
        match client.startup(None)?.response() {
            Response::Ready => Ok(client),
            other => Err(io::Error::other(format!("STARTUP got {other:?}"))),
        }
    }

    /// A connection on which nothing has been sent.
    pub fn open(address: SocketAddr, version: Version) -> io::Result<Self> {
        let socket = TcpStream::connect_timeout(&address, PATIENCE)?;
        socket.set_nodelay(true)?;
        socket.set_read_timeout(Some(PATIENCE))?;
        socket.set_write_timeout(Some(PATIENCE))?;
        Ok(Self {
            socket,
            version,
            framing: Framing::Plain,
            deframer: Deframer::new(MAX_BODY_SIZE),
        })
    }

    /// Sends STARTUP, and takes up the framing that it agrees on.
    pub fn startup(&mut self, compression: Option<Compression>) -> io::Result<Reply> {
        let mut options = vec![("CQL_VERSION", "3.0.0")];
        options.extend(compression.map(|compression| ("COMPRESSION", compression.name())));
        self.send(0, &Request::Startup(options))?;
        let framing = Framing::negotiated(self.version, compression).unwrap_or_default();
        if self.version == Version::V4 {
            self.deframer.set_framing(framing);
        }
        let reply = self.receive()?;
        if reply.error().is_none() {
            self.deframer.set_framing(framing);
            self.framing = framing;
        }
        Ok(reply)
    }

    /// The socket, for bytes that no well-behaved client would send.
    pub fn socket(&mut self) -> &mut TcpStream {
        &mut self.socket
    }

    /// Sends plain envelopes in one write, framed as the connection requires.
    pub fn send_envelopes(&mut self, mut envelopes: Vec<u8>) -> io::Result<()> {
        let mut wire = Vec::new();
        self.framing.wrap(&mut envelopes, &mut wire);
        self.socket.write_all(&wire)
    }

    /// Sends a request without waiting for its reply.
    pub fn send(&mut self, stream: i16, request: &Request<'_>) -> io::Result<()> {
        self.send_with(stream, request, &RequestExtras::default())
    }

    /// Like [`send`](Self::send), with tracing or a custom payload.
    pub fn send_with(
        &mut self,
        stream: i16,
        request: &Request<'_>,
        extras: &RequestExtras,
    ) -> io::Result<()> {
        let mut envelope = Vec::new();
        request.encode(self.version, stream, extras, &mut envelope);
        self.send_envelopes(envelope)
    }

    /// The next message, which may be an event.
    pub fn receive(&mut self) -> io::Result<Reply> {
        let mut chunk = [0; 1 << 14];
        loop {
            match self.deframer.next_envelope().map_err(io::Error::other)? {
                Some(Incoming::Envelope(envelope)) => {
                    Response::decode(&envelope).map_err(io::Error::other)?;
                    return Ok(Reply { header: envelope.header, body: envelope.body.to_vec() });
                }
                Some(Incoming::Oversized { .. }) => return Err(io::ErrorKind::InvalidData.into()),
                None => match self.socket.read(&mut chunk)? {
                    0 => return Err(io::ErrorKind::UnexpectedEof.into()),
                    size => self.deframer.buffer().extend_from_slice(&chunk[..size]),
                },
            }
        }
    }

    /// Sends a request and waits for the next message.
    pub fn call(&mut self, request: &Request<'_>) -> io::Result<Reply> {
        self.send(1, request)?;
        self.receive()
    }

    /// Runs a statement at consistency ONE.
    pub fn query(&mut self, text: &str) -> io::Result<Reply> {
        self.query_at(text, Consistency::One)
    }

    /// Runs a statement.
    pub fn query_at(&mut self, text: &str, consistency: Consistency) -> io::Result<Reply> {
        self.call(&Request::Query { text, parameters: Parameters::new(consistency) })
    }

    /// Prepares a statement.
    pub fn prepare(&mut self, text: &str) -> io::Result<Reply> {
        self.call(&Request::Prepare { text, keyspace: None })
    }
}

impl Reply {
    /// The message.
    pub fn response(&self) -> Response<'_> {
        self.decode().0
    }

    /// Its warnings, tracing id and payload.
    pub fn extras(&self) -> ResponseExtras {
        self.decode().1
    }

    /// The error, if it is one.
    pub fn error(&self) -> Option<ServerError> {
        match self.response() {
            Response::Error(error) => Some(*error),
            _ => None,
        }
    }

    fn decode(&self) -> (Response<'_>, ResponseExtras) {
        Response::decode(&Envelope { header: self.header, body: &self.body })
            .expect("it was checked on arrival")
    }
}

/// The first address in `HELENUS_URL`, where `tests/cassandra/run` names real Cassandra.
pub fn real_cassandra() -> Option<SocketAddr> {
    let url = std::env::var("HELENUS_URL").ok()?;
    let address = url.split(['/', '@', ',', '?']).find_map(|part| part.parse().ok());
    Some(address.expect("HELENUS_URL should hold an IP address with a port"))
}
