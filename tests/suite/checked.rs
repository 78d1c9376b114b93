//! Statements from `cql!`, and the test attribute. What must not compile is in `compile_fail/`.

use std::collections::{BTreeMap, HashSet};

use helenus::testing::TestServer;
use helenus::uuid::Uuid;
use helenus::value::{EncodeAs, kind};
use helenus::{Batch, Counter, CqlValue, Lwt, Row, Session, TimeUuid, Udt, Value, cql};
use helenus_tests::TestDb;

const SCHEMA: &str = include_str!("../schema.cql");

#[derive(Value, Clone, Copy)]
struct ChannelId(Uuid);

#[derive(Udt, Clone, Debug, PartialEq)]
struct Attachment {
    size: i64,
    name: String,
}

#[derive(Row, Debug, PartialEq)]
struct Preview {
    id: TimeUuid,
    body: String,
    attachments: Vec<Attachment>,
    #[cql(default)]
    unread: bool,
}

impl Preview {
    async fn before(db: &Session, channel: ChannelId, before: TimeUuid) -> Vec<Self> {
        let all = cql!(Self, "SELECT * FROM messages WHERE channel = :channel AND id < :before");
        all.all(db).await.unwrap()
    }
}

#[tokio::test]
async fn markers_capture_variables_or_take_named_values() {
    let db = TestDb::new(SCHEMA).await;
    let (channel, id) = (ChannelId(Uuid::new_v4()), TimeUuid::now());
    let attachments = vec![Attachment { size: 1, name: "a".into() }];
    let message = Preview { id, body: "hi".into(), attachments, unread: false };
    let insert = cql!(
        "INSERT INTO messages (channel, id, body, attachments, embedding, score)
         VALUES (:channel, :id, :body, :files, :embedding, :score)",
        files = message.attachments,
        body = message.body.to_lowercase(),
        embedding = [1_f32, 2.0, 3.0],
        score = 7,
    );
    assert!(insert.text().ends_with("VALUES (?, ?, ?, ?, ?, ?)"));
    insert.execute(&db).await.unwrap();

    assert_eq!(Preview::before(&db, channel, TimeUuid::now()).await, [message]);
    let (limit, ids) = (5, [id]);
    let select = cql!(
        (Vec<f32>, i64, Option<i32>),
        "SELECT embedding, score, ttl(body) FROM messages WHERE channel = :channel AND id IN :ids LIMIT :limit"
    );
    assert_eq!(select.one(&db).await.unwrap(), (vec![1.0, 2.0, 3.0], 7, None));
}

#[tokio::test]
async fn every_shape_of_type_is_checked_and_runs() {
    #[derive(Udt, Debug, PartialEq)]
    #[cql(partial)]
    struct Named {
        name: String,
    }
    #[derive(Row)]
    struct Borrowed<'a> {
        #[cql(rename = "Mixed Case")]
        text: &'a str,
        pair: (i64, &'a str),
        tags: HashSet<&'a str>,
        files: BTreeMap<&'a str, Named>,
        r#type: CqlValue,
    }
    let db = TestDb::new(SCHEMA).await;
    let (k, r#type, pair, tags) = (1, 2_i8, (3, "c"), ["x"]);
    let files = BTreeMap::from([("f", Named { name: "n".into() })]);
    let update = cql!(
        r#"UPDATE shapes SET "Mixed Case" = :mixedCase, type = :type, pair = :pair, tags = tags + :tags,
           files = :files WHERE k = :k"#,
        mixedCase = "text",
    );
    update.execute(&db).await.unwrap();

    let mut pages = cql!(Borrowed<'_>, "SELECT * FROM shapes WHERE k = :k").pages(&db);
    let page = pages.next().await.unwrap().unwrap();
    let row = page.rows::<Borrowed<'_>>().unwrap().next().unwrap().unwrap();
    assert_eq!((row.text, row.pair, row.r#type), ("text", (3, "c"), CqlValue::Tinyint(2)));
    assert_eq!((row.tags, row.files), (tags.into(), files));
}

#[tokio::test]
async fn a_name_may_repeat_and_is_evaluated_once() {
    let db = TestDb::new(SCHEMA).await;
    let mut next = 0..;
    let insert = cql!(
        "INSERT INTO shapes (k, pair, tags) VALUES (:k, (:k, :t), :tags)",
        k = next.next().unwrap(),
        t = "t".to_owned(),
        tags = ["t", "u"],
    );
    insert.execute(&db).await.unwrap();
    let (a, k) = (1_i8, 0);
    let more_than_a_tuple = cql!(
        "SELECT pair, tags FROM shapes WHERE k IN (:a, :a, :a, :a, :a, :a, :a, :a, :a, :a, :a, :a, :a, :a, :a, :a, :k)"
    );
    let row = more_than_a_tuple.one::<((i32, String), Vec<String>)>(&db);
    assert_eq!(row.await.unwrap(), ((0, "t".into()), vec!["t".into(), "u".into()]));
    assert_eq!(next.next(), Some(1));
}

#[tokio::test]
async fn checked_statements_work_in_generic_functions_batches_and_conditions() {
    async fn add(db: &Session, message: impl EncodeAs<kind::Timeuuid> + Sync, by: i64) {
        let add = cql!("UPDATE reactions SET n = n + :by WHERE message = :message");
        add.execute(db).await.unwrap();
    }
    let (db, message) = (TestDb::new(SCHEMA).await, TimeUuid::now());
    add(&db, message, 2).await;
    add(&db, Uuid::from(message), 3).await;
    let count = cql!((Counter,), "SELECT n FROM reactions WHERE message = :message");
    assert_eq!(count.one(&db).await.unwrap(), (Counter(5),));

    let mut batch = Batch::logged();
    for k in 0..3 {
        batch = batch.push(cql!("INSERT INTO shapes (k) VALUES (:k)", k = k));
    }
    batch.execute(&db).await.unwrap();
    let again = cql!("INSERT INTO shapes (k) VALUES (2) IF NOT EXISTS").lwt(&db).await.unwrap();
    assert!(matches!(again, Lwt::Rejected(_)));
}

#[helenus::testing::test(migrations = "fixtures/numbered", fixtures = ["fixtures/notes.cql"], nodes = 2)]
async fn migrations_apply_in_numeric_order(
    server: &TestServer,
    db: Session,
) -> helenus::Result<()> {
    let notes = cql!(
        schema = "fixtures/numbered",
        (String, Option<i32>),
        "SELECT body, stars FROM notes WHERE id IN (0, 1)"
    );
    assert_eq!(
        notes.all(&db).await?,
        [("from; a migration".into(), None), ("from a fixture".into(), Some(5))]
    );
    assert_eq!((server.nodes().count(), server.requests().table("notes").count()), (2, 1));
    Ok(())
}

/// Run by the next test, in a process of its own.
#[helenus::testing::test(schema = "schema.cql")]
#[ignore = "fails on purpose"]
async fn failing(db: Session, server: TestServer) -> helenus::Result<()> {
    let missing = cql!((i32,), "SELECT k FROM shapes WHERE k = :k", k = 4242).one(&db).await;
    drop(server);
    missing.map(drop)
}

#[test]
fn a_failed_test_prints_its_requests() {
    let mut suite = std::process::Command::new(std::env::current_exe().unwrap());
    let output =
        suite.args(["--ignored", "--exact", "--no-capture", "checked::failing"]).output().unwrap();
    let printed = String::from_utf8_lossy(&output.stderr);
    assert!(!output.status.success());
    assert!(
        printed.contains("SELECT k FROM shapes WHERE k = ?") && printed.contains("4242"),
        "{printed}"
    );
}

#[helenus::testing::test(schema = "fixtures/described.cql", keyspace = "shop", nodes = 3)]
async fn a_described_schema_serves_in_its_own_keyspace(
    db: Session,
    server: TestServer,
) -> helenus::Result<()> {
    #[derive(helenus::Table)]
    #[cql(keyspace = "shop", table = "orders")]
    struct Order {
        #[cql(partition_key)]
        id: i32,
        item: String,
    }
    server.node(0).stop();
    let insert =
        cql!(schema = "fixtures/described.cql", "INSERT INTO orders (id, item) VALUES (1, 'oar')");
    insert.execute(&db).await?;
    let elsewhere = Session::connect(server.url()).await?;
    Order::verify(&elsewhere).await?;
    assert_eq!(Order::get(1).one(&elsewhere).await?.item, "oar");
    Ok(())
}

#[helenus::testing::test(schema = "schema.cql", keyspace = "Made")]
async fn a_keyspace_is_made_for_scripts_that_lack_it(db: Session) -> helenus::Result<()> {
    #[derive(helenus::Row)]
    struct Borrowed<'a> {
        body: &'a str,
    }
    fn text<'a>(_: &'a str) -> String {
        cql!(Borrowed<'a>, "SELECT body FROM messages").text().to_owned()
    }
    assert_eq!(db.keyspace(), Some("Made"));
    assert!(helenus::query(text(""), ()).all::<(String,)>(&db).await?.is_empty());
    Ok(())
}
