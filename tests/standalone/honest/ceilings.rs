//! The ceiling's allowances. What a kill adds comes from the engine, which the ledgers test.

use nhaudit::game::Ruleset;
use nhaudit::score::{Kill, Rules, Species};

use super::Logs;

const DEATH: &str = "Oriel/1690444780";

fn kill(ruleset: Ruleset, name: &str, level: i64) -> i64 {
    Kill::new(Species::find(name, &Rules::new(ruleset)).unwrap(), level)
        .points(&Rules::new(ruleset))
}

#[test]
fn experience_hides_a_beginners_photographs() {
    let tourist = Logs::case("tourist-photo");
    tourist.is_cleared();
    let tourist = tourist.in_normal_mode();
    tourist.is_cleared();
    for (species, level) in [("aligned cleric", 13), ("arch-lich", 24), ("giant eel", 5)] {
        tourist.plus(kill(Ruleset::V50, species, level) - 768).is_cleared();
    }
    tourist.plus(20_000).gives("suspicious above-ceiling");
}

#[test]
fn whatever_rose_from_bones_has_the_dead_heros_level() {
    let shallow = Logs::case("bones-ghost").without_running_score();
    shallow.is_cleared();
    let at_22 = kill(Ruleset::V37, "ghost", 22);
    for (species, level) in [("ghost", 30), ("wraith", 30), ("vampire", 30), ("human mummy", 30)] {
        let risen = shallow.in_dumplog("  a ghost\n", &format!("  a {species}\n"));
        risen.plus(kill(Ruleset::V37, species, level) - at_22).is_cleared();
    }
    shallow.in_dumplog("  a ghost\n", "  a jackal\n").plus(5000).gives("suspicious above-ceiling");
}

#[test]
fn aggravation_doubles_the_difficulty_even_if_the_ring_is_gone() {
    let aggravated = Logs::case("aggravate-ring");
    aggravated.is_cleared();
    let aggravated = aggravated.in_normal_mode().without_running_score();
    aggravated.is_cleared();
    let dropped = aggravated
        .in_dumplog(" You aggravated monsters because of your ring of aggravate monster.\n", "")
        .in_dumplog("e - a cursed ring of aggravate monster", "e - a cursed ring of hunger");
    dropped.is_cleared();
    dropped.plus(26_966).gives("suspicious above-ceiling");
}

#[test]
fn draining_takes_experience_and_leaves_the_points() {
    Logs::case("drained-extinctionist").is_cleared();
    for (level, experience) in [(7, 1279), (4, 130), (1, 0)] {
        Logs::of(DEATH)
            .in_dumplog("had 1727 experience", &format!("had {experience} experience"))
            .in_dumplog("You were level 8 with", &format!("You were level {level} with"))
            .is_cleared();
    }
}

#[test]
fn small_awards_can_be_farmed_if_experience_shows_them() {
    // 1,400 tripe rations take 2,800 turns.
    let fed = Logs::of(DEATH).after_turns(6221).plus(4 * 1400);
    fed.gives("suspicious above-ceiling");
    let fed = fed.in_dumplog("had 1727 experience", "had 3127 experience");
    fed.in_dumplog("You were level 8 with", "You were level 9 with").is_cleared();
}

#[test]
fn a_pet_can_have_a_heros_hit_points() {
    let escape = Logs::case("slow-clock");
    for (pet, hp) in [("the long worm", 700), ("the Archon", 900), ("Bo's ghost", 4000)] {
        escape.in_dumplog("You and the kitten", &format!("You and {pet}")).plus(hp).is_cleared();
    }
    escape.in_dumplog("You and the kitten", "You and kitten").plus(300).is_cleared();
    escape.plus(300).gives("suspicious above-ceiling");
}

/// The recorded farmer, after more black puddings of level 15 in more turns. An ascension doubles.
fn farmer(puddings: i64, turns: i64, experience: &str) -> Logs {
    Logs::case("pudding-farmer")
        .plus(2 * puddings * kill(Ruleset::V343, "black pudding", 15))
        .after_turns(37_726 + turns)
        .in_dumplog("Xp:30/100635988", experience)
}

#[test]
fn a_pudding_farmer_is_cleared() {
    farmer(0, 0, "Xp:30/100635988").is_cleared();
    // Each is worth 381 experience points.
    farmer(100_000, 100_000, "Xp:30/138735988").is_cleared();
    farmer(500_000, 1_000_000, "Exp:30").is_cleared();
    let drained = farmer(5000, 20_000, "Xp:10/9000");
    drained.in_dumplog("You were level 30 with", "You were level 10 with").is_cleared();
}

#[test]
fn a_farm_takes_turns_and_shows_in_the_experience() {
    let verdict = |logs: Logs| super::outcome(&logs.audit());
    assert_eq!(verdict(farmer(100_000, 0, "Xp:30/100635988")), "suspicious above-ceiling");
    let weak = farmer(100_000, 100_000, "Xp:17/708619");
    let weak = weak.in_dumplog("You were level 30 with", "You were level 17 with");
    assert_eq!(verdict(weak), "suspicious above-ceiling");
}

#[test]
fn a_score_that_matches_the_experience_is_borne_out() {
    // Vampire bats from a Quest, which makes them past extinction and at full worth.
    let (bats, each) = (20_000, kill(Ruleset::V37, "vampire bat", 7));
    let forged = Logs::case("forged-capped-list");
    let listed = forged.plus(4_301_448 - 99_999_998).in_dumplog(" vampire bats\n", " ravens\n");
    let farmed = listed.in_dumplog("255 kobold zombies", "255 vampire bats").plus(2 * bats * each);
    farmed.gives("suspicious above-ceiling");
    let before = farmed.audit().dumplog().unwrap().experience.unwrap();
    let after = before + bats * each / 4;
    farmed.in_dumplog(&format!("had {before} exp"), &format!("had {after} exp")).is_cleared();
}

#[test]
fn a_unique_can_be_revived_now_and_then() {
    let died = |name: &str, times: i64| {
        let logs = Logs::of("Dulcie/1402280031");
        let total = format!("  {} creatures", 960 + times);
        let entry = format!("  {name} ({times} times)\n");
        logs.in_dumplog("  Vlad the Impaler\n", &entry).in_dumplog("  961 creatures", &total)
    };
    died("Vlad the Impaler", 5).gives("exact");
    died("Death", 99).gives("exact");
    died("Vlad the Impaler", 99).gives("suspicious unique-deaths");
}
