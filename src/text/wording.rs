//! Numbers and names as messages give them.

use foldhash::HashSet;

use crate::game::Span;

/// `1234567` as `1,234,567`.
pub(crate) fn commas(number: impl itoa::Integer) -> String {
    let mut buffer = itoa::Buffer::new();
    let plain = buffer.format(number);
    let mut text = String::new();
    for (index, character) in plain.char_indices() {
        if (plain.len() - index).is_multiple_of(3) && text.ends_with(|c: char| c.is_ascii_digit()) {
            text.push(',');
        }
        text.push(character);
    }
    text
}

/// `1 game` or `2 games`.
pub(crate) fn counted<N: itoa::Integer>(number: N, noun: &str) -> String {
    let number = commas(number);
    format!("{number} {noun}{}", if number == "1" { "" } else { "s" })
}

pub(crate) fn range(span: Span) -> String {
    match span.known() {
        Some(value) => commas(value),
        None if span.max == i64::MAX => format!("{} or more", commas(span.min)),
        None => format!("{} to {}", commas(span.min), commas(span.max)),
    }
}

/// "unknown item `diamnd`; did you mean `diamond`?", or the valid names if none is near.
pub(crate) fn unknown<'a>(
    what: &str,
    name: &str,
    known: impl IntoIterator<Item = &'a str>,
) -> String {
    /// More would scroll the fault off the screen.
    const MOST_LISTED: usize = 120;
    // Comparing takes time in proportion to both lengths.
    let name: String = name.chars().take(80).collect();
    let mut seen = HashSet::default();
    let known: Vec<&str> = known.into_iter().filter(|&other| seen.insert(other)).collect();
    let quoted = |names: &[&str]| format!("`{}`", names.join("`, `"));
    let help = match (nearest(&name, &known), known.as_slice()) {
        (Some(nearest), _) => format!("; did you mean `{nearest}`?"),
        (None, []) => String::new(),
        (None, [only]) => format!("; the only one is `{only}`"),
        (None, all) if all.len() > MOST_LISTED => {
            format!("; it is like none of the {} known", commas(all.len()))
        }
        (None, [others @ .., last]) => format!("; choose from {} or `{last}`", quoted(others)),
    };
    format!("unknown {what} `{name}`{help}")
}

/// The likeliest of the names that are a few slips away, or that `name` shortens or adds to.
fn nearest<'a>(name: &str, known: &[&'a str]) -> Option<&'a str> {
    let wanted = name.to_lowercase();
    let likeness = |other: &'a str| {
        let lower = other.to_lowercase();
        let [short, long] =
            if wanted.len() < lower.len() { [&wanted, &lower] } else { [&lower, &wanted] };
        let is_part = short.len() >= 3
            && (long.starts_with(short)
                || long.split([' ', '-', '_']).any(|word| word == short)
                || long.contains(short) && 2 * short.len() >= long.len());
        let slips = strsim::damerau_levenshtein(&wanted, &lower);
        let likeness = strsim::jaro_winkler(&wanted, &lower)
            + strsim::normalized_damerau_levenshtein(&wanted, &lower);
        (is_part || slips <= (long.len() / 3).max(1)).then_some((likeness, other))
    };
    let near = known.iter().copied().filter_map(likeness);
    near.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, name)| name)
}

/// Whether a word is the `known` one, or has one letter added, dropped, changed or out of turn.
pub(crate) fn is_within_a_slip(word: &str, known: &str) -> bool {
    let ends = |word: &str| (word.bytes().next(), word.bytes().next_back());
    // One slip cannot reach both ends of three letters, which spares most words the slow measure.
    let shares_an_end = ends(word).0 == ends(known).0 || ends(word).1 == ends(known).1;
    (shares_an_end || known.chars().nth(2).is_none())
        && word.chars().count().abs_diff(known.chars().count()) <= 1
        && strsim::osa_distance(word, known) <= 1
}

/// As `unknown`, where any name is allowed and only one that is a slip away from a known one is wrong.
pub(crate) fn misspelt(what: &str, name: &str, known: &[&str]) -> Option<String> {
    let wanted = name.chars().take(80).collect::<String>().to_lowercase();
    let slips = known.iter().map(|other| strsim::damerau_levenshtein(&wanted, other)).min()?;
    (slips == 1).then(|| unknown(what, name, known.iter().copied()))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    proptest! {
        #![proptest_config(ProptestConfig { cases: 2000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn the_shortcuts_miss_no_slip(word in "[abé]{0,4}", known in "[abé]{0,4}") {
            let slips = strsim::damerau_levenshtein(&word, &known);
            prop_assert_eq!(super::is_within_a_slip(&word, &known), slips <= 1);
        }
    }
}
