//! The totals of a run, in bounded memory however many games there are.

mod rulings;
mod shortlist;

use std::collections::BTreeMap;
use std::fmt::Display;
use std::io::{self, Write};

use strum::VariantArray;

use super::lowscore;
use super::terminal::{self, BOLD};
use crate::audit::{Code, Exclusion, Game, Search, Verdict};
use crate::columns::{Cell, Table};
use crate::text::wording::{commas, counted};
use crate::tournament::Rulings;
use shortlist::{Of, Shortlist};

const GROUPS_SHOWN: usize = 20;
/// A log can hold any number of different version strings.
const MOST_GROUPS: usize = 10_000;

/// A check's code, a version, and a month as YYYYMM.
type Group = (Code, String, Option<i64>);

#[derive(Default)]
pub(crate) struct Summary {
    lines: u64,
    lone_dumplogs: u64,
    paired: u64,
    /// Lines whose dumplog was asked for, and of those the ones that found none or were spared.
    sought: u64,
    without_dumplog: u64,
    not_downloaded: u64,
    /// Those that neither repeat another nor lie outside the dates, and the rest.
    pub ascensions: u64,
    other_ascensions: u64,
    counted: u64,
    acknowledged: u64,
    verdicts: [u64; Verdict::VARIANTS.len()],
    excluded: [u64; Exclusion::VARIANTS.len()],
    groups: BTreeMap<Group, u64>,
    flagged: Vec<Game>,
    candidates: Shortlist,
    unusual: Shortlist,
    noted: Shortlist,
    pub rulings: Rulings,
    pub lines_without_game: u64,
}

impl Summary {
    /// `most_flagged` is how many flagged games to keep for printing.
    pub(crate) fn of(games: &[Game<&str>], most_flagged: usize) -> Summary {
        let mut summary = Summary {
            candidates: Shortlist::new(Of::LowScores, games),
            unusual: Shortlist::new(Of::Unusual, games),
            noted: Shortlist::new(Of::Noted, games),
            rulings: Rulings::of(games),
            ..Summary::default()
        };
        for game in games {
            summary.add(game);
            if game.verdict.is_flagged() && summary.flagged.len() < most_flagged {
                summary.flagged.push(game.owned());
            }
        }
        summary.lone_dumplogs = games.len() as u64 - summary.lines;
        summary
    }

    fn add(&mut self, game: &Game<&str>) {
        self.lines += u64::from(game.line.is_some());
        self.paired += u64::from(game.line.is_some() && game.dumplog().is_some());
        self.sought += u64::from(game.search != Search::NotAsked);
        self.without_dumplog += u64::from(game.lacks_dumplog());
        self.not_downloaded += u64::from(game.search == Search::Spared);
        let is_aside = matches!(game.excluded, Some(Exclusion::Duplicate | Exclusion::Window));
        self.ascensions += u64::from(game.is_ascension() && !is_aside);
        self.other_ascensions += u64::from(game.is_ascension() && is_aside);
        let is_accepted = game.acknowledged.is_some() && game.ruling().is_none();
        self.acknowledged += u64::from(is_accepted && game.verdict.is_flagged());
        self.verdicts[game.verdict as usize] += 1;
        match game.excluded {
            _ if game.verdict == Verdict::Unreadable => {}
            Some(reason) => self.excluded[reason as usize] += 1,
            None => self.counted += 1,
        }
        for finding in &game.findings {
            let version = game.fields.version.or(game.ruleset.map(<&str>::from));
            let version = version.unwrap_or_default().chars().take(20).collect();
            let month = game.fields.day().map(|day| day.0 / 100);
            self.count((finding.code.clone(), version, month), 1);
        }
    }

    pub(crate) fn absorb(&mut self, later: Summary, most_flagged: usize) {
        self.lines += later.lines;
        self.lone_dumplogs += later.lone_dumplogs;
        self.paired += later.paired;
        self.sought += later.sought;
        self.without_dumplog += later.without_dumplog;
        self.not_downloaded += later.not_downloaded;
        self.ascensions += later.ascensions;
        self.other_ascensions += later.other_ascensions;
        self.counted += later.counted;
        self.acknowledged += later.acknowledged;
        self.verdicts.iter_mut().zip(later.verdicts).for_each(|(sum, count)| *sum += count);
        self.excluded.iter_mut().zip(later.excluded).for_each(|(sum, count)| *sum += count);
        later.groups.into_iter().for_each(|(group, count)| self.count(group, count));
        self.flagged.extend(later.flagged.into_iter().take(most_flagged - self.flagged.len()));
        self.candidates.absorb(Of::LowScores, later.candidates);
        self.unusual.absorb(Of::Unusual, later.unusual);
        self.noted.absorb(Of::Noted, later.noted);
        self.rulings.absorb(later.rulings);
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
        let skipped = counted(self.lines_without_game, "line");
        let accepted = counted(self.acknowledged, "flagged game");
        let totals = [
            ("Read", self.read()),
            (
                "Skipped",
                unless_none(
                    self.lines_without_game,
                    format!("{skipped} with no game: blank, title or markup"),
                ),
            ),
            ("Games", self.games()),
            ("Dumplogs", unless_none(self.sought, self.dumplogs())),
            ("Verdicts", listed(Verdict::VARIANTS, &self.verdicts)),
            ("Excluded", listed(Exclusion::VARIANTS, &self.excluded)),
            ("Accepted", unless_none(self.acknowledged, format!("{accepted} acknowledged"))),
            ("Rulings", rulings::totals(&self.rulings)),
        ];
        totals.into_iter().filter(|(_, text)| !text.is_empty()).collect()
    }

    fn read(&self) -> String {
        let read = match (self.lines, self.lone_dumplogs) {
            (lines, 0) => counted(lines, "line"),
            (0, dumplogs) => counted(dumplogs, "dumplog"),
            (lines, dumplogs) => {
                format!("{} + {}", counted(lines, "line"), counted(dumplogs, "lone dumplog"))
            }
        };
        let [kept, excluded, unreadable] =
            [self.counted, self.excluded.iter().sum(), self.verdicts[Verdict::Unreadable as usize]]
                .map(commas);
        format!("{read} = {kept} counted + {excluded} excluded + {unreadable} unreadable")
    }

    fn games(&self) -> String {
        let games = self.lines + self.lone_dumplogs - self.verdicts[Verdict::Unreadable as usize];
        let paired =
            unless_none(self.paired, format!(", {} paired", counted(self.paired, "dumplog")));
        let aside =
            format!(" (and {} repeated or outside the dates)", commas(self.other_ascensions));
        let aside = unless_none(self.other_ascensions, aside);
        format!(
            "{}, {}{aside}{paired}",
            counted(games, "game"),
            counted(self.ascensions, "ascension")
        )
    }

    fn dumplogs(&self) -> String {
        let spared =
            format!("; {} not downloaded, which --fetch all gets", commas(self.not_downloaded));
        let without = counted(self.without_dumplog, "line");
        format!("{without} found none{}", unless_none(self.not_downloaded, spared))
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
        rulings::print(out, &self.rulings)?;
        if !self.noted.games.is_empty() {
            writeln!(out, "\n{BOLD}Games with a note{BOLD:#}")?;
            terminal::table(out, &shortlist::noted(&self.noted.games), true)?;
            if let rest @ 1.. = self.noted.rest() {
                writeln!(out, "... and {} more, which --format csv lists.", commas(rest))?;
            }
        }
        if !self.unusual.games.is_empty() {
            writeln!(
                out,
                "\n{BOLD}Most unusual scores{BOLD:#} (a statistic, which accuses nobody)"
            )?;
            terminal::table(out, &shortlist::unusual(&self.unusual.games), true)?;
            if let rest @ 1.. = self.unusual.rest() {
                writeln!(out, "... and {} more, nearer to the typical score.", commas(rest))?;
            }
        }
        if !self.candidates.games.is_empty() {
            writeln!(out, "\n{BOLD}Low-score candidates{BOLD:#}")?;
            terminal::table(out, &lowscore::brief(&self.candidates.games), true)?;
            if let rest @ 1.. = self.candidates.rest() {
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

fn unless_none(count: u64, text: String) -> String {
    if count > 0 { text } else { String::new() }
}

/// "3 exact, 1 impossible"
fn listed(names: &[impl Display], counts: &[u64]) -> String {
    let told = names.iter().zip(counts).filter(|&(_, &count)| count > 0);
    told.map(|(name, &count)| format!("{} {name}", commas(count))).collect::<Vec<_>>().join(", ")
}
