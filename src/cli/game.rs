//! The flags that name a game's rules, for the commands that read no logs.

use anyhow::{Result, bail};
use strum::VariantArray;

use super::inputs::ruleset;
use crate::game::{Ruleset, Variant};
use crate::text::wording::unknown;

#[derive(clap::Args)]
pub(super) struct GameFlags {
    /// NetHack's version: 3.4.3, 3.6, 3.7 or 5.0 [default: 3.6]
    #[arg(long, value_name = "R", value_parser = ruleset)]
    ruleset: Option<Ruleset>,
    /// A variant, in its newest known release: evilhack, xnethack, slashem, gnollhack, fourk, ...
    #[arg(long, value_name = "NAME")]
    variant: Option<String>,
}

impl GameFlags {
    pub(super) fn ruleset(&self) -> Result<Ruleset> {
        let name = self.variant.as_deref().unwrap_or("nethack").to_lowercase().replace('\'', "");
        match (name.parse().ok().and_then(Ruleset::of_variant), name.parse::<Variant>()) {
            (Some(_), _) if self.ruleset.is_some() => {
                bail!("--ruleset names a version of NetHack, not of {name}")
            }
            (Some(ruleset), _) => Ok(ruleset),
            (None, Ok(Variant::NetHack | Variant::Tnnt)) => {
                Ok(self.ruleset.unwrap_or(Ruleset::V36))
            }
            (None, Ok(_)) => bail!("--variant: the rules of {name} are not known"),
            (None, Err(_)) => {
                let mut known: Vec<&str> =
                    Ruleset::VARIANTS.iter().map(|one| one.variant().into()).collect();
                known.dedup();
                bail!("--variant: {}", unknown("variant", &name, known))
            }
        }
    }
}
