//! Audits saved earlier as Parquet or Arrow, read a batch of rows at a time.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{Cursor, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use polars::prelude::*;
use polars_arrow::array::{Array, DictionaryArray, DictionaryKey};
use polars_arrow::io::ipc::read as ipc;
use polars_parquet::read as parquet;

use super::account::ACCOUNT_KEY;
use super::{Account, Batch, checksum, guarded, sizes};
use crate::columns::{COLUMNS, Column};

/// The metadata key of a saved audit's format version.
pub(super) const VERSION_KEY: &str = "nhaudit.format_version";
/// Raise this when a column changes its type or meaning, and migrate the older ones in `read`.
pub(super) const VERSION: &str = "1";
const DAMAGED: &str = "this audit is damaged";
/// How many columns the first release wrote. Every audit has those.
const FIRST_COLUMNS: usize = 61;

/// The formats in which an audit is saved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Binary {
    /// The smaller, and the one that DuckDB reads.
    Parquet,
    /// Arrow's file format, also called Feather.
    Arrow,
}

pub(crate) fn is_saved_audit(path: &Path) -> Option<Binary> {
    let mut magic = [0; 4];
    // Reading from a pipe would take its first bytes away.
    File::open(Some(path).filter(|path| path.is_file())?).ok()?.read_exact(&mut magic).ok()?;
    match &magic {
        b"PAR1" => Some(Binary::Parquet),
        b"ARRO" => Some(Binary::Arrow),
        _ => None,
    }
}

/// A saved audit of a format that this nhaudit reads.
pub(crate) struct Saved {
    pub path: PathBuf,
    /// The path or URL that the user gave.
    pub(super) label: String,
    schema: ArrowSchema,
    footer: Footer,
    pub(super) account: Account,
}

enum Footer {
    Parquet(Box<parquet::FileMetadata>),
    Arrow(ipc::FileMetadata),
}

/// How many rows a batch has, and those of the wanted columns that the file holds.
type Stored = (usize, Vec<Series>);

impl Saved {
    pub(super) fn open(path: PathBuf, label: &str, format: Binary) -> Result<Saved> {
        let mut file = File::open(&path)?;
        let (schema, footer, keys) = guarded(|| read_footer(&mut file, format)).context(DAMAGED)?;
        match keys.get(VERSION_KEY).map(String::as_str) {
            Some(VERSION) => {}
            Some(other) => bail!(
                "this audit has format version {other}, and this nhaudit reads {VERSION}: upgrade nhaudit"
            ),
            None => bail!("this is no audit saved by nhaudit: it has no format version"),
        }
        // Another program may have dropped some, and a null would then pass for a fact.
        let mut first = COLUMNS.iter().take(FIRST_COLUMNS);
        if let Some(lost) = first.find(|column| !schema.contains(column.name)) {
            bail!("this is no whole audit: it lacks the column `{}`", lost.name);
        }
        let account = keys.get(ACCOUNT_KEY).map(|json| serde_json::from_str(json));
        let account = account.transpose().context(DAMAGED)?.unwrap_or_default();
        Ok(Saved { path, label: label.to_owned(), schema, footer, account })
    }

    /// Whether a null in a column is a fact, and not a sign that the row is older than the column.
    pub(super) fn knows(&self, column: &str) -> bool {
        self.has(column) && !self.account.unknown_columns.iter().any(|name| name == column)
    }

    /// Whether the file holds a column, which it does not if it is older than the column.
    pub(crate) fn has(&self, column: &str) -> bool {
        self.schema.contains(column)
    }

    /// Hands over `columns` group by group, with nulls for those that the file lacks.
    #[cfg_attr(not(feature = "cli"), allow(dead_code))]
    pub(crate) fn read(
        &self,
        columns: &[&'static Column],
        mut each: impl FnMut(DataFrame) -> Result<()>,
    ) -> Result<()> {
        let group = |index| self.group(index, columns).with_context(|| self.label.clone());
        (0..self.groups()).try_for_each(|index| each(group(index)?))
    }

    pub(super) fn groups(&self) -> usize {
        match &self.footer {
            Footer::Parquet(footer) => footer.row_groups.len(),
            Footer::Arrow(footer) => footer.blocks.len(),
        }
    }

    pub(super) fn group(&self, index: usize, columns: &[&'static Column]) -> Result<DataFrame> {
        // Every audit has `line`, by which the rows are counted.
        let names = columns.iter().map(|column| column.name).chain(["line"]);
        let mut stored: Vec<usize> = names.filter_map(|name| self.schema.index_of(name)).collect();
        stored.sort_unstable();
        stored.dedup();
        let empty = Batch::new(&[], columns.iter().copied()).into_frame()?;
        guarded(|| complete(self.stored(index, stored)?, empty.schema())).context(DAMAGED)
    }

    fn stored(&self, index: usize, columns: Vec<usize>) -> Result<Stored> {
        let mut file = File::open(&self.path)?;
        let fields: Vec<&ArrowField> =
            columns.iter().filter_map(|&index| Some(self.schema.get_at_index(index)?.1)).collect();
        match &self.footer {
            Footer::Parquet(footer) => {
                let group = &footer.row_groups[index];
                let series = fields.iter().map(|field| read_column(&mut file, group, field));
                Ok((group.num_rows(), series.collect::<Result<_>>()?))
            }
            Footer::Arrow(footer) => {
                let one =
                    ipc::FileMetadata { blocks: vec![footer.blocks[index]], ..footer.clone() };
                let mut reader = ipc::FileReader::new(file, one, Some(columns), None);
                let batch = reader.next().context("a batch is missing")??;
                let (rows, arrays) = (batch.len(), fields.iter().zip(batch.into_arrays()));
                let series = arrays.map(|(field, array)| plain(field, array));
                Ok((rows, series.collect::<PolarsResult<_>>()?))
            }
        }
    }
}

/// Hands over any Parquet file group by group. One with no rows gives one empty frame.
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
pub(crate) fn read_parquet(
    path: &Path,
    mut each: impl FnMut(DataFrame) -> Result<()>,
) -> Result<()> {
    let mut file = File::open(path)?;
    let footer = parquet::read_metadata(&mut file)?;
    let schema = parquet::infer_schema(&footer)?;
    if footer.row_groups.is_empty() {
        return each(DataFrame::empty_with_schema(&Schema::from_arrow_schema(&schema)));
    }
    footer.row_groups.iter().try_for_each(|group| {
        let column = |field| read_column(&mut file, group, field).map(Series::into_column);
        let columns = guarded(|| schema.iter_values().map(column).collect())?;
        each(DataFrame::new(group.num_rows(), columns)?)
    })
}

/// The schema, the rest of the footer, and the metadata, of a file that is sound.
fn read_footer(
    file: &mut File,
    format: Binary,
) -> Result<(ArrowSchema, Footer, BTreeMap<String, String>)> {
    let tail = checksum::tail(file, format)?;
    let has_checksum = checksum::verify(file, &tail)?;
    let owned = |(key, value): (&PlSmallStr, &PlSmallStr)| (key.to_string(), value.to_string());
    file.rewind()?;
    Ok(match format {
        Binary::Parquet => {
            if !has_checksum {
                sizes::check_parquet(file, &tail)?;
            }
            let footer = parquet::read_metadata(file)?;
            let schema = parquet::infer_schema(&footer)?;
            let pairs = footer.key_value_metadata.iter().flatten();
            let own = pairs.filter_map(|pair| Some((pair.key.clone(), pair.value.clone()?)));
            let keys = schema.metadata().iter().map(owned).chain(own).collect();
            (schema, Footer::Parquet(Box::new(footer)), keys)
        }
        Binary::Arrow => {
            let footer = ipc::read_file_metadata(file)?;
            if !has_checksum {
                sizes::check_arrow(file, &footer)?;
            }
            let maps = footer.custom_metadata.iter().chain(&footer.custom_schema_metadata);
            let keys = maps.flat_map(|map| map.iter()).map(owned).collect();
            (ArrowSchema::clone(&footer.schema), Footer::Arrow(footer), keys)
        }
    })
}

/// Polars' own reader maps the whole file, and is in a crate that is built unoptimised.
fn read_column(
    file: &mut File,
    group: &parquet::RowGroupMetadata,
    field: &ArrowField,
) -> Result<Series> {
    let chunk = group.columns_under_root_iter(&field.name).and_then(|mut chunks| chunks.next());
    let chunk = chunk.with_context(|| format!("a row group lacks `{}`", field.name))?;
    let (range, mut bytes) = (chunk.byte_range(), Vec::new());
    file.seek(SeekFrom::Start(range.start))?;
    file.take(range.end - range.start).read_to_end(&mut bytes)?;
    let pages = parquet::PageReader::new(Cursor::new(bytes.into()), chunk, Vec::new(), usize::MAX);
    let dtype = match &field.dtype {
        ArrowDataType::Dictionary(_, values, _) => values,
        other => other,
    };
    let (arrays, _) = parquet::column_iter_to_arrays(
        vec![parquet::BasicDecompressor::new(pages, Vec::new())],
        vec![&chunk.descriptor().descriptor.primitive_type],
        ArrowField::new(field.name.clone(), dtype.clone(), field.is_nullable),
        None,
    )?;
    Ok(Series::from_arrow_chunks(field.name.clone(), arrays)?)
}

/// An Arrow file's column, which another program may have saved as a dictionary.
fn plain(field: &ArrowField, array: Box<dyn Array>) -> PolarsResult<Series> {
    fn entries<K: DictionaryKey>(array: &dyn Array) -> Option<(Box<dyn Array>, IdxCa)> {
        let array: &DictionaryArray<K> = array.as_any().downcast_ref()?;
        Some((
            array.values().clone(),
            array.keys_iter().map(|key| key.map(|key| key as IdxSize)).collect(),
        ))
    }
    let widths = [entries::<i8>, entries::<i16>, entries::<i32>, entries::<u32>];
    match widths.iter().find_map(|entries| entries(&*array)) {
        Some((values, keys)) => Series::from_arrow(field.name.clone(), values)?.take(&keys),
        None => Series::from_arrow(field.name.clone(), array),
    }
}

/// The batch with the columns and types of `schema`.
fn complete((rows, stored): Stored, schema: &Schema) -> Result<DataFrame> {
    let column = |(name, dtype): (&PlSmallStr, &DataType)| {
        let series = match stored.iter().find(|series| series.name() == name) {
            Some(series) if series.dtype() == dtype => series.clone(),
            // A program that saved the file again may have chosen another width or unit.
            Some(series) => series.strict_cast(dtype)?,
            None => Series::full_null(name.clone(), rows, dtype),
        };
        ensure!(series.len() == rows, "the column `{name}` is damaged");
        Ok(series.into_column())
    };
    Ok(DataFrame::new(rows, schema.iter().map(column).collect::<Result<_>>()?)?)
}
