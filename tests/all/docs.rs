//! The manual says what the program does.

use crate::support::*;

fn blocks(page: &str, language: &str) -> Vec<String> {
    read(page)
        .split(&format!("```{language}\n"))
        .skip(1)
        .map(|rest| rest.split_once("```").unwrap().0.to_owned())
        .collect()
}

#[test]
fn the_checks_page_is_current() {
    assert!(
        read("docs/checks.md") == run(&["checks", "--markdown"]).stdout,
        "run: nhaudit checks --markdown > docs/checks.md"
    );
}

#[test]
fn the_columns_page_is_current() {
    assert!(
        read("docs/columns.md").contains(&run(&["columns"]).stdout),
        "paste the output of `nhaudit columns` into docs/columns.md"
    );
}

#[test]
fn every_check_has_its_own_code_and_can_be_explained() {
    let mut codes: Vec<&str> = nhaudit::Check::all().map(|check| check.code).collect();
    codes.sort_unstable();
    assert!(codes.windows(2).all(|pair| pair[0] != pair[1]));
    run(&["checks", "below-floor"]).says("Innocent causes");
    run(&["checks", "below-flor"]).fails("did you mean `below-floor`");
}

#[test]
fn the_shown_output_is_real() {
    let sessions = [
        "README.md",
        "docs/low-scores.md",
        "docs/scoring.md",
        "docs/calculator.md",
        "docs/typical.md",
    ]
    .map(|page| blocks(page, "console"))
    .concat();
    assert!(sessions.len() >= 3);
    for session in sessions {
        let (command, shown) =
            session.strip_prefix("$ nhaudit ").unwrap().split_once('\n').unwrap();
        let printed = run(&command.split(' ').collect::<Vec<_>>()).stdout;
        assert!(
            shown.split("[...]\n").all(|part| printed.contains(part)),
            "{command} now prints:\n{printed}"
        );
    }
}
