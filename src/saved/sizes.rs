//! Holds the sizes that a file with no checksum states against each other.
//!
//! Polars allocates whatever a file asks for, and an allocation that fails ends the process.

use std::fs::File;
use std::io::{BufReader, Read, Seek, SeekFrom};

use anyhow::{Context, Result, bail, ensure};
use polars_arrow::io::ipc::format::ipc::planus::ReadAsRoot;
use polars_arrow::io::ipc::format::ipc::{Block, CompressionType, MessageHeaderRef, MessageRef};
use polars_arrow::io::ipc::read::FileMetadata;
use polars_parquet_format::thrift::protocol::TCompactInputProtocol;
use polars_parquet_format::{ColumnMetaData, FileMetaData, PageHeader};

const DISAGREE: &str = "its sizes do not agree";
/// How many times its stored size a footer or a page's header may take in memory.
const HEADER_GROWTH: usize = 256;

pub(super) fn check_parquet(file: &File, tail: &[u8]) -> Result<()> {
    let mut protocol = TCompactInputProtocol::new(tail, tail.len().saturating_mul(HEADER_GROWTH));
    let footer = FileMetaData::read_from_in_protocol(&mut protocol)?;
    let rows: i128 = footer.row_groups.iter().map(|group| i128::from(group.num_rows)).sum();
    ensure!(rows == i128::from(footer.num_rows), DISAGREE);
    let mut file = BufReader::with_capacity(512, file);
    for group in footer.row_groups.iter().filter(|group| group.num_rows != 0) {
        for column in &group.columns {
            let column = column.meta_data.as_ref().context(DISAGREE)?;
            // A list, which another program may have added, has more values than rows.
            let is_list = column.path_in_schema.len() > 1;
            ensure!(is_list || column.num_values == group.num_rows, DISAGREE);
            check_pages(&mut file, column)?;
        }
    }
    Ok(())
}

fn check_pages(file: &mut BufReader<&File>, column: &ColumnMetaData) -> Result<()> {
    let start = column.dictionary_page_offset.filter(|&start| start > 0);
    file.seek(SeekFrom::Start(start.unwrap_or(column.data_page_offset).try_into()?))?;
    let (mut chunk, mut values) = (file.take(column.total_compressed_size.try_into()?), 0);
    while chunk.limit() > 0 {
        let mut protocol = TCompactInputProtocol::new(&mut chunk, HEADER_GROWTH << 16);
        let page = PageHeader::read_from_in_protocol(&mut protocol)?;
        let size = i64::from(page.uncompressed_page_size);
        let entries = page.dictionary_page_header.map_or(0, |header| header.num_values);
        ensure!(size <= column.total_uncompressed_size, DISAGREE);
        ensure!((0..=size).contains(&entries.into()), DISAGREE);
        values += i64::from(page.data_page_header.map_or(0, |header| header.num_values));
        values += i64::from(page.data_page_header_v2.map_or(0, |header| header.num_values));
        let stored = u64::try_from(page.compressed_page_size)?;
        chunk.set_limit(chunk.limit().checked_sub(stored).context(DISAGREE)?);
        chunk.get_mut().seek_relative(page.compressed_page_size.into())?;
    }
    ensure!(values == column.num_values, DISAGREE);
    Ok(())
}

pub(super) fn check_arrow(file: &File, footer: &FileMetadata) -> Result<()> {
    let mut blocks = footer.blocks.iter().chain(footer.dictionaries.iter().flatten());
    blocks.try_for_each(|block| check_block(file, block, footer.size.try_into()?))
}

fn check_block(mut file: &File, block: &Block, file_size: i64) -> Result<()> {
    let mut header = Vec::new();
    file.seek(SeekFrom::Start(block.offset.try_into()?))?;
    file.take(block.meta_data_length.try_into()?).read_to_end(&mut header)?;
    // The message comes after its length, which in all but the oldest files comes after a mark.
    let message = header.strip_prefix(&[0xff; 4]).unwrap_or(&header).get(4..).context(DISAGREE)?;
    let message = MessageRef::read_as_root(message)?;
    let batch = match message.header()? {
        Some(MessageHeaderRef::RecordBatch(batch)) => batch,
        Some(MessageHeaderRef::DictionaryBatch(entries)) => entries.data()?.context(DISAGREE)?,
        _ => bail!(DISAGREE),
    };
    // The most that each codec can make of one byte.
    let growth = match batch.compression()?.map(|compression| compression.codec()).transpose()? {
        None => 1,
        Some(CompressionType::Lz4Frame) => 1 << 8,
        Some(CompressionType::Zstd) => 1 << 15,
    };
    let body = block.offset.saturating_add(block.meta_data_length.into());
    for buffer in batch.buffers()?.context(DISAGREE)? {
        let (start, stored) = (body.saturating_add(buffer.offset()), buffer.length());
        ensure!(stored >= 0 && start.saturating_add(stored) <= file_size, DISAGREE);
        if growth > 1 && stored > 0 {
            let mut size = [0; 8];
            file.seek(SeekFrom::Start(start.try_into()?))?;
            file.read_exact(&mut size)?;
            ensure!(i64::from_le_bytes(size) <= stored.saturating_mul(growth), DISAGREE);
        }
    }
    let most_values = 0..=file_size.saturating_mul(8 * growth);
    let lengths = batch.nodes()?.context(DISAGREE)?.iter().map(|node| node.length());
    ensure!(lengths.chain([batch.length()?]).all(|rows| most_values.contains(&rows)), DISAGREE);
    Ok(())
}
