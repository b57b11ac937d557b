//! Dumplogs and lines that were copied, trimmed or wrapped on their way.

use crate::support::*;

const HOARD: &str = "Marrowby/1795980548";
const MINIMUM: &str = "pqr/1677770021";

fn from(text: &str, heading: &str) -> String {
    text[text.find(heading).unwrap()..].to_owned()
}

fn without_lines(text: &str, unwanted: impl Fn(&str) -> bool) -> String {
    text.lines().filter(|line| !unwanted(line)).flat_map(|line| [line, "\n"]).collect()
}

#[test]
fn a_paste_finds_skipped_valuables_in_the_inventory() {
    let listed = row(dumplog(HOARD))["valuables_points"].clone();
    let is_valuable = |line: &str| line.ends_with("zorkmids),") || line.ends_with("glass,");
    let skipped = without_lines(&dumplog(HOARD), is_valuable);
    for paste in [format!("Hi all,\n\nmy game:\n\n{skipped}"), from(&skipped, "Inventory:")] {
        let row = row(paste);
        assert!(outcome(&row).starts_with("consistent") || row["verdict"] == "exact", "{row}");
        assert_eq!(row["valuables_points"], listed);
    }
    let no_inventory = row(from(&skipped, "Vanquished creatures:"));
    assert_eq!(outcome(&no_inventory), "consistent ruleset-assumed");
    assert!(no_inventory["valuables_points"].is_null());
}

#[test]
fn a_paste_that_lacks_a_page_of_the_overview_has_no_depth() {
    let text = from(&dumplog(MINIMUM), "Inventory:");
    let (start, end) =
        (text.find("Gehennom: levels").unwrap(), text.find("The Quest: levels").unwrap());
    let row = row([&text[..start], &text[end..]].concat());
    assert_eq!((row["verdict"].as_str(), row["depth"].is_null()), (Some("consistent"), true));
}

#[test]
fn only_a_dumplog_as_the_game_wrote_it_must_have_every_part() {
    let trimmed = without_lines(&dumplog("Oriel/1690444780"), |line| line.ends_with(" newts"));
    assert_eq!(outcome(&row(trimmed.clone())), "suspicious vanquished-total");
    assert_eq!(outcome(&row(format!("Shortened:\n{trimmed}"))), "consistent vanquished-total");
}

#[test]
fn the_named_ruleset_yields_to_a_dumplog_of_another_style() {
    let rows = audit(&[&dumplog_path("Bo/1394233034"), "--ruleset", "3.6"]);
    assert_eq!([column(&rows, "ruleset"), column(&rows, "verdict")], ["3.4.3", "consistent"]);
}

#[test]
fn a_post_can_open_with_the_line() {
    assert_eq!(row(line_of(MINIMUM) + &dumplog(MINIMUM))["low_score"], "minimum");
}

#[test]
fn a_line_keeps_its_version_behind_greps_prefix() {
    assert_eq!(row(format!("logs/xlogfile:12:{LINE}")), row(LINE));
}

#[test]
fn expanded_tabs_and_wrapped_lines_name_their_cause() {
    let reason = |text: String| column(&audit_text(text), "reasons");
    assert!(reason(LINE.replace('\t', "  ")).contains("where its tabs were"));
    let wrapped = edited(&dumplog("Oriel/1690444780"), "9863 points", "9863\npoints");
    assert!(reason(wrapped).contains("wraps long lines"));
}

#[test]
fn a_page_gives_every_game_on_a_line_longer_than_any_game() {
    let games: String = (0..400).map(|player| line(&format!("name=p{player}"))).collect();
    let rows = audit_text(format!("<html><body>{}</body></html>\n", games.replace('\n', "<br>")));
    assert_eq!(rows.len(), 400);
    assert!(rows.iter().all(|row| row["verdict"] == "consistent"));
}
