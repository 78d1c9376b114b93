//! The `scylla` driver against a server on 127.0.0.1:PORT.

use futures_util::TryStreamExt;
use helenus_rust_clients::{CLAIM, INSERT_EVENT, Outcome, address, schema};
use scylla::client::{session::Session, session_builder::SessionBuilder};
use scylla::statement::{Statement, batch::Batch};
use scylla::value::{
    Counter, CqlDate, CqlDecimal, CqlDuration, CqlTime, CqlTimestamp, CqlValue, CqlVarint,
};
use uuid::uuid;

const KEYSPACE: &str = "client_scylla";

#[tokio::main]
async fn main() -> Outcome {
    let session = SessionBuilder::new().known_node(address()).build().await?;
    for statement in schema(KEYSPACE) {
        session.query_unpaged(statement, ()).await?;
    }
    session.refresh_metadata().await?;
    let cluster = session.get_cluster_state();
    let keyspace = cluster.get_keyspace(KEYSPACE).ok_or("no keyspace")?;
    assert_eq!(keyspace.tables["events"].clustering_key, ["c"]);
    assert_eq!(keyspace.user_defined_types["address"].field_types.len(), 2);
    check_types(&session).await?;
    check_batches_and_pages(&session).await?;
    check_conditions(&session).await
}

fn values() -> Vec<(&'static str, CqlValue)> {
    use CqlValue::*;
    let text = |text: &str| Text(text.to_owned());
    let fields = vec![("street".into(), Some(text("Main"))), ("zip".into(), Some(Int(12345)))];
    vec![
        ("ascii", Ascii("plain".into())),
        ("bigint", BigInt(i64::MIN)),
        ("blob", Blob(vec![0, 255])),
        ("boolean", Boolean(true)),
        ("date", Date(CqlDate(1 << 31))),
        ("decimal", Decimal(CqlDecimal::from_signed_be_bytes_and_exponent(vec![0xfb], 2))),
        ("double", Double(0.1)),
        ("duration", Duration(CqlDuration { months: 1, days: 2, nanoseconds: 3000 })),
        ("float", Float(1.5)),
        ("inet", Inet([127, 0, 0, 1].into())),
        ("int", Int(7)),
        ("smallint", SmallInt(-300)),
        ("text", text("naïve 🍜")),
        ("time", Time(CqlTime(86_399_999_999_999))),
        ("timestamp", Timestamp(CqlTimestamp(-1))),
        ("timeuuid", Timeuuid(uuid!("f0000000-a838-11ee-8000-000000000001").into())),
        ("tinyint", TinyInt(-8)),
        ("uuid", Uuid(uuid!("6ba7b810-9dad-41d1-80b4-00c04fd430c8"))),
        ("varint", Varint(CqlVarint::from_signed_bytes_be(vec![1; 20]))),
        ("list", List(vec![Int(3), Int(1), Int(3)])),
        ("set", Set(vec![text("a"), text("b")])),
        ("map", Map(vec![(text("k"), List(vec![Int(1)]))])),
        ("tuple", Tuple(vec![Some(Int(1)), Some(text("one"))])),
        ("udt", UserDefinedType { keyspace: KEYSPACE.into(), name: "address".into(), fields }),
        ("vector", Vector(vec![Float(0.5), Float(1.0), Float(-2.0)])),
    ]
}

async fn check_types(session: &Session) -> Outcome {
    for (name, value) in values() {
        let table = if name == "vector" { "embeddings" } else { "every_type" };
        let insert = format!("INSERT INTO {table} (id, c_{name}) VALUES (1, ?)");
        session.execute_unpaged(&session.prepare(insert).await?, (&value,)).await?;
        let rows = session.query_unpaged(format!("SELECT c_{name} FROM {table}"), ()).await?;
        assert_eq!(rows.into_rows_result()?.single_row::<(CqlValue,)>()?, (value,));
    }
    session.query_unpaged("UPDATE counts SET n = n + ? WHERE id = 1", (Counter(5),)).await?;
    let rows = session.query_unpaged("SELECT n FROM counts", ()).await?;
    assert_eq!(rows.into_rows_result()?.single_row::<(Counter,)>()?, (Counter(5),));
    Ok(())
}

async fn check_batches_and_pages(session: &Session) -> Outcome {
    let insert = session.prepare(INSERT_EVENT).await?;
    let mut batch = Batch::default();
    let mut keys: Vec<(i32,)> = (0..25).map(|c| (c,)).collect();
    keys.iter().for_each(|_| batch.append_statement(insert.clone()));
    session.batch(&batch, &keys).await?;
    let select = Statement::new("SELECT c FROM events WHERE k = 1").with_page_size(10);
    let rows = session.query_iter(select, ()).await?.rows_stream::<(i32,)>()?;
    keys.reverse();
    assert_eq!(rows.try_collect::<Vec<_>>().await?, keys);
    Ok(())
}

async fn check_conditions(session: &Session) -> Outcome {
    let claim = session.prepare(CLAIM).await?;
    let first = session.execute_unpaged(&claim, ("first",)).await?.into_rows_result()?;
    assert_eq!(first.single_row::<(bool,)>()?, (true,));
    let second = session.execute_unpaged(&claim, ("second",)).await?.into_rows_result()?;
    assert_eq!(second.single_row::<(bool, i32, i32, &str)>()?, (false, 2, 0, "first"));
    Ok(())
}
