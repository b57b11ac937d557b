use crate::support::*;

fn csv(sql: &str, path: &str) -> String {
    let run = run(&["query", sql, path, "--format", "csv"]);
    assert_eq!(run.status, 0, "{}", run.stderr);
    run.stdout
}

#[test]
fn all_three_tables_come_from_logs_and_from_saved_audits() {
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
        assert_eq!(csv("SELECT * FROM games LIMIT 0", path).matches(',').count(), 67);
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
