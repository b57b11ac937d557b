//! Writes the audit as Parquet.
//!
//! The pages are written by hand for speed. Building and writing the columns of 500,000 games takes
//! 0.33 s of processor time here. Given the columns ready made, polars' writer takes 0.65 s and
//! pyarrow's 0.68 s for a file of the same size, both fully optimised, as Python ships them.

mod pages;
mod row_group;
mod statistics;

use std::io::{self, Write};

use polars_parquet::parquet::metadata::KeyValue;
use polars_parquet::write::{
    CompressionOptions, FileWriter, StatisticsOptions, Version, WriteOptions,
    schema_to_metadata_key, to_parquet_schema,
};
use polars_parquet_format::FileMetaData;
use polars_parquet_format::thrift::protocol::TCompactOutputProtocol;

use super::{Batch, GroupWriter, arrow, read};
use row_group::Group;

const MAGIC: &[u8] = b"PAR1";

pub(super) const PARQUET_OPTIONS: WriteOptions = WriteOptions {
    statistics: StatisticsOptions {
        min_value: true,
        max_value: true,
        distinct_count: false,
        null_count: true,
        binary_statistics_truncate_length: None,
    },
    version: Version::V1,
    compression: CompressionOptions::Snappy,
    data_page_size: None,
};

pub(crate) struct ParquetWriter<W: Write> {
    out: W,
    offset: i64,
    footer: FileMetaData,
}

impl<W: Write> ParquetWriter<W> {
    pub(crate) fn new(mut out: W) -> io::Result<ParquetWriter<W>> {
        out.write_all(MAGIC)?;
        Ok(ParquetWriter { out, offset: MAGIC.len() as i64, footer: empty_footer()? })
    }
}

impl<W: Write + Send> GroupWriter for ParquetWriter<W> {
    type Group = Group;
    type Out = W;

    fn encode(batch: Batch) -> io::Result<Group> {
        Group::of(batch)
    }

    fn write(&mut self, group: Group) -> io::Result<()> {
        let (bytes, entry) = group.placed(self.offset);
        self.offset += bytes.len() as i64;
        self.footer.num_rows += entry.num_rows;
        self.footer.row_groups.push(entry);
        self.out.write_all(&bytes)
    }

    fn finish(mut self) -> io::Result<W> {
        let mut footer = Vec::new();
        let length =
            self.footer.write_to_out_protocol(&mut TCompactOutputProtocol::new(&mut footer));
        let length = u32::try_from(length.map_err(io::Error::other)?).map_err(io::Error::other)?;
        for part in [&footer, &length.to_le_bytes()[..], MAGIC] {
            self.out.write_all(part)?;
        }
        Ok(self.out)
    }
}

/// The footer of an audit with no games: the schema, and the format's version.
fn empty_footer() -> io::Result<FileMetaData> {
    let schema = arrow::schema();
    let described = to_parquet_schema(&schema).map_err(io::Error::other)?;
    let version =
        KeyValue { key: read::VERSION_KEY.to_owned(), value: Some(read::VERSION.to_owned()) };
    let keys = vec![schema_to_metadata_key(&schema), version];
    let mut file =
        FileWriter::new_with_parquet_schema(io::sink(), schema, described, PARQUET_OPTIONS);
    file.end(Some(keys)).map_err(io::Error::other)?;
    Ok(file.into_inner_and_metadata().1)
}
