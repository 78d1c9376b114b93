//! Running several statements from one text.

use helenus_cql::syntax;

use crate::connection::Owned;
use crate::deadline::Deadline;
use crate::query::RawPage;
use crate::request::{self, Verb};
use crate::statement::Kind;
use crate::{Error, Result, Session, query};

impl Session {
    /// Runs the statements of a script in order, and stops at the first that fails or whose
    /// condition is not met. The error gives its line.
    ///
    /// Comments, any line ends and a byte-order mark are fine, and the last semicolon may be missing.
    /// A `USE` holds for the rest of the script, and leaves the session as it was.
    pub async fn execute_script(&self, script: &str) -> Result<()> {
        let mut runner = ScriptRunner::new(self);
        for (index, statement) in syntax::split(script).enumerate() {
            let outcome =
                runner.run(statement.text).await.and_then(|page| page.check_not_rejected());
            outcome.map_err(|error| {
                let may_have_applied = error.may_have_applied() || index > 0;
                error
                    .applied(may_have_applied)
                    .during(format_args!("in the script's statement at {}", statement.position()))
            })?;
        }
        Ok(())
    }
}

/// Runs statements of any kind, one after another.
pub(crate) struct ScriptRunner<'a> {
    db: &'a Session,
    /// From the first USE on, statements need a connection that no pool shares.
    own: Option<Owned>,
}

impl<'a> ScriptRunner<'a> {
    pub(crate) fn new(db: &'a Session) -> Self {
        Self { db, own: None }
    }

    pub(crate) async fn run(&mut self, text: &str) -> Result<RawPage> {
        let cluster = self.db.cluster();
        let statement = cluster.statements.get(text);
        if statement.effects.has_markers {
            return Err(Error::usage("a script has no values for bind markers"));
        }
        if statement.effects.kind == Kind::Use && self.own.is_none() {
            let _admitted = cluster.admission.enter()?;
            let (node, _) = cluster.any_node(Deadline::after(cluster.config.timeout)).await?;
            self.own = Some(cluster.connect(&node, None).await?);
        }
        let mut statement = query(text, ());
        if let Some(own) = &self.own {
            statement.options.rare().connection = Some((**own).clone());
        }
        request::run(cluster, &statement.job(Verb::Script)).await
    }
}
