//! The service through its HTTP API. Tests on a `TestDb` also run on the cluster at `HELENUS_URL`.

use std::time::Duration;

use axum::body::{Body, to_bytes};
use axum::http::Request;
use helenus::testing::{Fault, TestServer, When};
use helenus::{Session, TimeUuid};
use helenus_chat::store::{Message, Profile, Wallet};
use helenus_chat::{SCHEMA, api};
use helenus_tests::TestDb;
use serde_json::{Value, json};
use tower::ServiceExt;

const ADA: &str = "00000000-0000-4000-8000-00000000000a";
const BO: &str = "00000000-0000-4000-8000-00000000000b";
const CHANNEL: &str = "/channels/00000000-0000-4000-8000-00000000000c";

/// The status and the JSON of the reply to a request such as `GET /wallets`.
async fn call(db: &Session, line: &str, body: Value) -> (u16, Value) {
    let (method, path) = line.split_once(' ').unwrap();
    let request = Request::builder()
        .method(method)
        .uri(path)
        .header("content-type", "application/json");
    let request = request.body(Body::from(body.to_string())).unwrap();
    let response = api::router(db.clone()).oneshot(request).await.unwrap();
    let status = response.status().as_u16();
    let bytes = to_bytes(response.into_body(), 1 << 20).await.unwrap();
    (status, serde_json::from_slice(&bytes).unwrap_or_default())
}

async fn ok(db: &Session, line: &str, body: Value) -> Value {
    let (status, reply) = call(db, line, body).await;
    assert_eq!(status, 200, "{line}");
    reply
}

async fn get(db: &Session, path: &str) -> Value {
    ok(db, &format!("GET {path}"), Value::Null).await
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

fn bodies(page: &Value) -> Vec<&str> {
    page["rows"]
        .as_array()
        .unwrap()
        .iter()
        .map(|row| text(&row["body"]))
        .collect()
}

#[tokio::test]
async fn the_structs_match_the_schema() {
    let db = TestDb::new(SCHEMA).await;
    Message::verify(&db).await.unwrap();
    Profile::verify(&db).await.unwrap();
    Wallet::verify(&db).await.unwrap();
}

#[tokio::test]
async fn messages_page_newest_first_under_their_topic() {
    let db = TestDb::new(SCHEMA).await;
    let files = json!([{"name": "map.png", "size": 7}]);
    let post = async |body| {
        let draft = json!({"author": ADA, "body": body, "attachments": files});
        ok(&db, &format!("POST {CHANNEL}/messages"), draft).await
    };
    let first = post("one").await;
    let day = format!("{CHANNEL}/days/{}", text(&first["day"]));
    ok(&db, &format!("PUT {day}/topic"), json!("Troy")).await;
    post("two").await;
    post("three").await;

    let page = get(&db, &format!("{day}/messages?size=2")).await;
    assert_eq!(bodies(&page), ["three", "two"]);
    assert_eq!(
        (&page["rows"][0]["topic"], &page["rows"][0]["attachments"]),
        (&json!("Troy"), &files)
    );
    let rest = get(
        &db,
        &format!("{day}/messages?cursor={}", text(&page["next"])),
    )
    .await;
    assert_eq!((bodies(&rest), &rest["next"]), (vec!["one"], &Value::Null));

    ok(
        &db,
        &format!("DELETE {CHANNEL}/messages/{}", text(&first["id"])),
        Value::Null,
    )
    .await;
    assert_eq!(
        bodies(&get(&db, &format!("{day}/messages")).await),
        ["three", "two"]
    );

    let elsewhere = format!(
        "{CHANNEL}/days/2000-01-01/messages?cursor={}",
        text(&page["next"])
    );
    for path in [
        elsewhere,
        format!("{day}/messages?size=0"),
        format!("{day}/messages?cursor=x"),
    ] {
        assert_eq!(
            call(&db, &format!("GET {path}"), Value::Null).await.0,
            400,
            "{path}"
        );
    }
}

#[tokio::test]
async fn a_day_with_only_a_topic_has_no_messages() {
    let db = TestDb::new(SCHEMA).await;
    let day = format!("{CHANNEL}/days/2024-01-31");
    ok(&db, &format!("PUT {day}/topic"), json!("Troy")).await;
    assert_eq!(
        get(&db, &format!("{day}/messages")).await["rows"],
        json!([])
    );
}

#[tokio::test]
async fn a_patch_sets_clears_or_leaves_each_field() {
    let db = TestDb::new(SCHEMA).await;
    let (path, patch) = (format!("/profiles/{ADA}"), format!("PATCH /profiles/{ADA}"));
    assert_eq!(call(&db, &format!("GET {path}"), Value::Null).await.0, 404);
    ok(
        &db,
        &patch,
        json!({"name": "Ada", "bio": "Hi", "add": {"a": "1", "b": "2"}}),
    )
    .await;
    ok(
        &db,
        &patch,
        json!({"bio": null, "add": {"c": "3"}, "remove": ["a"]}),
    )
    .await;
    ok(&db, &patch, json!({})).await;
    let expected =
        json!({"user": ADA, "name": "Ada", "bio": null, "settings": {"b": "2", "c": "3"}});
    assert_eq!(get(&db, &path).await, expected);
}

#[tokio::test]
async fn a_username_has_one_owner() {
    let db = TestDb::new(SCHEMA).await;
    assert_eq!(
        call(&db, "PUT /usernames/ada", json!(ADA)).await,
        (200, json!(ADA))
    );
    assert_eq!(
        call(&db, "PUT /usernames/ada", json!(BO)).await,
        (409, json!(ADA))
    );
}

#[tokio::test]
async fn reactions_are_counted() {
    let db = TestDb::new(SCHEMA).await;
    let path = format!("/messages/{}/reactions", TimeUuid::now());
    for emoji in ["🐴", "🔥", "🐴"] {
        ok(&db, &format!("POST {path}"), json!(emoji)).await;
    }
    assert_eq!(get(&db, &path).await, json!({"🐴": 2, "🔥": 1}));
}

#[tokio::test]
async fn a_balance_changes_only_from_the_one_read() {
    let db = TestDb::new(SCHEMA).await;
    let points = helenus::num_bigint::BigInt::from(10).pow(30);
    let wallet = |balance| json!({"user": ADA, "balance": balance, "points": points});
    let swap = async |read: Option<&str>, to| {
        call(
            &db,
            "PUT /wallets",
            json!({"read": read, "new": wallet(to)}),
        )
        .await
        .0
    };
    assert_eq!(swap(None, "10.50").await, 200);
    assert_eq!(swap(Some("10.50"), "-0.25").await, 200);
    assert_eq!(swap(Some("10.50"), "99").await, 409);
    assert_eq!(get(&db, &format!("/wallets/{ADA}")).await, wallet("-0.25"));
}

#[tokio::test]
async fn the_nearest_embedding_comes_first() {
    let db = TestDb::new(SCHEMA).await;
    let (east, north) = (TimeUuid::now(), TimeUuid::now());
    ok(
        &db,
        &format!("PUT /messages/{east}/embedding"),
        json!([1, 0, 0]),
    )
    .await;
    ok(
        &db,
        &format!("PUT /messages/{north}/embedding"),
        json!([0, 1, 0]),
    )
    .await;
    assert_eq!(
        ok(&db, "POST /messages/nearest", json!([0.1, 1, 0])).await,
        json!([north, east])
    );
}

#[tokio::test]
async fn a_beat_puts_a_user_online() {
    let db = TestDb::new(SCHEMA).await;
    ok(&db, &format!("POST {CHANNEL}/online"), json!(ADA)).await;
    assert_eq!(get(&db, &format!("{CHANNEL}/online")).await, json!([ADA]));
}

#[helenus::testing::test(schema = "schema.cql")]
async fn presence_expires(db: Session, server: TestServer) {
    for user in [ADA, BO] {
        ok(&db, &format!("POST {CHANNEL}/online"), json!(user)).await;
        server.clock().advance(Duration::from_secs(20));
    }
    assert_eq!(get(&db, &format!("{CHANNEL}/online")).await, json!([BO]));
    server.findings().assert_none();
}

#[helenus::testing::test(schema = "schema.cql", nodes = 3)]
async fn a_reaction_that_times_out_is_not_counted_twice(db: Session, server: TestServer) {
    let path = format!("/messages/{}/reactions", TimeUuid::now());
    server.inject(
        When::write().table("reactions").times(1),
        Fault::WriteTimeout { applied: true },
    );
    assert_eq!(call(&db, &format!("POST {path}"), json!("🐴")).await.0, 503);
    assert_eq!(get(&db, &path).await, json!({"🐴": 1}));
}
