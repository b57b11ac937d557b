use crate::support::*;

fn csv(sql: &str, path: &str) -> String {
    let run = run(&["query", sql, path, "--format", "csv"]);
    assert_eq!(run.status, 0, "{}", run.stderr);
    run.stdout
}

#[test]
fn the_tables_come_from_logs_and_from_saved_audits() {
    for path in [SERVER, "fixtures/saved/format-1.parquet", "fixtures/saved/format-1.arrow"] {
        assert_eq!(
            csv(
                "SELECT count(*) AS n, max(points) AS top FROM games WHERE name LIKE 'doctored%'",
                path
            ),
            "n,top\n3,53332\n"
        );
        assert_eq!(
            csv("SELECT name, severity FROM findings WHERE code = 'below-floor'", path),
            "name,severity\ndoctored-low,impossible\n"
        );
        assert_eq!(
            csv("SELECT count FROM kills WHERE name = 'Borin' AND species = 'newt'", path),
            "count\n255\n"
        );
        let header = run(&["audit", SERVER, "--format", "csv"]).stdout;
        assert_eq!(csv("SELECT * FROM games LIMIT 0", path).lines().next(), header.lines().next());
    }
}

#[test]
fn a_faulty_query_names_its_cause() {
    run(&["query", "SELECT ponts FROM games", SERVER])
        .fails("unknown column `ponts`; did you mean `points`");
    run(&["query", "SELECT * FROM game", SERVER]).fails("did you mean `games`");
    run(&["query", "SELECT FROM WHERE", SERVER]).fails("in the query");
}

#[test]
fn only_audits_of_a_known_format_are_read() {
    let scratch = Scratch::new();
    let other = scratch.path("items.parquet");
    run(&["tables", "items", "-o", &other]);
    run(&["query", "SELECT name FROM games", &other]).fails("no format version");
}

#[test]
fn lists_are_whole_and_durations_are_seconds() {
    let answer =
        |sql| run(&["query", sql, SERVER, "--format", "ndjson"]).rows().remove(0)["x"].take();
    assert_eq!(answer("SELECT array_agg(name) AS x FROM games").as_array().unwrap().len(), 33);
    let log = Scratch::new();
    assert_eq!(
        csv("SELECT endtime - starttime AS x FROM games", &log.write("log", LINE)),
        "x\n600\n"
    );
}

/// Four games: Ann's 10 and 30 points and Bo's 30 and 2^63-1, of which Bo's last is a win.
fn four_games(scratch: &Scratch) -> String {
    let games = [
        "name=Ann;points=10;starttime=1700000001;gold=5",
        "name=Ann;points=30;starttime=1700000002",
        "name=Bo;points=30;starttime=1700000003;gold=7",
        "name=Bo;points=9223372036854775807;starttime=1700000004;death=ascended",
    ];
    scratch.write("log", games.map(line).concat())
}

/// Each query, and its rows with spaces between them.
#[track_caller]
fn answers(cases: &[(&str, &str)]) {
    let scratch = Scratch::new();
    let log = four_games(&scratch);
    for (sql, rows) in cases {
        assert_eq!(csv(sql, &log).lines().skip(1).collect::<Vec<_>>().join(" "), *rows, "{sql}");
    }
}

#[test]
fn arithmetic_is_exact() {
    answers(&[
        ("SELECT sum(points), sum(1) FROM games", "9223372036854775877,4"),
        (
            "SELECT count(*) FILTER (WHERE ending = 'ascended') - count(*) FROM games GROUP BY name",
            "-2 -1",
        ),
        (
            "SELECT -7 // 2, -7 % 2, 7 / 2, 1e2, round(2.5), 100 * 1.1 = 110",
            "-3,-1,3.5,100.0,3.0,true",
        ),
        ("SELECT CASE WHEN points < 99 THEN points * 2 ELSE 0 END FROM games", "20 60 60 0"),
    ]);
}

#[test]
fn fractions_divide_into_whole_numbers() {
    answers(&[("SELECT 7.5 // 2, div(-7.5, 2), 0.3 // 0.1, 0.3 % 0.1", "3,-3,3,0.0")]);
}

#[test]
fn words_can_stand_in_for_numbers() {
    answers(&[
        ("SELECT coalesce(logged_gold, 'none') FROM games", "5 none 7 none"),
        ("SELECT CASE WHEN points < 20 THEN points ELSE name END FROM games", "10 Ann Bo Bo"),
        ("SELECT coalesce(logged_gold, '10') + 1 FROM games", "6 11 8 11"),
    ]);
}

#[test]
fn normalize_takes_its_form_as_a_keyword() {
    answers(&[("SELECT length(normalize('é', NFD)), length(normalize('é', nfc))", "2,1")]);
}

#[test]
fn windows_follow_ties_nulls_and_frames() {
    answers(&[
        ("SELECT avg(points) OVER (ORDER BY line) FROM games WHERE line < 3", "10.0 20.0"),
        ("SELECT sum(line) OVER (ORDER BY points) FROM games", "1 6 6 10"),
        ("SELECT sum(line) OVER (ORDER BY line ROWS 1 PRECEDING) FROM games", "1 3 5 7"),
        ("SELECT rank() OVER (ORDER BY logged_gold DESC) FROM games", "2 3 1 3"),
        ("SELECT sum(count(*)) OVER () FROM games GROUP BY name", "4 4"),
    ]);
}

#[test]
fn clauses_apply_in_the_standard_order() {
    answers(&[
        ("SELECT points FROM games GROUP BY points ORDER BY count(*) DESC LIMIT 1", "30"),
        ("SELECT LINE FROM Games ORDER BY Logged_Gold DESC, 1", "3 1 2 4"),
        ("SELECT line FROM games WHERE (logged_gold > 5) IS NOT TRUE", "1 2 4"),
        (
            "SELECT a.line, b.line FROM games a LEFT JOIN games b ON a.name = b.name AND a.line < b.line",
            "1,2 2, 3,4 4,",
        ),
        ("SELECT line FROM games WHERE points = (SELECT min(points) FROM games)", "1"),
        ("SELECT name FROM games EXCEPT SELECT name FROM games WHERE ending = 'ascended'", "Ann"),
        ("SELECT line FROM games WHERE starttime > '2023-11-14T22:13:23Z'", "4"),
    ]);
}

#[test]
fn what_cannot_be_answered_rightly_is_refused() {
    let scratch = Scratch::new();
    let log = four_games(&scratch);
    for (sql, cause) in [
        ("SELECT points + 1 FROM games", "overflows"),
        ("SELECT conduct - 4095 FROM games", "overflows"),
        ("SELECT points % 0 FROM games", "divides by zero"),
        ("SELECT points // 0.0 FROM games", "divides by zero"),
        ("SELECT 1 FROM games WHERE coalesce(logged_gold, 'none') > 5", "text does not go with"),
        ("SELECT points / 0 FROM games", "JSON cannot say"),
        ("SELECT 1 FROM games WHERE starttime > 1690000000", "a time does not go with"),
        ("SELECT name, count(*) FROM games", "`name` must be in GROUP BY"),
        ("SELECT achieve >> 8 & 1 FROM games", "add brackets"),
        ("SELECT (SELECT points FROM games)", "several rows"),
        (
            "SELECT 1 FROM games g WHERE EXISTS (SELECT 1 FROM kills WHERE line = g.line)",
            "around it",
        ),
        ("DELETE FROM games", "one SELECT"),
    ] {
        run(&["query", sql, &log, "--format", "ndjson"]).fails(cause);
    }
}

#[test]
fn length_and_depth_have_limits() {
    let any_of = |terms: usize| {
        let terms: Vec<String> = (0..terms).map(|line| format!("line = {line}")).collect();
        format!("SELECT count(*) FROM games WHERE {}", terms.join(" OR "))
    };
    assert_eq!(csv(&any_of(990), XLOGFILE), "len\n33\n");
    run(&["query", &any_of(1001), XLOGFILE]).fails("limit of 1,000 terms");
    run(&["query", &any_of(6000), XLOGFILE]).fails("limit of 65,536 bytes");
    let nested = format!("SELECT {}1{}", "(".repeat(60), ")".repeat(60));
    run(&["query", &nested, XLOGFILE]).fails("limit of 50 levels");
}

#[test]
fn columns_are_named_as_polars_names_them_unless_two_would_be_alike() {
    let header = |sql| csv(sql, XLOGFILE).lines().next().unwrap().to_owned();
    assert_eq!(
        header("SELECT ROLE, count(*), max(points) FROM games GROUP BY 1"),
        "role,len,points"
    );
    assert_eq!(header("SELECT min(points), max(points) FROM games"), "min(points),max(points)");
    assert_eq!(header("SELECT a.hp, b.hp FROM games a JOIN games b USING (line)"), "hp,hp:b");
}

#[test]
fn a_limit_holds_across_inputs_and_answers_can_be_saved() {
    let (scratch, sql) = (Scratch::new(), "SELECT line FROM games LIMIT 3 OFFSET 31");
    let twice =
        run(&["query", sql, "fixtures/saved/format-1.parquet", XLOGFILE, "--format", "csv"]);
    assert_eq!(twice.stdout, "line\n32\n33\n1\n");
    for (name, magic) in [("sum.parquet", &b"PAR1"[..]), ("sum.arrow", b"ARROW1")] {
        let (sql, file) = ("SELECT sum(points) FROM games", scratch.path(name));
        assert_eq!(run(&["query", sql, &four_games(&scratch), "-o", &file]).status, 0);
        assert!(std::fs::read(file).unwrap().ends_with(magic));
    }
}

#[test]
fn the_items_add_up_to_what_they_scored() {
    let unequal = "SELECT count(*) AS n FROM games g
        LEFT JOIN (SELECT line, sum(points) AS sum FROM items GROUP BY line) i USING (line)
        WHERE coalesce(i.sum, 0) <> g.valuables_points + g.artifact_points";
    assert_eq!(csv(unequal, SERVER), "n\n0\n");
    let amethysts = "SELECT kind, count, points FROM items WHERE line = 7 AND item = 'amethyst'";
    assert_eq!(csv(amethysts, SERVER), "kind,count,points\nvaluable,3,1800\n");
}

#[test]
fn other_fields_are_found_by_key_whatever_separates_them() {
    let scratch = Scratch::new();
    let tabs = line("xplevel=14;mode=normal;at=12:30");
    for log in [tabs.clone(), tabs.replace('\t', ":")] {
        let log = scratch.write("log", log);
        assert_eq!(csv("SELECT xplevel FROM games", &log), "xplevel\n14\n");
        let fields = csv("SELECT key, value FROM fields", &log);
        assert!(fields.starts_with("key,value\nxplevel,14\nat,12"), "{fields}");
    }
}

#[test]
fn forms_of_the_first_release_still_work() {
    let sql = "SELECT starttime::bigint AS ms, date_part('y', endtime) AS y, array_sum([1, 2]) AS n, \
               'pacifist' = ANY(string_to_array(conducts, ',')) AS kept FROM games AS g (log, row) \
               WHERE g.row = 10";
    assert_eq!(csv(sql, XLOGFILE), "ms,y,n,kept\n1677770021000,2023,3,true\n");
    run(&["query", "SELECT array_sum([9223372036854775807, 1])", XLOGFILE]).fails("overflows");
}
