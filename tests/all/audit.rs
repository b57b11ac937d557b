//! `audit` on the fixture server, and the checks on single lines.

use crate::support::*;

#[test]
fn clears_honest_games_and_reconstructs_their_terms() {
    let (paired, alone) = (audit(&[SERVER]), audit(&[XLOGFILE]));
    for ledger in ledgers("fixtures/ledgers.jsonl") {
        let find = |rows: &[serde_json::Value]| {
            rows.iter()
                .find(|row| row["name"] == ledger["name"] && row["points"] == ledger["points"])
                .unwrap()
                .clone()
        };
        let lone = audit(&[&dumplog_path(&format!(
            "{}/{}",
            ledger["name"].as_str().unwrap(),
            ledger["starttime"]
        ))]);
        for row in [&paired, &alone, &lone].map(|rows| find(rows)) {
            assert!(row["verdict"] == "exact" || row["verdict"] == "consistent", "{row}");
            assert!(
                (row["in_play_min"].as_i64()..=row["in_play_max"].as_i64())
                    .contains(&ledger["in_play"].as_i64()),
                "{row}"
            );
            assert!(row["depth"].is_null() || row["depth"] == ledger["deepest"], "{row}");
        }
        let row = find(&paired);
        assert_eq!(
            [&row["gold"], &row["valuables_points"], &row["artifact_points"]],
            [&ledger["final_gold"], &ledger["valuables_points"], &ledger["artifact_points"]]
        );
    }
}

#[test]
fn flags_the_doctored_games_and_no_others() {
    let run = run(&["audit", SERVER, "--flagged", "--format", "ndjson"]);
    assert_eq!(run.status, 1);
    assert_eq!(column(&run.rows(), "name"), "doctored-line doctored-low doctored-triple");
    assert_eq!(column(&run.rows(), "verdict"), "impossible impossible suspicious");
}

#[test]
fn the_summary_accounts_for_every_line() {
    let log = ["My games\n\n", LINE, LINE, &line("name=w;flags=0x1"), "garbage\n"].concat();
    run_with(&["audit", "-"], log)
        .says("4 lines = 1 counted + 2 excluded + 1 unreadable")
        .says("2 lines with no game")
        .says("1 wizard, 1 duplicate")
        .says("-:6 unreadable");
}

#[test]
fn judges_single_lines() {
    for (text, expected) in [
        (line("points=100"), "consistent -"),
        (line("points=99"), "impossible below-floor"),
        (line("maxlvl=14;deathlev=18;points=849"), "impossible below-floor"),
        (win("maxlvl=44;points=900000"), "impossible sanctum-depth"),
        (win("maxlvl=1;flags=0x1"), "consistent -"),
        (win("version=3.4.3;maxlvl=1").replace("\tflags=0x4", ""), "suspicious sanctum-depth"),
        (win("conduct=0xf80;align=Neu;align0=Neu"), "suspicious unpaid-kill"),
        (win("align=Neu;align0=Neu;points=24399"), "impossible below-floor"),
        (line("achieve=0x2"), "impossible achievement-depth"),
        (line("achieve=0x600"), "consistent -"),
        (win("death=quit"), "consistent achievement-ending"),
        (win("death=killed by a newt"), "impossible achievement-ending"),
        (
            line("version=5.0.0;deathdate=20260601;death=quit;gold=315"),
            "impossible unreachable-remainder",
        ),
        (line("version=5.0.0;deathdate=20260601;death=quit;gold=316"), "consistent -"),
        (line("version=3.7.0;gold=0;points=105"), "consistent -"),
        (
            line("version=3.7.0;achieve=0x80000;achieveX=read_a_discworld_novel;gold=0;points=179"),
            "impossible below-floor",
        ),
        (line("turns=-5"), "consistent turns-wrapped-bug"),
    ] {
        // What is unusual depends on the model of typical scores.
        assert_eq!(outcome(&row(text.clone())).replace(",unusual", ""), expected, "{text}");
    }
}

#[test]
fn classifies_endings_by_whole_words() {
    let deaths = [
        "quit while already on Charon's boat",
        "escaped (in celestial disgrace)",
        "a trickery",
        "quit, while helpless",
        "ascended monk",
    ];
    let rows = audit_text(deaths.map(|death| line(&format!("death={death}"))).concat());
    assert_eq!(column(&rows, "ending"), "died escaped trickery quit died");
}

#[test]
fn variants_are_read_in_full_and_never_judged_as_vanilla() {
    let log = [
        line("version=UNH-9.9.9;points=1;death=defied the gods and escaped;mode=normal"),
        line("version=3.6.0;deathdate=20110618;points=1").replace('\t', ":"),
        line("version=0.99.0;race0=Hum;death=ascended (in dishonor)"),
        line("version=4.3.0;difficulty=1"),
        line("version=4.3.0;variant=Fourk"),
    ];
    let log = log.iter().zip(1..).map(|(line, n)| line.replace("p01", &format!("p{n}")));
    let rows = audit_text(log.collect::<String>());
    assert_eq!(column(&rows, "variant"), "unnethack acehack evilhack gnollhack fourk");
    assert_eq!(column(&rows, "ending"), "ascended died ascended died died");
    assert_eq!(
        column(&rows, "findings"),
        "unknown-rules unknown-rules unknown-rules unsettled-score unknown-rules"
    );
    assert!(
        rows.iter().all(|row| row["verdict"] == "unchecked"
            && row["floor"].is_null()
            && row["turns"] == 900)
    );
    assert_eq!(rows[2]["extra"], "race0=Hum");
    // A release that was only read accuses no more than this.
    let older = row(line("version=5.0.0;deathdate=20200215;points=1"));
    assert_eq!(
        (older["variant"].as_str(), outcome(&older).as_str()),
        (Some("xnethack"), "suspicious below-floor")
    );
    let tnnt = row(format!("server=eu\t{}", line("tnntachieve0=0x0;points=1")));
    assert_eq!(
        (tnnt["variant"].as_str(), outcome(&tnnt).as_str()),
        (Some("tnnt"), "impossible below-floor")
    );
    let named =
        run_with(&["audit", "-", "--variant", "SporkHack", "--format", "ndjson"], line("points=1"));
    assert_eq!(outcome(&named.rows()[0]), "unchecked unknown-rules");
}

#[test]
fn a_bad_input_is_named_and_the_others_are_audited() {
    let run = run(&["audit", "no-such-file", "Cargo.toml", XLOGFILE, "--format", "ndjson"]);
    run.fails("no-such-file: No such file");
    run.fails("Cargo.toml: this is no NetHack log");
    assert_eq!(run.rows().len(), 33);
}

#[test]
fn an_empty_xlogfile_is_zero_games() {
    assert_eq!(run_with(&["audit", "-"], "").says("0 games").status, 0);
}

#[test]
fn the_output_is_the_same_at_any_thread_count() {
    // Over one chunk, with repeats across the boundary.
    let log: String =
        (0..16_000).map(|n| line(&format!("starttime={}", 1_700_000_000 + n % 15_000))).collect();
    let scratch = Scratch::new();
    let log = scratch.write("xlogfile", log);
    let [one, three] = ["1", "3"].map(|threads| {
        let saved = scratch.path(&format!("{threads}.parquet"));
        run(&["audit", &log, "--threads", threads, "-o", &saved])
            .says("15,000 counted + 1,000 excluded");
        std::fs::read(saved).unwrap()
    });
    assert!(one == three);
    let rows = audit(&[&scratch.path("3.parquet")]);
    let repeats: Vec<_> = rows.iter().filter(|row| row["excluded"] == "duplicate").collect();
    assert_eq!((repeats.len(), &repeats[0]["line"]), (1000, &15_001.into()));
}
