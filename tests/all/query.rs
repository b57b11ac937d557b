use crate::support::*;

#[test]
fn without_duckdb_it_says_how_to_get_it() {
    let output = command(&["query", "SELECT 1", XLOGFILE]).env("PATH", "").output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&output.stderr).contains("pip install duckdb-cli"));
}

mod duckdb {
    use std::process::Stdio;

    use super::*;

    const OLD: [&str; 2] = ["fixtures/saved/format-1.parquet", "fixtures/saved/format-1.arrow"];

    fn ask(sql: &str, path: &str, format: &str) -> Run {
        run(&["query", sql, path, "--format", format])
    }

    #[track_caller]
    fn csv(sql: &str, path: &str) -> String {
        let run = ask(sql, path, "csv");
        assert_eq!(run.status, 0, "{sql}: {}", run.stderr);
        run.stdout
    }

    #[test]
    #[ignore = "needs DuckDB"]
    fn the_tables_come_from_logs_and_from_saved_audits() {
        let header = run(&["audit", SERVER, "--format", "csv"]).stdout;
        for path in [SERVER, OLD[0], OLD[1]] {
            let sql =
                "SELECT count(*) AS n, max(points) AS top FROM games WHERE name ^@ 'doctored'";
            assert_eq!(csv(sql, path), "n,top\n3,53332\n");
            let sql = "SELECT name, severity FROM findings WHERE code = 'below-floor'";
            assert_eq!(csv(sql, path), "name,severity\ndoctored-low,impossible\n");
            let sql = "SELECT count FROM kills WHERE name = 'Borin' AND species = 'newt'";
            assert_eq!(csv(sql, path), "count\n255\n");
            assert_eq!(csv("FROM games LIMIT 0", path).lines().next(), header.lines().next());
        }
        let sql = "SELECT count(*) AS n, count(origin) AS newer FROM games";
        let all = run(&["query", sql, OLD[0], OLD[1], XLOGFILE, "--format", "csv"]);
        assert_eq!(all.stdout, "n,newer\n99,0\n");
    }

    #[test]
    #[ignore = "needs DuckDB"]
    fn the_tables_are_those_that_audit_writes() {
        let scratch = Scratch::new();
        let tabs = line("xplevel=14;mode=normal;at=12:30;sum= a=b ;none=;hp=3;last=é");
        let logs = [scratch.write("tabs", &tabs), scratch.write("colons", tabs.replace('\t', ":"))];
        let inputs = [SERVER, &logs[0], &logs[1], "--format", "ndjson"];
        for table in ["games", "findings", "kills", "items", "fields"] {
            let flags =
                if table == "games" { vec!["audit"] } else { vec!["audit", "--table", table] };
            let written = run(&[&flags[..], &inputs].concat()).stdout;
            let asked = run(&[&["query", &format!("FROM {table}")][..], &inputs].concat());
            assert!(!written.is_empty(), "{table}");
            assert_eq!(asked.stdout, written, "{table}: {}", asked.stderr);
        }
    }

    #[test]
    #[ignore = "needs DuckDB"]
    fn the_recipes_run() {
        let page = read("docs/queries.md");
        let recipes: Vec<_> = page.split("```sql\n").skip(1).collect();
        assert_eq!(recipes.len(), 10);
        for recipe in recipes {
            let run = ask(recipe.split_once("```").unwrap().0, SERVER, "ndjson");
            assert!(run.status == 0 && !run.rows().is_empty(), "{recipe}{}", run.stderr);
        }
    }

    #[test]
    #[ignore = "needs DuckDB"]
    fn every_type_reaches_every_format() {
        let scratch = Scratch::new();
        let log = scratch.write("log", line("starttime=1700000000;endtime=1700000600"));
        let sql = "SELECT 0x100 AS hex, sum(7) OVER () AS sum, 1.25 AS decimal, true AS yes,
            endtime, endtime::date AS day, hour(endtime) AS hour, endtime - starttime AS took,
            [[sum(1) OVER ()], NULL] AS list, {'a': 1} AS struct, NULL AS nothing,
            18446744073709551615::ubigint AS \"it's\" FROM games; -- done";
        let mut query = command(&["query", sql, &log, "--format", "ndjson"]);
        assert_eq!(
            String::from_utf8(query.env("TZ", "Asia/Tokyo").output().unwrap().stdout).unwrap(),
            concat!(
                r#"{"hex":256,"sum":7,"decimal":1.25,"yes":true,"endtime":"2023-11-14T22:23:20Z","#,
                r#""day":"2023-11-14","hour":22,"took":600,"list":[[1],null],"struct":"{\"a\":1}","#,
                r#""nothing":null,"it's":18446744073709551615}"#,
                "\n"
            )
        );
        run(&["query", sql, &log]).says("256 7 1.25");
        for (name, magic) in [("a.parquet", &b"PAR1"[..]), ("a.arrow", b"ARROW1")] {
            let saved = run(&["query", sql, &log, "-o", &scratch.path(name)]);
            assert_eq!(saved.status, 0, "{}", saved.stderr);
            assert!(std::fs::read(scratch.path(name)).unwrap().ends_with(magic));
        }
        let wide = "SELECT sum(9223372036854775807) AS n FROM range(2)";
        assert_eq!(ask(wide, &log, "ndjson").stdout, "{\"n\":18446744073709551614}\n");
        run(&["query", wide, &log, "-o", &scratch.path("a.parquet")]).fails("out of range");
        ask("SELECT 'inf'::double AS x", &log, "ndjson").fails("JSON cannot say");
    }

    #[test]
    #[ignore = "needs DuckDB"]
    fn a_query_reaches_its_tables_and_nothing_else() {
        let scratch = Scratch::new();
        let (secret, made) = (scratch.write("secret.csv", "hidden\n"), scratch.path("made"));
        let audit = scratch.write("it's *.parquet", std::fs::read(OLD[0]).unwrap());
        let other = scratch.write("it's another.parquet", std::fs::read(OLD[0]).unwrap());
        assert_eq!(csv("SELECT count(*) AS n FROM games", &audit), "n\n33\n");
        for (sql, cause) in [
            (format!("FROM read_text('{secret}')"), "Permission"),
            (format!("FROM read_parquet($${other}$$)"), "Permission"),
            ("FROM glob('spill/../../*')".to_owned(), "Permission"),
            ("SELECT getenv('PATH')".to_owned(), "getenv"),
            (format!("COPY games TO '{made}'"), "single SELECT"),
            (format!("SELECT 1; ATTACH '{made}'"), "single SELECT"),
            (format!("SELECT 1');\n.shell touch {made}\n"), "Parser Error"),
            (format!(".shell touch {made}"), "Parser Error"),
            ("LOAD httpfs".to_owned(), "single SELECT"),
            ("SET enable_external_access = true".to_owned(), "single SELECT"),
        ] {
            ask(&sql, &audit, "csv").fails(cause);
        }
        scratch.write(".duckdbrc", format!(".shell touch {made}\n"));
        let mut query = command(&["query", "SELECT 1", &audit]);
        assert!(query.env("HOME", scratch.path("")).output().unwrap().status.success());
        assert!(!std::fs::exists(made).unwrap());
    }

    #[test]
    #[ignore = "needs DuckDB"]
    fn a_failure_names_its_cause_and_leaves_the_file() {
        let scratch = Scratch::new();
        let (out, missing) = (scratch.write("out.csv", "good"), scratch.path("missing"));
        run(&["query", "SELECT ponts FROM games", &missing]).fails("\"points\"");
        run(&["query", "SELECT name::int FROM games", XLOGFILE, "-o", &out]).fails("convert");
        run(&["query", "FROM games", XLOGFILE, &missing, "-o", &out]).fails("missing");
        assert_eq!(read(&out), "good");

        let items = scratch.path("items.parquet");
        run(&["tables", "items", "-o", &items]);
        run(&["query", "FROM games", &items]).fails("no format version");
    }

    #[test]
    #[ignore = "needs DuckDB"]
    fn nothing_is_left_behind_even_when_it_is_killed() {
        let scratch = Scratch::new();
        let start = |sql| {
            let mut query = command(&["query", sql, XLOGFILE, "--format", "csv"]);
            query.env("TMPDIR", scratch.path("")).stdout(Stdio::piped()).spawn().unwrap()
        };
        let folder = || Some(std::fs::read_dir(scratch.path("")).unwrap().next()?.unwrap().path());
        let wait_until = |holds: &dyn Fn() -> bool| {
            let pause = || std::thread::sleep(std::time::Duration::from_millis(20));
            assert!((0..3000).inspect(|_| pause()).any(|_| holds()));
        };

        let mut unread = start("FROM range(100000)");
        drop(unread.stdout.take());
        assert!(unread.wait().unwrap().success() && folder().is_none());

        let mut endless = start("SELECT sum(range) FROM range(100000000000000)");
        wait_until(&|| folder().is_some_and(|folder| folder.join("games-0.parquet").exists()));
        endless.kill().and_then(|()| endless.wait()).unwrap();
        wait_until(&|| folder().is_none());
    }
}
