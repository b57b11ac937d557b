//! The manual's tournament, from logs to prizes.

use crate::support::*;

fn blocks(language: &str) -> Vec<String> {
    let (page, fence) = (read("docs/tournaments.md"), format!("```{language}\n"));
    page.split(&fence).skip(1).map(|rest| rest.split_once("```").unwrap().0.to_owned()).collect()
}

#[cfg(unix)]
#[test]
fn the_walk_through_prints_what_it_shows() {
    let scratch = Scratch::new();
    for name in ["xlogfile", "dumplogs"] {
        let real = std::fs::canonicalize(format!("{SERVER}/{name}")).unwrap();
        std::os::unix::fs::symlink(real, scratch.path(name)).unwrap();
    }
    scratch.write("cup.toml", &blocks("toml")[0]);
    let sessions = blocks("console").concat();
    let steps: Vec<&str> = sessions.split("$ nhaudit ").skip(1).collect();
    assert!(steps.len() >= 6);
    for step in steps {
        let (words, shown) = step.split_once('\n').unwrap();
        let mut shell = std::process::Command::new("sh");
        shell.args(["-c", &format!("\"$0\" {words}"), env!("CARGO_BIN_EXE_nhaudit")]);
        let output =
            shell.current_dir(scratch.path("")).env_remove("CLICOLOR_FORCE").output().unwrap();
        let printed = String::from_utf8_lossy(&output.stdout);
        assert!(output.status.code() < Some(2), "{words}: {output:?}");
        assert!(
            shown.split("[...]\n").all(|part| printed.contains(part)),
            "{words} prints:\n{printed}"
        );
    }
    assert!(read(scratch.path("report.html")).contains("Club Cup"));
}

#[test]
fn the_file_of_rulings_is_sound() {
    assert!(nhaudit::Acknowledgements::from_toml(blocks("toml").last().unwrap()).is_ok());
}
