use helenus_tests::TestDb;

use super::*;

#[tokio::test]
async fn a_script_runs_as_people_save_it() {
    let db = TestDb::new(
        "\u{feff}-- a comment; with a semicolon\r\ncreate table T (k int, c int, v text, primary key (k, c));\r\n\r\n\
         /* and; another */ BEGIN BATCH\r\n  INSERT INTO t (k, c, v) VALUES (1, 1, 'a;b'); // third;\r\n\
         INSERT INTO t (k, c, v) VALUES (1, 2, $$it's;$$);\r\nAPPLY BATCH;;\r\nINSERT INTO t (k, c, v) VALUES (1, 3, '--') -- end",
    )
    .await;
    let values = query("SELECT v FROM t", ()).all::<(String,)>(&db).await.unwrap();
    assert!(values.iter().map(|(v,)| v).eq(["a;b", "it's;", "--"]));
}

#[tokio::test]
async fn use_holds_for_the_script_and_not_for_the_session() {
    let db = TestDb::new(SCHEMA).await;
    let outside = db.builder().keyspace("system").connect().await.unwrap();
    outside
        .execute_script(&format!("USE {}; INSERT INTO t (k, c) VALUES (1, 1)", db.name()))
        .await
        .unwrap();
    assert_eq!(clusterings(&db, 1).await, [1]);
    query("SELECT key FROM local", ()).one::<(String,)>(&outside).await.unwrap();
}

#[tokio::test]
async fn a_script_stops_at_the_line_that_fails() {
    let db = TestDb::new(SCHEMA).await;
    let claim = "INSERT INTO t (k, c) VALUES (1, 1) IF NOT EXISTS;\n";
    let last = "INSERT INTO t (k, c) VALUES (1, 2)";
    let stopped = db.execute_script(&format!("{claim}{claim}{last}")).await;
    assert!(assert_fails(stopped, ErrorKind::Rejected, "line 2").may_have_applied());
    assert_fails(
        db.execute_script(&format!("\n\nDROP TABLE no_such;{last}")).await,
        ErrorKind::Invalid,
        "line 3",
    );
    assert_fails(
        db.execute_script("DELETE FROM t WHERE k = ?").await,
        ErrorKind::Usage,
        "bind markers",
    );
    assert_eq!(clusterings(&db, 1).await, [1]);
}
