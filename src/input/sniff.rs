//! Tells what a file holds from its first bytes.

use std::io;
use std::path::Path;

use super::open::{Reader, open, peek, read_whole};
use crate::game::Dumplog;
use crate::parse::{self, Damage, Layout, decode};

pub(super) enum Content<'a> {
    Empty,
    Log(Layout, Reader<'a>),
    /// A dumplog, or why this one is damaged.
    Dumplog(Result<Box<Dumplog>, Damage>),
    Archive(Reader<'a>),
    /// Something else, and why it is no log.
    Other(&'static str),
}

pub(super) fn sniff(reader: Reader<'_>) -> io::Result<Content<'_>> {
    const NO_LOG: &str =
        "this is no NetHack log: it has no xlogfile, logfile or record line, and no dumplog";
    let (head, reader) = peek(reader, Layout::HEAD);
    if head.get(257..262) == Some(b"ustar") {
        return Ok(Content::Archive(reader));
    }
    if let Some(layout) = Layout::of(&decode(&head)) {
        return Ok(Content::Log(layout, reader));
    }
    match head[..] {
        [b'P', b'A', b'R', b'1', ..] | [b'A', b'R', b'R', b'O', b'W', b'1', ..] => {
            return Ok(Content::Other("this is a Parquet or Arrow file, which only `query` reads"));
        }
        [b'P', b'K', 3, 4, ..] => {
            return Ok(Content::Other("this is a zip archive: unpack it first"));
        }
        _ if head.iter().take(512).any(|&byte| byte == 0) => {
            return Ok(Content::Other("this is no NetHack log: it holds binary data"));
        }
        _ if head.len() == Layout::HEAD
            && !head.iter().any(|byte| matches!(byte, b'\n' | b'\r' | b'<')) =>
        {
            return Ok(Content::Other(
                "this is no NetHack log: its first line is over the limit of 64 KiB",
            ));
        }
        _ => {}
    }
    let text = read_whole(reader)?;
    Ok(match parse::dumplog(&text) {
        Err(Damage::NoDumplog) if text.trim_start_matches('\u{feff}').trim().is_empty() => {
            Content::Empty
        }
        Err(Damage::NoDumplog) => Content::Other(NO_LOG),
        dumplog => Content::Dumplog(dumplog.map(Box::new)),
    })
}

/// Whether a file that is about to be replaced holds games.
pub(crate) fn is_nethack_log(path: &Path) -> bool {
    let content = open(path, None).and_then(sniff);
    matches!(content, Ok(Content::Log(..) | Content::Dumplog(Ok(_))))
}
