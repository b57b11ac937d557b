//! `score` and `tables`. Expected figures are from the game's rules and NetHackWiki's Score page.

use crate::support::*;

fn score(args: &str) -> serde_json::Value {
    run(&[&["score", "--format", "json"], &args.split(' ').collect::<Vec<_>>()[..]].concat()).json()
}

fn events(ruleset: &str, events: &str) -> Run {
    let tables: String = events
        .split(';')
        .map(|event| format!("[[event]]\n{}\n", event.replace(", ", "\n")))
        .collect();
    run_with(
        &["score", "--ruleset", ruleset, "--ending", "quit", "--events", "-", "--format", "json"],
        tables,
    )
}

#[test]
fn adds_up_every_term() {
    let args = "--ruleset 3.6 --ending ascended --depth 47 --in-play 1000 --gold 500 --item DIAMONDS=2 --item excalibur --pet-hp 40";
    for (alignment, multiplied) in [("original", 27_600), ("restored", 20_700), ("changed", 13_800)]
    {
        let result = score(&format!("{args} --alignment {alignment}"));
        assert_eq!(result["points"], multiplied + 8000 + 10_000 + 40);
        assert_eq!(
            (result["running_score"].as_i64(), result["beginner"].as_bool()),
            (Some(13_800), Some(true))
        );
    }
    assert_eq!(
        score("--ending died --depth 22 --in-play 1234 --gold 1001 --item ruby")["points"],
        5185
    );
    assert_eq!(score("--in-play 1000 --role wizard")["beginner"], false);
}

#[test]
fn events_pay_by_the_rules_of_each_version() {
    let amnesia = "kind='identify', item='potion of speed';kind='amnesia', forgets=['potion of speed','scroll of amnesia'];kind='identify', item='Potions of Speed'";
    for (ruleset, list, points) in [
        ("3.4.3", "kind='kill', species='Soldier Ants', count=2", 2 * 4 * 37),
        ("3.6", "kind='kill', species='giant eel', level=5", 4 * 1050),
        ("3.6", "kind='kill', species='lichen', revived=true, count=22", 20 * 16 + 2 * 8),
        ("3.6", "kind='identify', item='wand of sleep', by='engrave'", 0),
        (
            "3.6",
            "kind='identify', item='wand of sleep', by='engrave';kind='identify', item='wand of sleep'",
            10,
        ),
        (
            "3.6",
            "kind='identify', item='wand of probing';kind='identify', item='wand of striking', by='zap-down'",
            10,
        ),
        ("3.6", "kind='identify', item='wand of fire', unseen=true, count=3", 30),
        (
            "3.6",
            "kind='identify', item='scroll of remove curse';kind='identify', item='potion of booze'",
            0,
        ),
        ("5.0", "kind='identify', item='scroll of remove curse'", 10),
        ("3.6", amnesia, 30),
        ("5.0", amnesia, 20),
        ("3.6", "kind='amnesia', forgets=['scroll of amnesia'], count=3", 30),
        ("5.0", "kind='amnesia', forgets=['scroll of amnesia'], count=3", 10),
        ("3.6", "kind='identify', item='wand of light', unseen=true, count=3", 0),
        ("3.6", "kind='minor-consultation';kind='major-consultation', level=5", 21 + 90 + 45),
        (
            "3.6",
            "kind='major-consultation', level=5;kind='minor-consultation';kind='minor-consultation'",
            210 + 105 + 9,
        ),
        ("3.6", "kind='major-consultation', underpaid=true;kind='minor-consultation'", 9),
        (
            "3.6",
            "kind='novel';kind='novel';kind='tripe';kind='sinks', count=2;kind='squeaky board';kind='disarm'",
            80 + 4 + 8 + 9,
        ),
        ("3.4.3", "kind='novel'", 0),
        (
            "5.0",
            "kind='disarm';kind='new-level', difficulty=7;kind='heal-pet', hp=5;kind='dead-cat';kind='photo', species='newt'",
            32 + 28 + 20 + 90 + 4,
        ),
    ] {
        assert_eq!(events(ruleset, list).json()["points"], points, "{ruleset}: {list}");
    }
    assert_eq!(
        score("--ending quit --events fixtures/settings/events.toml")["points"],
        176 + 30 + 21 + 135
    );
}

#[test]
fn an_unknown_name_gets_the_nearest_and_its_line() {
    run(&["score", "--item", "diamnd"]).fails("did you mean `diamond`");
    events("3.6", "kind='tripe';kind='kill', species='jackel'")
        .fails("line 5: unknown species `jackel`; did you mean `jackal`");
    events("3.6", "kind='tripes and'")
        .fails("line 2: unknown event `tripes and`; did you mean `tripe`");
    events("3.6", "kind='kill', specie='newt'")
        .fails("line 3: unknown key `specie`; did you mean `species`");
}

fn table(name: &str, ruleset: &str) -> Vec<serde_json::Value> {
    run(&["tables", name, "--ruleset", ruleset, "--format", "ndjson"]).rows()
}

#[test]
fn the_minimums_are_the_wikis() {
    assert_eq!(column(&table("minimums", "3.6"), "depth"), "45 46 47 48 49 50 51 52 53");
    assert_eq!(
        column(&table("minimums", "3.4.3"), "minimum"),
        "24400 24500 24600 24700 24800 24900 25000 25100 25200"
    );
    assert_eq!(
        column(&table("minimums", "3.6"), "minimum"),
        "12200 12250 12300 12350 12400 12450 12500 12550 12600"
    );
}

#[test]
fn the_gem_prices_are_the_wikis() {
    let wiki = "dilithium crystal=4500,diamond=4000,ruby=3500,jacinth=3250,sapphire=3000,black opal=2500,emerald=2500,turquoise=2000,aquamarine=1500,citrine=1500,amber=1000,topaz=900,jet=850,opal=800,chrysoberyl=700,garnet=700,amethyst=600,jasper=500,fluorite=400,jade=300,obsidian=200,agate=200";
    let items = table("items", "3.6");
    let item = |name: &str| items.iter().find(|item| item["name"] == name).unwrap();
    for (name, price) in wiki.split(',').map(|gem| gem.split_once('=').unwrap()) {
        assert_eq!(item(name)["points"].to_string(), price, "{name}");
    }
    assert_eq!(
        ["Excalibur", "Cleaver", "amulet of ESP"].map(|name| item(name)["beats_gold"] == true),
        [true, false, false]
    );
}

#[test]
fn the_monster_table_follows_the_ruleset() {
    let minotaur = |ruleset| {
        table("monsters", ruleset).into_iter().find(|row| row["name"] == "minotaur").unwrap()["points"].clone()
    };
    assert_eq!([minotaur("3.4.3"), minotaur("3.6")], [4 * 504, 4 * 414]);
}
