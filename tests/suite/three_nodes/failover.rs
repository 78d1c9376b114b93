//! The driver on real nodes, one of which is killed under load.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicI32, Ordering::Relaxed};
use std::time::{Duration, Instant};

use helenus::{Session, query};
use helenus_tests::TestDb;
use helenus_tests::three_nodes::ThreeNodes;

/// Writes and reads back new keys until told to stop. Any failure panics.
async fn load(db: Session, next: Arc<AtomicI32>, stop: Arc<AtomicBool>) {
    while !stop.load(Relaxed) {
        let k = next.fetch_add(1, Relaxed);
        query("INSERT INTO t (k, v) VALUES (?, ?)", (k, -k)).execute(&db).await.unwrap();
        assert_eq!(
            query("SELECT v FROM t WHERE k = ?", (k,)).one::<(i32,)>(&db).await.unwrap(),
            (-k,)
        );
        // The nodes need the processor to boot.
        tokio::time::sleep(Duration::from_millis(20)).await;
    }
}

fn wait_until(what: &str, holds: impl Fn() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(180);
    while !holds() {
        assert!(Instant::now() < deadline, "it never came about that {what}");
        std::thread::sleep(Duration::from_millis(50));
    }
}

#[test]
#[ignore = "needs three real nodes"]
fn killing_a_node_fails_no_idempotent_request_and_it_is_used_again() {
    let mut nodes = ThreeNodes::take();
    let runtime = tokio::runtime::Runtime::new().unwrap();
    let db = runtime.block_on(TestDb::new("CREATE TABLE t (k int PRIMARY KEY, v int)"));
    let (next, stop) = (Arc::new(AtomicI32::new(0)), Arc::new(AtomicBool::new(false)));
    let workers: Vec<_> =
        (0..16).map(|_| runtime.spawn(load(db.clone(), next.clone(), stop.clone()))).collect();
    let more_keys = |what| {
        let target = next.load(Relaxed) + 1000;
        wait_until(what, || {
            next.load(Relaxed) > target || workers.iter().any(|worker| worker.is_finished())
        });
    };
    // Node 0 is the contact point, and so holds the control connection too.
    let victim = db.nodes().into_iter().find(|node| node.address() == nodes.address(0)).unwrap();

    more_keys("the load began");
    nodes.kill(0);
    more_keys("the load went on without the node");
    assert!(!victim.is_up());
    nodes.start(0);
    let replies = victim.metrics().replies;
    wait_until("the node was used again", || victim.metrics().replies > replies + 100);

    stop.store(true, Relaxed);
    workers.into_iter().for_each(|worker| runtime.block_on(worker).unwrap());
    println!("{} keys were written and read back with no failure", next.load(Relaxed));
}
