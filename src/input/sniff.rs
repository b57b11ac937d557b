//! Tells what a file holds from its first bytes.

use std::io;
use std::path::Path;

use super::archive::Format;
use super::open::{Reader, peek, read_whole};
use super::place::Place;
use crate::audit::recognise;
use crate::game::Dumplog;
use crate::parse::{Damage, Layout};
use crate::text::decode_lines;

pub(super) enum Content {
    Empty,
    Log(Layout, Reader),
    /// A dumplog, or why this one is damaged.
    Dumplog(Result<Box<Dumplog>, Damage>),
    Archive(Format, Reader),
    /// Parquet or Arrow.
    Table,
    /// Something else, and why it is no log.
    Other(&'static str),
}

pub(super) fn sniff(reader: Reader) -> io::Result<Content> {
    const NO_LOG: &str =
        "this is no NetHack log: it has no xlogfile, logfile or record line, and no dumplog";
    let (head, reader) = peek(reader, Layout::HEAD);
    if head.get(257..262) == Some(b"ustar") {
        return Ok(Content::Archive(Format::Tar, reader));
    }
    if matches!(head[..], [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..]) {
        return Ok(Content::Archive(Format::Zip, reader));
    }
    if head.starts_with(b"PAR1") || head.starts_with(b"ARROW1") {
        return Ok(Content::Table);
    }
    // A report quotes logs, and a player's name can imitate a line.
    if head.starts_with(b"<!DOCTYPE html><!-- nhaudit report -->") {
        return Ok(Content::Other("this is no NetHack log: it is a report that nhaudit wrote"));
    }
    if let Some(layout) = Layout::of(&decode_lines(&head)) {
        return Ok(Content::Log(layout, reader));
    }
    if head.iter().take(512).any(|&byte| byte == 0) {
        return Ok(Content::Other("this is no NetHack log: it holds binary data"));
    }
    if head.len() == Layout::HEAD && !head.iter().any(|byte| b"\n\r<".contains(byte)) {
        let why = "this is no NetHack log: its first line is over the limit of 64 KiB";
        return Ok(Content::Other(why));
    }
    let text = read_whole(reader)?;
    Ok(match recognise::dumplog(&text) {
        Err(Damage::NoDumplog) if text.trim().is_empty() => Content::Empty,
        Err(Damage::NoDumplog) => Content::Other(NO_LOG),
        dumplog => Content::Dumplog(dumplog.map(Box::new)),
    })
}

/// Whether a file that is about to be replaced holds games.
pub(crate) fn is_nethack_log(path: &Path) -> bool {
    let content = Place::File(path.to_owned()).open().and_then(sniff);
    matches!(content, Ok(Content::Log(..) | Content::Dumplog(Ok(_))))
}
