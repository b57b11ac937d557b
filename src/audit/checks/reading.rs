//! Findings that arise while reading, before any arithmetic.

use std::fmt::Display;

use super::{Check, Finding, Severity};
use crate::audit::Game;
use crate::game::{Dumplog, Ending, Named, Ruleset, Variant};
use crate::text::wording::counted;

pub(super) const ALL: [Check; 11] = [
    UNKNOWN_RULES,
    PANICKED,
    RULESET_ASSUMED,
    OTHER_ENDING,
    TWO_SCORES,
    REPLAYED,
    NO_LINE,
    MISSING_DUMPLOG,
    UNUSABLE_DUMPLOG,
    UNREAD_PART,
    UNREADABLE,
];

const UNKNOWN_RULES: Check = Check {
    code: "unknown-rules",
    severity: Severity::Unchecked,
    tests: "There is a rulebook for the game and its release.",
    why: "Variants and releases change monsters, items and depths, so another's rules would accuse honest games.",
    innocent: "A variant or a release that docs/games.md does not list. `--variant` and `--ruleset` say what wrote a log.",
};

pub(in crate::audit) fn unknown_rules(game: &Game<&str>) -> Finding {
    let variant = game.variant.unwrap_or(Named::Known(Variant::Unknown));
    UNKNOWN_RULES.finds(match (variant.known(), game.fields.version) {
        (Some(Variant::Unknown), None) => {
            "the game and its version are not stated; --variant or --ruleset can name them"
                .to_owned()
        }
        (Some(Variant::NetHack | Variant::Tnnt | Variant::Unknown), Some(version)) => {
            format!("the rules of this game ({variant}, version {version}) are not known")
        }
        (Some(known), Some(version)) if Ruleset::of_variant(known).is_some() => {
            format!(
                "no rulebook covers version {version} of {variant}, whose rules may have changed"
            )
        }
        _ => format!("the rules of {variant} are not known"),
    })
}

const PANICKED: Check = Check {
    code: "panicked",
    severity: Severity::Unchecked,
    tests: "The game did not end in a crash.",
    why: "A panic leaves only a dumplog's final lines, which are too few facts.",
    innocent: "The crash itself.",
};

pub(in crate::audit) fn panicked() -> Finding {
    PANICKED.finds("the game crashed and left too few facts".to_owned())
}

const RULESET_ASSUMED: Check = Check {
    code: "ruleset-assumed",
    severity: Severity::Note,
    tests: "A dumplog that names neither game nor version fits only one ruleset.",
    why: "Where several fit, it is audited under each and gets the mildest verdict. A variant takes the place of vanilla only if it clears the game, and a release whose monsters are not known does not excuse twice the ceiling.",
    innocent: "Pasted end screens, and games whose dumplogs look alike. `--variant` or `--ruleset` settles it.",
};

pub(in crate::audit) fn ruleset_assumed(fitting: &[Ruleset], chosen: Option<Ruleset>) -> Finding {
    let names: Vec<&str> = fitting.iter().map(|&ruleset| ruleset.into()).collect();
    let (names, chosen) = (names.join(", "), chosen.map_or("none", <&str>::from));
    let mildest = format!("of {names}, the mildest verdict came from {chosen}");
    RULESET_ASSUMED.finds(if fitting.iter().all(|ruleset| ruleset.is_vanilla()) {
        format!("no version is stated: {mildest}")
    } else {
        format!("{UNNAMED}: {mildest}; --variant can name it")
    })
}

const UNNAMED: &str = "the game is not named";

/// Whether the dumplog may be another game's than the one that it was judged as.
pub(crate) fn is_unnamed(game: &Game<&str>) -> bool {
    let tells_so =
        |found: &Finding| found.is(&RULESET_ASSUMED) && found.message.starts_with(UNNAMED);
    game.findings.iter().any(tells_so)
}

/// For a game that `newest` flags, and an older release of the same variant does not.
pub(in crate::audit) fn release_assumed(newest: &Game<&str>) -> Finding {
    RULESET_ASSUMED.finds(format!(
        "no version is stated, so an older release's rules were allowed; under the newest it is {}: {}",
        newest.verdict,
        newest.reasons()
    ))
}

const OTHER_ENDING: Check = Check {
    code: "other-ending",
    severity: Severity::Note,
    tests: "No earlier row has the same player, role and start time with another ending.",
    why: "A game ends once, unless a copy of it is restored. Real tournament logs have such pairs, so both rows are kept. The note names the other row, and says when a win follows a death.",
    innocent: "An admin restored the game after a crash, or two games began in the same second.",
};

pub(in crate::audit) fn other_ending(
    place: &str,
    earlier: Option<Ending>,
    own: Option<Ending>,
) -> Finding {
    OTHER_ENDING.finds(match (earlier, own) {
        (Some(Ending::Died), Some(Ending::Ascended)) => {
            format!("this win follows a death of the same game, at {place}")
        }
        (Some(Ending::Ascended), Some(Ending::Died)) => {
            format!("the game that ended in this death is a win at {place}")
        }
        _ => format!("{place} has the same name and starttime, with another ending"),
    })
}

const TWO_SCORES: Check = Check {
    code: "two-scores",
    severity: Severity::Suspicious,
    tests: "No earlier row has the same player, role, start, end, turns, maximum hit points and death with another score. Games that lasted under ten seconds are not tested, since two of those can look alike, nor are lines that lack the end or the turns.",
    why: "One ending has one score, so one of the rows was changed. The first counts, and this one is left out as a duplicate.",
    innocent: "This may be the true row, and the earlier one the changed copy.",
};

pub(in crate::audit) fn two_scores(place: &str, points: i64) -> Finding {
    let points = counted(points, "point");
    TWO_SCORES.finds(format!("{place} has the same name, times, turns and death, with {points}"))
}

const REPLAYED: Check = Check {
    code: "replayed",
    severity: Severity::Suspicious,
    tests: "A win or a long game does not repeat an earlier row under another name or time, with the same score, turns, playing time, hit points, depth, character, conducts and death.",
    why: "Short games often look alike, but two long ones do not come to all of the same figures.",
    innocent: "This may be the true row, and the earlier one the copy. A player was renamed between two copies of a log.",
};

pub(in crate::audit) fn replayed(place: &str) -> Finding {
    REPLAYED.finds(format!("its figures repeat those of {place}, under another name or time"))
}

pub(in crate::audit) const NO_LINE: Check = Check {
    code: "no-line",
    severity: Severity::Note,
    tests: "A dumplog in a folder or an archive has a line, if its game ended between the first and the last ending in the log.",
    why: "A game writes both, so a line may have been deleted, as when a loss would break a streak. The dumplog gets a row of its own, which is not ranked.",
    innocent: "The log was filtered, an admin removed the line, or the game could not write to the log.",
};

pub(in crate::audit) fn no_line() -> Finding {
    NO_LINE.finds(
        "the log covers this game, but has no line for the ending that its dumplog tells of".into(),
    )
}

const MISSING_DUMPLOG: Check = Check {
    code: "missing-dumplog",
    severity: Severity::Note,
    tests: "Where dumplogs were looked for, a win has one.",
    why: "A line alone gives no ceiling, so a raised score would pass.",
    innocent: "The server kept no dumplogs then, or files them elsewhere.",
};

/// `None` where another finding already tells why the game has none.
#[cold]
pub(super) fn missing_dumplog(game: &Game<&str>) -> Option<Finding> {
    let is_explained = game.findings.iter().any(|finding| finding.is(&UNUSABLE_DUMPLOG));
    let message = "no dumplog was found for this win, so only its line was checked";
    (!is_explained).then(|| MISSING_DUMPLOG.finds(message.to_owned()))
}

const UNREAD_PART: Check = Check {
    code: "unread-part",
    severity: Severity::Note,
    tests: "Every line of a dumplog's status, inventory, attributes, vanquished list, conducts and overview was read for certain.",
    why: "What was not understood is not evidence. Such a part is left out whole, and the checks that need it stand down.",
    innocent: "Mail, a word processor or a web page changed the text; a server words it in its own way.",
};

pub(super) fn unread_part(dumplog: &Dumplog) -> Option<Finding> {
    let parts: Vec<String> = (dumplog.doubts.iter())
        .map(|doubt| format!("{} (dumplog line {})", doubt.value, doubt.line))
        .collect();
    let message = || format!("not read for certain, and so left out: {}", parts.join(", "));
    (!parts.is_empty()).then(|| UNREAD_PART.finds(message()))
}

const UNUSABLE_DUMPLOG: Check = Check {
    code: "unusable-dumplog",
    severity: Severity::Note,
    tests: "The dumplog filed under a line can be read, and tells of the same ending.",
    why: "Otherwise the line is audited alone. A dumplog counts as another ending only if a restored game can have come to both: two wins must be minutes apart, and close in turns and score.",
    innocent: "A hangup or a full disk cut the dumplog short, or a later ending of the same game overwrote it.",
};

pub(crate) fn unusable_dumplog(path: &str, why: impl Display) -> Finding {
    UNUSABLE_DUMPLOG.finds(format!("{path} was not used: {why}"))
}

const UNREADABLE: Check = Check {
    code: "unreadable",
    severity: Severity::Unreadable,
    tests: "A line or dumplog is whole, within the size limits, and in a known format.",
    why: "A damaged game gets a row, so that every line is accounted for, but it is never ranked.",
    innocent: "A write that was cut short, or a copy taken while a game was ending.",
};

pub(crate) fn unreadable(why: impl Display) -> Finding {
    UNREADABLE.finds(why.to_string())
}
