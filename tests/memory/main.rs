//! What the driver allocates. The counting allocator sees only the test's thread, so not the
//! server's, and it is kept out of the suite, which it would slow down.

mod endless;

use allocation_counter::{AllocationInfo, measure};
use futures_util::future::join4;
use helenus::testing::TestServer;
use helenus::{Batch, Session, Table, Version, query};
use tokio::runtime::{Builder, Runtime};

const SCHEMA: &str = "CREATE TABLE points (x int, y int, z bigint, PRIMARY KEY ((x, y)))";
const INSERT: &str = "INSERT INTO points (x, y, z) VALUES (?, ?, ?)";

/// `block_on` boxes a large future, and makes a list for tasks that yield.
const BY_THE_RUNTIME: u64 = 2;

#[derive(Table, Debug, PartialEq)]
#[cql(table = "points")]
struct Point {
    #[cql(partition_key)]
    x: i32,
    #[cql(partition_key)]
    y: i32,
    z: i64,
}

fn runtime() -> Runtime {
    Builder::new_current_thread().enable_all().build().unwrap()
}

/// What 100 rounds of `work` allocate, once as many have warmed the session up.
fn when_warm(version: Version, work: impl AsyncFn(&Session, i32)) -> AllocationInfo {
    let server = TestServer::builder().nodes(3).schema(SCHEMA).start().unwrap();
    let runtime = runtime();
    let db = Session::builder().url(server.url()).protocol(version).connect();
    let db = runtime.block_on(db).unwrap();
    let rounds = || {
        runtime.block_on(async {
            for x in 0..100 {
                work(&db, x).await;
            }
        });
    };
    // A buffer grows when it first meets its largest load, which is a matter of chance. An
    // allocation per request would show in every stretch.
    let stretches = (0..6).map(|_| measure(rounds));
    stretches.min_by_key(|allocated| allocated.count_total).unwrap()
}

async fn write_and_read(db: &Session, point: Point) {
    let Point { x, y, z } = point;
    query(INSERT, (x, y, z)).execute(db).await.unwrap();
    let select = query("SELECT z FROM points WHERE x = ? AND y = ?", (x, y));
    assert_eq!(select.one::<(i64,)>(db).await.unwrap(), (z,));
    point.insert().execute(db).await.unwrap();
    assert_eq!(Point::get((x, y)).optional(db).await.unwrap(), Some(point));
}

#[test]
fn a_request_allocates_nothing() {
    for version in [Version::V4, Version::V5] {
        let allocated = when_warm(version, async |db, x| {
            let at = |y| write_and_read(db, Point { x, y, z: 7 });
            join4(at(0), at(1), at(2), at(3)).await;
        });
        assert!(allocated.count_total <= BY_THE_RUNTIME, "{version:?}: {allocated:?}");
    }
}

#[test]
fn a_batch_allocates_for_its_values_once_and_not_for_each() {
    let allocated = when_warm(Version::V5, async |db, x| {
        let mut batch = Batch::unlogged();
        batch.extend((0..10_i64).map(|z| query(INSERT, (x, 0, z))));
        batch.execute(db).await.unwrap();
    });
    assert!(allocated.count_total <= 3 * 100 + BY_THE_RUNTIME, "{allocated:?}");
}

#[test]
fn ten_million_rows_stream_through_constant_memory() {
    let (server, runtime) = (TestServer::builder().schema(SCHEMA).start().unwrap(), runtime());
    let db = runtime.block_on(async {
        let db = Session::connect(endless::before(&server)).await.unwrap();
        db.execute_all((0..=1000).map(|x| query(INSERT, (x, 0, 1))), 64).await.unwrap();
        db
    });
    let mut rows = query("SELECT z FROM points", ()).page_size(1000).stream::<(i64,)>(&db);
    let mut sum = 0;
    let allocated = measure(|| {
        runtime.block_on(async {
            for _ in 0..10_000_000 {
                sum += rows.next().await.unwrap().unwrap().0;
            }
        });
    });
    assert_eq!(sum, 10_000_000);
    assert!(allocated.bytes_max < 256 << 10, "{allocated:?}");
}
