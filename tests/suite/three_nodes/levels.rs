//! With nodes down, the test cluster refuses what real Cassandra refuses, in the same terms.

use std::collections::BTreeMap;

use helenus_protocol::message::{Parameters, Request};
use helenus_protocol::{Consistency, ErrorCode, ErrorDetail};
use helenus_tests::three_nodes::ThreeNodes;
use helenus_testserver::TestServer;

use super::*;

type Verdict = Option<(ErrorCode, ErrorDetail)>;

const BY_KEY: [&str; 4] = [
    "SELECT v FROM KS.t WHERE k = KEY",
    "UPDATE KS.t SET v = 1 WHERE k = KEY",
    "UPDATE KS.c SET n = n + 1 WHERE k = KEY",
    "UPDATE KS.t SET v = 2 WHERE k = KEY IF never = null",
];
/// Their answers would depend on the order of tokens, unless every node holds everything.
const OVER_MANY_KEYS: [&str; 3] = [
    "SELECT v FROM KS.t",
    "BEGIN BATCH DELETE FROM KS.t WHERE k = -1; DELETE FROM KS.t WHERE k = -2; APPLY BATCH",
    "BEGIN UNLOGGED BATCH DELETE FROM KS.t WHERE k = -1; DELETE FROM KS.t WHERE k = -2; APPLY BATCH",
];

#[test]
#[ignore = "needs three real nodes"]
fn every_level_gets_cassandras_error_with_one_and_two_nodes_down() {
    let mut real = ThreeNodes::take();
    let server = TestServer::builder().nodes(2).rack("datacenter1", "rack2", 1).start().unwrap();
    let mut theirs = Trial::new([0, 1, 2].map(|index| real.address(index)));
    let mut ours = Trial::new([0, 1, 2].map(|index| server.node(index).address()));
    assert!(theirs.statements.keys().eq(ours.statements.keys()));

    let (mut compared, mut refused, mut differences) = (0, 0, Vec::new());
    for down in [None, Some(2), Some(1)] {
        if let Some(index) = down {
            server.node(index.into()).stop();
            real.kill(index);
            real.settle();
        }
        for ((case, want), (_, got)) in theirs.verdicts().into_iter().zip(ours.verdicts()) {
            (compared, refused) = (compared + 1, refused + usize::from(want.is_some()));
            if want != got {
                differences
                    .push(format!("after stopping {down:?}, {case}: want {want:?}, got {got:?}"));
            }
        }
    }
    println!("{compared} answers compared, of which {refused} are errors");
    assert!(differences.is_empty(), "{}", differences.join("\n"));
    assert!(refused > compared / 4 && refused < compared * 3 / 4);
}

/// A client of node 0, and its statements by what they try. The clusters have different tokens, so
/// each uses keys of its own for a set of replicas.
struct Trial {
    client: RawClient,
    statements: BTreeMap<String, String>,
}

impl Trial {
    fn new(nodes: [SocketAddr; 3]) -> Self {
        let ring = ring_of(nodes);
        let mut client = RawClient::connect(nodes[0], Version::V5).unwrap();
        let mut statements = BTreeMap::new();
        for (keyspace, replication) in create_keyspaces(&mut client, "levels", &[1, 2, 3, 5]) {
            run(
                &mut client,
                &format!("CREATE TABLE {keyspace}.t (k int PRIMARY KEY, v int, never int)"),
            );
            run(&mut client, &format!("CREATE TABLE {keyspace}.c (k int PRIMARY KEY, n counter)"));
            for key in 0..1000_i32 {
                let mut replicas = ring.replicas(Token::of(&key.to_be_bytes()), &replication);
                replicas.sort_unstable();
                for text in
                    BY_KEY.iter().chain(OVER_MANY_KEYS.iter().filter(|_| replicas.len() == 3))
                {
                    let text = text.replace("KS", &keyspace);
                    statements.insert(
                        format!("{text} on {replicas:?}"),
                        text.replace("KEY", &key.to_string()),
                    );
                }
            }
        }
        await_schema_agreement(&mut client);
        Self { client, statements }
    }

    fn verdicts(&mut self) -> Vec<(String, Verdict)> {
        let client = &mut self.client;
        let truncate =
            verdict(client, "TRUNCATE levels_simple1.t", Parameters::new(Consistency::One));
        let mut verdicts = vec![("TRUNCATE".to_owned(), truncate)];
        for (case, text) in &self.statements {
            let serials = [Consistency::Serial, Consistency::LocalSerial];
            for &serial in &serials[..if text.contains(" IF ") { 2 } else { 1 }] {
                for &level in Consistency::ALL {
                    let parameters =
                        Parameters { serial_consistency: Some(serial), ..Parameters::new(level) };
                    verdicts.push((
                        format!("{case} at {level} and {serial}"),
                        verdict(client, text, parameters),
                    ));
                }
            }
        }
        verdicts
    }
}

/// A timeout says only that the machine is busy, so it is tried again.
fn verdict(client: &mut RawClient, text: &str, parameters: Parameters<'_>) -> Verdict {
    let timeouts = [ErrorCode::ReadTimeout, ErrorCode::WriteTimeout, ErrorCode::CasWriteUnknown];
    let mut attempt = || client.call(&Request::Query { text, parameters }).unwrap().error();
    let settled = (0..3)
        .map(|_| attempt())
        .find(|error| error.as_ref().is_none_or(|error| !timeouts.contains(&error.code)));
    settled.unwrap_or_else(attempt).map(|error| (error.code, error.detail))
}
