//! A v4 connection to a test server, on which a server error is a bug.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::time::Duration;

use helenus_protocol::frame::{Envelope, HEADER_SIZE};
use helenus_protocol::message::{Parameters, Request, RequestExtras, Response, Rows};
use helenus_protocol::{Consistency, ErrorCode, Version};
use helenus_testserver::TestServer;

pub(crate) struct Client {
    socket: TcpStream,
    reply: Vec<u8>,
    /// Every envelope so far, in both directions.
    pub(crate) traffic: Vec<Vec<u8>>,
}

impl Client {
    /// A connection that uses the keyspace `test`.
    pub(crate) fn new(server: &TestServer) -> Self {
        let socket = TcpStream::connect(server.address()).unwrap();
        socket.set_nodelay(true).unwrap();
        // Closing with a reset leaves no TIME_WAIT, of which a long run would use up the ports.
        socket2::SockRef::from(&socket).set_linger(Some(Duration::ZERO)).unwrap();
        let mut client = Self { socket, reply: Vec::new(), traffic: Vec::new() };
        client.call(&Request::Startup(vec![("CQL_VERSION", "3.0.0")]));
        client.query("USE test", one());
        client
    }

    pub(crate) fn query(&mut self, text: &str, parameters: Parameters<'_>) -> Option<Rows<'_>> {
        match self.call(&Request::Query { text, parameters }) {
            Response::Rows(rows) => Some(rows),
            _ => None,
        }
    }

    pub(crate) fn call(&mut self, request: &Request<'_>) -> Response<'_> {
        self.send(encode(request))
    }

    /// Sends one envelope, and returns the next message.
    pub(crate) fn send(&mut self, envelope: Vec<u8>) -> Response<'_> {
        self.socket.write_all(&envelope).unwrap();
        let mut header = [0; HEADER_SIZE];
        self.socket.read_exact(&mut header).unwrap();
        let size = u32::from_be_bytes(*header.last_chunk().unwrap());
        self.reply = header.to_vec();
        (&self.socket).take(size.into()).read_to_end(&mut self.reply).unwrap();
        self.traffic.extend([envelope, self.reply.clone()]);
        let reply = Envelope::split_off(&mut &self.reply[..]).unwrap();
        let (response, _) = Response::decode(&reply).expect("the reply is well formed");
        if let Response::Error(error) = &response {
            assert_ne!(error.code, ErrorCode::Server, "{error}");
        }
        response
    }
}

pub(crate) fn one() -> Parameters<'static> {
    Parameters::new(Consistency::One)
}

pub(crate) fn encode(request: &Request<'_>) -> Vec<u8> {
    let mut envelope = Vec::new();
    request.encode(Version::V4, 0, &RequestExtras::default(), &mut envelope);
    envelope
}
