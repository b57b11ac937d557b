//! The inputs that a player types.

use serde_json::json;
use strum::VariantArray;

use super::{Inputs, Scale};
use crate::game::scoresheet::{Bits, Category, Milestone};
use crate::game::{Ending, Span};
use crate::score::{Form, Item, ItemKind, Listing, Rules, Sum};
use crate::text::wording::range;

#[rustfmt::skip]
const FLAGS: [&str; 8] =
    ["gold", "start-gold", "item", "level", "turns", "sanctum", "discoveries", "species"];

/// The inputs, and a sum that has only its remarks and warnings.
pub(super) fn inputs(
    scale: &dyn Scale,
    form: &Form<'_>,
    rules: &Rules,
) -> Result<(Inputs, Sum), String> {
    form.refuse_all_but(&[&FLAGS, scale.flags()].concat(), rules)?;
    let rules = form.role_code(rules)?.map_or(*rules, |role| rules.for_role(role));
    let (mut inputs, mut sum, state) =
        (Inputs::any(scale, form.ending, &rules), Sum::default(), &form.state);
    let is_win = form.ending == Ending::Ascended;
    let depth = form.depth.or(state.sanctum.filter(|_| is_win));
    let depth = depth.unwrap_or_else(|| form.default_depth(&rules, &mut sum.remarks)).max(1);
    let sanctum = state.sanctum.unwrap_or(depth.clamp(inputs.sanctum.min, inputs.sanctum.max));
    if !inputs.sanctum.contains(sanctum) || depth > sanctum || is_win && depth < sanctum {
        let sanctum = range(inputs.sanctum);
        sum.warnings.push(format!(
            "the Sanctum lies at depth {sanctum}; no level is deeper, and every win reaches it"
        ));
    } else if state.sanctum.is_none() && !is_win {
        sum.remarks.push(format!("The Sanctum is taken to lie at depth {sanctum}."));
    }
    let (mut valuables, mut artifacts) = (Span::ZERO, Span::ZERO);
    for (item, count) in form.pack(&rules)? {
        let times = |each: i64| Span::exactly(each.saturating_mul(count));
        match item.kind {
            ItemKind::Artifact => {
                artifacts = artifacts + times(scale.artifact_input(item.cost, false).min)
            }
            _ => valuables = valuables + times(item.cost),
        }
    }
    let discoveries = state.discoveries.unwrap_or(0);
    if discoveries > state.discoverable.unwrap_or(0) && scale.flags().contains(&"discoverable") {
        return Err("--discoveries needs --discoverable, the object types that were unknown at the start, and cannot exceed it".to_owned());
    }
    let gained = form.gold.saturating_sub(form.start_gold(&rules, &mut sum.remarks)).max(0);
    for (category, input) in [
        (Category::Gold, gained),
        (Category::Experience, state.level.unwrap_or(1).min(inputs[Category::Experience].max)),
        (Category::Exploration, depth),
        (Category::Discoveries, discoveries),
        (Category::Variety, state.species.unwrap_or(0)),
        (Category::Valuables, valuables.min),
        (Category::Artifacts, artifacts.min),
        (Category::Turns, form.turns(&mut sum.remarks)),
    ] {
        inputs[category] = Span::exactly(input);
    }
    (inputs.sanctum, inputs.challenge) = (Span::exactly(sanctum), Some(state.challenge));
    inputs.discoverable = Span::exactly(state.discoverable.unwrap_or(1));
    let milestones: Vec<&str> = Milestone::VARIANTS.iter().map(<&str>::from).collect();
    // The ending alone tells of an ascension.
    let reached =
        Form::bits("achievement", &state.achievement, &milestones[..milestones.len() - 1])?;
    inputs.milestones = Bits::exactly(inputs.milestones.set | reached);
    inputs.conduct = Bits::exactly(Form::bits("conduct", &state.conduct, scale.conducts())?);
    Ok((inputs, sum))
}

pub(in crate::score) fn prices(rules: &Rules) -> Listing {
    let row = |item: Item| json!([item.name, <&str>::from(item.kind), item.cost]);
    Listing::new(&["name", "kind", "price"], Item::all(rules).map(row))
}
