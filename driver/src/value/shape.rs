//! Rust types described as constants, for checks at compile time and at run time.

use super::kind::Native;
use super::{CqlType, ValueError, Written};
use crate::checked::message::same;

/// A [`Kind`](super::kind::Kind) as a value.
#[derive(Debug)]
pub enum Shape {
    /// Whatever the column is.
    Any,
    /// A type without parts.
    Native(Native),
    /// A sequence of any length.
    List(&'static Shape),
    /// A set.
    Set(&'static Shape),
    /// A sequence of this many elements.
    Vector(&'static Shape, usize),
    /// A map's keys and values.
    Map(&'static Shape, &'static Shape),
    /// A tuple's elements.
    Tuple(&'static [&'static Shape]),
    /// A user-defined type.
    Udt(&'static Record),
    /// A user-defined type as the schema has it.
    UdtColumn(&'static [Column]),
}

/// A column or a field of a UDT as the schema has it: its name, its CQL type, a Rust type to
/// suggest, and its shape.
#[derive(Debug)]
pub struct Column(pub &'static str, pub &'static str, pub &'static str, pub &'static Shape);

/// A struct whose fields match by name.
#[derive(Debug)]
pub struct Record {
    /// Its name in the database.
    pub name: &'static str,
    /// Its name in Rust.
    pub rust: &'static str,
    /// Whether it may be written to a UDT that has more fields.
    pub partial: bool,
    /// Whether it has a primary key.
    pub is_table: bool,
    /// Its own fields.
    pub fields: &'static [Field],
    /// The structs whose fields count as its own, and are numbered after them.
    pub flattened: &'static [&'static Record],
}

/// A field of a [`Record`], or an element of a tuple that is a row.
#[derive(Clone, Copy, Debug)]
pub struct Field {
    /// Its name in the database.
    pub name: &'static str,
    /// What it holds.
    pub shape: &'static Shape,
    /// The name of its Rust type.
    pub rust: fn() -> &'static str,
    /// Whether it has a value when the database has none.
    pub default: bool,
    /// Whether generated DDL freezes it.
    pub frozen: bool,
}

impl Record {
    /// The number of fields, flattened ones included.
    pub(crate) const fn count(&self) -> usize {
        let (mut count, mut index) = (self.fields.len(), 0);
        while index < self.flattened.len() {
            count += self.flattened[index].count();
            index += 1;
        }
        count
    }

    /// The field with a number below [`count`](Self::count).
    pub(crate) const fn field(&self, mut number: usize) -> &'static Field {
        if number < self.fields.len() {
            return &self.fields[number];
        }
        number -= self.fields.len();
        let mut index = 0;
        while number >= self.flattened[index].count() {
            number -= self.flattened[index].count();
            index += 1;
        }
        self.flattened[index].field(number)
    }

    /// The number of the first field called `name`.
    pub(crate) const fn find(&self, name: &str) -> Option<usize> {
        let mut number = 0;
        while number < self.count() {
            if same(self.field(number).name, name) {
                return Some(number);
            }
            number += 1;
        }
        None
    }

    /// All fields, in the order of their numbers.
    pub(crate) fn all(&self) -> impl Iterator<Item = &'static Field> + Clone {
        (0..self.count()).map(|number| self.field(number))
    }

    /// The number of the field called `name`, which is often `guess`.
    #[inline]
    pub(crate) fn position(&self, name: &str, guess: usize) -> Option<usize> {
        match self.fields.get(guess) {
            Some(field) if field.name == name => Some(guess),
            _ => self.find(name),
        }
    }
}

/// The role of a struct that derives `Row`.
pub enum AsRow {}

/// The role of a struct that derives `Udt`.
pub enum AsUdt {}

/// A struct that is described by a [`Record`].
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be flattened here",
    note = "a flattened field derives `Row` inside a row, and `Udt` inside a UDT"
)]
pub trait Fields<Role> {
    /// The description.
    const RECORD: &'static Record;
}

/// A struct whose fields can all be written.
pub trait WriteFields<Role>: Fields<Role> {
    /// Encodes the field that has this number in the [`Record`].
    fn write_field(
        &self,
        number: usize,
        ty: &CqlType,
        out: &mut Vec<u8>,
    ) -> Result<Written, ValueError>;
}

/// Counts a field's number from the end of `T`'s fields, or gives `None` if it is among them.
#[inline]
pub fn skip_fields<Role, T: Fields<Role>>(number: usize) -> Option<usize> {
    number.checked_sub(const { T::RECORD.count() })
}
