//! Tests on three real nodes: `tests/cassandra/run --nodes 3 cargo test three_nodes -- --ignored`.

mod failover;
mod levels;
mod replicas;

use std::net::SocketAddr;
use std::time::{Duration, Instant};

use helenus_protocol::{Location, Replication, Ring, Token, Version};
use helenus_tests::golden::answer_lines;
use helenus_tests::raw::RawClient;

/// The rows of a statement that must succeed.
#[track_caller]
fn run(client: &mut RawClient, text: &str) -> Vec<String> {
    let reply = client.query(text).unwrap();
    assert_eq!(reply.error(), None, "{text}");
    answer_lines(&reply).into_iter().skip(1).collect()
}

/// The strings within the text of a row.
fn strings(row: &str) -> impl Iterator<Item = &str> {
    row.split('\'').skip(1).step_by(2)
}

/// The ring, as each node describes its own part.
fn ring_of(nodes: [SocketAddr; 3]) -> Ring {
    Ring::new(nodes.map(|address| {
        let mut client = RawClient::connect(address, Version::V5).unwrap();
        let row = run(&mut client, "SELECT data_center, rack, tokens FROM system.local").remove(0);
        let cells: Vec<_> = strings(&row).collect();
        let tokens: Vec<_> = cells[2..].iter().map(|token| Token(token.parse().unwrap())).collect();
        (Location { datacenter: cells[0].into(), rack: cells[1].into() }, tokens)
    }))
}

/// Makes a keyspace for each strategy and factor, and returns their names.
fn create_keyspaces(
    client: &mut RawClient,
    prefix: &str,
    factors: &[usize],
) -> Vec<(String, Replication)> {
    let mut keyspaces = Vec::new();
    for (class, key) in
        [("SimpleStrategy", "replication_factor"), ("NetworkTopologyStrategy", "datacenter1")]
    {
        for factor in factors.iter().map(usize::to_string) {
            let name = format!("{prefix}_{}{factor}", class[..6].to_lowercase());
            run(
                client,
                &format!(
                    "CREATE KEYSPACE {name} WITH replication = {{'class': '{class}', '{key}': {factor}}}"
                ),
            );
            keyspaces.push((name, Replication::from_options([("class", class), (key, &factor)])));
        }
    }
    keyspaces
}

fn await_schema_agreement(client: &mut RawClient) {
    let deadline = Instant::now() + Duration::from_secs(120);
    let own = run(client, "SELECT schema_version FROM system.local").remove(0);
    while run(client, "SELECT schema_version FROM system.peers_v2")
        .iter()
        .any(|version| *version != own)
    {
        assert!(Instant::now() < deadline, "the nodes do not agree on the schema");
        std::thread::sleep(Duration::from_millis(200));
    }
}
