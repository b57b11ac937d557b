//! The full set of recorded games and the public logs, in the folder that `NHAUDIT_CORPUS` names.
//! They are too large, or not ours, to ship.

use std::collections::HashMap;
use std::io::Read;

use nhaudit::game::{Role, Ruleset};
use nhaudit::score::{Item, Kill, Rules, Species};

use crate::support::*;

const BUILDS: [(&str, Ruleset); 4] = [
    ("3.4.3-nao", Ruleset::V343),
    ("3.6.7", Ruleset::V36),
    ("3.7-hdf", Ruleset::V37),
    ("5.0.0", Ruleset::V50),
];

fn corpus(path: &str) -> String {
    format!("{}/{path}", std::env::var("NHAUDIT_CORPUS").expect("NHAUDIT_CORPUS names the corpus"))
}

fn table(text: &str) -> Vec<Vec<&str>> {
    let rows: Vec<Vec<&str>> = text.lines().skip(1).map(|row| row.split('\t').collect()).collect();
    assert!(rows.len() > 50);
    rows
}

#[test]
#[ignore = "needs the corpus"]
fn the_engine_reproduces_every_ledger_kill_and_price() {
    for (build, ruleset) in BUILDS {
        let (file, rules) =
            (|name: &str| corpus(&format!("games/{build}/{name}")), Rules::new(ruleset));
        ledgers(&file("truth.jsonl")).iter().for_each(|ledger| assert_reproduces(ledger, ruleset));

        for_each_kill(&file(""), |cells, role| {
            // A late erinys gains attacks as the hero abuses alignment.
            if cells[0] != "erinys" || ruleset != Ruleset::V50 {
                assert_kill(cells, ruleset, role);
            }
        });

        let by_level = read(file("experience_by_level.tsv"));
        // Versions order the species differently, and a lycanthrope's two forms share a name.
        let (mut rows, mut all) =
            (table(&by_level), Vec::from_iter(Species::all(&Rules::new(ruleset))));
        rows.sort_by_key(|row| row[1]);
        all.sort_by_key(|species| species.name().trim_end_matches(" in animal form"));
        assert_eq!(rows.len(), all.len());
        for (row, species) in rows.iter().zip(all) {
            assert_eq!(
                experience_by_level(species, species, &rules),
                row[2..],
                "{build}: {}",
                row[1]
            );
        }
        for row in table(&read(file("monsters.tsv"))) {
            assert_eq!(Species::find(row[4], &Rules::new(ruleset)).unwrap().name(), row[1]);
        }
        for row in table(&read(file("valuables.tsv")))
            .iter()
            .filter(|row| row[0] != "stone" && !row[1].starts_with("generic"))
        {
            let item = Item::find(row[1], &rules).unwrap();
            assert_eq!(
                [item.cost.to_string(), item.weight.to_string()],
                row[3..],
                "{build}: {}",
                row[1]
            );
        }
    }
}

/// At levels 0 to 59, with the armour class of the species `armour`.
fn experience_by_level(species: &Species, armour: &Species, rules: &Rules) -> Vec<String> {
    let at = |level| {
        let mut kill = Kill::new(species, level);
        kill.ac = Kill::new(armour, level).ac;
        kill.experience(rules).to_string()
    };
    (0..60).map(at).collect()
}

/// Each recorded kill of a build, and the role of the hero who made it.
fn for_each_kill(folder: &str, mut check: impl FnMut(&[&str], Option<Role>)) {
    let mut kills = String::new();
    let file = std::fs::File::open(format!("{folder}/kills.tsv.gz")).unwrap();
    flate2::read::GzDecoder::new(file).read_to_string(&mut kills).unwrap();
    let lines = read(format!("{folder}/xlogfile"));
    let roles: HashMap<String, Option<Role>> = (lines.lines())
        .map(|line| nhaudit::parse::line(line).unwrap())
        .map(|line| (line.starttime.unwrap().to_string(), Role::from_name(line.role.unwrap())))
        .collect();
    table(&kills).iter().for_each(|row| check(&row[2..], roles.get(row[1]).copied().flatten()));
}

#[test]
#[ignore = "needs the corpus"]
fn the_engine_reproduces_the_variants_ledgers_and_kills() {
    // The recordings' notes count the kills of individuals whose attacks or speed were their own.
    for (variant, individuals) in VARIANTS.into_iter().zip([1, 0, 0, 0, 18]) {
        let (folder, ruleset) = (corpus(&format!("variants/{variant}")), variant.parse().unwrap());
        let (rules, mut misses, mut count) = (Rules::new(ruleset), Vec::new(), 0);
        ledgers(&format!("{folder}/truth.jsonl"))
            .iter()
            .for_each(|ledger| assert_reproduces(ledger, ruleset));
        for_each_kill(&folder, |cells, role| {
            let kill = kill_of(cells, ruleset, role);
            let paid = cells
                .get(8)
                .and_then(|points| points.parse().ok())
                .unwrap_or(4 * cells[7].parse::<i64>().unwrap());
            let is_right =
                kill.experience(&rules).to_string() == cells[7] && kill.points(&rules) == paid;
            // Horrors are drawn afresh for each game.
            let is_random = cells[0].ends_with("ing horror");
            // A zombie or the like is listed as its species, and only its armour class gives it away.
            let has_template =
                ruleset == Ruleset::DNetHack && kill.ac != Kill::new(kill.species, 0).ac;
            if !is_right && !is_random && !has_template {
                misses.push(format!("{} {}", cells.join(" "), kill.experience(&rules)));
            }
            count += 1;
        });
        assert!(count > 30_000 && misses.len() <= individuals, "{variant}: {misses:?}");
    }
}

/// dNetHack's species whose armour class is drawn at each call, or is not the one in its table.
const OWN_ARMOUR: [&str; 11] = [
    "ancient of death",
    "Asmodeus",
    "Baalphegor",
    "Center of All",
    "Chaos",
    "eternal light",
    "hod sephirah",
    "Pale Night",
    "Queen of Stars",
    "strange corpse",
    "Zaphkiel",
];

#[test]
#[ignore = "needs the corpus"]
fn the_engine_reproduces_the_variants_experience_at_every_level() {
    for variant in VARIANTS {
        let ruleset = variant.parse().unwrap();
        let (rules, all) = (Rules::new(ruleset), Species::all(&Rules::new(ruleset)));
        let by_level = read(corpus(&format!("variants/{variant}/experience_by_level.tsv")));
        assert_eq!(table(&by_level).len(), all.len());
        for (row, species) in table(&by_level).iter().zip(all) {
            if ruleset == Ruleset::DNetHack && OWN_ARMOUR.contains(&row[1]) {
                continue;
            }
            // EvilHack's table gives every species the armour class of the first. Its kills do not.
            let armour = if ruleset == Ruleset::EvilHack { &all[0] } else { species };
            let ours = experience_by_level(species, armour, &rules);
            assert_eq!(ours, row[2..], "{variant}: {}", row[1]);
        }
    }
}

#[test]
#[ignore = "needs the corpus"]
fn verify_upholds_exactly_the_minimum_ascensions() {
    let mut upheld = 0;
    for (build, ruleset) in BUILDS {
        let file = |name: &str| corpus(&format!("games/{build}/{name}"));
        for win in ledgers(&file("truth.jsonl"))
            .iter()
            .filter(|game| game["how"] == "ASCENDED" && game["mode"] == "normal")
        {
            let is_minimum = win["points"].as_i64()
                == win["depth_points"]
                    .as_i64()
                    .map(|bonus| bonus * if ruleset == Ruleset::V343 { 2 } else { 1 });
            let run = run(&[
                "verify",
                &file(win["dumplog"].as_str().unwrap()),
                "--xlogfile",
                &file("xlogfile"),
                "--format",
                "json",
            ]);
            assert_eq!(
                (run.status, run.json()["outcome"].as_str()),
                if is_minimum { (0, Some("upheld")) } else { (1, Some("refuted")) },
                "{win}"
            );
            upheld += usize::from(is_minimum);
        }
    }
    assert!(upheld > 15);
}

#[test]
#[ignore = "needs the corpus"]
fn nobody_in_the_public_logs_is_accused() {
    let mut flagged = audit(&[&corpus("public"), "--flagged"]);
    assert_eq!(column(&flagged, "verdict"), "unreadable");
    assert!(flagged.remove(0)["source"].as_str().unwrap().ends_with("acehack.xlog"));
}

#[test]
#[ignore = "needs the corpus"]
fn the_public_xlogfiles_give_their_known_answers() {
    let log = |name: &str| corpus(&format!("public/xlogfiles/{name}"));
    run(&["audit", &log("devnull-2009.xlog")]).says("11,910 games, 292 ascensions");
    let lowest = run(&["lowscore", &log("devnull-2009.xlog"), "--format", "ndjson"]).rows();
    assert_eq!(
        [column(&lowest, "points"), column(&lowest, "excess")],
        ["24740 25710 25724", "40 810 824"]
    );
    run(&["audit", &log("devnull-2012.xlog")]).says("3,837 games, 31 ascensions");
    run(&["explain", &log("devnull-2012.xlog"), "--line", "3719"])
        .says("9,223,372,036,854,775,807")
        .says("Verdict: unchecked");
    run(&["audit", &log("tnnt-2020-sample.xlog")]).says("605 lines").says("14 duplicate");
    for (rules, scum) in
        [("junethack", "2,517 scum"), ("tnnt", "2,522 scum"), ("scoreboard", "2,532 scum")]
    {
        run(&["audit", &log("tnnt-2020-au.xlog"), "--rules", rules])
            .says("13 ascensions")
            .says("2,973 consistent")
            .says(scum);
    }
    assert!(
        audit(&[&log("acehack.xlog")])
            .iter()
            .all(|row| row["variant"] == "acehack" || row["verdict"] == "unreadable")
    );
    let page = std::fs::read(log("nao-343-player-page.html")).unwrap();
    assert_eq!(
        audit_text(page.clone()).len(),
        String::from_utf8_lossy(&page).matches("version=3.4.3").count()
    );
}

#[test]
#[ignore = "needs the corpus"]
fn the_public_dumplogs_give_their_known_answers() {
    let facts = |file: &str, names: &[&str]| {
        let rows = audit(&[&corpus(&format!("public/{file}"))]);
        names.iter().map(|name| column(&rows, name)).collect::<Vec<_>>().join(" ")
    };
    let terms =
        ["verdict", "points", "artifact_points", "valuables_points", "gold", "multiplier", "pets"];
    assert_eq!(
        facts("dumplogs/nao-361-ascension.txt", &terms),
        "consistent 3051432 90000 1500 1313 2.0 2"
    );
    assert_eq!(
        facts("dumplogs/pasted-36-ascension.md", &terms),
        "consistent 3042288 53750 98650 0 2.0 0"
    );
    assert_eq!(
        facts("dumplogs/nao-343-death.txt", &["verdict", "ending", "points"]),
        "consistent died 2954"
    );
    assert_eq!(
        facts("dumplogs/gnollhack-ascension.txt", &["verdict", "variant", "points"]),
        "exact gnollhack 3244257"
    );
    assert_eq!(facts("pairs", &["verdict", "depth"]), "consistent consistent 47 1");
    for win in ["dumplogs/nao-361-ascension.txt", "pairs/bot-367-ascension.txt"] {
        let [expected, points] =
            ["expected", "points"].map(|name| facts(win, &[name]).parse::<i64>().unwrap());
        assert!((expected - points).abs() < points / 4, "{win}: {expected}");
    }
}
