//! A relay that makes a table endless, by giving its first page in place of each later one.

use std::io::{self, Read, Write};
use std::net::{Ipv4Addr, SocketAddr, TcpListener, TcpStream};
use std::thread;

use helenus::testing::TestServer;
use helenus_protocol::frame::{Envelope, HEADER_SIZE};
use helenus_protocol::message::Request;

/// Starts the relay and returns its URL. It speaks v4, whose messages need no unwrapping.
pub(crate) fn before(server: &TestServer) -> String {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
    let (own, real) = (listener.local_addr().unwrap(), server.address());
    server.node(0).advertise(own);
    thread::spawn(move || {
        for client in listener.incoming().flatten() {
            thread::spawn(move || relay(client, real));
        }
    });
    format!("cassandra://{own}/test?protocol=4")
}

fn relay(mut client: TcpStream, real: SocketAddr) -> io::Result<()> {
    let (mut server, mut reply) = (TcpStream::connect(real)?, Vec::new());
    client.set_nodelay(true)?;
    loop {
        let request = envelope(&mut client)?;
        if wants_later_page(&request) {
            reply[2..4].copy_from_slice(&request[2..4]); // The stream id.
        } else {
            server.write_all(&request)?;
            reply = envelope(&mut server)?;
        }
        client.write_all(&reply)?;
    }
}

fn envelope(socket: &mut TcpStream) -> io::Result<Vec<u8>> {
    let mut header = [0; HEADER_SIZE];
    socket.read_exact(&mut header)?;
    let [_, _, _, _, _, size @ ..] = header;
    let mut bytes = header.to_vec();
    socket.take(u32::from_be_bytes(size).into()).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn wants_later_page(mut bytes: &[u8]) -> bool {
    let (request, _) = Request::decode(&Envelope::split_off(&mut bytes).unwrap()).unwrap();
    matches!(request, Request::Query { parameters, .. } if parameters.paging_state.is_some())
}
