//! Holds a line against a dumplog, on every fact that both state for certain.

use std::fmt::{self, Display, Formatter};

use strum::VariantArray;

use crate::game::{Achievement, Branch, Conduct, Devotion, Dumplog, Ending, Line, Mode, Ruleset};
use crate::score::rulebook::Evidence;
use crate::score::{Change, Release, Rules, classic, depth};
use crate::text::wording::{commas, range};

/// The facts that the pairing decision tells apart, and the rest.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Topic {
    Points,
    Turns,
    Ending,
    Other,
}

/// The facts on which the two differ.
pub(super) struct Comparison<'a> {
    line: &'a Line<&'a str>,
    dumplog: &'a Dumplog,
    differences: Vec<(Topic, String)>,
}

impl<'a> Comparison<'a> {
    /// For a game that is yet to be judged, whose rules only the line's version can tell.
    pub(super) fn before_judging(line: &'a Line<&'a str>, dumplog: &'a Dumplog) -> Comparison<'a> {
        match line.version.and_then(Ruleset::of_version) {
            Some(ruleset) => Comparison::under(&Rules::new(ruleset), line, dumplog),
            None => {
                let ending = line.death.map(Ending::of_variant_death);
                let mut found = Comparison::in_any_game(line, dumplog, ending);
                found.compare_hero();
                found.compare_conducts();
                found
            }
        }
    }

    pub(super) fn under(rules: &Rules, line: &'a Line<&'a str>, dumplog: &'a Dumplog) -> Self {
        let is_vanilla = rules.ruleset().is_vanilla();
        let ending =
            line.death.map(if is_vanilla { Ending::of_death } else { Ending::of_variant_death });
        let mut found = Comparison::in_any_game(line, dumplog, ending);
        // Releases that were only read may name roles, races and places in ways of their own.
        if rules.book().evidence == Evidence::Recorded {
            found.compare_hero();
            found.compare_place(rules);
            found.compare_conducts();
            found.compare_achievements(rules);
        }
        if ending == Some(Ending::Ascended) {
            found.compare_devotion(rules);
        }
        found
    }

    pub(super) fn is_empty(&self) -> bool {
        self.differences.is_empty()
    }

    pub(super) fn differs_in(&self, topic: Topic) -> bool {
        self.differences.iter().any(|(own, _)| *own == topic)
    }

    pub(super) fn differs_beside(&self, topic: Topic) -> bool {
        self.differences.iter().any(|(own, _)| *own != topic)
    }

    fn in_any_game(line: &'a Line<&'a str>, dumplog: &'a Dumplog, ending: Option<Ending>) -> Self {
        let mut found = Comparison { line, dumplog, differences: Vec::new() };
        let closing = &dumplog.closing;
        found.number(Topic::Points, "points", line.points, Some(closing.points.value));
        found.number(Topic::Turns, "turns", line.turns, Some(closing.turns));
        found.fact(Topic::Ending, "ending", ending, closing.ending);
        found.number(Topic::Other, "maxhp", line.maxhp, Some(closing.maxhp));
        // 0 is what a death that left bones logs.
        let gold = line.gold.filter(|&gold| gold != 0 || ending != Some(Ending::Died));
        found.number(Topic::Other, "gold", gold, Some(closing.gold.value));
        let versions = [line.version, dumplog.version.as_deref()];
        let [logged, shown] = versions.map(|version| version.and_then(Release::of));
        found.fact(Topic::Other, "version", logged, shown);
        found
    }

    fn compare_hero(&mut self) {
        let (line, dumplog, shown) = (self.line, self.dumplog, self.dumplog.as_line());
        for (what, logged, shown) in [
            ("role", line.role, shown.role),
            ("race", line.race, shown.race),
            ("gender", line.gender, shown.gender),
            ("align", line.align, shown.align),
            ("gender0", line.gender0, dumplog.gender0.as_deref()),
            ("align0", line.align0, dumplog.align0.as_deref()),
        ] {
            // A converted log may spell a code out, or hold a mark where it had none.
            let is_code =
                |code: &&str| code.len() == 3 && code.bytes().all(|b| b.is_ascii_alphabetic());
            if let Some((logged, shown)) = logged.filter(is_code).zip(shown)
                && !logged.eq_ignore_ascii_case(shown)
            {
                self.note(Topic::Other, what, logged, shown);
            }
        }
        let extra = |key: &str| line.extra_field(key)?.parse().ok();
        self.number(Topic::Other, "xplevel", extra("xplevel"), Some(dumplog.closing.level));
        self.number(Topic::Other, "exp", extra("exp"), dumplog.experience);
        // A dumplog does not always show the mode, so only one that is not ranked is held to it.
        let unranked =
            dumplog.mode.as_ref().filter(|mode| mode.known().is_some_and(Mode::is_unscored));
        let logged = line.flags.filter(|flags| flags & 0b11 == 0).map(|_| "normal");
        self.fact(Topic::Other, "mode", logged, unranked.map(|mode| &**mode));
    }

    fn compare_place(&mut self, rules: &Rules) {
        let (line, dumplog, closing) = (self.line, self.dumplog, &self.dumplog.closing);
        if let Some(branch) = closing.branch.as_deref() {
            let is_depth = Branch::NUMBERED_BY_DEPTH.contains(&branch);
            let depth = closing.branch_level.filter(|_| is_depth);
            self.number(Topic::Other, "deathlev", line.deathlev, depth);
            let is_endgame = [Branch::PLANES, Branch::ASTRAL].contains(&branch);
            if let Some(depth) = line.deathlev.filter(|&depth| is_endgame && depth > 0) {
                self.note(Topic::Other, "place", format_args!("depth {depth}"), branch);
            }
            // Only the first two branches have the same number in every build.
            let numbered = [Branch::DOOM, Branch::GEHENNOM];
            let shown = numbered.iter().position(|&name| name == branch);
            let logged = line.deathdnum.map(|number| usize::try_from(number).unwrap_or(usize::MAX));
            let is_known = is_depth || branch == Branch::QUEST;
            let differs = |&logged: &usize| {
                is_known && shown.map_or(logged < numbered.len(), |shown| shown != logged)
            };
            if let Some(number) = logged.filter(differs) {
                self.note(Topic::Other, "branch", format_args!("number {number}"), branch);
            }
        }
        let overview = dumplog.overview.as_ref().filter(|_| dumplog.whole);
        if let (Some(maxlvl), Some(overview), Some(dungeon)) =
            (line.maxlvl, overview, &rules.book().dungeon)
        {
            let shown = depth::outside_quest(overview, dungeon);
            if !shown.contains(maxlvl) {
                self.note(Topic::Other, "deepest level", commas(maxlvl), range(shown));
            }
        }
    }

    fn compare_conducts(&mut self) {
        let shown = self.dumplog.conduct.filter(|_| self.dumplog.whole);
        let Some((logged, shown)) = self.line.logged_conduct().zip(shown) else { return };
        let state = |bits: u64, conduct: Conduct| match bits & conduct.bit() {
            0 => "broken",
            _ => "kept",
        };
        for &conduct in Conduct::VARIANTS {
            // The dumplog names only the strictest diet, and blood breaks the others but not a fast.
            let stricter = match conduct {
                Conduct::Vegan | Conduct::Vegetarian => Conduct::Foodless.bit(),
                _ => 0,
            };
            if shown & stricter == 0 {
                let [logged, shown] = [logged, shown].map(|bits| Some(state(bits, conduct)));
                self.fact(Topic::Other, conduct.into(), logged, shown);
            }
        }
    }

    /// An achievement that the dumplog does not tell of may only be worded otherwise.
    fn compare_achievements(&mut self, rules: &Rules) {
        let logged = self.line.achieve_x.and(self.line.achieve);
        let logged = logged.filter(|_| rules.has(Change::MoreAchievements));
        let Some((logged, shown)) = logged.zip(self.dumplog.achieve) else { return };
        for achievement in [Achievement::ConsultedTheOracle, Achievement::ReadADiscworldNovel] {
            if shown & !logged & achievement.bit() != 0 {
                self.note(Topic::Other, achievement.into(), "no", "yes");
            }
        }
    }

    fn compare_devotion(&mut self, rules: &Rules) {
        let changed = |devotion: Devotion| {
            if devotion == Devotion::Changed { "changed" } else { "as at the start" }
        };
        let [least, most] = classic::devotion(self.line, rules).map(changed);
        let shown = self.dumplog.devotion.map(|seen| changed(seen.value));
        self.fact(Topic::Other, "alignment", (least == most).then_some(least), shown);
    }

    fn number(&mut self, topic: Topic, what: &str, logged: Option<i64>, shown: Option<i64>) {
        if let Some((logged, shown)) = logged.zip(shown).filter(|(one, other)| one != other) {
            self.note(topic, what, commas(logged), commas(shown));
        }
    }

    fn fact<T: PartialEq + Display>(
        &mut self,
        topic: Topic,
        what: &str,
        logged: Option<T>,
        shown: Option<T>,
    ) {
        if let Some((logged, shown)) = logged.zip(shown).filter(|(one, other)| one != other) {
            self.note(topic, what, logged, shown);
        }
    }

    fn note(&mut self, topic: Topic, what: &str, logged: impl Display, shown: impl Display) {
        let words = format!("{what}: {logged} in the line, {shown} in the dumplog");
        self.differences.push((topic, words));
    }
}

impl Display for Comparison<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let all: Vec<&str> = self.differences.iter().map(|(_, words)| words.as_str()).collect();
        f.write_str(&all.join("; "))
    }
}
