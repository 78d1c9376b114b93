//! The two results that describe columns.

use super::{ColumnBlock, flag_if};
use crate::Version;
use crate::wire::{Malformed, Reader, Result, Write};

const ONE_TABLE: u32 = 0x01;
const MORE_PAGES: u32 = 0x02;
const NO_METADATA: u32 = 0x04;
const METADATA_CHANGED: u32 = 0x08;

/// A page of rows.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Rows<'a> {
    /// The cells in each row.
    pub column_count: usize,
    /// The columns, unless the client asked to skip them.
    pub columns: Option<ColumnBlock<'a>>,
    /// Where the next page starts, if there may be one.
    pub paging_state: Option<&'a [u8]>,
    /// The columns' id, when the one that the client sent is stale. v5 only.
    pub new_metadata_id: Option<&'a [u8]>,
    /// The number of rows. The cells of a decoded page are long enough for that many.
    pub row_count: usize,
    /// Each row's cells in turn, as `[bytes]`.
    pub cells: &'a [u8],
}

/// The result of PREPARE.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Prepared<'a> {
    /// The statement's id.
    pub id: &'a [u8],
    /// The id of `columns`. Empty in v4.
    pub result_metadata_id: &'a [u8],
    /// The bind markers.
    pub markers: ColumnBlock<'a>,
    /// The markers that make up the partition key, in key order; none unless all of it is bound.
    pub partition_key: Vec<u16>,
    /// The result's columns. A conditional write lists none, yet returns rows.
    pub columns: ColumnBlock<'a>,
}

impl<'a> Rows<'a> {
    #[inline]
    pub(super) fn encode(&self, out: &mut Vec<u8>) {
        self.encode_metadata(out);
        out.count(self.row_count);
        out.extend_from_slice(self.cells);
    }

    #[inline]
    fn encode_metadata(&self, out: &mut Vec<u8>) {
        out.u32(
            self.columns.as_ref().map_or(NO_METADATA, |block| flag_if(block.one_table, ONE_TABLE))
                | flag_if(self.paging_state.is_some(), MORE_PAGES)
                | flag_if(self.new_metadata_id.is_some(), METADATA_CHANGED),
        );
        out.count(self.column_count);
        if self.paging_state.is_some() {
            out.bytes(self.paging_state);
        }
        if let Some(id) = self.new_metadata_id {
            out.short_bytes(id);
        }
        if let Some(block) = &self.columns {
            out.extend_from_slice(&block.bytes);
        }
    }

    #[inline(always)]
    pub(super) fn decode(reader: &mut Reader<'a>) -> Result<Self> {
        let metadata = Self::decode_metadata(reader)?;
        let (row_count, cells) = (reader.count()?, reader.rest());
        if row_count.saturating_mul(metadata.column_count.max(1)) > cells.len() / 4 {
            let size = cells.len();
            return Err(Malformed::new(format!("{size} bytes cannot hold {row_count} rows")));
        }
        Ok(Self { row_count, cells, ..metadata })
    }

    #[inline(always)]
    fn decode_metadata(reader: &mut Reader<'a>) -> Result<Self> {
        let (flags, column_count) = (reader.u32()?, reader.count()?);
        let has = |flag| flags & flag != 0;
        Ok(Self {
            column_count,
            paging_state: if has(MORE_PAGES) { reader.bytes()? } else { None },
            new_metadata_id: has(METADATA_CHANGED).then(|| reader.short_bytes()).transpose()?,
            columns: (!has(NO_METADATA))
                .then(|| ColumnBlock::decode(reader, column_count, has(ONE_TABLE)))
                .transpose()?,
            row_count: 0,
            cells: &[],
        })
    }
}

impl<'a> Prepared<'a> {
    #[inline]
    pub(super) fn encode(&self, version: Version, out: &mut Vec<u8>) {
        out.short_bytes(self.id);
        if version > Version::V4 {
            out.short_bytes(self.result_metadata_id);
        }
        out.u32(flag_if(self.markers.one_table, ONE_TABLE));
        out.count(self.markers.count());
        out.count(self.partition_key.len());
        self.partition_key.iter().for_each(|&marker| out.u16(marker));
        out.extend_from_slice(&self.markers.bytes);
        let column_count = self.columns.count();
        let columns = (column_count > 0).then(|| self.columns.borrowed());
        Rows { column_count, columns, ..Rows::default() }.encode_metadata(out);
    }

    pub(super) fn decode(reader: &mut Reader<'a>, version: Version) -> Result<Self> {
        let id = reader.short_bytes()?;
        let result_metadata_id = if version > Version::V4 { reader.short_bytes()? } else { &[] };
        let (flags, count) = (reader.u32()?, reader.count()?);
        let partition_key = (0..reader.count()?).map(|_| reader.u16()).collect::<Result<_>>()?;
        let markers = ColumnBlock::decode(reader, count, flags & ONE_TABLE != 0)?;
        let columns = Rows::decode_metadata(reader)?.columns.unwrap_or_default();
        Ok(Self { id, result_metadata_id, markers, partition_key, columns })
    }
}
