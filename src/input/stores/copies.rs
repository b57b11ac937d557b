//! Tells a second copy of a dumplog, such as its HTML form, from another game with a like name.

use std::hash::BuildHasher;

use foldhash::fast::FixedState;
use foldhash::{HashMap, HashSet};

use super::entry::file_name;
use super::shelf::MOST_TRIED;
use super::{Entry, Found, Leftover, Miss, Site};
use crate::game::Dumplog;

/// A hash of who played, when, and what was scored, which a game's text and HTML share.
pub(super) fn fingerprint(entry: &Entry, dumplog: &Dumplog) -> u64 {
    let closing = &dumplog.closing;
    // With no clock, only the file's name parts two quick quits.
    let when = dumplog.clock.ok_or_else(|| entry.time.ok_or_else(|| file_name(entry.stem())));
    let result = [closing.points.value, closing.gold.value, closing.turns, closing.maxhp];
    let listed = closing.valuables.iter().chain(&closing.artifacts);
    let listed: Vec<_> = listed.map(|item| (item.count, item.worth, item.points)).collect();
    let slain = dumplog.vanquished.iter().flat_map(|list| &list.entries);
    let slain: Vec<_> = slain.map(|species| species.count).collect();
    FixedState::default().hash_one((&dumplog.name, when, result, listed, slain))
}

/// What is needed to know the copies among the dumplogs that no line has claimed.
pub(in crate::input) struct Copies<'a> {
    claimed: HashSet<u64>,
    /// The entries by their stem, with and without its folders, the one to prefer first.
    namesakes: HashMap<&'a str, Vec<&'a Entry>>,
}

impl<'a> Copies<'a> {
    pub(in crate::input) fn among(sites: &'a [Site], leftovers: &[Leftover<'a>]) -> Copies<'a> {
        let shelves = if leftovers.is_empty() { &[] } else { sites };
        let claimed = shelves.iter().flat_map(|site| &site.shelf.entries);
        let claimed: Vec<&Entry> = claimed.filter(|entry| entry.is_claimed()).collect();
        let given = claimed.iter().copied().filter(|entry| entry.given);
        let mut rivals: Vec<&Entry> = given.chain(leftovers.iter().map(|own| own.entry)).collect();
        rivals.sort_by_key(|entry| entry.is_html());
        let mut namesakes: HashMap<&str, Vec<&Entry>> = HashMap::default();
        for &entry in &rivals {
            for stem in stems(entry) {
                let entries = namesakes.entry(stem).or_default();
                entries.extend((entries.len() < MOST_TRIED).then_some(entry));
            }
        }
        let claimed = claimed.iter().filter_map(|entry| entry.fingerprint()).collect();
        Copies { claimed, namesakes }
    }

    /// Whether the entry's game has a row from another file.
    pub(in crate::input) fn has(&self, entry: &Entry, loaded: &Found) -> bool {
        let preferred = |stem| {
            let namesakes = self.namesakes.get(stem).into_iter().flatten();
            namesakes.take_while(|other| !std::ptr::eq(**other, entry))
        };
        match loaded {
            Ok(source) => {
                let own = fingerprint(entry, &source.dumplog);
                let is_same = |other: &&Entry| other.fingerprint() == Some(own);
                self.claimed.contains(&own) || stems(entry).flat_map(preferred).any(is_same)
            }
            // A page that cannot be read adds nothing to the text beside it.
            Err(Miss::Unusable(_)) if entry.is_html() => {
                preferred(entry.stem()).any(|other| !other.is_html())
            }
            Err(_) => false,
        }
    }
}

fn stems(entry: &Entry) -> impl Iterator<Item = &str> {
    let (whole, last) = (entry.stem(), file_name(entry.stem()));
    std::iter::once(whole).chain((last != whole).then_some(last))
}
