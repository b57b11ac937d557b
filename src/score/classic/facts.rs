//! What the logs say about each term of the score, leaving the score itself aside.

use super::possessions::Possessions;
use super::{Classic, Multiplier, Multipliers, Score, Scoring, Tally, Terms, awards, gold_points};
use crate::game::statement::{Fact, Witness};
use crate::game::{Achievement, Conduct, Devotion, Dumplog, Ending, Line, Role, Span};
use crate::score::rulebook::witnesses::Says;
use crate::score::rulebook::{Quirk, Victory};
use crate::score::{Case, Change, Rules};

pub(crate) struct Facts {
    pub rules: Scoring,
    pub ending: Ending,
    pub role: Option<Role>,
    pub is_wizard: bool,
    pub depth: Span,
    /// Whether no log gives the depth of this ascension, and the Sanctum's is taken for granted.
    pub depth_assumed: bool,
    pub gold: Span,
    pub start_gold: Span,
    pub multipliers: Multipliers,
    /// The special kind of win that it is.
    pub victory: Option<&'static Victory>,
    pub possessions: Possessions,
    /// In-play points that an achievement proves.
    pub proven_in_play: i64,
    conduct: Option<u64>,
    /// `achieve`, where it has the Oracle and novel bits.
    later_achievements: Option<u64>,
}

impl Facts {
    #[inline]
    pub(crate) fn of(case: &Case<'_>, formula: Classic) -> Facts {
        let Case { line, dumplog, ending, depth, depth_assumed, rules, .. } = *case;
        let (rules, victory) = (Scoring { rules, formula }, case.victory());
        let later_achievements = (line.achieve_x.and(line.achieve))
            .or(dumplog.and_then(|dumplog| dumplog.achieve))
            .filter(|_| rules.has(Change::MoreAchievements));
        let read_novel = later_achievements
            .is_some_and(|bits| bits & Achievement::ReadADiscworldNovel.bit() != 0);
        Facts {
            rules,
            ending,
            role: line.role.and_then(Role::from_name),
            is_wizard: case.is_wizard(),
            depth,
            depth_assumed,
            gold: gold(line, dumplog, ending, &rules),
            start_gold: match rules.hero() {
                None if line.role.is_some() => Span::ZERO,
                _ => rules.start_gold(),
            },
            multipliers: multipliers(line, dumplog, ending, &rules),
            victory,
            possessions: Possessions::of(ending, dumplog, victory, &rules),
            proven_in_play: if read_novel { awards::NOVEL } else { 0 },
            conduct: line.logged_conduct().or(dumplog.and_then(|dumplog| dumplog.conduct)),
            later_achievements,
        }
    }

    /// Whether the hero has this role, or one that the logs do not tell.
    pub(crate) fn may_be(&self, role: Role) -> bool {
        self.role.is_none_or(|own| own == role)
    }

    pub(crate) fn kept(&self, conduct: Conduct) -> Option<bool> {
        self.conduct.map(|bits| bits & conduct.bit() != 0)
    }

    /// Whether the hero consulted the Oracle or read a novel, where the logs record that.
    pub(crate) fn achieved(&self, achievement: Achievement) -> Option<bool> {
        self.later_achievements.map(|bits| bits & achievement.bit() != 0)
    }

    /// What a Tourist's ascension surely earned in play, if that is more than `in_play` allows.
    #[inline]
    pub(crate) fn unpaid_to_tourist(&self, in_play: Span) -> Option<i64> {
        let is_paid = self.ending == Ending::Ascended
            && self.role == Some(Role::Tourist)
            && self.rules.surely_has(Change::TouristExperience);
        is_paid.then(|| awards::tourist_ascension(self.depth.min)).filter(|&due| in_play.max < due)
    }

    /// Every term of the formula but the in-play points.
    #[inline]
    pub(crate) fn terms(&self) -> Terms {
        let bonus = |depth: i64| self.rules.depth_bonus(depth);
        Terms {
            gold_points: self.gold_points(),
            depth_points: Span::new(bonus(self.depth.min), bonus(self.depth.max)),
            multipliers: self.multipliers,
            carried: self.possessions.total(),
        }
    }

    pub(crate) fn gold_points(&self) -> Span {
        let max = match self.gold.max {
            i64::MAX => i64::MAX,
            gold => gold_points(self.ending, gold, self.start_gold.min),
        };
        Span::new(gold_points(self.ending, self.gold.min, self.start_gold.max), max)
    }

    /// The game that scores least among all that fit the facts.
    pub(crate) fn least(&self) -> Tally {
        Tally {
            in_play: self.proven_in_play,
            gold: self.gold.min,
            start_gold: self.start_gold.max,
            valuables_points: self.possessions.valuables.min,
            artifact_points: self.possessions.artifacts.min,
            pet_hp: self.possessions.pet_hp.min,
            ..Tally::new(self.ending, self.depth.min)
        }
    }

    /// The least score, term by term.
    #[inline]
    pub(crate) fn floor(&self) -> Score {
        self.least().score_at(self.multipliers.least, &self.rules)
    }

    /// The game that scores most, given the two terms that have no limit.
    pub(crate) fn most(&self, in_play: i64, pet_hp: i64) -> Tally {
        Tally {
            in_play,
            gold: self.gold.max,
            start_gold: self.start_gold.min,
            valuables_points: self.possessions.valuables.max,
            artifact_points: self.possessions.artifacts.max,
            pet_hp,
            ..Tally::new(self.ending, self.depth.max)
        }
    }
}

fn gold(line: &Line<&str>, dumplog: Option<&Dumplog>, ending: Ending, rules: &Rules) -> Span {
    match (dumplog, line.gold) {
        (Some(dumplog), _) => Span::exactly(dumplog.closing.gold.value.max(0)),
        (None, Some(gold))
            if rules.book().says(&Fact::Gold, Witness::Line, line.day()) == Says::AtLeast =>
        {
            Span::at_least(gold.max(0))
        }
        // A death that leaves bones drops the pack before the line is written.
        (None, Some(gold)) if gold > 0 || gold == 0 && ending != Ending::Died => {
            Span::exactly(gold)
        }
        (None, _) => Span::at_least(0),
    }
}

#[inline]
fn multipliers(
    line: &Line<&str>,
    dumplog: Option<&Dumplog>,
    ending: Ending,
    rules: &Scoring,
) -> Multipliers {
    if ending != Ending::Ascended {
        return Multipliers::only(Multiplier::One);
    }
    let says = |words: &str| line.death.is_some_and(|death| death.contains(words));
    if says("the future refused to change") {
        return Multipliers::only(Multiplier::One);
    }
    let may_have_future = match line.role {
        Some(_) => rules.has_quirk(Quirk::MustSaveFuture),
        None => rules.knows_quirk(Quirk::MustSaveFuture),
    };
    if may_have_future && !says("having saved the future") {
        return Multipliers { least: Multiplier::One, most: Multiplier::Two };
    }
    let shown = dumplog.and_then(|dumplog| dumplog.devotion).map(|seen| [seen.value; 2]);
    let [least, most] = shown.unwrap_or_else(|| devotion(line, rules));
    Multipliers { least: rules.multiplier(ending, least), most: rules.multiplier(ending, most) }
}

/// Going by a win's line, the possible devotion that scores least, and the one that scores most.
pub(crate) fn devotion(line: &Line<&str>, rules: &Rules) -> [Devotion; 2] {
    let alignments_tell = rules.book().logs.is_some_and(|logs| logs.alignments_tell);
    let is_logged =
        rules.book().says(&Fact::StartingAlignment, Witness::Line, line.day()) != Says::Nothing;
    match (line.align, line.align0.filter(|_| is_logged)) {
        _ if line.death.is_some_and(|death| death.contains("(in dishonor)")) => {
            [Devotion::Changed; 2]
        }
        (Some(end), Some(start)) if end != start && alignments_tell => [Devotion::Changed; 2],
        // The helm never makes a hero neutral, and a hero converts only once.
        (Some("Neu"), Some("Neu")) if alignments_tell => [Devotion::Original; 2],
        (Some(end), Some(start)) if end == start => [Devotion::Restored, Devotion::Original],
        _ => [Devotion::Changed, Devotion::Original],
    }
}
