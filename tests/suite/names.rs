//! Text stays text: odd names work everywhere, and passwords show nowhere.

use helenus::migrate::{Migration, Migrator};
use helenus::testing::TestServer;
use helenus::{Session, Table, Udt, UntypedRow, query};

const KEYSPACE: &str = r#"CREATE KEYSPACE "Select" WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 1}"#;

#[derive(Udt, Clone, Debug, PartialEq)]
#[cql(rename = "date")]
struct Inner {
    #[cql(rename = "it's; --")]
    odd: i32,
}

#[derive(Udt, Clone, Debug, PartialEq)]
#[cql(rename = "Тип \"x\"")]
struct Outer {
    #[cql(rename = "true")]
    inner: Inner,
}

#[derive(Table, Clone, Debug, PartialEq)]
#[cql(table = "from")]
struct Odd {
    #[cql(partition_key, rename = "Ключ")]
    key: i32,
    #[cql(clustering_key(desc), rename = "order")]
    place: i32,
    #[cql(rename = "a\"; DROP TABLE x; /* ? :m")]
    text: String,
    #[cql(rename = "名前")]
    outer: Outer,
}

async fn connect(server: &TestServer) -> Session {
    Session::connect(format!("cassandra://{}/%53elect", server.address())).await.unwrap()
}

async fn describe(db: &Session) -> Vec<String> {
    let rows =
        query(r#"DESCRIBE KEYSPACE "Select""#, ()).all::<(String, String, String, String)>(db);
    rows.await.unwrap().into_iter().map(|(.., statement)| statement).collect()
}

#[tokio::test]
async fn odd_names_pass_through_the_url_the_derives_ddl_describe_and_the_dump() {
    let server = TestServer::builder().schema(KEYSPACE).start().unwrap();
    let db = connect(&server).await;
    Odd::create(&db).await.unwrap();
    let row = Odd { key: 1, place: 2, text: "'".into(), outer: Outer { inner: Inner { odd: 3 } } };
    row.insert().execute(&db).await.unwrap();
    Odd::update((1, 2)).set_text("'").execute(&db).await.unwrap();
    assert_eq!(Odd::get((1, 2)).one(&db).await.unwrap(), row);
    let dump = server.dump();
    for part in [
        r#""Select"."from""#,
        r#""Ключ" = 1"#,
        r#""a""; DROP TABLE x; /* ? :m" = ''''"#,
        r#"{"it's; --": 3}"#,
    ] {
        assert!(dump.contains(part), "{dump}");
    }

    let described = describe(&db).await;
    let copy = TestServer::builder().schema(described.join("\n")).start().unwrap();
    let copy = connect(&copy).await;
    Odd::verify(&copy).await.unwrap();
    assert_eq!(describe(&copy).await, described);
    let (json,): (String,) = query(r#"SELECT JSON * FROM "from""#, ()).one(&db).await.unwrap();
    query(r#"INSERT INTO "from" JSON ?"#, (json,)).execute(&copy).await.unwrap();
    assert_eq!(Odd::get((1, 2)).one(&copy).await.unwrap(), row);
    let untyped: UntypedRow = query(r#"SELECT * FROM "from""#, ()).one(&copy).await.unwrap();
    assert!(untyped.get("名前").is_ok());
}

#[tokio::test]
async fn the_password_of_a_role_shows_in_no_debug_error_or_log() {
    const ROLE: &str = "CREATE ROLE app WITH LOGIN = true AND Password = 's3cret'";
    const FILES: &[Migration] = &[Migration::new("1_role.cql", ROLE)];
    let server = TestServer::start().unwrap();
    let db = Session::connect(server.url()).await.unwrap();
    let errors = [
        query(ROLE, ()).execute(&db).await.unwrap_err(),
        query("ALTER USER app WITH PASSWORD $$s3cret$$", ()).execute(&db).await.unwrap_err(),
        db.execute_script(ROLE).await.unwrap_err(),
        Migrator::new(FILES).run(&db).await.unwrap_err(),
    ];
    let builder = TestServer::builder().schema(ROLE);
    let shown = format!("{builder:?} {:?} {FILES:?} {errors:?}", query(ROLE, ()));
    let shown = format!("{shown} {:?} {:?}", builder.start(), server.requests());
    assert!(shown.contains("CREATE ROLE app") && !shown.contains("s3cret"), "{shown}");
}
