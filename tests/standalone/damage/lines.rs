//! Lines that were cut, joined, blotted or saved by another program.

use nhaudit::parse::{self, Damage};
use nhaudit::{Auditor, Options, Verdict};

use super::{VARIANTS, fixture, log};
use crate::samples::*;

fn verdicts(text: &str) -> Vec<Verdict> {
    log(text).iter().map(|game| game.verdict).collect()
}

#[test]
fn a_line_cut_anywhere_and_run_into_the_next_is_unreadable() {
    assert_eq!(verdicts(&fixture("torn-then-next.xlog")), [Verdict::Unreadable]);
    let mut logs = vec![format!("{LINE}{LINE}"), format!("server=hdf\t{LINE}").repeat(2)];
    logs.push(LINE.replace('\t', ":").repeat(2));
    for name in ["xlogfile", "logfile"] {
        logs.extend(VARIANTS.map(|variant| fixture(&format!("{variant}/{name}"))));
    }
    for text in logs {
        let (first, next) = text.split_once('\n').unwrap();
        for cut in 1..=first.len() {
            let joined = format!("{}{next}", &first[..cut]);
            assert!(parse::line(&joined).is_err(), "{joined}");
        }
    }
}

#[test]
fn a_killers_name_is_not_taken_for_the_next_game() {
    let text = line("death=killed by a rat called version=3.6.7\tpoints=9\tdeath=ascended");
    assert_eq!(parse::line(&text).unwrap().points, Some(420));
}

#[test]
fn junk_before_the_version_changes_nothing() {
    let quoted = fixture("quoted-nospace.xlog");
    for junk in [">", ">> ", "\0\0\0", "|", "\"", "12:", "\u{feff}>"] {
        let text = quoted.replacen('>', junk, 1);
        assert_eq!(verdicts(&text), [Verdict::Impossible], "{junk:?}");
    }
}

#[test]
fn a_torn_first_line_is_a_row_and_a_title_is_not() {
    for whole in [LINE.to_owned(), fixture("slashem/logfile").lines().next().unwrap().to_owned()] {
        let (start, end) = (&whole[..12], whole[whole.len() - 45..].trim_end());
        for torn in [start, end] {
            assert_eq!(verdicts(&format!("{torn}\n{whole}\n"))[0], Verdict::Unreadable, "{torn}");
        }
        assert_eq!(log(&format!("Games of 2024: all servers\n{whole}\n")).len(), 1);
    }
}

#[test]
fn an_accusation_that_rests_on_a_cut_field_is_withdrawn() {
    let (options, game) = (Options::default(), "Bo/1394233034");
    let whole = line_of(game);
    let cut = &whole[..whole.find(":turns=").unwrap() + ":turns=12".len()];
    let audit = |line: &str| Auditor::new(&options).paired(line, &dumplog(game));
    assert_eq!(audit(cut).findings[0].message, Damage::CutShort.to_string());
    assert_eq!(audit(&edited(cut, "maxlvl=", "maxlvl=1")).verdict, Verdict::Impossible);
    let garbled = edited(&whole, "ascended:", "ascended ");
    assert_eq!(audit(&garbled).findings[0].message, Damage::Garbled("death").to_string());
}

#[test]
fn a_saved_page_gives_every_game_however_its_lines_are_parted() {
    assert_eq!(verdicts(&fixture("logfile-saved.html")), [Verdict::Consistent; 3]);
    for text in [read(XLOGFILE).repeat(10), fixture("slashem/logfile")] {
        for parting in ["<br>", "<br />\n", "</li><li>", "</td></tr><tr><td>", "</div><div>"] {
            let page = format!("<html><body><p>{}</body></html>", text.replace('\n', parting));
            assert_eq!(log(&page).len(), text.lines().count(), "{parting}");
        }
    }
}

#[test]
fn a_logfiles_wrapped_conducts_accuse_nobody() {
    let win =
        "0.0.8 26100 19 -5 62 16 16 0 20240923 20240923 0 Val Hum Fem Law p01,ascended Conduct=";
    assert_eq!(verdicts(&format!("{win}4095\n")), [Verdict::Consistent]);
    assert_eq!(verdicts(&format!("{win}4\n095\n")), [Verdict::Unreadable; 2]);
}

#[test]
fn nuls_and_stray_tabs_make_a_line_unreadable() {
    let logfile = "3.6.7 24400 7 -5 45 9 9 0 20240101 20240101 5 Val Hum Fem Law Ann,ascended\n";
    for (whole, old, new) in [
        (win(""), "ascended", "asc\0\0ded"),
        (win(""), "ascended", "asc\tended"),
        (win(""), "ascended", "ascemded"),
        (win(""), "24400", "24\t400"),
        (win(""), "24400", "2440\t"),
        (win("").replace('\t', ":"), "24400", "24:400"),
        (line(""), "jackal", "ja\0\0al"),
        (line(""), "turns=900", "turns=9\t00"),
        (logfile.to_owned(), "ascended", "asc\0\0ded"),
    ] {
        assert_eq!(verdicts(&whole), [Verdict::Consistent]);
        assert_eq!(verdicts(&edited(&whole, old, new)), [Verdict::Unreadable], "{new:?}");
    }
    assert_eq!(verdicts(&edited(LINE, "a jackal", "a dog called a\tb")), [Verdict::Consistent]);
}

#[test]
fn a_log_saved_with_commas_says_so() {
    let logfile = fixture("evilhack/logfile").lines().next().unwrap().replacen(' ', ",", 15);
    let quoted = format!("\"{}\"", LINE.trim_end().replace('\t', "\",\""));
    for text in [LINE.replace('\t', ","), LINE.replace('\t', ";"), quoted, logfile] {
        assert_eq!(log(&text)[0].findings[0].message, Damage::Commas.to_string(), "{text}");
    }
}

#[test]
fn a_copied_first_line_is_a_row_that_names_the_cause() {
    let whole = fixture("slashem/logfile").lines().next().unwrap().to_owned();
    for copied in [whole.replace(' ', "\u{a0}"), format!("\x1b[32m{whole}\x1b[0m")] {
        let games = log(&format!("{copied}\n{whole}\n"));
        assert_eq!(games[0].findings[0].message, Damage::Copied.to_string());
    }
}
