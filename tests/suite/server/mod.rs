//! The test server as a client of any driver sees it, through the raw client.

mod clock;
mod faults;
mod hostile;
mod inspect;
mod lifecycle;
mod nodes;
mod prepared;
mod protocol;
mod requests;
mod security;

use helenus_protocol::message::{Parameters, Request, Response, Values};
use helenus_protocol::wire::Write;
use helenus_protocol::{Consistency, ErrorCode, Version};
use helenus_tests::golden::answer_lines;
use helenus_tests::raw::{RawClient, Reply};
use helenus_testserver::{Builder, TestNode, TestServer};

const INSERT: &str = "INSERT INTO test.t (k, c, v) VALUES (1, 1, 1)";
const SELECT: &str = "SELECT c FROM test.t WHERE k = 1";

fn builder() -> Builder {
    TestServer::builder().schema("CREATE TABLE t (k int, c int, v int, PRIMARY KEY (k, c))")
}

fn connect(node: TestNode<'_>) -> RawClient {
    RawClient::connect(node.address(), Version::V5).unwrap()
}

/// A server with the table `t`, and a client of node 0.
fn start(nodes: usize) -> (TestServer, RawClient) {
    let server = builder().nodes(nodes).start().unwrap();
    let client = connect(server.node(0));
    (server, client)
}

/// The rows of a statement that must succeed, as golden scripts show them.
#[track_caller]
fn run(client: &mut RawClient, text: &str) -> Vec<String> {
    rows(&client.query(text).unwrap())
}

#[track_caller]
fn rows(reply: &Reply) -> Vec<String> {
    assert_eq!(reply.error(), None);
    answer_lines(reply).into_iter().skip(1).collect()
}

fn code(reply: std::io::Result<Reply>) -> Option<ErrorCode> {
    reply.unwrap().error().map(|error| error.code)
}

fn one() -> Parameters<'static> {
    Parameters::new(Consistency::One)
}

fn query(text: &str) -> Request<'_> {
    Request::Query { text, parameters: one() }
}

fn ints(values: &[i32]) -> Vec<u8> {
    let mut bytes = Vec::new();
    values.iter().for_each(|value| bytes.bytes(Some(&value.to_be_bytes())));
    bytes
}

/// A prepared statement's ids.
#[derive(Debug, PartialEq)]
struct Statement {
    id: Vec<u8>,
    metadata_id: Vec<u8>,
}

impl Statement {
    #[track_caller]
    fn prepare(client: &mut RawClient, text: &str) -> Self {
        match client.prepare(text).unwrap().response() {
            Response::Prepared(prepared) => {
                Self { id: prepared.id.into(), metadata_id: prepared.result_metadata_id.into() }
            }
            other => panic!("{other:?}"),
        }
    }

    fn execute(&self, client: &mut RawClient, values: &[i32]) -> std::io::Result<Reply> {
        let bytes = ints(values);
        let values = Values::new(values.len().try_into().unwrap(), &bytes);
        let parameters = Parameters { values, skip_metadata: true, ..one() };
        client.call(&Request::Execute {
            id: &self.id,
            result_metadata_id: &self.metadata_id,
            parameters,
        })
    }
}
