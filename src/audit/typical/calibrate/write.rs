//! Writes a model file.

use crate::audit::typical::factors::{Curve, Factor, Heroes};
use crate::audit::typical::file::FORMAT;
use crate::audit::typical::fit::Fit;
use crate::audit::typical::profile::trait_names;

const HEADING: &str = "\
# A model of typical NetHack scores, written by `nhaudit calibrate` for `--model`.
# A game usually earns `base` times its factors, less 50, besides its depth bonus and logged gold.
# Roles and races have one factor for short games and one for long ones.";

/// The text of a model file. It is laid out by hand to keep each table to a line or two.
pub(super) fn text<'a>(fits: impl Iterator<Item = &'a Fit>) -> String {
    let mut lines = vec![HEADING.to_owned(), format!("format = {FORMAT}")];
    for fit in fits {
        lines.extend([
            "\n[[fit]]".to_owned(),
            format!("variant = {}", toml::Value::from(fit.variant.as_str())),
            format!("version = {}", toml::Value::from(fit.version.as_str())),
            format!("games = {}", fit.games),
            format!("depth_bonus = {}", fit.depth_bonus),
            format!("base = {:?}", fit.base.0),
            curve("turns", &fit.turns),
            curve("depth", &fit.depth),
            curve("maxhp", &fit.maxhp),
        ]);
        lines.extend(fit.exp.iter().map(|exp| curve("exp", exp)));
        lines.extend(heroes("role", &fit.role).chain(heroes("race", &fit.race)));
        let traits = trait_names().zip(fit.when.0);
        lines.extend(traits.map(|(name, factor)| format!("when.{name} = {:?}", factor.0)));
        // Last, so that a fit that is cut short is refused.
        lines.push(curve("margin", &fit.margin));
    }
    lines.join("\n") + "\n"
}

fn curve(name: &str, Curve(knots): &Curve) -> String {
    format!("{name}.at = {:?}\n{name}.times = {}", knots.at, list(&knots.times))
}

fn heroes(name: &str, heroes: &Heroes) -> impl Iterator<Item = String> {
    heroes
        .0
        .iter()
        .map(move |(code, factors)| format!("{name}.{} = {}", code.escape_ascii(), list(factors)))
}

fn list(factors: &[Factor]) -> String {
    format!("{:?}", factors.iter().map(|factor| factor.0).collect::<Vec<_>>())
}
