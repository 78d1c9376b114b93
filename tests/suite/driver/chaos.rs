//! Mixed operations on three nodes under every fault and restarts, checked against a model.
//!
//! `CHAOS_OPERATIONS` and `CHAOS_SEED` set its length and its faults.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Instant;

use fastrand::Rng;
use futures_util::{StreamExt, stream};
use helenus::testing::{Fault, Rule, When};
use helenus::{Batch, ErrorCode, ServerError};

use super::*;

const WORKERS: i32 = 48;
const TIMEOUT: Duration = Duration::from_millis(1500);
/// How late a call may return on a busy machine. A second deadline would take longer.
const SLACK: Duration = Duration::from_millis(1400);
/// A worker checks its partition against its model, and takes a new one, this often.
const ROUND: i32 = 100;

fn setting(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |text| text.parse().unwrap())
}

fn inject_all(server: &TestServer, seed: u64) -> Vec<(Fault, Rule)> {
    let mut faults = vec![
        (When::any(), Fault::Unavailable, 0.004),
        (When::any(), Fault::Overloaded, 0.004),
        (When::any(), Fault::Bootstrapping, 0.004),
        (When::any(), Fault::ServerError, 0.004),
        (When::any(), Fault::Error(ServerError::new(ErrorCode::Unauthorized, "no")), 0.002),
        (When::any(), Fault::Unprepared, 0.004),
        (When::any(), Fault::Delay(Duration::from_millis(10)), 0.004),
        (When::any(), Fault::Delay(TIMEOUT + SHORT), 0.0005),
        (When::any(), Fault::ByteByByte, 0.001),
        (When::prepare(), Fault::Overloaded, 0.1),
        (When::read(), Fault::ReadTimeout, 0.01),
        (When::read(), Fault::ReadFailure, 0.01),
        (When::read(), Fault::ShortPage(1), 0.02),
        (When::read(), Fault::EMPTY_PAGE, 0.02),
    ];
    for applied in [false, true] {
        faults.extend([
            (When::write(), Fault::WriteTimeout { applied }, 0.004),
            (When::write(), Fault::WriteFailure { applied }, 0.002),
            (When::conditional(), Fault::UnknownOutcome { applied }, 0.02),
            (When::any(), Fault::NoReply { applied }, 0.0005),
            (When::any(), Fault::Disconnect { applied }, 0.0005),
        ]);
    }
    let rules = faults.into_iter().zip(seed * 100..);
    rules
        .map(|((when, fault, chance), seed)| {
            (fault.clone(), server.inject(when.chance(chance, seed), fault))
        })
        .collect()
}

/// Which numbers must be stored, and which may be.
#[derive(Default)]
struct Expected {
    acknowledged: BTreeSet<i32>,
    possible: BTreeSet<i32>,
}

impl Expected {
    fn note<T>(&mut self, number: i32, result: &helenus::Result<T>) -> bool {
        if result.is_ok() {
            self.acknowledged.insert(number);
        }
        if result.as_ref().map_or_else(|error| error.may_have_applied(), |_| true) {
            self.possible.insert(number);
        }
        result.is_ok()
    }

    #[track_caller]
    fn check(&self, stored: &[i32]) {
        let distinct: BTreeSet<_> = stored.iter().copied().collect();
        assert_eq!(distinct.len(), stored.len(), "a write was applied twice: {stored:?}");
        assert!(self.acknowledged.is_subset(&distinct), "an acknowledged write was lost");
        assert!(distinct.is_subset(&self.possible), "a write was applied that surely was not");
    }
}

/// One worker's partition, which nobody else writes.
#[derive(Default)]
struct Model {
    k: i32,
    rows: Expected,
    list: Expected,
    /// Each increment adds its own bit, so one that is applied twice shows in the sum.
    bits: Expected,
}

const LIST_ROW: i32 = -1;

impl Model {
    /// Runs the round's operation number `n`, and says whether it succeeded.
    async fn write(&mut self, db: &Session, n: i32, rng: &mut Rng) -> bool {
        let k = self.k;
        match rng.u8(..8) {
            2 => self
                .rows
                .note(n, &Batch::logged().push(insert(k, n)).push(insert(k, n)).execute(db).await),
            3 => {
                let claim = query(
                    "INSERT INTO t (k, c, v) VALUES (?, ?, ?) IF NOT EXISTS",
                    (k, n, format!("{k}/{n}")),
                );
                let outcome = claim.lwt(db).await;
                assert!(
                    outcome.iter().all(|outcome| outcome.is_applied()),
                    "a condition met its own first attempt"
                );
                self.rows.note(n, &outcome)
            }
            4 | 5 => {
                let append =
                    query("UPDATE t SET l = l + ? WHERE k = ? AND c = ?", (vec![n], k, LIST_ROW));
                self.list.note(n, &append.execute(db).await)
            }
            6 | 7 if n < 60 => {
                let add = query("UPDATE counts SET n = n + ? WHERE k = ?", (1_i64 << n, k));
                self.bits.note(n, &add.execute(db).await)
            }
            _ => self.rows.note(n, &insert(k, n).execute(db).await),
        }
    }

    async fn read(&self, db: &Session, rng: &mut Rng) -> bool {
        if rng.bool() {
            // A read that is cancelled at once leaves a late reply behind.
            let _ = futures_util::FutureExt::now_or_never(select(self.k - 1).all::<(i32,)>(db));
        }
        self.check_rows(db).await.is_ok()
    }

    async fn check_rows(&self, db: &Session) -> helenus::Result<()> {
        let read = query("SELECT c, v FROM t WHERE k = ? AND c >= 0", (self.k,));
        let rows = read.all::<(i32, String)>(db).await?;
        assert!(
            rows.iter().all(|(c, v)| *v == format!("{}/{c}", self.k)),
            "a reply reached the wrong caller"
        );
        self.rows.check(&rows.iter().map(|row| row.0).collect::<Vec<_>>());
        Ok(())
    }

    async fn check(&self, db: &Session) -> helenus::Result<()> {
        let list = query("SELECT l FROM t WHERE k = ? AND c = ?", (self.k, LIST_ROW))
            .optional::<(Vec<i32>,)>(db)
            .await?;
        self.list.check(&list.unwrap_or_default().0);
        let (sum,) = query("SELECT n FROM counts WHERE k = ?", (self.k,))
            .optional::<(i64,)>(db)
            .await?
            .unwrap_or_default();
        self.bits.check(&(0..64).filter(|bit| sum >> bit & 1 == 1).collect::<Vec<_>>());
        self.check_rows(db).await
    }
}

#[derive(Default)]
struct Tally {
    started: AtomicU64,
    succeeded: AtomicU64,
    /// In milliseconds.
    longest_write: AtomicU64,
    longest_read: AtomicU64,
}

async fn work(db: Session, worker: i32, seed: u64, operations: u64, tally: Arc<Tally>) {
    let mut rng = Rng::with_seed(seed << 8 | u64::from(worker.unsigned_abs()));
    for round in 0.. {
        let mut model = Model { k: round * WORKERS + worker, ..Model::default() };
        let mut steps = 0;
        while steps < ROUND && tally.started.fetch_add(1, Relaxed) < operations {
            let (is_read, began) = (rng.u8(..10) < 3, Instant::now());
            let succeeded = if is_read {
                model.read(&db, &mut rng).await
            } else {
                model.write(&db, steps, &mut rng).await
            };
            tally.succeeded.fetch_add(succeeded.into(), Relaxed);
            let took = began.elapsed().as_millis().try_into().unwrap();
            if is_read { &tally.longest_read } else { &tally.longest_write }
                .fetch_max(took, Relaxed);
            steps += 1;
        }
        for attempt in 0.. {
            let Err(error) = model.check(&db).await else { break };
            assert!(attempt < 100, "the partition cannot be read: {error}");
        }
        if steps < ROUND {
            return;
        }
    }
}

/// Takes one node at a time away and back, every few thousand operations.
async fn disrupt(server: &TestServer, seed: u64, tally: &Tally, disruptions: &mut u32) {
    let mut rng = Rng::with_seed(seed);
    loop {
        let next = tally.started.load(Relaxed) + 3000;
        while tally.started.load(Relaxed) < next {
            tokio::time::sleep(Duration::from_millis(10)).await;
        }
        let (node, is_pause) = (server.node(rng.usize(..3)), *disruptions % 3 == 2);
        if is_pause {
            node.pause()
        } else {
            node.stop()
        }
        std::thread::sleep(Duration::from_millis(rng.u64(..100)));
        if is_pause {
            node.resume()
        } else {
            node.start()
        }
        *disruptions += 1;
    }
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn nothing_is_lost_doubled_misdelivered_or_left_over() {
    let (operations, seed) = (setting("CHAOS_OPERATIONS", 20_000), setting("CHAOS_SEED", 1));
    let options =
        format!("timeout={}ms&max_in_flight=64&heartbeat_interval=1s", TIMEOUT.as_millis());
    let (server, plain) = start_with(builder().nodes(3), &options).await;
    let other =
        format!("{}?{options}&speculate_after=50ms&protocol=4&compression=lz4", server.url());
    let sessions = [plain, Session::connect(other).await.unwrap()];
    let (rules, tally, began) =
        (inject_all(&server, seed), Arc::new(Tally::default()), Instant::now());

    let workers = (0..WORKERS).zip(sessions.iter().cycle());
    let workers = workers.map(|(worker, db)| {
        tokio::spawn(work(db.clone(), worker, seed, operations, tally.clone()))
    });
    let mut disruptions = 0;
    tokio::select! {
        finished = futures_util::future::try_join_all(workers) => drop(finished.unwrap()),
        () = disrupt(&server, seed, &tally, &mut disruptions) => {}
    }
    let succeeded = tally.succeeded.load(Relaxed);
    println!(
        "{succeeded} of {operations} operations succeeded in {:?}, with {disruptions} restarts and pauses",
        began.elapsed()
    );
    let [write, read] = [&tally.longest_write, &tally.longest_read]
        .map(|longest| Duration::from_millis(longest.load(Relaxed)));
    println!(
        "with a timeout of {TIMEOUT:?}, the longest write took {write:?} and the longest read {read:?}"
    );
    // A read has a deadline for each page, and rarely more than three.
    assert!(write < TIMEOUT + SLACK && read < TIMEOUT * 3 + SLACK);
    assert!(succeeded * 10 >= operations * 9 && disruptions >= 3);
    for (fault, rule) in &rules {
        println!("{:7} {fault:?}", rule.hits());
        assert!(rule.hits() > 0, "{fault:?} never fired");
    }

    // An id whose reply never comes is held until its connection ends. No other may be.
    rules
        .iter()
        .filter(|(fault, _)| matches!(fault, Fault::NoReply { .. }))
        .for_each(|(_, rule)| rule.remove());
    server.nodes().for_each(|node| node.restart());
    for db in &sessions {
        let writes = (0..2000).map(|k| insert(-k - 2, 0).execute(db));
        stream::iter(writes).buffer_unordered(256).count().await;
        eventually("no id was held", async || db.nodes().iter().all(|node| node.in_flight() == 0))
            .await;
        db.close().await;
    }
    let tasks = || tokio::runtime::Handle::current().metrics().num_alive_tasks();
    eventually("every task, and so every socket, was gone", async || tasks() == 0).await;
}
