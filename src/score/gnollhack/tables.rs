//! GnollHack's rules as tables.

use serde_json::json;
use strum::VariantArray;

use super::calculator::{OF_EVERY_WIN, plain};
use super::edition::{ACHIEVEMENTS, CONDUCTS, Edition, SPOILS};
use super::inputs::PER_LEVEL;
use super::spoils::{SPECIES, Species};
use crate::game::scoresheet::{Spoil, TermsOfPlay};
use crate::game::{Role, Span};
use crate::score::{Listing, Rules, Tables};

const EDITION: Edition = Edition::RECORDED;

/// From so many turns on, a win is only doubled.
const SLOW: i64 = 200_000;

pub(super) fn of(rules: &Rules) -> Tables {
    let sanctum = rules.book().dungeon.map(|dungeon| dungeon.sanctum.min);
    Tables {
        minimums: sanctum.map(minimums),
        items: Some(items()),
        monsters: Some(monsters()),
        awards: Some(awards()),
    }
}

/// In classic mode, for any role but the Monk, whose own score can be negative.
fn minimums(sanctum: i64) -> Listing {
    let row = |(name, difficulty): (&str, i64)| {
        let [original, one, both] = [0, 1, 2].map(|penalties| {
            let mut win = plain(Role::Valkyrie, sanctum, SLOW);
            (win.achieve, win.penalties, win.play.difficulty) =
                (OF_EVERY_WIN, Span::exactly(penalties), difficulty);
            win.proven().min
        });
        json!([name, both, one, original])
    };
    let rows = TermsOfPlay::DIFFICULTIES.into_iter().zip(TermsOfPlay::EASIEST..).map(row);
    Listing::new(&["difficulty", "converted", "helmed", "original"], rows)
}

fn items() -> Listing {
    let row = |&(role, spoil, history): &(Role, Spoil, _)| {
        let each = match (role, spoil) {
            (_, Spoil::Art | Spoil::Valuables) => "gold piece that they are worth",
            (_, Spoil::Spell) => "level + 2 of a new spell in an unrestricted school",
            (_, Spoil::Unique | Spoil::Monster | Spoil::Selfie) => {
                "difficulty + 1: see the monsters"
            }
            (_, Spoil::Amulet) => "other amulet of a kind that was unknown at the start",
            (Role::Barbarian, _) => "melee weapon that is an artifact or legendary",
            (Role::Ranger, _) => "one that is an artifact, mythic, or elite or better",
            (Role::Samurai, _) => {
                "Japanese one that is an artifact, mythic, or exceptional or better"
            }
            (Role::Valkyrie, _) => "one of the quality that suits the final alignment",
            _ => "one carried or in the magic chest",
        };
        json!([<&str>::from(role), <&str>::from(spoil), EDITION.figure(history), each])
    };
    Listing::new(&["role", "spoil", "points", "for_each"], SPOILS.iter().map(row))
}

fn monsters() -> Listing {
    let row = |species: &Species| {
        let alignments: Vec<String> = species.knight.0.iter().map(ToString::to_string).collect();
        let worth = |role: Role| species.worth(1, role, EDITION);
        let knight =
            (!alignments.is_empty()).then(|| (worth(Role::Knight), alignments.join(", "))).unzip();
        json!([species.names.0[0], species.difficulty, worth(Role::Tourist), knight.0, knight.1])
    };
    Listing::new(
        &["name", "difficulty", "selfie", "knight", "if_knight_is"],
        SPECIES.iter().map(row),
    )
}

fn awards() -> Listing {
    let achievements =
        ACHIEVEMENTS.iter().map(|&(name, history)| ("achievement", name, EDITION.figure(history)));
    let quests =
        Role::VARIANTS.iter().map(|&role| ("role-quest", role.into(), EDITION.role_quest(role)));
    let weights = CONDUCTS.iter().map(|&(name, history)| (name, EDITION.figure(history)));
    let weights = weights.chain(
        ["ending in another alignment", "having converted"].map(|name| (name, -EDITION.penalty())),
    );
    let conducts =
        weights.map(|(name, weight)| ("conduct, in a win", name, weight * EDITION.per_weight()));
    let all = [("depth", "each level below the first", PER_LEVEL)]
        .into_iter()
        .chain(achievements)
        .chain(quests)
        .chain(conducts);
    Listing::new(&["term", "name", "points"], all.filter(|row| row.2 != 0).map(|row| json!(row)))
}
