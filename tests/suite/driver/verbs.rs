//! Each verb and option.

use futures_util::TryStreamExt;
use helenus::testing::{Fault, When};
use helenus::{Consistency, CqlValue, ErrorCode, ErrorKind, Lwt, Row, UntypedRow, query};
use helenus_tests::TestDb;

use super::*;

#[tokio::test]
async fn every_reading_verb_crosses_pages() {
    let db = TestDb::new(SCHEMA).await;
    fill(&db, 1, 10).await;
    let expected: Vec<_> = (0..10).map(|c| (c,)).collect();
    for db in db.each_version().await {
        for size in [1, 3, 5, 10, u32::MAX] {
            let read = || select(1).page_size(size);
            assert_eq!(read().all::<(i32,)>(&db).await.unwrap(), expected);
            assert_eq!(
                read().stream::<(i32,)>(&db).try_collect::<Vec<_>>().await.unwrap(),
                expected
            );
            assert_fails(read().one::<(i32,)>(&db).await, ErrorKind::TooManyRows, "LIMIT 1");
            assert_fails(read().optional::<(i32,)>(&db).await, ErrorKind::TooManyRows, "LIMIT 1");
        }
        assert_eq!(select(2).optional::<(i32,)>(&db).await.unwrap(), None);
        assert_fails(select(2).one::<(i32,)>(&db).await, ErrorKind::NoRow, "optional");
        assert_fails(
            select(1).page_size(0).all::<(i32,)>(&db).await,
            ErrorKind::BadPage,
            "at least 1",
        );
    }
}

#[tokio::test]
async fn empty_pages_end_no_read() {
    let (server, db) = start(1).await;
    fill(&db, 1, 1).await;
    let empty_pages = || server.inject(When::read().times(3), Fault::EMPTY_PAGE);
    empty_pages();
    assert_eq!(clusterings(&db, 1).await, [0]);
    empty_pages();
    assert_eq!(select(1).one::<(i32,)>(&db).await.unwrap(), (0,));
    empty_pages();
    assert_eq!(select(1).stream::<(i32,)>(&db).next().await.unwrap().unwrap(), (0,));
    let rule = empty_pages();
    assert_eq!(select(1).page::<(i32,)>(&db, 5, None).await.unwrap().rows, [(0,)]);
    assert_eq!(rule.hits(), 3);
}

#[tokio::test]
async fn rows_can_be_borrowed_or_untyped() {
    #[derive(Row)]
    struct Borrowed<'a> {
        v: &'a str,
    }
    let db = TestDb::new(SCHEMA).await;
    fill(&db, 1, 3).await;
    let read = || query("SELECT * FROM t WHERE k = ?", (1,)).page_size(2);
    let (mut pages, mut seen) = (read().pages(&db), Vec::new());
    while let Some(page) = pages.next().await.transpose().unwrap() {
        seen.push(
            page.rows::<Borrowed<'_>>()
                .unwrap()
                .map(|row| row.unwrap().v)
                .collect::<Vec<_>>()
                .join(" "),
        );
    }
    assert_eq!(seen, ["1/0 1/1", "1/2"]);
    let untyped = read().all::<UntypedRow>(&db).await.unwrap();
    assert_eq!(untyped[2].get("c").unwrap(), &CqlValue::Int(2));
}

#[tokio::test]
async fn a_stream_ends_after_its_first_error() {
    let db = TestDb::new(SCHEMA).await;
    let mut rows = select(1).stream::<(String,)>(&db);
    assert_fails(rows.next().await.unwrap(), ErrorKind::Value, "column `c` (int)");
    assert!(rows.next().await.is_none());
}

#[tokio::test]
async fn conditions_report_what_the_server_held() {
    let db = TestDb::new(SCHEMA).await;
    for (k, db) in (0..).zip(db.each_version().await) {
        let claim = |v| query("INSERT INTO t (k, c, v) VALUES (?, 0, ?) IF NOT EXISTS", (k, v));
        let change =
            |c, from| query("UPDATE t SET v = 'new' WHERE k = ? AND c = ? IF v = ?", (k, c, from));
        assert!(claim("first").lwt(&db).await.unwrap().is_applied());
        let Lwt::Rejected(current) = claim("second").lwt(&db).await.unwrap() else {
            panic!("applied twice")
        };
        assert_eq!(current.row::<(i32, i32, Vec<i32>, &str)>().unwrap(), (k, 0, vec![], "first"));
        let Lwt::Rejected(current) = change(0, "other").lwt(&db).await.unwrap() else {
            panic!("applied")
        };
        assert_eq!(current.row::<(&str,)>().unwrap(), ("first",));
        let Lwt::Rejected(current) = change(9, "first").lwt(&db).await.unwrap() else {
            panic!("applied")
        };
        assert!(!current.exists());
        assert_fails(current.row::<(&str,)>(), ErrorKind::NoRow, "does not exist");
        assert!(change(0, "first").lwt(&db).await.unwrap().is_applied());
    }
}

#[tokio::test]
async fn the_outcome_is_read_by_name_among_any_columns_and_rows() {
    let server = builder().start().unwrap();
    let as_scylladb = proxy::rewriting(server.address(), |table| {
        if &*table.columns[0].name == "[applied]" {
            let other =
                helenus_protocol::ColumnSpec { name: "other".into(), ..table.columns[0].clone() };
            table.columns.insert(0, other);
            table.rows[0].insert(0, Some(vec![0]));
            table.rows.push(table.rows[0].clone());
        }
    });
    let db = proxy::connect(as_scylladb.await).await;
    let claim = || query("INSERT INTO t (k, c) VALUES (?, 0) IF NOT EXISTS", (1,)).lwt(&db);
    assert!(claim().await.unwrap().is_applied());
    assert!(!claim().await.unwrap().is_applied());
}

#[tokio::test]
async fn misuse_is_refused_before_anything_is_run() {
    let (server, db) = start(1).await;
    let conditional = || query("DELETE FROM t WHERE k = ? AND c = 1 IF EXISTS", (1,));
    assert_fails(conditional().execute(&db).await, ErrorKind::Usage, "use `lwt`");
    assert_fails(conditional().timestamp(5).lwt(&db).await, ErrorKind::Usage, "drop `timestamp`");
    assert_fails(conditional().all::<(bool,)>(&db).await, ErrorKind::Usage, "use `lwt`");
    assert_fails(insert(1, 1).lwt(&db).await, ErrorKind::Usage, "use `execute`");
    assert_fails(insert(1, 1).all::<(i32,)>(&db).await, ErrorKind::Usage, "no rows");
    assert_fails(query("use system", ()).execute(&db).await, ErrorKind::Usage, "in the URL");
    let misfit = query("INSERT INTO t (k, c) VALUES (?, 1)", (1_i64,)).execute(&db).await;
    assert!(
        !assert_fails(misfit, ErrorKind::Value, "column `k` (int) cannot be written from `i64`")
            .may_have_applied()
    );
    assert_fails(query("DELETE FROM t WHERE k = 1", (1,)).execute(&db).await, ErrorKind::Value, "");
    assert_eq!(server.requests().count(), 0);
    query("CREATE TABLE IF NOT EXISTS t (k int PRIMARY KEY)", ()).execute(&db).await.unwrap();
}

#[tokio::test]
async fn server_errors_keep_their_codes() {
    let db = TestDb::new(SCHEMA).await;
    for (text, kind, code) in [
        ("SELEC 1", ErrorKind::Syntax, ErrorCode::Syntax),
        ("DELETE FROM nowhere WHERE k = 1", ErrorKind::Invalid, ErrorCode::Invalid),
        ("CREATE TABLE t (k int PRIMARY KEY)", ErrorKind::AlreadyExists, ErrorCode::AlreadyExists),
    ] {
        let error = assert_fails(query(text, ()).execute(&db).await, kind, "");
        assert_eq!((error.server_error().unwrap().code, error.may_have_applied()), (code, false));
    }
    assert_eq!(size_of::<helenus::Error>(), size_of::<usize>());
}

#[tokio::test]
async fn defaults_and_options_reach_the_server() {
    let (server, db) = start(1).await;
    let claim = || query("INSERT INTO t (k, c) VALUES (?, 9) IF NOT EXISTS", (1,));
    insert(1, 1).execute(&db).await.unwrap();
    insert(1, 2).execute(&db).await.unwrap();
    insert(1, 3).consistency(Consistency::One).timestamp(7).execute(&db).await.unwrap();
    assert!(claim().lwt(&db).await.unwrap().is_applied());
    assert!(
        !claim().serial_consistency(Consistency::LocalSerial).lwt(&db).await.unwrap().is_applied()
    );
    clusterings(&db, 1).await;
    let sent: Vec<_> = server.requests().collect();
    assert!(sent[0].is_prepared && sent[0].timestamp < sent[1].timestamp);
    assert_eq!(sent[0].consistency, Consistency::LocalQuorum);
    assert_eq!((sent[2].consistency, sent[2].timestamp), (Consistency::One, Some(7)));
    assert_eq!(sent[3].serial_consistency, Some(Consistency::Serial));
    assert_eq!(sent[4].serial_consistency, Some(Consistency::LocalSerial));
    assert_eq!(sent[5].page_size, Some(5000));
}

#[tokio::test(flavor = "multi_thread")]
async fn futures_can_be_spawned() {
    let db = TestDb::new(SCHEMA).await;
    let tasks = (0..8).map(|k| {
        let db = Session::clone(&db);
        tokio::spawn(async move {
            helenus::Batch::logged().push(insert(k, 0)).execute(&db).await?;
            db.execute_all([insert(k, 1)], 1).await?;
            db.execute_script("SELECT * FROM counts").await?;
            let page = select(k).page::<(i32,)>(&db, 1, None).await?;
            let streamed = select(k).stream::<(i32,)>(&db).try_collect::<Vec<_>>().await?;
            helenus::Result::<_>::Ok((page.rows.len(), streamed.len()))
        })
    });
    for result in futures_util::future::join_all(tasks).await {
        assert_eq!(result.unwrap().unwrap(), (1, 2));
    }
}
