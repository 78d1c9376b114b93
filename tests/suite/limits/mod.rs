//! The limits of `docs/limits.md`: what is below works, and what is past is refused, under a cap.

mod depth;
mod growth;
mod size;

use helenus::Session;
use helenus::testing::TestServer;
use helenus_protocol::{ErrorCode, Version};
use helenus_tests::alone;
use helenus_tests::golden::answer_lines;
use helenus_tests::raw::{RawClient, Reply};

const TABLE: &str =
    "CREATE TABLE t (k int PRIMARY KEY, v int, x text, s set<int>, i varint, d decimal);
                     INSERT INTO t (k, v, x) VALUES (1, 1, '\"')";

/// A server with the table `t`, which has one row.
struct Bench {
    client: RawClient,
    server: TestServer,
}

/// Runs `test` under the caps, and checks that the server still answers.
fn capped(test: impl FnOnce(&mut Bench)) {
    alone(|| {
        let server = TestServer::builder().schema(TABLE).start().unwrap();
        let client = RawClient::connect(server.address(), Version::V5).unwrap();
        let mut bench = Bench { client, server };
        bench.run("USE test");
        test(&mut bench);
        assert_eq!(bench.rows("SELECT k FROM t WHERE k = 1"), ["1"]);
    });
}

fn connected(bench: &Bench, test: impl AsyncFnOnce(Session)) {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
    runtime.block_on(async { test(Session::connect(bench.server.url()).await.unwrap()).await });
}

impl Bench {
    #[track_caller]
    fn run(&mut self, text: &str) -> Reply {
        let reply = self.client.query(text).unwrap();
        assert_eq!(reply.error(), None);
        reply
    }

    #[track_caller]
    fn rows(&mut self, text: &str) -> Vec<String> {
        answer_lines(&self.run(text)).split_off(1)
    }

    #[track_caller]
    fn refuses(&mut self, text: &str, words: &str) {
        let error = self.client.query(text).unwrap().error().expect("it is refused");
        assert!(error.code != ErrorCode::Server && error.message.contains(words), "{error}");
    }
}

/// `count` items, in which `#` stands for each one's number.
fn repeat(item: &str, count: usize, separator: &str) -> String {
    let items = (0..count).map(|number| item.replace('#', &number.to_string()));
    items.collect::<Vec<_>>().join(separator)
}

fn list(item: &str, count: usize) -> String {
    repeat(item, count, ", ")
}

/// `core` inside `depth` copies of `shell`, in which `@` stands for the inside.
fn nest(shell: &str, depth: usize, core: &str) -> String {
    let (open, close) = shell.split_once('@').unwrap();
    [&open.repeat(depth), core, &close.repeat(depth)].concat()
}
