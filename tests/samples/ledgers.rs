//! Holds the engine against what a game recorded about itself.

use nhaudit::game::{Devotion, Ending, Role, Ruleset};
use nhaudit::score::{Kill, Rules, Species, Tally};
use serde_json::Value;

use super::read;

pub fn ledgers(path: &str) -> Vec<Value> {
    read(path).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

pub fn assert_reproduces(ledger: &Value, ruleset: Ruleset) {
    let number = |key: &str| ledger[key].as_i64().unwrap();
    let ending = match ledger["how"].as_str().unwrap() {
        "ASCENDED" | "DEFIED" => Ending::Ascended,
        "ESCAPED" => Ending::Escaped,
        "QUIT" => Ending::Quit,
        "TRICKED" => Ending::Trickery,
        "PANICKED" => Ending::Panicked,
        _ => Ending::Died,
    };
    let mut tally = Tally::new(ending, number("deepest"));
    let alignment = &ledger["alignment"];
    tally.devotion = match (
        alignment["final"] == alignment["original"],
        alignment["base"] == alignment["original"],
    ) {
        (true, true) => Devotion::Original,
        (true, false) => Devotion::Restored,
        (false, _) => Devotion::Changed,
    };
    (tally.in_play, tally.gold, tally.start_gold) =
        (number("in_play"), number("final_gold"), number("start_gold"));
    (tally.valuables_points, tally.artifact_points) =
        (number("valuables_points"), number("artifact_points"));
    tally.pet_hp = number("pet_points");
    // A ledger does not name the role, and only an Anachrononaut's win goes undoubled in dNetHack.
    tally.future_lost = ruleset == Ruleset::DNetHack
        && ledger["minimum_here"] == ledger["depth_points"]
        && !ledger["scenario"].as_str().unwrap().contains("who saved");
    let score = tally.score(&Rules::new(ruleset).for_role("Ana"));
    assert_eq!(
        [score.points, score.gold_points, score.depth_points, score.multiplier_bonus],
        ["points", "gold_points", "depth_points", "multiplier_bonus"].map(number),
        "{}",
        ledger["scenario"]
    );
}

/// `cells` are monster, level, AC, revived, cloned, deaths and amphibious.
pub fn kill_of(cells: &[&str], ruleset: Ruleset, role: Option<Role>) -> Kill<'static> {
    let number = |index: usize| cells[index].parse::<i64>().unwrap();
    let mut kill =
        Kill::new(Species::find(cells[0], &Rules::new(ruleset)).expect(cells[0]), number(1));
    (kill.ac, kill.deaths, kill.amphibious, kill.role) =
        (number(2), number(5), number(6) != 0, role);
    kill.repeat = (number(3) + number(4) > 0).then(|| number(5));
    kill
}

/// The same cells, and then the experience.
pub fn assert_kill(cells: &[&str], ruleset: Ruleset, role: Option<Role>) {
    let experience = kill_of(cells, ruleset, role).experience(&Rules::new(ruleset));
    assert_eq!(experience.to_string(), cells[7], "{cells:?}");
}

/// The variants that have recorded games.
pub const VARIANTS: [&str; 5] = ["evilhack", "xnethack", "unnethack", "slashem", "dnethack"];
