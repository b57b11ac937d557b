//! Chooses the games whose dumplogs are worth a request, from their lines alone.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use foldhash::HashSet;

use super::chunks::Chunk;
use crate::audit::{Auditor, Fetch, Log, Network};
use crate::audit::{Exclusion, Game, Repeats, Verdict};
use crate::settings::tournament::{Highest, Tournament};
use crate::tournament::{Entries, HighScores};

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
    /// The contenders for the highest score, as the rules rank them. Other trophies go to wins.
    high_scores: HighScores,
    /// The lines of those that hold its ranks so far.
    ranked: Vec<i64>,
    /// The first few lines of the games asked about, and of the wins among them.
    wanted: [Vec<i64>; 2],
    games: u64,
}

impl<'a> Notable<'a> {
    pub(super) fn new(network: &'a Network) -> Notable<'a> {
        let (lines, top, high_scores, ranked, wanted) = Default::default();
        Notable { network, lines, top, high_scores, ranked, wanted, games: 0 }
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
        let (rules, mut entries) = (&auditor.options.tournament, Entries::default());
        for game in games.iter().filter(|game| game.verdict != Verdict::Unreadable) {
            let Some(line) = game.line else { continue };
            self.games += 1;
            match &self.network.wanted {
                Some(wanted) if (wanted.0)(game) => self.want(game, line),
                None if self.network.fetch == Fetch::Notable => {
                    self.weigh(game, line, rules);
                    if game.excluded.is_none() && rules.file.highest == Highest::Any {
                        self.high_scores.add(game, &mut entries, rules, rules.notable_ranks);
                    }
                }
                _ => {}
            }
        }
        self.ranked = self.ranked_lines(rules);
    }

    /// A tie among games that hardly began can run to thousands, and is not worth their requests.
    fn ranked_lines(&self, rules: &Tournament) -> Vec<i64> {
        let award = self.high_scores.award(rules, rules.notable_ranks);
        let most = rules.notable_ranks.saturating_mul(3);
        let shown = award.tables.iter().flat_map(|table| table.standings.iter().take(most));
        let scored =
            shown.map(|standing| standing.last()).filter(|game| game.points.get() > Some(0));
        scored.filter_map(|entry| entry.game().line).collect()
    }

    fn want(&mut self, game: &Game<&str>, line: i64) {
        for (lines, belongs) in self.wanted.iter_mut().zip([true, game.is_ascension()]) {
            if belongs && lines.len() <= MOST_WANTED {
                lines.push(line);
            }
        }
    }

    fn weigh(&mut self, game: &Game<&str>, line: i64, rules: &Tournament) {
        // A tournament's month is a small part of a server's log.
        if game.excluded == Some(Exclusion::Window) {
            return;
        }
        let is_win = game.is_ascension() || rules.is_win(game);
        if is_win || game.verdict.is_flagged() || game.unusual_ratio().is_some() {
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
                Choice::Lines(self.lines.iter().chain(&self.ranked).copied().chain(top).collect())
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
