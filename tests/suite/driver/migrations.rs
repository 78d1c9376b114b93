use futures_util::future::try_join_all;
use helenus::migrate::{Migration, Migrator};
use helenus::testing::{Fault, When};
use helenus_tests::TestDb;

use super::*;

const TABLES: Migration = Migration::new(
    "0001_tables.cql",
    "CREATE TYPE tag (name text);\nCREATE TABLE a (k int PRIMARY KEY, l list<int>);\nCREATE TABLE n (k int PRIMARY KEY, n counter);",
);
const MORE: Migration = Migration::new(
    "2_more.cql",
    "ALTER TABLE a ADD v text; CREATE INDEX ON a (v); INSERT INTO a (k, v) VALUES (1, 'seed');
     INSERT INTO a (k, v) VALUES (2, 'once') IF NOT EXISTS; ALTER TYPE tag ADD colour text",
);
const COUNT: Migration =
    Migration::new("10_count.cql", "UPDATE n SET n = n + 1 WHERE k = 1;\nDROP TYPE tag");
const ALL: Migrator = Migrator::new(&[COUNT, TABLES, MORE]);

fn only(migrations: &[Migration]) -> Migrator {
    Migrator::new(migrations.to_vec().leak())
}

async fn assert_migrated_once(db: &Session) {
    assert_eq!(query("SELECT n FROM n", ()).one::<(i64,)>(db).await.unwrap(), (1,));
    assert_eq!(query("SELECT v FROM a", ()).all::<(String,)>(db).await.unwrap().len(), 2);
    let schema = db.schema(db.keyspace().unwrap()).await.unwrap().unwrap();
    assert_eq!((schema.types.len(), schema.tables["a"].indexes.len()), (0, 1));
}

#[tokio::test]
async fn files_are_applied_once_in_the_order_of_their_numbers() {
    let db = TestDb::new("").await;
    assert_eq!(only(&[TABLES]).run(&db).await.unwrap(), ["0001_tables.cql"]);
    assert_eq!(ALL.run(&db).await.unwrap(), ["2_more.cql", "10_count.cql"]);
    assert!(ALL.run(&db).await.unwrap().is_empty());
    assert_migrated_once(&db).await;
}

#[tokio::test]
async fn edited_missing_or_misnumbered_files_change_nothing() {
    let db = TestDb::new("").await;
    only(&[TABLES, MORE]).run(&db).await.unwrap();
    let with_text = |text: String| Migration::new(TABLES.file_name(), text.leak());
    let last = Migration::new("99_last.cql", "CREATE TABLE last (k int PRIMARY KEY)");
    for (files, words) in [
        (
            vec![with_text(TABLES.text().replace("tag", "label")), MORE],
            "`0001_tables.cql` was edited",
        ),
        (
            vec![with_text(format!("{} TRUNCATE a", TABLES.text())), MORE],
            "`0001_tables.cql` was edited",
        ),
        (vec![TABLES], "`2_more.cql` has been applied, but its file is missing"),
        (vec![Migration::new("0_early.cql", ""), TABLES, MORE], "renumber it"),
        (vec![TABLES, MORE, Migration::new("02_twin.cql", "")], "same number"),
        (vec![TABLES, MORE, Migration::new("notes.cql", "")], "no number"),
    ] {
        assert_fails(
            only(&[files, vec![last]].concat()).run(&db).await,
            ErrorKind::Migration,
            words,
        );
    }
    let resaved = with_text(
        format!("\u{feff}-- tables\n{}", TABLES.text().trim_end_matches(';')).replace('\n', "\r\n"),
    );
    assert_eq!(only(&[resaved, MORE, last]).run(&db).await.unwrap(), ["99_last.cql"]);
}

#[tokio::test]
async fn a_failing_statement_can_be_mended_and_the_file_resumes_there() {
    let db = TestDb::new("").await;
    let file = |last: &str| {
        let text = format!(
            "{}\nUSE {};\nUPDATE n SET n = n + 1 WHERE k = 1;\n{last}",
            TABLES.text(),
            db.name()
        );
        only(&[Migration::new("1.cql", text.leak())])
    };
    assert_fails(
        file("DROP TABLE typo").run(&db).await,
        ErrorKind::Invalid,
        "in `1.cql` at line 6",
    );
    file("DROP TABLE a").run(&db).await.unwrap();
    assert_eq!(query("SELECT n FROM n", ()).one::<(i64,)>(&db).await.unwrap(), (1,));
}

#[tokio::test]
async fn a_run_that_dies_in_any_statement_resumes_or_names_it() {
    let statements = [
        "CREATE TYPE",
        "CREATE TABLE a",
        "ADD v",
        "CREATE INDEX",
        "'seed'",
        "'once'",
        "ALTER TYPE",
        "n + 1",
        "DROP TYPE",
    ];
    for (text, applied) in statements.into_iter().flat_map(|text| [(text, false), (text, true)]) {
        let (server, db) = start_with(TestServer::builder(), "").await;
        let fatal =
            server.inject(When::any().containing(text).times(1), Fault::NoReply { applied });
        tokio::select! {
            result = ALL.run(&db) => panic!("{result:?}"),
            () = eventually("it was sent", async || fatal.hits() == 1) => {}
        }
        assert_fails(
            ALL.wait(Duration::ZERO).run(&db).await,
            ErrorKind::Timeout,
            "another instance",
        );
        server.clock().advance(Duration::from_secs(31));
        if text == "n + 1" {
            assert_fails(
                ALL.run(&db).await,
                ErrorKind::Migration,
                "`Migrator::settle` (in `10_count.cql` at line 1",
            );
            ALL.settle(&db, applied).await.unwrap();
        }
        ALL.run(&db).await.unwrap();
        assert_migrated_once(&db).await;
    }
}

#[tokio::test]
async fn a_run_that_lost_its_lease_records_nothing() {
    let (server, db) = start_with(TestServer::builder(), "").await;
    let slow =
        server.inject(When::ddl().containing("CREATE TABLE a").times(1), Fault::Delay(SHORT));
    let successor = async {
        eventually("it was sent", async || slow.hits() == 1).await;
        server.clock().advance(Duration::from_secs(31));
        ALL.run(&db).await
    };
    let (first, second) = tokio::join!(ALL.run(&db), successor);
    assert_fails(first, ErrorKind::Migration, "lost its lease");
    second.unwrap();
    assert_migrated_once(&db).await;
}

#[tokio::test]
async fn ten_migrators_killed_half_way_apply_each_statement_once() {
    let db = TestDb::new("").await;
    let sessions = try_join_all((0..10).map(|_| db.builder().connect())).await.unwrap();
    let migrator = ALL.lease(Duration::from_secs(5));
    let race = || try_join_all(sessions.iter().map(|session| migrator.run(session)));
    // All are killed, and so the holder of the lease, as soon as it is at work on this file.
    for number in [1_i64, 2] {
        let begun = query(
            "SELECT finished FROM helenus_migrations WHERE format = 1 AND number = ?",
            (number,),
        );
        let at_work = async { while begun.clone().one::<(bool,)>(&db).await.is_err() {} };
        tokio::select! {
            result = race() => panic!("they ended unkilled: {result:?}"),
            () = at_work => {}
        }
    }
    let finished = race().await.unwrap().concat();
    assert_eq!(finished.iter().filter(|&&file| file == COUNT.file_name()).count(), 1);
    assert_migrated_once(&db).await;
}

#[tokio::test]
async fn without_describe_interrupted_ddl_is_named_and_can_be_settled() {
    let (server, db) = start_with(TestServer::builder(), "").await;
    let too_old = helenus::ServerError::new(helenus::ErrorCode::Syntax, "what?");
    server.inject(When::any().including_metadata().containing("DESCRIBE"), Fault::Error(too_old));
    server.inject(When::ddl().containing("TABLE a").times(1), Fault::Disconnect { applied: true });
    assert!(ALL.run(&db).await.unwrap_err().may_have_applied());
    assert_fails(ALL.run(&db).await, ErrorKind::Migration, "`Migrator::settle`");
    ALL.settle(&db, true).await.unwrap();
    ALL.run(&db).await.unwrap();
    assert_migrated_once(&db).await;
}

#[tokio::test]
async fn a_seed_yields_to_its_row_and_a_failed_renewal_is_tried_again() {
    let (server, db) = start(1).await;
    fill(&db, 1, 1).await;
    let refusal = helenus::ServerError::new(helenus::ErrorCode::Unauthorized, "not now");
    let renewals = When::conditional().containing("SET owner = ? WHERE format = 1 IF owner = ?");
    let failed = server.inject(renewals.times(1), Fault::Error(refusal));
    server.inject(When::write().table("t"), Fault::Delay(Duration::from_secs(3)));
    let seed = Migration::new("1.cql", "INSERT INTO t (k, c) VALUES (1, 0) IF NOT EXISTS");
    only(&[seed]).lease(Duration::from_secs(7)).run(&db).await.unwrap();
    assert_eq!(failed.hits(), 1);
}

#[tokio::test]
async fn a_stored_ledger_of_format_1_still_opens() {
    let checksum = "813b014ed8897038";
    let db = TestDb::new(&format!(
        "CREATE TABLE helenus_migrations (format int, owner uuid STATIC, number bigint, name text, checksum text,
            done int, started text, finished boolean, updated timestamp, PRIMARY KEY (format, number));
         CREATE TABLE a (k int PRIMARY KEY);
         INSERT INTO helenus_migrations (format, number, name, checksum, done, started, finished)
            VALUES (1, 1, '1_a.cql', '{checksum}', 0, 'absent', false) USING TIMESTAMP 1"
    ))
    .await;
    let file =
        Migration::new("1_a.cql", "CREATE TABLE a\r\n(k int PRIMARY KEY); ALTER TABLE a ADD v int");
    assert_eq!(only(&[file]).run(&db).await.unwrap(), ["1_a.cql"]);
}
