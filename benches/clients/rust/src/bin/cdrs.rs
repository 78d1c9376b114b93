//! `cdrs-tokio`, with prepared statements and columns read by position.

use cdrs_tokio::cluster::session::{self, SessionBuilder, TcpSessionBuilder};
use cdrs_tokio::cluster::{NodeTcpConfigBuilder, TcpConnectionManager};
use cdrs_tokio::frame::Envelope;
use cdrs_tokio::frame::message_batch::BatchType;
use cdrs_tokio::load_balancing::RoundRobinLoadBalancingStrategy;
use cdrs_tokio::query::{BatchQueryBuilder, PreparedQuery, QueryValues};
use cdrs_tokio::query_values;
use cdrs_tokio::transport::TransportTcp;
use cdrs_tokio::types::IntoRustByIndex;
use cdrs_tokio::types::prelude::Row;
use helenus_bench_clients::{
    BATCH_SIZE, KEYS, Kept, Order, Outcome, PAGE, Tally, address, consume, id, serve,
};
use uuid::Uuid;

type Policy = RoundRobinLoadBalancingStrategy<TransportTcp, TcpConnectionManager>;
type Session = session::Session<TransportTcp, TcpConnectionManager, Policy>;
type Plain = (Uuid, i64, String, i64, f64);

fn main() -> Outcome {
    serve(connect(), obey)
}

async fn connect() -> Outcome<Session> {
    let nodes = NodeTcpConfigBuilder::new().with_contact_point(address().into()).build().await?;
    Ok(TcpSessionBuilder::new(Policy::new(), nodes).build().await?)
}

async fn obey(db: &'static Session, order: Order, kept: &mut Kept) -> Outcome<Tally> {
    let statement = kept.get(order.text, async { Ok(db.prepare(order.text).await?) }).await?;
    let sample = async { rows_of(db.query(order.sample()).await?)?.iter().map(plain).collect() };
    let rows: &Vec<Plain> = kept.get(order.table, sample).await?;
    let write = move |n| async move {
        Ok(consume(db.exec_with_values(statement, values(&rows[n % KEYS])).await?))
    };
    let read = move |n| async move {
        count(&rows_of(db.exec_with_values(statement, query_values!(id(n))).await?)?)
    };
    let batch = move |n| async move {
        let empty = BatchQueryBuilder::new().with_batch_type(BatchType::Unlogged);
        let add = |batch: BatchQueryBuilder, n| {
            batch.add_query_prepared(statement, values(&rows[n % KEYS]))
        };
        db.batch((n..n + BATCH_SIZE).fold(empty, add).build()?).await?;
        Ok(BATCH_SIZE)
    };
    match order.verb {
        "write" => order.spread(write).await,
        "read" => order.spread(read).await,
        "batch" => order.spread(batch).await,
        "stream" => order.spread(move |_| scan(db, statement)).await,
        verb => Err(format!("no verb {verb}").into()),
    }
}

async fn scan(db: &Session, statement: &PreparedQuery) -> Outcome<usize> {
    let mut pager = db.paged(PAGE.into());
    let mut pages = pager.exec(statement);
    let mut total = count(&pages.next().await?)?;
    while pages.has_more() {
        total += count(&pages.next().await?)?;
    }
    Ok(total)
}

fn rows_of(reply: Envelope) -> Outcome<Vec<Row>> {
    Ok(reply.response_body()?.into_rows().ok_or("no rows")?)
}

fn count(rows: &[Row]) -> Outcome<usize> {
    rows.iter().try_fold(0, |count, row| Ok(count + consume(plain(row)?)))
}

fn plain(row: &Row) -> Outcome<Plain> {
    Ok((
        row.get_r_by_index(0)?,
        row.get_r_by_index(1)?,
        row.get_r_by_index(2)?,
        row.get_r_by_index(3)?,
        row.get_r_by_index(4)?,
    ))
}

fn values((id, amount, name, seen, weight): &Plain) -> QueryValues {
    query_values!(*id, *amount, name.as_str(), *seen, *weight)
}
