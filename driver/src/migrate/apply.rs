//! Runs one file's statements, with a record before and after each.

use helenus_cql::syntax::{self, Condition, DdlKind, StatementKind};

use super::failure;
use super::file::File;
use super::ledger::{Ledger, Progress};
use crate::session::ScriptRunner;
use crate::statement::{Kind, Statement};
use crate::{ErrorKind, RawRow, Result};

/// What can be done about a statement that may or may not have been applied.
enum Repeat {
    /// Twice is the same as once. A condition that fails the second time was met the first.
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
    ledger.record(file, file.statements.len(), None).await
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
    let state = match &repeat {
        Repeat::Checking(describe) => digest(runner, describe).await?,
        Repeat::Never if earlier.is_some() => {
            return Err(failure(
                "an earlier run died in a statement that is not safe to repeat, so its outcome is unknown; \
                 check whether it took effect, and say so with `Migrator::settle`",
            ));
        }
        Repeat::Freely | Repeat::Never => String::new(),
    };
    if earlier.is_none() {
        ledger.record(file, index, Some(&state)).await?;
    }
    if let Err(error) = runner.run(text).await.and_then(|page| page.check_not_rejected()) {
        let was_applied_earlier = match error.kind() {
            ErrorKind::AlreadyExists | ErrorKind::Invalid => {
                earlier.as_ref().is_some_and(|before| *before != state)
            }
            ErrorKind::Rejected => earlier.is_some(),
            _ => false,
        };
        if !was_applied_earlier {
            // The statement may be edited once it is known not to have run.
            let is_refused = matches!(
                error.kind(),
                ErrorKind::Syntax
                    | ErrorKind::Invalid
                    | ErrorKind::AlreadyExists
                    | ErrorKind::Usage
            );
            if !error.may_have_applied() && (earlier.is_none() || is_refused) {
                ledger.record(file, index, None).await?;
            }
            return Err(error);
        }
    }
    ledger.record(file, index + 1, None).await
}

impl Repeat {
    fn of(text: &str) -> Self {
        match syntax::parse(text).map(|tree| tree.kind) {
            Ok(StatementKind::Ddl(ddl)) => {
                Self::Checking(format!("DESCRIBE {}", subject(&ddl.kind)))
            }
            Ok(StatementKind::Truncate(_) | StatementKind::Use(_)) => Self::Freely,
            Ok(StatementKind::Write(write)) if write.condition == Some(Condition::NotExists) => {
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
        DdlKind::DropIndex(name) => format!("INDEX {name}"),
        DdlKind::CreateView(view) => format!("MATERIALIZED VIEW {}", view.name),
        DdlKind::AlterView(name, _) | DdlKind::DropView(name) => {
            format!("MATERIALIZED VIEW {name}")
        }
    }
}

/// Empty for what does not exist, and on servers too old to describe it.
async fn digest(runner: &mut ScriptRunner<'_>, describe: &str) -> Result<String> {
    let page = match runner.run(describe).await {
        Err(error) if matches!(error.kind(), ErrorKind::Invalid | ErrorKind::Syntax) => {
            return Ok(String::new());
        }
        page => page?,
    };
    let mut digest = md5::Context::new();
    for row in page.rows::<RawRow<'_>>()? {
        row?.cells().flatten().for_each(|cell| digest.consume(cell));
    }
    Ok(format!("{:x}", digest.finalize()))
}
