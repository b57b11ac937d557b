//! The names of games and rulesets, as users give them.

use strum::VariantNames;

use crate::game::{Named, Ruleset, Variant};
use crate::text::wording::misspelt;

/// Goes before the label of a game that nhaudit does not know, whose scores stay unchecked.
const OTHER: &str = "other:";

pub(crate) fn variant(text: &str) -> Result<Named<Variant>, String> {
    let name = text.trim().to_lowercase();
    match (name.strip_prefix(OTHER).map(str::trim), name.parse()) {
        (Some(""), _) => Err(format!("a name must follow `{OTHER}`")),
        (Some(label), _) if label.parse::<Variant>().is_ok() => {
            Err(format!("nhaudit knows `{label}`: leave out `{OTHER}`"))
        }
        (Some(label), _) => Ok(Named::Other(label.to_owned())),
        (None, Ok(known)) => Ok(Named::Known(known)),
        _ if name == "vanilla" => Ok(Named::Known(Variant::NetHack)),
        _ => Err(format!(
            "{}. The variants are {}; `{OTHER}NAME` labels another game, and leaves it unchecked",
            slip(text).unwrap_or_else(|| format!("unknown variant `{text}`")).trim_end_matches('?'),
            Variant::VARIANTS.join(", "),
        )),
    }
}

fn slip(text: &str) -> Option<String> {
    misspelt("variant", text, Variant::VARIANTS)
}

/// A servers file could once label a game by its bare name, and such files still open. A name that
/// looks meant for a known game or a version, as `nh367` does, is no such label.
pub(super) fn bare_label(text: &str) -> Option<(Named<Variant>, String)> {
    let name = text.trim().to_lowercase();
    let is_word = !name.is_empty() && name.chars().all(|c| c.is_alphabetic() || "-_'".contains(c));
    let names_known =
        Variant::VARIANTS.iter().chain(&["nh", "vanilla"]).any(|known| name.starts_with(known));
    (is_word && !names_known && slip(&name).is_none()).then(|| {
        let warning = format!(
            "nhaudit does not know the variant `{name}`, so its scores are unchecked: \
             write `{OTHER}{name}` if that is meant"
        );
        (Named::Other(name), warning)
    })
}

#[cfg_attr(not(feature = "cli"), allow(dead_code))]
pub(crate) fn ruleset(text: &str) -> Result<Ruleset, String> {
    Ruleset::of_version(text).ok_or_else(|| "the rulesets are 3.4.3, 3.6, 3.7 and 5.0".to_owned())
}
