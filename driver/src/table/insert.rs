//! `INSERT`.

use std::time::Duration;

use super::Model;
use super::clause::{NotExists, Ttl};
use super::definition::{Definition, Role};
use super::operand::Seconds;
use super::statement::{Steps, TableQuery, Then, Verb, start};
use crate::bind::{self, parts::Markers};
use crate::row::NoRows;
use crate::value::shape::{AsRow, Field, WriteFields};
use crate::value::{CqlType, ValueError, Written, cell};

/// Writes a whole row.
pub struct Insert<'r, T> {
    row: &'r T,
    skip_nulls: bool,
}

/// The statement that writes a row, with the clauses `S`.
pub type InsertQuery<'r, T, S = ()> = TableQuery<T, Insert<'r, T>, S, NoRows>;

/// Starts the statement that writes `row`.
#[inline]
pub fn insert<T: Model + WriteFields<AsRow>>(row: &T) -> InsertQuery<'_, T> {
    start(Insert { row, skip_nulls: false })
}

impl<'r, T: Model + WriteFields<AsRow>, S: Steps> InsertQuery<'r, T, S> {
    /// Lets the row expire. The time rounds up to whole seconds.
    #[inline]
    pub fn ttl(self, time: Duration) -> InsertQuery<'r, T, Then<S, Ttl, (Seconds,)>> {
        self.then((Seconds(time),))
    }

    /// Writes the row only if it does not exist. Run the statement with `lwt`.
    #[inline]
    pub fn if_not_exists(self) -> InsertQuery<'r, T, Then<S, NotExists, ()>> {
        self.then(())
    }

    /// Leaves the columns of `None`s and empty collections as they are, and so writes no
    /// tombstones for them.
    #[inline]
    pub fn skip_nulls(self) -> Self {
        self.with_verb(|insert| Insert { skip_nulls: true, ..insert })
    }
}

impl<T> Clone for Insert<'_, T> {
    fn clone(&self) -> Self {
        Self { ..*self }
    }
}

impl<T: Model + WriteFields<AsRow>> Verb for Insert<'_, T> {
    fn head(table: &Definition) -> String {
        let names = table.names(|_| true);
        let (table, markers) = (table.qualified(), vec!["?"; names.len()]);
        format!("INSERT INTO {table} ({}) VALUES ({})", names.join(", "), markers.join(", "))
    }

    fn fields(fields: &mut Vec<Field>) {
        fields.extend(T::DEFINITION.record.all());
    }

    #[inline]
    fn put(&self, markers: &mut Markers<'_>, out: &mut Vec<u8>) -> Result<(), ValueError> {
        for (number, marker) in (0..const { T::DEFINITION.record.count() }).zip(markers) {
            let field = || T::DEFINITION.record.field(number);
            // A null in a static column would erase the value that the whole partition shares.
            let skips = match T::DEFINITION.column(number).role {
                Role::Static => true,
                Role::Regular => self.skip_nulls,
                _ => false,
            };
            let encode = |out: &mut Vec<u8>| {
                let start = out.len();
                let written = self.row.write_field(number, &marker.ty, out)?;
                let skipped = skips && is_absent(&marker.ty, written, &out[start..]);
                Ok(if skipped { Written::Unset } else { written })
            };
            cell::put(out, encode).map_err(|error| bind::blame(error, marker, (field().rust)()))?;
        }
        Ok(())
    }
}

/// A null, or the empty collection that a null reads as.
fn is_absent(ty: &CqlType, written: Written, bytes: &[u8]) -> bool {
    written == Written::Null || ty.is_collection() && bytes == [0; 4]
}
