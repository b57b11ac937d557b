//! Where a win's points above the minimum came from, and what would have saved them.

use crate::game::{Listed, Span};
use crate::score::classic::facts::Facts;
use crate::score::classic::{Doubling, possessions};
use crate::score::{Case, Item, ItemKind, Saving, Share};

/// What can put a win above the minimum.
#[derive(Clone, Copy, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
enum Source {
    Multiplier,
    #[strum(serialize = "in play")]
    InPlay,
    Gold,
    Gems,
    Amulets,
    Artifacts,
    Pets,
}

pub(super) struct Excess<'a> {
    case: &'a Case<'a>,
    facts: &'a Facts,
    in_play: Span,
    points: i64,
    total: i64,
    /// Those that can have added anything.
    shares: Vec<(Source, Span)>,
}

impl<'a> Excess<'a> {
    pub(super) fn of(
        case: &'a Case<'a>,
        facts: &'a Facts,
        in_play: Span,
        points: i64,
    ) -> Excess<'a> {
        let total = points.saturating_sub(facts.rules.minimum(facts.depth.min)).max(0);
        let mut excess = Excess { case, facts, in_play, points, total, shares: Vec::new() };
        let alone = excess.each_alone();
        let capped = |span: Span| Span::new(span.min, span.max.min(total));
        let sum = alone.iter().fold(Span::ZERO, |sum, (_, span)| sum + capped(*span));
        for (source, span) in alone {
            // Each share is what the others leave.
            let max = span.max.min(total - (sum.min - span.min)).max(span.min);
            let least_left = total - (sum.max - capped(span).max);
            let min = if facts.terms().depth_points.known().is_some() {
                span.min.max(least_left).min(max)
            } else {
                span.min
            };
            excess.shares.extend((max > 0).then_some((source, Span::new(min, max))));
        }
        excess
    }

    /// What each source can have added, going by its own term.
    fn each_alone(&self) -> [(Source, Span); 7] {
        let (facts, terms) = (self.facts, self.facts.terms());
        let (possessions, multipliers) = (&facts.possessions, facts.multipliers);
        let (multiplied, lowest) =
            (multipliers.apply(terms.depth_points), facts.rules.least_multiplier());
        let by_multiplier = Span::new(
            multiplied.min - lowest.apply(terms.depth_points.min),
            multiplied.max - lowest.apply(terms.depth_points.max),
        );
        let valuables = possessions.valuables;
        let (gems, amulets) = match self.amulet_points() {
            Some(amulets) => (
                Span::new((valuables.min - amulets).max(0), valuables.max - amulets),
                Span::exactly(amulets),
            ),
            // What a line proves of the valuables is the Amulet of one who defied the gods.
            None => (Span::new(0, valuables.max), valuables),
        };
        let room =
            self.total.saturating_sub(by_multiplier.min).saturating_sub(possessions.total().min);
        // A small excess has no room for even the cheapest item of a kind.
        let if_room = |kind: ItemKind, span: Span| {
            let cheapest = Item::all(&facts.rules)
                .filter(|item| item.kind == kind && item.cost > 0)
                .map(|item| item.points())
                .min();
            if cheapest.is_none_or(|points| points <= room) {
                span
            } else {
                Span::exactly(span.min)
            }
        };
        [
            (Source::Multiplier, by_multiplier),
            (Source::InPlay, multipliers.apply(self.in_play)),
            (Source::Gold, multipliers.apply(terms.gold_points)),
            (Source::Gems, if_room(ItemKind::Gem, gems)),
            (Source::Amulets, if_room(ItemKind::Amulet, amulets)),
            (Source::Artifacts, if_room(ItemKind::Artifact, possessions.artifacts)),
            (Source::Pets, possessions.pet_hp),
        ]
    }

    /// The amulets' part of the valuables, where a dumplog shows it.
    fn amulet_points(&self) -> Option<i64> {
        let dumplog = self.case.dumplog?;
        let listed = &dumplog.closing.valuables;
        let points = if listed.is_empty() {
            dumplog.inventory.as_ref()?;
            let held = possessions::held(dumplog, &self.facts.rules)
                .filter(|(_, item)| item.kind == ItemKind::Amulet);
            held.map(|(held, item)| held.count.saturating_mul(item.points()))
                .fold(0, i64::saturating_add)
        } else {
            listed
                .iter()
                .filter(|item| is_amulet(item))
                .map(|item| item.points)
                .fold(0, i64::saturating_add)
        };
        Some(points.clamp(0, self.facts.possessions.valuables.max))
    }

    pub(super) fn account(&self) -> Vec<Share> {
        self.shares
            .iter()
            .map(|&(source, Span { min, max })| Share { name: source.into(), min, max })
            .collect()
    }

    /// Advice on what the logs show the hero to have had. The rest, which may have come from any
    /// of several sources, gets one line.
    pub(super) fn savings(&self) -> Vec<Saving> {
        let shares = self.shares.iter().filter(|(source, _)| *source != Source::Multiplier);
        let is_shown = |(_, span): &&(Source, Span)| self.case.dumplog.is_some() || span.min > 0;
        let (shown, open): (Vec<_>, Vec<_>) = shares.partition(is_shown);
        let mut savings: Vec<Saving> =
            shown.iter().filter_map(|&&(source, span)| self.saving(source, span)).collect();
        if !open.is_empty() {
            let sum = self
                .shares
                .iter()
                .filter(|share| !open.contains(share))
                .fold(Span::ZERO, |sum, (_, span)| sum + *span);
            let left = Span::exactly(self.total) - sum;
            let advice =
                "leave out whatever the line does not show, which a dumplog would name".to_owned();
            savings.push(Saving { advice, min: left.min.max(0), max: left.max.max(0) });
        }
        savings.extend(self.lesser_multiplier());
        savings
    }

    fn saving(&self, source: Source, span: Span) -> Option<Saving> {
        let victory = self.facts.victory;
        let (advice, kept) = match source {
            Source::Multiplier => return None,
            Source::InPlay => ("earn nothing in play", 0),
            Source::Gold => ("drop the gold", 0),
            Source::Gems => ("drop the gems", 0),
            Source::Amulets if victory.is_some_and(|victory| victory.valuables > 0) => {
                ("offer the Amulet instead of keeping it, and drop any other", 0)
            }
            Source::Amulets => ("drop the amulets", 0),
            // What wins the game cannot be dropped.
            Source::Artifacts => {
                ("drop the artifacts", victory.map_or(0, |victory| victory.artifacts))
            }
            Source::Pets => ("leave the pets a step away", 0),
        };
        let names = self.names(source).join(", ");
        let advice =
            if names.is_empty() { advice.to_owned() } else { format!("{advice} ({names})") };
        (span.max > kept).then(|| Saving {
            advice,
            min: (span.min - kept).max(0),
            max: span.max - kept,
        })
    }

    /// The things to leave behind.
    fn names(&self, source: Source) -> Vec<&str> {
        let Some(closing) = self.case.dumplog.map(|dumplog| &dumplog.closing) else {
            return Vec::new();
        };
        let valuables = |amulets: bool| {
            let chosen = closing
                .valuables
                .iter()
                .filter(|item| item.points > 0 && is_amulet(item) == amulets);
            chosen.map(|item| item.name.as_str()).collect()
        };
        match source {
            Source::Gems => valuables(false),
            Source::Amulets => valuables(true),
            Source::Artifacts => closing.artifacts.iter().map(|item| item.name.as_str()).collect(),
            Source::Pets => closing.pets.value.iter().map(String::as_str).collect(),
            _ => Vec::new(),
        }
    }

    fn lesser_multiplier(&self) -> Option<Saving> {
        let (multipliers, rules) = (self.facts.multipliers, &self.facts.rules);
        if multipliers.most <= rules.least_multiplier() || self.total == 0 {
            return None;
        }
        let base = self.facts.terms().base(self.in_play);
        let Span { min, max } = multipliers.bonus(Span::new(base.min, base.max.min(self.points)));
        let advice = match rules.formula.doubling {
            Doubling::ByAlignment => "offer the Amulet in another alignment, by helm or conversion",
            Doubling::Always => "ascend without saving the future",
        };
        Some(Saving {
            advice: advice.to_owned(),
            min,
            max: max.min(self.points / 2).min(self.total).max(min),
        })
    }
}

fn is_amulet(item: &Listed) -> bool {
    item.name.to_lowercase().contains("amulet")
}
