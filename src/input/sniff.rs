//! Tells what a file holds from its first bytes.

use std::io;
use std::path::Path;

use super::open::{Reader, open, peek, read_whole};
use crate::game::Dumplog;
use crate::parse::{
    self, Damage, decode, html_to_text, is_html, resembles_dumplog, resembles_xlogfile,
};

/// Room for a title or a page's head, and one overlong line.
const HEAD: usize = 256 << 10;

/// How the games lie in a file of lines.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Layout {
    /// Lines before this one are a title.
    pub first_game: i64,
    /// Whether it is a saved web page.
    pub page: bool,
    /// Whether carriage returns alone end its lines.
    pub returns_only: bool,
    /// Whether it is an xlogfile, and not a logfile or record.
    pub keyed: bool,
}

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
    let (head, reader) = peek(reader, HEAD);
    if head.get(257..262) == Some(b"ustar") {
        return Ok(Content::Archive(reader));
    }
    if let Some(layout) = layout(&decode(&head)) {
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
        _ if head.len() == HEAD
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

fn layout(head: &str) -> Option<Layout> {
    let (page, returns_only) = (is_html(head), !head.contains('\n') && head.contains('\r'));
    let (mut damaged, mut title) = (None, String::new());
    for (line, number) in head.split(if returns_only { '\r' } else { '\n' }).zip(1..) {
        let shown =
            if page && resembles_xlogfile(line) { html_to_text(line) } else { line.to_owned() };
        let layout =
            Layout { first_game: number, page, returns_only, keyed: shown.contains("points=") };
        if shown.lines().any(|line| parse::line(line).is_ok()) {
            // A post can quote the xlogfile line beside the dumplog, whose messages can imitate one.
            let others: Vec<&str> = head.lines().filter(|line| !resembles_xlogfile(line)).collect();
            let is_only_line = layout.keyed && others.len() + 1 == head.lines().count();
            let is_dumplog = (is_only_line || !title.trim().is_empty())
                && resembles_dumplog(&if layout.keyed { others.join("\n") } else { title });
            return (!is_dumplog)
                .then_some(Layout { first_game: damaged.unwrap_or(number), ..layout });
        }
        if resembles_xlogfile(&shown.to_ascii_lowercase()) && !page {
            damaged.get_or_insert(number);
        }
        title.extend([line, "\n"]);
    }
    // A log whose only lines are damaged.
    let opens_as_log = head.trim_start_matches('\u{feff}').lines().next().is_some_and(|first| {
        first.starts_with("version=") && first.contains([':', '\t'])
            || first.contains("version=") && first.contains("points=")
    });
    (opens_as_log && !page).then_some(Layout { first_game: 1, page, returns_only, keyed: true })
}
