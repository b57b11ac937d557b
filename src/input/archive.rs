//! Tar archives of dumplogs.

use std::io::{self, Read};

use super::Problem;
use super::open::{Reader, unpack};
use super::shelf::Entry;
use super::sniff::{Content, sniff};
use crate::parse::decode;

/// Nothing is written to disk, so a member's name is only a label.
pub(super) fn read_archive(
    reader: Reader<'_>,
    name: &str,
    given: bool,
    entries: &mut Vec<Entry>,
    problems: &mut Vec<Problem>,
) -> io::Result<()> {
    const LIMIT: u64 = super::DUMPLOG_LIMIT as u64;
    let mut archive = tar::Archive::new(reader);
    let mut long_name: Option<String> = None;
    // Raw, because the tar crate would read a long name of any size into memory.
    for member in archive.entries()?.raw(true) {
        let mut member = member?;
        let kind = member.header().entry_type();
        let short_name = decode(&member.header().path_bytes()).into_owned();
        if member.size() > LIMIT {
            let path = long_name.take().unwrap_or(short_name);
            problems.push(Problem::new(
                &format!("{name}/{path}"),
                "it is over the limit of 16 MiB for a dumplog",
            ));
            continue;
        }
        let mut bytes = Vec::new();
        member.read_to_end(&mut bytes)?;
        if kind.is_gnu_longname() || kind.is_pax_local_extensions() {
            let text = decode(&bytes);
            let pax_path = || text.lines().find_map(|record| Some(record.split_once(" path=")?.1));
            let path =
                if kind.is_gnu_longname() { Some(text.trim_end_matches('\0')) } else { pax_path() };
            long_name = path.map(|path| path.chars().take(1000).collect());
            continue;
        }
        let path =
            format!("{name}/{}", long_name.take().unwrap_or(short_name).trim_start_matches("./"));
        match unpack(Box::new(bytes.as_slice())).and_then(sniff) {
            _ if !kind.is_file() => {}
            Ok(Content::Dumplog(read)) => entries.push(Entry::kept(path, read, given)),
            Ok(Content::Log(..)) if given => problems.push(Problem::new(
                &path,
                "only dumplogs are read from an archive: unpack this log",
            )),
            Ok(_) => {}
            Err(fault) => problems.push(Problem::new(&path, fault)),
        }
    }
    Ok(())
}
