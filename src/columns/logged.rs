//! Where an audit keeps each field of a line.

/// The keys of a line that have columns of their own, and those columns.
#[rustfmt::skip]
pub(crate) const LOGGED: [(&str, &str); 32] = [
    ("name", "name"), ("starttime", "starttime"), ("points", "points"), ("version", "version"),
    ("death", "death"), ("while", "while"), ("role", "role"), ("race", "race"),
    ("gender", "gender"), ("align", "align"), ("gender0", "gender0"), ("align0", "align0"),
    ("deathdnum", "deathdnum"), ("deathlev", "deathlev"), ("maxlvl", "maxlvl"), ("hp", "hp"),
    ("maxhp", "maxhp"), ("deaths", "deaths"), ("turns", "turns"), ("realtime", "realtime"),
    ("endtime", "endtime"), ("birthdate", "birthdate"), ("deathdate", "deathdate"), ("uid", "uid"),
    ("conduct", "conduct"), ("achieve", "achieve"), ("flags", "flags"), ("conductX", "conductX"),
    ("achieveX", "achieveX"), ("server", "server"), ("gold", "logged_gold"), ("mode", "logged_mode"),
];

/// The keys and values in the column `extra`, without those that have columns of their own.
pub(crate) fn other_fields(extra: &str) -> impl Iterator<Item = (&str, &str)> {
    let separator = if extra.contains('\t') { '\t' } else { ':' };
    let mut rest = extra;
    let fields = std::iter::from_fn(move || {
        // A value can hold a colon, so a field ends only where another key begins.
        let begins_field = |at: &usize| {
            rest[at + 1..].split(separator).next().is_some_and(|next| next.contains('='))
        };
        let end = rest
            .match_indices(separator)
            .map(|(at, _)| at)
            .find(begins_field)
            .unwrap_or(rest.len());
        let field = rest[..end].trim_ascii().split_once('=')?;
        rest = rest.get(end + 1..).unwrap_or_default();
        Some((field.0.trim_ascii(), field.1.trim_ascii()))
    });
    fields.filter(|(key, _)| LOGGED.iter().all(|(own, _)| own != key))
}
