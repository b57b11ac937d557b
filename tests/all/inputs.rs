//! Finding, pairing and counting what the paths hold.

mod archives;

use std::ops::ControlFlow;

use crate::support::*;

const DEATH: &str = "Oriel/1690444780";
const MINIMUM: &str = "pqr/1677770021";

/// `LINE` as the logfile and record have it.
const LOGGED: &str =
    "3.6.6 420 0 3 3 0 20 1 20231114 20231114 5 Val Hum Fem Law p01,killed by a jackal\n";
const OLDER: &str =
    "3.4.3 10 0 1 1 0 20 1 20140301 20140301 5 Sam Hum Mal Law Elm,killed by a newt\n";

fn run_audit(args: &[&str]) -> Run {
    run(&[&["audit", "--format", "ndjson"], args].concat())
}

#[test]
fn a_streaming_run_names_every_problem_and_can_stop() {
    let (options, mut names) = (nhaudit::Options::default(), Vec::new());
    let paths = ["no-such-file", XLOGFILE, "Cargo.toml"];
    let coverage = nhaudit::audit_each(&paths, &options, |game| {
        names.push(game.line.unwrap());
        if names.len() < 3 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    assert_eq!(names, [1, 2, 3]);
    let failed: Vec<&str> = coverage.problems.iter().map(|problem| &*problem.path).collect();
    assert_eq!(failed, ["no-such-file", "Cargo.toml"]);
}

#[test]
fn a_dumplogs_html_form_in_another_folder_is_no_second_game() {
    let (scratch, game) = (Scratch::new(), "ilse/1795268888");
    scratch.write(
        "html/1795268888.html.gz",
        std::fs::read("fixtures/forms/1795268888.html.gz").unwrap(),
    );
    let text = scratch.write("text/1795268888.txt", dumplog(game));
    let alone = run_audit(&[&scratch.path("")]);
    assert_eq!(column(&alone.audited(), "dumplog"), text);
    assert!(
        alone.stderr.contains("html.gz: another file has the same dumplog"),
        "{}",
        alone.stderr
    );

    scratch.write("xlogfile", line_of(game));
    scratch.write("text/my best game.txt", dumplog(game));
    let rows = audit(&[&scratch.path("")]);
    assert_eq!([column(&rows, "line"), column(&rows, "dumplog")], ["1".to_owned(), text]);
}

#[test]
fn two_games_with_one_stem_give_two_rows() {
    let scratch = Scratch::new();
    scratch.write("dumplog", dumplog(MINIMUM));
    scratch.write("dumplog.txt", edited(&dumplog(MINIMUM), "12200 points", "12100 points"));
    assert_eq!(column(&audit(&[&scratch.path("")]), "verdict"), "consistent impossible");
}

#[test]
fn a_logfiles_own_games_get_rows() {
    let scratch = Scratch::new();
    scratch.write("xlogfile", line("name=IvyOfTheLongName") + LINE);
    scratch
        .write("logfile", [OLDER, &LOGGED.replace("p01", "IvyOfTheLo"), LOGGED, LOGGED].concat());
    scratch.write("record", [LOGGED, &OLDER.replace("Elm", "Ash")].concat());
    let run = run_audit(&[&scratch.path("")]);
    let rows = run.audited();
    assert_eq!(column(&rows, "name"), "IvyOfTheLongName p01 Elm p01");
    assert_eq!(column(&rows, "line"), "1 2 1 4");
    for words in
        ["skipped 2 games in", "record: it ranks some games that the xlogfile beside it lacks"]
    {
        assert!(run.stderr.contains(words), "{}", run.stderr);
    }
}

#[test]
fn a_dumplog_pairs_with_one_logfile_line_of_its_own_day() {
    let logged = read("fixtures/cases/logfile-pairing/logfile");
    let scratch = Scratch::new();
    // The same player quits in the same way once more that day.
    let log = scratch.write("logfile", format!("{logged}{}\n", logged.lines().last().unwrap()));
    let dumplog = "fixtures/cases/logfile-pairing/ivy-20240310100000.txt";
    let rows = audit(&[&log, dumplog]);
    assert_eq!(column(&rows, "dumplog"), format!("- - - {dumplog} -"));
    assert_eq!(column(&rows, "excluded"), "- - - - -");
}

#[test]
fn a_place_with_no_dumplog_is_a_warning() {
    let scratch = Scratch::new();
    let log = scratch.write("xlogfile", line_of(DEATH));
    scratch.write("d/1690444780.log", dumplog(DEATH));
    scratch.write("empty/notes", "none yet");
    let warnings = |place: &str| {
        let run = run_audit(&[&log, "-q", "--dumplogs", &scratch.path(place)]);
        assert_eq!(run.status, 0);
        run.stderr
    };
    assert!(warnings("d/%T.log").starts_with("warning: no dumplog matches the template"));
    assert!(warnings("empty").contains("holds no dumplog"));
    assert_eq!(warnings("d/%t.log"), "");
}

#[test]
fn a_dumplog_that_cannot_be_read_is_a_failure_and_not_a_gap() {
    let scratch = Scratch::new();
    let log = scratch.write("xlogfile", line_of(DEATH));
    let packed = zstd::encode_all(dumplog(DEATH).as_bytes(), 1).unwrap();
    scratch.write("d/Oriel/1690444780.txt.zst", &packed[..packed.len() / 2]);
    for place in ["d", "d/%n/%t.txt"] {
        let run = run_audit(&[&log, "--dumplogs", &scratch.path(place)]);
        run.fails("1690444780.txt.zst: the zstd data is truncated or corrupt");
        assert_eq!(outcome(&run.rows()[0]), "consistent unusable-dumplog");
    }
}

#[test]
#[cfg(unix)]
fn an_unreadable_folder_is_an_error() {
    use std::fs::{Permissions, set_permissions};
    use std::os::unix::fs::{MetadataExt, PermissionsExt};
    use std::os::unix::process::CommandExt;

    let scratch = Scratch::new();
    scratch.write("xlogfile", LINE);
    scratch.write("closed/1690444780.txt", dumplog(DEATH));
    let allow =
        |name, mode| set_permissions(scratch.path(name), Permissions::from_mode(mode)).unwrap();
    allow("", 0o755);
    allow("closed", 0);
    let mut command = command(&["audit", &scratch.path("")]);
    // Nothing is closed to root, so the program then runs as nobody, from a place open to all.
    if std::fs::metadata(scratch.path("")).unwrap().uid() == 0 {
        let (built, program) = (command.get_program(), scratch.path(".nhaudit"));
        std::fs::hard_link(built, &program)
            .or_else(|_| std::fs::copy(built, &program).map(drop))
            .unwrap();
        command = std::process::Command::new(program);
        command.args(["audit", &scratch.path("")]).current_dir("/").uid(65534);
    }
    let output = command.output().unwrap();
    allow("closed", 0o755);
    let stderr = String::from_utf8(output.stderr).unwrap();
    assert!(
        output.status.code() == Some(2) && stderr.contains("closed: Permission denied"),
        "{stderr}"
    );
}

#[test]
fn many_skipped_files_make_one_note() {
    let scratch = Scratch::new();
    for number in 0..30 {
        scratch.write(&format!("{}/notes-{number}", ["a", "b"][number % 2]), "no log");
    }
    scratch.write("a/xlogfile", LINE);
    scratch.write("b/xlogfile", line("name=p02"));
    let run = run_audit(&[&scratch.path("a"), &scratch.path("b")]);
    assert_eq!((run.audited().len(), run.stderr.matches("note:").count()), (2, 1));
    assert!(
        run.stderr.contains(&format!("skipped 30 files in {} (a/notes-0, ", scratch.path(""))),
        "{}",
        run.stderr
    );
}

#[test]
fn each_server_has_its_own_variant_and_dumplogs() {
    let scratch = Scratch::new();
    scratch.write("us/xlogfile", line_of(DEATH));
    scratch.write("us/dumplogs/Oriel/1690444780.txt", dumplog(DEATH));
    scratch.write("eu/xlogfile", LINE);
    let servers = "[[server]]\nname = 'us'\nxlogfile = 'us/xlogfile'\ndumplogs = ['us/dumplogs/%n/%t.txt']\n\
                   [[server]]\nname = 'eu'\nxlogfile = 'eu/xlogfile'\nvariant = 'acehack'\n";
    let rows = audit(&["--servers", &scratch.write("servers.toml", servers)]);
    assert_eq!(column(&rows, "variant"), "nethack acehack");
    let found = scratch.path("us/dumplogs/Oriel/1690444780.txt");
    assert_eq!(column(&rows, "dumplog"), format!("{found} -"));

    for (old, new, words) in [
        ("dumplogs =", "dumplog =", "line 4: unknown key `dumplog`"),
        ("acehack", "acehak", "line 8: unknown variant"),
        ("us/dumplogs/%n", "http://%n.example.org", "line 4: a placeholder in the host"),
        ("[[server]]\nname = 'us'", "format = 2\n[[server]]\nname = 'us'", "not 2"),
    ] {
        let file = scratch.write("servers.toml", edited(servers, old, new));
        run_audit(&["--servers", &file]).fails(words);
    }
}

#[test]
fn an_unknown_variant_is_refused_unless_it_is_spelt_as_a_label() {
    let scratch = Scratch::new();
    let log = scratch.write("xlogfile", LINE);
    let in_file = |name: &str| {
        let server = format!("[[server]]\nname = 'us'\nxlogfile = 'xlogfile'\nvariant = '{name}'");
        run_audit(&["--servers", &scratch.write("servers.toml", server)])
    };
    for name in ["nh367", "NetHack 3.6", "nethack-hdf", "3.6.7"] {
        run_audit(&[&log, "--variant", name]).fails("The variants are nethack, tnnt,");
        in_file(name).fails(&format!("line 4: unknown variant `{name}`"));
    }
    run_audit(&[&log, "--variant", "slex"]).fails("`other:NAME` labels another game");
    // A servers file of release 0.2.0 could label a game by its bare name.
    let runs =
        [run_audit(&[&log, "--variant", "other:slex"]), in_file("other:Slex"), in_file("slex")];
    for (run, is_warned) in runs.iter().zip([false, false, true]) {
        assert_eq!(
            ["variant", "verdict"].map(|name| column(&run.audited(), name)),
            ["slex", "unchecked"]
        );
        assert_eq!(run.stderr.contains("write `other:slex`"), is_warned);
    }
}

#[test]
fn a_huge_toml_file_is_refused_before_it_is_parsed() {
    let file = Scratch::new();
    let huge = file.write("rules.toml", format!("modes = [{}", "1,".repeat(1 << 20)));
    run_audit(&[XLOGFILE, "--rules", &huge]).fails("limit of 2 MiB");
}

#[test]
fn plain_values_give_the_options_that_the_flags_do() {
    let mut setup = nhaudit::Setup::default();
    (setup.rules, setup.year) = (Some("tnnt".into()), Some(2022));
    let scratch = Scratch::new();
    let log = scratch.write("xlogfile", LINE);
    let games = nhaudit::audit_games(&[log], &setup.options().unwrap(), |_| true).unwrap();
    assert_eq!(games[0].excluded, Some(nhaudit::Exclusion::Window));
    setup.to = Some("soon".to_owned());
    assert_eq!(setup.options().unwrap_err().path, "to");
}

#[test]
fn the_servers_files_in_the_docs_are_valid() {
    let docs = read("docs/servers.md");
    let files = docs.split("```toml").skip(1).map(|rest| rest.split_once("```").unwrap().0);
    let counts = files.map(|file| nhaudit::Server::list_from_toml(file).unwrap().len());
    assert_eq!(counts.collect::<Vec<_>>(), [3, 2]);
}

#[test]
fn an_empty_input_is_said_to_be_empty() {
    let run = run_audit(&["-"]);
    assert_eq!((run.status, &*run.stderr), (0, "note: skipped -: it is empty\n"));
}

#[test]
fn a_logfile_named_beside_its_xlogfile_doubles_no_game() {
    let [xlogfile, logfile] =
        ["xlogfile", "logfile"].map(|name| format!("fixtures/parsing/slashem/{name}"));
    for paths in [[&*xlogfile, &logfile], [&logfile, &xlogfile]] {
        assert_eq!(column(&audit(&paths), "excluded"), "- - duplicate duplicate");
    }
}
