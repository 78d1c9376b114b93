//! A session's statements, by their text.

use std::net::SocketAddr;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, RwLock, Weak};
use std::time::Duration;

use helenus_protocol::message::{Request, Response, SchemaChange, SchemaTarget};
use rustc_hash::FxHashMap;
use tokio::sync::OnceCell;

use super::{Kind, Statement};
use crate::Result;
use crate::connection::{Connection, unexpected};
use crate::deadline::Deadline;
use crate::sync::{lock, read, write};

/// Longer text without markers has its values written in, so will not come again.
const LONGEST_UNPREPARED: usize = 4096;

/// How long to wait for another caller's PREPARE before sending one more.
const PATIENCE: Duration = Duration::from_secs(1);

/// A PREPARE that callers share. If the one who runs it fails or goes, the next takes over.
type SharedPrepare = OnceCell<Arc<Statement>>;
type TextAndNode = (Arc<str>, SocketAddr);

pub(crate) struct Statements {
    capacity: usize,
    known: RwLock<FxHashMap<Arc<str>, Arc<Statement>>>,
    preparing: Mutex<FxHashMap<TextAndNode, Weak<SharedPrepare>>>,
}

impl Statements {
    pub(crate) fn new(capacity: usize) -> Self {
        Self { capacity, known: RwLock::default(), preparing: Mutex::default() }
    }

    #[inline]
    pub(crate) fn get(&self, text: &str) -> Arc<Statement> {
        let Some(statement) = read(&self.known).get(text).cloned() else { return self.meet(text) };
        if !statement.used.load(Relaxed) {
            statement.used.store(true, Relaxed);
        }
        statement
    }

    #[cold]
    fn meet(&self, text: &str) -> Arc<Statement> {
        let statement = Statement::new(text.into());
        if statement.needs_preparing() { statement.into() } else { self.keep(statement) }
    }

    /// Makes this the current version of its text.
    pub(crate) fn keep(&self, statement: Statement) -> Arc<Statement> {
        let statement = Arc::new(statement);
        let recurs = matches!(statement.effects.kind, Kind::Read | Kind::Write | Kind::Conditional);
        if statement.prepared.is_some() || (recurs && statement.text.len() <= LONGEST_UNPREPARED) {
            let mut known = write(&self.known);
            if known.len() >= self.capacity && !known.contains_key(&statement.text) {
                // Those not used since last time go, and at least a quarter, so that this is rare.
                let mut room = self.capacity * 3 / 4;
                known.retain(|_, kept| {
                    kept.used.swap(false, Relaxed)
                        && room.checked_sub(1).map(|left| room = left).is_some()
                });
            }
            known.insert(statement.text.clone(), statement.clone());
        }
        statement
    }

    /// Prepares `statement` on a node, once for all who ask at the same time.
    pub(crate) async fn prepare(
        &self,
        statement: &Statement,
        connection: &Arc<Connection>,
        deadline: Deadline,
    ) -> Result<Arc<Statement>> {
        let shared = self.shared_prepare(&statement.text, connection.address);
        let prepare = || async {
            let reply = connection
                .call(&Request::Prepare { text: &statement.text, keyspace: None }, deadline)
                .await?;
            match reply.response()? {
                Response::Prepared(prepared) => Ok(self.keep(statement.prepared_as(&prepared)?)),
                other => Err(unexpected(&other, "PREPARE")),
            }
        };
        let is_own = AtomicBool::new(false);
        let own_or_anothers = shared.get_or_try_init(|| {
            is_own.store(true, Relaxed);
            prepare()
        });
        // Another caller's future may go unpolled for any time.
        let instead = async {
            tokio::time::sleep(PATIENCE).await;
            if is_own.load(Relaxed) { std::future::pending().await } else { prepare().await }
        };
        let first = async {
            tokio::select! {
                prepared = own_or_anothers => prepared.cloned(),
                prepared = instead => prepared,
            }
        };
        deadline.bound("the statement to be prepared", first).await
    }

    fn shared_prepare(&self, text: &Arc<str>, node: SocketAddr) -> Arc<SharedPrepare> {
        let mut preparing = lock(&self.preparing);
        if preparing.len() == preparing.capacity() {
            preparing.retain(|_, shared| shared.strong_count() > 0);
        }
        let entry = preparing.entry((text.clone(), node)).or_default();
        entry.upgrade().filter(|shared| !shared.initialized()).unwrap_or_else(|| {
            let shared = Arc::default();
            *entry = Arc::downgrade(&shared);
            shared
        })
    }

    /// Drops what DDL may have outdated. A node does not say that a statement's types have changed
    /// if another client has prepared it again first.
    pub(crate) fn forget(&self, change: &SchemaChange) {
        write(&self.known).retain(|_, statement| {
            let mut markers =
                statement.prepared.iter().flat_map(|prepared| prepared.markers.specs());
            !markers.any(|marker| {
                *marker.keyspace == change.keyspace
                    && (change.target != SchemaTarget::Table || *marker.table == change.name)
            })
        });
    }

    pub(crate) fn forget_all(&self) {
        write(&self.known).clear();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_cache_is_bounded_and_keeps_what_is_in_use() {
        let statements = Statements::new(8);
        let busy = statements.get("SELECT * FROM busy");
        for number in 0..100 {
            assert!(Arc::ptr_eq(&statements.get("SELECT * FROM busy"), &busy));
            statements.get(&format!("SELECT * FROM t WHERE k = {number}"));
            assert!(read(&statements.known).len() <= 8);
        }
    }
}
