//! Reading a whole table, several token ranges at a time.

use std::sync::{Arc, Mutex};
use std::task::{Poll, ready};

use futures_util::future::BoxFuture;
use futures_util::stream::{self, Stream, TryStreamExt};
use helenus_cql::syntax::{self, Select, StatementKind, Term, TermKind};
use helenus_protocol::{Token, quote_identifier};
use tokio::sync::mpsc;
use tokio::task::JoinSet;

use crate::query::{Pages, Query, RawPage};
use crate::row::Yields;
use crate::sync::{lock, read};
use crate::{Error, ErrorKind, OwnedRow, Result, RowStream, Session, query};

impl<'a, R: 'a> Query<'a, (), R> {
    /// Reads a whole table, `concurrency` token ranges at a time, each from one of its replicas.
    ///
    /// The statement is a `SELECT .. FROM table` with nothing after the table. A partition's rows
    /// come in their order, but mixed with those of other partitions.
    pub fn scan<T: OwnedRow>(self, db: &Session, concurrency: usize) -> RowStream<'a, T>
    where
        R: Yields<T>,
    {
        let (db, Query { text, options, .. }) = (db.clone(), self);
        let pages = async move {
            if concurrency == 0 {
                return Err(Error::usage("the concurrency must be at least 1"));
            }
            let range = Query::new(ranged(&db, &text).await?.into(), (0, 0), options);
            Ok(read_in_tasks(&db, &range, ranges(&db, concurrency)?, concurrency))
        };
        RowStream::new(Pages::new(stream::once(pages).try_flatten()))
    }
}

/// Each reader is a task, so that no request's deadline runs out while the consumer is busy. They
/// end when the stream is dropped.
#[inline]
fn read_in_tasks(
    db: &Session,
    range: &Query<'static, (i64, i64)>,
    ranges: Vec<(i64, i64)>,
    concurrency: usize,
) -> impl Stream<Item = Result<RawPage>> + use<> {
    let (mut readers, (sender, mut receiver)) = (JoinSet::new(), mpsc::channel(1));
    let (count, ranges) = (concurrency.min(ranges.len()), Arc::new(Mutex::new(ranges)));
    for _ in 0..count {
        let (db, mut range, ranges, sender) =
            (db.clone(), range.clone(), ranges.clone(), sender.clone());
        readers.spawn::<BoxFuture<()>>(Box::pin(async move {
            while let Some((start, end)) = { lock(&ranges).pop() } {
                (range.binds, range.options.rare().token) = ((start, end), Some(Token(end)));
                let mut pages = range.clone().pages(&db);
                while let Some(page) = pages.next().await {
                    // Only a dropped stream refuses it, and that aborts this task.
                    let _ = sender.send(page).await;
                }
            }
        }));
    }
    stream::poll_fn(move |cx| {
        if let Some(page) = ready!(receiver.poll_recv(cx)) {
            return Poll::Ready(Some(page));
        }
        // A reader that died must not look like one that finished.
        while let Some(ended) = ready!(readers.poll_join_next(cx)) {
            if let Err(error) = ended {
                return Poll::Ready(Some(Err(Error::new(
                    ErrorKind::Closed,
                    format_args!("the scan was cut off: {error}"),
                ))));
            }
        }
        Poll::Ready(None)
    })
}

/// The statement with markers for the ends of a range.
async fn ranged(db: &Session, text: &str) -> Result<String> {
    let tree = syntax::parse(text)
        .map_err(|refusal| Error::new(ErrorKind::Syntax, refusal.render(text)))?;
    let select = match &tree.kind {
        StatementKind::Select(select) if reads_every_row(select) => select,
        _ => {
            return Err(Error::usage(
                "`scan` takes a SELECT with no aggregate and nothing after its table",
            ));
        }
    };
    let keyspace = select.table.keyspace.as_ref().map(|name| &*name.text).or(db.keyspace());
    let keyspace = keyspace
        .ok_or_else(|| Error::usage("the session has no keyspace; name one with the table"))?;
    let columns = "SELECT kind, position, column_name FROM system_schema.columns WHERE keyspace_name = ? AND table_name = ?";
    let mut columns = query(columns, (keyspace, &select.table.name.text))
        .all::<(String, i32, String)>(db)
        .await?;
    columns.retain(|(kind, ..)| kind == "partition_key");
    columns.sort();
    if columns.is_empty() {
        return Err(Error::new(
            ErrorKind::Invalid,
            format_args!("there is no table {}", select.table),
        ));
    }
    let key =
        columns.iter().map(|(.., name)| quote_identifier(name)).collect::<Vec<_>>().join(", ");
    Ok(format!("{} WHERE token({key}) > ? AND token({key}) <= ?", &text[..select.table.span().end]))
}

#[inline]
fn reads_every_row(select: &Select) -> bool {
    select.relations.is_empty()
        && select.group_by.is_empty()
        && select.order_by.is_empty()
        && select.limit.is_none()
        && select.per_partition_limit.is_none()
        && !select.selectors.iter().any(|selector| aggregates(&selector.term))
}

/// An aggregate would give a row for each range, where one for the table was meant.
#[inline]
fn aggregates(term: &Term) -> bool {
    match &term.kind {
        TermKind::CountRows => true,
        TermKind::Call(function, arguments) => {
            matches!(&*function.name.text, "count" | "min" | "max" | "sum" | "avg")
                || arguments.iter().any(aggregates)
        }
        TermKind::List(terms) | TermKind::Set(terms) | TermKind::Tuple(terms) => {
            terms.iter().any(aggregates)
        }
        TermKind::Cast(inner, ..) | TermKind::Hint(_, inner) | TermKind::Negate(inner) => {
            aggregates(inner)
        }
        TermKind::Arithmetic(left, _, right) => aggregates(left) || aggregates(right),
        _ => false,
    }
}

/// The ring's ranges, each without its start, cut further until there are `at_least` of them.
#[inline]
fn ranges(db: &Session, at_least: usize) -> Result<Vec<(i64, i64)>> {
    const MOST_PIECES: usize = 1024;
    let tokens: Vec<_> =
        read(&db.cluster().topology).ring.tokens().iter().map(|token| token.0).collect();
    if tokens.is_empty() {
        return Err(Error::usage("`scan` needs a cluster that uses Murmur3Partitioner"));
    }
    let pieces = at_least.div_ceil(tokens.len()).min(MOST_PIECES) as u64;
    let ends = [&[i64::MIN], &tokens[..], &[i64::MAX]].concat();
    let cuts = ends.windows(2).flat_map(|range| {
        let step = range[1].abs_diff(range[0]) / pieces;
        (0..pieces).map(move |piece| range[0].saturating_add_unsigned(step * piece))
    });
    let mut cuts: Vec<_> = cuts.chain([i64::MAX]).collect();
    cuts.dedup();
    Ok(cuts.windows(2).map(|range| (range[0], range[1])).collect())
}
