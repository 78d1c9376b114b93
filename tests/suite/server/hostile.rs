//! A client that misbehaves harms only itself.

use std::io::{Read, Write as _};
use std::net::Shutdown;

use helenus_protocol::frame::Header;
use helenus_protocol::message::RequestExtras;

use super::*;

#[test]
fn a_bad_checksum_ends_that_connection_only() {
    let (server, mut bystander) = start(1);
    let mut client = connect(server.node(0));
    client.socket().write_all(&[9, 0, 2, 0, 0, 0, 1, 2, 3, 4]).unwrap();
    assert_eq!(code(client.receive()), Some(ErrorCode::Protocol));
    assert!(client.receive().is_err());
    assert_eq!(code(bystander.query(INSERT)), None);
}

#[test]
fn an_oversized_request_is_refused_and_the_connection_lives() {
    let (server, _) = start(1);
    let mut client = RawClient::connect(server.address(), Version::V4).unwrap();
    assert_eq!(code(client.query(&" ".repeat(16 << 20))), Some(ErrorCode::Invalid));
    assert_eq!(code(client.query(INSERT)), None);
}

#[test]
fn clients_that_stall_or_never_read_hold_up_neither_others_nor_a_stop() {
    let blob = format!("INSERT INTO b (k, v) VALUES (1, 0x{})", "00".repeat(100_000));
    let server = builder()
        .schema("CREATE TABLE b (k int PRIMARY KEY, v blob)")
        .schema(blob)
        .start()
        .unwrap();
    let mut stalled = RawClient::open(server.address(), Version::V4).unwrap();
    stalled.socket().write_all(&[4, 0, 0, 1, 7, 0, 0, 1, 0, 1]).unwrap();
    let mut deaf = RawClient::connect(server.address(), Version::V4).unwrap();
    let mut envelopes = Vec::new();
    (0..1000).for_each(|stream| {
        query("SELECT v FROM test.b").encode(
            Version::V4,
            stream,
            &RequestExtras::default(),
            &mut envelopes,
        )
    });
    deaf.send_envelopes(envelopes).unwrap();
    deaf.receive().unwrap();

    let mut client = connect(server.node(0));
    assert!((0..200).all(|_| code(client.query(INSERT)).is_none()));
    assert!(server.requests().table("b").count() < 1000, "replies should not pile up unread");
    server.node(0).stop();
    assert!(stalled.receive().is_err());
}

#[test]
fn every_damaged_request_gets_one_reply_and_none_a_server_error() {
    let (server, _) = start(1);
    let mut random = fastrand::Rng::with_seed(7);
    for version in [Version::V4, Version::V5] {
        let mut client = RawClient::connect(server.address(), version).unwrap();
        let select = Statement::prepare(&mut client, "SELECT * FROM test.t WHERE k = ?");
        let bytes = ints(&[1]);
        let parameters = Parameters {
            values: Values::new(1, &bytes),
            page_size: Some(1),
            paging_state: Some(&[1; 24]),
            timestamp: Some(1),
            ..one()
        };
        let execute = Request::Execute {
            id: &select.id,
            result_metadata_id: &select.metadata_id,
            parameters,
        };
        for (stream, request) in (0..2000).zip([query(INSERT), execute].iter().cycle()) {
            let mut whole = Vec::new();
            request.encode(version, stream, &RequestExtras::default(), &mut whole);
            let mut body = whole.split_off(9);
            let place = random.usize(..body.len());
            if random.bool() {
                body[place] = random.u8(..)
            } else {
                body.truncate(place)
            }
            let opcode =
                if random.u8(..8) == 0 { random.u8(..20) } else { request.opcode().code() };
            let mut envelope = Vec::new();
            Header { version: version.number(), stream, opcode, ..Header::default() }
                .encode(&mut envelope, |out| out.extend(body));
            client.send_envelopes(envelope).unwrap();
            let reply = client.receive().unwrap();
            assert_eq!(reply.header.stream, stream);
            assert_ne!(code(Ok(reply)), Some(ErrorCode::Server));
        }
    }
}

#[test]
fn noise_is_answered_or_dropped_and_the_server_goes_on() {
    let (server, mut bystander) = start(1);
    let mut random = fastrand::Rng::with_seed(3);
    for _ in 0..50 {
        let mut client = RawClient::open(server.address(), Version::V4).unwrap();
        let noise: Vec<u8> = (0..200).map(|_| random.u8(..6) & random.u8(..)).collect();
        client.socket().write_all(&noise).unwrap();
        // The server may have closed its side first, which makes these fail.
        _ = client.socket().shutdown(Shutdown::Write);
        _ = client.socket().read_to_end(&mut Vec::new());
        assert_eq!(code(bystander.query(INSERT)), None);
    }
}
