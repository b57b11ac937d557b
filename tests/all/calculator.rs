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
fn what_is_not_given_is_taken_to_be_something_possible_and_shown() {
    let result = run(&["score", "--role", "Healer", "--gold", "1,500", "--item", "diamond=1,000"]);
    result.says("depth is taken to be 45").says("start is taken to be 1,001");
    // 2 x (12,200 + 499) + 4,000,000.
    assert_eq!(result.says("4,025,398").stderr, "");
    run(&["score", "--item", "diamond=1,5"]).fails("whole number");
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

/// From zap.c `zapnodir` and `weffects`, read.c `seffects`, eat.c `fprefx` and u_init.c.
#[test]
fn events_say_when_a_use_pays_nothing() {
    let item = |name: &str, more: &str| format!("kind='identify', item='{name}'{more}");
    let then_again = |name: &str, more: &str| format!("{};{}", item(name, more), item(name, ""));
    for (ruleset, list, points) in [
        ("3.4.3", item("wand of create monster", ", unseen=true"), 0),
        ("3.6", item("wand of secret door detection", ", unseen=true, count=4"), 0),
        ("3.6", item("wand of wishing", ", unseen=true, count=2"), 20),
        ("5.0", item("wand of wishing", ", unseen=true"), 0),
        ("3.6", item("scroll of gold detection", ", confused=true"), 0),
        ("3.6", then_again("scroll of gold detection", ", confused=true"), 10),
        ("3.6", item("scroll of fire", ", confused=true"), 10),
        ("3.6", item("scroll of teleportation", ", confused=true"), 0),
        ("5.0", item("scroll of teleportation", ", confused=true"), 10),
        ("3.6", item("scroll of enchant armor", ", wearing='nothing'"), 0),
        ("3.6", item("scroll of enchant armor", ", wearing='scales'"), 0),
        ("3.6", item("scroll of enchant armor", ", wearing='armor'"), 10),
        ("3.6", item("potion of see invisible", ", no_effect=true"), 0),
        ("3.6", then_again("potion of oil", ", by='light'"), 0),
        ("3.6", item("wand of fire", ", by='zap-engulfer'"), 10),
        ("3.6", item("wand of polymorph", ", by='zap-engulfer'") + ";" + &item("wand of polymorph", ", by='zap-down'"), 0),
        ("3.6", "kind='tripe', form='orc';kind='tripe', form='carnivore';kind='tripe';kind='gain-level'".into(), 4),
    ] {
        assert_eq!(events(ruleset, &list).json()["points"], points, "{ruleset}: {list}");
    }
}

#[test]
fn a_role_knows_its_kit_from_the_start() {
    let points = |head: &str| {
        let quaffs = ["healing", "speed"]
            .map(|name| format!("[[event]]\nkind='identify'\nitem='potion of {name}'\n"));
        let file = format!("{head}\n{}[[event]]\nkind='tripe'\n", quaffs.concat());
        run_with(&["score", "--ending", "quit", "--events", "-", "--format", "json"], file).json()["points"].clone()
    };
    let heads =
        ["role='Valkyrie'", "role='Healer'", "role='Wiz'\nknown=['potion of speed']", "race='orc'"];
    assert_eq!(heads.map(points), [24, 14, 14, 20]);
}

#[test]
fn warns_of_a_game_that_cannot_happen() {
    for (args, words) in [
        ("--depth 30", "its deepest level is 45 to 53"),
        ("--variant slashem --depth 50", "its deepest level is 59 to 63"),
        ("--ruleset 5.0 --depth 45 --role Tourist", "has 1,080 in-play points or more"),
        ("--depth 45 --in-play 7", "no awards add up to 7"),
        ("--depth 45 --role Healer --gold 1500 --start-gold 0", "starts with 1,001 to 2,000 gold"),
        ("--depth 45 --item Sting=2", "only one Sting"),
        ("--depth 45 --future-lost", "only an Anachrononaut"),
    ] {
        let run = run(&[&["score"], &args.split(' ').collect::<Vec<_>>()[..]].concat());
        assert!(
            run.status == 0 && run.stderr.starts_with("warning: ") && run.stderr.contains(words),
            "{args}: {}",
            run.stderr
        );
    }
    assert_eq!(run(&["score", "--depth", "45", "--role", "Tourist"]).stderr, "");
}

#[test]
fn scores_a_variant_by_its_own_rules() {
    for (args, points) in [
        ("--variant xnethack --depth 39 --alignment changed", 11_700),
        ("--variant unnethack --depth 40 --alignment changed", 23_900),
        ("--variant dnethack --depth 46 --role Anachrononaut --future-lost", 12_250),
        ("--variant slashem --ending quit --role Rogue --gold 2000 --start-gold 1500", 500),
    ] {
        assert_eq!(score(args)["points"], points, "{args}");
    }
    let escape = |role: &str| {
        let items = ["--item", "platinum amulet of ESP", "--item", "Amulet of Yendor"];
        let args = [
            "score",
            "--variant",
            "EvilHack",
            "--ending",
            "escaped",
            "--format",
            "json",
            "--role",
            role,
        ];
        run(&[&args[..], &items].concat()).json()["points"].clone()
    };
    assert_eq!(["Valkyrie", "Infidel"].map(escape), [30_800, 800]);
    run(&["tables", "minimums", "--variant", "slashem"]).says("59 25,800");
    run(&["tables", "items", "--variant", "sporkhack"])
        .fails("the items of SporkHack are not known");
    run(&["score", "--variant", "acehack"]).fails("not known");
    run(&["score", "--variant", "slashem", "--ruleset", "3.6"]).fails("a version of NetHack");
}

#[test]
fn the_awards_table_has_every_type_and_says_where_the_wiki_differs() {
    for (ruleset, paying) in [("3.4.3", [18, 22, 23]), ("3.6", [19, 22, 23]), ("5.0", [20, 22, 23])]
    {
        let rows = table("awards", ruleset);
        let count = |class: &str| {
            rows.iter()
                .filter(|row| {
                    row["source"].as_str().unwrap().starts_with(class) && row["points"] == 10
                })
                .count()
        };
        assert_eq!(["scroll of", "potion of", "wand of"].map(count), paying, "{ruleset}");
    }
    let rows = table("awards", "3.6");
    let sleep = rows.iter().find(|row| row["source"] == "wand of sleep").unwrap();
    assert_eq!(
        ["pays", "free", "wiki"].map(|name| sleep[name].as_str().unwrap()),
        ["zap, zap-down, zap-engulfer", "zap-self, watch, identify", "says that engraving pays"]
    );
    run(&["tables", "awards", "--ruleset", "5.0"]).says("32 Disarming a door or box trap");
    run(&["tables", "awards", "--variant", "xnethack"]).says("20 Breathing the vapour");
}

#[test]
fn warns_of_events_that_cannot_happen() {
    for (events, words) in [
        ("race = 'ork'", "did you mean `orc`?"),
        ("role = 'Healer'", "role, Hea, is not used"),
        (
            "[[event]]\nkind = 'kill'\nspecies = 'newt'\nlevel = 200",
            "line 1: no newt has level 200",
        ),
        ("[[event]]\nkind = 'major-consultation'\nlevel = 99", "no hero has level 99"),
        ("[[event]]\nkind = 'identify'\nitem = 'potion of oil'\nby = 'zap'", "no use for a potion"),
    ] {
        let run =
            run_with(&["score", "--depth", "45", "--role", "Wizard", "--events", "-"], events);
        assert!(run.status == 0 && run.stderr.contains(words), "{events}: {}", run.stderr);
    }
}
