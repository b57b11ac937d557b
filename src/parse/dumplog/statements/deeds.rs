//! The major events, the achievements and the conducts beyond the common twelve.

use super::{Kind, Row, Sections, counted, titled};
use crate::game::statement::{Fact, ServerConduct, Witness};
use crate::game::{Achievement, Dumplog, Ending, Span};

#[rustfmt::skip]
const ACHIEVEMENTS: [(Achievement, &[&str]); 14] = [
    (Achievement::ObtainedTheBellOfOpening, &["had the Bell of Opening", "handled the Bell of Opening"]),
    (Achievement::EnteredGehennom, &["entered Gehennom"]),
    (Achievement::ObtainedTheCandelabrumOfInvocation,
        &["had the Candelabrum of Invocation", "handled the Candelabrum of Invocation"]),
    (Achievement::ObtainedTheBookOfTheDead, &["had the Book of the Dead", "handled the Book of the Dead"]),
    (Achievement::PerformedTheInvocationRitual, &["gained access to Moloch's Sanctum"]),
    (Achievement::ObtainedTheAmuletOfYendor, &[
        "had the Amulet of Yendor", "had obtained the Amulet of Yendor", "obtained the Amulet of Yendor",
        "delivered the Amulet of Yendor", "imbued the Idol of Moloch",
    ]),
    (Achievement::EnteredElementalPlanes, &["reached the Elemental Planes"]),
    (Achievement::EnteredAstralPlane, &["reached the Astral Plane"]),
    (Achievement::Ascended, &["ascended"]),
    (Achievement::ObtainedTheLuckstoneFromTheMines, &["completed the Gnomish Mines"]),
    (Achievement::ObtainedTheSokobanPrize, &["completed Sokoban"]),
    (Achievement::DefeatedMedusa, &["defeated Medusa"]),
    (Achievement::ConsultedTheOracle, &["consulted the Oracle of Delphi"]),
    (Achievement::ReadADiscworldNovel, &["read from a Discworld novel"]),
];

/// The achievements that no bit is compared with, 3.7's and then EvilHack's.
#[rustfmt::skip]
const OTHERS: [&str; 26] = [
    "entered the Gnomish Mines", "entered Minetown", "entered a shop", "entered a temple",
    "entered Sokoban", "entered the Big Room", "explored without being able to see",
    "went without any armor", "learned the tune to open and close the Castle's drawbridge",
    "received a minor consultation from the Oracle", "received a major consultation from the Oracle",
    "completed the Quest", "defeated your quest nemesis", "defeated your quest leader",
    "defeated Cerberus", "defeated Vecna", "defeated Vlad the Impaler", "defeated Tal'Gath",
    "defeated the Goblin King", "defeated Lucifer", "defeated Saint Michael",
    "defeated Kathryn the Ice Queen", "entered Purgatory", "entered the Hidden Dungeon",
    "entered the Wizard of Yendor's lair", "have no achievements",
];

/// Words that only the sentence for a kept conduct has.
const CONDUCTS: [(ServerConduct, &str); 16] = [
    (ServerConduct::Elberethless, "never engraved Elbereth"),
    (ServerConduct::Swapchestless, "swap chest"),
    (ServerConduct::SparedNemesis, "your nemesis"),
    (ServerConduct::SparedVlad, "Vlad"),
    (ServerConduct::SparedWizard, "the Wizard"),
    (ServerConduct::SparedRiders, "a Rider"),
    (ServerConduct::Artifactless, "never touched"),
    (ServerConduct::Petless, "a pet"),
    (ServerConduct::Deaf, "deaf"),
    (ServerConduct::Hallucinating, "hallucinating"),
    (ServerConduct::Containerless, "a container"),
    (ServerConduct::Zapless, "zap a wand"),
    (ServerConduct::Potionless, "a potion"),
    (ServerConduct::Sokoban, "not violate"),
    (ServerConduct::Blind, "blind"),
    (ServerConduct::Nudist, "nudist"),
];

/// What "You" did, in a row that is one sentence.
fn deed<'a>(row: &Row<'a>) -> Option<&'a str> {
    row.text.strip_prefix("You ")?.strip_suffix(['.', '!'])
}

fn achievement(row: &Row<'_>) -> Option<Achievement> {
    let deed = deed(row)?;
    ACHIEVEMENTS.iter().find(|(_, deeds)| deeds.contains(&deed)).map(|&(one, _)| one)
}

pub(super) fn achievements(sections: &Sections<'_>, dumplog: &mut Dumplog) {
    let section =
        sections.find(Kind::Achievements).or_else(|| titled(sections, "Achievements completed:"));
    // A game that lists events leaves the section out when it would be empty.
    let is_empty = || {
        let is_trace = |row: &Row<'_>| row.text.contains("chiev") || achievement(row).is_some();
        dumplog.conduct.is_some()
            && titled(sections, "Major events:").is_some()
            && !sections.rows(Kind::Conduct).any(is_trace)
    };
    let Some(rows) = section.map(|section| section.rows).or_else(|| is_empty().then_some(&[]))
    else {
        return;
    };
    let is_rank = |deed: &str| {
        let rank = deed.strip_prefix("attained the rank of ");
        rank.is_some_and(|rank| super::super::is_plain(rank) && !rank.contains("You"))
    };
    let is_other = |row| deed(row).is_some_and(|deed| OTHERS.contains(&deed) || is_rank(deed));
    let listed: Vec<_> = rows.iter().filter_map(|row| Some(row.seen(achievement(row)?))).collect();
    let is_understood =
        listed.len() + rows.iter().filter(|row| is_other(row)).count() == rows.len();
    for (one, _) in ACHIEVEMENTS {
        let line = listed.iter().find(|seen| seen.value == one).map(|seen| seen.line);
        if line.is_some() || is_understood {
            let place = line.or(rows.first().map(|row| row.line)).unwrap_or(0);
            dumplog.state(Fact::Achievement(one), Witness::Achievements, line.is_some(), place);
        }
    }
}

pub(super) fn conducts(sections: &Sections<'_>, dumplog: &mut Dumplog) {
    let rows = sections.find(Kind::Conduct).map_or(&[][..], |section| section.rows);
    let Some(first) = rows.first().filter(|_| dumplog.conduct.is_some()) else { return };
    for (conduct, words) in CONDUCTS {
        let kept = rows.iter().find(|row| row.text.contains(words));
        let place = kept.unwrap_or(first).line;
        dumplog.state(Fact::ServerConduct(conduct), Witness::Conducts, kept.is_some(), place);
    }
    // UnNetHack goes on to count the wishes of each kind.
    let wishes = |row: &Row<'_>| {
        let (count, rest) = counted(row.text.strip_prefix("You used ")?)?;
        (rest.starts_with("wish") && !rest.contains(" for ") || rest.ends_with(")."))
            .then(|| row.seen(count))
    };
    if let Some(wishes) = rows.iter().find_map(wishes) {
        dumplog.state(Fact::Wishes, Witness::Conducts, wishes.value, wishes.line);
    }
}

/// Each figure here is only the least that the truth can be, since not every event is a major one.
pub(super) fn events(rows: &[Row<'_>], dumplog: &mut Dumplog) {
    let (mut latest, mut saved, mut wishes, mut is_understood) =
        (None, Vec::new(), Vec::new(), true);
    for row in rows.iter().filter(|row| !matches!(row.text, "Turn" | "You didn't know any spells."))
    {
        let Some((turn, text)) = event(row.text) else {
            is_understood = false;
            continue;
        };
        latest = Some(row.seen(turn));
        if shows_draining(text, dumplog.closing.level) {
            dumplog.state(Fact::Drained, Witness::Events, true, row.line);
        }
        if text == "ascended" {
            dumplog.state(Fact::Ending, Witness::Events, Ending::Ascended, row.line);
        } else if text.starts_with("averted death (") {
            saved.push(row.line);
        } else if is_wish(text) {
            wishes.push(row.line);
        } else if let Some(name) = slain(text) {
            let fact = Fact::Slain(name.to_owned().into());
            dumplog.state(fact, Witness::Events, Span::at_least(1), row.line);
        } else {
            // It may be a death that was damaged, or that ran into another row.
            is_understood &= text.is_ascii()
                && !text.contains(char::is_control)
                && (text.starts_with("killed by ")
                    || !text.contains("killed") && !text.contains("destroyed"));
        }
    }
    for (fact, lines) in [(Fact::Deaths, saved), (Fact::Wishes, wishes)] {
        lines
            .last()
            .inspect(|&&line| dumplog.state(fact, Witness::Events, lines.len() as i64, line));
    }
    if let Some(latest) = latest {
        dumplog.state(Fact::Turns, Witness::Events, latest.value, latest.line);
        if is_understood {
            dumplog.state(Fact::OtherUniques, Witness::Events, 0, rows[0].line);
        }
    }
}

fn event(text: &str) -> Option<(i64, &str)> {
    let (turn, text) = text.split_once(": ")?;
    Some((turn.parse::<u32>().ok()?.into(), text))
}

fn shows_draining(text: &str, final_level: i64) -> bool {
    let attained = || -> Option<i64> {
        let rank = text.strip_prefix("attained the rank of ")?.strip_suffix(')')?;
        rank.rsplit_once("(level ")?.1.parse().ok()
    };
    let is_death = text.starts_with("killed by ") || text.starts_with("averted death (");
    attained() > Some(final_level)
        || text.starts_with("lost experience level")
        || is_death && text.contains("life drainage")
}

fn is_wish(text: &str) -> bool {
    let first = text.strip_prefix("made ").and_then(|rest| Some(rest.split_once(" first ")?.1));
    text.starts_with("wished for \"")
        || first
            .is_some_and(|rest| rest.starts_with("wish - ") || rest.starts_with("artifact wish - "))
}

/// The monster in "killed the Wizard of Yendor (2nd time)" or "Orcus has been killed".
fn slain(text: &str) -> Option<&str> {
    let text = text.split_once(" (").map_or(text, |(before, _)| before);
    let named = |verb| {
        let by_hero = text.strip_prefix(verb).and_then(|rest| rest.strip_prefix(' '));
        by_hero.or_else(|| text.strip_suffix(verb)?.strip_suffix(" has been "))
    };
    let name = ["killed", "destroyed"].into_iter().find_map(named)?;
    let is_name = !name.starts_with("by ") && name.split([',', '.']).all(super::super::is_plain);
    is_name.then(|| name.strip_prefix("the ").unwrap_or(name))
}

/// TNNT numbers its own achievements from 1, in the order of their bits, and then counts them.
pub(super) fn tnnt(rows: &[Row<'_>], dumplog: &mut Dumplog) {
    let number =
        |row: &Row<'_>| counted(row.text.strip_prefix("[X] #")?).map(|(number, _)| number - 1);
    let total = |row: &Row<'_>| {
        let (earned, all) =
            row.text.strip_suffix(" achievements earned in this game.")?.split_once('/')?;
        Some((earned.parse::<usize>().ok()?, all.parse::<u16>().ok()?, row.line))
    };
    let Some((earned, all, line)) = rows.iter().find_map(total) else { return };
    let bits: Vec<i64> = rows.iter().filter_map(number).filter(|&bit| bit >= 0).collect();
    if bits.len() != earned {
        return;
    }
    for field in 0..all.div_ceil(64) {
        let own = bits.iter().filter(|&bit| bit / 64 == i64::from(field));
        let value = own.fold(0, |value: i64, bit| value | 1 << (bit % 64));
        dumplog.state(Fact::TnntAchievements(field.into()), Witness::Achievements, value, line);
    }
}
