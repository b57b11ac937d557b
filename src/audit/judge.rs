//! Turns a line, a dumplog or both into an audited game.

use super::bounds::{self, Running};
use super::checks::{self, Case, reading};
use super::estimate::Estimate;
use super::facts::Facts;
use super::{Figures, Game, LowScore, Verdict};
use crate::game::{Ending, NETHACK, Ruleset, Span, is_vanilla, variant_of};
use crate::score::{SANCTUM, Species, Tally, depth_bonus, is_overflowed};

/// The choices that bear on every game of a run.
pub(crate) struct Judge<'a> {
    pub variant: Option<&'a str>,
    pub ruleset: Option<Ruleset>,
    pub low_score: i64,
}

impl<'a> Judge<'a> {
    /// Audits a game whose source, fields and dumplog are filled in. `marked` is the variant that
    /// the line's keys or the dumplog's header name.
    pub(crate) fn judge(&self, game: &mut Game<&'a str>, marked: Option<&'a str>) {
        let told = match game.line {
            Some(_) => variant_of(&game.fields, marked),
            None => marked.unwrap_or(NETHACK),
        };
        // A line with no version is vanilla's if the user names its rules.
        let unversioned =
            game.fields.version.is_none() && marked.is_none() && self.ruleset.is_some();
        let variant = self.variant.unwrap_or(if unversioned { NETHACK } else { told });
        let vanilla = is_vanilla(variant);
        game.variant = Some(variant);
        game.mode = mode(game).or(game.mode);
        game.ending = match game.fields.death {
            Some(death) if vanilla => Some(Ending::of_death(death)),
            Some(death) => Some(Ending::of_variant_death(death)),
            None => game.dumplog().and_then(|dumplog| dumplog.closing.ending),
        };
        // The user's ruleset is for logs that leave it open, not for a dumplog of another style.
        let fits = |ruleset: &Ruleset| {
            let fitting = game.dumplog().map_or(&[][..], |dumplog| &dumplog.rulesets);
            fitting.is_empty() || fitting.contains(ruleset)
        };
        let logged = game.fields.version.and_then(Ruleset::of_version);
        let stated = logged.or_else(|| self.ruleset.filter(fits));
        match (stated, game.dumplog()) {
            _ if !vanilla => game.add(reading::unknown_rules(game)),
            (Some(ruleset), _) => self.under(game, ruleset),
            (None, Some(dumplog)) if !dumplog.rulesets.is_empty() => self.under_mildest(game),
            (None, _) => game.add(reading::unknown_rules(game)),
        }
        checks::on_any_line(game);
    }

    /// Tries every ruleset that fits a dumplog with no version line.
    fn under_mildest(&self, game: &mut Game<&'a str>) {
        let Some(dumplog) = game.dumplog() else { return };
        let mut slain =
            dumplog.vanquished.iter().flat_map(|list| &list.entries).collect::<Vec<_>>();
        slain.truncate(1000);
        let knows_all = |&ruleset: &Ruleset| {
            slain.iter().all(|slain| Species::find(&slain.name, ruleset).is_some())
        };
        let mut fitting: Vec<Ruleset> =
            dumplog.rulesets.iter().copied().filter(knows_all).collect();
        if fitting.is_empty() {
            fitting.clone_from(&dumplog.rulesets);
        }
        let tried = fitting.iter().map(|&ruleset| {
            let mut trial = game.clone();
            self.under(&mut trial, ruleset);
            trial
        });
        if let Some(mildest) = tried.min_by_key(|trial| trial.verdict) {
            *game = mildest;
        }
        if fitting.len() > 1 {
            game.add(reading::ruleset_assumed(&fitting, game.ruleset));
        }
    }

    fn under(&self, game: &mut Game<&'a str>, ruleset: Ruleset) {
        game.ruleset = Some(ruleset);
        let (Some(points), Some(ending)) = (game.fields.points, game.ending) else { return };
        if ending == Ending::Panicked {
            return game.add(reading::panicked());
        }
        let facts = Facts::of(game, ending, game.rules_for(ruleset));
        let mut figures = known_terms(&facts);
        let floor = facts.least().score(&facts.rules).points;
        figures.floor = Some(floor);
        // 3.4.3 can wrap all the way round to a small positive score.
        let wrapped = ruleset == Ruleset::V343 && floor > i64::from(i32::MAX) && points < floor;
        if is_overflowed(points) || wrapped {
            game.figures = figures;
            return game.add(reading::overflowed(points));
        }
        let (running, estimate) = match game.dumplog() {
            Some(dumplog) => (Running::of(&facts, dumplog), Some(Estimate::of(&facts, dumplog))),
            None => (None, None),
        };
        let implied = bounds::implied_in_play(&facts, points);
        let in_play = running
            .as_ref()
            .and_then(|running| running.in_play.overlap(implied))
            .unwrap_or(implied);
        figures.in_play = Some(in_play);
        if let Some(estimate) = &estimate {
            forecast(&mut figures, &facts, estimate, running.as_ref());
        }
        let allowed =
            Span::new(figures.floor.unwrap_or(floor), figures.ceiling.unwrap_or(i64::MAX));
        figures.discrepancy = Some(points.saturating_sub(points.min(allowed.max).max(allowed.min)));
        if ending == Ending::Ascended {
            figures.minimum = figures
                .depth
                .filter(|&depth| SANCTUM.contains(depth))
                .map(|depth| facts.rules.minimum(depth));
            figures.excess = figures.minimum.map(|minimum| points - minimum);
        }
        let exact = running.as_ref().is_some_and(|running| running.recomputes(&facts, points));
        let (running, estimate) = (running.as_ref(), estimate.as_ref());
        let findings = checks::run(&Case {
            game,
            facts: &facts,
            points,
            floor,
            in_play,
            ceiling: figures.ceiling,
            running,
            estimate,
        });
        game.figures = figures;
        game.verdict = if exact { Verdict::Exact } else { Verdict::Consistent };
        findings.into_iter().for_each(|finding| game.add(finding));
        if ending == Ending::Ascended && game.verdict != Verdict::Impossible {
            game.low_score = self.low_score(&facts, &figures, points);
        }
    }

    fn low_score(&self, facts: &Facts, figures: &Figures, points: i64) -> Option<LowScore> {
        let is_depth_only =
            |depth: i64| facts.multipliers().any(|one| one.apply(depth_bonus(depth)) == points);
        match figures.excess {
            Some(0) => Some(LowScore::Minimum),
            Some(_) if figures.depth.is_some_and(is_depth_only) => Some(LowScore::DepthOnly),
            _ => (points < self.low_score).then_some(LowScore::Low),
        }
    }
}

fn mode<'a>(game: &Game<&'a str>) -> Option<&'a str> {
    match (game.fields.flags, game.fields.mode) {
        (Some(flags), _) if flags & 1 != 0 => Some("wizard"),
        (Some(flags), _) if flags & 2 != 0 => Some("explore"),
        (_, Some("debug")) => Some("wizard"),
        (_, Some("discover")) => Some("explore"),
        (_, Some(mode)) => Some(mode),
        (Some(_), None) => Some("normal"),
        (None, None) => match game.dumplog()?.mode.as_deref()? {
            "wizard" => Some("wizard"),
            "normal" => Some("normal"),
            _ => Some("explore"),
        },
    }
}

#[inline]
fn known_terms(facts: &Facts) -> Figures {
    let [least, most] = facts.multiplier();
    Figures {
        depth: facts.depth.known(),
        gold: facts.gold.known(),
        multiplier: (least == most).then_some(least),
        valuables_points: facts.possessions.valuables_points,
        artifact_points: facts.possessions.artifacts.known(),
        pets: facts.possessions.pets,
        ..Figures::default()
    }
}

/// Fills in the ceiling and the expected score, and narrows all three figures by a running score.
fn forecast(
    figures: &mut Figures,
    facts: &Facts,
    estimate: &Estimate<'_>,
    running: Option<&Running>,
) {
    let possessions = &facts.possessions;
    let score = |tally: Tally| tally.score(&facts.rules).points;
    let floor = figures.floor.unwrap_or(0);
    let ceiling =
        estimate.ceiling.map(|in_play| score(facts.most(in_play, estimate.pet_hp_ceiling)));
    let mut allowed = Span::new(floor, ceiling.unwrap_or(i64::MAX));
    let mut expected = estimate.expected.map(|in_play| {
        score(Tally {
            start_gold: facts.start_gold.middle(),
            depth: if facts.depth_assumed { facts.depth.middle() } else { facts.depth.min },
            valuables_points: possessions.valuables_points.unwrap_or(possessions.valuables.min),
            ..facts.most(in_play, estimate.pet_hp_expected)
        })
    });
    if let Some(running) = running {
        let [first, second] =
            running.finals(facts, Span::new(possessions.pet_hp.min, estimate.pet_hp_ceiling));
        if let Some(narrower) = allowed.overlap(first.hull(second)) {
            allowed = narrower;
            let [likely, _] = running.finals(facts, Span::exactly(estimate.pet_hp_expected));
            expected = Some(if likely.max == i64::MAX { likely.min } else { likely.middle() });
        }
    }
    figures.floor = Some(allowed.min);
    figures.ceiling = (allowed.max < i64::MAX).then_some(allowed.max.max(allowed.min));
    figures.expected = expected.map(|expected| expected.min(allowed.max).max(allowed.min));
}
