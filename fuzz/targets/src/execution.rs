//! A script in the manner of the golden ones, run on a new server.

use std::time::Duration;

use helenus_protocol::Value;
use helenus_protocol::message::{Parameters, Request, Rows, Values};
use helenus_protocol::value::Fields;
use helenus_protocol::wire::Write;
use helenus_testserver::TestServer;

use crate::client::{Client, one};
pub(crate) use crate::golden::short_scripts as seeds;

const MOST_PAGES: usize = 8;

pub(crate) fn check(input: &[u8]) {
    let server = TestServer::start().unwrap();
    let mut client = play(&server, input);
    check_description(&mut client);
    _ = (server.dump(), format!("{:?} {:?}", server.findings(), server.requests()));
}

/// The envelopes that pass while every tenth seed runs.
pub(crate) fn traffic() -> Vec<Vec<u8>> {
    let play = |script: &Vec<u8>| play(&TestServer::start().unwrap(), script).traffic;
    let mut traffic: Vec<_> = seeds().iter().step_by(10).flat_map(play).collect();
    traffic.sort();
    traffic.dedup();
    traffic
}

fn play(server: &TestServer, script: &[u8]) -> Client {
    let mut client = Client::new(server);
    let script = String::from_utf8_lossy(script);
    let (mut prepared, mut parameters) = ("", one());
    for line in script.lines() {
        match line.split_once(' ').unwrap_or((line, "")) {
            ("@page", size) => parameters.page_size = size.parse().ok(),
            ("@sleep", seconds) => {
                server
                    .clock()
                    .advance(Duration::from_secs(seconds.parse::<u32>().unwrap_or(0).into()));
            }
            ("@prepare", text) => {
                prepared = text;
                client.call(&Request::Prepare { text, keyspace: None });
            }
            ("@execute", values) => {
                let (count, bytes) = bind(values);
                let values = Values::new(count, &bytes);
                run(&mut client, prepared, Parameters { values, ..parameters });
            }
            _ => run(&mut client, line, parameters),
        }
    }
    client
}

/// Guesses each value's type from its text, so that wrong values are as easy to write as right ones.
fn bind(values: &str) -> (u16, Vec<u8>) {
    let (mut count, mut out) = (0, Vec::new());
    for text in values.split_terminator(", ").take(u16::MAX.into()) {
        count += 1;
        match (
            text,
            text.parse(),
            text.strip_prefix("0x").map(|digits| hex::decode(digits.as_bytes())),
        ) {
            ("None", ..) => out.value(Value::Null),
            ("...", ..) => out.value(Value::Unset),
            (_, Ok(number), _) => out.bytes(Some(&i32::to_be_bytes(number))),
            (_, _, Some(Ok(bytes))) => out.bytes(Some(&bytes)),
            _ => out.bytes(Some(text.trim_matches('\'').as_bytes())),
        }
    }
    (count, out)
}

fn run(client: &mut Client, text: &str, parameters: Parameters<'_>) {
    let mut state = None;
    for _ in 0..MOST_PAGES {
        let page = client.query(text, Parameters { paging_state: state.as_deref(), ..parameters });
        state = page.inspect(check_rows).and_then(|page| page.paging_state.map(<[u8]>::to_vec));
        if state.is_none() {
            break;
        }
    }
}

pub(crate) fn check_rows(rows: &Rows<'_>) {
    let cells: Result<Vec<_>, _> = Fields::new(rows.cells).collect();
    assert_eq!(cells.expect("each cell is whole").len(), rows.row_count * rows.column_count);
    rows.columns.iter().for_each(|block| drop(block.specs().expect("the types are well formed")));
}

/// Whatever the names are, DESCRIBE writes statements.
fn check_description(client: &mut Client) {
    let rows = client.query("DESCRIBE SCHEMA", one()).expect("DESCRIBE gives rows");
    for cell in Fields::new(rows.cells).skip(rows.column_count - 1).step_by(rows.column_count) {
        let text = str::from_utf8(cell.unwrap().unwrap()).unwrap();
        for statement in helenus_cql::syntax::split(text) {
            if let Err(refusal) = helenus_cql::syntax::parse(statement.text) {
                panic!("{}\n{text}", refusal.render(statement.text));
            }
        }
    }
}
