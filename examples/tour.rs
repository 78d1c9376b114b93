//! Structs with a UDT, collections, a counter and a static column go in and come back.
//!
//! It starts a test server of its own, or uses the cluster at `HELENUS_URL`.

use std::collections::{BTreeMap, BTreeSet};

use helenus::testing::TestServer;
use helenus::{Batch, Counter, Lwt, Row, Session, TimeUuid, Udt, Value, query};

const SCHEMA: &str = "
    CREATE KEYSPACE IF NOT EXISTS helenus_tour
        WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 1};
    USE helenus_tour;
    CREATE TYPE IF NOT EXISTS attachment (name text, size bigint);
    CREATE TABLE IF NOT EXISTS messages (
        channel text, id timeuuid, topic text STATIC, body text, tags set<text>,
        reactions map<text, int>, attachments list<frozen<attachment>>,
        PRIMARY KEY (channel, id)
    ) WITH CLUSTERING ORDER BY (id DESC);
    CREATE TABLE IF NOT EXISTS views (channel text PRIMARY KEY, total counter);
    CREATE TABLE IF NOT EXISTS owners (channel text PRIMARY KEY, owner text);
";

#[derive(Clone, Debug, PartialEq, Value)]
struct Channel(String);

#[derive(Debug, PartialEq, Udt)]
struct Attachment {
    name: String,
    size: i64,
}

#[derive(Debug, PartialEq, Row)]
struct Message {
    channel: Channel,
    id: TimeUuid,
    body: String,
    tags: BTreeSet<String>,
    reactions: BTreeMap<String, i32>,
    attachments: Vec<Attachment>,
}

/// A row that borrows its text from the page.
#[derive(Debug, Row)]
struct Headline<'a> {
    topic: Option<&'a str>,
    body: &'a str,
}

#[tokio::main]
async fn main() -> Result<(), helenus::BoxError> {
    let url = std::env::var("HELENUS_URL").ok();
    let server = url.is_none().then(TestServer::start).transpose()?;
    let url = server.as_ref().map(TestServer::url).or(url).unwrap_or_default();
    Session::connect(&url).await?.execute_script(SCHEMA).await?;
    let db = Session::builder().url(&url).keyspace("helenus_tour").connect().await?;
    let channel = Channel("rust".into());

    write_and_read(&db, &channel).await?;
    count(&db, &channel).await?;
    claim(&db, &channel).await?;

    let mistake = query("SELECT body FROM messages", ()).all::<(i32,)>(&db).await;
    println!("a mistake: {}", mistake.expect_err("text is no integer"));
    Ok(query("DROP KEYSPACE helenus_tour", ()).execute(&db).await?)
}

async fn write_and_read(db: &Session, channel: &Channel) -> helenus::Result<()> {
    let message = Message {
        channel: channel.clone(),
        id: TimeUuid::now(),
        body: "The benchmarks are in".into(),
        tags: ["news".into(), "speed".into()].into(),
        reactions: [("🦀".into(), 3)].into(),
        attachments: vec![Attachment { name: "chart.svg".into(), size: 2048 }],
    };
    // A struct fills markers by name, and a tuple fills them in order.
    let insert = "INSERT INTO messages (channel, id, body, tags, reactions, attachments) VALUES (?, ?, ?, ?, ?, ?)";
    Batch::logged()
        .push(query(insert, &message))
        .push(query("UPDATE messages SET topic = ? WHERE channel = ?", ("Release day", channel)))
        .execute(db)
        .await?;

    let select = || query("SELECT * FROM messages WHERE channel = ?", (channel,));
    let found: Message = select().one(db).await?;
    assert_eq!(found, message);
    println!("{found:#?}");

    let mut pages = select().pages(db);
    while let Some(page) = pages.next().await.transpose()? {
        for row in page.rows()? {
            let Headline { topic, body } = row?;
            assert_eq!(topic, Some("Release day"));
            println!("the static topic {topic:?} comes with {body:?}");
        }
    }
    Ok(())
}

async fn count(db: &Session, channel: &Channel) -> helenus::Result<()> {
    for views in [40, 2] {
        query("UPDATE views SET total = total + ? WHERE channel = ?", (Counter(views), channel))
            .execute(db)
            .await?;
    }
    let (Counter(total),) =
        query("SELECT total FROM views WHERE channel = ?", (channel,)).one(db).await?;
    assert_eq!(total, 42);
    println!("the counter stands at {total}");
    Ok(())
}

async fn claim(db: &Session, channel: &Channel) -> helenus::Result<()> {
    for name in ["first", "second"] {
        let claim = query(
            "INSERT INTO owners (channel, owner) VALUES (?, ?) IF NOT EXISTS",
            (channel, name),
        );
        match claim.lwt(db).await? {
            Lwt::Applied => println!("{name} owns the channel"),
            Lwt::Rejected(current) => {
                let (_, owner): (Channel, &str) = current.row()?;
                println!("{name} is too late: {owner} owns it");
            }
        }
    }
    Ok(())
}

#[test]
fn the_tour_runs() {
    main().unwrap();
}
