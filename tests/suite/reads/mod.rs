//! What golden scripts cannot show of `SELECT`: warnings, large inputs, and writes between pages.

mod indexes;
mod limits;
mod paging;

use helenus_protocol::message::{Parameters, Request, Response};
use helenus_protocol::{Consistency, ErrorCode, Version};
use helenus_tests::golden::answer_lines;
use helenus_tests::raw::{RawClient, Reply};
use helenus_testserver::TestServer;

/// A server of its own, and a client with the keyspace `test` in use.
struct Reader {
    client: RawClient,
    server: TestServer,
}

struct Page {
    rows: Vec<String>,
    next: Option<Vec<u8>>,
}

impl Reader {
    fn start(schema: &str) -> Self {
        Self::of(TestServer::builder().schema(schema).start().unwrap())
    }

    fn of(server: TestServer) -> Self {
        let mut reader =
            Self { client: RawClient::connect(server.address(), Version::V5).unwrap(), server };
        reader.run("USE test");
        reader
    }

    /// The rows of a statement that must succeed.
    #[track_caller]
    fn run(&mut self, text: &str) -> Vec<String> {
        rows(&self.client.query(text).unwrap())
    }

    fn warnings(&mut self, text: &str) -> Vec<String> {
        let reply = self.client.query(text).unwrap();
        assert_eq!(reply.error(), None);
        reply.extras().warnings
    }

    fn refusal(&mut self, text: &str) -> Option<ErrorCode> {
        self.client.query(text).unwrap().error().map(|error| error.code)
    }

    fn ask(&mut self, text: &str, size: i32, paging_state: Option<&[u8]>) -> Reply {
        let parameters =
            Parameters { page_size: Some(size), paging_state, ..Parameters::new(Consistency::One) };
        self.client.call(&Request::Query { text, parameters }).unwrap()
    }

    #[track_caller]
    fn page(&mut self, text: &str, size: i32, state: Option<&[u8]>) -> Page {
        let reply = self.ask(text, size, state);
        let Response::Rows(page) = reply.response() else { panic!("{text}: {:?}", reply.error()) };
        Page { rows: rows(&reply), next: page.paging_state.map(<[u8]>::to_vec) }
    }

    /// The rows of every page after `state`.
    #[track_caller]
    fn rest(&mut self, text: &str, size: i32, mut state: Option<Vec<u8>>) -> Vec<String> {
        let mut rows = Vec::new();
        loop {
            let page = self.page(text, size, state.as_deref());
            rows.extend(page.rows);
            state = page.next;
            if state.is_none() {
                return rows;
            }
        }
    }
}

#[track_caller]
fn rows(reply: &Reply) -> Vec<String> {
    assert_eq!(reply.error(), None);
    answer_lines(reply).into_iter().skip(1).collect()
}

/// `0, 1, ..` for an `IN` list.
fn numbers(count: usize) -> String {
    (0..count).map(|number| number.to_string()).collect::<Vec<_>>().join(", ")
}
