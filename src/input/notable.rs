//! Chooses the games whose dumplogs are worth a request, from their lines alone.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use foldhash::HashSet;

use super::chunks::Chunk;
use crate::audit::{Auditor, Fetch, Log, Network};
use crate::audit::{Exclusion, Game, Repeats, Verdict};

/// How many of a log's highest scores are notable.
const TOP_SCORES: usize = 10;
/// A command about one game refuses more candidates than this, whatever their dumplogs say.
const MOST_WANTED: usize = 4;

/// The lines of one log that call for a download.
pub(super) struct Notable<'a> {
    network: &'a Network,
    lines: HashSet<i64>,
    /// Points and line, the lowest and then the latest on top.
    top: BinaryHeap<(Reverse<i64>, i64)>,
    /// The first few lines of the games asked about, and of the wins among them.
    wanted: [Vec<i64>; 2],
    games: u64,
}

impl<'a> Notable<'a> {
    pub(super) fn new(network: &'a Network) -> Notable<'a> {
        let (lines, top, wanted) = Default::default();
        Notable { network, lines, top, wanted, games: 0 }
    }

    /// Audits a chunk's lines without their dumplogs, and weighs each.
    pub(super) fn survey(
        &mut self,
        log: &Log,
        chunk: &Chunk,
        auditor: Auditor<'_>,
        repeats: &mut Repeats,
    ) {
        let (text, mut games) = (log.text(chunk.bytes()), Vec::new());
        log.audit(&text, chunk.first_line, chunk.tail.as_ref(), auditor, &|_| {}, &mut games);
        repeats.mark(&mut games);
        for game in games.iter().filter(|game| game.verdict != Verdict::Unreadable) {
            let Some(line) = game.line else { continue };
            self.games += 1;
            match &self.network.wanted {
                Some(wanted) if (wanted.0)(game) => self.want(game, line),
                None if self.network.fetch == Fetch::Notable => self.weigh(game, line),
                _ => {}
            }
        }
    }

    fn want(&mut self, game: &Game<&str>, line: i64) {
        for (lines, belongs) in self.wanted.iter_mut().zip([true, game.is_ascension()]) {
            if belongs && lines.len() <= MOST_WANTED {
                lines.push(line);
            }
        }
    }

    fn weigh(&mut self, game: &Game<&str>, line: i64) {
        // A tournament's month is a small part of a server's log.
        if game.excluded == Some(Exclusion::Window) {
            return;
        }
        if game.is_ascension() || game.verdict.is_flagged() || game.unusual_ratio().is_some() {
            self.lines.insert(line);
        }
        if let Some(points) = game.fields.points.filter(|_| game.excluded.is_none()) {
            self.top.push((Reverse(points), line));
            if self.top.len() > TOP_SCORES {
                self.top.pop();
            }
        }
    }

    /// The choice among the games observed so far.
    pub(super) fn choice(&self) -> Choice {
        if self.network.wanted.is_some() {
            let few = self.wanted.iter().find(|lines| lines.len() <= MOST_WANTED);
            return Choice::Lines(few.into_iter().flatten().copied().collect());
        }
        match self.network.fetch {
            Fetch::All => Choice::All(self.games),
            Fetch::Notable => {
                let top = self.top.iter().map(|&(_, line)| line);
                Choice::Lines(self.lines.iter().copied().chain(top).collect())
            }
        }
    }
}

/// The lines whose dumplogs may be downloaded.
pub(super) enum Choice {
    /// Of this many games.
    All(u64),
    Lines(HashSet<i64>),
}

impl Choice {
    pub(super) fn none() -> Choice {
        Choice::Lines(HashSet::default())
    }

    pub(super) fn has(&self, line: Option<i64>) -> bool {
        match self {
            Choice::All(_) => true,
            Choice::Lines(lines) => line.is_some_and(|line| lines.contains(&line)),
        }
    }

    pub(super) fn count(&self) -> u64 {
        match self {
            Choice::All(games) => *games,
            Choice::Lines(lines) => lines.len() as u64,
        }
    }
}
