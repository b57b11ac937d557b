//! One Parquet row group: its pages as they are stored, and its entry for the footer.

use std::io;

use polars_parquet_format::thrift::protocol::TCompactOutputProtocol;
use polars_parquet_format::{
    ColumnChunk, ColumnMetaData, CompressionCodec, DataPageHeader, DictionaryPageHeader, Encoding,
    PageHeader, PageType, RowGroup, Type,
};

use super::{pages, statistics};
use crate::columns::{Column, Kind, Values};
use crate::saved::Columns;

pub(crate) struct Group {
    bytes: Vec<u8>,
    rows: usize,
    /// Their offsets count from the start of `bytes`.
    columns: Vec<ColumnMetaData>,
}

impl Group {
    pub(super) fn of(rows: usize, columns: impl Columns) -> io::Result<Group> {
        let mut group = Group { bytes: Vec::with_capacity(64 * rows), rows, columns: Vec::new() };
        let mut snappy = snap::raw::Encoder::new();
        for (column, values) in columns {
            group.add_column(column, &values, &mut snappy)?;
        }
        Ok(group)
    }

    fn add_column(
        &mut self,
        column: &Column,
        values: &Values,
        snappy: &mut snap::raw::Encoder,
    ) -> io::Result<()> {
        let start = self.bytes.len() as i64;
        let has_dictionary = !values.codes.is_empty();
        let mut unpacked = 0;
        if has_dictionary {
            let header = dictionary_header(values.dictionary.len());
            unpacked += self.add_page(header, &values.dictionary.bytes, Some(snappy))?;
        }
        let data_start = self.bytes.len() as i64;
        let (page, encoding) = pages::data(values, self.rows);
        let header = data_header(self.rows, encoding);
        unpacked += self.add_page(header, &page, has_dictionary.then_some(snappy))?;
        self.columns.push(ColumnMetaData {
            type_: match column.kind {
                Kind::Float64 => Type::DOUBLE,
                Kind::String => Type::BYTE_ARRAY,
                _ => Type::INT64,
            },
            encodings: [Encoding::RLE, encoding]
                .into_iter()
                .chain(has_dictionary.then_some(Encoding::PLAIN))
                .collect(),
            path_in_schema: vec![column.name.to_owned()],
            codec: if has_dictionary {
                CompressionCodec::SNAPPY
            } else {
                CompressionCodec::UNCOMPRESSED
            },
            num_values: self.rows as i64,
            total_uncompressed_size: unpacked as i64,
            total_compressed_size: self.bytes.len() as i64 - start,
            data_page_offset: data_start,
            dictionary_page_offset: has_dictionary.then_some(start),
            key_value_metadata: None,
            index_page_offset: None,
            statistics: Some(statistics::of(column.kind, values, self.rows)),
            encoding_stats: None,
            bloom_filter_offset: None,
            bloom_filter_length: None,
            size_statistics: None,
        });
        Ok(())
    }

    /// Returns the size of the page and its header before compression.
    fn add_page(
        &mut self,
        mut header: PageHeader,
        page: &[u8],
        snappy: Option<&mut snap::raw::Encoder>,
    ) -> io::Result<usize> {
        let packed = snappy.map(|snappy| snappy.compress_vec(page)).transpose()?;
        let stored = packed.as_deref().unwrap_or(page);
        header.uncompressed_page_size = page.len().try_into().map_err(io::Error::other)?;
        header.compressed_page_size = stored.len().try_into().map_err(io::Error::other)?;
        header.crc = Some(crc32fast::hash(stored).cast_signed());
        let written =
            header.write_to_out_protocol(&mut TCompactOutputProtocol::new(&mut self.bytes));
        self.bytes.extend_from_slice(stored);
        Ok(written.map_err(io::Error::other)? + page.len())
    }

    /// The bytes, and the footer's entry for them once they lie at `offset` in the file.
    pub(super) fn placed(self, offset: i64) -> (Vec<u8>, RowGroup) {
        let unpacked = self.columns.iter().map(|column| column.total_uncompressed_size).sum();
        let place = |mut column: ColumnMetaData| {
            column.data_page_offset += offset;
            column.dictionary_page_offset =
                column.dictionary_page_offset.map(|start| start + offset);
            ColumnChunk::new(None, 0, column, None, None, None, None, None, None)
        };
        let columns = self.columns.into_iter().map(place).collect();
        let entry = RowGroup::new(
            columns,
            unpacked,
            self.rows as i64,
            None,
            offset,
            self.bytes.len() as i64,
            None,
        );
        (self.bytes, entry)
    }
}

fn dictionary_header(entries: usize) -> PageHeader {
    let header = DictionaryPageHeader::new(entries as i32, Encoding::PLAIN, None);
    PageHeader::new(PageType::DICTIONARY_PAGE, 0, 0, None, None, None, header, None)
}

fn data_header(rows: usize, encoding: Encoding) -> PageHeader {
    let header = DataPageHeader::new(rows as i32, encoding, Encoding::RLE, Encoding::RLE, None);
    PageHeader::new(PageType::DATA_PAGE, 0, 0, None, header, None, None, None)
}
