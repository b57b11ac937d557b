//! Tells what a file holds from its first bytes.

use std::io;
use std::path::Path;

use super::archive::Format;
use super::open::{Reader, peek, read_whole};
use super::place::Place;
use crate::audit::recognise;
use crate::game::{Dumplog, Line};
use crate::parse::{self, Damage, Layout};
use crate::text::decode_lines;

pub(super) enum Content {
    Empty,
    Log(Layout, Reader),
    /// A dumplog, or why this one is damaged.
    Dumplog(Result<Box<Dumplog>, Damage>),
    Archive(Format, Reader),
    /// A log of something else than endings, and what it is.
    NoGames(&'static str),
    /// Parquet or Arrow.
    Table,
    /// Something else, and why it is no log.
    Other(&'static str),
}

pub(super) fn sniff(reader: Reader) -> io::Result<Content> {
    const NO_LOG: &str =
        "this is no NetHack log: it has no xlogfile, logfile or record line, and no dumplog";
    let (head, reader) = peek(reader, Layout::HEAD);
    if let Some(format) = Format::of(&head) {
        return Ok(Content::Archive(format, reader));
    }
    if head.starts_with(b"PAR1") || head.starts_with(b"ARROW1") {
        return Ok(Content::Table);
    }
    // A report quotes logs, and a player's name can imitate a line.
    if head.starts_with(b"<!DOCTYPE html><!-- nhaudit report -->") {
        return Ok(Content::Other("this is no NetHack log: it is a report that nhaudit wrote"));
    }
    let start = decode_lines(&head);
    if let Some(why) = other_log(&start) {
        return Ok(Content::NoGames(why));
    }
    if let Some(layout) = Layout::of(&start) {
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

/// Games write two more files in the form of an xlogfile, while they go on.
fn other_log(head: &str) -> Option<&'static str> {
    let first = head.lines().find(|line| !line.trim().is_empty())?;
    let has = |key: &str| first.split([':', '\t']).any(|field| field.starts_with(key));
    if has("turns=") && (has("player=") || has("lltype=")) && parse::line(first).is_err() {
        return Some("a livelog tells of events, and not of how games ended");
    }
    let is_hangup = |line: Line<&str>| line.death == Some("hangup");
    let is_list = has("death=hangup") && head.lines().flat_map(parse::line).all(is_hangup);
    is_list.then_some("a list of hangups tells of games that were saved, and did not end")
}

/// Whether a file that is about to be replaced holds games.
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
pub(crate) fn is_nethack_log(path: &Path) -> bool {
    let content = Place::File(path.to_owned()).open().and_then(sniff);
    matches!(content, Ok(Content::Log(..) | Content::NoGames(_) | Content::Dumplog(Ok(_))))
}
