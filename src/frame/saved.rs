//! Audits saved earlier as Parquet or Arrow.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Result, bail};
use polars::prelude::*;
use polars_io::ipc::IpcReader;
use polars_io::prelude::ParquetReader;

/// The metadata key of a saved audit's format version.
pub(super) const VERSION_KEY: &str = "nhaudit.format_version";
/// Raise this when a column changes its type or meaning, and migrate the older ones in `read`.
pub(super) const VERSION: &str = "1";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Binary {
    Parquet,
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

pub(super) fn read(path: &Path, format: Binary, columns: &[&str]) -> Result<DataFrame> {
    let check = |version: Option<&str>| match version {
        Some(VERSION) => Ok(()),
        Some(other) => bail!(
            "this audit has format version {other}, and this nhaudit reads {VERSION}: upgrade nhaudit"
        ),
        None => bail!("this is no audit saved by nhaudit: it has no format version"),
    };
    let wanted = Some(columns.iter().map(|&name| name.to_owned()).collect());
    let frame = match format {
        Binary::Parquet => {
            let mut reader = ParquetReader::new(File::open(path)?);
            let mut pairs = reader.get_metadata()?.key_value_metadata.iter().flatten();
            check(
                pairs.find(|pair| pair.key == VERSION_KEY).and_then(|pair| pair.value.as_deref()),
            )?;
            reader.with_columns(wanted).finish()?
        }
        Binary::Arrow => {
            let mut reader = IpcReader::new(File::open(path)?);
            let metadata = reader.custom_metadata()?;
            check(
                metadata
                    .as_ref()
                    .and_then(|metadata| metadata.get(VERSION_KEY))
                    .map(PlSmallStr::as_str),
            )?;
            reader.with_columns(wanted).finish()?
        }
    };
    Ok(frame.select(columns.iter().copied())?)
}
