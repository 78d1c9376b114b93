//! The parts of a keyspace, in an order in which they can be created.

use std::collections::HashSet;

use helenus_protocol::{CqlType, UdtType};

use super::{Index, Keyspace, Table, print};

/// Something that one `CREATE` statement makes.
#[derive(Clone, Copy, Debug)]
pub enum Part<'a> {
    /// A keyspace, without its contents.
    Keyspace(&'a Keyspace),
    /// A user-defined type.
    Type(&'a UdtType),
    /// A table or a view.
    Table(&'a Table),
    /// An index of a table.
    Index(&'a Table, &'a Index),
}

impl<'a> Part<'a> {
    /// The name of its keyspace.
    pub fn keyspace(self) -> &'a str {
        match self {
            Self::Keyspace(keyspace) => &keyspace.name,
            Self::Type(udt) => &udt.keyspace,
            Self::Table(table) | Self::Index(table, _) => &table.keyspace,
        }
    }

    /// Its own name.
    pub fn name(self) -> &'a str {
        match self {
            Self::Keyspace(keyspace) => &keyspace.name,
            Self::Type(udt) => &udt.name,
            Self::Table(table) => &table.name,
            Self::Index(_, index) => &index.name,
        }
    }

    /// The statement that creates it. The `internals` are a table's id and the columns that it dropped.
    pub fn to_cql(self, internals: bool) -> String {
        match self {
            Self::Keyspace(keyspace) => keyspace.to_cql(),
            Self::Type(udt) => print::udt_to_cql(udt),
            Self::Table(table) => table.to_cql(internals),
            Self::Index(table, index) => index.to_cql(table),
        }
    }

    /// The parts in the order of their names, whatever their case.
    pub fn by_name(parts: impl Iterator<Item = Self>) -> Vec<Self> {
        let mut parts: Vec<_> = parts.collect();
        parts.sort_by_cached_key(|part| part.name().to_lowercase());
        parts
    }
}

impl Keyspace {
    /// The keyspace and all that is in it, each part after those that it depends on.
    pub fn parts(&self) -> Vec<Part<'_>> {
        let mut parts = vec![Part::Keyspace(self)];
        let mut listed = HashSet::new();
        self.udts().for_each(|udt| list_udt(udt, &mut listed, &mut parts));
        for table in self.base_tables() {
            if let Part::Table(table) = table {
                parts.extend(self.table_parts(table));
            }
        }
        parts
    }

    /// The tables that are no views.
    pub fn base_tables(&self) -> Vec<Part<'_>> {
        Part::by_name(
            self.tables().filter(|table| table.view.is_none()).map(|table| Part::Table(table)),
        )
    }

    /// One of the keyspace's tables, then its indexes, then its views.
    pub fn table_parts<'a>(&'a self, table: &'a Table) -> Vec<Part<'a>> {
        let indexes = Part::by_name(table.indexes.iter().map(|index| Part::Index(table, index)));
        let views = Part::by_name(
            table.views.iter().filter_map(|view| Some(Part::Table(self.table(view)?))),
        );
        [vec![Part::Table(table)], indexes, views].concat()
    }
}

fn list_udt<'a>(udt: &'a UdtType, listed: &mut HashSet<&'a str>, parts: &mut Vec<Part<'a>>) {
    if listed.insert(&udt.name) {
        udt.fields.iter().for_each(|field| list_udts_in(&field.ty, listed, parts));
        parts.push(Part::Type(udt));
    }
}

fn list_udts_in<'a>(ty: &'a CqlType, listed: &mut HashSet<&'a str>, parts: &mut Vec<Part<'a>>) {
    match ty {
        CqlType::Udt { udt, .. } => list_udt(udt, listed, parts),
        _ => ty.children().for_each(|part| list_udts_in(part, listed, parts)),
    }
}
