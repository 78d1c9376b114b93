//! Looking into a server from a test.

use std::sync::Arc;

use super::{Builder, Snapshot, TestServer};
use crate::dump::Dump;
use crate::{Findings, Requests, When};

impl TestServer {
    /// What clients have done, and what the schema has, that would hurt in production.
    ///
    /// The statements of the builder's scripts, and those before a snapshot, are not judged.
    pub fn findings(&self) -> Findings {
        self.shared.lock().database.findings()
    }

    /// Every row, TTL and tombstone of the user's tables, as text that is the same from run to run.
    ///
    /// ```
    /// let server = helenus_testserver::TestServer::builder()
    ///     .schema("CREATE TABLE users (id int PRIMARY KEY, name text, mail text)")
    ///     .schema("UPDATE users USING TTL 60 SET name = 'Ann', mail = null WHERE id = 1")
    ///     .start()?;
    /// assert_eq!(server.dump(), "test.users\n  id = 1\n    row: mail (deleted), name = 'Ann' (ttl 60)\n");
    /// # Ok::<(), helenus_testserver::Error>(())
    /// ```
    pub fn dump(&self) -> String {
        let (database, micros) = {
            let state = self.shared.lock();
            (state.database.clone(), state.time.clock.read().micros())
        };
        Dump { database: &database, now: micros.div_euclid(1_000_000) }.to_string()
    }

    /// Each table that a client has dropped or truncated, as `keyspace.table`, with the server as it was just before.
    ///
    /// The oldest comes first, and each has the present clock. There are none without [`Builder::auto_snapshot`].
    pub fn auto_snapshots(&self) -> Vec<(String, Snapshot)> {
        let database = self.shared.lock().database.clone();
        let restore = |(table, kept): &(String, _)| {
            (table.clone(), Snapshot { database: Clone::clone(kept), ..self.snapshot() })
        };
        database.kept_snapshots().map(restore).collect()
    }

    /// A function that returns [`requests`](Self::requests), and still works once the server has
    /// stopped. It lets a harness show the requests of a test that owned the server and failed.
    pub fn requests_later(&self) -> impl Fn() -> Requests + use<> {
        let shared = Arc::clone(&self.shared);
        move || shared.lock().log.matching(When::any())
    }
}

impl Builder {
    /// Keeps a snapshot before each DROP and TRUNCATE of a table, unless the table says
    /// `allow_auto_snapshot = false`; see [`TestServer::auto_snapshots`].
    pub fn auto_snapshot(self) -> Self {
        Self { auto_snapshot: true, ..self }
    }
}
