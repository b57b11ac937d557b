//! A name or a sentence that was not understood contradicts nothing.

use nhaudit::game::{Conduct, Part};
use nhaudit::{Auditor, Game, Options, Verdict, parse};

use super::{HOARD, fixture, is_accused};
use crate::samples::*;

/// The line and the dumplog of a folder in `fixtures/names`.
fn case(name: &str) -> (String, String) {
    let text = read(format!("fixtures/names/{name}/xlogfile"));
    let line = parse::line(&text).unwrap();
    let own = format!("{}/{}", line.name.unwrap(), line.starttime.unwrap());
    (text.clone(), read(format!("fixtures/names/{name}/dumplogs/{own}.txt")))
}

fn variants_win(game: &str) -> (String, String) {
    let lines = fixture(&format!("{game}/xlogfile"));
    (lines.lines().next().unwrap().to_owned(), fixture(&format!("{game}/win.txt")))
}

fn paired(line: &str, dumplog: &str) -> Game {
    Auditor::new(&Options::default()).paired(line, dumplog)
}

/// The paired game, once it is found to be cleared and wholly read, and cleared alone too.
#[track_caller]
fn cleared(line: &str, dumplog: &str) -> Game {
    let (game, alone) = (paired(line, dumplog), Auditor::new(&Options::default()).dumplog(dumplog));
    assert!(!alone.verdict.is_flagged(), "{:?}", alone.findings);
    assert!(matches!(game.verdict, Verdict::Exact | Verdict::Consistent), "{:?}", game.findings);
    assert_eq!(game.dumplog().expect("it is paired").doubts, []);
    game
}

fn is_mismatch(game: &Game) -> bool {
    game.findings.iter().any(|finding| finding.code == "inventory-mismatch")
}

#[test]
fn every_recorded_oddity_is_cleared() {
    let folders = std::fs::read_dir("fixtures/names").unwrap().map(Result::unwrap);
    let names: Vec<_> = folders.filter(|folder| folder.path().is_dir()).collect();
    assert_eq!(names.len(), 10);
    for name in names {
        let (line, dumplog) = case(name.file_name().to_str().unwrap());
        cleared(&line, &dumplog);
    }
}

#[test]
fn a_final_lines_shape_gives_its_worth_whatever_the_name() {
    for name in ["Magic 8-Ball", "The The Sting", "(null)", "7 League Boots", "Mjöllnir, Jr."] {
        let text = edited(&dumplog(HOARD), "Sting (worth", &format!("{name} (worth"));
        let game = cleared(&line_of(HOARD), &text);
        assert_eq!(game.figures.artifact_points, Some(2000), "{name}");
    }
}

#[test]
fn words_that_are_not_known_excuse_their_own_item() {
    let (line, text) = variants_win("dnethack");
    for (old, new) in [
        ("1 amulet versus curses", "1 metallic amulet versus curses"),
        ("1 cheap plastic", "1 golden cheap plastic"),
        ("an uncursed amulet versus curses", "a stolen uncursed large amulet versus curses"),
        ("an uncursed amulet versus curses", "an uncursed amulet versus curses of brilliance"),
        ("Tobiume (worth", "The Lance of Longinus (worth"),
    ] {
        let text = edited(&text, old, new).replace("Tobiume", "Lancet of Longinus");
        cleared(&line, &text);
    }
    let (line, text) = case("dnethack-fluorite-octet");
    cleared(&line, &edited(&text, "the uncursed Fluorite Octet", "7 uncursed Fluorite Octahedra"));

    for name in ["large diamonds", "diamnods", "white gems"] {
        let text = edited(&dumplog(HOARD), "12 uncursed diamonds", &format!("12 uncursed {name}"));
        cleared(&line_of(HOARD), &text);
        let other = edited(&text, "an uncursed amulet of life saving", "an uncursed amulet of ESP");
        assert!(is_mismatch(&paired(&line_of(HOARD), &other)), "{name}");
    }
}

#[test]
fn names_that_are_understood_still_contradict() {
    for (old, new) in [
        ("12 uncursed diamonds", "12 uncursed daggers"),
        ("an uncursed fluorite stone", "2 uncursed fluorite stones"),
        ("the +0 Sting", "a +0 elven dagger"),
        ("a +1 two-handed sword", "the +1 Excalibur"),
    ] {
        assert!(is_mismatch(&paired(&line_of(HOARD), &edited(&dumplog(HOARD), old, new))), "{new}");
    }
    let (line, text) = variants_win("unnethack");
    assert!(is_mismatch(&paired(&line, &edited(&text, "[emerald]", "[worthless glass]"))));
}

#[test]
fn an_ordinary_thing_is_not_taken_for_what_scores() {
    let (line, text) = variants_win("dnethack");
    let amulet = "  j - an uncursed amulet of magical breathing {20}\n";
    let with_mask = format!("{amulet}  Tools\n  Z - an uncursed stone mask {{10}}\n");
    cleared(&line, &edited(&text, amulet, &with_mask));

    let (line, text) = variants_win("unnethack");
    let row = text.lines().find(|row| row.contains("Aethiopica")).unwrap();
    let unidentified = "  Z - an uncursed amulet of ESP named The Eye of the Aethiopica [The Eye of the Aethiopica]";
    cleared(&line, &edited(&text, row, unidentified));
}

#[test]
fn a_special_level_can_have_a_note_and_a_stones_portal() {
    let (line, text) = variants_win("unnethack");
    let row = text.lines().find(|row| row.ends_with(": [medusa]")).unwrap();
    cleared(&line, &edited(&text, row, &format!("{row} (stash)\n        Moonstone Portal")));
}

#[test]
fn a_sadist_is_a_pacifist() {
    let conduct = parse::dumplog(&case("unnethack-sadist").1).unwrap().conduct;
    assert_ne!(conduct.unwrap() & Conduct::Pacifist.bit(), 0);
}

#[test]
fn a_conduct_with_a_slip_anywhere_is_not_taken_for_broken() {
    let (line, text, sentence) = (line_of(HOARD), dumplog(HOARD), "You never changed form");
    let slips = (0..sentence.len()).flat_map(|at| {
        ["x", "\0\0"].map(|slip| [&sentence[..at], slip, &sentence[at + 1..]].concat())
    });
    for row in slips.chain(["You kept your own shape".to_owned()]) {
        let game = paired(&line, &edited(&text, sentence, &row));
        assert!(!is_accused(&game), "{row:?}: {:?}", game.findings);
        assert!(game.dumplog().unwrap().doubt(Part::Conduct).is_some(), "{row:?}");
    }
    assert!(is_accused(&paired(&line, &edited(&text, &format!(" {sentence}.\n"), ""))));
}
