//! Saving an audit.

use std::io::{self, Write};
use std::path::Path;

use super::{Error, Partial};
use crate::audit::{Game, Options};
use crate::input::Coverage;
use crate::saved::{Account, ArrowWriter, Binary, GroupWriter, Groups, ParquetWriter, Sources};

/// Audits the same inputs as [`audit_frame`](super::audit_frame), and writes an audit that the
/// other calls and the program can read back.
///
/// If an input fails, the audit is still written, and records that it is partial. So write to a
/// new file, and let it replace an old one only on success.
///
/// ```
/// let (options, file) = (nhaudit::Options::default(), tempfile::NamedTempFile::new()?);
/// nhaudit::write_audit(&["fixtures/server"], &options, nhaudit::Binary::Parquet, &file)?;
/// assert_eq!(nhaudit::diff(file.path(), "fixtures/server", &options)?.frame.height(), 0);
/// # Ok::<(), nhaudit::Error>(())
/// ```
pub fn write_audit(
    paths: &[impl AsRef<Path>],
    options: &Options,
    format: Binary,
    mut out: impl Write + Send,
) -> Result<Coverage, Error> {
    let (sources, out): (_, &mut (dyn Write + Send)) = (Sources::open(paths, options), &mut out);
    let coverage = match format {
        Binary::Parquet => write(sources, options, ParquetWriter::new(&mut *out)?),
        Binary::Arrow => write(sources, options, ArrowWriter::new(&mut *out)?),
    }?;
    out.flush()?;
    Ok(Partial::from(coverage).whole()?.coverage)
}

fn write(sources: Sources, options: &Options, file: impl GroupWriter) -> io::Result<Coverage> {
    let (file, account) = (Groups::new(file), Account::of(&sources));
    let make = |games: &[Game<&str>]| file.prepare(&games.iter().collect::<Vec<_>>());
    let (coverage, result) = sources.run(options, make, |batch| file.write(batch?));
    result.and_then(|()| file.finish(&account.with(&coverage)))?;
    Ok(coverage)
}
