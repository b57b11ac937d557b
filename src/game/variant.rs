//! Tells which game wrote a line. The version is not enough: AceHack says 3.6.0, xNetHack once
//! said 5.0.0, and GnollHack shares 4.3.0 with NetHack4.

use super::{Line, Role, Ruleset};

pub(crate) const NETHACK: &str = "nethack";
pub(crate) const TNNT: &str = "tnnt";
pub(crate) const UNKNOWN: &str = "unknown";

/// Every name that a line's variant is told as.
pub(crate) const VARIANTS: [&str; 18] =
    *<Variant as strum::VariantNames>::VARIANTS.first_chunk().unwrap();

/// A game that nhaudit can name. A line's `variant` field can name others.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, strum::EnumString, strum::IntoStaticStr, strum::VariantNames,
)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Variant {
    NetHack,
    Tnnt,
    AceHack,
    DNetHack,
    DynaHack,
    EvilHack,
    FiqHack,
    Fourk,
    GnollHack,
    GruntHack,
    HackEm,
    NetHack4,
    NotDNetHack,
    SlashEm,
    SpliceHack,
    SporkHack,
    UnNetHack,
    XNetHack,
}

/// A month before each release, as YYYYMMDD, since servers ran release candidates.
const FIRST_360: i64 = 2015_11_01;
const FIRST_500: i64 = 2026_04_01;

/// Whether this variant scores as the NetHack version that it names.
pub(crate) fn is_vanilla(variant: &str) -> bool {
    variant == NETHACK || variant == TNNT
}

/// `marker` is the variant that one of the line's unknown keys points to, if any.
pub(crate) fn variant_of<'a>(line: &Line<&'a str>, marker: Option<&'a str>) -> &'a str {
    if let Some(marker) = marker {
        return marker;
    }
    let Some(version) = line.version else { return UNKNOWN };
    let before = |release: i64| line.last_day().is_some_and(|day| day < release);
    let strange_role = line.role.is_some_and(|role| Role::from_name(role).is_none());
    match Ruleset::of_version(version) {
        Some(Ruleset::V36) if version == "3.6.0" => {
            let acehack = before(FIRST_360) || line.colons && line.flags.is_none();
            if acehack { "acehack" } else { NETHACK }
        }
        Some(Ruleset::V50) if before(FIRST_500) => "xnethack",
        Some(_) if strange_role => UNKNOWN,
        Some(_) => NETHACK,
        None => by_version(line, version),
    }
}

fn by_version(line: &Line<&str>, version: &str) -> &'static str {
    let starts = |prefixes: &[&str]| prefixes.iter().any(|prefix| version.starts_with(prefix));
    let has = |key: &str| line.extra_field(key).is_some();
    if starts(&["UNH"]) {
        "unnethack"
    } else if starts(&["DNH"]) {
        "dnethack"
    } else if starts(&["3.0.", "3.1.", "3.2.", "3.3.", "3.4."]) {
        NETHACK
    } else if has("difficulty") || has("scoring") {
        "gnollhack"
    } else if has("name64") && version != "4.3.0" {
        "fiqhack"
    } else if starts(&["4.3."]) {
        "nethack4"
    } else if has("race0") {
        "evilhack"
    } else if has("elbereths") {
        if line.colons { "grunthack" } else { "sporkhack" }
    } else if starts(&["0.0."]) {
        "slashem"
    } else {
        UNKNOWN
    }
}
