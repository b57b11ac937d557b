//! The estimator's numbers. They are the model: no other file here holds a judgement.
//!
//! Each allowance starts from what the game permits, and is cut only where the game sets no limit.
//! Shares are in per cent. docs/scoring.md gives the method and the measured rates.

// The expected score.

/// What a hero earns of the list's worth. Monsters met early were weaker, and pets take a share.
pub(super) const TYPICAL_SHARE: i64 = 78;
/// The same where armour varies, since the worth allows every monster the best.
pub(super) const TYPICAL_SHARE_IF_ARMOUR_VARIES: i64 = 72;
/// Each monster that can drain a level took this share of the experience that is left.
pub(super) const DRAINED_SHARE_EACH: i64 = 25;
/// What a sign of draining counts for, in such monsters.
pub(super) const UNSLAIN_DRAINERS: i64 = 4;
/// Beside any such monster, experience worth less than this share of the list is no guide.
pub(super) const LEAST_BELIEVABLE_SHARE: i64 = 45;
/// Experience worth more than this share, and these points, came from potions or wraiths.
pub(super) const MOST_BELIEVABLE_SHARE: i64 = 95;
pub(super) const BELIEVABLE_EXTRA: i64 = 1000;
/// The same share where the list has stopped counting a species.
pub(super) const MOST_BELIEVABLE_SHARE_IF_CAPPED: i64 = 130;
/// Identifications add this share to the kills, up to these points.
pub(super) const TYPICAL_IDENTIFICATION_SHARE: i64 = 10;
pub(super) const TYPICAL_IDENTIFICATIONS: i64 = 30;
/// A pet's hit points after an ascension, and after an escape.
pub(super) const TYPICAL_PET_OF_WIN: i64 = 100;
pub(super) const TYPICAL_PET: i64 = 10;

// How strong the monsters were.

/// The levels that a hero may have lost to draining.
pub(super) const DRAINED_LEVELS: i64 = 5;
/// The average level of a shapechanger's forms where there were many, and where there were few.
pub(super) const USUAL_FORM: i64 = 18;
pub(super) const STRONG_FORM: i64 = 25;
pub(super) const FEW_SHAPECHANGERS: i64 = 4;
/// The level of an erinys that follows a usual abuse of alignment.
pub(super) const USUAL_AVENGER: i64 = 30;
/// The levels that make up for the strongest draw of a species that is drawn for each game.
pub(super) const STRONGEST_DRAW: i64 = 20;
/// The armour class of soldiers and player-monsters, and of the others that pick things up.
pub(super) const FULL_ARMOUR: i64 = -2;
pub(super) const FOUND_ARMOUR: i64 = 2;
/// How much better than its species' any monster's armour class is, where that varies.
pub(super) const ARMOUR_SPREAD: i64 = 4;

// Single monsters that were stronger still.

/// The levels that one monster gained from potions or kills.
pub(super) const GROWN_LEVELS: i64 = 3;
/// The hero meets one bones file, and another for each so many levels of depth.
pub(super) const DEPTH_PER_BONES: i64 = 4;
/// A species below this level kills no hero who is more than so many levels above the depth.
pub(super) const WEAK_SPECIES: i64 = 4;
pub(super) const LEVELS_ABOVE_DEPTH: i64 = 8;
/// A pacifist is paid for this many deaths, and for this many points at most.
pub(super) const PACIFIST_KILLS: i64 = 2;
pub(super) const PACIFIST_POINTS: i64 = 3000;
/// A vault guard, whose death the list can miss.
pub(super) const UNLISTED_GUARD: i64 = 1500;

// A species that the list has stopped counting.

/// The deaths beyond the cap that need no explanation: as many as are born before extinction.
pub(super) const UNCOUNTED_DEATHS: i64 = 120;
/// The turns for one more death: of a species that divides or revives, of a Rider, of any other
/// that the hero revives.
pub(super) const TURNS_PER_FARMED: i64 = 1;
pub(super) const TURNS_PER_RIDER: i64 = 10;
pub(super) const TURNS_PER_REVIVED: i64 = 40;
/// Where repeats pay next to nothing, few heroes bother, and they are allowed of every species.
pub(super) const TURNS_PER_CHEAP_REPEAT: i64 = 5;
/// The turns for one more that is newly made. The game makes one of any species in 25 to 70 turns,
/// and an extinct one only where something calls for it by name.
pub(super) const TURNS_PER_BORN: i64 = 120;
/// The share of those deaths that is allowed although the experience total does not show them.
pub(super) const UNBACKED_FARMING_SHARE: i64 = 10;

// What the experience total backs.

/// The share of it that is credited, for a level drained long ago.
pub(super) const EXPERIENCE_SHARE: i64 = 115;
/// The same where it stands one short of a level, as it does after draining: two levels' worth.
pub(super) const DRAINED_EXPERIENCE_SHARE: i64 = 400;
/// It also stands there after an award that was too large for one level. That may have been an eel.
pub(super) const HIDDEN_AWARD: i64 = 4800;
/// A score that is at least this share of what the experience total is worth bears the total out.
/// Each turn may then have brought so many kills of a capped species, and so many other points.
pub(super) const BORNE_OUT_SHARE: i64 = 90;
pub(super) const MOST_KILLS_PER_TURN: i64 = 3;
pub(super) const MOST_AWARDED_PER_TURN: i64 = 2;
/// Wizard mode makes whatever it needs, so one turn of it is as good as so many.
pub(super) const WIZARD_PACE: i64 = 400;

// Awards without a limit, as a number that any game has time for and the turns for each one more.

pub(super) struct Pace {
    pub at_once: i64,
    pub turns_each: i64,
}

pub(super) const TRIPE: Pace = Pace { at_once: 25, turns_each: 100 };
/// One draught in twenty tastes awful, and a sink soon breaks.
pub(super) const SINKS: Pace = Pace { at_once: 10, turns_each: 200 };
pub(super) const SQUEAKY_BOARDS: Pace = Pace { at_once: 15, turns_each: 400 };
pub(super) const DISARMED_TRAPS: Pace = Pace { at_once: 10, turns_each: 400 };
pub(super) const CATS: Pace = Pace { at_once: 3, turns_each: 10_000 };
/// Each award of a variant's own.
pub(super) const OWN_AWARDS: Pace = Pace { at_once: 10, turns_each: 400 };
/// Hit points that a Healer's spells restore to pets, held back by the energy that comes back.
pub(super) const HEALED_AT_ONCE: i64 = 250;
pub(super) const HEALED_PER_TURN: i64 = 3;
/// The share of all these that is allowed although the experience total does not show it. Boards
/// and cats pay points that are no experience.
pub(super) const UNBACKED_AWARD_SHARE: i64 = 15;
/// Types of item learned by use: a shop's worth, and then one at a time until all are known.
pub(super) const NEW_TYPES: Pace = Pace { at_once: 20, turns_each: 10 };
/// Types that pay again, being forgotten or never seen; and the same after signs of amnesia.
pub(super) const REPEATED_TYPES: Pace = Pace { at_once: 0, turns_each: 400 };
pub(super) const FORGOTTEN_TYPES: Pace = Pace { at_once: 65, turns_each: 100 };

// Tourists.

/// A Tourist meets species this many levels above the depth: shopkeepers, priests and guards.
pub(super) const PHOTO_REACH: i64 = 12;
/// Eels, which are worth a thousand more, live no higher.
pub(super) const EEL_DEPTH: i64 = 10;
/// With no overview, the levels of side branches count as this share of the main shaft's.
pub(super) const SIDE_BRANCH_SHARE: i64 = 150;

// Pets' hit points.

/// Growth stops at 400, but long worms, golems and variants' monsters start with more.
pub(super) const GROWN_PET: i64 = 1000;
/// A starting pet that has not yet grown into another species, or Schroedinger's cat.
pub(super) const YOUNG_PET: i64 = 100;
/// One pet may have a hero's hit points, which have no limit: a clone, or one risen from bones.
/// So may any pet whose name hides its species.
pub(super) const GIANT_PET: i64 = 5000;

impl Pace {
    pub(super) fn times_in(&self, turns: i64) -> i64 {
        self.at_once + turns / self.turns_each
    }
}

pub(super) fn percent(amount: i64, share: i64) -> i64 {
    amount.checked_mul(share).map_or(i64::MAX, |hundredfold| hundredfold / 100)
}
