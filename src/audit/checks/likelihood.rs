//! Judgements of likelihood, which are never graver than `suspicious`.

use super::registry::{Entry, Fault, Group, Needs, Test};
use super::{Case, Check, Severity};
use crate::audit::forecast::Forecast;
use crate::game::{Conduct, Ending};
use crate::score::{Kill, POINTS_PER_XP, Species, Trait};
use crate::text::wording::{commas, counted};

pub(super) const ABOVE_CEILING: Entry = Entry {
    check: Check {
        code: "above-ceiling",
        severity: Severity::Suspicious,
        tests: "The score is no more than the dumplog can plausibly account for.",
        why: "The ceiling credits the hero with every death in the vanquished list, at the highest level that the depth allows and in armour, and adds allowances for bones, the other awards and pets. A species that the list stopped counting is bounded by the turns and the experience total. It is only likely, because levels and repeatable awards have no hard limit.",
        innocent: "Many monsters raised by gain level potions or by killing; many strong heroes risen from bones; farming of monsters, tripe, sinks, traps, photographs or healing by a hero who was then drained of most levels; a wand zapped blind, or a spell cast without its book, hundreds of times; pets with thousands of hit points each.",
    },
    needs: Needs::FORMULA.and(Needs::SPECIES).and(Needs::AWARDS),
    group: Some(Group::Sum),
    test: Test::Estimate(above_ceiling),
};

fn above_ceiling(case: &Case<'_>, forecast: &Forecast<'_>) -> Option<String> {
    let ceiling = forecast.ceiling.filter(|&ceiling| case.points > ceiling)?;
    let (points, over, ceiling) =
        (commas(case.points), commas(case.points - ceiling), commas(ceiling));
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
    Some(format!("{points} points is {over} above the ceiling of {ceiling}: {reason}"))
}

pub(super) const UNPAID_TOURIST: Entry = Entry {
    check: Check {
        code: "unpaid-tourist",
        severity: Severity::Suspicious,
        tests: "Where new levels pay a Tourist, an ascension has the in-play points for entering the Sanctum and the five Planes.",
        why: "Each new level pays a Tourist four times its difficulty. It stays at `suspicious` because it is read from the game's rules, with no real logs to try it on.",
        innocent: "Wizard mode, which is exempt; a server that changed the award.",
    },
    needs: Needs::FORMULA.and(Needs::DUNGEON),
    group: Some(Group::Sum),
    test: Test::Facts(unpaid_tourist),
};

fn unpaid_tourist(case: &Case<'_>) -> Option<Fault> {
    let due = commas(case.facts.unpaid_to_tourist(case.in_play)?);
    case.unless_wizard()?;
    let left = commas(case.in_play.max);
    Some(Fault::new(format!(
        "the score leaves at most {left} for play, but the Sanctum and the Planes pay a Tourist {due} or more"
    )))
}

pub(super) const UNPAID_KILL: Entry = Entry {
    check: Check {
        code: "unpaid-kill",
        severity: Severity::Suspicious,
        tests: "An ascension that broke pacifism has at least 4 in-play points.",
        why: "The kill that breaks pacifism pays 4 points or more. It is only likely, because a few such kills pay nothing.",
        innocent: "The only victim was life-saved, or was a vampire that rose again, or was a pet displaced into a trap, or turned back from a polymorph.",
    },
    needs: Needs::FORMULA.and(Needs::AWARDS),
    group: Some(Group::Sum),
    test: Test::Facts(unpaid_kill),
};

fn unpaid_kill(case: &Case<'_>) -> Option<Fault> {
    let killed =
        case.facts.ending == Ending::Ascended && case.facts.kept(Conduct::Pacifist) == Some(false);
    (killed && case.in_play.max < POINTS_PER_XP).then(|| {
        Fault::new(format!(
            "{} points leaves nothing for play, but the hero was no pacifist",
            commas(case.points)
        ))
    })
}

pub(super) const KILLS_IN_MESSAGES: Entry = Entry {
    check: Check {
        code: "kills-in-messages",
        severity: Severity::Suspicious,
        tests: "The in-play points cover at least half of the kills that the dumplog's last messages credit to the hero.",
        why: "\"You kill the ...!\" is the one place where a dumplog says who killed. Each is valued at its lowest level, and only if the vanquished list has it. Shapechangers, vampires, species drawn afresh for each game and those that may have paid less for repeats are left out.",
        innocent: "Victims that were drained of levels or life-saved; hallucination.",
    },
    needs: Needs::FORMULA.and(Needs::SPECIES),
    group: Some(Group::Sum),
    test: Test::Estimate(kills_in_messages),
};

/// Below this, one life-saved victim could explain the gap.
const WORTH_A_DOUBT: i64 = 500;
/// More than any dumplog keeps.
const MOST_MESSAGES: usize = 100;
/// After this many deaths of a species, a revived or cloned one can pay less.
const PAID_IN_FULL: i64 = 20;

fn kills_in_messages(case: &Case<'_>, forecast: &Forecast<'_>) -> Option<String> {
    let (dumplog, estimate) = (case.game.dumplog()?, &forecast.estimate);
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

pub(super) const LITTLE_PLAY: Entry = Entry {
    check: Check {
        code: "little-play",
        severity: Severity::Note,
        tests: "A hero who killed and fought with a weapon earned at least a twentieth of both what the vanquished list and what the experience total are worth.",
        why: "Ordinary heroes earn most of both. This stays a note, because a low-score attempt with one slip looks just the same.",
        innocent: "Pets made the kills, and potions, wraiths or foocubi gave the levels.",
    },
    needs: Needs::FORMULA.and(Needs::SPECIES),
    group: Some(Group::Sum),
    test: Test::Estimate(little_play),
};

/// The points from which a game is long enough to tell, and the fraction of them that is little.
const LONG_GAME: i64 = 10_000;
const LITTLE: i64 = 20;

fn little_play(case: &Case<'_>, forecast: &Forecast<'_>) -> Option<String> {
    let worth = forecast.estimate.worth;
    let fought = [Conduct::Pacifist, Conduct::Weaponless]
        .iter()
        .all(|&conduct| case.facts.kept(conduct) == Some(false));
    let by_experience =
        case.facts.rules.experience_for_level(case.game.dumplog()?.closing.level) * POINTS_PER_XP;
    let suggested = worth.min(by_experience);
    (fought && suggested >= LONG_GAME && case.in_play.max < suggested / LITTLE).then(|| {
        let (left, suggested) = (commas(case.in_play.max), commas(suggested));
        format!("at most {left} points came from play, where kills and experience suggest {suggested} or more")
    })
}
