//! `scylla` at its best: prepared statements with cached result metadata, no checks of names,
//! borrowed values and a batch that is built once.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::net::IpAddr;
use std::ops::ControlFlow;
use std::sync::Arc;

use bigdecimal::BigDecimal;
use futures_util::stream::{self, StreamExt, TryStreamExt};
use helenus_bench_clients::{
    BATCH_SIZE, KEYS, Kept, Order, Outcome, SMALL_PAGE, Tally, address, consume, id, option, serve,
};
use num_bigint::BigInt;
use rustls::pki_types::CertificateDer;
use rustls::pki_types::pem::PemObject;
use scylla::client::session::Session;
use scylla::client::session_builder::SessionBuilder;
use scylla::deserialize::row::DeserializeRow;
use scylla::frame::Compression;
use scylla::response::PagingState;
use scylla::response::query_result::QueryRowsResult;
use scylla::serialize::row::SerializeRow;
use scylla::statement::batch::{Batch, BatchType};
use scylla::statement::prepared::PreparedStatement;
use scylla::value::{
    CqlDate as Date, CqlDuration as Duration, CqlTime as Time, CqlTimestamp,
    CqlTimeuuid as TimeUuid, Row,
};
use uuid::Uuid;

#[derive(scylla::DeserializeRow, scylla::SerializeRow)]
#[scylla(flavor = "enforce_order", skip_name_checks)]
struct Plain {
    id: Uuid,
    amount: i64,
    name: String,
    seen: CqlTimestamp,
    weight: f64,
}

#[derive(scylla::DeserializeRow)]
#[scylla(flavor = "enforce_order", skip_name_checks)]
#[expect(dead_code, reason = "its fields are read by `black_box` alone")]
struct Borrowed<'a> {
    id: Uuid,
    amount: i64,
    name: &'a str,
    seen: CqlTimestamp,
    weight: f64,
}

#[derive(scylla::DeserializeValue, scylla::SerializeValue)]
#[scylla(flavor = "enforce_order", skip_name_checks)]
struct Address {
    street: String,
    zip: i32,
}

trait OwnedRow: for<'a, 'b> DeserializeRow<'a, 'b> + Send + Sync + 'static {}

impl<T: for<'a, 'b> DeserializeRow<'a, 'b> + Send + Sync + 'static> OwnedRow for T {}

include!("../tables.rs");

fn main() -> Outcome {
    serve(connect(), obey)
}

async fn connect() -> Outcome<Session> {
    let tls = option("tls=").map(tls).transpose()?;
    let builder = SessionBuilder::new().known_node(address()).tls_context(tls);
    Ok(builder.compression(option("lz4").map(|_| Compression::Lz4)).build().await?)
}

#[expect(deprecated, reason = "both drivers must use one provider")]
fn tls(authority: String) -> Outcome<Arc<rustls::ClientConfig>> {
    let mut roots = rustls::RootCertStore::empty();
    roots.add(CertificateDer::from_pem_file(authority)?)?;
    let provider = rustls::crypto::ring::default_provider().into();
    let builder = rustls::ClientConfig::builder_with_provider(provider)
        .with_safe_default_protocol_versions()?;
    Ok(builder.with_root_certificates(roots).with_no_client_auth().into())
}

async fn obey(db: &'static Session, order: Order, kept: &mut Kept) -> Outcome<Tally> {
    let statement = prepared(db, order, kept).await?;
    let single = move |_| async move {
        let result = db.execute_unpaged(statement, ()).await?.into_rows_result()?;
        Ok(consume(result.single_row::<Plain>()?))
    };
    let stream = move |_| async move {
        let mut rows = db.execute_iter(statement.clone(), ()).await?.rows_stream::<Plain>()?;
        let mut count = 0;
        while let Some(row) = rows.next().await {
            count += consume(row?);
        }
        Ok(count)
    };
    let all = move |_| async move {
        let rows = db.execute_iter(statement.clone(), ()).await?.rows_stream::<Plain>()?;
        Ok(rows.try_collect::<Vec<_>>().await?.len())
    };
    match order.verb {
        "read" | "write" => read_or_write_table(db, order, kept).await,
        "batch" | "bulk" | "lwt" => write_otherwise(db, order, kept).await,
        "stream" if order.interface == "stream" => order.spread(stream).await,
        "stream" | "scan" => order.spread(move |_| pages(db, statement, owned::<Plain>)).await,
        "untyped" => order.spread(move |_| pages(db, statement, owned::<Row>)).await,
        "borrow" => order.spread(move |_| pages(db, statement, borrowed)).await,
        "page" => {
            let mut small = statement.clone();
            small.set_page_size(SMALL_PAGE.into());
            let small = kept.get("small pages", async { Ok(small) }).await?;
            order.spread(move |_| two_pages(db, small)).await
        }
        "all" => order.spread(all).await,
        "text" => order.spread(single).await,
        verb => Err(format!("no verb {verb}").into()),
    }
}

async fn prepared(
    db: &Session,
    order: Order,
    kept: &mut Kept,
) -> Outcome<&'static PreparedStatement> {
    let prepare = async {
        let mut statement = db.prepare(order.text).await?;
        statement.set_use_cached_result_metadata(order.verb != "lwt");
        Ok(statement)
    };
    kept.get(order.text, prepare).await
}

async fn read_or_write<T: OwnedRow + SerializeRow>(
    db: &'static Session,
    order: Order,
    kept: &mut Kept,
) -> Outcome<Tally> {
    let statement = prepared(db, order, kept).await?;
    if order.verb == "read" {
        let read = move |n| async move {
            let result = db.execute_unpaged(statement, (id(n),)).await?.into_rows_result()?;
            Ok(consume(result.single_row::<T>()?))
        };
        return order.spread(read).await;
    }
    let rows = sample::<T>(db, order, kept).await?;
    let write =
        move |n| async move { Ok(consume(db.execute_unpaged(statement, &rows[n % KEYS]).await?)) };
    order.spread(write).await
}

async fn write_otherwise(db: &'static Session, order: Order, kept: &mut Kept) -> Outcome<Tally> {
    let (statement, rows) =
        (prepared(db, order, kept).await?, sample::<Plain>(db, order, kept).await?);
    let insert = move |n| db.execute_unpaged(statement, &rows[n % KEYS]);
    let whole = async {
        Ok(Batch::new_with_statements(
            BatchType::Unlogged,
            vec![statement.clone().into(); BATCH_SIZE],
        ))
    };
    match order.verb {
        "batch" => {
            let whole = kept.get("batch", whole).await?;
            let batch = move |n| async move {
                db.batch(whole, &rows[n % (KEYS - BATCH_SIZE)..][..BATCH_SIZE]).await?;
                Ok(BATCH_SIZE)
            };
            order.spread(batch).await
        }
        "lwt" => {
            let lwt = move |n| async move {
                let result = insert(n).await?.into_rows_result()?;
                Ok(consume(result.single_row::<(bool, Uuid, i64, &str, CqlTimestamp, f64)>()?.0))
            };
            order.spread(lwt).await
        }
        _ => {
            let results =
                stream::iter(0..order.count).map(insert).buffer_unordered(order.concurrency);
            Ok(results.try_fold(0, async |done, _| Ok(done + 1)).await?.into())
        }
    }
}

async fn sample<T: OwnedRow>(
    db: &Session,
    order: Order,
    kept: &mut Kept,
) -> Outcome<&'static Vec<T>> {
    let read = async {
        let result = db.query_unpaged(order.sample(), ()).await?.into_rows_result()?;
        Ok(result.rows()?.collect::<Result<_, _>>()?)
    };
    kept.get(order.table, read).await
}

/// Paging by hand costs it less than its stream of rows does.
async fn pages(
    db: &Session,
    statement: &PreparedStatement,
    read: impl Fn(&QueryRowsResult) -> Outcome<usize>,
) -> Outcome<usize> {
    let (mut state, mut count) = (PagingState::start(), 0);
    loop {
        let (page, next) = db.execute_single_page(statement, (), state).await?;
        count += read(&page.into_rows_result()?)?;
        match next.into_paging_control_flow() {
            ControlFlow::Continue(next) => state = next,
            ControlFlow::Break(()) => return Ok(count),
        }
    }
}

fn owned<T: OwnedRow>(page: &QueryRowsResult) -> Outcome<usize> {
    page.rows::<T>()?.try_fold(0, |count, row| Ok(count + consume(row?)))
}

fn borrowed(page: &QueryRowsResult) -> Outcome<usize> {
    page.rows::<Borrowed>()?.try_fold(0, |count, row| Ok(count + consume(row?)))
}

async fn two_pages(db: &Session, statement: &PreparedStatement) -> Outcome<usize> {
    let (mut state, mut pages) = (PagingState::start(), [Vec::<Plain>::new(), Vec::new()]);
    for rows in &mut pages {
        let (page, next) = db.execute_single_page(statement, (), state).await?;
        *rows = page.into_rows_result()?.rows()?.collect::<Result<_, _>>()?;
        state = next.into_paging_control_flow().continue_value().ok_or("too few rows")?;
    }
    Ok(pages.iter().map(Vec::len).sum())
}
