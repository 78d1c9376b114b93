use std::collections::HashSet;

use helenus::testing::{Fault, When};
use helenus::{Cursor, Page};
use helenus_tests::TestDb;

use super::*;

#[tokio::test]
async fn cursors_lead_through_every_row_as_text_and_across_sessions() {
    let db = TestDb::new(SCHEMA).await;
    fill(&db, 1, 7).await;
    let (sessions, mut cursor, mut pages) = (db.each_version().await, None, Vec::new());
    for db in sessions.iter().cycle() {
        let Page { rows, next } = select(1).page::<(i32,)>(db, 3, cursor).await.unwrap();
        pages.push(rows.into_iter().map(|(c,)| c).collect::<Vec<_>>());
        let Some(next) = next else { break };
        assert!(
            next.to_string()
                .bytes()
                .all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte))
        );
        cursor = serde_json::from_str(&serde_json::to_string(&next).unwrap()).unwrap();
    }
    assert_eq!(pages, [vec![0, 1, 2], vec![3, 4, 5], vec![6]]);
}

#[tokio::test]
async fn a_page_is_filled_across_short_pages() {
    let (server, db) = start(1).await;
    fill(&db, 1, 9).await;
    server.inject(When::read(), Fault::ShortPage(2));
    let first = select(1).page::<(i32,)>(&db, 5, None).await.unwrap();
    let second = select(1).page::<(i32,)>(&db, 1, first.next).await.unwrap();
    assert_eq!((first.rows.len(), second.rows), (5, vec![(5,)]));
}

#[tokio::test]
async fn a_bad_cursor_or_size_is_refused_before_any_request() {
    let (server, db) = start(1).await;
    fill(&db, 1, 3).await;
    let cursor = select(1).page::<(i32,)>(&db, 1, None).await.unwrap().next.unwrap();
    let fresh = Session::connect(server.url()).await.unwrap();
    server.clear_requests();
    assert_fails(select(1).page::<(i32,)>(&db, 0, None).await, ErrorKind::BadPage, "at least 1");
    assert_fails(
        select(2).page::<(i32,)>(&db, 1, Some(cursor.clone())).await,
        ErrorKind::BadPage,
        "other values",
    );
    let other = query("SELECT k FROM t WHERE k = ?", (1,))
        .page::<(i32,)>(&fresh, 1, Some(cursor.clone()))
        .await;
    assert_fails(other, ErrorKind::BadPage, "another statement");
    assert_eq!(server.requests().count() + server.requests_matching(When::prepare()).count(), 0);

    let text = cursor.to_string();
    for at in 0..text.len() {
        let changed = format!(
            "{}{}{}",
            &text[..at],
            if &text[at..=at] == "A" { "B" } else { "A" },
            &text[at + 1..]
        );
        for garbled in [&changed, &text[..at]] {
            assert_fails(garbled.parse::<Cursor>(), ErrorKind::BadPage, "garbled");
        }
    }
}

#[tokio::test]
async fn a_hash_sets_order_does_not_make_a_cursor_foreign() {
    let db = TestDb::new("CREATE TABLE h (k frozen<set<int>>, c int, PRIMARY KEY (k, c))").await;
    let key = || (0..20).collect::<HashSet<i32>>();
    db.execute_all((0..2).map(|c| query("INSERT INTO h (k, c) VALUES (?, ?)", (key(), c))), 1)
        .await
        .unwrap();
    let read =
        |cursor| query("SELECT c FROM h WHERE k = ?", (key(),)).page::<(i32,)>(&db, 1, cursor);
    assert_eq!(read(read(None).await.unwrap().next).await.unwrap().rows, [(1,)]);
}

#[tokio::test]
async fn a_stored_cursor_of_format_1_still_opens() {
    const STORED: &str =
        "AZBl3Ug-554R5ylNcCE7ClJ____-f____gAAAAQAAAABAAAABwIBgAAAAACrNGPB9FuiyVdiKsk";
    let (_server, db) = start(1).await;
    fill(&db, 1, 3).await;
    assert_eq!(
        select(1).page::<(i32,)>(&db, 5, Some(STORED.parse().unwrap())).await.unwrap().rows,
        [(1,), (2,)]
    );
}
