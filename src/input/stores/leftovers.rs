//! The dumplogs that no line has claimed, and which of them get rows.

use std::sync::Arc;

use foldhash::{HashMap, HashSet};

use super::entry::file_name;
use super::period::{Period, Times};
use super::{Copies, Entry, Found, Miss, Site};
use crate::audit::Source;
use crate::input::coverage::Remarks;
use crate::input::open::read_whole;
use crate::parse::{self, Damage};

/// So many lines can be missing from even a short log, before it is taken for a selection.
const FEW: usize = 10;

pub(in crate::input) struct Leftover<'a> {
    pub entry: &'a Entry,
    pub site: &'a Site,
    /// The periods of the logs that should have its line.
    periods: Vec<&'a Period>,
}

/// What becomes of a leftover.
pub(in crate::input) enum Fate {
    /// A row of its own.
    Row(Found),
    /// A row that says that its line is missing.
    NoLine(Arc<Source>, Times),
    Skipped(&'static str),
    /// It was only offered for pairing, and is none of the logs' business.
    Ignored,
}

/// The leftovers of each site in turn. `periods` has each log's site and period.
pub(in crate::input) fn leftovers<'a>(
    sites: &'a [Site],
    periods: &[(usize, &'a Period)],
    skipped: &mut Remarks,
) -> Vec<Leftover<'a>> {
    let mut all = Vec::new();
    for (number, site) in sites.iter().enumerate() {
        // Every site searches the first one's shelf.
        let own = periods.iter().filter(|(own, _)| number == 0 || *own == number);
        let periods: Vec<&Period> = own.map(|&(_, period)| period).collect();
        let entries = &site.shelf.entries;
        let forms = Forms::of(entries);
        let census = Census::of(entries, &periods, &forms);
        for entry in entries.iter().filter(|entry| !entry.is_claimed()) {
            let has_line = forms.has_line(entry);
            let mut periods: Vec<&Period> =
                periods.iter().copied().filter(|own| !has_line && own.may_hold(entry)).collect();
            if !periods.is_empty() && census.is_selection(entry) {
                periods.clear();
                if !entry.given {
                    let why = "no line was found, but the logs seem to hold only some of the games";
                    skipped.add(&entry.label, why);
                }
            }
            if entry.given || !periods.is_empty() {
                all.push(Leftover { entry, site, periods });
            }
        }
    }
    all
}

/// The names of the dumplogs that have a line, so that their other forms need not be read.
struct Forms<'a>(HashSet<&'a str>);

impl<'a> Forms<'a> {
    fn of(entries: &'a [Entry]) -> Forms<'a> {
        let known = entries.iter().filter(|entry| entry.is_claimed() || entry.is_set_aside());
        Forms(known.map(|entry| file_name(entry.stem())).collect())
    }

    fn has_line(&self, entry: &Entry) -> bool {
        entry.is_set_aside() || entry.is_html() && self.0.contains(file_name(entry.stem()))
    }
}

/// How many games of the logs' periods have a line and how many lack one, in each folder and in all.
#[derive(Default)]
struct Census<'a> {
    folders: HashMap<&'a str, [usize; 2]>,
    all: [usize; 2],
}

impl<'a> Census<'a> {
    fn of(entries: &'a [Entry], periods: &[&Period], forms: &Forms<'_>) -> Census<'a> {
        let (mut census, mut games) = (Census::default(), HashMap::<_, (&str, bool)>::default());
        for entry in entries.iter().filter(|entry| periods.iter().any(|own| own.saw_begin(entry))) {
            let game = games.entry(entry.stem()).or_insert((entry.folder(), false));
            game.1 |= entry.is_claimed() || forms.has_line(entry);
        }
        for (folder, has_line) in games.into_values() {
            census.folders.entry(folder).or_default()[usize::from(!has_line)] += 1;
            census.all[usize::from(!has_line)] += 1;
        }
        census
    }

    /// A log of wins, or of one player, lacks most lines by design. That player's own folder can
    /// still be held against it.
    fn is_selection(&self, entry: &Entry) -> bool {
        let [with, without] = self.all;
        let folder = self.folders.get(entry.folder());
        without > with.max(FEW) && folder.is_none_or(|[with, without]| without > with)
    }
}

impl Leftover<'_> {
    pub(in crate::input) fn fate(&self, copies: &Copies<'_>, has_logs: bool) -> Fate {
        let (entry, loaded) = (self.entry, self.entry.load());
        let is_copy = copies.has(entry, &loaded);
        let lacking = loaded.as_ref().ok().filter(|_| !is_copy).and_then(|source| {
            let times = self.periods.iter().find_map(|own| own.holds(entry, &source.dumplog));
            // A log that has one ending of a game should have the other.
            let start = entry.time.filter(|_| entry.is_disowned());
            let times = times.or(start.map(|start| Times { start, end: None }))?;
            Some(Fate::NoLine(Arc::clone(source), times))
        });
        match (lacking, &loaded) {
            (Some(fate), _) => fate,
            _ if !entry.given => Fate::Ignored,
            _ if is_copy => Fate::Skipped("another file has the same dumplog"),
            (_, Err(Miss::Unusable(_))) if has_logs && is_abandoned(entry) => {
                Fate::Skipped("a dumplog that was left unfinished, as by a hangup, and has no line")
            }
            _ => Fate::Row(loaded),
        }
    }
}

/// A game opens its dumplog before the last prompts, and writes its line after them.
fn is_abandoned(entry: &Entry) -> bool {
    let is_unfinished = |text: String| {
        matches!(parse::dumplog(&text), Err(Damage::NoClosing(_) | Damage::NoDumplog))
    };
    !entry.is_named
        && !entry.is_set_aside()
        && entry.place.open().and_then(read_whole).is_ok_and(is_unfinished)
}
