//! Helenus, with its default settings.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::net::IpAddr;

use bigdecimal::BigDecimal;
use helenus::{
    Batch, Binds, Compression, Date, Duration, OwnedRow, Row, RowStream, Session, Table, Time,
    TimeUuid, Timestamp, Tls, Udt, UntypedRow, Version, cql, query,
};
use helenus_bench_clients::{
    BATCH_SIZE, KEYS, Kept, Order, Outcome, SMALL_PAGE, Tally, address, consume, id, option, serve,
};
use num_bigint::BigInt;
use uuid::Uuid;

#[derive(Table)]
#[cql(table = "plain")]
struct Plain {
    #[cql(partition_key)]
    id: Uuid,
    amount: i64,
    name: String,
    seen: Timestamp,
    weight: f64,
}

#[derive(Row)]
struct Borrowed<'a> {
    id: Uuid,
    amount: i64,
    name: &'a str,
    seen: Timestamp,
    weight: f64,
}

#[derive(Udt)]
struct Address {
    street: String,
    zip: i32,
}

include!("../tables.rs");

fn main() -> Outcome {
    serve(connect(), obey)
}

async fn connect() -> Outcome<Session> {
    let mut builder = Session::builder().contact_point(address()).keyspace("helenus_bench");
    if option("v4").is_some() {
        builder = builder.protocol(Version::V4);
    }
    if option("lz4").is_some() {
        builder = builder.compression(Compression::Lz4);
    }
    if let Some(authority) = option("tls=") {
        builder = builder.tls(Tls::new().authorities(std::fs::read(authority)?));
    }
    Ok(builder.connect().await?)
}

async fn obey(db: &'static Session, order: Order, kept: &mut Kept) -> Outcome<Tally> {
    let text = order.text;
    match order.verb {
        "read" | "write" | "batch" if order.interface != "query" => {
            by_interface(db, order, kept).await
        }
        "read" | "write" => read_or_write_table(db, order, kept).await,
        "batch" | "bulk" | "lwt" => write_otherwise(db, order, kept).await,
        "stream" => order.spread(move |_| drain(query(text, ()).stream::<Plain>(db))).await,
        "untyped" => order.spread(move |_| drain(query(text, ()).stream::<UntypedRow>(db))).await,
        "scan" => order.spread(move |_| drain(query(text, ()).scan::<Plain>(db, 4))).await,
        "borrow" => order.spread(move |_| borrow(db, text)).await,
        "page" => order.spread(move |_| two_pages(db, text)).await,
        "all" => {
            order
                .spread(move |_| async move { Ok(query(text, ()).all::<Plain>(db).await?.len()) })
                .await
        }
        "text" => {
            order
                .spread(
                    move |_| async move { Ok(consume(query(text, ()).one::<Plain>(db).await?)) },
                )
                .await
        }
        verb => Err(format!("no verb {verb}").into()),
    }
}

async fn read_or_write<T: OwnedRow + Binds + Send + Sync + 'static>(
    db: &'static Session,
    order: Order,
    kept: &mut Kept,
) -> Outcome<Tally> {
    let text = order.text;
    if order.verb == "read" {
        let read = move |n| async move { Ok(consume(query(text, (id(n),)).one::<T>(db).await?)) };
        return order.spread(read).await;
    }
    let rows = sample::<T>(db, order, kept).await?;
    let write =
        move |n| async move { Ok(consume(query(text, &rows[n % KEYS]).execute(db).await?)) };
    order.spread(write).await
}

async fn by_interface(db: &'static Session, order: Order, kept: &mut Kept) -> Outcome<Tally> {
    let rows = sample::<Plain>(db, order, kept).await?;
    let cql_read = move |n| async move {
        let select = cql!(Plain, "SELECT * FROM plain WHERE id = :id", id = id(n));
        Ok(consume(select.one(db).await?))
    };
    let cql_write = move |n| async move {
        let Plain { id, amount, name, seen, weight } = &rows[n % KEYS];
        let insert = cql!(
            "INSERT INTO plain (id, amount, name, seen, weight) VALUES (:id, :amount, :name, :seen, :weight)"
        );
        Ok(consume(insert.execute(db).await?))
    };
    let table_read = move |n| async move { Ok(consume(Plain::get(id(n)).one(db).await?)) };
    let table_write =
        move |n| async move { Ok(consume(Plain::insert(&rows[n % KEYS]).execute(db).await?)) };
    let push = move |n| async move {
        let inserts = (n..n + BATCH_SIZE).map(|n| query(order.text, &rows[n % KEYS]));
        inserts.fold(Batch::unlogged(), Batch::push).execute(db).await?;
        Ok(BATCH_SIZE)
    };
    match (order.interface, order.verb) {
        ("cql", "read") => order.spread(cql_read).await,
        ("cql", "write") => order.spread(cql_write).await,
        ("table", "read") => order.spread(table_read).await,
        ("table", "write") => order.spread(table_write).await,
        ("push", "batch") => order.spread(push).await,
        (interface, verb) => Err(format!("no {verb} by {interface}").into()),
    }
}

async fn write_otherwise(db: &'static Session, order: Order, kept: &mut Kept) -> Outcome<Tally> {
    let rows = sample::<Plain>(db, order, kept).await?;
    let insert = move |n| query(order.text, &rows[n % KEYS]);
    let batch = move |n| async move {
        let mut batch = Batch::unlogged();
        batch.extend((n..n + BATCH_SIZE).map(insert));
        batch.execute(db).await?;
        Ok(BATCH_SIZE)
    };
    match order.verb {
        "batch" => order.spread(batch).await,
        "lwt" => order.spread(move |n| async move { Ok(consume(insert(n).lwt(db).await?)) }).await,
        _ => {
            let done = db.execute_all((0..order.count).map(insert), order.concurrency).await?;
            Ok(usize::try_from(done)?.into())
        }
    }
}

async fn sample<T: OwnedRow + Sync + 'static>(
    db: &Session,
    order: Order,
    kept: &mut Kept,
) -> Outcome<&'static Vec<T>> {
    kept.get(order.table, async { Ok(query(order.sample(), ()).all(db).await?) }).await
}

async fn drain<T: OwnedRow>(mut rows: RowStream<'_, T>) -> Outcome<usize> {
    let mut count = 0;
    while let Some(row) = rows.next().await {
        count += consume(row?);
    }
    Ok(count)
}

async fn borrow(db: &Session, text: &str) -> Outcome<usize> {
    let (mut pages, mut count) = (query(text, ()).pages(db), 0);
    while let Some(page) = pages.next().await {
        for row in page?.rows::<Borrowed>()? {
            count += consume(row?);
        }
    }
    Ok(count)
}

async fn two_pages(db: &Session, text: &str) -> Outcome<usize> {
    let first = query(text, ()).page::<Plain>(db, SMALL_PAGE.into(), None).await?;
    let second = query(text, ()).page::<Plain>(db, SMALL_PAGE.into(), first.next).await?;
    Ok(first.rows.len() + second.rows.len())
}
