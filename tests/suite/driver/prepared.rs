//! Preparing, and what becomes of prepared statements when the schema or a node changes.

use futures_util::future::{join_all, try_join_all};
use helenus::testing::{Fault, When};
use helenus::{Batch, Row, Version};
use helenus_tests::TestDb;

use super::*;

const ELSEWHERE: &str = "CREATE KEYSPACE elsewhere
    WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 1}";

fn prepares(server: &TestServer) -> usize {
    server.requests_matching(When::prepare()).count()
}

#[tokio::test]
async fn concurrent_callers_share_one_prepare() {
    let (server, db) = start(1).await;
    for expected in [1, 2] {
        try_join_all((0..50).map(|c| insert(1, c).execute(&db))).await.unwrap();
        assert_eq!(prepares(&server), expected);
        server.node(0).forget_prepared();
    }
}

#[tokio::test]
async fn a_cancelled_or_failed_prepare_strands_nobody() {
    let (server, db) = start(1).await;
    let rule = server.inject(When::prepare().times(1), Fault::NoReply { applied: false });
    let mut first = Box::pin(insert(1, 0).execute(&db));
    let mut others = Box::pin(join_all((1..4).map(|c| insert(1, c).execute(&db))));
    tokio::select! {
        biased;
        _ = &mut first => panic!("the PREPARE was answered"),
        _ = &mut others => panic!("the others did not wait for it"),
        () = eventually("the PREPARE arrived", async || rule.hits() == 1) => drop(first),
    }
    assert!(others.await.iter().all(Result::is_ok));

    let early = || query("INSERT INTO later (k) VALUES (?)", (1,)).execute(&db);
    assert_fails(early().await, ErrorKind::Invalid, "later");
    Session::connect(server.url())
        .await
        .unwrap()
        .execute_script("CREATE TABLE later (k int PRIMARY KEY)")
        .await
        .unwrap();
    early().await.unwrap();
}

#[tokio::test]
async fn a_forgotten_statement_is_prepared_again_but_not_for_ever() {
    let (server, db) = start(1).await;
    server.inject(When::write().times(3), Fault::Unprepared);
    increment(1).execute(&db).await.unwrap();
    server.inject(When::write(), Fault::Unprepared);
    assert!(
        !assert_fails(increment(1).execute(&db).await, ErrorKind::Server, "forgets")
            .may_have_applied()
    );
    assert!(prepares(&server) < 20);
}

#[tokio::test]
async fn a_batch_prepares_each_statement_that_its_node_forgot() {
    let (server, db) = start(1).await;
    for c in [1, 2] {
        let delete = query("DELETE FROM t WHERE k = 1 AND c = ?", (c - 1,));
        Batch::logged()
            .push(insert(1, c))
            .push(delete)
            .push(insert(2, c))
            .execute(&db)
            .await
            .unwrap();
        server.node(0).forget_prepared();
    }
    assert_eq!((clusterings(&db, 1).await, prepares(&server)), (vec![2], 5));
}

#[tokio::test]
async fn select_star_follows_an_added_column_that_another_client_prepared_first() {
    #[derive(Row, Debug, PartialEq)]
    struct Named {
        z: String,
    }
    let db = TestDb::new(
        "CREATE TABLE s (k int PRIMARY KEY, z text); INSERT INTO s (k, z) VALUES (1, 'z')",
    )
    .await;
    let read = || query("SELECT * FROM s WHERE k = ?", (1,));
    for (column, reader) in ["b", "a"].into_iter().zip(db.each_version().await) {
        assert_eq!(read().one::<Named>(&reader).await.unwrap().z, "z");
        let alter =
            format!("ALTER TABLE s ADD {column} text; UPDATE s SET {column} = 'new' WHERE k = 1");
        db.execute_script(&alter).await.unwrap();
        read().one::<Named>(&db).await.unwrap();
        assert_eq!(read().one::<Named>(&reader).await.unwrap().z, "z");
    }
}

/// Runs DDL in another session, while every control connection is stuck in a refresh and so acts on
/// no event.
async fn change_unseen(server: &TestServer, ddl: &str) -> Session {
    let other = Session::connect(server.url()).await.unwrap();
    let stall = server.inject(
        When::read().including_metadata().table("system_schema.keyspaces"),
        Fault::NoReply { applied: false },
    );
    // Not this keyspace, whose statements the event would have the sessions forget.
    other.execute_script(ELSEWHERE).await.unwrap();
    eventually("both control connections were stuck", async || stall.hits() >= 2).await;
    other.execute_script(ddl).await.unwrap();
    other
}

#[tokio::test]
async fn new_result_columns_are_noticed_without_an_event() {
    for version in [Version::V4, Version::V5] {
        let (server, db) =
            start_with(builder(), &format!("protocol={version}&connect_timeout=1m")).await;
        let read = || query("SELECT * FROM t WHERE k = ?", (1,));
        fill(&db, 1, 1).await;
        assert_eq!(read().one::<helenus::UntypedRow>(&db).await.unwrap().columns().len(), 4);
        let other = change_unseen(&server, "ALTER TABLE t DROP l; ALTER TABLE t ADD m int").await;
        read().one::<helenus::UntypedRow>(&other).await.unwrap();
        let row = read().one::<helenus::UntypedRow>(&db).await.unwrap();
        assert_eq!(&*row.columns()[2].name, "m", "{version}");
    }
}

#[tokio::test]
async fn values_are_encoded_for_the_types_of_the_latest_prepare() {
    let (server, db) =
        start_with(builder().schema("CREATE TABLE w (k int PRIMARY KEY)"), "connect_timeout=1m")
            .await;
    let (narrow, wide) = ("INSERT INTO w (k) VALUES (?)", "DELETE FROM w WHERE k = ?");
    query(narrow, (1,)).execute(&db).await.unwrap();
    query(wide, (1,)).execute(&db).await.unwrap();
    let _other =
        change_unseen(&server, "DROP TABLE w; CREATE TABLE w (k bigint PRIMARY KEY)").await;
    // The first fits the old type and is refused by the node; the second is refused by the old type.
    query(narrow, (2,)).execute(&db).await.unwrap();
    query(wide, (3_i64,)).execute(&db).await.unwrap();
    assert_eq!(query("SELECT k FROM w", ()).one::<(i64,)>(&db).await.unwrap(), (2,));
}

#[tokio::test]
async fn a_type_changed_elsewhere_is_noticed_though_the_node_knows_the_id() {
    let (server, db) = start_with(builder().schema("CREATE TABLE w (k int PRIMARY KEY)"), "").await;
    let (other, mut events) = (Session::connect(server.url()).await.unwrap(), db.events());
    let write = "INSERT INTO w (k) VALUES (?)";
    query(write, (1,)).execute(&db).await.unwrap();
    other.execute_script("DROP TABLE w; CREATE TABLE w (k float PRIMARY KEY)").await.unwrap();
    query(write, (1.0_f32,)).execute(&other).await.unwrap();
    events.next().await.unwrap();
    assert_fails(query(write, (1,)).execute(&db).await, ErrorKind::Value, "(float)");
}

#[tokio::test]
async fn sessions_in_different_keyspaces_do_not_mix() {
    let (server, db) = start(1).await;
    let table = "CREATE TABLE elsewhere.t (k int, c int, v text, PRIMARY KEY (k, c))";
    db.execute_script(&format!("{ELSEWHERE}; {table}")).await.unwrap();
    let connect =
        |keyspace| Session::builder().url(server.url()).keyspace(keyspace).connections(3).connect();
    let other = connect("elsewhere").await.unwrap();
    eventually("all were open", async || other.nodes()[0].metrics().connections == 3).await;
    insert(1, 0).execute(&db).await.unwrap();
    insert(1, 1).execute(&other).await.unwrap();
    // Only plain text depends on the keyspace of the connection that carries it.
    let plain = |c| query(format!("INSERT INTO t (k, c) VALUES (1, {c})"), ()).execute(&other);
    try_join_all((2..30).map(plain)).await.unwrap();
    assert_eq!(
        (clusterings(&db, 1).await, clusterings(&other, 1).await),
        (vec![0], Vec::from_iter(1..30))
    );
    assert_fails(connect("no_such").await, ErrorKind::Invalid, "no_such");
}

#[tokio::test]
async fn text_that_cannot_be_parsed_is_prepared_only_if_it_has_values() {
    let (_server, db) = start(1).await;
    // A report hears of replies to the statement itself, and not to its PREPARE.
    let reports = [helenus::Report::new(), helenus::Report::new()];
    query("CREATE ROLE app WITH PASSWORD = 'a:b?'", ())
        .report_to(&reports[0])
        .execute(&db)
        .await
        .unwrap_err();
    let scylla = query("SELECT c FROM t WHERE k = ? BYPASS CACHE", (1,)).report_to(&reports[1]);
    assert_fails(scylla.all::<(i32,)>(&db).await, ErrorKind::Syntax, "");
    assert_eq!(reports.map(|report| report.coordinator().is_some()), [true, false]);
}

#[tokio::test]
async fn a_select_is_read_though_prepared_lists_no_columns() {
    let (server, db) = start(1).await;
    fill(&db, 1, 2).await;
    let db = proxy::connect(proxy::rewriting(server.address(), |_| {}).await).await;
    assert_eq!(clusterings(&db, 1).await, [0, 1]);
}

#[tokio::test]
async fn rows_are_read_where_prepared_lists_no_columns() {
    let db = TestDb::new(SCHEMA).await;
    for db in db.each_version().await {
        for _ in 0..2 {
            let claim =
                query("INSERT INTO t (k, c) VALUES (?, 0) IF NOT EXISTS", (fastrand::i32(2..),));
            assert!(claim.clone().lwt(&db).await.unwrap().is_applied());
            assert!(
                matches!(claim.lwt(&db).await.unwrap(), helenus::Lwt::Rejected(current) if current.columns().len() == 4)
            );
            let delete = query("DELETE FROM t WHERE k = ? AND c = 1 IF EXISTS", (1,)).lwt(&db);
            assert!(!delete.await.unwrap().is_applied());
        }
    }
}

#[tokio::test]
async fn a_session_keeps_no_more_statements_than_it_is_told() {
    let (server, db) = start_with(builder(), "cached_statements=4").await;
    for limit in (1..=8).cycle().take(16) {
        query(format!("SELECT c FROM t WHERE k = ? LIMIT {limit}"), (1,))
            .all::<(i32,)>(&db)
            .await
            .unwrap();
    }
    assert!(server.requests_matching(When::prepare()).count() >= 12);
}
