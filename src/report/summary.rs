//! The totals of a run, in bounded memory however many games there are.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::io::{self, Write};

use strum::VariantArray;

use super::lowscore;
use super::terminal::{self, BOLD};
use crate::audit::{Exclusion, Game, Verdict};
use crate::table::{Cell, Table};
use crate::text::wording::{commas, counted};

const CANDIDATES_SHOWN: usize = 20;
const GROUPS_SHOWN: usize = 20;
/// A log can hold any number of different version strings.
const MOST_GROUPS: usize = 10_000;

/// A check's code, a version, and a month as YYYYMM.
type Group = (Cow<'static, str>, String, Option<i64>);

#[derive(Default)]
pub(crate) struct Summary {
    lines: u64,
    lone_dumplogs: u64,
    paired: u64,
    ascensions: u64,
    counted: u64,
    acknowledged: u64,
    verdicts: [u64; Verdict::VARIANTS.len()],
    excluded: [u64; Exclusion::VARIANTS.len()],
    groups: BTreeMap<Group, u64>,
    flagged: Vec<Game>,
    candidates: Vec<Game>,
    candidate_count: u64,
    pub lines_without_game: u64,
}

impl Summary {
    /// `most_flagged` is how many flagged games to keep for printing.
    pub(crate) fn of(games: &[Game<&str>], most_flagged: usize) -> Summary {
        let mut summary = Summary::default();
        for game in games {
            summary.lines += u64::from(game.line.is_some());
            summary.paired += u64::from(game.line.is_some() && game.dumplog().is_some());
            summary.ascensions += u64::from(game.is_ascension());
            summary.acknowledged += u64::from(game.acknowledged.is_some());
            summary.verdicts[game.verdict as usize] += 1;
            match game.excluded {
                Some(reason) => summary.excluded[reason as usize] += 1,
                None => summary.counted += u64::from(game.verdict != Verdict::Unreadable),
            }
            for finding in &game.findings {
                let version = game
                    .fields
                    .version
                    .or(game.ruleset.map(<&str>::from))
                    .unwrap_or_default()
                    .chars()
                    .take(20)
                    .collect();
                summary.count(
                    (finding.code.clone(), version, game.fields.last_day().map(|day| day / 100)),
                    1,
                );
            }
            if game.verdict.is_flagged() && summary.flagged.len() < most_flagged {
                summary.flagged.push(game.owned());
            }
            if lowscore::is_candidate(game) {
                summary.candidates.push(game.owned());
                summary.candidate_count += 1;
            }
        }
        summary.lone_dumplogs = games.len() as u64 - summary.lines;
        summary
    }

    pub(crate) fn absorb(&mut self, later: Summary, most_flagged: usize) {
        self.lines += later.lines;
        self.lone_dumplogs += later.lone_dumplogs;
        self.paired += later.paired;
        self.ascensions += later.ascensions;
        self.counted += later.counted;
        self.acknowledged += later.acknowledged;
        self.candidate_count += later.candidate_count;
        self.verdicts.iter_mut().zip(later.verdicts).for_each(|(sum, count)| *sum += count);
        self.excluded.iter_mut().zip(later.excluded).for_each(|(sum, count)| *sum += count);
        later.groups.into_iter().for_each(|(group, count)| self.count(group, count));
        self.flagged.extend(later.flagged.into_iter().take(most_flagged - self.flagged.len()));
        if !later.candidates.is_empty() {
            self.candidates.extend(later.candidates);
            self.candidates.sort_by_key(|game| game.fields.points);
            self.candidates.truncate(CANDIDATES_SHOWN);
        }
    }

    fn count(&mut self, group: Group, count: u64) {
        let has_room = self.groups.len() < MOST_GROUPS || self.groups.contains_key(&group);
        *self
            .groups
            .entry(if has_room { group } else { (group.0, "other".to_owned(), None) })
            .or_default() += count;
    }

    pub(super) fn flagged_count(&self) -> u64 {
        Verdict::VARIANTS
            .iter()
            .filter(|verdict| verdict.is_flagged())
            .map(|&verdict| self.verdicts[verdict as usize])
            .sum()
    }

    /// The totals, as labels and sentences.
    pub(super) fn totals(&self) -> Vec<(&'static str, String)> {
        let unreadable = self.verdicts[Verdict::Unreadable as usize];
        let listed = |counts: &mut dyn Iterator<Item = (&str, u64)>| {
            let parts: Vec<String> = counts
                .filter(|&(_, count)| count > 0)
                .map(|(name, count)| format!("{} {name}", commas(count)))
                .collect();
            parts.join(", ")
        };
        let read = match (self.lines, self.lone_dumplogs) {
            (lines, 0) => counted(lines, "line"),
            (0, dumplogs) => counted(dumplogs, "dumplog"),
            (lines, dumplogs) => {
                format!("{} + {}", counted(lines, "line"), counted(dumplogs, "lone dumplog"))
            }
        };
        let (kept, excluded) = (commas(self.counted), commas(self.excluded.iter().sum::<u64>()));
        let games = counted(self.lines + self.lone_dumplogs - unreadable, "game");
        let paired = if self.paired > 0 {
            format!(", {} paired", counted(self.paired, "dumplog"))
        } else {
            String::new()
        };
        let unless_none = |count: u64, text: String| if count > 0 { text } else { String::new() };
        let totals = [
            (
                "Read",
                format!(
                    "{read} = {kept} counted + {excluded} excluded + {} unreadable",
                    commas(unreadable)
                ),
            ),
            (
                "Skipped",
                unless_none(
                    self.lines_without_game,
                    format!(
                        "{} with no game: blank, title or markup",
                        counted(self.lines_without_game, "line")
                    ),
                ),
            ),
            ("Games", format!("{games}, {}{paired}", counted(self.ascensions, "ascension"))),
            (
                "Verdicts",
                listed(&mut Verdict::VARIANTS.iter().map(<&str>::from).zip(self.verdicts)),
            ),
            (
                "Excluded",
                listed(&mut Exclusion::VARIANTS.iter().map(<&str>::from).zip(self.excluded)),
            ),
            (
                "Accepted",
                unless_none(
                    self.acknowledged,
                    format!("{} acknowledged", counted(self.acknowledged, "flagged game")),
                ),
            ),
        ];
        totals.into_iter().filter(|(_, text)| !text.is_empty()).collect()
    }

    /// The largest groups of findings, and a sentence about any others.
    pub(super) fn findings(&self) -> (Table, Option<String>) {
        let mut groups: Vec<(&Group, &u64)> = self.groups.iter().collect();
        groups.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        let rows = groups.iter().take(GROUPS_SHOWN).map(|&((code, version, month), &count)| {
            let month = month.map(|month| format!("{}-{:02}", month / 100, month % 100));
            vec![
                Cell::text(code),
                Some(version.clone()).filter(|version| !version.is_empty()).into(),
                month.into(),
                Cell::Int(count as i64),
            ]
        });
        let rest = groups.len().saturating_sub(GROUPS_SHOWN);
        (
            Table::new(&["finding", "version", "month", "games"], rows),
            (rest > 0).then(|| format!("... and {}.", counted(rest, "smaller group"))),
        )
    }

    pub(crate) fn print(&self, out: &mut impl Write, rules: Option<&str>) -> io::Result<()> {
        for (label, text) in
            rules.map(|name| ("Rules", name.to_owned())).into_iter().chain(self.totals())
        {
            terminal::wrapped(out, &format!("{label:<10}"), &text)?;
        }
        if self.flagged.is_empty() {
            writeln!(out, "\nNo game is flagged.")?;
        } else {
            writeln!(out, "\n{BOLD}Flagged games{BOLD:#}")?;
            self.print_flagged(out)?;
        }
        if !self.candidates.is_empty() {
            writeln!(out, "\n{BOLD}Low-score candidates{BOLD:#}")?;
            terminal::table(out, &lowscore::brief(&self.candidates), true)?;
            let rest = self.candidate_count - self.candidates.len() as u64;
            if rest > 0 {
                writeln!(out, "... and {} more, which `nhaudit lowscore` ranks.", commas(rest))?;
            }
        }
        if !self.groups.is_empty() {
            let (table, rest) = self.findings();
            writeln!(out, "\n{BOLD}Findings by version and month{BOLD:#}")?;
            terminal::table(out, &table, true)?;
            rest.map_or(Ok(()), |rest| writeln!(out, "{rest}"))?;
        }
        Ok(())
    }

    pub(crate) fn print_flagged(&self, out: &mut impl Write) -> io::Result<()> {
        self.flagged.iter().try_for_each(|game| terminal::game(out, &game.borrowed()))?;
        match self.flagged_count() - self.flagged.len() as u64 {
            0 => Ok(()),
            rest => {
                writeln!(out, "... and {} more, which --flagged --format csv lists.", commas(rest))
            }
        }
    }
}
