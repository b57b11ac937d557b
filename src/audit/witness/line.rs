//! What an xlogfile line states.

use strum::VariantArray;

use super::Testimony;
use crate::game::statement::{Fact, ServerConduct, Witness};
use crate::game::{Achievement, Conduct, Devotion, Ending, Line, Span};
use crate::score::{Release, Rules, classic};
use crate::text::wording::is_within_a_slip;

/// Several times as many as TNNT has.
const MOST_TNNT_FIELDS: usize = 32;

/// The facts on which a line can contradict itself.
pub(super) fn stated_twice(line: &Line<&str>, testimony: &mut Testimony) {
    testimony.hear(Fact::Deaths, Witness::Line, line.deaths, 0);
    bits(line, testimony);
    counts(line, testimony);
    if line.extra_field("tnntachieve0").is_some() {
        tnnt_conducts(line, testimony);
    }
}

/// The rest, which only a dumplog can contradict.
pub(super) fn stated_once(line: &Line<&str>, rules: Option<&Rules>, testimony: &mut Testimony) {
    let is_vanilla = rules.is_some_and(|rules| rules.ruleset().is_vanilla());
    let ending =
        line.death.map(if is_vanilla { Ending::of_death } else { Ending::of_variant_death });
    testimony.hear(Fact::Ending, Witness::Line, ending, 0);
    figures(line, ending, testimony);
    words(line, testimony);
    if let Some(rules) = rules.filter(|_| ending == Some(Ending::Ascended)) {
        let [least, most] = classic::devotion(line, rules).map(conversion);
        testimony.hear(Fact::Converted, Witness::Line, (least == most).then_some(least), 0);
    }
    tnnt_achievements(line, testimony);
}

pub(super) fn conversion(devotion: Devotion) -> &'static str {
    if devotion == Devotion::Changed { "changed" } else { "as at the start" }
}

pub(super) fn count(line: &Line<&str>, key: &str) -> Option<i64> {
    line.extra_field(key)?.parse().ok()
}

/// A converted log has 0 for what it lacked.
fn figures(line: &Line<&str>, ending: Option<Ending>, testimony: &mut Testimony) {
    let times = line.starttime.zip(line.endtime).filter(|&(start, end)| start > 0 && end > 0);
    for (fact, figure) in [
        (Fact::Points, line.points),
        (Fact::Turns, line.turns.filter(|&turns| turns != 0)),
        (Fact::MaxHitPoints, line.maxhp),
        // 0 is what a death that left bones logs.
        (Fact::Gold, line.gold.filter(|&gold| gold != 0 || ending != Some(Ending::Died))),
        (Fact::Level, count(line, "xplevel")),
        (Fact::Experience, count(line, "exp")),
        (Fact::PlayingTime, line.realtime.filter(|&seconds| seconds != 0 || times.is_some())),
        (Fact::Duration, times.map(|(start, end)| end - start)),
        (Fact::Branch, line.deathdnum),
        (Fact::Depth, line.deathlev),
        (Fact::DeepestLevel, line.maxlvl),
    ] {
        testimony.hear(fact, Witness::Line, figure, 0);
    }
}

fn words(line: &Line<&str>, testimony: &mut Testimony) {
    for (fact, code) in [
        (Fact::Role, line.role),
        (Fact::Race, line.race),
        (Fact::Gender, line.gender),
        (Fact::Alignment, line.align),
        (Fact::StartingGender, line.gender0),
        (Fact::StartingAlignment, line.align0),
    ] {
        // A converted log may spell a code out, or hold a mark where it had none.
        let code =
            code.filter(|code| code.len() == 3 && code.bytes().all(|b| b.is_ascii_alphabetic()));
        testimony.hear(fact, Witness::Line, code.map(str::to_owned), 0);
    }
    let release = line.version.and_then(Release::of).map(|release| release.to_string());
    testimony.hear(Fact::Version, Witness::Line, release, 0);
    let mode = line.flags.filter(|flags| flags & 0b11 == 0).map(|_| "normal");
    testimony.hear(Fact::Mode, Witness::Line, mode, 0);
}

/// Whether a list such as `conductX` holds a name. It denies none if it may have been cut short,
/// has a stray character, or may hold the name misspelt or run into another.
pub(super) fn lists(list: &str, name: &str, is_whole: bool) -> Option<bool> {
    if list.split(',').any(|one| one == name) {
        return Some(true);
    }
    let hides_name = |one: &str| {
        one.contains(name) && one != <&str>::from(Conduct::Artiwishless)
            || is_within_a_slip(one, name)
    };
    let is_clean = list.bytes().all(|b| b.is_ascii_alphanumeric() || b",_-' .".contains(&b));
    (is_whole && is_clean && !list.split(',').any(hides_name)).then_some(false)
}

fn bits(line: &Line<&str>, testimony: &mut Testimony) {
    // Servers filled in 0 for games that are older than the fields, but not beside a list.
    let conducts = line.conduct.filter(|&bits| bits != 0 || line.conduct_x.is_some());
    let achievements = line.achieve.filter(|&bits| bits != 0 || line.achieve_x.is_some());
    for &one in Conduct::VARIANTS {
        let listed =
            line.conduct_x.and_then(|list| lists(list, one.into(), line.endtime.is_some()));
        testimony.hear(
            Fact::Conduct(one),
            Witness::Line,
            conducts.map(|bits| bits & one.bit() != 0),
            0,
        );
        testimony.hear(Fact::Conduct(one), Witness::LineLists, listed, 0);
    }
    for &one in Achievement::VARIANTS {
        // Only a game that lists its achievements has bits for the later ones.
        let bits =
            achievements.filter(|_| one <= Achievement::DefeatedMedusa || line.achieve_x.is_some());
        let listed =
            line.achieve_x.and_then(|list| lists(list, one.into(), line.conduct_x.is_some()));
        testimony.hear(
            Fact::Achievement(one),
            Witness::Line,
            bits.map(|bits| bits & one.bit() != 0),
            0,
        );
        testimony.hear(Fact::Achievement(one), Witness::LineLists, listed, 0);
    }
    // A name that is missing may be a conduct that this build lacks.
    for conduct in
        line.conduct_x.iter().flat_map(|list| list.split(',')).filter_map(|name| name.parse().ok())
    {
        testimony.hear(Fact::ServerConduct(conduct), Witness::LineLists, Some(true), 0);
    }
}

fn counts(line: &Line<&str>, testimony: &mut Testimony) {
    let (wishes, for_artifacts) = (count(line, "wish_cnt"), count(line, "arti_wish_cnt"));
    testimony.hear(Fact::Wishes, Witness::LineCounts, wishes, 0);
    testimony.hear(Fact::BonesLevels, Witness::LineCounts, count(line, "bones"), 0);
    for (conduct, count) in [(Conduct::Wishless, wishes), (Conduct::Artiwishless, for_artifacts)] {
        testimony.hear(
            Fact::Conduct(conduct),
            Witness::LineCounts,
            count.map(|count| count == 0),
            0,
        );
    }
}

fn tnnt_conducts(line: &Line<&str>, testimony: &mut Testimony) {
    for conduct in ServerConduct::of_tnnt(line) {
        let (fact, value) = match conduct {
            ServerConduct::Survivor => (Fact::Deaths, Span::ZERO),
            ServerConduct::Bonesless => (Fact::BonesLevels, Span::ZERO),
            _ => (Fact::ServerConduct(conduct), Span::exactly(1)),
        };
        testimony.hear(fact, Witness::LineTnnt, Some(value), 0);
    }
}

fn tnnt_achievements(line: &Line<&str>, testimony: &mut Testimony) {
    let bits = |field: usize| {
        let digits = line.extra_field(&format!("tnntachieve{field}"))?.strip_prefix("0x")?;
        Some((field, u64::from_str_radix(digits, 16).ok()?.cast_signed()))
    };
    for (field, bits) in (0..MOST_TNNT_FIELDS).map_while(bits) {
        testimony.hear(Fact::TnntAchievements(field), Witness::LineTnnt, Some(bits), 0);
    }
}
