//! The system tables and `DESCRIBE`, where a golden script cannot hold the answer.

use helenus_protocol::message::{Parameters, Request, Response};
use helenus_protocol::{Consistency, ErrorCode, Version};
use helenus_tests::golden::Player;
use helenus_tests::raw::RawClient;
use helenus_testserver::TestServer;

const SCHEMA: &str = "
    CREATE TABLE a (k int PRIMARY KEY, v int);
    CREATE TABLE ab (k int PRIMARY KEY);
    CREATE TABLE b (k int PRIMARY KEY);
    CREATE INDEX by_v ON a (v);
    CREATE MATERIALIZED VIEW m AS SELECT * FROM a WHERE k IS NOT NULL PRIMARY KEY (k)";

fn start(nodes: usize) -> (TestServer, Player) {
    let server = TestServer::builder().nodes(nodes).schema(SCHEMA).start().unwrap();
    let player = Player::on(&server, "other").unwrap();
    (server, player)
}

/// The lines of an answer after the one that names its columns.
#[track_caller]
fn rows(player: &mut Player, statement: &str) -> Vec<String> {
    let mut answer = player.play(statement).unwrap();
    assert!(answer[0].starts_with('['), "{statement}: {answer:?}");
    answer.split_off(1)
}

#[test]
fn every_listed_table_can_be_read_and_described() {
    let (_server, mut player) = start(3);
    let mut tables =
        rows(&mut player, "SELECT keyspace_name, table_name FROM system_schema.tables");
    tables.extend(rows(
        &mut player,
        "SELECT keyspace_name, table_name FROM system_virtual_schema.tables",
    ));
    for table in &tables {
        rows(
            &mut player,
            &format!("SELECT JSON * FROM {}", table.replace(" | ", ".").replace('\'', "\"")),
        );
    }
    let described = rows(&mut player, "DESCRIBE FULL SCHEMA");
    assert_eq!(described.iter().filter(|row| row.contains("| 'table' |")).count(), tables.len());
}

#[test]
fn the_schema_tables_answer_ranges_and_pages() {
    let (_server, mut player) = start(1);
    let mut tables = |relation: &str| {
        let from = "SELECT table_name FROM system_schema.columns WHERE keyspace_name = 'test'";
        rows(&mut player, &format!("{from} AND {relation}")).join(" ")
    };
    assert_eq!(tables("table_name = 'a'"), "'a' 'a'");
    assert_eq!(tables("table_name = 'a' AND column_name > 'k'"), "'a'");
    assert_eq!(tables("table_name > 'a' AND table_name <= 'b'"), "'ab' 'b'");
    assert_eq!(
        tables("(table_name, column_name) < ('ab', 'z') ORDER BY table_name DESC"),
        "'ab' 'a' 'a'"
    );
    assert_eq!(tables("table_name IN ('b', 'nope', 'm')"), "'b' 'm' 'm'");

    let all = "SELECT * FROM system_schema.columns";
    let whole = rows(&mut player, all);
    player.play("@page 100").unwrap();
    let paged = rows(&mut player, all).into_iter().filter(|line| line != "(next page)");
    assert_eq!(paged.collect::<Vec<_>>(), whole);
}

#[test]
fn indexes_and_views_are_listed_as_built() {
    let (_server, mut player) = start(2);
    assert_eq!(rows(&mut player, "SELECT * FROM system.\"IndexInfo\""), ["'test' | 'by_v' | null"]);
    assert_eq!(rows(&mut player, "SELECT * FROM system.built_views"), ["'test' | 'm' | true"]);
    let status = "SELECT status FROM system_distributed.view_build_status WHERE keyspace_name = 'test' AND view_name = 'm'";
    assert_eq!(rows(&mut player, status), ["'SUCCESS'", "'SUCCESS'"]);
}

#[test]
fn nodes_agree_on_a_version_that_follows_the_schema() {
    let (_server, mut player) = start(2);
    let mut version_after = |statement| {
        player.play(statement).unwrap();
        let local = rows(&mut player, "SELECT schema_version FROM system.local");
        assert_eq!(rows(&mut player, "SELECT schema_version FROM system.peers_v2"), local);
        local
    };
    let first = version_after("CREATE TABLE t (k int PRIMARY KEY)");
    assert_eq!(version_after("CREATE TABLE IF NOT EXISTS t (k int PRIMARY KEY)"), first);
    assert_ne!(version_after("DROP TABLE t"), first);
}

#[test]
fn a_write_to_a_system_table_shows_over_its_own_rows() {
    let (_server, mut player) = start(1);
    assert!(
        player
            .play("UPDATE system.local SET cluster_name = 'Mine' WHERE key = 'local'")
            .unwrap()
            .is_empty()
    );
    assert_eq!(
        rows(&mut player, "SELECT cluster_name, rack FROM system.local"),
        ["'Mine' | 'rack1'"]
    );
}

#[test]
fn the_cluster_is_described_with_the_ranges_of_the_keyspace_in_use() {
    let (_server, mut player) = start(2);
    let cluster = "'Test Cluster' | 'Murmur3Partitioner' | 'DynamicEndpointSnitch'";
    let described = rows(&mut player, "DESCRIBE CLUSTER").remove(0);
    assert!(described.starts_with(cluster));
    assert_eq!(described.matches("['/127.0.0.1:7001']").count(), 16);
    player.play("USE system").unwrap();
    assert_eq!(rows(&mut player, "DESCRIBE CLUSTER"), [cluster]);
}

#[test]
fn a_description_pages_until_the_schema_changes() {
    let (server, mut player) = start(1);
    player.play("@page 4").unwrap();
    let lines = rows(&mut player, "DESCRIBE KEYSPACE test");
    let names: Vec<_> = lines.iter().map(|line| line.split(" | ").nth(2).unwrap_or(line)).collect();
    assert_eq!(names, ["'test'", "'a'", "'by_v'", "'m'", "(next page)", "'ab'", "'b'"]);

    let mut client = RawClient::connect(server.address(), Version::V5).unwrap();
    let mut page = |paging_state| {
        let parameters =
            Parameters { page_size: Some(1), paging_state, ..Parameters::new(Consistency::One) };
        client.call(&Request::Query { text: "DESCRIBE KEYSPACES", parameters }).unwrap()
    };
    let first = page(None);
    let Response::Rows(first) = first.response() else { panic!("no rows") };
    player.play("DROP TABLE test.b").unwrap();
    assert_eq!(page(first.paging_state).error().unwrap().code, ErrorCode::Invalid);
}
