//! Audits the lines of one followed log: as they come, when their dumplogs come, and all over again.

use std::cell::OnceCell;
use std::io::{self, Read};
use std::sync::Mutex;

use super::News;
use super::late::Awaited;
use super::watched::Watched;
use crate::audit::{Auditor, Game, Log, Options, Repeats, Tail};
use crate::input::chunks::Chunk;
use crate::input::coverage::Remarks;
use crate::input::discover::{Finder, Sites};
use crate::input::lock;
use crate::input::notable::{Choice, Notable};
use crate::input::place::{Place, Spool};
use crate::input::stores::Site;
use crate::input::web::Web;
use crate::parse::Layout;

/// How many of the latest games wait for their dumplogs: of those that a log has at the start, and
/// of later ones.
const MOST_AWAITED: [usize; 2] = [10, 1000];

/// What the logs share for the length of one poll.
pub(super) struct Poll<'a> {
    pub options: &'a Options,
    pub web: &'a Web,
    pub failures: &'a Mutex<Remarks>,
    /// Indexed anew for each poll that has games, since their dumplogs are new too.
    pub sites: OnceCell<Sites>,
}

impl Poll<'_> {
    fn site(&self, number: usize) -> (&Site, Auditor<'_>) {
        let sites = self.sites.get_or_init(|| Finder::new(self.options, self.web).sites());
        let site = &sites.list[number];
        (site, Auditor::new(self.options).for_variant(site.variant.as_ref()))
    }
}

pub(super) struct Followed<'a> {
    watched: Watched,
    site: usize,
    notable: Notable<'a>,
    from_end: bool,
    /// Whether the games that the log had at the start have been read.
    is_caught_up: bool,
    awaited: Vec<Awaited>,
    kept: Vec<Kept>,
}

/// A chunk that was read, since a rotation can take it away.
struct Kept {
    lines: Place,
    layout: Layout,
    first_line: i64,
    tail: Option<Tail>,
}

impl<'a> Followed<'a> {
    pub(super) fn new(watched: Watched, site: usize, notable: Notable<'a>, from_end: bool) -> Self {
        let (is_caught_up, awaited, kept) = Default::default();
        Followed { watched, site, notable, from_end, is_caught_up, awaited, kept }
    }

    /// Returns whether any game went unreported.
    pub(super) fn read_new(
        &mut self,
        poll: &Poll<'_>,
        chunk: &mut Chunk,
        repeats: &mut Repeats,
        spool: Option<&Spool>,
        report: &mut impl FnMut(&[Game<&str>], News) -> io::Result<()>,
    ) -> io::Result<bool> {
        let Followed { watched, site, notable, from_end, is_caught_up, awaited, kept } = self;
        if let Err(fault) = watched.fetch_if_due(poll.web) {
            lock(poll.failures).add(&watched.log().label, fault);
        }
        let (is_past, mut has_skipped) = (*from_end && !*is_caught_up, false);
        let most_awaited = MOST_AWAITED[usize::from(*is_caught_up)];
        watched.read_new(chunk, |log, chunk| {
            let (site, auditor) = poll.site(*site);
            if site.downloads() {
                notable.survey(log, chunk, auditor, &mut Repeats::default());
            }
            let downloads = if site.downloads() { notable.choice() } else { Choice::none() };
            let pair = |game: &mut Game<&str>| {
                if !is_past {
                    site.pair(game, downloads.has(game.line), None, poll.failures);
                }
            };
            let (text, mut games) = (log.text(chunk.bytes()), Vec::new());
            log.audit(&text, chunk.first_line, chunk.tail.as_ref(), auditor, &pair, &mut games);
            let own_findings: Vec<usize> = games.iter().map(|game| game.findings.len()).collect();
            auditor.mark_repeats(repeats, &mut games);
            // A saved page does not grow, and can have many games on a line.
            if !log.layout.page {
                let lines: Vec<&[u8]> =
                    chunk.bytes().split_inclusive(|&byte| byte == b'\n').collect();
                let lacking =
                    games.iter().zip(own_findings).filter(|(game, _)| Awaited::suits(game));
                awaited.extend(lacking.filter_map(|(game, own_findings)| {
                    let line = lines.get(usize::try_from(game.line? - chunk.first_line).ok()?)?;
                    Some(Awaited::new(game, line, own_findings))
                }));
                awaited.drain(..awaited.len().saturating_sub(most_awaited));
            }
            kept.extend(spool.map(|spool| Kept::new(log, chunk, spool)).transpose()?);
            has_skipped = is_past;
            if is_past { Ok(()) } else { report(&games, News::Ended) }
        })?;
        *is_caught_up = watched.has_come();
        Ok(has_skipped)
    }

    /// Looks for the dumplogs that are due. Returns whether one has come that bears on a flag or on
    /// a win.
    pub(super) fn look_again(
        &mut self,
        poll: &Poll<'_>,
        report: &mut impl FnMut(&[Game<&str>], News) -> io::Result<()>,
    ) -> io::Result<bool> {
        let log = Log { label: self.watched.log().label.clone(), layout: Layout::default() };
        let mut matters = false;
        for awaited in std::mem::take(&mut self.awaited) {
            if !awaited.is_due() {
                self.awaited.push(awaited);
                continue;
            }
            let (site, auditor) = poll.site(self.site);
            let pair = |game: &mut Game<&str>| site.pair(game, true, None, poll.failures);
            let (text, mut games) = (log.text(&awaited.line), Vec::new());
            log.audit(&text, awaited.number, None, auditor, &pair, &mut games);
            let Some(mut game) = games.pop().filter(|game| game.paired.is_some()) else {
                self.awaited.extend(awaited.put_off());
                continue;
            };
            awaited.repeat_findings.iter().for_each(|finding| game.add(finding.clone()));
            poll.options.acknowledgements.apply(&mut game);
            let has_flag = game.verdict.is_flagged() || awaited.verdict.is_flagged();
            matters |= has_flag || game.is_ascension();
            if has_flag && game.verdict != awaited.verdict {
                report(&[game], News::Revised)?;
            }
        }
        Ok(matters)
    }

    pub(super) fn replay(
        &self,
        poll: &Poll<'_>,
        repeats: &mut Repeats,
        take: &mut impl FnMut(&[Game<&str>]),
    ) -> io::Result<()> {
        let (site, auditor) = poll.site(self.site);
        let downloads = self.notable.choice();
        let pair =
            |game: &mut Game<&str>| site.pair(game, downloads.has(game.line), None, poll.failures);
        for Kept { lines, layout, first_line, tail } in &self.kept {
            let log = Log { label: self.watched.log().label.clone(), layout: *layout };
            let mut bytes = Vec::new();
            lines.raw()?.read_to_end(&mut bytes)?;
            let (text, mut games) = (log.text(&bytes), Vec::new());
            log.audit(&text, *first_line, tail.as_ref(), auditor, &pair, &mut games);
            auditor.mark_repeats(repeats, &mut games);
            take(&games);
        }
        Ok(())
    }
}

impl Kept {
    fn new(log: &Log, chunk: &Chunk, spool: &Spool) -> io::Result<Kept> {
        let tail =
            chunk.tail.as_ref().map(|tail| Tail { previous: tail.previous.clone(), ..*tail });
        let lines = spool.keep(chunk.bytes())?;
        Ok(Kept { lines, layout: log.layout, first_line: chunk.first_line, tail })
    }
}
