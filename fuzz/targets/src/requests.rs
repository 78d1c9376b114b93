//! Any request to a server that has a column of every kind, and so any bound value.
//!
//! The input is the envelope's flags, its opcode, and its body.

use std::sync::LazyLock;

use helenus_protocol::frame::{HEADER_SIZE, Header, flags};
use helenus_protocol::message::{
    Batch, BatchEntry, BatchKind, BatchStatement, EventKind, Parameters, Request, Values,
};
use helenus_protocol::wire::Write;
use helenus_testserver::{Snapshot, TestServer};

use crate::client::{Client, encode, one};

const SCHEMA: &str = "
    CREATE TYPE pair (a int, b text);
    CREATE TABLE t (k int, c decimal, l list<int>, s set<varint>, m map<int, int>, u pair, d duration,
        p tuple<int, inet>, e vector<float, 2>, t timestamp, x text, PRIMARY KEY (k, c));
    CREATE INDEX ON t (m) USING 'sai';
    CREATE INDEX ON t (e) USING 'sai';
    INSERT INTO t (k, c, l, m, e) VALUES (1, 1, [1], {1: 1}, [1, 1])";

const INT: &[u8] = &[0, 0, 0, 1];
const LONG: &[u8] = &[0, 0, 0, 1, 0, 0, 0, 1];
const FIELD: &[u8] = &[0, 0, 0, 4, 0, 0, 0, 1];
const LIST: &[u8] = &[0, 0, 0, 1, 0, 0, 0, 4, 0, 0, 0, 1];
const MAP: &[u8] = &[0, 0, 0, 1, 0, 0, 0, 4, 0, 0, 0, 1, 0, 0, 0, 4, 0, 0, 0, 1];

const STATEMENTS: [(&str, &[&[u8]]); 9] = [
    ("INSERT INTO t (k, c, l, s, m) VALUES (?, ?, ?, ?, ?)", &[INT, LONG, LIST, LIST, MAP]),
    ("INSERT INTO t (k, c, u, p, d, e) VALUES (1, 1, ?, ?, ?, ?)", &[FIELD, FIELD, INT, LONG]),
    ("INSERT INTO t JSON ?", &[br#"{"k": 1, "c": 1e3, "u": {"a": 1}, "d": "1d", "t": 1}"#]),
    ("UPDATE t USING TTL ? AND TIMESTAMP ? SET l[?] = 1 WHERE k = 1 AND c = 1", &[INT, LONG, INT]),
    ("UPDATE t SET m = m - ?, t = ? WHERE k = 1 AND c = 1 IF l IN (?)", &[LIST, LONG, LIST]),
    ("DELETE FROM t WHERE k IN ? AND (c) > ?", &[LIST, FIELD]),
    (
        "SELECT c * (decimal) ?, (timestamp) ? + (duration) ? FROM t LIMIT ?",
        &[LONG, LONG, INT, INT],
    ),
    ("SELECT m[?..?] FROM t WHERE m CONTAINS ? AND token(k) < ?", &[INT, INT, INT, LONG]),
    ("SELECT * FROM t ORDER BY e ANN OF ? LIMIT 2", &[LONG]),
];

pub(crate) fn seeds() -> Vec<Vec<u8>> {
    let mut envelopes = vec![encode(&Request::Register(EventKind::ALL.into()))];
    let id = md5::compute(["test", STATEMENTS[0].0].concat()).0;
    for (text, values) in STATEMENTS {
        let (mut bytes, mut entry_bytes) = (Vec::new(), Vec::new());
        values.iter().for_each(|value| bytes.bytes(Some(value)));
        let values = Values::new(values.len().try_into().unwrap(), &bytes);
        BatchEntry { statement: BatchStatement::Text(text), values }.encode(&mut entry_bytes);
        let parameters = Parameters { values, page_size: Some(1), timestamp: Some(1), ..one() };
        let (kind, entry_bytes) = (BatchKind::Logged, &entry_bytes.repeat(2));
        let requests = [
            Request::Query { text, parameters },
            Request::Execute { id: &id, result_metadata_id: &[], parameters },
            Request::Batch(Batch { kind, count: 2, entry_bytes, parameters: one() }),
        ];
        envelopes.extend(requests.iter().map(encode));
    }
    envelopes.iter().map(|whole| [&[whole[1], whole[4]], &whole[HEADER_SIZE..]].concat()).collect()
}

pub(crate) fn check(input: &[u8]) {
    static START: LazyLock<Snapshot> =
        LazyLock::new(|| TestServer::builder().schema(SCHEMA).start().unwrap().snapshot());
    let &[flags, opcode, ref body @ ..] = input else { return };
    let header =
        Header { version: 4, flags: flags & !flags::COMPRESSED, opcode, ..Header::default() };
    let mut envelope = Vec::new();
    header.encode(&mut envelope, |out| out.extend_from_slice(body));

    let server = START.start().unwrap();
    let mut client = Client::new(&server);
    client.call(&Request::Prepare { text: STATEMENTS[0].0, keyspace: None });
    client.send(envelope);
    client.query("SELECT JSON * FROM t", one());
    _ = (server.dump(), format!("{:?}", server.requests()));
}
