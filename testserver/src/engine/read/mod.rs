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
use helenus_cql::schema::Origin;
use helenus_protocol::ServerError;

use self::cursor::Cursor;
use self::page::Page;
use self::query::{Partitions, Query};
use self::scan::Scan;
use self::tombstones::Tombstones;
use super::{Context, Database, Rows, StoredTable};
use crate::system;

type Result<T> = std::result::Result<T, ServerError>;

pub(super) fn select(
    database: &Database,
    select: &Select,
    context: &mut Context<'_>,
) -> Result<Rows> {
    let mut query = Query::bind(select, context)?;
    let cursor = context.paging_state.map(Cursor::decode).transpose()?;
    access::check(database.schema(), &query, context)?;

    let made;
    let stored = match database.table(select.table.id) {
        Some(stored) if select.table.origin == Origin::User => stored,
        stored => {
            made = with_system_rows(stored.cloned().unwrap_or_default(), database, &query, context);
            &made
        }
    };
    if select.table.origin == Origin::Virtual {
        query.list_keys(&stored.data);
    }
    let tombstones = Tombstones::new(&query, context);
    let mut scan = Scan::new(stored, &query, tombstones, context);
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

/// Adds the rows that are made on demand, if the table is the system's.
fn with_system_rows(
    mut stored: StoredTable,
    database: &Database,
    query: &Query<'_>,
    context: &Context<'_>,
) -> StoredTable {
    let keys = match &query.partitions {
        Partitions::Keys(keys) => Some(&keys[..]),
        Partitions::Tokens(..) => None,
    };
    let wanted = system::Wanted { keys, slices: &query.slices };
    system::add_rows(
        &mut stored.data,
        &query.select.table,
        wanted,
        database.schema(),
        context.coordinator,
    );
    stored
}
