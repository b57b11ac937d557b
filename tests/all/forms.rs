//! Each ordinary form of a log gives the same result as the clean file.

use std::io::Write;

use crate::support::*;

pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn bzip2(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = bzip2::write::BzEncoder::new(Vec::new(), bzip2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

type Compress = fn(&[u8]) -> Vec<u8>;
pub const COMPRESSORS: [(&str, Compress); 4] = [
    ("gzip", gzip),
    ("bzip2", bzip2),
    ("xz", |bytes| liblzma::encode_all(bytes, 1).unwrap()),
    ("zstd", |bytes| zstd::encode_all(bytes, 1).unwrap()),
];

fn saved_forms(text: &str) -> Vec<Vec<u8>> {
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let (first, second) = text.as_bytes().split_at(text.len() / 3);
    let mut forms: Vec<Vec<u8>> = vec![
        windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        windows.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        windows.into(),
        text.replace('\n', "\r").into(),
        text.trim_end().into(),
    ];
    forms.extend(COMPRESSORS.map(|(_, compress)| [compress(first), compress(second)].concat()));
    forms
}

#[test]
fn encodings_and_compression_change_nothing() {
    for text in [read(XLOGFILE), dumplog("Marrowby/1795980548")] {
        let clean = audit_text(text.clone());
        for (index, form) in saved_forms(&text).into_iter().enumerate() {
            assert_eq!(audit_text(form), clean, "form {index}");
        }
    }
}

#[test]
fn files_joined_with_cat_keep_every_game() {
    let windows = |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let joined = [LINE, "\n", &line("name=p02")].map(windows).concat();
    let wide: Vec<u8> = joined.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for form in [joined.into(), wide] {
        assert_eq!(audit_text(form), audit_text([LINE, "\n", &line("name=p02")].concat()));
    }
}

#[test]
fn a_callers_text_may_be_saved_in_any_way() {
    let options = nhaudit::Options::default();
    let auditor = nhaudit::Auditor::new(&options);
    let (log, text) = (read(XLOGFILE), dumplog("Marrowby/1795980548"));
    for end in ["\r\n", "\r"] {
        let saved = |text: &str| format!("\u{feff}{}", text.replace('\n', end));
        assert_eq!(auditor.line(&saved(LINE)), auditor.line(LINE));
        assert_eq!(auditor.log(&saved(&log)), auditor.log(&log));
        assert_eq!(auditor.dumplog(&saved(&text)), auditor.dumplog(&text));
        assert_eq!(nhaudit::parse::line(&saved(LINE)), nhaudit::parse::line(LINE));
        assert_eq!(nhaudit::parse::dumplog(&saved(&text)), nhaudit::parse::dumplog(&text));
    }
}

#[test]
fn utf16_without_its_mark_is_refused_by_name() {
    let scratch = Scratch::new();
    for bytes in [u16::to_le_bytes, u16::to_be_bytes] {
        let log = scratch.write("xlogfile", Vec::from_iter(LINE.encode_utf16().flat_map(bytes)));
        for path in [log, scratch.path("")] {
            run(&["audit", &path])
                .fails("xlogfile: it looks like UTF-16 without a byte order mark");
        }
    }
}

#[test]
fn titles_spaces_ids_and_markup_change_nothing() {
    let log = read(XLOGFILE);
    let clean = without(audit_text(log.clone()), &["line", "extra"]);
    let escaped = log.replace('\'', "&#39;");
    for form in [
        format!("Games of 2024\n\n{}", log.replace('\n', "\n\n")),
        log.replace('\t', " \t ").replace(':', " : ").replace('\n', "  \n  "),
        log.lines().map(|line| format!("15-439 {line}\n")).collect(),
        log.lines().map(|line| format!("\"{}\"\n", line.replace('\t', "\"\t\""))).collect(),
        format!(
            "<!DOCTYPE html>\n<html><h1>All games</h1><pre>{escaped}</pre>\n<p>A footer\n</html>"
        ),
        format!("<html><body>{}</body></html>", escaped.replace('\n', "<br>")),
    ] {
        assert_eq!(without(audit_text(form), &["line", "extra"]), clean);
    }
}

#[test]
fn bytes_that_are_not_utf8_are_latin1() {
    let latin1: Vec<u8> = line("name=Zoë").chars().map(|c| c as u8).collect();
    assert_eq!(column(&audit_text([latin1, line("name=Åsa").into()].concat()), "name"), "Zoë Åsa");
}

#[test]
fn reads_logfile_lines_back_to_32() {
    let rows = audit_text(
        "3.6.7 5185 0 22 22 0 88 1 20240102 20240101 5 Val Dwa Fem Law Ann Lee,killed by a troll, while sleeping\n3.2.2 900 0 4 4 0 30 1 970102 970101 5 EF Bo,quit\n",
    );
    assert_eq!(
        ["name", "role", "ending", "floor", "verdict"].map(|name| column(&rows, name)),
        ["Ann Lee Bo", "Val Elf", "died quit", "3050 -", "consistent unchecked"]
    );
}

#[test]
fn a_last_line_cut_anywhere_is_unreadable() {
    let options = nhaudit::Options::default();
    let (scratch, last) = (Scratch::new(), line("name=p02"));
    for cut in 1..last.len() - 1 {
        let log = scratch.write("xlogfile", [LINE, &last[..cut]].concat());
        let games = nhaudit::audit_games(&[log], &options, |_| true).unwrap();
        assert_eq!(games[1].verdict, nhaudit::Verdict::Unreadable, "{}", &last[..cut]);
    }
}

#[test]
fn a_damaged_first_line_is_not_taken_for_a_title() {
    assert_eq!(column(&audit_text(LINE.to_uppercase() + LINE), "verdict"), "unreadable consistent");
}

#[test]
fn a_damaged_line_says_where_and_why() {
    let glued = format!("{}{LINE}", &LINE[..LINE.find("a jackal").unwrap()]);
    let rows = audit_text(
        [LINE, &line("points=4x0"), &glued, &"x".repeat(70_000), "\n", &line("name=p02")].concat(),
    );
    assert_eq!(column(&rows, "line"), "1 2 3 4 5");
    assert_eq!(column(&rows, "verdict"), "consistent unreadable unreadable unreadable consistent");
    let reasons = column(&rows, "reasons");
    assert!(
        ["byte 15: `points=4x0`", "run together", "64 KiB"]
            .iter()
            .all(|words| reasons.contains(words)),
        "{reasons}"
    );
}

#[test]
fn a_truncated_file_keeps_the_games_before_the_fault() {
    let log: String = (0..3000)
        .map(|n| line(&format!("name=p{};starttime={}", n * 7919 % 10_007, 1_700_000_000 + n)))
        .collect();
    for (format, compress) in COMPRESSORS {
        let packed = compress(log.as_bytes());
        let run = run_with(&["audit", "-", "--format", "ndjson"], &packed[..packed.len() * 2 / 3]);
        run.fails(&format!("the {format} data is truncated or corrupt"));
        assert!(
            run.rows().iter().filter(|row| row["verdict"] == "consistent").count() > 1000,
            "{format}"
        );
    }
}

#[test]
fn an_oversized_dumplog_is_refused() {
    let huge = dumplog("Oriel/1690444780") + &"a long line of padding\n".repeat(800_000);
    run_with(&["audit", "-"], zstd::encode_all(huge.as_bytes(), 1).unwrap()).fails("16 MiB");
}

#[test]
fn html_gives_what_text_gives_and_one_form_is_used() {
    let (html, text) = ("fixtures/forms/1795268888.html.gz", dumplog_path("ilse/1795268888"));
    let facts = |path: &str| without(audit(&[path]), &["source", "dumplog"]);
    assert_eq!(facts(html), facts(&text));
    let scratch = Scratch::new();
    scratch.write("1795268888.html.gz", std::fs::read(html).unwrap());
    let kept = scratch.write("1795268888.txt", read(&text));
    assert_eq!(column(&audit(&[&scratch.path("")]), "dumplog"), kept);
}

#[test]
fn pasted_dumplogs_give_the_same_figures() {
    let text = dumplog("ilse/1687154179");
    let figures = |text: String| {
        let row = row(text);
        ["verdict", "points", "depth", "multiplier", "artifact_points", "pets", "floor", "ceiling"]
            .map(|name| row[name].clone())
    };
    let clean = figures(text.clone());
    let each_line =
        |prefix: &str| text.lines().map(|line| format!("{prefix}{line}\n")).collect::<String>();
    for form in [
        format!("# My win\n\nAt last!\n\n```\n{text}```\n\nThanks for reading.\n"),
        format!("On Monday you wrote:\n{}", each_line("> ")),
        each_line("    "),
        text.replace(' ', "\u{a0}"),
        each_line("\x1b[1;32m").replace('\n', "\x1b[m\n"),
        text[text.find("Inventory:").unwrap() + 11..].to_owned(),
        text.replace(" gnomes\n", " gnomes\n--More--\n")
            .replace(" Tools\n", " (1 of 2)\n Tools\n")
            .replace("moves.\n", "moves.--More--\n"),
        format!(
            "{text}\n No  Points     Name\n  1   99999999  Bo-Val-Hum-Fem-Neu ascended to demigoddess-hood.  100 [100]\n"
        ),
    ] {
        assert_eq!(figures(form), clean);
    }
}

#[test]
fn a_dumplog_with_no_version_gets_the_mildest_verdict() {
    let ending = "Goodbye Ann the Demigoddess...\nYou went to your reward with 12300 points,\nand 0 pieces of gold, after 30000 moves.\nYou were level 14 with a maximum of 90 hit points when you ascended.\n";
    assert_eq!(outcome(&row(ending)), "consistent ruleset-assumed");
    let as_343 = run_with(&["audit", "-", "--ruleset", "3.4.3", "--format", "ndjson"], ending);
    assert_eq!(outcome(&as_343.rows()[0]), "suspicious below-floor");
}

#[test]
fn reads_a_tar_archive_of_dumplogs() {
    let mut archive = tar::Builder::new(Vec::new());
    archive.append_dir_all("a-long-folder-name/".repeat(8), "fixtures/server/dumplogs").unwrap();
    let scratch = Scratch::new();
    let archive = scratch.write("dumplogs.tar.gz", gzip(&archive.into_inner().unwrap()));
    let facts = |args: &[&str]| without(audit(args), &["dumplog"]);
    assert_eq!(facts(&[XLOGFILE, "--dumplogs", &archive]), facts(&[SERVER]));
    assert_eq!(audit(&[&archive]).len(), 33);
}

#[test]
#[cfg(unix)]
fn a_folder_survives_loops_and_strays() {
    let scratch = Scratch::new();
    scratch.write("xlogfile", LINE);
    scratch.write(
        "logfile",
        "3.6.6 420 0 3 3 0 20 1 20231114 20231114 5 Val Hum Fem Law p01,killed by a jackal\n",
    );
    scratch.write("perm", "not a log");
    std::os::unix::fs::symlink(scratch.path(""), scratch.path("loop")).unwrap();
    std::os::unix::fs::symlink("nowhere", scratch.path("dangling")).unwrap();
    let run = run(&["audit", &scratch.path(""), "--format", "ndjson"]);
    assert_eq!((run.status, run.rows().len()), (0, 1));
    assert!(
        ["loop", "dangling", "perm", "the xlogfile beside it"]
            .iter()
            .all(|words| run.stderr.contains(words)),
        "{}",
        run.stderr
    );
}
