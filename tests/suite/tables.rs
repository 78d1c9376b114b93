//! `derive(Table)`, on the test server or the cluster at `HELENUS_URL`.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use helenus::table::{Ge, Lt};
use helenus::{Batch, Counter, ErrorKind, Lwt, MaybeUnset, Row, Session, Table, Udt, Value, query};
use helenus_tests::TestDb;

#[derive(Value, Clone, Copy, Debug, Default, PartialEq)]
struct Room(i32);

#[derive(Udt, Clone, Debug, Default, PartialEq)]
struct File {
    name: String,
    parts: Vec<(i32, Part)>,
}

#[derive(Udt, Clone, Debug, Default, PartialEq)]
#[cql(rename = "date")]
struct Part {
    size: i64,
}

#[derive(Table, Clone, Debug, Default, PartialEq)]
#[cql(table = "posts", options = "comment = 'it''s a test'")]
struct Post {
    #[cql(partition_key)]
    room: Room,
    #[cql(partition_key, cql_type = "ascii")]
    shard: String,
    #[cql(clustering_key(desc))]
    day: i16,
    #[cql(clustering_key)]
    order: i32,
    #[cql(static_column)]
    topic: Option<String>,
    #[cql(static_column)]
    pinned: BTreeSet<i32>,
    #[cql(rename = "The \"Body\"")]
    body: Option<String>,
    files: Vec<File>,
    tags: BTreeSet<String>,
    votes: BTreeMap<String, i32>,
    #[cql(json)]
    extra: Option<Vec<u32>>,
}

const PARTITION: (Room, &str) = (Room(1), "a");
const KEY: (Room, &str, i16, i32) = (Room(1), "a", 1, 1);

fn post(day: i16, order: i32) -> Post {
    Post { room: Room(1), shard: "a".into(), day, order, ..Post::default() }
}

fn file(name: &str) -> File {
    File { name: name.into(), parts: vec![(1, Part { size: 2 })] }
}

async fn posts() -> TestDb {
    let db = TestDb::new("").await;
    Post::create(&db).await.unwrap();
    db
}

async fn stored(db: &Session) -> Post {
    Post::get(KEY).one(db).await.unwrap()
}

#[tokio::test]
async fn ddl_creates_types_before_their_users_and_can_run_twice() {
    let expected = [
        r#"CREATE TYPE IF NOT EXISTS "date" (size bigint)"#,
        r#"CREATE TYPE IF NOT EXISTS "file" (name text, parts frozen<list<tuple<int, frozen<"date">>>>)"#,
        concat!(
            r#"CREATE TABLE IF NOT EXISTS posts (room int, shard ascii, day smallint, "order" int, "#,
            r#"topic text STATIC, pinned set<int> STATIC, "The ""Body""" text, files list<frozen<"file">>, "#,
            r#"tags set<text>, votes map<text, int>, extra text, PRIMARY KEY ((room, shard), day, "order")) "#,
            r#"WITH CLUSTERING ORDER BY (day DESC, "order" ASC) AND comment = 'it''s a test'"#
        ),
    ];
    assert_eq!(Post::ddl(), expected);
    let db = posts().await;
    Post::create(&db).await.unwrap();
    Post::verify(&db).await.unwrap();
}

#[tokio::test]
async fn a_row_is_inserted_read_and_deleted_by_key() {
    let db = posts().await;
    let full = Post {
        topic: Some("t".into()),
        body: Some("b".into()),
        files: vec![file("f")],
        votes: [("v".into(), 1)].into(),
        extra: Some(vec![u32::MAX]),
        ..post(1, 1)
    };
    full.insert().execute(&db).await.unwrap();
    assert_eq!(Post::get((&full.room, &full.shard, 1, 1)).one(&db).await.unwrap(), full);
    Post::delete(KEY).execute(&db).await.unwrap();
    assert_eq!(Post::get(KEY).optional(&db).await.unwrap(), None);
}

#[tokio::test]
async fn an_insert_never_erases_static_columns_and_erases_others_unless_told() {
    let db = posts().await;
    let statics = Post { topic: Some("t".into()), pinned: [1].into(), ..post(1, 1) };
    let full = Post { body: Some("b".into()), tags: ["x".into()].into(), ..statics.clone() };
    full.insert().execute(&db).await.unwrap();
    post(1, 1).insert().skip_nulls().execute(&db).await.unwrap();
    assert_eq!(stored(&db).await, full);
    post(1, 1).insert().execute(&db).await.unwrap();
    assert_eq!(stored(&db).await, statics);
    Post::update_partition(PARTITION).set_topic(None).clear_pinned().execute(&db).await.unwrap();
    assert_eq!(stored(&db).await, post(1, 1));
}

#[derive(Row, Debug, PartialEq)]
struct Topic {
    topic: Option<String>,
}

#[tokio::test]
async fn a_partition_with_only_static_columns_has_no_rows() {
    let db = posts().await;
    Post::update_partition(PARTITION).set_topic("t").execute(&db).await.unwrap();
    let all = || Post::partition(PARTITION);
    assert_eq!(all().all(&db).await.unwrap(), []);
    assert_eq!(all().reversed().optional(&db).await.unwrap(), None);
    assert_eq!(all().select::<Topic>().page(&db, 1, None).await.unwrap().rows, []);
    assert!(all().stream(&db).next().await.is_none());
    let topic: Topic = Post::statics(PARTITION).one(&db).await.unwrap();
    assert_eq!(topic.topic.as_deref(), Some("t"));

    post(1, 1).insert().execute(&db).await.unwrap();
    assert_eq!(all().select::<Topic>().all(&db).await.unwrap(), [topic]);
}

#[tokio::test]
async fn a_partition_is_read_and_deleted_by_prefix_and_range() {
    #[derive(Row)]
    struct Place {
        order: i32,
        day: i16,
    }
    let db = posts().await;
    let rows = [post(1, 1), post(1, 2), post(2, 1), post(2, 2), post(2, 3), post(3, 1)];
    let batch = rows.iter().fold(Batch::unlogged(), |batch, row| batch.push(row.insert()));
    batch.execute(&db).await.unwrap();
    macro_rules! places {
        ($($narrow:tt)*) => {{
            let rows = Post::partition(PARTITION)$($narrow)*.select::<Place>().all(&db).await.unwrap();
            rows.iter().map(|row| i32::from(row.day) * 10 + row.order).collect::<Vec<_>>()
        }};
    }
    assert_eq!(places!(), [31, 21, 22, 23, 11, 12]);
    assert_eq!(places!(.limit(3).reversed()), [12, 11, 23]);
    assert_eq!(places!(.range(1..3)), [21, 22, 23, 11, 12]);
    assert_eq!(places!(.range(..=1)), [11, 12]);
    assert_eq!(places!(.prefix(2).range(2..)), [22, 23]);
    assert_eq!(places!(.prefix(2).range(1..=2).reversed()), [22, 21]);
    assert_eq!(places!(.prefix(2).after(1).before(3)), [22]);
    assert_eq!(places!(.prefix(1).prefix(2)), [12]);

    Post::delete_partition(PARTITION).prefix(2).range(..3).execute(&db).await.unwrap();
    assert_eq!(places!(), [31, 23, 11, 12]);
    Post::delete_partition(PARTITION).execute(&db).await.unwrap();
    assert_eq!(places!(), [0; 0]);
    let error = Post::partition(PARTITION).limit(-1).all(&db).await.unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Value);
}

#[tokio::test]
async fn collections_change_in_place() {
    let db = posts().await;
    let update = || Post::update(KEY);
    let names =
        async || stored(&db).await.files.into_iter().map(|file| file.name).collect::<Vec<_>>();
    update().append_files([file("b"), file("c")]).execute(&db).await.unwrap();
    update().prepend_files(vec![&file("a")]).execute(&db).await.unwrap();
    update().set_at_files(1, file("B")).execute(&db).await.unwrap();
    assert_eq!(names().await, ["a", "B", "c"]);
    update().remove_at_files(0).remove_files([file("c")]).execute(&db).await.unwrap();
    assert_eq!(names().await, ["B"]);

    let votes = BTreeMap::from([("a", 1), ("b", 2)]);
    update()
        .add_tags(["x", "y"])
        .add_votes(&votes)
        .set_extra(Some(vec![1]))
        .execute(&db)
        .await
        .unwrap();
    update().remove_tags(["x"]).remove_votes(["a"]).put_votes("c", 3).execute(&db).await.unwrap();
    let row = stored(&db).await;
    assert_eq!((row.tags, row.extra), (["y".into()].into(), Some(vec![1])));
    assert_eq!(row.votes, [("b".into(), 2), ("c".into(), 3)].into());
}

#[tokio::test]
async fn ttls_round_up_and_apply_per_entry_and_timestamps_decide() {
    let db = posts().await;
    let row = Post { votes: [("kept".into(), 1)].into(), body: Some("b".into()), ..post(1, 1) };
    row.insert().ttl(Duration::from_millis(999_001)).timestamp(20).execute(&db).await.unwrap();
    Post::update(KEY)
        .put_votes("brief", 1)
        .ttl(Duration::from_secs(100))
        .execute(&db)
        .await
        .unwrap();
    Post::update(KEY).timestamp(10).set_body("older").execute(&db).await.unwrap();
    Post::update(KEY).set_body(MaybeUnset::Unset).execute(&db).await.unwrap();
    assert_eq!(stored(&db).await.body, row.body);
    let ttls = query("SELECT ttl(votes['brief']), ttl(votes['kept']) FROM posts", ());
    let (brief, kept): (i32, i32) = ttls.one(&db).await.unwrap();
    assert!((70..=100).contains(&brief) && (970..=1000).contains(&kept), "{brief} {kept}");
}

#[helenus::testing::test]
async fn no_ttl_means_for_ever(
    db: Session,
    server: helenus::testing::TestServer,
) -> helenus::Result<()> {
    Post::create(&db).await?;
    for (ttl, seconds) in [(0, "1"), (1, "1"), (1000, "1"), (1001, "2")] {
        post(1, 1).insert().ttl(Duration::from_millis(ttl)).execute(&db).await?;
        assert_eq!(server.requests().last().unwrap().values.last().unwrap(), seconds);
    }
    Ok(())
}

#[derive(Table, Debug, PartialEq)]
struct Account {
    #[cql(partition_key)]
    name: String,
    balance: i64,
    note: Option<String>,
}

#[tokio::test]
async fn conditions_give_a_typed_outcome() {
    let db = TestDb::new("").await;
    Account::create(&db).await.unwrap();
    let account = Account { name: "a".into(), balance: 10, note: None };
    let claim = || account.insert().ttl(Duration::from_secs(600)).if_not_exists();
    assert_eq!(claim().execute(&db).await.unwrap_err().kind(), ErrorKind::Usage);
    assert!(claim().lwt(&db).await.unwrap().is_applied());
    let Lwt::Rejected(current) = claim().lwt(&db).await.unwrap() else { panic!("claimed twice") };
    assert_eq!(current.row::<Account>().unwrap(), account);

    let spend = || Account::update("a").if_balance(Ge(10)).set_balance(3).if_note(None);
    assert!(spend().lwt(&db).await.unwrap().is_applied());
    assert!(!spend().lwt(&db).await.unwrap().is_applied());
    assert!(
        !Account::update(("b",)).set_balance(1).if_exists().lwt(&db).await.unwrap().is_applied()
    );
    assert!(!Account::delete("a").if_balance(Lt(3)).lwt(&db).await.unwrap().is_applied());
    assert!(Account::delete(&account.name).if_balance(3).lwt(&db).await.unwrap().is_applied());
}

#[tokio::test]
async fn counters_go_up_and_down() {
    #[derive(Table, Debug, PartialEq)]
    struct Tally {
        #[cql(partition_key)]
        id: i64,
        up: Counter,
        #[cql(cql_type = "counter")]
        down: Option<i64>,
    }
    let db = TestDb::new("").await;
    Tally::create(&db).await.unwrap();
    Tally::verify(&db).await.unwrap();
    Tally::update(1).decrement_down(2).execute(&db).await.unwrap();
    assert_eq!(
        Tally::get(1).one(&db).await.unwrap(),
        Tally { id: 1, up: Counter(0), down: Some(-2) }
    );
    let add = Tally::update(1).increment_up(5);
    Batch::counter().push(add.clone()).push(add).execute(&db).await.unwrap();
    assert_eq!(Tally::get(1).one(&db).await.unwrap().up, Counter(10));
}

#[tokio::test]
async fn the_nearest_vectors_come_first() {
    #[derive(Row)]
    struct Label {
        label: String,
    }
    #[derive(Table)]
    struct Point {
        #[cql(partition_key)]
        id: i32,
        #[cql(index(similarity = "euclidean"))]
        at: Option<[f32; 2]>,
        #[cql(flatten)]
        more: Label,
    }
    let db = TestDb::new("").await;
    Point::create(&db).await.unwrap();
    Point::verify(&db).await.unwrap();
    for (id, x) in [(1, 1.0), (2, 5.0), (3, 9.0)] {
        let point = Point { id, at: Some([x, 0.0]), more: Label { label: id.to_string() } };
        point.insert().execute(&db).await.unwrap();
    }
    let nearest = Point::nearest_at([8.0, 0.0], 2).select::<Label>().all(&db).await.unwrap();
    assert_eq!(nearest.iter().map(|row| &*row.label).collect::<Vec<_>>(), ["3", "2"]);
}

#[tokio::test]
async fn verify_names_what_differs() {
    #[derive(Table)]
    struct Item {
        #[cql(partition_key)]
        k: i32,
        #[cql(clustering_key(desc))]
        c: i32,
        #[cql(index)]
        size: i64,
    }
    let db = TestDb::new("").await;
    let key = "PRIMARY KEY (k, c)) WITH CLUSTERING ORDER BY (c DESC)";
    let cases = [
        (
            format!("items (k int, c int, size bigint, {key}"),
            "no such table; did you mean `items`?",
        ),
        (
            "item (k int, c int, size bigint, PRIMARY KEY (k, c))".into(),
            "its key is ((k), c), and the struct's is ((k), c DESC)",
        ),
        (
            format!("item (k int, c int, sise bigint, {key}"),
            "no column `size`; did you mean `sise`?",
        ),
        (
            format!("item (k int, c int, size int, {key}"),
            "column `size` (int) cannot be written from `i64`",
        ),
        (format!("item (k int, c int, size bigint STATIC, {key}"), "column `size` is static"),
        (format!("item (k int, c int, size counter, {key}"), "column `size` is a counter"),
        (
            format!("item (k int, c int, size bigint, more text, {key}"),
            "column `size` has no index",
        ),
    ];
    for (table, expected) in cases {
        db.execute_script(&format!("DROP TABLE IF EXISTS item; CREATE TABLE {table}"))
            .await
            .unwrap();
        let message = Item::verify(&db).await.unwrap_err().to_string();
        assert!(
            message.starts_with("`Item` does not match the table `item`: ")
                && message.contains(expected),
            "{message}"
        );
    }
    Item::create(&db).await.unwrap();
    Item::verify(&db).await.unwrap();
}
