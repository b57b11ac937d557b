//! Reads a dumplog with the rulebooks at hand: tells which game wrote it, and holds its names
//! against that game's tables.
//!
//! What stays open is `unknown`, or a list of rulesets, and never a guess.

mod game;
mod items;
mod vanquished;

use crate::game::{Dumplog, Named, Part, Ruleset};
use crate::parse::{self, Damage};
use crate::score::{Release, Rules};

/// Reads a dumplog, as text or HTML, for an audit.
pub(crate) fn dumplog(text: &str) -> Result<Dumplog, Damage> {
    let (mut dumplog, wording) = parse::worded(text)?;
    // Its parser has told the game, and needs no tables.
    if own_ruleset(&dumplog).is_some_and(|own| Rules::new(own).classic().is_none()) {
        return Ok(dumplog);
    }
    // A game with no rulebook can word its final lines as it likes, since nothing adds them up.
    if let Some(line) = dumplog.doubt(Part::Closing) {
        if has_book(&dumplog) {
            return Err(Damage::BadClosing(line));
        }
        dumplog.doubts.retain(|doubt| doubt.value != Part::Closing);
    }
    vanquished::drop_classes(&mut dumplog);
    game::tell(&wording, &mut dumplog);
    let books: Vec<Rules> = match own_ruleset(&dumplog) {
        Some(own) => vec![Rules::new(own)],
        None => dumplog.rulesets.iter().copied().map(Rules::new).collect(),
    };
    vanquished::confirm(&wording, &books, &mut dumplog);
    items::doubt_names(&mut dumplog);
    // A game whose tables are not known has words of its own in every part.
    if books.iter().all(|rules| rules.book().species.is_none()) {
        dumplog.doubts.clear();
    }
    Ok(dumplog)
}

/// The ruleset of the variant that is known to have written it.
fn own_ruleset(dumplog: &Dumplog) -> Option<Ruleset> {
    dumplog.variant.as_ref().and_then(Named::known).and_then(Ruleset::of_variant)
}

fn has_book(dumplog: &Dumplog) -> bool {
    let release = dumplog.version.as_deref().and_then(Release::of);
    own_ruleset(dumplog).is_some_and(|own| Rules::editions(own, release, None).next().is_some())
}
