//! Running many statements at once.

use std::pin::pin;

use futures_util::stream::{self, FuturesUnordered, Stream, StreamExt};

use crate::{Binds, Error, IntoQuery, Query, Result, Session};

impl Session {
    /// Runs every statement, `concurrency` at a time and in no set order, and returns how many ran.
    ///
    /// After a failure it starts no more, waits for those under way, and returns the error of the
    /// earliest that failed, with its number: every statement before that one has been applied.
    pub fn execute_all<'a, Q>(
        &self,
        statements: impl IntoIterator<Item = Q, IntoIter: Send>,
        concurrency: usize,
    ) -> impl Future<Output = Result<u64>> + Send
    where
        Q: IntoQuery<'a, Binds: Send + Sync> + Send,
    {
        self.execute_stream(stream::iter(statements), concurrency)
    }

    /// Like [`Session::execute_all`], for statements that are themselves made asynchronously.
    // `Send` is declared because the compiler cannot work it out from inside a caller's future.
    pub fn execute_stream<'a, Q>(
        &self,
        statements: impl Stream<Item = Q> + Send,
        concurrency: usize,
    ) -> impl Future<Output = Result<u64>> + Send
    where
        Q: IntoQuery<'a, Binds: Send + Sync> + Send,
    {
        self.execute_each(statements.map(Q::into_query), concurrency)
    }

    async fn execute_each<'a, B: Binds + Sync, R>(
        &self,
        statements: impl Stream<Item = Query<'a, B, R>>,
        concurrency: usize,
    ) -> Result<u64> {
        if concurrency == 0 {
            return Err(Error::usage("the concurrency must be at least 1"));
        }
        let (mut statements, mut running) = (pin!(statements), FuturesUnordered::new());
        let (mut started, mut more, mut failure) = (0, true, None::<(u64, Error)>);
        loop {
            tokio::select! {
                biased;
                next = statements.next(), if more && running.len() < concurrency => match next {
                    Some(statement) => {
                        started += 1;
                        let (number, query) = (started, statement);
                        running.push(async move { query.execute(self).await.map_err(|error| (number, error)) });
                    }
                    None => more = false,
                },
                Some(result) = running.next() => if let Err(failed) = result {
                    more = false;
                    failure = failure.into_iter().chain([failed]).min_by_key(|(number, _)| *number);
                },
                else => break,
            }
        }
        match failure {
            Some((number, error)) => {
                let may_have_applied = error.may_have_applied() || started > 1;
                Err(error
                    .during(format_args!(
                        "in statement {number} of the {started} that were started"
                    ))
                    .applied(may_have_applied))
            }
            None => Ok(started),
        }
    }
}
