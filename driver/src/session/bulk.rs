//! Running many statements at once.

use std::pin::pin;

use futures_util::stream::{self, FuturesUnordered, Stream, StreamExt};

use crate::{Error, IntoQuery, Result, Session};

impl Session {
    /// Runs every statement, `concurrency` at a time and in no set order, and returns how many ran.
    ///
    /// After a failure it starts no more, waits for those under way, and returns the error of the
    /// earliest that failed, with its number: every statement before that one has been applied.
    pub async fn execute_all<'a, Q>(
        &self,
        statements: impl IntoIterator<Item = Q>,
        concurrency: usize,
    ) -> Result<u64>
    where
        Q: IntoQuery<'a, Binds: Sync>,
    {
        self.execute_stream(stream::iter(statements), concurrency).await
    }

    /// Like [`Session::execute_all`], for statements that are themselves made asynchronously.
    pub async fn execute_stream<'a, Q>(
        &self,
        statements: impl Stream<Item = Q>,
        concurrency: usize,
    ) -> Result<u64>
    where
        Q: IntoQuery<'a, Binds: Sync>,
    {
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
                        let (number, query) = (started, statement.into_query());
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
            Some((number, error)) => Err(error
                .during(format_args!("in statement {number} of the {started} that were started"))),
            None => Ok(started),
        }
    }
}
