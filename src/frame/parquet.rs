//! Writes the audit as Parquet. Row groups are encoded on any thread, and only written in order.

use std::io::{self, Write};

use polars::prelude::PolarsError;
use polars_parquet::parquet::CowBuffer;
use polars_parquet::parquet::compression::Compression;
use polars_parquet::parquet::encoding::Encoding;
use polars_parquet::parquet::metadata::{Descriptor, KeyValue, SchemaDescriptor};
use polars_parquet::parquet::page::{
    CompressedDataPage, CompressedDictPage, CompressedPage, DataPageHeader, DataPageHeaderV1,
};
use polars_parquet::write::{
    CompressionOptions, DynIter, DynStreamingIterator, FallibleStreamingIterator, FileWriter,
    StatisticsOptions, Version, WriteOptions, schema_to_metadata_key, to_parquet_schema,
};

use super::batch::Values;
use super::{Batch, COLUMNS, arrow, pages, saved};
use crate::audit::Game;

/// Fewer games than this wait for company, since small row groups are slow to read.
const SMALLEST_GROUP: usize = 2048;

pub(crate) enum ParquetPart {
    Group(usize, Vec<Vec<CompressedPage>>),
    Few(Vec<Game>),
}

#[derive(Clone)]
pub(crate) struct Encoder(SchemaDescriptor);

impl Encoder {
    pub(crate) fn encode(&self, games: &[&Game<&str>]) -> io::Result<ParquetPart> {
        if games.len() < SMALLEST_GROUP {
            return Ok(ParquetPart::Few(games.iter().map(|game| game.owned()).collect()));
        }
        Ok(ParquetPart::Group(games.len(), self.row_group(games)?))
    }

    fn row_group(&self, games: &[&Game<&str>]) -> io::Result<Vec<Vec<CompressedPage>>> {
        let Batch { rows, columns } = Batch::new(games, COLUMNS.iter());
        let mut snappy = snap::raw::Encoder::new();
        let described = columns.iter().zip(self.0.columns());
        described
            .map(|((_, values), column)| {
                column_pages(values, rows, &column.descriptor, &mut snappy)
            })
            .collect()
    }
}

/// Snappy is called directly, since polars' way to it is left unoptimised for the build time.
fn column_pages(
    values: &Values,
    rows: usize,
    descriptor: &Descriptor,
    snappy: &mut snap::raw::Encoder,
) -> io::Result<Vec<CompressedPage>> {
    let data_page = |encoding: Encoding, compression: Compression, size: usize, stored: Vec<u8>| {
        let header = DataPageHeader::V1(DataPageHeaderV1 {
            num_values: rows as i32,
            encoding: encoding.into(),
            definition_level_encoding: Encoding::Rle.into(),
            repetition_level_encoding: Encoding::Rle.into(),
            statistics: None,
        });
        let (stored, descriptor) = (CowBuffer::Owned(stored), descriptor.clone());
        CompressedPage::Data(CompressedDataPage::new(
            header,
            stored,
            compression,
            size,
            descriptor,
            rows,
        ))
    };
    let mut page = pages::start(values, rows);
    if !values.numbers.is_empty() {
        pages::deltas(&mut page, &values.numbers);
        return Ok(vec![data_page(
            Encoding::DeltaBinaryPacked,
            Compression::Uncompressed,
            page.len(),
            page,
        )]);
    }
    if values.codes.is_empty() {
        return Ok(vec![data_page(Encoding::Plain, Compression::Uncompressed, page.len(), page)]);
    }
    let (entries, bytes) = (values.dictionary.len(), &values.dictionary.bytes);
    pages::dictionary_codes(&mut page, &values.codes, entries);
    let stored = CowBuffer::Owned(snappy.compress_vec(bytes)?);
    let dictionary =
        CompressedDictPage::new(stored, Compression::Snappy, bytes.len(), entries, false);
    let codes = data_page(
        Encoding::RleDictionary,
        Compression::Snappy,
        page.len(),
        snappy.compress_vec(&page)?,
    );
    Ok(vec![CompressedPage::Dict(dictionary), codes])
}

pub(crate) struct ParquetWriter<W: Write> {
    file: FileWriter<W>,
    encoder: Encoder,
    waiting: Vec<Game>,
}

impl<W: Write> ParquetWriter<W> {
    pub(crate) fn new(out: W) -> io::Result<ParquetWriter<W>> {
        let schema = arrow::schema();
        let encoder = Encoder(to_parquet_schema(&schema).map_err(io::Error::other)?);
        let options = WriteOptions {
            statistics: StatisticsOptions::empty(),
            version: Version::V2,
            compression: CompressionOptions::Snappy,
            data_page_size: None,
        };
        let file = FileWriter::new_with_parquet_schema(out, schema, encoder.0.clone(), options);
        Ok(ParquetWriter { file, encoder, waiting: Vec::new() })
    }

    pub(crate) fn encoder(&self) -> Encoder {
        self.encoder.clone()
    }

    pub(crate) fn write(&mut self, part: ParquetPart) -> io::Result<()> {
        match part {
            ParquetPart::Group(rows, columns) => {
                self.write_waiting().and_then(|()| self.write_group(rows, columns))
            }
            ParquetPart::Few(games) => {
                self.waiting.extend(games);
                if self.waiting.len() < SMALLEST_GROUP { Ok(()) } else { self.write_waiting() }
            }
        }
    }

    pub(crate) fn finish(mut self) -> io::Result<W> {
        self.write_waiting()?;
        let version =
            KeyValue { key: saved::VERSION_KEY.to_owned(), value: Some(saved::VERSION.to_owned()) };
        self.file
            .end(Some(vec![schema_to_metadata_key(self.file.schema()), version]))
            .map_err(io::Error::other)?;
        Ok(self.file.into_inner())
    }

    fn write_waiting(&mut self) -> io::Result<()> {
        let waiting = std::mem::take(&mut self.waiting);
        let games: Vec<Game<&str>> = waiting.iter().map(Game::borrowed).collect();
        if games.is_empty() {
            return Ok(());
        }
        self.write_group(games.len(), self.encoder.row_group(&games.iter().collect::<Vec<_>>())?)
    }

    fn write_group(&mut self, rows: usize, columns: Vec<Vec<CompressedPage>>) -> io::Result<()> {
        let columns = columns.into_iter().map(|pages| {
            Ok(DynStreamingIterator::new(Pages { rest: pages.into_iter(), current: None }))
        });
        self.file.write(rows as u64, DynIter::new(columns)).map_err(io::Error::other)
    }
}

/// Finished pages, in the shape that the file writer asks for.
struct Pages {
    rest: std::vec::IntoIter<CompressedPage>,
    current: Option<CompressedPage>,
}

impl FallibleStreamingIterator for Pages {
    type Item = CompressedPage;
    type Error = PolarsError;

    fn advance(&mut self) -> Result<(), PolarsError> {
        self.current = self.rest.next();
        Ok(())
    }

    fn get(&self) -> Option<&CompressedPage> {
        self.current.as_ref()
    }
}
