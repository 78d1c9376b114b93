//! Runs the scripts that a server starts with.

use std::path::PathBuf;
use std::sync::Arc;

use helenus_cql::syntax::{self, DdlKind, StatementKind};
use helenus_protocol::Consistency;

use crate::Error;
use crate::engine::{Failure, Outcome};
use crate::state::State;
use crate::statement::Statement;

#[derive(Clone)]
pub(super) enum Script {
    Text(String),
    File(PathBuf),
}

/// A script's text, with the name that errors give it.
pub(super) struct Source {
    name: String,
    text: String,
}

impl Script {
    pub(super) fn load(self) -> Result<Source, Error> {
        Ok(match self {
            Self::Text(text) => Source { name: "schema".to_owned(), text },
            Self::File(path) => {
                let name = path.display().to_string();
                let text = std::fs::read_to_string(path)
                    .map_err(Error::cannot(format_args!("read {name}")))?;
                Source { name, text }
            }
        })
    }
}

impl Source {
    pub(super) fn creates(&self, keyspace: &str) -> bool {
        let mut statements = syntax::split(&self.text).flat_map(|it| syntax::parse(it.text));
        statements.any(|statement| {
            matches!(&statement.kind, StatementKind::Ddl(ddl)
                if matches!(&ddl.kind, DdlKind::CreateKeyspace(name, _) if name.text == keyspace))
        })
    }

    pub(super) fn run(&self, state: &mut State, keyspace: &str) -> Result<(), Error> {
        let (Self { name, text }, mut keyspace) = (self, Arc::from(keyspace));
        for statement in syntax::split(text) {
            let (place, message) = match run_statement(state, statement.text, &mut keyspace) {
                Ok(()) => continue,
                Err(Failure::Refused(refusal)) => (statement.locate(&refusal), refusal.message),
                Err(Failure::Error(error)) => (statement.position(), error.message),
            };
            return Err(Error::new(format!("{name}:{}:{}: {message}", place.line, place.column)));
        }
        Ok(())
    }
}

fn run_statement(state: &mut State, text: &str, keyspace: &mut Arc<str>) -> Result<(), Failure> {
    let statement = Statement::new(text, state.database.schema(), Some(Arc::clone(keyspace)))?;
    if let Outcome::Keyspace(name) = state.run_own(&statement.plan, 0, Consistency::One)? {
        *keyspace = name;
    }
    Ok(())
}
