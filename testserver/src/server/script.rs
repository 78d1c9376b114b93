//! Runs the scripts that a server starts with.

use std::path::PathBuf;
use std::sync::Arc;

use helenus_cql::syntax;
use helenus_protocol::Consistency;

use super::KEYSPACE;
use crate::Error;
use crate::engine::{Failure, Outcome};
use crate::state::State;
use crate::statement::Statement;

#[derive(Clone)]
pub(super) enum Script {
    Text(String),
    File(PathBuf),
}

impl Script {
    pub(super) fn run(self, state: &mut State) -> Result<(), Error> {
        let (name, text) = match self {
            Self::Text(text) => ("schema".to_owned(), text),
            Self::File(path) => {
                let name = path.display().to_string();
                let text = std::fs::read_to_string(path)
                    .map_err(Error::cannot(format_args!("read {name}")))?;
                (name, text)
            }
        };
        let mut keyspace = Arc::from(KEYSPACE);
        for statement in syntax::split(&text) {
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
