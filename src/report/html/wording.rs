//! The program's messages for readers who have no command line.

/// A message without its advice on flags and commands, which stands in brackets or in a clause of
/// its own. The first clause says what is wrong, and always stays.
pub(crate) fn without_flags(message: &str) -> String {
    let mut message = message.replace("docs/games.md", "nhaudit's manual");
    while let Some(start) = message.find(" (--")
        && let Some(length) = message[start..].find(')')
    {
        message.replace_range(start..=start + length, "");
    }
    let ends = message.match_indices([';', ',', '.', ':']).map(|(at, _)| at);
    let ends = ends.filter(|&at| message[at + 1..].starts_with(' ') || &message[at..] == ".");
    let (mut kept, mut start) = (String::new(), 0);
    for end in ends.chain([message.len()]) {
        let clause = &message[start..end];
        if start == 0 || !names_flag(clause) {
            kept.push_str(clause);
        }
        start = end;
    }
    kept
}

fn names_flag(clause: &str) -> bool {
    let mut flags = clause.split([' ', '`']).filter_map(|word| word.strip_prefix("--"));
    clause.contains("`nhaudit ") || flags.any(|flag| flag.starts_with(char::is_lowercase))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn advice_goes_and_facts_stay() {
        for (message, shown) in [
            ("1,200 is low; --variant can name it", "1,200 is low"),
            ("its line (--xlogfile) gives it.", "its line gives it."),
            ("Pasted screens. `--variant` settles it.", "Pasted screens."),
            ("2 not downloaded, which --fetch all gets", "2 not downloaded"),
            ("killed by --x: 3 -- 4", "killed by --x: 3 -- 4"),
        ] {
            assert_eq!(without_flags(message), shown);
        }
    }

    #[test]
    fn no_innocent_cause_keeps_a_flag() {
        for check in crate::Check::all() {
            assert!(!names_flag(&without_flags(check.innocent)), "{}", check.code);
        }
    }
}
