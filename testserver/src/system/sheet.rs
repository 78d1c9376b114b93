//! Writing the rows of a system table by column name.

use std::collections::BTreeSet;
use std::net::IpAddr;
use std::sync::Arc;

use helenus_cql::schema::{Settings, Table};
use helenus_protocol::value::{write_elements, write_entries};
use uuid::Uuid;

use super::Wanted;
use crate::storage::{
    Blob, Cell, ColumnData, Partition, PartitionKey, Row, TableData, clustering_key,
};

/// Earlier than any write of a client's, which therefore wins, as it does in Cassandra.
const WRITE_TIME: i64 = 0;

/// A system table that is being filled.
pub(super) struct Sheet<'a> {
    pub(super) table: &'a Table,
    wanted: Wanted<'a>,
    data: &'a mut TableData,
}

/// Values by column name.
pub(super) type Cells<'a> = [(&'a str, &'a dyn Datum)];

impl<'a> Sheet<'a> {
    pub(super) fn new(table: &'a Table, wanted: Wanted<'a>, data: &'a mut TableData) -> Self {
        Self { table, wanted, data }
    }

    /// Whether the read may want the partition whose key is this one text.
    pub(super) fn wants_partition(&self, name: &str) -> bool {
        self.wanted.keys.is_none_or(|keys| keys.iter().any(|key| *key.bytes == *name.as_bytes()))
    }

    /// The texts that the read names for the first clustering column, unless it may want any.
    pub(super) fn wanted_names(&self) -> Option<BTreeSet<&'a str>> {
        let names = self.wanted.slices.iter().map(|slice| {
            let name = slice.start.prefix.first()?;
            str::from_utf8(name)
                .ok()
                .filter(|_| slice.end.as_ref().and_then(|end| end.prefix.first()) == Some(name))
        });
        names.collect()
    }

    /// Adds a row. Values for columns that the table lacks are left out, so that related tables can share one list.
    pub(super) fn add(&mut self, groups: &[&Cells<'_>]) {
        let mut key = vec![Blob::EMPTY; self.table.primary_key().len()];
        let mut cells = Vec::new();
        for (name, datum) in groups.iter().copied().flatten() {
            let Some((column, bytes)) =
                self.table.column(name).and_then(|column| Some((column, datum.bytes()?)))
            else {
                continue;
            };
            match self.table.primary_key().iter().position(|part| part.id == column.id) {
                Some(position) => key[position] = Blob::new(&bytes),
                None => cells.push((column.id, Cell::lasting(WRITE_TIME, &bytes))),
            }
        }
        let (partition_key, clustering) = key.split_at(self.table.partition_key().len());
        let mut row = Row::new(clustering.into(), cells.len());
        row.mark(Cell::lasting(WRITE_TIME, &[]));
        cells.into_iter().for_each(|(column, cell)| row.put(column, ColumnData::Cell(cell)));
        let mut partition = Partition::default();
        partition.put(Some(clustering_key(self.table, clustering)), row);
        if let Some(partition_key) = PartitionKey::new(partition_key) {
            self.data.merge(partition_key, partition, None);
        }
    }
}

/// A value in a system table.
pub(super) trait Datum {
    /// Its bytes, or `None` for null.
    fn bytes(&self) -> Option<Vec<u8>>;
}

macro_rules! data {
    ($($ty:ty: $value:ident => $bytes:expr,)*) => {$(
        impl Datum for $ty {
            fn bytes(&self) -> Option<Vec<u8>> {
                let $value = self;
                Some($bytes.into())
            }
        }
    )*};
}

data! {
    &str: text => text.as_bytes(),
    String: text => text.as_bytes(),
    Arc<str>: text => text.as_bytes(),
    bool: flag => [u8::from(*flag)],
    i32: number => number.to_be_bytes(),
    i64: number => number.to_be_bytes(),
    f64: number => number.to_be_bytes(),
    Uuid: uuid => uuid.into_bytes(),
    IpAddr: address => match address {
        IpAddr::V4(address) => address.octets().to_vec(),
        IpAddr::V6(address) => address.octets().to_vec(),
    },
    Settings: map => {
        let mut bytes = Vec::new();
        write_entries(map, &mut bytes);
        bytes
    },
}

impl<T: Datum> Datum for Option<T> {
    fn bytes(&self) -> Option<Vec<u8>> {
        self.as_ref()?.bytes()
    }
}

/// A list, or a set that is already in order.
impl<T: Datum> Datum for Vec<T> {
    fn bytes(&self) -> Option<Vec<u8>> {
        let mut bytes = Vec::new();
        write_elements(self.iter().filter_map(T::bytes), &mut bytes);
        Some(bytes)
    }
}
