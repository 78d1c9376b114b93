//! Schema migrations: numbered `.cql` files, applied once and in order.
//!
//! ```
//! use helenus::migrate::{Migration, Migrator};
//!
//! // `helenus::migrations!()` writes this for the files in `migrations/`.
//! const MIGRATOR: Migrator = Migrator::new(&[
//!     Migration::new("0001_users.cql", "CREATE TABLE users (id int PRIMARY KEY)"),
//!     Migration::new("0002_names.cql", "ALTER TABLE users ADD name text"),
//! ]);
//!
//! # async fn start(db: &helenus::Session) -> helenus::Result<()> {
//! assert_eq!(MIGRATOR.run(db).await?, ["0001_users.cql", "0002_names.cql"]);
//! # Ok(()) }
//! ```

mod apply;
mod file;
mod lease;
mod ledger;

use std::fmt::Display;
use std::time::Duration;

use apply::apply;
use file::{File, pending};
use lease::Lease;
use ledger::Ledger;

use crate::deadline::{Deadline, backoff};
use crate::{Error, ErrorKind, Result, Session};

/// One migration file.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Migration {
    file_name: &'static str,
    text: &'static str,
}

/// Only the name, since the text may create a role with its password.
impl std::fmt::Debug for Migration {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Migration").field("file_name", &self.file_name).finish_non_exhaustive()
    }
}

impl Migration {
    /// A file whose name starts with its number, as `0001_users.cql` does.
    pub const fn new(file_name: &'static str, text: &'static str) -> Self {
        Self { file_name, text }
    }

    /// The file's name.
    pub const fn file_name(&self) -> &'static str {
        self.file_name
    }

    /// The file's statements.
    pub const fn text(&self) -> &'static str {
        self.text
    }
}

/// Brings a session's keyspace up to date, and keeps track in its table `helenus_migrations`.
///
/// Any number of instances may run it at once: one takes a lease and works, and the others wait.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Migrator {
    migrations: &'static [Migration],
    lease: Duration,
    wait: Duration,
}

impl Migrator {
    /// A migrator of these files, which may be in any order.
    pub const fn new(migrations: &'static [Migration]) -> Self {
        Self { migrations, lease: Duration::from_secs(30), wait: Duration::from_secs(600) }
    }

    /// How long the others wait for an instance that has died. The default is 30 s, and the least is
    /// 3 s. A living instance renews its lease, however long its statements take.
    pub const fn lease(self, lease: Duration) -> Self {
        Self { lease, ..self }
    }

    /// How long to wait for another instance before giving up. The default is 10 minutes.
    pub const fn wait(self, wait: Duration) -> Self {
        Self { wait, ..self }
    }

    /// Applies what has not been applied, and returns the names of the files that this call finished.
    ///
    /// Before it changes anything, it fails if an applied statement has been edited or its file is
    /// missing. A run that died resumes at the statement where it stopped.
    pub async fn run(&self, db: &Session) -> Result<Vec<&'static str>> {
        let files = File::parse_all(self.migrations)?;
        let ledger = Ledger::open(db).await?;
        let is_up_to_date = async || Ok(pending(&files, ledger.read().await?)?.is_empty());
        let Some(lease) = self.wait_for_lease(&ledger, is_up_to_date).await? else {
            return Ok(Vec::new());
        };
        lease
            .hold(async {
                let mut finished = Vec::new();
                db.await_schema_agreement().await?;
                for (file, progress) in pending(&files, ledger.read().await?)? {
                    apply(&ledger, file, progress).await?;
                    finished.push(file.name);
                }
                Ok(finished)
            })
            .await
    }

    /// Says whether the statement that [`Migrator::run`] named as having an unknown outcome took
    /// effect, so that the next run goes on after it, or runs it.
    pub async fn settle(&self, db: &Session, applied: bool) -> Result<()> {
        let files = File::parse_all(self.migrations)?;
        let ledger = Ledger::open(db).await?;
        let Some(lease) = self.wait_for_lease(&ledger, async || Ok(false)).await? else {
            return Ok(());
        };
        lease
            .hold(async {
                let pending = pending(&files, ledger.read().await?)?;
                let unknown = pending.into_iter().find(|(_, progress)| progress.started.is_some());
                let (file, progress) =
                    unknown.ok_or_else(|| failure("no statement has an unknown outcome"))?;
                ledger.record(file, progress.done + usize::from(applied), None).await
            })
            .await
    }

    /// The lease, or `None` once it is no longer needed.
    async fn wait_for_lease<'a, F>(
        &self,
        ledger: &'a Ledger<'a>,
        needless: impl Fn() -> F,
    ) -> Result<Option<Lease<'a>>>
    where
        F: Future<Output = Result<bool>>,
    {
        let (lease, deadline) = (Lease::new(ledger, self.lease)?, Deadline::after(self.wait));
        let mut looks = 0;
        while !needless().await? {
            if lease.take().await? {
                return Ok(Some(lease));
            }
            if deadline.left().is_zero() {
                return Err(crate::deadline::timed_out("another instance to finish migrating"));
            }
            tokio::time::sleep(backoff(Duration::from_millis(20), Duration::from_secs(1), looks))
                .await;
            looks = looks.saturating_add(1);
        }
        Ok(None)
    }
}

fn failure(cause: impl Display) -> Error {
    Error::new(ErrorKind::Migration, cause)
}
