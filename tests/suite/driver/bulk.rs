use futures_util::TryStreamExt;
use helenus::testing::{Fault, When};
use helenus_tests::TestDb;

use super::*;

#[tokio::test]
async fn a_scan_reads_every_row_once() {
    let db =
        TestDb::new("CREATE TABLE \"Wide\" (b int, \"A\" int, c int, PRIMARY KEY ((b, \"A\"), c))")
            .await;
    let write = |n| query("INSERT INTO \"Wide\" (b, \"A\", c) VALUES (?, 0, ?)", (n / 3, n));
    assert_eq!(db.execute_all((0..600).map(write), 32).await.unwrap(), 600);
    for concurrency in [1, 4, 100] {
        let scan = query("SELECT c FROM \"Wide\"; -- all\n", ())
            .page_size(7)
            .scan::<(i32,)>(&db, concurrency);
        let mut rows: Vec<_> = scan.try_collect().await.unwrap();
        rows.sort_unstable();
        assert!(rows.into_iter().map(|(c,)| c).eq(0..600));
    }
    for text in
        ["SELECT c FROM \"Wide\" LIMIT 1", "SELECT max(c) FROM \"Wide\"", "TRUNCATE \"Wide\""]
    {
        assert_fails(
            query(text, ()).scan::<(i32,)>(&db, 1).next().await.unwrap(),
            ErrorKind::Usage,
            "`scan` takes",
        );
    }
}

#[tokio::test]
async fn a_bulk_run_is_bounded_and_stops_at_a_failure() {
    let (server, db) = start(1).await;
    server.inject(When::write().skip(20).times(1), Fault::WriteFailure { applied: false });
    let error = db.execute_all((0..1000).map(|c| insert(1, c)), 4).await.unwrap_err();
    assert!(error.to_string().contains("in statement 21 of"), "{error}");
    let twice = db.execute_all([1, 2].map(increment), 1);
    server.inject(When::write().skip(1), Fault::Unavailable);
    assert!(twice.await.unwrap_err().may_have_applied(), "the first was applied");
    let written = clusterings(&db, 1).await;
    assert!(written[..20].iter().copied().eq(0..20) && written.len() < 30, "{written:?}");
    assert_fails(db.execute_all([insert(1, 1)], 0).await, ErrorKind::Usage, "at least 1");
}

#[tokio::test]
async fn a_scan_outlasts_a_slow_consumer_that_writes() {
    let (server, db) = start_with(builder().nodes(3), "max_in_flight=4").await;
    db.execute_all((0..300).map(|k| insert(k, 0)), 4).await.unwrap();
    server.inject(When::prepare().node(1).table("t"), Fault::Delay(SHORT / 4));
    let (mut rows, mut count) =
        (query("SELECT k FROM t", ()).timeout(SHORT * 4).scan::<(i32,)>(&db, 8), 0);
    while let Some((k,)) = rows.next().await.transpose().unwrap() {
        if count == 0 {
            tokio::time::sleep(SHORT * 5).await;
        }
        increment(k).execute(&db).await.unwrap();
        count += 1;
    }
    assert_eq!(count, 300);
}
