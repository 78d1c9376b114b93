//! The table `helenus_migrations`, which users store: every later release must read format 1.
//!
//! It has one partition, whose key is the format. The lease is a static column of that partition,
//! so every record can be made on the condition that its writer still holds the lease.

use uuid::Uuid;

use super::failure;
use super::file::File;
use crate::checksum::CHECKSUM;
use crate::{Binds, Consistency, Error, ErrorKind, Query, Result, Session, query};

const COLUMNS: &str = "format int, owner uuid STATIC, number bigint, name text, checksum text, \
    done int, started text, finished boolean, updated timestamp, PRIMARY KEY (format, number)";

/// Instances that start together make each other's conditions time out.
const MOST_ATTEMPTS: u32 = 10;

/// How far one file has come.
#[derive(Default)]
pub(super) struct Progress {
    pub(super) name: String,
    pub(super) checksum: String,
    /// The statements known to have been applied.
    pub(super) done: usize,
    /// Set while the next one may or may not have been: the digest of what it changes, from before.
    pub(super) started: Option<String>,
    pub(super) finished: bool,
}

pub(super) struct Ledger<'a> {
    pub(super) db: &'a Session,
    /// This run's name, as the owner of the lease.
    pub(super) run: Uuid,
}

impl<'a> Ledger<'a> {
    pub(super) async fn open(db: &'a Session) -> Result<Self> {
        let keyspace = db.keyspace().ok_or_else(|| {
            Error::usage("migrations need a session with a keyspace; name one in the URL")
        })?;
        let exists = "SELECT id FROM system_schema.tables WHERE keyspace_name = ? AND table_name = 'helenus_migrations'";
        if query(exists, (keyspace,))
            .consistency(Consistency::LocalOne)
            .optional::<(Uuid,)>(db)
            .await?
            .is_none()
        {
            // Two nodes that create a table at once would each give it an id, and never agree.
            let half = |name: &str| CHECKSUM.checksum(name.as_bytes());
            let id = Uuid::from_u64_pair(half(keyspace), half("helenus_migrations"));
            let create = format!(
                "CREATE TABLE IF NOT EXISTS helenus_migrations ({COLUMNS}) WITH id = '{id}'"
            );
            query(create, ()).idempotent(true).execute(db).await?;
        }
        db.await_schema_agreement().await?;
        Ok(Self { db, run: Uuid::new_v4() })
    }

    /// The files by their numbers, in order.
    pub(super) async fn read(&self) -> Result<Vec<(i64, Progress)>> {
        type Row = (
            Option<i64>,
            Option<String>,
            Option<String>,
            Option<i32>,
            Option<String>,
            Option<bool>,
        );
        let select = query(
            "SELECT number, name, checksum, done, started, finished FROM helenus_migrations WHERE format = 1",
            (),
        );
        let rows =
            persist(|| select.clone().consistency(Consistency::Serial).all::<Row>(self.db)).await?;
        let progress = |(number, name, checksum, done, started, finished): Row| {
            let done = done?.try_into().ok()?;
            Some((
                number?,
                Progress { name: name?, checksum: checksum?, done, started, finished: finished? },
            ))
        };
        // The lease alone makes a row with no number.
        let rows = rows.into_iter().filter(|row| row.0.is_some()).map(progress);
        rows.collect::<Option<_>>()
            .ok_or_else(|| failure("a row of helenus_migrations is incomplete; was it edited?"))
    }

    pub(super) async fn record(
        &self,
        file: &File,
        done: usize,
        started: Option<&str>,
    ) -> Result<()> {
        let update = "UPDATE helenus_migrations SET name = ?, checksum = ?, done = ?, started = ?, finished = ?, \
            updated = toTimestamp(now()) WHERE format = 1 AND number = ? IF owner = ?";
        let (checksum, finished) =
            (file.checksum(done, started.is_some()), done == file.statements.len());
        let done = i32::try_from(done).unwrap_or(i32::MAX);
        let binds = (file.name, checksum, done, started, finished, file.number, self.run);
        if self.write(query(update, binds)).await? { Ok(()) } else { Err(lease_lost()) }
    }

    /// Runs a conditional write that is safe to repeat, and says whether it was applied.
    pub(super) async fn write<B: Binds + Clone + Sync>(&self, write: Query<'_, B>) -> Result<bool> {
        let write = write
            .consistency(Consistency::Quorum)
            .serial_consistency(Consistency::Serial)
            .idempotent(true);
        Ok(persist(|| write.clone().lwt(self.db)).await?.is_applied())
    }
}

async fn persist<T, F: Future<Output = Result<T>>>(attempt: impl Fn() -> F) -> Result<T> {
    for _ in 1..MOST_ATTEMPTS {
        match attempt().await {
            Err(error) if error.kind() == ErrorKind::Timeout && error.server_error().is_some() => {}
            result => return result,
        }
    }
    attempt().await
}

pub(super) fn lease_lost() -> Error {
    failure("this instance lost its lease on the migrations, so it has stopped; run it again")
}
