//! Runs one file's statements, with a record before and after each.

use helenus_cql::syntax::{self, Condition, DdlKind, StatementKind};

use super::failure;
use super::file::File;
use super::ledger::{Ledger, Progress};
use crate::checksum::CHECKSUM;
use crate::session::ScriptRunner;
use crate::statement::{Kind, Statement};
use crate::{Error, ErrorKind, RawRow, Result};

/// In place of a digest, where there is nothing to describe or the server is too old to.
const UNKNOWN: &str = "";
/// In place of the digest of what does not exist.
const ABSENT: &str = "absent";

/// What can be done about a statement that may or may not have been applied.
enum Repeat {
    /// Twice is the same as once. So is an INSERT IF NOT EXISTS, which is meant to yield to a row.
    Freely,
    /// DDL fails harmlessly the second time. This DESCRIBE shows whether the first time was why.
    Checking(String),
    Never,
}

pub(super) async fn apply(ledger: &Ledger<'_>, file: &File, progress: Progress) -> Result<()> {
    let mut runner = ScriptRunner::new(ledger.db);
    let mut started = progress.started;
    for (index, statement) in file.statements.iter().enumerate() {
        let step = async {
            if index >= progress.done {
                step(ledger, &mut runner, file, index, started.take()).await
            } else if Statement::new(statement.text.into()).effects.kind == Kind::Use {
                runner.run(statement.text).await.map(drop)
            } else {
                Ok(())
            }
        };
        step.await.map_err(|error| {
            error.during(format_args!("in `{}` at {}", file.name, statement.position()))
        })?;
    }
    // A file with nothing left to run has not been marked as finished yet.
    if progress.done == file.statements.len() {
        ledger.record(file, progress.done, None).await
    } else {
        Ok(())
    }
}

/// `earlier` is set if an earlier run started the statement and did not see it end.
async fn step(
    ledger: &Ledger<'_>,
    runner: &mut ScriptRunner<'_>,
    file: &File,
    index: usize,
    earlier: Option<String>,
) -> Result<()> {
    let text = file.statements[index].text;
    let repeat = Repeat::of(text);
    match (&earlier, &repeat) {
        (Some(_), Repeat::Never) => return Err(unknown_outcome()),
        (Some(_), _) => {}
        (None, Repeat::Checking(describe)) => {
            ledger.record(file, index, Some(&digest(runner, describe).await?)).await?
        }
        (None, _) => ledger.record(file, index, Some(UNKNOWN)).await?,
    }
    let Err(error) = runner.run(text).await.and_then(|page| page.check_not_rejected()) else {
        return ledger.record(file, index + 1, None).await;
    };
    let is_refused = matches!(
        error.kind(),
        ErrorKind::Syntax | ErrorKind::Invalid | ErrorKind::AlreadyExists | ErrorKind::Usage
    );
    let is_done = match (&repeat, &earlier) {
        (Repeat::Freely, _) if error.kind() == ErrorKind::Rejected => {
            tracing::info!(file = file.name, "a migration's INSERT IF NOT EXISTS found its row");
            true
        }
        (Repeat::Checking(describe), Some(before)) if is_refused => {
            match digest(runner, describe).await? {
                now if now == UNKNOWN || before == UNKNOWN => return Err(unknown_outcome()),
                now => now != *before,
            }
        }
        _ => false,
    };
    if is_done {
        return ledger.record(file, index + 1, None).await;
    }
    // The statement may be edited once it is known not to have run.
    if !error.may_have_applied() && (earlier.is_none() || is_refused) {
        ledger.record(file, index, None).await?;
    }
    Err(error)
}

fn unknown_outcome() -> Error {
    failure(
        "an earlier run died in this statement, and its outcome is unknown; \
         check whether it took effect, and say so with `Migrator::settle`",
    )
}

impl Repeat {
    fn of(text: &str) -> Self {
        match syntax::parse(text).map(|tree| tree.kind) {
            Ok(StatementKind::Ddl(ddl)) => {
                Self::Checking(format!("DESCRIBE {}", subject(&ddl.kind)))
            }
            Ok(StatementKind::Truncate(_) | StatementKind::Use(_)) => Self::Freely,
            Ok(StatementKind::Write(write))
                if matches!(write.condition, Some(Condition::NotExists)) =>
            {
                Self::Freely
            }
            _ if Statement::new(text.into()).effects.is_idempotent => Self::Freely,
            _ => Self::Never,
        }
    }
}

fn subject(ddl: &DdlKind) -> String {
    match ddl {
        DdlKind::CreateKeyspace(name, _)
        | DdlKind::AlterKeyspace(name, _)
        | DdlKind::DropKeyspace(name) => format!("ONLY KEYSPACE {name}"),
        DdlKind::CreateType(name, _) | DdlKind::AlterType(name, _) | DdlKind::DropType(name) => {
            format!("TYPE {name}")
        }
        DdlKind::CreateTable(table) => format!("TABLE {}", table.name),
        DdlKind::AlterTable(name, _) | DdlKind::DropTable(name) => format!("TABLE {name}"),
        DdlKind::CreateIndex(index) => format!("TABLE {}", index.table),
        DdlKind::DropFunction(name, _) => format!("FUNCTION {name}"),
        DdlKind::DropIndex(name) => format!("INDEX {name}"),
        DdlKind::CreateView(view) => format!("MATERIALIZED VIEW {}", view.name),
        DdlKind::AlterView(name, _) | DdlKind::DropView(name) => {
            format!("MATERIALIZED VIEW {name}")
        }
    }
}

async fn digest(runner: &mut ScriptRunner<'_>, describe: &str) -> Result<String> {
    let page = match runner.run(describe).await {
        Err(error) if error.kind() == ErrorKind::Invalid => return Ok(ABSENT.into()),
        Err(error) if error.kind() == ErrorKind::Syntax => return Ok(UNKNOWN.into()),
        page => page?,
    };
    let mut digest = CHECKSUM.digest();
    for row in page.rows::<RawRow<'_>>()? {
        row?.cells().flatten().for_each(|cell| digest.update(cell));
    }
    Ok(format!("{:016x}", digest.finalize()))
}
