use helenus::testing::{Fault, When};
use helenus::{Batch, Consistency, Lwt, Row};
use helenus_tests::TestDb;

use super::*;

#[tokio::test]
async fn a_batch_mixes_tables_and_prepared_and_plain_statements() {
    let db = TestDb::new(&format!("{SCHEMA}; CREATE TABLE u (k text PRIMARY KEY)")).await;
    for (k, db) in (0..).zip(db.each_version().await) {
        let name = format!("u{k}");
        let mut batch = Batch::logged()
            .push(insert(k, 0))
            .push(query("INSERT INTO u (k) VALUES (?)", (&name,)));
        batch.extend([insert(k, 1), insert(k, 2)]);
        batch
            .push(query(format!("INSERT INTO t (k, c) VALUES ({k}, 3)"), ()))
            .execute(&db)
            .await
            .unwrap();
        assert_eq!(clusterings(&db, k).await, [0, 1, 2, 3]);
        assert_eq!(
            query("SELECT k FROM u WHERE k = ?", (&name,)).one::<(String,)>(&db).await.unwrap().0,
            name
        );

        Batch::counter().push(increment(k)).push(increment(k)).execute(&db).await.unwrap();
        assert_eq!(
            query("SELECT n FROM counts WHERE k = ?", (k,)).one::<(i64,)>(&db).await.unwrap(),
            (2,)
        );
    }
    Batch::unlogged().execute(&db).await.unwrap();
}

#[tokio::test]
async fn a_prepared_text_batch_keeps_each_markers_table() {
    let db = TestDb::new(&format!("{SCHEMA}; CREATE TABLE u (k text PRIMARY KEY)")).await;
    let text =
        "BEGIN BATCH INSERT INTO t (k, c) VALUES (?, ?); INSERT INTO u (k) VALUES (?); APPLY BATCH";
    query(text, (1, 2, "a")).execute(&db).await.unwrap();
    assert_eq!(clusterings(&db, 1).await, [2]);
    // Only the second table changes, which the statement must be known to depend on.
    db.execute_script("DROP TABLE u; CREATE TABLE u (k int PRIMARY KEY)").await.unwrap();
    // Once another client has prepared it, the node would take any four bytes for the int.
    query(text, (1, 3, 4)).execute(&db.builder().connect().await.unwrap()).await.unwrap();
    assert_fails(query(text, (1, 3, "four")).execute(&db).await, ErrorKind::Value, "(int)");
    assert_eq!(query("SELECT k FROM u", ()).one::<(i32,)>(&db).await.unwrap(), (4,));
}

#[tokio::test]
async fn a_conditional_batch_needs_lwt() {
    #[derive(Row)]
    struct Existing {
        c: i32,
    }
    let db = TestDb::new(SCHEMA).await;
    let claim = |c| query("INSERT INTO t (k, c) VALUES (1, ?) IF NOT EXISTS", (c,));
    let batch = || Batch::logged().push(claim(1)).push(claim(2)).push(insert(1, 3));
    assert_fails(batch().execute(&db).await, ErrorKind::Usage, "use `lwt`");
    assert!(batch().lwt(&db).await.unwrap().is_applied());
    let Lwt::Rejected(current) = batch().lwt(&db).await.unwrap() else { panic!("applied twice") };
    assert!(current.rows::<Existing>().unwrap().iter().map(|row| row.c).eq([1, 2]));
}

#[tokio::test]
async fn counts_past_an_i16_work_and_past_a_u16_are_refused() {
    let (server, db) = start(1).await;
    let batch = |count| {
        let mut batch = Batch::unlogged();
        batch.extend((0..count).map(|c| query("INSERT INTO t (k, c) VALUES (1, ?)", (c,))));
        batch
    };
    assert_fails(batch(65_536).execute(&db).await, ErrorKind::Usage, "65535");
    assert_eq!(server.requests().count(), 0);
    batch(40_000).execute(&db).await.unwrap();
    assert_eq!(
        query("SELECT count(*) FROM t WHERE k = 1", ()).one::<(i64,)>(&db).await.unwrap(),
        (40_000,)
    );
}

#[tokio::test]
async fn nothing_in_a_batch_is_silently_dropped() {
    let (server, db) = start(1).await;
    let surplus =
        Batch::logged().push(insert(1, 1)).push(query("DELETE FROM t WHERE k = ?", (1, 2)));
    assert_fails(surplus.execute(&db).await, ErrorKind::Value, "");
    let ignored = Batch::logged().push(insert(1, 1).consistency(Consistency::All));
    assert_fails(
        ignored.execute(&db).await,
        ErrorKind::Usage,
        "`consistency` is set on a statement",
    );
    assert_fails(
        Batch::logged().push(select(1)).execute(&db).await,
        ErrorKind::Usage,
        "not SELECT",
    );
    assert_eq!(server.requests().count(), 0);
}

#[tokio::test]
async fn a_batch_is_retried_only_if_all_of_it_is_idempotent() {
    let (server, db) = start(1).await;
    let append = || query("UPDATE t SET l = l + ? WHERE k = 1 AND c = 1", (vec![1],));
    for (batch, is_retried) in [
        (Batch::logged().push(insert(1, 1)), true),
        (Batch::logged().push(insert(1, 1)).push(append()), false),
        (Batch::logged().push(insert(1, 1)).push(append().idempotent(true)), true),
    ] {
        server.inject(When::write().times(1), Fault::WriteTimeout { applied: false });
        assert_eq!(batch.execute(&db).await.is_ok(), is_retried);
    }
}
