//! `SELECT`.

use std::borrow::Cow;
use std::marker::PhantomData;

use helenus_protocol::quote_identifier;

use super::Model;
use super::clause::{self, PartitionKey, PrimaryKey};
use super::definition::{Definition, Role};
use super::operand::Count;
use super::statement::{Steps, TableQuery, Then, Verb, start};
use super::within::Within;
use crate::bind::parts::Part;
use crate::checked::message::{refuse, same};
use crate::row::Rows;
use crate::value::Encode;
use crate::value::shape::{AsRow, Field, Fields, Record};

/// Reads the columns that `R` has fields for.
pub struct Read<R>(PhantomData<fn() -> R>);

/// Reads a partition's static columns into `R`.
pub struct ReadStatics<R>(PhantomData<fn() -> R>);

impl<R: Fields<AsRow>> Verb for Read<R> {
    fn head(table: &Definition) -> String {
        let mut names = columns(table, R::RECORD);
        if let Some(key) = row_key(table).filter(|key| R::RECORD.find(key).is_none()) {
            names.push(quote_identifier(key));
        }
        format!("SELECT {} FROM {}", names.join(", "), table.qualified())
    }
}

impl<R: Fields<AsRow>> Verb for ReadStatics<R> {
    fn head(table: &Definition) -> String {
        let names = columns(table, R::RECORD).join(", ");
        format!("SELECT DISTINCT {names} FROM {}", table.qualified())
    }
}

fn columns(table: &Definition, row: &Record) -> Vec<Cow<'static, str>> {
    let names = row.all().map(|field| field.name);
    names.filter(|name| table.record.find(name).is_some()).map(quote_identifier).collect()
}

/// The column that is null where a partition has static values and no rows, if that can happen.
/// It is always selected, after the struct's own columns if it is none of them.
const fn row_key(table: &Definition) -> Option<&'static str> {
    match table.first_clustering() {
        Some(number) if table.has_statics() => Some(table.record.field(number).name),
        _ => None,
    }
}

/// The position of the [`row_key`] among the columns selected for `row`. It stops the build unless
/// each field of `row` is a column of the table or has a default.
const fn check_selection(table: &Definition, row: &Record) -> Option<u16> {
    let (mut number, mut selected, mut found) = (0, 0, None);
    while number < row.count() {
        let Field { name, default, .. } = row.field(number);
        if matches!(row_key(table), Some(key) if same(key, name)) {
            found = Some(selected);
        }
        if table.record.find(name).is_some() {
            selected += 1;
        } else if !*default {
            let fix = "`; correct the name, or mark it `#[cql(default)]`";
            refuse(&[
                "field `",
                name,
                "` of `",
                row.rust,
                "` is no column of `",
                table.record.rust,
                fix,
            ]);
        }
        number += 1;
    }
    match (found, row_key(table)) {
        (None, Some(_)) => Some(selected),
        _ => found,
    }
}

/// Stops the build unless each column that `row` reads is one that a partition's rows share.
const fn check_shared(table: &Definition, row: &Record) {
    let mut number = 0;
    while number < row.count() {
        let name = row.field(number).name;
        if let Some(column) = table.record.find(name)
            && !matches!(table.column(column).role, Role::Partition | Role::Static)
        {
            refuse(&["`statics` cannot read `", name, "`, which is not a static column"]);
        }
        number += 1;
    }
}

/// A statement that reads `R` from rows which `Rest` can narrow down.
pub type SelectQuery<T, R, Rest, S> = TableQuery<T, Within<Read<R>, Rest>, S, Rows<R>>;

/// Reads the row with a key.
#[inline]
pub fn get<T: Model, P: Part>(key: P) -> SelectQuery<T, T, (), Then<(), PrimaryKey, P>> {
    start(Within(PhantomData)).then(key)
}

/// Reads a partition's rows.
#[inline]
pub fn partition<T: Model, Rest, P: Part>(
    key: P,
) -> SelectQuery<T, T, Rest, Then<(), PartitionKey, P>> {
    start(Within(PhantomData))
        .then(key)
        .row_key(const { check_selection(T::DEFINITION, T::RECORD) })
}

/// A statement that reads a partition's static columns into `R`.
pub type StaticsQuery<T, R, S> = TableQuery<T, ReadStatics<R>, S, Rows<R>>;

/// Reads a partition's static columns.
#[inline]
pub fn statics<T: Model, R: Fields<AsRow>, P: Part>(
    key: P,
) -> StaticsQuery<T, R, Then<(), PartitionKey, P>> {
    let _ = const { check_selection(T::DEFINITION, R::RECORD) };
    const { check_shared(T::DEFINITION, R::RECORD) };
    start(ReadStatics(PhantomData)).then(key)
}

/// The clauses of a search for the nearest vectors.
pub type Neighbours<const COLUMN: usize, A> =
    Then<Then<(), clause::Nearest<COLUMN>, (A,)>, clause::Limit, (Count,)>;

/// Reads the rows whose vectors are nearest to one.
#[inline]
pub fn nearest<T: Model, const COLUMN: usize, A: Encode>(
    vector: A,
    count: Count,
) -> SelectQuery<T, T, (), Neighbours<COLUMN, A>> {
    start(Within(PhantomData)).then((vector,)).then((count,))
}

impl<T: Model, R: Fields<AsRow>, Rest, S: Steps> SelectQuery<T, R, Rest, S> {
    /// Reads only the columns that `Smaller`, a struct that derives `Row`, has fields for.
    #[inline]
    pub fn select<Smaller: Fields<AsRow>>(self) -> SelectQuery<T, Smaller, Rest, S> {
        let row_key = const { check_selection(T::DEFINITION, Smaller::RECORD) };
        self.with_verb(|_| Within(PhantomData)).row_key(row_key)
    }

    /// Reads the rows in the opposite of their clustering order.
    #[inline]
    pub fn reversed(self) -> SelectQuery<T, R, Rest, Then<S, clause::Reversed, ()>> {
        const {
            assert!(T::DEFINITION.first_clustering().is_some(), "`reversed` needs a clustering key")
        };
        self.then(())
    }

    /// Reads at most this many rows.
    #[inline]
    pub fn limit(
        self,
        rows: impl TryInto<i32>,
    ) -> SelectQuery<T, R, Rest, Then<S, clause::Limit, (Count,)>> {
        self.then((Count::new(rows),))
    }
}
