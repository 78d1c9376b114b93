//! Reading a whole table, several token ranges at a time.

use futures_util::stream::{self, StreamExt, TryStreamExt};
use helenus_cql::syntax::{self, Select, StatementKind, Term, TermKind};
use helenus_protocol::{Token, quote_identifier};

use crate::query::{Pages, Query};
use crate::row::{AnyRow, Yields};
use crate::sync::read;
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
            let text = ranged(&db, &text).await?;
            let ranges = stream::iter(ranges(&db, concurrency)?).map(move |(start, end)| {
                let mut range =
                    Query::<_, AnyRow>::new(text.clone().into(), (start, end), options.clone());
                range.options.rare().token = Some(Token(end));
                range.pages(&db)
            });
            Ok(ranges.flatten_unordered(concurrency))
        };
        RowStream::new(Pages::new(stream::once(pages).try_flatten()))
    }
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

fn reads_every_row(select: &Select) -> bool {
    select.relations.is_empty()
        && select.group_by.is_empty()
        && select.order_by.is_empty()
        && select.limit.is_none()
        && select.per_partition_limit.is_none()
        && !select.selectors.iter().any(|selector| aggregates(&selector.term))
}

/// An aggregate would give a row for each range, where one for the table was meant.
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
