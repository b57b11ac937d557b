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
use polars_parquet_format::thrift::protocol::TCompactOutputProtocol;
use polars_parquet_format::{FileMetaData, RowGroup};

use super::checksum::{BLANK, Summing};
use super::{Account, Columns, GroupWriter, arrow};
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
    out: Summing<W>,
    offset: i64,
    groups: Vec<RowGroup>,
}

impl<W: Write> ParquetWriter<W> {
    pub(crate) fn new(out: W) -> io::Result<ParquetWriter<W>> {
        let mut out = Summing::new(out);
        out.write_all(MAGIC)?;
        Ok(ParquetWriter { out, offset: MAGIC.len() as i64, groups: Vec::new() })
    }
}

impl<W: Write + Send> GroupWriter for ParquetWriter<W> {
    type Group = Group;
    type Out = W;

    fn encode(rows: usize, columns: impl Columns) -> io::Result<Group> {
        Group::of(rows, columns)
    }

    fn write(&mut self, group: Group) -> io::Result<()> {
        let (bytes, entry) = group.placed(self.offset);
        self.offset += bytes.len() as i64;
        self.groups.push(entry);
        self.out.write_all(&bytes)
    }

    fn finish(mut self, account: &Account) -> io::Result<W> {
        let described = FileMetaData {
            num_rows: self.groups.iter().map(|group| group.num_rows).sum(),
            row_groups: self.groups,
            created_by: Some(format!(
                "nhaudit version {} (build {BLANK})",
                env!("CARGO_PKG_VERSION")
            )),
            version: 2,
            ..empty_footer(account)?
        };
        let mut footer = Vec::new();
        let length = described.write_to_out_protocol(&mut TCompactOutputProtocol::new(&mut footer));
        let length = u32::try_from(length.map_err(io::Error::other)?).map_err(io::Error::other)?;
        for part in [&footer, &length.to_le_bytes()[..], MAGIC] {
            self.out.write_all(part)?;
        }
        self.out.finish()
    }
}

/// The footer of an audit with no games: the schema, and its metadata once more in plain text.
fn empty_footer(account: &Account) -> io::Result<FileMetaData> {
    let schema = arrow::closing_schema(account)?;
    let described = to_parquet_schema(&schema).map_err(io::Error::other)?;
    let plain = (schema.metadata().iter())
        .map(|(key, value)| KeyValue { key: key.to_string(), value: Some(value.to_string()) });
    let keys = [schema_to_metadata_key(&schema)].into_iter().chain(plain).collect();
    let mut file =
        FileWriter::new_with_parquet_schema(io::sink(), schema, described, PARQUET_OPTIONS);
    file.end(Some(keys)).map_err(io::Error::other)?;
    Ok(file.into_inner_and_metadata().1)
}
