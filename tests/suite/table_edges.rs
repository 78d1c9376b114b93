//! `derive(Table)` on structs that are out of the ordinary.

use helenus::{ErrorKind, Table, Udt};
use helenus_tests::TestDb;

#[derive(Udt, Clone, Debug, Default, PartialEq)]
struct Prefs {
    theme: Option<String>,
}

/// Its name and its fields' are those of things in generated code.
#[derive(Table, Clone, Debug, Default, PartialEq)]
struct Statement {
    #[cql(partition_key)]
    k: i32,
    #[cql(clustering_key)]
    c: i32,
    #[cql(static_column, frozen)]
    shared: Vec<i32>,
    #[cql(index, cql_type = "frozen<list<int>>")]
    seen: Vec<i32>,
    log: Vec<i32>,
    log_at: Option<i64>,
    exists: bool,
    prefs: Prefs,
}

#[tokio::test]
async fn empty_values_erase_no_static_column_and_read_back() {
    let db = TestDb::new("").await;
    Statement::create(&db).await.unwrap();
    let first = Statement { shared: vec![1], ..Statement::default() };
    first.insert().execute(&db).await.unwrap();
    Statement { c: 1, ..Statement::default() }.insert().execute(&db).await.unwrap();
    assert_eq!(Statement::get((0, 0)).one(&db).await.unwrap(), first);
    let update = Statement::update((0, 0)).set_log_at(1_i64).if_exists_is(true);
    assert!(!update.lwt(&db).await.unwrap().is_applied());
}

#[tokio::test]
async fn a_frozen_collection_can_be_cleared() {
    let db = TestDb::new("").await;
    Statement::create(&db).await.unwrap();
    let full = Statement { shared: vec![1], seen: vec![2], ..Statement::default() };
    full.insert().execute(&db).await.unwrap();
    Statement::update((0, 0)).clear_seen().execute(&db).await.unwrap();
    Statement::update_partition(0).clear_shared().execute(&db).await.unwrap();
    assert_eq!(Statement::get((0, 0)).one(&db).await.unwrap(), Statement::default());
}

#[tokio::test]
async fn two_types_with_one_name_create_no_table() {
    #[derive(Udt)]
    struct Boxed<T> {
        inner: T,
    }
    #[derive(Table)]
    struct Both {
        #[cql(partition_key)]
        number: Boxed<i32>,
        text: Boxed<String>,
    }
    let db = TestDb::new("").await;
    assert_eq!(Both::create(&db).await.unwrap_err().kind(), ErrorKind::Invalid);
    assert!(Both::verify(&db).await.unwrap_err().to_string().contains("no such table"));
}

#[tokio::test]
async fn verify_tells_a_list_from_a_set_and_from_a_frozen_list() {
    #[derive(Table)]
    struct Item {
        #[cql(partition_key)]
        k: i32,
        v: Vec<i32>,
    }
    for (ty, words) in [("set<int>", "is a set"), ("frozen<list<int>>", "is frozen")] {
        let db = TestDb::new(&format!("CREATE TABLE item (k int PRIMARY KEY, v {ty})")).await;
        assert!(Item::verify(&db).await.unwrap_err().to_string().contains(words));
    }
}
