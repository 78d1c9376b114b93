//! Seeing inside: schema, warnings, traces and metrics.

use helenus::Report;
use helenus::metadata::{ClusterEvent, ColumnKind};
use helenus_tests::TestDb;

use super::*;

#[tokio::test]
async fn the_schema_is_read_whatever_its_types() {
    let nested = "map<frozen<map<text, frozen<list<int>>>>, frozen<\"Odd Name\">>";
    let db = TestDb::new(&format!(
        "CREATE TYPE \"Odd Name\" (a int, b frozen<set<text>>);
         CREATE TABLE s (z int, y int, c int, m {nested}, s int STATIC, v int, PRIMARY KEY ((z, y), c)) WITH CLUSTERING ORDER BY (c DESC);
         CREATE INDEX by_v ON s (v)"
    ))
    .await;
    db.builder().connect().await.expect("a session starts on any schema");
    assert!(db.keyspaces().await.unwrap().iter().any(|name| name == db.name()));
    assert_eq!(db.schema("no_such").await.unwrap(), None);
    let schema = db.schema(db.name()).await.unwrap().unwrap();
    let table = &schema.tables["s"];
    assert!(table.columns.iter().map(|column| &*column.name).eq(["z", "y", "c", "s", "m", "v"]));
    assert_eq!(table.columns[2].kind, ColumnKind::Clustering { position: 0, descending: true });
    assert_eq!((&*table.columns[4].ty, &*table.indexes[0].options["target"]), (nested, "v"));
    assert_eq!(schema.types["Odd Name"].fields[1], ("b".into(), "frozen<set<text>>".into()));
}

#[tokio::test]
async fn a_schema_that_makes_no_sense_keeps_no_session_from_starting() {
    let server = builder().start().unwrap();
    let garbling = proxy::rewriting(server.address(), |table| {
        for (index, column) in table.columns.iter().enumerate() {
            let nonsense = match &*column.name {
                "type" => b"map<<".to_vec(),
                "replication" => b"\0\0\0\x01\0\0\0\x05class\0\0\0\x03Odd".to_vec(),
                _ => continue,
            };
            table.rows.iter_mut().for_each(|row| row[index] = Some(nonsense.clone()));
        }
    });
    let db = proxy::connect(garbling.await).await;
    fill(&db, 1, 1).await;
    let schema = db.schema("test").await.unwrap().unwrap();
    assert_eq!(schema.replication["class"], "Odd");
    assert_eq!(schema.tables["t"].columns[0].ty, "map<<");
}

#[tokio::test]
async fn a_report_has_warnings_and_a_trace() {
    let db = TestDb::new(SCHEMA).await;
    for db in db.each_version().await {
        let report = Report::new();
        let count =
            query("SELECT count(*) FROM t", ()).traced().payload("tenant", "a").report_to(&report);
        count.one::<(i64,)>(&db).await.unwrap();
        assert_eq!(report.warnings().len(), 1);
        let trace = db.trace(report.trace_ids()[0]).await.unwrap();
        assert_eq!(trace.coordinator, report.coordinator().unwrap().ip());
        assert_eq!(trace.parameters["query"], "SELECT count(*) FROM t");
    }
}

#[tokio::test]
async fn schema_changes_are_events() {
    let db = TestDb::new("").await;
    let mut events = db.events();
    db.execute_script("CREATE TABLE e (k int PRIMARY KEY)").await.unwrap();
    let is_ours = |event| matches!(event, ClusterEvent::Schema(change) if change.keyspace == db.name() && change.name == "e");
    let found = async { while !is_ours(events.next().await.unwrap()) {} };
    tokio::time::timeout(Duration::from_secs(30), found).await.unwrap();
}

#[tokio::test]
async fn nodes_have_metrics() {
    let (_server, db) = start_with(builder(), "connections=2").await;
    let node = db.nodes().remove(0);
    eventually("both were open", async || node.metrics().connections == 2).await;
    clusterings(&db, 1).await;
    let before = node.metrics().replies;
    for _ in 0..10 {
        clusterings(&db, 1).await;
    }
    let metrics = node.metrics();
    assert_eq!((metrics.replies - before, metrics.errors, metrics.in_flight), (10, 0, 0));
    assert!(metrics.latency(0.5) <= metrics.latency(0.99) && metrics.latency(0.5).is_some());
    assert!(node.version().starts_with("5.0") && !db.cluster_name().is_empty());
}

#[tokio::test]
async fn a_custom_payload_goes_out_and_comes_back() {
    let server = builder().start().unwrap();
    let (db, report) =
        (proxy::connect(proxy::echoing(server.address()).await).await, Report::new());
    insert(1, 1).payload("tenant", "a").report_to(&report).execute(&db).await.unwrap();
    assert_eq!(report.payload(), [("tenant".into(), b"a".into())]);
}

#[tokio::test]
async fn a_lost_control_connection_is_reported_as_missed_events() {
    let (server, db) = start(1).await;
    let mut events = db.events();
    server.node(0).stop();
    server.node(0).start();
    let found = async { while events.next().await.unwrap() != ClusterEvent::Missed {} };
    tokio::time::timeout(PATIENT, found).await.unwrap();
}

#[tokio::test]
async fn a_view_names_its_table_and_a_new_node_its_place() {
    let view = "CREATE MATERIALIZED VIEW w AS SELECT * FROM t WHERE k IS NOT NULL AND c IS NOT NULL PRIMARY KEY (c, k)";
    let (server, db) = start_with(builder().schema(view), "").await;
    assert_eq!(
        db.schema("test").await.unwrap().unwrap().tables["w"].base_table.as_deref(),
        Some("t")
    );
    server.add_node_in("far", "high").unwrap();
    let is_new =
        |node: &helenus::metadata::Node| (node.datacenter(), node.rack()) == ("far", "high");
    eventually("it was known", async || db.nodes().iter().any(is_new)).await;
}
