//! The verb for reading a page now and the next one in another request.

use std::sync::OnceLock;

use super::Query;
use super::cursor::{Cursor, Origin};
use crate::request::{self, Job};
use crate::row::{Columns, HasRows, Yields};
use crate::{Binds, OwnedRow, Result, Session};

/// Some rows, and the way to those that follow.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Page<T> {
    /// As many rows as were asked for, unless the read has ended.
    pub rows: Vec<T>,
    /// Where to go on. The page that it leads to may turn out to be empty.
    pub next: Option<Cursor>,
}

impl<B: Binds + Sync, R: HasRows> Query<'_, B, R> {
    /// The `size` rows at the start, or after `cursor`.
    ///
    /// A size of 0, or a cursor from another statement or other values, is a
    /// [`BadPage`](crate::ErrorKind::BadPage) error, and the statement is not run.
    pub async fn page<T: OwnedRow>(
        self,
        db: &Session,
        size: u32,
        cursor: Option<Cursor>,
    ) -> Result<Page<T>>
    where
        R: Yields<T>,
    {
        let config = &db.cluster().config;
        let statement = Origin::of_statement(config.keyspace.as_deref(), &self.text);
        cursor.iter().try_for_each(|cursor| cursor.check_statement(statement))?;
        let values = OnceLock::new();
        let inspect = |markers: &Columns, encoded: &[u8]| {
            let digest = *values.get_or_init(|| Origin::of_values(markers, encoded));
            cursor.iter().try_for_each(|cursor| cursor.check_values(digest))
        };

        let (mut rows, mut state) =
            (Vec::new(), cursor.as_ref().map(|cursor| Box::from(cursor.paging_state())));
        let (mut wanted, most) = (size, self.options.page_size.unwrap_or(config.page_size));
        loop {
            let job = Job {
                page_size: Some(wanted.min(most)),
                inspect: Some(&inspect),
                ..self.read_from(state.as_deref())
            };
            let mut page = request::run(db.cluster(), &job).await?;
            page.read_into(&mut rows)?;
            wanted = wanted.saturating_sub(page.len().try_into().unwrap_or(u32::MAX));
            state = page.take_paging_state();
            if wanted == 0 || state.is_none() {
                let origin =
                    Origin { statement, values: values.get().copied().unwrap_or_default() };
                return Ok(Page { rows, next: state.map(|state| Cursor::new(origin, state)) });
            }
        }
    }
}

impl<T: serde::Serialize> serde::Serialize for Page<T> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        use serde::ser::SerializeStruct;
        let mut page = serializer.serialize_struct("Page", 2)?;
        page.serialize_field("rows", &self.rows)?;
        page.serialize_field("next", &self.next)?;
        page.end()
    }
}
