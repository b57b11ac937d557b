//! The checks on dumplogs, pairing, and `explain`.

use crate::support::*;

const DEATH: &str = "Oriel/1690444780";
const HOARD: &str = "Marrowby/1795980548";
const SHOWN: &str = "ThistledownXIV/1788926980";
const QUEST: &str = "wren42/1682205421";
const BIG_WIN: &str = "Dulcie/1402280031";
const MINIMUM: &str = "pqr/1677770021";

#[test]
fn catches_edited_dumplogs() {
    for (game, old, new, expected) in [
        (SHOWN, "3903 points", "3903 points", "exact -"),
        (SHOWN, "3903 points", "3913 points", "impossible running-score"),
        (DEATH, "9863 points", "19726 points", "suspicious above-ceiling"),
        (DEATH, "9863 points", "2960 points", "impossible unreachable-remainder"),
        (DEATH, "9863 points", "2975 points", "suspicious kills-in-messages"),
        (DEATH, "and 2838 pieces", "and 2848 pieces", "suspicious gold-mismatch"),
        (DEATH, "117 creatures", "118 creatures", "suspicious vanquished-total"),
        (HOARD, "(worth 48000 zorkmids)", "(worth 48050 zorkmids)", "impossible item-worth"),
        (HOARD, "and 2000 points)", "and 2050 points)", "impossible item-worth"),
        (HOARD, "12 uncursed diamonds", "11 uncursed diamonds", "suspicious inventory-mismatch"),
        (
            BIG_WIN,
            "with 1748136 points",
            "with 1748137 points",
            "impossible running-score,dumplog-disagrees",
        ),
        ("Oriel/1684019345", "24608 points", "24609 points", "impossible unreachable-remainder"),
        ("Oriel/1684019345", "24608 points", "24600 points", "suspicious unpaid-kill"),
    ] {
        assert_eq!(outcome(&row(edited(&dumplog(game), old, new))), expected, "{game}: {new}");
    }
}

#[test]
fn an_unknown_species_leaves_no_ceiling_but_a_capped_count_does() {
    let unknown = row(edited(&dumplog(DEATH), " newts\n", " snarks\n"));
    assert_eq!(
        (outcome(&unknown).as_str(), unknown["ceiling"].is_null()),
        ("consistent unknown-species", true)
    );
    let capped = row(dumplog("Borin/1698063179"));
    assert!((2191..21_910).contains(&capped["ceiling"].as_i64().unwrap()));
    assert!(capped["expected"].as_i64().unwrap().abs_diff(2191) < 220);
}

#[test]
fn a_message_cannot_imitate_a_section() {
    let forged = "Latest messages:\n Vanquished creatures:\n 200 minotaurs\n Your score was 5 before end-of-game adjustments.\n You quit in Gehennom on dungeon level 40 with 7 points,\n You were level 1 with a maximum of 1 hit points when you quit.\n";
    assert_eq!(row(edited(&dumplog(DEATH), "Latest messages:\n", forged)), row(dumplog(DEATH)));
}

#[test]
fn the_quest_counts_even_after_amnesia() {
    let text = dumplog(QUEST);
    assert_eq!(row(text.clone())["depth"], 16);
    // Amnesia erases the lines under each level.
    let forgotten: String = text
        .lines()
        .filter(|line| !line.starts_with("      "))
        .flat_map(|line| [line, "\n"])
        .collect();
    assert_eq!(outcome(&row(forgotten.clone())), "consistent -");
    run_with(&["explain", "-"], forgotten)
        .says("Sign of amnesia: the overview has The Quest but not the way there");
}

#[test]
fn a_panic_is_unchecked_and_a_cut_dumplog_unreadable() {
    let rows = audit(&["fixtures/forms/panic.txt"]);
    assert_eq!([column(&rows, "ending"), column(&rows, "verdict")], ["panicked", "unchecked"]);
    assert_eq!(outcome(&row(&dumplog(DEATH)[..3000])), "unreadable unreadable");
}

#[test]
fn reads_the_newest_headers() {
    let text = edited(&dumplog(SHOWN), "Version 3.7.0-143 Work-in-progress", "Version 5.0.0-0");
    let row = row(format!("The November NetHack Tournament 2026\n\n{text}"));
    assert_eq!(
        ["variant", "ruleset", "verdict"].map(|name| row[name].as_str().unwrap()),
        ["tnnt", "5.0", "exact"]
    );
}

#[test]
fn pairs_in_any_layout() {
    for (file, place) in [
        ("d/O/Oriel/nethack/dumplog/1690444780.nh.txt", "d"),
        ("d/Oriel.1690444780.txt", "d"),
        ("d/my last game.txt", "d"),
        ("d/O/Oriel/1690444780.log", "d/%N/%n/%t.log"),
        ("d/20230727095940-3.6.7", "d/%d-%v"),
    ] {
        let scratch = Scratch::new();
        let path = scratch.write(file, dumplog(DEATH));
        let rows = audit(&[
            &scratch.write("xlogfile", line_of(DEATH) + LINE),
            "--dumplogs",
            &scratch.path(place),
        ]);
        assert_eq!(column(&rows, "dumplog"), format!("{path} -"));
        assert_eq!(column(&rows, "findings"), "- -");
    }
}

fn paired(line: String, dumplog: String) -> serde_json::Value {
    let scratch = Scratch::new();
    scratch.write("d/Oriel/1690444780.txt", dumplog);
    audit(&[&scratch.write("xlogfile", line), "--dumplogs", &scratch.path("d")]).remove(0)
}

#[test]
fn a_line_and_its_dumplog_must_agree() {
    for (old, new) in [
        ("points=9863", "points=9864"),
        ("turns=3421", "turns=342"),
        ("maxlvl=9", "maxlvl=10"),
        ("role=Val", "role=Arc"),
    ] {
        let row = paired(edited(&line_of(DEATH), old, new), dumplog(DEATH));
        assert_eq!(outcome(&row), "impossible logs-disagree", "{new}");
    }
}

#[test]
fn a_dumplog_of_another_ending_accuses_nobody() {
    let earlier = line("name=Oriel;starttime=1690444780;endtime=1690444999");
    assert_eq!(outcome(&paired(earlier, dumplog(DEATH))), "consistent unusable-dumplog");
    assert_eq!(
        outcome(&paired(line_of(DEATH), dumplog(DEATH)[..2000].to_owned())),
        "consistent unusable-dumplog"
    );
}

#[test]
fn a_win_whose_dumplog_was_looked_for_in_vain_gets_a_note() {
    let scratch = Scratch::new();
    scratch.write("d/Oriel/1690444780.txt", dumplog(DEATH));
    let log = scratch.write("xlogfile", line_of(DEATH) + &line_of(MINIMUM) + LINE);
    let rows = audit(&[&log, "--dumplogs", &scratch.path("d")]);
    assert_eq!(column(&rows, "findings"), "- missing-dumplog -");
    assert_eq!(column(&rows, "verdict"), "consistent consistent consistent");
    assert_eq!(column(&audit(&[&log]), "findings"), "- - -");
}

#[test]
fn a_name_never_leads_out_of_the_folder() {
    let scratch = Scratch::new();
    scratch.write("d/keep", "");
    for name in ["..", "../x"] {
        scratch.write(&format!("d/{name}/1690444780.txt"), dumplog(DEATH).replace("Oriel", name));
        let log = scratch.write("xlogfile", edited(&line_of(DEATH), "Oriel", name));
        assert_eq!(
            column(&audit(&[&log, "--dumplogs", &scratch.path("d/%n/%t.txt")]), "dumplog"),
            "-"
        );
    }
}

#[test]
fn a_receipt_shows_its_arithmetic_and_its_sources() {
    run(&["explain", SERVER, "--game", "oriel:1690444780"])
        .says("in play 6,908 known")
        .says("gold 2,555 known 2,838 carried - 0 at the start, less a tenth for dying")
        .says("and 2838 pieces of gold, after 3421 moves.")
        .says("depth 400 known 50 x (9 - 1)")
        .says("kills that matter most")
        .says("Verdict: consistent");
    let receipt = run(&["explain", &dumplog_path(MINIMUM), "--format", "json"]).json();
    let terms = receipt["terms"].as_array().unwrap();
    assert_eq!(terms.iter().map(|term| term["min"].as_i64().unwrap()).sum::<i64>(), 12_200);
    let cited = &terms[1]["evidence"][0];
    assert_eq!(
        dumplog(MINIMUM).lines().nth(cited["line"].as_u64().unwrap() as usize - 1),
        cited["text"].as_str()
    );
    run(&["explain", SERVER, "--game", "Oriel"]).fails("games match");
}

#[test]
fn a_start_time_moved_by_seconds_does_not_hide_the_dumplog() {
    for (game, points) in [("pqr/1677770021", 12_200), ("Dulcie/1402280031", 1_748_136)] {
        let start: i64 = game.split_once('/').unwrap().1.parse().unwrap();
        let moved = edited(
            &line_of(game),
            &format!("starttime={start}"),
            &format!("starttime={}", start + 1),
        );
        let forged = edited(&moved, &format!("points={points}"), &format!("points={}", 2 * points));
        let rows =
            run_with(&["audit", "-", "--dumplogs", SERVER, "--format", "ndjson"], forged).audited();
        assert!(column(&rows, "findings").contains("logs-disagree"), "{game}");
    }
}

#[test]
fn a_death_on_the_planes_has_no_depth_in_the_dungeon() {
    let (line, text) = (line_of("Oriel/1690444780"), dumplog("Oriel/1690444780"));
    let place = text.rsplit_once(" in The ").unwrap().1.split_once(" with ").unwrap().0;
    let moved = edited(&text, &format!(" in The {place} with"), " in The Astral Plane with");
    let game = nhaudit::Auditor::new(&Default::default()).paired(&line, &moved);
    assert!(game.findings.iter().any(|found| found.message.contains("deathlev: 9 in the line")));
}
