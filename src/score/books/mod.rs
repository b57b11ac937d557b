//! The rulebooks: a folder for each game, and the registry.

mod dnethack;
mod dynahack;
mod evilhack;
mod fiqhack;
mod fourk;
mod gnollhack;
mod grunthack;
mod hackem;
pub(super) mod nethack;
mod nethack4;
mod slashem;
mod splicehack;
mod sporkhack;
mod unnethack;
mod xnethack;

use super::rulebook::Rulebook;
use crate::game::{Ruleset, Variant};

/// What a book's file is written with.
mod parts {
    pub(super) use std::sync::LazyLock;

    pub(super) use super::super::bestiary::Bestiary;
    pub(super) use super::super::changes::{Change, Changes};
    pub(super) use super::super::classic::{Classic, KillRules, LaterKills};
    pub(super) use super::super::items::{Material, Treasury};
    pub(super) use super::super::release::Releases;
    pub(super) use super::super::rulebook::*;
    pub(super) use super::super::species::Harm;
    pub(super) use super::nethack::{AWARDS, DUNGEON, HEALER, TOURIST};
    pub(super) use crate::game::{Day, Span};

    /// Invoking the Amulet on one's own high altar, which leaves it in the pack.
    pub(super) const DEFIED: Victory =
        Victory { words: "defied", sets_ascended_bit: false, valuables: 30_000, artifacts: 0 };

    pub(super) const FIRE_TRAP: OwnAward = OwnAward {
        event: "Putting out a fire trap with water",
        points: Some(9),
        remark: "No limit",
    };
}

pub(super) static BLANK: Rulebook = Rulebook::BLANK;

/// The game that a ruleset is for, and its books, the newest first.
#[inline]
fn entry(ruleset: Ruleset) -> (Variant, &'static [Rulebook]) {
    match ruleset {
        Ruleset::V343 => (Variant::NetHack, &nethack::V343),
        Ruleset::V36 => (Variant::NetHack, &nethack::V36),
        Ruleset::V37 => (Variant::NetHack, &nethack::V37),
        Ruleset::V50 => (Variant::NetHack, &nethack::V50),
        Ruleset::EvilHack => (Variant::EvilHack, &evilhack::BOOKS),
        Ruleset::XNetHack => (Variant::XNetHack, &xnethack::BOOKS),
        Ruleset::UnNetHack => (Variant::UnNetHack, &unnethack::BOOKS),
        Ruleset::SlashEm => (Variant::SlashEm, &slashem::BOOKS),
        Ruleset::DNetHack => (Variant::DNetHack, &dnethack::BOOKS),
        Ruleset::HackEm => (Variant::HackEm, &hackem::BOOKS),
        Ruleset::SpliceHack => (Variant::SpliceHack, &splicehack::BOOKS),
        Ruleset::GruntHack => (Variant::GruntHack, &grunthack::BOOKS),
        Ruleset::SporkHack => (Variant::SporkHack, &sporkhack::BOOKS),
        Ruleset::DynaHack => (Variant::DynaHack, &dynahack::BOOKS),
        Ruleset::GnollHack => (Variant::GnollHack, &gnollhack::BOOKS),
        Ruleset::NetHack4 => (Variant::NetHack4, &nethack4::BOOKS),
        Ruleset::FiqHack => (Variant::FiqHack, &fiqhack::BOOKS),
        Ruleset::Fourk => (Variant::Fourk, &fourk::BOOKS),
    }
}

#[inline]
pub(super) fn of(ruleset: Ruleset) -> &'static [Rulebook] {
    entry(ruleset).1
}

impl Ruleset {
    pub(crate) fn variant(self) -> Variant {
        entry(self).0
    }

    pub(crate) fn is_vanilla(self) -> bool {
        self.variant() == Variant::NetHack
    }

    /// The rules of a variant. Vanilla's go by version.
    pub(crate) fn of_variant(variant: Variant) -> Option<Ruleset> {
        let mut all = <Ruleset as strum::VariantArray>::VARIANTS.iter().copied();
        all.find(|ruleset| !ruleset.is_vanilla() && ruleset.variant() == variant)
    }

    /// The game's name, with its version where that tells the rules: `NetHack 3.6`, `EvilHack`.
    pub(crate) fn title(self) -> &'static str {
        of(self).first().map_or("", |book| book.title)
    }
}

#[cfg(test)]
mod tests {
    use strum::VariantArray;

    use super::*;
    use crate::score::{Item, Rules};

    #[test]
    fn every_book_names_its_source_and_has_tables_that_can_be_read() {
        for &ruleset in Ruleset::VARIANTS {
            for rules in Rules::editions(ruleset, None, None) {
                let book = rules.book();
                assert!(!book.title.is_empty() && !book.source.is_empty(), "{rules:?}");
                assert!(book.species.is_none_or(|table| table.listed().len() > 350), "{rules:?}");
                assert!(book.items.is_none() || Item::all(&rules).count() > 60, "{rules:?}");
            }
        }
    }

    #[test]
    #[should_panic(expected = "bad row")]
    fn a_bad_row_is_not_dropped() {
        let table = "name\tplural\tgendered\tlevel\tspeed\tac\tattacks\ttraits\nnewt\tnewts\t-\t0\t6\t8\tbite/fier/1d2\t-\n";
        crate::score::bestiary::Bestiary::read(table, &[]);
    }
}
