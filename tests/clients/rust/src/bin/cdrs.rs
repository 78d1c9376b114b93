//! The `cdrs-tokio` driver against a server on 127.0.0.1:PORT.

use std::collections::HashMap;
use std::net::IpAddr;

use cdrs_tokio::cluster::session::{self, SessionBuilder, TcpSessionBuilder};
use cdrs_tokio::cluster::{NodeTcpConfigBuilder, TcpConnectionManager};
use cdrs_tokio::frame::Envelope;
use cdrs_tokio::load_balancing::RoundRobinLoadBalancingStrategy;
use cdrs_tokio::query::BatchQueryBuilder;
use cdrs_tokio::query_values;
use cdrs_tokio::transport::TransportTcp;
use cdrs_tokio::types::prelude::{Blob, Decimal, Duration, Row, Value};
use cdrs_tokio::types::{IntoRustByIndex, IntoRustByName};
use helenus_rust_clients::{CLAIM, INSERT_EVENT, Outcome, address, schema};
use uuid::uuid;

type Policy = RoundRobinLoadBalancingStrategy<TransportTcp, TcpConnectionManager>;
type Session = session::Session<TransportTcp, TcpConnectionManager, Policy>;

const KEYSPACE: &str = "client_cdrs";

#[tokio::main]
async fn main() -> Outcome {
    let nodes = NodeTcpConfigBuilder::new().with_contact_point(address().into()).build().await?;
    let session = TcpSessionBuilder::new(Policy::new(), nodes).build().await?;
    assert!(session.cluster_metadata().keyspace("system_auth").is_some());
    for statement in schema(KEYSPACE) {
        session.query(statement).await?;
    }
    check_types(&session).await?;
    check_batches_and_pages(&session).await?;
    check_conditions(&session).await
}

fn first_row(reply: Envelope) -> Outcome<Row> {
    Ok(reply.response_body()?.into_rows().and_then(|mut rows| rows.pop()).ok_or("no row")?)
}

fn values() -> Outcome<Vec<(&'static str, Value)>> {
    Ok(vec![
        ("ascii", "plain".into()),
        ("bigint", i64::MIN.into()),
        ("blob", Blob::new(vec![0, 255]).into()),
        ("boolean", true.into()),
        ("date", (1_u32 << 31).into()),
        ("decimal", Decimal::new((-5).into(), 2).into()),
        ("double", 0.1_f64.into()),
        // The driver encodes parts of 64 and more wrongly.
        ("duration", Duration::new(1, 2, 3)?.into()),
        ("float", 1.5_f32.into()),
        ("inet", IpAddr::from([127, 0, 0, 1]).into()),
        ("int", 7_i32.into()),
        ("smallint", (-300_i16).into()),
        ("text", "naïve 🍜".into()),
        ("time", 86_399_999_999_999_i64.into()),
        ("timestamp", (-1_i64).into()),
        ("timeuuid", uuid!("f0000000-a838-11ee-8000-000000000001").into()),
        ("tinyint", (-8_i8).into()),
        ("uuid", uuid!("6ba7b810-9dad-41d1-80b4-00c04fd430c8").into()),
        ("varint", Decimal::from(1_i64 << 40).unscaled.into()),
        ("list", vec![3, 1, 3].into()),
        ("set", vec!["a", "b"].into()),
        ("map", HashMap::from([("k", vec![1, 2])]).into()),
    ])
}

/// The driver's types for reading are not those for writing, so a condition compares the values.
async fn check_types(session: &Session) -> Outcome {
    for (name, value) in values()? {
        let insert = format!("INSERT INTO every_type (id, c_{name}) VALUES (1, ?)");
        session.query_with_values(insert, query_values!(value.clone())).await?;
        let compare = format!("UPDATE every_type SET c_int = 7 WHERE id = 1 IF c_{name} = ?");
        let reply = session.query_with_values(compare, query_values!(value)).await?;
        assert_eq!(first_row(reply)?.get_by_index(0)?, Some(true), "{name}");
    }
    let row = first_row(session.query("SELECT * FROM every_type").await?)?;
    assert_eq!(row.get_by_name("c_text")?, Some("naïve 🍜".to_owned()));
    assert_eq!(row.get_by_name("c_decimal")?, Some(Decimal::new((-5).into(), 2)));
    assert_eq!(row.get_by_name("c_bigint")?, Some(i64::MIN));
    Ok(())
}

async fn check_batches_and_pages(session: &Session) -> Outcome {
    let insert = session.prepare(INSERT_EVENT).await?;
    let add =
        |batch: BatchQueryBuilder, c: i32| batch.add_query_prepared(&insert, query_values!(c));
    session.batch((0..25).fold(BatchQueryBuilder::new(), add).build()?).await?;
    let mut pager = session.paged(10);
    let mut pages = pager.query("SELECT c FROM events WHERE k = 1");
    for (length, first) in [(10, 24), (10, 14), (5, 4)] {
        let rows = pages.next().await?;
        assert_eq!((rows.len(), rows[0].get_by_index(0)?), (length, Some(first)));
    }
    assert!(!pages.has_more());
    Ok(())
}

async fn check_conditions(session: &Session) -> Outcome {
    let claim = session.prepare(CLAIM).await?;
    let first = first_row(session.exec_with_values(&claim, query_values!("first")).await?)?;
    assert_eq!(first.get_by_name("[applied]")?, Some(true));
    let second = first_row(session.exec_with_values(&claim, query_values!("second")).await?)?;
    assert_eq!(second.get_by_name("v")?, Some("first".to_owned()));
    Ok(())
}
