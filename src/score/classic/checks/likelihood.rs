//! Judgements of likelihood, which are never graver than `suspicious`.

use super::Trial;
use crate::game::{Check, Conduct, Ending, Finding, Severity};
use crate::score::classic::forecast::Forecast;
use crate::score::{Kill, POINTS_PER_XP, Species, Trait, limits};
use crate::text::wording::{commas, counted};

pub(super) fn above_ceiling(case: &Trial<'_>, forecast: &Forecast<'_>) -> Option<Finding> {
    let ceiling = forecast.ceiling.filter(|&ceiling| case.points > ceiling)?;
    let reason = match forecast.estimate.ceiling {
        Some(most)
            if case.in_play.max > most && (case.running.is_none() || case.in_play.min > most) =>
        {
            format!(
                "it leaves up to {} for play, and the kills and other awards plausibly make {} at most",
                commas(case.in_play.max),
                commas(most)
            )
        }
        _ => "the pets would need implausibly many hit points".to_owned(),
    };
    Some(limits::above_ceiling(case.points, ceiling, &reason))
}

pub(super) const UNPAID_TOURIST: Check = Check {
    code: "unpaid-tourist",
    severity: Severity::Suspicious,
    tests: "Where new levels pay a Tourist, an ascension has the in-play points for entering the Sanctum and the five Planes.",
    why: "Each new level pays a Tourist four times its difficulty. It stays at `suspicious` because it is read from the game's rules, with no real logs to try it on.",
    innocent: "Wizard mode, which is exempt; a server that changed the award.",
};

pub(super) fn unpaid_tourist(case: &Trial<'_>) -> Option<Finding> {
    case.rules.book().dungeon?;
    let due = commas(case.facts.unpaid_to_tourist(case.in_play)?);
    case.unless_wizard()?;
    let left = commas(case.in_play.max);
    Some(UNPAID_TOURIST.finds(format!(
        "the score leaves at most {left} for play, but the Sanctum and the Planes pay a Tourist {due} or more"
    )))
}

pub(super) const UNPAID_KILL: Check = Check {
    code: "unpaid-kill",
    severity: Severity::Suspicious,
    tests: "An ascension that broke pacifism has at least 4 in-play points.",
    why: "The kill that breaks pacifism pays 4 points or more. It is only likely, because a few such kills pay nothing.",
    innocent: "The only victim was life-saved, or was a vampire that rose again, or was a pet displaced into a trap, or turned back from a polymorph.",
};

pub(super) fn unpaid_kill(case: &Trial<'_>) -> Option<Finding> {
    case.rules.book().bounded_awards()?;
    let killed =
        case.facts.ending == Ending::Ascended && case.facts.kept(Conduct::Pacifist) == Some(false);
    (killed && case.in_play.max < POINTS_PER_XP).then(|| {
        UNPAID_KILL.finds(format!(
            "{} points leaves nothing for play, but the hero was no pacifist",
            commas(case.points)
        ))
    })
}

pub(super) const KILLS_IN_MESSAGES: Check = Check {
    code: "kills-in-messages",
    severity: Severity::Suspicious,
    tests: "The in-play points cover at least half of the kills that the dumplog's last messages credit to the hero.",
    why: "\"You kill the ...!\" is the one place where a dumplog says who killed. Each is valued at its lowest level, and only if the vanquished list has it. Shapechangers, vampires, species drawn afresh for each game and those that may have paid less for repeats are left out.",
    innocent: "Victims that were drained of levels or life-saved; hallucination.",
};

/// Below this, one life-saved victim could explain the gap.
const WORTH_A_DOUBT: i64 = 500;
/// More than any dumplog keeps.
const MOST_MESSAGES: usize = 100;
/// After this many deaths of a species, a revived or cloned one can pay less.
const PAID_IN_FULL: i64 = 20;

pub(super) fn kills_in_messages(case: &Trial<'_>, forecast: &Forecast<'_>) -> Option<String> {
    let (dumplog, estimate) = (case.dumplog?, &forecast.estimate);
    // The messages' kills are among the list's, so most games are cleared without reading them.
    if case.in_play.max >= estimate.worth / 2 {
        return None;
    }
    let rules = &case.facts.rules;
    let seen: Vec<&Species> = (dumplog.last_kills.iter().take(MOST_MESSAGES))
        .filter_map(|seen| Species::find(&seen.value, rules))
        .collect();
    let (mut kills, mut due) = (0, 0);
    for listed in estimate.kills.iter().filter(|listed| listed.slain.count <= PAID_IN_FULL) {
        let species = listed.species;
        let count = (seen.iter().filter(|&&one| std::ptr::eq(one, species)).count() as i64)
            .min(listed.slain.count);
        let varies = [Trait::Vampire, Trait::Shapechanger, Trait::Random];
        if count > 0 && !varies.iter().any(|&what| species.is(what)) {
            let kill = Kill {
                amphibious: true,
                deaths: listed.slain.count,
                ..Kill::new(species, species.levels().min)
            };
            (kills, due) = (kills + count, due + count * kill.points(rules));
        }
    }
    (due >= WORTH_A_DOUBT && case.in_play.max < due / 2).then(|| {
        let (kills, due, left) = (counted(kills, "kill"), commas(due), commas(case.in_play.max));
        format!("the last messages alone show {kills} worth {due}, but the score leaves at most {left} for play")
    })
}

pub(super) const LITTLE_PLAY: Check = Check {
    code: "little-play",
    severity: Severity::Note,
    tests: "A hero who killed and fought with a weapon earned at least a quarter of both what the vanquished list and what the experience total are worth.",
    why: "Ordinary heroes earn most of both. This stays a note, because a low-score attempt with one slip looks just the same.",
    innocent: "Pets made the kills, and potions, wraiths or foocubi gave the levels.",
};

/// The points from which a game is long enough to tell, and the fraction of them that is little.
const LONG_GAME: i64 = 10_000;
const LITTLE: i64 = 4;

pub(super) fn little_play(case: &Trial<'_>, forecast: &Forecast<'_>) -> Option<String> {
    let worth = forecast.estimate.worth;
    let fought = [Conduct::Pacifist, Conduct::Weaponless]
        .iter()
        .all(|&conduct| case.facts.kept(conduct) == Some(false));
    let by_experience =
        case.rules.book().kills?.experience_for_level(case.dumplog?.closing.level) * POINTS_PER_XP;
    let suggested = worth.min(by_experience);
    (fought && suggested >= LONG_GAME && case.in_play.max < suggested / LITTLE).then(|| {
        let (left, suggested) = (commas(case.in_play.max), commas(suggested));
        format!("at most {left} points came from play, where kills and experience suggest {suggested} or more")
    })
}

pub(super) const UNKNOWN_SPECIES: Check = Check {
    code: "unknown-species",
    severity: Severity::Note,
    tests: "Every species in the vanquished list is in this version's table.",
    why: "A species of unknown worth leaves no ceiling.",
    innocent: "A server's own monster, or a variant that should be named with `--variant`.",
};

pub(super) fn unknown_species(forecast: &Forecast<'_>) -> Option<String> {
    let unknown = &forecast.estimate.unknown;
    let first = unknown.first()?;
    let others =
        if unknown.len() > 1 { format!(" and {} more", unknown.len() - 1) } else { String::new() };
    let (name, line) = (&first.name, first.line);
    Some(format!("unknown species `{name}` at dumplog line {line}{others}, so there is no ceiling"))
}
