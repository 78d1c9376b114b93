use std::borrow::Cow;
use std::sync::Arc;

use crate::wire::{Reader, Result, Write};
use crate::{CqlType, Version};

/// A result column or a bind marker.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ColumnSpec {
    /// The keyspace of its table.
    pub keyspace: Arc<str>,
    /// Its table. The markers of a batch may belong to several.
    pub table: Arc<str>,
    /// Its name.
    pub name: Arc<str>,
    /// Its type.
    pub ty: CqlType,
}

/// Column specifications as they are on the wire.
///
/// A server encodes them once per statement, and a client compares them with those it knows
/// without parsing them again.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ColumnBlock<'a> {
    count: usize,
    /// Whether the table is named once, in front.
    pub(super) one_table: bool,
    pub(super) bytes: Cow<'a, [u8]>,
}

impl<'a> ColumnBlock<'a> {
    /// Encodes `columns`.
    #[inline]
    pub fn new(columns: &[ColumnSpec], version: Version) -> Self {
        let one_table = columns.first().is_some_and(|first| {
            columns
                .iter()
                .all(|other| (&other.keyspace, &other.table) == (&first.keyspace, &first.table))
        });
        let mut out = Vec::new();
        for (index, column) in columns.iter().enumerate() {
            if index == 0 || !one_table {
                out.string(&column.keyspace);
                out.string(&column.table);
            }
            out.string(&column.name);
            column.ty.encode(version, &mut out);
        }
        Self { count: columns.len(), one_table, bytes: out.into() }
    }

    pub(super) fn decode(reader: &mut Reader<'a>, count: usize, one_table: bool) -> Result<Self> {
        let start = *reader;
        let skip_names = |reader: &mut Reader<'_>, names| {
            (0..names).try_for_each(|_| reader.short_bytes().map(drop))
        };
        skip_names(reader, if one_table { 2 } else { 0 })?;
        for _ in 0..count {
            skip_names(reader, if one_table { 1 } else { 3 })?;
            CqlType::skip(reader)?;
        }
        Ok(Self { count, one_table, bytes: reader.since(start).into() })
    }

    /// The number of columns.
    #[inline]
    pub fn count(&self) -> usize {
        self.count
    }

    /// The descriptions as they travel.
    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Parses the columns.
    pub fn specs(&self) -> Result<Vec<ColumnSpec>> {
        let mut reader = Reader::new(&self.bytes);
        let mut specs: Vec<ColumnSpec> = Vec::with_capacity(self.count);
        for _ in 0..self.count {
            let (keyspace, table) = match specs.first().filter(|_| self.one_table) {
                Some(first) => (first.keyspace.clone(), first.table.clone()),
                None => (reader.string()?.into(), reader.string()?.into()),
            };
            let (name, ty) = (reader.string()?.into(), CqlType::decode(&mut reader, 0)?);
            specs.push(ColumnSpec { keyspace, table, name, ty });
        }
        Ok(specs)
    }

    /// The same columns, without a copy.
    #[inline]
    pub fn borrowed(&self) -> ColumnBlock<'_> {
        ColumnBlock { bytes: Cow::Borrowed(&self.bytes), ..*self }
    }

    /// The same columns, free of the message.
    pub fn into_owned(self) -> ColumnBlock<'static> {
        ColumnBlock {
            count: self.count,
            one_table: self.one_table,
            bytes: self.bytes.into_owned().into(),
        }
    }
}
