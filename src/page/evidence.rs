//! The texts that were handed in, told apart and audited together.

use std::cell::Cell;
use std::collections::HashMap;
use std::sync::Arc;

use super::Checker;
use crate::audit::pairing::siblings::{Kind, Sibling, Siblings};
use crate::audit::pairing::{self, Fit};
use crate::audit::recognise;
use crate::audit::{Auditor, Log, Options, Tail};
use crate::audit::{Game, Repeats, Source};
use crate::game::{Dumplog, Line};
use crate::parse::{self, Damage, Layout, html_to_text, is_html};
use crate::settings::is_url;
use crate::text::{UNMARKED_UTF16, decode_file, is_unmarked_utf16, printable};

/// How much of a log is audited between two reports of progress.
const SLICE: usize = 256 << 10;

#[derive(Default)]
pub(super) struct Exhibits {
    logs: Vec<Lines>,
    pub dumplogs: Vec<Dumped>,
    bytes: usize,
}

struct Lines {
    log: Log,
    kind: Kind,
    text: String,
    tail: Tail,
}

pub(super) struct Dumped {
    pub label: String,
    /// As its line numbers count it: an HTML page's text.
    pub text: String,
    loaded: Result<Arc<Source>, String>,
}

impl Exhibits {
    pub(super) fn add(&mut self, name: &str, bytes: &[u8]) -> Result<(), String> {
        let refusal = |why: &str| {
            format!("{}: {why}.", printable(if name.is_empty() { "The pasted text" } else { name }))
        };
        self.bytes += bytes.len();
        if self.bytes > Checker::LIMIT {
            return Err(refusal(&format!("over the limit of {} MB", Checker::LIMIT / 1_000_000)));
        }
        let text = decode_file(bytes);
        if let Some((line, dumplog)) = post(&text) {
            self.add_lines("", &format!("{line}\n"), Layout::default());
            self.add_dumplog(name, &dumplog, recognise::dumplog(&dumplog));
        } else if let Some(layout) = Layout::of(&text[..text.floor_char_boundary(Layout::HEAD)]) {
            self.add_lines(name, &text, layout);
        } else {
            match recognise::dumplog(&text) {
                Err(Damage::NoDumplog) => return Err(refusal(&why_no_log(bytes, &text))),
                parsed => self.add_dumplog(name, &text, parsed),
            }
        }
        Ok(())
    }

    fn add_lines(&mut self, name: &str, text: &str, layout: Layout) {
        let log = Log { label: self.label(name, "xlogfile"), layout };
        let (tail, text) = (Tail::of(text), log.text(text.as_bytes()).into_owned());
        self.logs.push(Lines { log, kind: Kind::of(name, layout), text, tail });
        // A game's row is that of the log which says the most about it.
        self.logs.sort_by_key(|lines| lines.kind);
    }

    fn add_dumplog(&mut self, name: &str, text: &str, parsed: Result<Dumplog, Damage>) {
        let label = self.label(name, "dumplog");
        let loaded = parsed.map(|dumplog| Arc::new(Source { path: label.clone(), dumplog }));
        let text = if is_html(text) { html_to_text(text) } else { text.to_owned() };
        self.dumplogs.push(Dumped { label, text, loaded: loaded.map_err(|why| why.to_string()) });
    }

    /// A name that no other text has, since a receipt cites lines by it.
    fn label(&self, name: &str, pasted: &str) -> String {
        let name = if name.is_empty() { pasted } else { name };
        let logs = self.logs.iter().map(|lines| &lines.log.label);
        let taken: Vec<&String> =
            logs.chain(self.dumplogs.iter().map(|dumped| &dumped.label)).collect();
        if taken.iter().any(|label| *label == name) {
            format!("{name} ({})", taken.len() + 1)
        } else {
            name.to_owned()
        }
    }

    /// The line that a game was read from.
    pub(super) fn line_of(&self, game: &Game) -> Option<&str> {
        let lines = self.logs.iter().find(|lines| lines.log.label == game.source)?;
        lines.text.lines().nth(usize::try_from(game.line?).ok()?.checked_sub(1)?)
    }

    /// The places of each player's dumplogs.
    fn by_player(&self) -> HashMap<Option<String>, Vec<usize>> {
        let mut places: HashMap<_, Vec<usize>> = HashMap::new();
        for (at, dumped) in self.dumplogs.iter().enumerate() {
            let name =
                dumped.loaded.as_ref().ok().and_then(|source| source.dumplog.name.as_deref());
            places.entry(name.map(pairing::short_name)).or_default().push(at);
        }
        places
    }

    /// Gives `take` the games of the logs, slice by slice, and then those of the dumplogs that no
    /// line has claimed. Returns how many lines held no game.
    pub(super) fn audit(
        &self,
        options: &Options,
        mut progress: impl FnMut(f64),
        mut take: impl FnMut(&[Game<&str>]),
    ) -> u64 {
        let (auditor, mut repeats) = (Auditor::new(options), Repeats::default());
        let owners = vec![Cell::new(None); self.dumplogs.len()];
        let (by_player, mut siblings) = (self.by_player(), Siblings::default());
        let pair = |game: &mut Game<&str>| {
            let line = &game.fields;
            let own = by_player.get(&pairing::hero_name(line).map(pairing::short_name));
            let candidates = own.into_iter().chain(by_player.get(&None)).flatten();
            let owner = Some((line.starttime, line.endtime));
            let free =
                candidates.filter(|&&at| owners[at].get().is_none_or(|own| Some(own) == owner));
            let best = free.filter_map(|&at| Some((self.dumplogs[at].fit(line)?, at))).min();
            if let Some((_, at)) = best {
                owners[at].set(owner);
                game.paired = self.dumplogs[at].loaded.clone().ok();
            }
        };
        let is_mixed = self.logs.iter().any(|lines| lines.kind != self.logs[0].kind);
        let total: usize = self.logs.iter().map(|lines| lines.text.len()).sum();
        let (mut done, mut skipped) = (0, 0);
        for (number, Lines { log, kind, text, tail }) in self.logs.iter().enumerate() {
            let sibling =
                Sibling { folder: 0, kind: *kind, fullest: self.logs[0].kind, is_named: true };
            let mut first_line = 1;
            for slice in slices(text) {
                let mut games = Vec::new();
                skipped += log.audit(slice, first_line, Some(tail), auditor, &pair, &mut games);
                auditor.mark_repeats(&mut repeats, &mut games);
                if is_mixed {
                    siblings.remember(number, sibling, &mut games);
                }
                take(&games);
                first_line += slice.matches('\n').count() as i64;
                done += slice.len();
                progress(done as f64 / total as f64);
            }
        }
        let lone = self.dumplogs.iter().zip(&owners).filter(|(_, owner)| owner.get().is_none());
        let mut games: Vec<Game<&str>> =
            lone.map(|(dumped, _)| auditor.lone_dumplog(&dumped.label, &dumped.loaded)).collect();
        auditor.mark_repeats(&mut repeats, &mut games);
        take(&games);
        skipped
    }
}

impl Dumped {
    /// How well it suits a line. As in the program, less is asked of a file that is named for the
    /// game's start, and such a file comes first.
    fn fit(&self, line: &Line<&str>) -> Option<(bool, Fit)> {
        let dumplog = &self.loaded.as_ref().ok()?.dumplog;
        let mut numbers =
            self.label.split(|c: char| !c.is_ascii_digit()).flat_map(str::parse::<i64>);
        let is_named = numbers.any(|number| Some(number) == line.starttime)
            && pairing::objection(line, dumplog).is_none();
        let fit = pairing::fit(line, dumplog).or(is_named.then_some(Fit::Differs))?;
        Some((!is_named, fit))
    }
}

/// Runs of whole lines.
fn slices(mut rest: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let beyond = rest.as_bytes().get(SLICE..).and_then(|beyond| memchr::memchr(b'\n', beyond));
        let slice;
        (slice, rest) = rest.split_at(beyond.map_or(rest.len(), |end| SLICE + end + 1));
        (!slice.is_empty()).then_some(slice)
    })
}

/// Splits a text that has an xlogfile line above or below a dumplog. One inside it could be a
/// message that imitates a line.
fn post(text: &str) -> Option<(&str, String)> {
    if text.len() > Layout::HEAD {
        return None;
    }
    let mut lines = text.lines().filter(|line| !line.trim().is_empty() && !line.starts_with("```"));
    let mut ends = [lines.next(), lines.next_back()].into_iter().flatten();
    let line = ends.find(|line| line.contains("points=") && parse::line(line).is_ok())?;
    let rest = text.replacen(line, "", 1);
    recognise::dumplog(&rest).is_ok().then_some((line, rest))
}

/// How pictures and documents begin, and how compressed files and archives do.
const PICTURES: [&[u8]; 5] = [b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"RIFF", b"%PDF"];
const PACKED: [&[u8]; 6] =
    [b"\x1f\x8b", b"PK\x03\x04", b"\xfd7zXZ", b"BZh", b"\x28\xb5\x2f\xfd", b"7z\xbc\xaf"];

fn why_no_log(bytes: &[u8], text: &str) -> String {
    let begins = |marks: &[&[u8]]| marks.iter().any(|mark| bytes.starts_with(mark));
    let head = &text[..text.floor_char_boundary(512)];
    let first = text.lines().find(|line| !line.trim().is_empty());
    match first.map(parse::line) {
        None => "it is empty".to_owned(),
        _ if begins(&PICTURES) => {
            "this is a picture, and the page reads only text. Give it the dumplog itself".to_owned()
        }
        _ if begins(&PACKED) => "it is compressed or an archive: unpack it first".to_owned(),
        _ if is_unmarked_utf16(head.as_bytes()) => UNMARKED_UTF16.to_owned(),
        _ if head.contains(['\0', '\u{8}']) => "it holds binary data, and a log is text".to_owned(),
        _ if is_url(head.trim()) => {
            "this is an address, and the page loads nothing. Open it, and paste what it shows"
                .to_owned()
        }
        Some(Err(damage)) if head.contains("points=") => damage.to_string(),
        _ => "this is no NetHack log: it has no xlogfile, logfile or record line, and no dumplog"
            .to_owned(),
    }
}
