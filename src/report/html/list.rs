//! The searchable list of games, whose rows games.js draws.

use askama::Template;
use foldhash::{HashMap, HashSet};
use serde::Serialize;
use strum::VariantArray;

use super::roster::{Roster, Stub, Tier, shown_order};
use super::{Links, Places, Slip, cut};
use crate::audit::{Exclusion, Game};
use crate::explain::Receipt;
use crate::settings::acknowledgements::Sanction;
use crate::text::wording::{commas, counted};
use crate::tournament::{Entries, Trophy};

const LONGEST_WORDS: usize = 200;

/// How far the page may fill with each of these in turn: the rows of wins and of games that a
/// table names, their receipts, and everything else.
const BYTES: [usize; 3] = [2_800_000, 3_500_000, 4_000_000];

/// What the report adds to the rows. Games are known by [`Game::row`].
#[derive(Default)]
pub(super) struct Honours {
    pub ranks: HashMap<u64, Vec<(Trophy, usize)>>,
    /// The games whose reinstatement changed nothing.
    pub idle: HashSet<u64>,
}

/// games.js takes the fields in this order: address, name, start, hero, ending, points, turns,
/// verdict, place, tags, remark, ranks and the link to the dumplog.
#[derive(Serialize)]
struct Fields(
    String,
    String,
    String,
    String,
    String,
    String,
    String,
    &'static str,
    String,
    String,
    String,
    Vec<(usize, usize)>,
    String,
);

/// How a table names a game.
pub(super) struct Mention {
    pub place: String,
    pub address: Option<String>,
    pub dumplog: Option<String>,
}

#[derive(Template)]
#[template(path = "games.html")]
pub(crate) struct GameList<'a> {
    pub(super) places: &'a Places,
    links: &'a Links,
    honours: Honours,
    has_variants: bool,
    /// By [`Game::row`].
    addresses: HashMap<u64, String>,
    /// How many rows have each address.
    namesakes: HashMap<String, usize>,
    /// As JSON.
    rows: Vec<String>,
    /// Each game's address and its receipt.
    receipts: Vec<(String, String)>,
    bytes: usize,
    count: usize,
}

impl<'a> GameList<'a> {
    /// For a page whose script asks for each receipt as it is opened. `named` are the games that
    /// its tables name.
    pub(crate) fn on_request(
        roster: &Roster,
        room: usize,
        named: &[&Game],
        places: &'a Places,
    ) -> GameList<'a> {
        let (named, stubs) = (stubs_of(named), roster.weightiest(room));
        let mut list = GameList::new(roster, &stubs, places, &Links(None), Honours::default());
        let mut rows = list.admit(stubs.into_iter().chain(&named), usize::MAX);
        list.finish(&mut rows);
        list
    }

    /// For a page that holds the receipts: of `named`, and as far as there is room, of `others`.
    pub(super) fn written(
        (roster, room): (&Roster, usize),
        (named, others): (&[&Game], &[Game]),
        places: &'a Places,
        links: &'a Links,
        honours: Honours,
    ) -> GameList<'a> {
        let (of_named, stubs) = (stubs_of(named), roster.weightiest(room));
        let mut list = GameList::new(roster, &stubs, places, links, honours);
        let wins = stubs.iter().copied().filter(|stub| stub.tier == Tier::Win);
        let mut rows = list.admit(of_named.iter().chain(wins), BYTES[0]);
        let wins = others.iter().filter(|game| game.is_ascension());
        let mut written = HashSet::default();
        list.write_receipts(named.iter().copied().chain(wins), &mut written, BYTES[1]);
        rows.extend(list.admit(stubs.into_iter(), BYTES[2]));
        list.write_receipts(named.iter().copied().chain(others), &mut written, BYTES[2]);
        list.finish(&mut rows);
        list
    }

    fn new(
        roster: &Roster,
        stubs: &[&Stub],
        places: &'a Places,
        links: &'a Links,
        honours: Honours,
    ) -> GameList<'a> {
        let mut variants = stubs.iter().filter_map(|stub| stub.entry.variant());
        let has_variants = variants.next().is_some_and(|first| variants.any(|one| one != first));
        let (addresses, namesakes, rows, receipts) = Default::default();
        let (bytes, count) = (0, roster.count);
        GameList {
            places,
            links,
            honours,
            has_variants,
            addresses,
            namesakes,
            rows,
            receipts,
            bytes,
            count,
        }
    }

    /// Gives each new game its address and its row, until the list has so many bytes.
    fn admit<'s>(
        &mut self,
        stubs: impl Iterator<Item = &'s Stub>,
        bytes: usize,
    ) -> Vec<(&'s Stub, String)> {
        let mut rows = Vec::new();
        for stub in stubs {
            let row = stub.entry.game().row();
            if self.bytes >= bytes {
                break;
            } else if self.addresses.contains_key(&row) {
                continue;
            }
            let mut address = stub.address();
            let namesakes = self.namesakes.entry(address.clone()).or_default();
            *namesakes += 1;
            if *namesakes > 1 {
                address = format!("{address}-{namesakes}");
            }
            let json = json(&self.fields(stub, address.clone()));
            self.addresses.insert(row, address);
            self.bytes += json.len();
            rows.push((stub, json));
        }
        rows
    }

    fn write_receipts<'g>(
        &mut self,
        games: impl Iterator<Item = &'g Game>,
        written: &mut HashSet<u64>,
        bytes: usize,
    ) {
        for game in games {
            let row = game.borrowed().row();
            let address = self.addresses.get(&row).filter(|_| self.bytes < bytes);
            if let Some(address) = address.filter(|_| written.insert(row)) {
                let reinstated = game.reinstated && !self.honours.idle.contains(&row);
                let receipt = Receipt::of(&Game { reinstated, ..game.clone() });
                let slip = Slip::new(&receipt, self.places).to_string();
                self.bytes += slip.len() + 60;
                self.receipts.push((address.clone(), slip));
            }
        }
    }

    fn finish(&mut self, rows: &mut Vec<(&Stub, String)>) {
        rows.sort_by_cached_key(|(stub, _)| shown_order(stub));
        self.rows = rows.drain(..).map(|(_, json)| json).collect();
    }

    fn fields(&self, stub: &Stub, address: String) -> Fields {
        let (entry, [hero, ending, codes]) = (&stub.entry, stub.words());
        let game = entry.game();
        let short = |text: &str| cut(text, LONGEST_WORDS);
        let variant = entry.variant().filter(|_| self.has_variants).unwrap_or_default();
        let ranks = self.honours.ranks.get(&game.row());
        let tags = [
            (stub.tier == Tier::Win || ranks.is_some(), "win"),
            (entry.verdict.is_flagged(), "flagged"),
            (stub.is_unusual, "unusual"),
            (stub.excluded.is_some() || entry.is_barred(), "uncounted"),
        ];
        let tags: Vec<&str> = tags.iter().filter(|(is, _)| *is).map(|(_, tag)| *tag).collect();
        let codes = (!codes.is_empty()).then(|| format!("Found: {}.", codes.replace(' ', ", ")));
        let remarks = [self.standing(stub), codes.unwrap_or_default()];
        let remarks: Vec<String> = remarks.into_iter().filter(|text| !text.is_empty()).collect();
        Fields(
            address,
            short(entry.player().unwrap_or("(no name)")),
            stub.started().unwrap_or_default(),
            short(format!("{variant} {hero}").trim()),
            short(ending),
            entry.points.get().map(commas).unwrap_or_default(),
            entry.turns.get().map(commas).unwrap_or_default(),
            entry.verdict.into(),
            short(&self.places.of_game(&game)),
            tags.join(" "),
            remarks.join(" "),
            ranks.into_iter().flatten().map(|&(trophy, rank)| (trophy as usize, rank)).collect(),
            self.links.to(&game).unwrap_or_default(),
        )
    }

    /// Why a game does not count, or why it does after all.
    fn standing(&self, stub: &Stub) -> String {
        let why = match (stub.excluded, stub.sanction) {
            (Some(Exclusion::Wizard), _) => "played in wizard mode",
            (Some(Exclusion::Explore), _) => "played in explore mode",
            (Some(Exclusion::Mode), _) => "played in a mode that is not ranked",
            (Some(Exclusion::Duplicate), _) => "a duplicate of another row",
            (Some(Exclusion::Scum), _) => "start-scummed",
            (Some(Exclusion::Window), _) => "outside the dates",
            (Some(Exclusion::NoLine), _) => "the xlogfile has no line for this dumplog",
            (Some(Exclusion::Ruling), _) => "disqualified",
            _ if stub.entry.is_barred() => "its verdict is impossible",
            (_, Some(Sanction::Reinstated)) if !self.is_idle(&stub.entry.game()) => {
                return "Reinstated.".to_owned();
            }
            (_, Some(_)) => return "Acknowledged.".to_owned(),
            (None, None) => return String::new(),
        };
        format!("Does not count: {why}.")
    }

    pub(super) fn is_idle(&self, game: &Game<&str>) -> bool {
        self.honours.idle.contains(&game.row())
    }

    pub(super) fn address(&self, game: &Game<&str>) -> Option<String> {
        self.addresses.get(&game.row()).cloned()
    }

    pub(super) fn mention(&self, game: &Game<&str>) -> Mention {
        Mention {
            place: cut(&self.places.of_game(game), LONGEST_WORDS),
            address: self.address(game),
            dumplog: self.links.to(game),
        }
    }

    /// Each address with its game's [`Game::row`].
    pub(crate) fn into_addresses(self) -> HashMap<String, u64> {
        self.addresses.into_iter().map(|(row, address)| (address, row)).collect()
    }

    fn trophies(&self) -> String {
        json(&Trophy::VARIANTS.iter().map(|trophy| trophy.words().0).collect::<Vec<_>>())
    }

    fn left_out(&self) -> Option<String> {
        (self.rows.len() < self.count).then(|| {
            let (listed, all) = (commas(self.rows.len()), counted(self.count, "game"));
            format!("This page has room for {listed} of {all}: first the wins, then those with a finding, then the longest.")
        })
    }
}

fn stubs_of(games: &[&Game]) -> Vec<Stub> {
    let mut entries = Entries::default();
    games.iter().map(|game| Stub::of(&game.borrowed(), &mut entries)).collect()
}

/// Fit to stand inside a `script` element, which only a `<` could end.
fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).unwrap_or_default().replace('<', "\\u003c")
}
