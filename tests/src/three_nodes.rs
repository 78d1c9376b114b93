//! The three real nodes that `tests/cassandra/run --nodes 3` starts.

use std::net::SocketAddr;
use std::process::Command;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use helenus_protocol::{Consistency, ErrorDetail, Version};

use crate::raw::{RawClient, real_cassandra};

/// Gossip takes some tens of seconds to notice a killed node.
const PATIENCE: Duration = Duration::from_secs(180);
const COUNT: u8 = 3;

/// Sole use of the cluster, whose nodes are numbered from 0. It starts with all of them up.
#[derive(Debug)]
pub struct ThreeNodes {
    first: SocketAddr,
    is_up: MutexGuard<'static, [bool; COUNT as usize]>,
}

impl ThreeNodes {
    /// Waits for other tests to be done with the cluster, and starts the nodes that they killed.
    ///
    /// # Panics
    /// Outside `tests/cassandra/run --nodes 3`.
    pub fn take() -> Self {
        static IS_UP: Mutex<[bool; COUNT as usize]> = Mutex::new([true; COUNT as usize]);
        let has_three = std::env::var("HELENUS_NODES").is_ok_and(|nodes| nodes == "3");
        let first = real_cassandra()
            .filter(|_| has_three)
            .expect("this test runs under `tests/cassandra/run --nodes 3`");
        let mut cluster =
            Self { first, is_up: IS_UP.lock().unwrap_or_else(PoisonError::into_inner) };
        (0..COUNT).for_each(|index| cluster.start(index));
        cluster.settle();
        cluster
    }

    /// Where a node listens.
    pub fn address(&self, index: u8) -> SocketAddr {
        SocketAddr::from(([127, 0, 0, index + 1], self.first.port()))
    }

    /// Kills a node. The others do not know yet when this returns.
    pub fn kill(&mut self, index: u8) {
        self.set_up(index, false);
    }

    /// Starts a killed node, and returns when it listens.
    pub fn start(&mut self, index: u8) {
        self.set_up(index, true);
    }

    /// Waits until every live node knows which nodes are alive.
    pub fn settle(&self) {
        let live: Vec<u8> = (0..COUNT).filter(|&index| self.is_up[usize::from(index)]).collect();
        let deadline = Instant::now() + PATIENCE;
        while !live.iter().all(|&index| self.alive_as_seen_by(index) == Some(live.len())) {
            assert!(Instant::now() < deadline, "the nodes do not agree that {live:?} are alive");
            std::thread::sleep(Duration::from_millis(250));
        }
    }

    fn set_up(&mut self, index: u8, is_up: bool) {
        if std::mem::replace(&mut self.is_up[usize::from(index)], is_up) != is_up {
            let mut control =
                Command::new(std::env::var_os("HELENUS_CONTROL").expect("the launcher sets it"));
            let status = control
                .arg(if is_up { "start" } else { "stop" })
                .arg((index + 1).to_string())
                .status();
            assert!(status.is_ok_and(|status| status.success()), "cannot control node {index}");
        }
    }

    /// `system_distributed` has three replicas, so a read at ALL counts the live nodes.
    fn alive_as_seen_by(&self, index: u8) -> Option<usize> {
        let probe = "SELECT * FROM system_distributed.view_build_status WHERE keyspace_name = 'a' AND view_name = 'a'";
        let mut client = RawClient::connect(self.address(index), Version::V4).ok()?;
        match client.query_at(probe, Consistency::All).ok()?.error().map(|error| error.detail) {
            None => Some(COUNT.into()),
            Some(ErrorDetail::Unavailable { alive, .. }) => alive.try_into().ok(),
            Some(_) => None,
        }
    }
}
