//! Numbers and names as messages give them.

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

/// "unknown item `diamnd`; did you mean `diamond`?"
pub(crate) fn unknown<'a>(
    what: &str,
    name: &str,
    known: impl IntoIterator<Item = &'a str>,
) -> String {
    // Comparing takes time in proportion to both lengths.
    let name: String = name.chars().take(80).collect();
    let wanted = name.to_lowercase();
    let likeness = |other: &&str| {
        let other = other.to_lowercase();
        strsim::jaro_winkler(&wanted, &other)
            + strsim::normalized_damerau_levenshtein(&wanted, &other)
    };
    match known.into_iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b))) {
        Some(nearest) => format!("unknown {what} `{name}`; did you mean `{nearest}`?"),
        None => format!("unknown {what} `{name}`"),
    }
}

/// The same, where any name is allowed and only one that is a slip away from a known one is wrong.
pub(crate) fn misspelt(what: &str, name: &str, known: &[&str]) -> Option<String> {
    let wanted = name.chars().take(80).collect::<String>().to_lowercase();
    let slips = known.iter().map(|other| strsim::damerau_levenshtein(&wanted, other)).min()?;
    (slips == 1).then(|| unknown(what, name, known.iter().copied()))
}
