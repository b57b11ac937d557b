//! Which game wrote a line or a dumplog, and what is read from the variants' logs.

use nhaudit::game::{Ending, Ruleset};
use nhaudit::{Auditor, Game, Options, Verdict, parse};

use crate::damage::{VARIANTS, fixture, is_accused, log};
use crate::samples::*;

fn variant(line: &str) -> String {
    log(line).remove(0).variant.unwrap().to_string()
}

fn alone(dumplog: &str) -> Game {
    Auditor::new(&Options::default()).dumplog(dumplog)
}

fn from<'a>(text: &'a str, words: &str) -> &'a str {
    &text[text.find(words).unwrap()..]
}

#[test]
fn a_line_is_told_by_its_version_fields_and_date() {
    let cases = [
        ("version=0.8.0;killed_archangels=0", "evilhack"),
        ("version=1.0.0;race0=Hum;deathdate=20270101", "evilhack"),
        ("version=0.8.1;killed_archangels=0;role=Jed", "unknown"),
        ("version=1.0.0;killed_archangels=0", "hackem"),
        ("version=1.3.2;race0=Hum;killed_archangels=0;deathdate=20260101", "hackem"),
        ("version=1.2.0;achieveX=entered_a_shop;bones=0", "splicehack"),
        ("version=0.7.1;achieveX=entered_a_shop", "splicehack"),
        ("version=1.1.0;achieveX=entered_a_shop;deathdate=20250601", "unknown"),
        ("version=0.7.0;elbereths=0", "sporkhack"),
        ("version=0.3.0", "unknown"),
        ("version=5.0.0;deathdate=20200301", "xnethack"),
        ("version=5.1.0;achieveX=entered_a_shop;deathdate=20201101", "xnethack"),
        ("version=5.1.0;deathdate=20200615", "xnethack"),
        ("version=5.1.0;deathdate=20270615", "unknown"),
        ("version=5.0.0;rerolls=0;deathdate=20230601", "nethack"),
        ("version=3.7.0;deathdate=20140301", "nethack"),
        ("tnntachieve0=0x0", "tnnt"),
        ("death=killed by a dog called ポチ", "nethack"),
        ("death=Fidoに殺された", "jnethack"),
    ];
    for (changes, expected) in cases {
        assert_eq!(variant(&line(changes)), expected, "{changes}");
    }
    let with_colons = [
        ("version=0.3.0;elbereths=0", "grunthack"),
        ("version=0.6.3;elbereths=0", "sporkhack"),
        ("version=0.6.0;charname=Ann;dumplog=x.txt", "dynahack"),
        ("version=DNH-2022.5.30;dnetachieve=0x0", "notdnethack"),
        ("version=NDNH-2026.5.15;dnetachieve=0x0", "notdnethack"),
        ("version=NNDNH-2026.5.15;dnetachieve=0x0", "unknown"),
        ("version=4.3.0;charname=Ann", "nethack4"),
        ("version=4.3.0;name64=QW5u;charname=Ann", "fiqhack"),
        ("version=3.0.1;charname=Ann", "fourk"),
        ("version=DNH-3.9.1", "dnethack"),
        ("version=3.7.0;deathdate=20140301", "unknown"),
        ("version=UNH-5.1.0", "unnethack"),
    ];
    for (changes, expected) in with_colons {
        assert_eq!(variant(&line(changes).replace('\t', ":")), expected, "{changes}");
    }
}

#[test]
fn a_logfile_names_its_game_only_by_a_version_that_no_other_has() {
    let named = VARIANTS.map(|game| variant(&fixture(&format!("{game}/logfile"))));
    assert_eq!(named, ["unknown", "unknown", "unnethack", "slashem", "unknown"]);
    let on = |day: &str| format!("3.7.0 0 0 9 9 0 9 1 {day} {day} 5 Val Hum Fem Law Ann,died\n");
    assert_eq!([variant(&on("20140301")), variant(&on("20240301"))], ["unknown", "nethack"]);
}

#[test]
fn nitrohacks_forks_add_the_turns_to_a_logfile() {
    let logged = |version: &str, more: &str| {
        format!("{version} 0 0 1 1 0 9 1 20260416 20260416 5 {more}Rog Hum Mal Cha Al Bo,quit\n")
    };
    let named = ["3.0.5", "4.3.0", "4.3.1"].map(|version| variant(&logged(version, "77 13 ")));
    assert_eq!(named, ["fourk", "nethack4", "fiqhack"]);
    assert_eq!(parse::line(&logged("4.3.0", "77 13 ")).unwrap().turns, Some(77));
    assert_eq!(variant(&logged("4.3.0", "")), "gnollhack");
}

#[test]
fn gnollhacks_other_versions_are_no_second_game() {
    let more = "id=7\tversion=4.2.0\tplatformversion=14\tportversion=4.2\tpoints=";
    let text = edited(&line("difficulty=0;scoring=yes"), "version=3.6.6\tpoints=", more);
    assert_eq!(variant(&text), "gnollhack");
}

#[test]
fn wizard_and_explore_games_are_known_by_any_field() {
    for (changes, mode) in [
        ("modes=wizard", "wizard"),
        ("modes=gehenna,explore", "explore"),
        ("mode=normal;gamemode=hybrid,debug", "wizard"),
        ("mode=discover", "explore"),
        ("flags=0x1;modes=normal", "wizard"),
        ("modes=normal,lostsoul", "normal"),
    ] {
        assert_eq!(log(&line(changes))[0].mode.as_deref(), Some(mode), "{changes}");
    }
}

#[test]
fn a_dumplog_with_the_marks_of_no_known_game_is_unchecked() {
    // Without these, it is what another fork of NitroHack would write.
    let is_kept = |row: &&str| !row.contains("Dungeon seed") && !row.contains("Variety of kills");
    let fork: String =
        fixture("nethack4.txt").lines().filter(is_kept).flat_map(|row| [row, "\n"]).collect();
    let old = dumplog("Bo/1394233034");
    let strange = edited(&old, "Voluntary challenges", "Deeds of renown:\n\nVoluntary challenges");
    for text in [
        &fork,
        from(&fork, "Latest messages"),
        from(&fork, "Final status:\n").split_once('\n').unwrap().1,
        &strange,
    ] {
        let game = alone(text);
        assert_eq!((game.variant.as_deref(), game.verdict), (Some("unknown"), Verdict::Unchecked));
    }
}

#[test]
fn a_variants_logfile_says_what_its_xlogfile_says() {
    for game in VARIANTS {
        let logs = ["xlogfile", "logfile"].map(|name| fixture(&format!("{game}/{name}")));
        for (keyed, bare) in logs[0].lines().zip(logs[1].lines()) {
            assert_eq!(variant(&format!("{keyed}\n")), game);
            let (keyed, bare) = (parse::line(keyed).unwrap(), parse::line(bare).unwrap());
            assert_eq!((keyed.points, keyed.death), (bare.points, bare.death), "{game}");
            assert_eq!(bare.conduct, keyed.conduct.filter(|_| game == "slashem"));
        }
    }
}

#[test]
fn a_translation_is_not_judged() {
    let endings = [Ending::Ascended, Ending::Died, Ending::Quit, Ending::Escaped];
    for (game, ending) in log(&read("fixtures/cases/japanese.xlog")).iter().zip(endings) {
        assert_eq!(game.ending, Some(ending));
        assert_eq!((game.variant.as_deref(), game.verdict), (Some("jnethack"), Verdict::Unchecked));
    }
}

#[test]
fn a_variants_dumplog_says_what_its_line_says() {
    for game in VARIANTS {
        let lines = fixture(&format!("{game}/xlogfile"));
        let endings = [("win", Ending::Ascended), ("death", Ending::Died)];
        for (line, (name, ending)) in lines.lines().zip(endings) {
            let (line, own) =
                (parse::line(line).unwrap(), alone(&fixture(&format!("{game}/{name}.txt"))));
            let (shown, dumplog) = (&own.fields, own.dumplog().unwrap());
            assert_eq!((own.variant.as_deref(), own.ending), (Some(game), Some(ending)));
            assert_eq!((shown.role.as_deref(), shown.race.as_deref()), (line.role, line.race));
            assert_eq!(shown.conduct, line.conduct.map(|bits| bits & 0xfff), "{game} {name}");
            assert_eq!(dumplog.doubts, [], "{game} {name}");
            assert!(matches!(own.verdict, Verdict::Exact | Verdict::Consistent), "{game} {name}");
        }
    }
}

#[test]
fn the_inventory_gives_the_gems_and_amulets_that_the_final_lines_skip() {
    // From the games' ledgers.
    for (game, points) in VARIANTS.into_iter().zip([1650, 85_500, 10_450, 40_250, 470]) {
        let text = fixture(&format!("{game}/win.txt"));
        let is_valuable = |line: &&str| line.ends_with("zorkmids),") || line.ends_with("glass,");
        let skipped: Vec<&str> = text.lines().filter(|line| !is_valuable(line)).collect();
        assert_eq!(alone(&skipped.join("\n")).figures.valuables_points, Some(points), "{game}");
    }
}

#[test]
fn unnethacks_page_gives_what_its_text_gives_and_the_version() {
    let [page, text] =
        ["html", "txt"].map(|form| alone(&fixture(&format!("unnethack/win.{form}"))));
    assert_eq!((page.fields.version.as_deref(), page.figures), (Some("6.0.15"), text.figures));
    assert_eq!(text.dumplog().unwrap().mode, None, "its overview names levels in every mode");
}

#[test]
fn a_title_names_the_game() {
    let text = dumplog("pqr/1677770021");
    let named = |text: String| alone(&text).variant.unwrap().to_string();
    assert_eq!(named(format!("The November NetHack Tournament, November 2018\n\n{text}")), "tnnt");
    assert_eq!(named(edited(&text, "NetHack Version 3.6.7", "HackEM Version 1.3.0")), "hackem");
    assert_eq!(named(edited(&text, "Version 3.6.7", "Version 1.2.0")), "splicehack");
    let text = fixture("dnethack/win.txt");
    for title in ["notdNetHack v2022.5.30", "dNetHack v2022.5.30"] {
        assert_eq!(named(edited(&text, "dNetHack v3.23.0", title)), "notdnethack");
    }
    let (before, after) = text.split_once("Playing dNetHack").unwrap();
    assert_eq!(named(format!("{before}{}", from(after, "\n"))), "dnethack");
}

#[test]
fn no_paste_of_a_variants_dumplog_is_accused() {
    for game in VARIANTS {
        for name in ["win", "death"] {
            let text = fixture(&format!("{game}/{name}.txt"));
            for (start, _) in text.match_indices("\n\n") {
                let paste = alone(&text[start..]);
                assert!(!is_accused(&paste), "{game} {name} from {start}: {:?}", paste.findings);
            }
        }
    }
}

#[test]
fn only_what_is_plainly_vanilla_rules_out_the_variants() {
    let rulesets = |text: &str| alone(text).dumplog().unwrap().rulesets.clone();
    let old = dumplog("Bo/1394233034");
    assert_eq!(rulesets(&old), [Ruleset::V343]);
    let as_slashem = edited(&old, "Your alignment was", "Your luck was");
    assert_eq!(rulesets(&as_slashem), [Ruleset::V343, Ruleset::SlashEm]);
    assert_eq!(rulesets(from(&old, "Voluntary challenges")), [Ruleset::V343, Ruleset::SlashEm]);
    let later = dumplog("pqr/1677770021");
    assert_eq!(rulesets(from(&later, "Inventory:")), [Ruleset::V36, Ruleset::V37, Ruleset::V50]);
    assert!(is_accused(&alone(&edited(from(&later, "Goodbye"), "12200", "7"))));
    let final_lines = rulesets(from(&later, "Goodbye"));
    assert!(final_lines[0] == Ruleset::V343 && final_lines.contains(&Ruleset::XNetHack));
}

#[test]
fn a_variant_may_end_in_words_that_are_not_known() {
    let text = edited(&fixture("dnethack/death.txt"), "when you were betrayed", "when you woke");
    assert_eq!(alone(&text).verdict, Verdict::Unchecked);
    let newer = edited(&fixture("dnethack/win.txt"), "v3.23.0", "v3.25.0");
    assert_eq!(
        alone(&edited(&newer, " zorkmids and ", " echoes, or ")).verdict,
        Verdict::Unchecked
    );
}
