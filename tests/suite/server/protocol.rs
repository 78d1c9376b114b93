//! Negotiation, framing, batches, events, warnings and traces.

use helenus_protocol::frame::{Compression, Header, Opcode};
use helenus_protocol::message::{
    Batch, BatchEntry, BatchKind, BatchStatement, Change, Event, EventKind, RequestExtras,
};
use helenus_protocol::{ErrorDetail, Value};
use helenus_testserver::Uuid;

use super::*;

fn options_at(client: &mut RawClient, version: u8) -> Reply {
    let mut envelope = Vec::new();
    Header { version, stream: 7, opcode: Opcode::Options.code(), ..Header::default() }
        .encode(&mut envelope, |_| {});
    client.send_envelopes(envelope).unwrap();
    client.receive().unwrap()
}

#[test]
fn a_refused_version_leaves_the_connection_open_for_a_lower_one() {
    for (newest, refused) in [(5, [0x42, 0x41]), (4, [6, 5])] {
        let server = builder().max_protocol_version(newest).start().unwrap();
        let mut client = RawClient::open(server.address(), Version::V4).unwrap();
        for version in refused {
            let reply = options_at(&mut client, version);
            assert_eq!((reply.header.version, reply.header.stream), (newest, 7));
            assert!(reply.error().unwrap().message.contains(Version::REFUSAL));
        }
        assert_eq!(options_at(&mut client, newest).response().opcode(), Opcode::Supported);
        assert_eq!(client.startup(None).unwrap().response(), Response::Ready);
        assert_eq!(options_at(&mut client, 5).error().unwrap().code, ErrorCode::Protocol);
    }
}

#[test]
fn messages_out_of_turn_are_protocol_errors() {
    let server = builder().start().unwrap();
    let mut client = RawClient::open(server.address(), Version::V5).unwrap();
    assert_eq!(code(client.query(SELECT)), Some(ErrorCode::Protocol));
    assert_eq!(code(client.call(&Request::Startup(vec![]))), Some(ErrorCode::Protocol));
    assert_eq!(code(client.startup(Some(Compression::Snappy))), Some(ErrorCode::Protocol));
    assert_eq!(code(client.startup(None)), None);
    assert_eq!(code(client.startup(None)), Some(ErrorCode::Protocol));
    let parameters = Parameters { page_size: Some(0), ..one() };
    assert_eq!(
        code(client.call(&Request::Query { text: SELECT, parameters })),
        Some(ErrorCode::Protocol)
    );
    assert_eq!(code(client.query(SELECT)), None);
}

#[test]
fn large_values_travel_in_every_framing() {
    use Compression::{Lz4, Snappy};
    let server =
        TestServer::builder().schema("CREATE TABLE b (k int PRIMARY KEY, v text)").start().unwrap();
    let mut random = fastrand::Rng::with_seed(1);
    let v4 = [None, Some(Lz4), Some(Snappy)].map(|compression| (Version::V4, compression));
    for (version, compression) in
        v4.into_iter().chain([(Version::V5, None), (Version::V5, Some(Lz4))])
    {
        let mut client = RawClient::open(server.address(), version).unwrap();
        assert_eq!(client.startup(compression).unwrap().response(), Response::Ready);
        let text: String = (0..150_000).map(|_| random.alphabetic()).collect();
        run(&mut client, &format!("INSERT INTO test.b (k, v) VALUES (1, '{text}')"));
        assert!(
            run(&mut client, "SELECT v FROM test.b") == [format!("'{text}'")],
            "{version} {compression:?}"
        );
    }
}

#[test]
fn pipelined_requests_are_answered_on_their_own_streams() {
    let (_server, mut client) = start(1);
    let mut envelopes = Vec::new();
    for stream in 0..3000 {
        Request::Options.encode(Version::V5, stream, &RequestExtras::default(), &mut envelopes);
    }
    client.send_envelopes(envelopes).unwrap();
    assert!((0..3000).all(|stream| client.receive().unwrap().header.stream == stream));
}

#[test]
fn values_bind_by_name_and_v5_names_the_keyspace_and_the_time() {
    let (_server, mut client) = start(1);
    let mut bytes = Vec::new();
    for (name, value) in [("second", 2_i32), ("first", 1)] {
        bytes.string(name);
        bytes.value(Value::Bytes(&value.to_be_bytes()));
    }
    let text = "INSERT INTO t (k, c, v) VALUES (:first, :second, :first) USING TTL 100";
    let parameters = Parameters { keyspace: Some("test"), now_in_seconds: Some(1000), ..one() };
    rows(
        &client
            .call(&Request::Query {
                text,
                parameters: Parameters { values: Values::named(2, &bytes), ..parameters },
            })
            .unwrap(),
    );
    let parameters = Parameters { now_in_seconds: Some(1030), ..parameters };
    let reply = client.call(&Request::Query { text: "SELECT k, c, v, ttl(v) FROM t", parameters });
    assert_eq!(rows(&reply.unwrap()), ["1 | 2 | 1 | 70"]);
}

#[test]
fn a_batch_mixes_text_and_prepared_statements_and_names_the_one_that_is_unknown() {
    let (_server, mut client) = start(1);
    let insert = Statement::prepare(&mut client, "INSERT INTO test.t (k, c) VALUES (1, ?)");
    let mut batch = |id: &[u8]| {
        let mut entry_bytes = Vec::new();
        BatchEntry { statement: BatchStatement::Text(INSERT), values: Values::default() }
            .encode(&mut entry_bytes);
        BatchEntry { statement: BatchStatement::Prepared(id), values: Values::new(1, &ints(&[2])) }
            .encode(&mut entry_bytes);
        let batch = Batch {
            kind: BatchKind::Logged,
            count: 2,
            entry_bytes: &entry_bytes,
            parameters: one(),
        };
        (
            client.call(&Request::Batch(batch)).unwrap().error().map(|error| error.detail),
            run(&mut client, SELECT),
        )
    };
    assert_eq!(batch(b"gone"), (Some(ErrorDetail::Unprepared { id: b"gone".into() }), vec![]));
    assert_eq!(batch(&insert.id), (None, vec!["1".to_owned(), "2".to_owned()]));
}

#[test]
fn errors_name_their_place_and_what_exists() {
    let (_server, mut client) = start(1);
    let error = client.query("SELECT k,\n  nope FROM test.t").unwrap().error().unwrap();
    assert!(error.message.starts_with("line 2, column 3: "), "{}", error.message);
    let error = client.query("CREATE TABLE test.t (k int PRIMARY KEY)").unwrap().error().unwrap();
    assert_eq!(
        error.detail,
        ErrorDetail::AlreadyExists { keyspace: "test".into(), table: "t".into() }
    );
}

#[test]
fn schema_changes_reach_the_clients_that_registered_on_any_node() {
    let (server, mut client) = start(2);
    let mut watcher = connect(server.node(1));
    watcher.call(&Request::Register(vec![EventKind::Schema])).unwrap();
    client.call(&Request::Register(vec![EventKind::Status])).unwrap();
    run(&mut client, "ALTER TABLE test.t ADD w int");
    let reply = watcher.receive().unwrap();
    let Response::Event(event) = reply.response() else { panic!("{reply:?}") };
    assert!(
        matches!(*event, Event::Schema(change) if change.change == Change::Updated && change.name == "t")
    );
    assert_eq!(reply.header.stream, -1);
    assert_eq!(client.call(&Request::Options).unwrap().response().opcode(), Opcode::Supported);
}

#[test]
fn a_traced_request_has_its_warnings_and_a_session_in_system_traces() {
    let (_server, mut client) = start(1);
    let extras = RequestExtras { tracing: true, ..RequestExtras::default() };
    client.send_with(1, &query("SELECT count(*) FROM test.t -- it's\n"), &extras).unwrap();
    let extras = client.receive().unwrap().extras();
    assert_eq!(extras.warnings.len(), 1);
    let id = Uuid::from_bytes(extras.tracing_id.unwrap());
    let session = run(
        &mut client,
        &format!("SELECT parameters['query'] FROM system_traces.sessions WHERE session_id = {id}"),
    );
    assert_eq!(session, [r#""SELECT count(*) FROM test.t -- it's\n""#]);
    assert_eq!(
        run(
            &mut client,
            &format!("SELECT count(*) FROM system_traces.events WHERE session_id = {id}")
        ),
        ["2"]
    );
}
