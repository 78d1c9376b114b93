//! A time series: sensors' readings in a partition per day, loaded in bulk with a progress bar.
//!
//! It starts a test server of its own, or uses the cluster and keyspace at `HELENUS_URL`.

use std::ops::Range;

use helenus::chrono::{DateTime, NaiveDate, TimeDelta, Utc};
use helenus::testing::TestServer;
use helenus::{Result, Row, Session, Table, query};
use indicatif::{ProgressBar, ProgressIterator};

/// The day is part of the key, so that no partition grows without end.
#[derive(Table)]
#[cql(table = "readings", options = "compaction = {'class': 'TimeWindowCompactionStrategy'}")]
struct Reading {
    #[cql(partition_key)]
    sensor: i32,
    #[cql(partition_key)]
    day: NaiveDate,
    #[cql(clustering_key)]
    at: DateTime<Utc>,
    celsius: f64,
}

#[derive(Row, Debug, PartialEq)]
struct Point {
    at: DateTime<Utc>,
    celsius: f64,
}

const START: DateTime<Utc> = DateTime::from_timestamp(1_767_225_600, 0).unwrap();

fn minute(number: i32) -> DateTime<Utc> {
    START + TimeDelta::minutes(number.into())
}

/// A reading a minute from each sensor, made as it is needed.
fn simulate(sensors: i32, minutes: i32) -> impl ExactSizeIterator<Item = Reading> {
    (0..sensors * minutes).map(move |n| {
        let (sensor, at) = (n % sensors, minute(n / sensors));
        Reading {
            sensor,
            day: at.date_naive(),
            at,
            celsius: f64::from(sensor + n / sensors % 60) / 2.0,
        }
    })
}

/// Many single writes in flight are faster than batches across partitions, and go to their replicas.
async fn load(db: &Session, readings: impl Iterator<Item = Reading> + Send) -> Result<u64> {
    let insert = "INSERT INTO readings (sensor, day, at, celsius) VALUES (?, ?, ?, ?)";
    db.execute_all(readings.map(|reading| query(insert, reading)), 256).await
}

/// One slice of each day's partition.
async fn between(db: &Session, sensor: i32, times: Range<DateTime<Utc>>) -> Result<Vec<Point>> {
    let mut points = Vec::new();
    for day in times.start.date_naive().iter_days().take_while(|&day| day <= times.end.date_naive())
    {
        points.extend(
            Reading::partition((sensor, day))
                .range(times.clone())
                .select::<Point>()
                .all(db)
                .await?,
        );
    }
    Ok(points)
}

/// Over the whole table, several token ranges at a time and in constant memory.
async fn hottest(db: &Session) -> Result<Option<f64>> {
    let (mut rows, mut hottest) = (query("SELECT celsius FROM readings", ()).scan(db, 8), None);
    while let Some((celsius,)) = rows.next().await.transpose()? {
        hottest = Some(f64::max(celsius, hottest.unwrap_or(celsius)));
    }
    Ok(hottest)
}

#[tokio::main]
async fn main() -> Result<(), helenus::BoxError> {
    let url = std::env::var("HELENUS_URL").ok();
    let server = url.is_none().then(TestServer::start).transpose()?;
    let db =
        Session::connect(server.as_ref().map(TestServer::url).or(url).unwrap_or_default()).await?;
    Reading::create(&db).await?;

    let readings = simulate(20, 3 * 24 * 60);
    let bar = ProgressBar::new(readings.len() as u64);
    println!("loaded {} readings", load(&db, readings.progress_with(bar)).await?);
    println!("sensor 7 around midnight: {:#?}", between(&db, 7, minute(1439)..minute(1441)).await?);
    println!("the hottest: {:?}", hottest(&db).await?);
    Ok(())
}

#[helenus::testing::test]
async fn a_range_crosses_midnight(db: Session, server: TestServer) -> Result<()> {
    Reading::create(&db).await?;
    assert_eq!(load(&db, simulate(2, 1500)).await?, 3000);

    let expected =
        [Point { at: minute(1439), celsius: 30.0 }, Point { at: minute(1440), celsius: 0.5 }];
    assert_eq!(between(&db, 1, minute(1439)..minute(1441)).await?, expected);
    assert_eq!(hottest(&db).await?, Some(30.0));
    server.findings().assert_none();
    Ok(())
}
