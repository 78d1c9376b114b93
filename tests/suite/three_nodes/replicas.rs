//! Our tokens and replicas are Cassandra's.

use std::collections::BTreeMap;

use helenus::metadata::Node;
use helenus_tests::three_nodes::ThreeNodes;

use super::*;

const KEYS: usize = 10_000;
const KEYS_PER_QUERY: usize = 100;

#[tokio::test]
#[ignore = "needs three real nodes"]
async fn the_driver_gives_the_replicas_that_cassandra_reports() {
    let cluster = ThreeNodes::take();
    let mut client = RawClient::connect(cluster.address(0), Version::V5).unwrap();
    let mut random = fastrand::Rng::with_seed(5);
    let key = |_| (0..random.usize(1..50)).map(|_| random.u8(..)).collect();
    let keys: Vec<Vec<u8>> = (0..KEYS).map(key).collect();
    let keyspaces = create_keyspaces(&mut client, "ring", &[1, 2, 3]);
    let tokens = reported_tokens(&mut client, &keyspaces[0].0, &keys);

    let db = helenus::Session::connect(cluster.address(0).to_string()).await.unwrap();
    let index =
        |node: &Node| (0..3).position(|index| cluster.address(index) == node.address()).unwrap();
    for (keyspace, _) in &keyspaces {
        let owners = reported_owners(&mut client, keyspace);
        for (key, token) in keys.iter().zip(&tokens) {
            let (_, reported) = owners.range(token..).chain(&owners).next().unwrap();
            let ours: Vec<_> = db.replicas(keyspace, Token::of(key).0).iter().map(index).collect();
            assert_eq!((Token::of(key).0, &ours), (*token, reported), "{keyspace} {key:?}");
        }
    }
}

/// `token()` takes its types from the table, and needs a row to be selected from.
fn reported_tokens(client: &mut RawClient, keyspace: &str, keys: &[Vec<u8>]) -> Vec<i64> {
    run(client, &format!("CREATE TABLE {keyspace}.t (k blob PRIMARY KEY)"));
    await_schema_agreement(client);
    run(client, &format!("INSERT INTO {keyspace}.t (k) VALUES (0x01)"));
    let ask = |keys: &[Vec<u8>]| {
        let calls: Vec<_> =
            keys.iter().map(|key| format!("token(0x{})", hex::encode(key))).collect();
        let row =
            run(client, &format!("SELECT {} FROM {keyspace}.t WHERE k = 0x01", calls.join(", ")))
                .remove(0);
        row.split(" | ").map(|token| token.parse().unwrap()).collect::<Vec<_>>()
    };
    let tokens: Vec<_> = keys.chunks(KEYS_PER_QUERY).flat_map(ask).collect();
    assert_eq!(tokens.len(), KEYS);
    tokens
}

/// The nodes that hold each range, by the token that ends it.
fn reported_owners(client: &mut RawClient, keyspace: &str) -> BTreeMap<i64, Vec<usize>> {
    run(client, &format!("USE {keyspace}"));
    let row = run(client, "DESCRIBE CLUSTER").remove(0);
    let ranges = row.rsplit(" | ").next().unwrap().split(']').filter_map(|range| {
        let mut texts = strings(range);
        let end = texts.next()?.parse().unwrap();
        let node =
            |text: &str| text.split(['.', ':']).nth(3).unwrap().parse::<usize>().unwrap() - 1;
        Some((end, texts.map(node).collect()))
    });
    ranges.collect()
}
