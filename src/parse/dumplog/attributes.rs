//! The sentences under the attributes, conduct and achievements headings.

use nom::Parser;
use nom::bytes::complete::tag;
use nom::character::complete::i64;
use nom::sequence::delimited;

use super::{Row, whole};
use crate::game::{Achievement, Alignment, Conduct, Devotion, Dumplog, Role, Seen};

/// Gathers the sentences about alignment.
#[derive(Default)]
pub(super) struct AlignmentReader {
    at_end: Option<Seen<Alignment>>,
    /// Stated only while a helm changes the alignment.
    without_helm: Option<Alignment>,
    /// Stated only after a conversion.
    at_start: Option<Alignment>,
}

impl AlignmentReader {
    pub(super) fn devotion(&self) -> Option<Seen<Devotion>> {
        let Seen { value: at_end, line } = self.at_end?;
        let value = match (self.without_helm, self.at_start) {
            (None, None) => Devotion::Original,
            (_, Some(at_start)) if at_start == at_end => Devotion::Restored,
            _ => Devotion::Changed,
        };
        Some(Seen { value, line })
    }
}

pub(super) fn read(row: &Row<'_>, alignment: &mut AlignmentReader, dumplog: &mut Dumplog) {
    let text = row.text;
    let word = |text: &str| text.trim_end_matches('.').parse::<Alignment>().ok();
    let score = delimited(tag("Your score was "), i64, tag(" before end-of-game adjustments."));
    if let Some(score) = whole(score, text) {
        // Better than the status line's, which 3.7 draws before it has looked into every bag.
        dumplog.running_score = Some(row.seen(score));
    } else if let Ok((_, points)) =
        delimited(tag("You had "), i64::<_, ()>, tag(" experience point")).parse(text)
    {
        dumplog.experience = Some(points);
    } else if let Some(origin) = text.strip_prefix("You started out ") {
        alignment.at_start = origin.rsplit(' ').next().and_then(word).or(alignment.at_start);
    } else if let Some(rest) = text.strip_prefix("You were ") {
        if let Some(mode) =
            rest.strip_prefix("running in ").and_then(|rest| rest.strip_suffix(" mode."))
        {
            dumplog.mode = Some(if mode == "debug" { "wizard" } else { mode }.to_owned());
        } else if let Some(base) = rest.strip_prefix("actually ").and_then(word) {
            alignment.without_helm = Some(base);
        } else if let Some((first, rest)) = rest.split_once(", ") {
            if let Some(at_end) = word(first).filter(|_| rest.contains("on a mission for ")) {
                alignment.at_end = Some(row.seen(at_end));
                dumplog.alignment.get_or_insert(at_end);
            } else if dumplog.role.is_none() && rest.contains("level ") {
                // "a Lady, a level 30 dwarven Valkyrie."
                dumplog.role =
                    rest.trim_end_matches('.').rsplit(' ').next().and_then(Role::from_name);
            }
        }
    }
}

pub(super) fn conducts_kept(text: &str) -> u64 {
    let kept: &[Conduct] = match text.trim_end_matches('.') {
        "You went without food" => &[Conduct::Foodless, Conduct::Vegan, Conduct::Vegetarian],
        "You followed a strict vegan diet" => &[Conduct::Vegan, Conduct::Vegetarian],
        "You were vegetarian" | "You were a vegetarian" => &[Conduct::Vegetarian],
        "You were an atheist" => &[Conduct::Atheist],
        "You never hit with a wielded weapon" => &[Conduct::Weaponless],
        "You were a pacifist" => &[Conduct::Pacifist],
        "You were illiterate" => &[Conduct::Illiterate],
        "You never polymorphed an object" => &[Conduct::Polyless],
        "You never changed form" => &[Conduct::Polyselfless],
        "You used no wishes" => &[Conduct::Wishless, Conduct::Artiwishless],
        "You did not wish for any artifacts" => &[Conduct::Artiwishless],
        "You never genocided any monsters" => &[Conduct::Genocideless],
        _ => &[],
    };
    kept.iter().map(|conduct| conduct.bit()).sum()
}

pub(super) fn achieved(text: &str) -> u64 {
    match text {
        "You consulted the Oracle of Delphi." => Achievement::ConsultedTheOracle.bit(),
        "You read from a Discworld novel." => Achievement::ReadADiscworldNovel.bit(),
        _ => 0,
    }
}
