//! Runs a `SELECT`.
//!
//! The plan is bound to the request's values as a [`Query`]. A [`Scan`] walks the rows that it chooses and hands each
//! to a [`Page`], which applies the grouping and the limits and writes what is selected to an [`Output`](output::Output).

mod access;
mod cursor;
mod found;
mod nearest;
mod output;
mod page;
mod query;
mod scan;
mod tombstones;

use helenus_cql::analyse::select::{Ordering, Select};

use helenus_protocol::ServerError;

use self::cursor::Cursor;

use self::page::Page;
use self::query::Query;
use self::scan::Scan;
use self::tombstones::Tombstones;
use super::{Context, Database, Rows, StoredTable};

type Result<T> = std::result::Result<T, ServerError>;

pub(super) fn select(
    database: &Database,
    select: &Select,
    context: &mut Context<'_>,
) -> Result<Rows> {
    let query = Query::bind(select, context)?;
    let cursor = context.paging_state.map(Cursor::decode).transpose()?;
    access::check(database.schema(), &query, context)?;

    let made;
    let stored = match database.table(select.table.id) {
        Some(stored) => stored,
        None => {
            made = StoredTable::default();
            &made
        }
    };
    let tombstones = Tombstones::new(&query, context);
    let mut scan = Scan::new(stored, &query, tombstones, context.now_seconds);
    let rows = match &select.ordering {
        Ordering::Nearest(ranking) => nearest::search(ranking, &query, &mut scan, context),
        Ordering::Stored { .. } | Ordering::Merged { .. } => {
            let mut page = Page::new(&query, cursor.as_ref(), context);
            scan.run(cursor.as_ref(), |found| page.take(found)).and_then(|()| page.finish())
        }
    };
    scan.into_tombstones().report(&query, context);
    rows
}
