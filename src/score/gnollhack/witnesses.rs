//! Takes each input from the line or else the dumplog, and holds the two against each other.

use super::edition::{ACHIEVEMENTS, CONDUCTS, Edition};
use super::inputs::Inputs;
use super::spoils::{Account, Spoils};
use crate::game::scoresheet::{Bits, Deeds, Scoresheet, TermsOfPlay};
use crate::game::{Alignment, Branch, Line, Role, Span};
use crate::score::limits::Differences;
use crate::score::{Case, depth};

const LINE: &str = "the line";
const DUMPLOG: &str = "the dumplog";
const FLAGS: &str = "its flags";

const MET_NO_BONES: u64 = 1 << 2;
const MODERN: u64 = 1 << 3;
/// Explore mode, casual or reloadable mode, and an imported save file.
const NON_SCORING: u64 = 1 << 1 | 1 << 4 | 1 << 5;

const FOUND_CODEX: u64 = 1 << 13;
const NEVER_DIED: u64 = 1 << 16;
const BONELESS: u64 = 1 << 18;

/// A game's line, unless it is a lone dumplog's, and what its dumplog says of the score.
#[derive(Clone, Copy)]
pub(super) struct Logs<'a> {
    case: &'a Case<'a>,
    pub deeds: Option<&'a Deeds>,
}

impl<'a> Logs<'a> {
    pub(super) fn of(case: &'a Case<'a>) -> Logs<'a> {
        let deeds = match case.dumplog.and_then(|dumplog| dumplog.scoresheet.as_deref()) {
            Some(Scoresheet::Deeds(deeds)) => Some(deeds),
            _ => None,
        };
        Logs { case, deeds }
    }

    fn number(&self, key: &str) -> Option<i64> {
        self.case.line.extra_field(key)?.parse().ok()
    }

    /// The error says why the rules are not known.
    pub(super) fn edition(&self) -> Result<Edition, String> {
        let version = self.case.line.version.ok_or("the logs do not tell GnollHack's version")?;
        let edit = self.number("edit").or_else(|| self.deeds?.edit);
        Edition::of(version, edit).ok_or_else(|| match edit {
            Some(edit) => format!("the rules of GnollHack {version} edit {edit} are not known"),
            None => {
                format!("the logs do not tell the edit of GnollHack {version}")
            }
        })
    }

    fn logged_play(&self) -> Option<TermsOfPlay> {
        let line = self.case.line;
        Some(TermsOfPlay {
            difficulty: self.number("difficulty")?,
            is_modern: line.flags? & MODERN != 0,
            is_scoring: line.extra_field("scoring")? != "no",
        })
    }

    fn deaths(&self) -> Option<i64> {
        self.case
            .line
            .deaths
            .or_else(|| Some(self.deeds?.deaths?.value))
            .map(|deaths| deaths.max(0))
    }

    /// The error names an input that the logs lack.
    pub(super) fn inputs(
        &self,
        edition: Edition,
        found: &mut Differences,
    ) -> Result<Inputs, &'static str> {
        let (line, deeds) = (self.case.line, self.deeds);
        let mut play =
            self.logged_play().or_else(|| Some(deeds?.terms_of_play?.value)).ok_or("difficulty")?;
        let difficulties = Span::new(0, TermsOfPlay::DIFFICULTIES.len() as i64 - 1)
            + Span::exactly(TermsOfPlay::EASIEST);
        found.hold("difficulty", (LINE, play.difficulty), ("the rules", difficulties));
        play.difficulty = play.difficulty.clamp(difficulties.min, difficulties.max);
        let role = line.role.and_then(Role::from_name).ok_or("role")?;
        let mut inputs = Inputs {
            edition,
            role,
            play,
            turns: line.turns.ok_or("turns")?,
            achieve: line.achieve.or_else(|| Some(deeds?.achieve?.value)).ok_or("achievements")?,
            conduct: Bits::default(),
            depth: self.depth(found),
            penalties: Span::ZERO,
            codex: Span::ZERO,
            deaths: Span::ZERO,
            spoils: Spoils::any(role, edition),
        };
        if inputs.is_win() {
            (inputs.conduct, inputs.penalties) =
                (self.conduct().ok_or("conducts")?, self.penalties());
        }
        if play.is_modern {
            let all = self.deaths().map_or(Span::at_least(0), Span::exactly);
            let averted = deeds.and_then(|deeds| deeds.life_savings);
            let left = all - averted.map_or(Span::new(0, all.max), Span::exactly);
            inputs.deaths = Span::new(left.min.max(0), left.max.max(0));
        }
        if edition.carried_codex() > 0 && inputs.achieve & FOUND_CODEX != 0 {
            let is_whole = self.case.dumplog.is_some_and(|dumplog| dumplog.whole);
            let carried = deeds.filter(|_| is_whole).map(|deeds| deeds.carries_codex);
            inputs.codex = Span::new(0, carried.is_none_or(|carried| carried).into());
        }
        if let Some((dumplog, deeds)) = self.case.dumplog.zip(deeds) {
            inputs.spoils =
                Account { role, edition, quest: inputs.role_quest(), dumplog, deeds }.spoils(found);
        }
        Ok(inputs)
    }

    fn conduct(&self) -> Option<Bits> {
        if let Some(logged) = self.case.line.conduct {
            return Some(Bits::exactly(logged));
        }
        let listed = self.deeds?.conduct?.value;
        Some(self.deaths().map_or(listed, |deaths| Bits {
            set: listed.set | if deaths == 0 { NEVER_DIED } else { 0 },
            open: listed.open & !NEVER_DIED,
        }))
    }

    fn penalties(&self) -> Span {
        let (line, dumplog) = (self.case.line, self.case.dumplog);
        let first = line.align0.or_else(|| dumplog?.align0.as_deref());
        let last = line.align.or_else(|| dumplog?.alignment.map(Alignment::code));
        let count = |is_so: Option<bool>| {
            is_so.map_or(Span::new(0, 1), |is_so| Span::exactly(is_so.into()))
        };
        count(first.zip(last).map(|(first, last)| first != last))
            + count(self.deeds.and_then(|deeds| deeds.converted))
    }

    /// GnollHack's own branches are numbered by depth, so the overview tells all but Fort Ludios'.
    fn depth(&self, found: &mut Differences) -> Span {
        let case = self.case;
        let Some(dungeon) = case.rules.book().dungeon else { return case.depth };
        let mut span = case.depth;
        if let Some(overview) = case
            .dumplog
            .filter(|dumplog| dumplog.whole)
            .and_then(|dumplog| dumplog.overview.as_ref())
        {
            let by_depth = overview
                .branches
                .iter()
                .filter(|one| ![Branch::QUEST, Branch::LUDIOS].contains(&&*one.name));
            let shown = by_depth.map(|branch| branch.deepest).max().unwrap_or(1);
            let outside = Span::new(
                shown,
                overview.branch(Branch::LUDIOS).map_or(shown, |_| dungeon.side_branches.max(shown)),
            );
            let with = |maxlvl: i64| {
                let line = Line { maxlvl: Some(maxlvl), ..case.line.clone() };
                depth::deepest(&line, case.dumplog, case.ending, case.is_wizard(), &case.rules).0
            };
            match case.line.maxlvl {
                Some(maxlvl) => {
                    found.hold("deepest level", (LINE, maxlvl), ("the overview", outside))
                }
                None => span = with(outside.min).hull(with(outside.max)),
            }
        }
        Span::new(span.min.clamp(1, dungeon.sanctum.max), span.max.clamp(1, dungeon.sanctum.max))
    }

    /// Holds the line against itself.
    pub(super) fn hold_line(&self, inputs: &Inputs, found: &mut Differences) {
        let line = self.case.line;
        let Some((play, flags)) = self.logged_play().zip(line.flags) else { return };
        found.hold_true("scoring", (LINE, play.is_scoring), (FLAGS, flags & NON_SCORING == 0));
        if let Some(mode @ ("normal" | "modern")) = line.mode {
            found.hold_true("modern mode", (LINE, mode == "modern"), (FLAGS, play.is_modern));
        }
        if play.difficulty < 0 && line.extra_field("tournament") == Some("yes") {
            found.note(format!(
                "tournament mode needs difficulty 0 or more, but it is {}",
                play.difficulty
            ));
        }
        if let Some((conduct, deaths)) =
            line.conduct.zip(line.deaths).filter(|_| inputs.edition >= Edition::ALL_CONDUCTS)
        {
            found.hold_true(
                "never-died",
                ("the conducts", conduct & NEVER_DIED != 0),
                ("the deaths", deaths == 0),
            );
            found.hold_true(
                "boneless",
                ("the conducts", conduct & BONELESS != 0),
                (FLAGS, flags & MET_NO_BONES != 0),
            );
        }
    }

    /// Holds the dumplog against the line.
    pub(super) fn hold_dumplog(&self, found: &mut Differences) {
        let (Some(deeds), Some(dumplog), line) = (self.deeds, self.case.dumplog, self.case.line)
        else {
            return;
        };
        let mut hold = |what: &str, logged: Option<i64>, shown: Option<i64>| {
            if let Some((logged, shown)) = logged.zip(shown) {
                found.hold(what, (LINE, logged), (DUMPLOG, shown));
            }
        };
        let plays = self.logged_play().zip(deeds.terms_of_play.map(|seen| seen.value));
        hold("edit", self.number("edit"), deeds.edit);
        hold(
            "difficulty",
            plays.map(|both| both.0.difficulty),
            plays.map(|both| both.1.difficulty),
        );
        hold("level", self.number("xplvl"), Some(dumplog.closing.level));
        if let Some((logged, shown)) = plays {
            found.hold_true("modern mode", (LINE, logged.is_modern), (DUMPLOG, shown.is_modern));
        }
        let achieve = deeds.achieve.map(|seen| Bits::exactly(seen.value));
        let conduct = deeds.conduct.map(|seen| seen.value);
        for (table, logged, shown) in
            [(&ACHIEVEMENTS[..], line.achieve, achieve), (&CONDUCTS[..], line.conduct, conduct)]
        {
            let Some((logged, shown)) = logged.zip(shown) else { continue };
            for (bit, (name, _)) in table.iter().enumerate() {
                if !name.is_empty() && shown.open >> bit & 1 == 0 {
                    found.hold_true(
                        name,
                        (LINE, logged >> bit & 1 != 0),
                        (DUMPLOG, shown.set >> bit & 1 != 0),
                    );
                }
            }
        }
    }
}
