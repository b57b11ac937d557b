//! Logs that were damaged on their way, and names that players chose to look like something else.

mod harm;
mod lines;
mod names;
mod property;

use nhaudit::game::{Dumplog, Part};
use nhaudit::{Auditor, Game, Options, Verdict, parse};

use crate::samples::*;

pub const PARSING: &str = "fixtures/parsing";
pub const VARIANTS: [&str; 5] = ["evilhack", "xnethack", "unnethack", "slashem", "dnethack"];

/// An ascension with gems in a bag.
const HOARD: &str = "Marrowby/1795980548";

pub fn fixture(name: &str) -> String {
    read(format!("{PARSING}/{name}"))
}

pub fn is_accused(game: &Game) -> bool {
    matches!(game.verdict, Verdict::Suspicious | Verdict::Impossible)
}

pub fn log(text: &str) -> Vec<Game> {
    Auditor::new(&Options::default()).log(text).unwrap()
}

/// The dumplog as an audit reads it, unless that refuses it.
fn recognised(text: &str) -> Option<Dumplog> {
    Auditor::new(&Options::default()).dumplog(text).dumplog().cloned()
}

/// The case's dumplog, once it is found to be cleared alone and with its line.
#[track_caller]
fn cleared(case: &str, edit: impl Fn(&str) -> String) -> Dumplog {
    let [line, dumplog] =
        ["xlogfile", "dumplog.txt"].map(|file| read(format!("fixtures/cases/{case}/{file}")));
    let (options, dumplog) = (Options::default(), edit(&dumplog));
    let auditor = Auditor::new(&options);
    for game in [auditor.dumplog(&dumplog), auditor.paired(&line, &dumplog)] {
        assert!(
            matches!(game.verdict, Verdict::Exact | Verdict::Consistent),
            "{:?}",
            game.findings
        );
        assert_eq!(game.dumplog().unwrap().doubts, []);
    }
    parse::dumplog(&dumplog).unwrap()
}

#[rustfmt::skip]
const NAMES: [&str; 12] = [
    "--More--", "(end)", "(1 of 2)", "Goodbye Rex the Wizard...", "went to your reward with 9 points,",
    "Sting (worth 800 zorkmids and 2000 points)", "Inventory:", "Rex the Priest's attributes:",
    "Contents of the sack:", "Vanquished creatures:", "diamond", "café ```",
];

#[test]
fn a_pets_name_changes_no_fact() {
    for name in NAMES {
        let closing = cleared("pet-named-more", |text| edited(text, "--More--", name)).closing;
        assert_eq!((closing.points.value, closing.artifacts.len()), (6, 0), "{name}");
        assert!(closing.pets.value.join(" and ") == name, "{name}");
    }
}

#[test]
fn a_killers_name_changes_no_fact() {
    let original = cleared("gold-symbol", str::to_owned).closing;
    for name in NAMES {
        let renamed = |text: &str| {
            let killer = text.lines().find(|line| line.starts_with("Killer: ")).unwrap();
            edited(text, killer, &format!("Killer: dog called {name}"))
        };
        assert_eq!(cleared("gold-symbol", renamed).closing, original, "{name}");
    }
}

#[test]
fn a_fruits_name_changes_no_fact() {
    for name in NAMES.into_iter().chain(["gold piece"]) {
        let dumplog = cleared("fruit-named-gold", |text| {
            let in_bag = edited(text, "  2 gold pieces\n", &format!("  a {name}\n"));
            edited(&in_bag, "a clove of garlic", &format!("a {name}"))
        });
        let inventory = dumplog.inventory.unwrap();
        assert_eq!((inventory.loose_gold, inventory.contained_gold), (44, 0), "{name}");
        assert!(inventory.items.iter().all(|held| !held.certain || held.name != name), "{name}");
    }
    assert_eq!(cleared("fruit-named-gold", str::to_owned).inventory.unwrap().doubtful_gold, 2);
}

#[test]
fn gold_is_read_under_any_symbol() {
    for symbol in ["*", "$", "£", "0", " "] {
        let dumplog =
            cleared("gold-symbol", |text| edited(text, "*:1944", &format!("{symbol}:1944")));
        assert_eq!(dumplog.status_gold, Some(1944), "{symbol}");
    }
}

#[test]
fn a_weight_is_no_part_of_a_name() {
    for weight in ["(42 aum)", "{42}", "[42]"] {
        let dumplog = cleared("weights-shown", |text| edited(text, "(42 aum)", weight));
        assert_eq!(dumplog.inventory.unwrap().contained_gold, 4161, "{weight}");
    }
}

#[test]
fn any_dash_follows_an_items_letter() {
    for dash in ["–", "—", "−"] {
        let text = fixture("en-dash.txt").replace('–', dash);
        assert_eq!(
            Auditor::new(&Options::default()).dumplog(&text).verdict,
            Verdict::Exact,
            "{dash}"
        );
    }
}

#[test]
fn a_part_with_a_damaged_line_is_left_out_and_the_line_is_named() {
    let text = fixture("en-dash.txt").replace('–', "&ndash;");
    let line = text.lines().position(|line| line.contains("&ndash;")).unwrap() + 1;
    let read = parse::dumplog(&text).unwrap();
    assert_eq!((read.doubt(Part::Inventory), read.inventory), (Some(line), None));

    let original = dumplog(HOARD);
    for (old, new, part) in [
        (" gold pieces", " gold\npieces", Part::Inventory),
        (" creatures vanquished", " creatures\nvanquished", Part::Vanquished),
        ("Level 1:", "Level 1;", Part::Overview),
        ("You never changed form", "You  never changed form", Part::Conduct),
        ("You never changed form", "You never\nchanged form", Part::Conduct),
    ] {
        let doubts = recognised(&edited(&original, old, new)).unwrap().doubts;
        assert_eq!(doubts.iter().map(|doubt| doubt.value).collect::<Vec<_>>(), [part], "{new}");
    }
}

#[test]
fn colours_padding_and_a_byte_order_mark_change_nothing() {
    let original = dumplog(HOARD);
    let coloured =
        original.replace("uncursed", "\x1b[1;32muncursed\x1b[0m").replace('\n', "\x1b[K\n");
    assert_eq!(parse::dumplog(&format!("\u{feff}{coloured}")), parse::dumplog(&original));
    let padded = format!("{}\0\0\0", original.trim_end());
    assert_eq!(
        parse::dumplog(&padded).unwrap().closing,
        parse::dumplog(&original).unwrap().closing
    );
    assert_eq!(parse::line(&format!("\u{feff}{LINE}")), parse::line(LINE));
}

#[test]
fn a_row_that_a_damaged_quote_swallows_is_missed_aloud() {
    let page = edited(&fixture("unnethack/win.html"), "wiki/Orcus\"", "wiki/Orcus”");
    assert!(recognised(&page).unwrap().doubt(Part::Vanquished).is_some());
}

#[test]
fn a_running_score_at_a_terminals_edge_may_be_cut() {
    let game = "fixtures/variants/unnethack/dumplogs/Corvin/1785777153.txt";
    let at_edge = |shown: &str| {
        let pad = " ".repeat("9294".len() - shown.len() + 1);
        let text = edited(&read(game), "Neutral S:9294", &format!("{pad}Neutral S:{shown}"));
        let cut: Vec<&str> = text.lines().map(|row| &row[..row.floor_char_boundary(79)]).collect();
        parse::dumplog(&cut.join("\n")).unwrap()
    };
    assert_eq!(at_edge("9294").running_score.unwrap().value, 9294);
    let cut = at_edge("929");
    assert_eq!((cut.running_score, cut.doubt(Part::Status)), (None, Some(25)));
}

#[test]
fn no_cut_in_a_row_of_the_inventory_accuses() {
    let (text, options) = (dumplog(HOARD), Options::default());
    let inventory = parse::dumplog(&text).unwrap().inventory.unwrap();
    let gold = text.lines().filter(|row| row.ends_with(" gold pieces"));
    let items = inventory.items.iter().map(|held| text.lines().nth(held.line - 1).unwrap());
    let rows: Vec<&str> = gold.chain(items).collect();
    assert!(rows.len() > 10);
    for row in rows {
        let margin = row.len() - row.trim_start().len();
        for end in margin + 1..row.len() {
            let cut = text.replacen(&format!("{row}\n"), &format!("{}\n", &row[..end]), 1);
            assert!(!is_accused(&Auditor::new(&options).dumplog(&cut)), "{}", &row[..end]);
        }
    }
}

#[test]
fn an_artifacts_line_cut_and_run_into_the_next_accuses_nobody() {
    for text in ["dnethack", "unnethack"].map(|variant| fixture(&format!("{variant}/win.txt"))) {
        let artifacts = parse::dumplog(&text).unwrap().closing.artifacts;
        assert!(artifacts.len() > 2);
        for listed in &artifacts[..2] {
            let row = text.lines().nth(listed.line - 1).unwrap();
            // An article alone leaves no trace.
            let is_lost = |start: &str| start == "The ";
            for start in (1..row.len()).map(|end| &row[..end]).filter(|start| !is_lost(start)) {
                let glued = edited(&text, &format!("{row}\n"), start);
                assert!(!is_accused(&Auditor::new(&Options::default()).dumplog(&glued)), "{start}");
            }
        }
    }
}

#[test]
fn a_servers_own_artifact_accuses_nobody_even_if_it_looks_like_two() {
    let (options, game) = (Options::default(), "Vesna/1788600551");
    let auditor = Auditor::new(&options);
    for name in ["Bell of Closing", "Frost Sting"] {
        let text = dumplog(game).replace("Bell of Opening", name);
        assert!(recognised(&text).is_some(), "{name}");
        for row in [auditor.dumplog(&text), auditor.paired(&line_of(game), &text)] {
            assert!(!is_accused(&row), "{name}: {:?}", row.findings);
        }
    }
}
