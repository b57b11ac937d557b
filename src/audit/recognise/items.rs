//! Finds the rows of an inventory that may not be what their names say.

use crate::game::{Dumplog, Named, Variant};

const NAMED: &str = " named ";

pub(super) fn doubt_names(dumplog: &mut Dumplog) {
    let Dumplog { variant, inventory, closing, .. } = dumplog;
    // It does not identify the pack, and once one imitation is known it marks no other.
    let hides_imitations = *variant == Some(Named::Known(Variant::UnNetHack));
    let is_artifact = |given: &str| {
        let mut names =
            closing.artifacts.iter().map(|listed| listed.name.trim_start_matches("The "));
        names.any(|name| given.contains(name))
    };
    for held in inventory.iter_mut().flat_map(|inventory| &mut inventory.items) {
        // An artifact that was never identified is "a ruby named The Sunstone".
        let given = held.text.contains(NAMED).then(|| held.text.split_once(NAMED)).flatten();
        if given.is_some_and(|(_, given)| is_artifact(given))
            || hides_imitations && held.name == "Amulet of Yendor"
        {
            held.certain = false;
        }
    }
}
