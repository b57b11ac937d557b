//! The hit points of the pets that came along, which no log states.

use super::{Played, model};
use crate::game::Ending;
use crate::score::{Species, Trait};

pub(super) fn expected_hp(played: Played<'_>) -> i64 {
    let has_won = played.facts.ending == Ending::Ascended;
    let each = if has_won { model::TYPICAL_PET_OF_WIN } else { model::TYPICAL_PET };
    each * played.dumplog.closing.pets.value.len() as i64
}

pub(super) fn plausible_hp(played: Played<'_>) -> i64 {
    let (mut total, mut has_giant) = (0, false);
    for pet in &played.dumplog.closing.pets.value {
        let species = species_of(pet, played);
        let is = |what: Trait| species.is_some_and(|species| species.is(what));
        let may_be_giant = species.is_none()
            || [Trait::Ghost, Trait::Risen, Trait::Revives, Trait::Multiplies].into_iter().any(is);
        total += if is(Trait::Young) || pet == "Schroedinger's cat" {
            model::YOUNG_PET
        } else if may_be_giant && !has_giant {
            has_giant = true;
            model::GIANT_PET
        } else {
            model::GROWN_PET
        };
    }
    total
}

/// Only a pet with no name shows its species, and then it takes an article.
fn species_of(pet: &str, played: Played<'_>) -> Option<&'static Species> {
    let name = pet.strip_prefix("the ")?.trim_start_matches("saddled ");
    Species::find(name, &played.facts.rules)
}
