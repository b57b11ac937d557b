//! Fourk's formula: NetHack4's categories, each in a straight line up to a low cap, and bonuses
//! for a win.

mod conducts;
mod tables;

pub(super) use conducts::{CONDUCTS, Conducts, FIRST_CONDUCTS};

use super::nethack4::breakdown::{Factor, Inputs, Scale};
use super::{Case, Rules, Tables};
use crate::game::scoresheet::{Bits, Breakdown, Category, Entry, Milestone};
use crate::game::{Ending, Span};
use crate::text::wording::{commas, range};

/// The most that a category is worth, artifacts and a win's bonuses aside.
const CAP: i64 = 2000;
const PER_DISCOVERY: i64 = 50;
const MOST_ARTIFACTS: i64 = 4;

/// Only the best goal scores.
const GOALS: [(&str, &[Milestone], i64); 11] = {
    use Milestone::*;
    [
        ("ascending", &[Ascension], 5000),
        ("holding the Amulet", &[Amulet], 4500),
        ("the invocation", &[Invocation], 4000),
        ("the Quest, Vlad and the Wizard", &[Quest, Vlad, Wizard], 3500),
        ("killing the Wizard", &[Wizard], 3000),
        ("killing Vlad", &[Vlad], 2500),
        ("completing the Quest", &[Quest], 2000),
        ("Sokoban's zoo and the bottom of the Mines", &[Sokoban, MinesEnd], 1500),
        ("Sokoban's zoo", &[Sokoban], 1000),
        ("the bottom of the Mines", &[MinesEnd], 1000),
        ("Minetown's temple", &[Minetown], 500),
    ]
};

#[derive(Debug)]
pub(super) struct Fourk {
    pub conducts: &'static Conducts,
    /// The two goals in the Mines came in October 2015.
    pub scores_mines: bool,
}

impl Fourk {
    fn goal(&self, reached: u64) -> (&'static str, i64) {
        let mines = Milestone::Minetown.bit() | Milestone::MinesEnd.bit();
        let reached = if self.scores_mines { reached } else { reached & !mines };
        let best = GOALS.iter().find(|goal| goal.1.iter().all(|one| reached & one.bit() != 0));
        best.map_or(("none", 0), |&(name, _, points)| (name, points))
    }

    /// The conducts that the line, the list and the printed count all allow.
    fn kept(&self, entry: &Entry, listed: Option<Bits>, logged: Bits) -> Option<Bits> {
        let is_counted = |bits: &u64| self.conducts.count(*bits) == entry.input;
        if logged.open == 0 {
            let scored = logged.set & self.conducts.mask();
            let as_listed = |listed: Bits| {
                Bits { set: listed.set & self.conducts.mask(), ..listed }.allow(scored)
            };
            return (is_counted(&scored) && listed.is_none_or(as_listed)).then_some(logged);
        }
        let Some(listed) = listed else { return Some(logged) };
        let mut fitting = listed.values().filter(is_counted);
        let scored = fitting.clone().find(|&bits| self.conducts.bonus(bits) == entry.points);
        scored.or_else(|| fitting.next()).map(Bits::exactly)
    }
}

fn speed(turns: i64) -> i64 {
    (20_000 - turns).max(0) + (100_000 - turns).max(0) / 20
}

impl Scale for Fourk {
    fn worth(&self, category: Category, inputs: &Inputs) -> Option<Span> {
        let input = inputs[category];
        let each =
            |worth: fn(i64) -> i64| Span::new(worth(input.min).min(CAP), worth(input.max).min(CAP));
        let by_bits =
            |bits: Bits, worth: &dyn Fn(u64) -> i64| Span::new(worth(bits.set), worth(bits.most()));
        Some(match category {
            Category::Gold => each(|gold| gold / 10),
            Category::Experience => each(|level| (level - 1).max(0).saturating_mul(100)),
            Category::Exploration => {
                let by_depth = each(|depth| (depth - 1).max(0).saturating_mul(30));
                let is_sure = inputs.reached_sanctum || input.min >= inputs.sanctum.max;
                let or_cap =
                    |is_at_sanctum: bool, points: i64| if is_at_sanctum { CAP } else { points };
                Span::new(
                    or_cap(is_sure, by_depth.min),
                    or_cap(is_sure || input.max >= inputs.sanctum.min, by_depth.max),
                )
            }
            Category::Discoveries | Category::Variety => {
                each(|count| count.saturating_mul(PER_DISCOVERY))
            }
            Category::Goal => by_bits(inputs.milestones, &|reached| self.goal(reached).1),
            _ if inputs.ending != Ending::Ascended => return None,
            Category::Valuables => each(|worth| worth / 10),
            Category::Artifacts => Span::new(
                1000 * input.min.min(MOST_ARTIFACTS),
                1000 * input.max.min(MOST_ARTIFACTS),
            ),
            Category::Turns => Span::new(speed(input.max), speed(input.min)),
            Category::Conducts => by_bits(inputs.conduct, &|kept| self.conducts.bonus(kept)),
        })
    }

    fn arithmetic(&self, category: Category, inputs: &Inputs) -> String {
        let input = range(inputs[category]);
        let worth = self.worth(category, inputs).unwrap_or_default();
        let capped = |words: String| {
            if worth.max < CAP { words } else { format!("{words}, up to {}", commas(CAP)) }
        };
        match category {
            Category::Gold => capped(format!("{input} gained / 10")),
            Category::Experience => capped(format!("100 x (level {input} - 1)")),
            Category::Exploration if worth.min == CAP => format!("the Sanctum, at depth {input}"),
            Category::Exploration if worth.max == CAP => {
                format!("30 x (depth {input} - 1), or 2,000 for the Sanctum")
            }
            Category::Exploration => format!("30 x (depth {input} - 1)"),
            Category::Discoveries => capped(format!("50 x {input} types of object")),
            Category::Variety => capped(format!("50 x {input} species")),
            Category::Goal if worth.known().is_none() => {
                "only a dumplog's history shows the best one".to_owned()
            }
            Category::Goal => self.goal(inputs.milestones.set).0.to_owned(),
            Category::Valuables => capped(format!("{input} in gems and amulets / 10")),
            Category::Artifacts => format!("1,000 x {input}, for up to {MOST_ARTIFACTS}"),
            Category::Turns => {
                format!(
                    "{input} turns: 1 for each short of 20,000, and 1 for every 20 short of 100,000"
                )
            }
            Category::Conducts if worth.known().is_none() => {
                "the logs do not tell which were kept".to_owned()
            }
            Category::Conducts => self.conducts.arithmetic(inputs.conduct.set),
        }
    }

    fn factor(&self, inputs: &Inputs) -> Factor {
        let plain = match inputs.ending {
            Ending::Ascended => 10,
            Ending::Escaped => 5,
            _ => 3,
        };
        let times = |challenge: bool| plain << u32::from(inputs.challenge.unwrap_or(challenge));
        Factor { times: Span::new(times(false), times(true)), per: 1 }
    }

    /// Those in containers count from January 2018, which no version number marks.
    fn artifact_input(&self, _: i64, is_contained: bool) -> Span {
        Span::new((!is_contained).into(), 1)
    }

    fn most_artifacts(&self, _: &Rules) -> i64 {
        MOST_ARTIFACTS
    }

    fn adopt(&self, entry: &Entry, breakdown: &Breakdown, inputs: &mut Inputs) -> Option<()> {
        match entry.category {
            // Only the points tell whether so deep a level was the Sanctum.
            Category::Exploration => {
                let is_sanctum = entry.points == CAP && inputs.sanctum.contains(entry.input);
                let deeper = inputs.sanctum.overlap(Span::at_least(entry.input.saturating_add(1)));
                inputs.sanctum = if is_sanctum { Span::exactly(entry.input) } else { deeper? };
            }
            Category::Goal => {
                let (named, logged) = (entry.input.cast_unsigned(), inputs.milestones.set);
                let won = Milestone::Ascension.bit();
                let reached = breakdown.history.unwrap_or(named & !won) | logged;
                inputs.milestones = Bits::exactly(reached);
                (self.goal(named).1 == self.goal(reached).1).then_some(())?;
            }
            Category::Conducts => {
                inputs.conduct = self.kept(entry, breakdown.conduct, inputs.conduct)?
            }
            _ => {}
        }
        entry.share.is_none().then_some(())
    }

    /// Writing the dumplog identifies what lies in containers, after the score has been taken.
    fn others(&self, _: &Case<'_>, breakdown: &Breakdown, printed: &Inputs) -> Vec<Inputs> {
        let count = printed[Category::Discoveries].min;
        let fewer = |count: i64| {
            let mut fewer = *printed;
            fewer[Category::Discoveries] = Span::exactly(count);
            fewer
        };
        ((count - breakdown.contained).max(0)..count.min(CAP / PER_DISCOVERY)).map(fewer).collect()
    }

    /// The Sanctum and the goal are all that a win must score for.
    fn minimum(&self, inputs: &Inputs) -> Option<i64> {
        let times =
            self.factor(inputs).times.known().filter(|_| inputs.ending == Ending::Ascended)?;
        Some(times * (CAP + self.goal(Milestone::Ascension.bit()).1))
    }

    fn flags(&self) -> &'static [&'static str] {
        &["achievement", "conduct", "challenge"]
    }

    fn conducts(&self) -> &'static [&'static str] {
        &conducts::NAMES
    }

    fn tables(&self, rules: &Rules) -> Tables {
        tables::of(self, rules)
    }
}
