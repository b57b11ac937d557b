//! The games that need a person before prizes go out, the weightiest first.

use std::cmp::Reverse;

use foldhash::{HashMap, HashSet};

use super::entry::hash;
use super::notes::{bears_on, is_of_two_rows};
use super::season::Season;
use super::trophy::Trophy;
use crate::audit::{Exclusion, Game, Verdict};
use crate::settings::tournament::Tournament;
use crate::text::wording::commas;

/// The least number of games worth sorting out.
const FEW: usize = 256;
/// A docket that reaches twice this is cut to it, which bounds its memory.
const WEIGHTIEST: usize = 25_000;

/// The games that need a person, or will if they turn out to be behind a trophy.
#[derive(Default)]
pub(crate) struct Docket {
    games: Vec<Game>,
    /// How many were left when they were last sorted out.
    kept: usize,
    is_cut: bool,
}

/// An entry in the standings that hangs on a game.
#[derive(Clone, Copy)]
pub(crate) struct Stake {
    pub trophy: Trophy,
    /// The rank that the entry has, or would have.
    pub place: usize,
    pub is_ranked: bool,
}

/// One game on the list.
pub(crate) struct Matter {
    pub game: Game,
    /// The best place first.
    pub stakes: Vec<Stake>,
}

pub(crate) struct Review {
    pub matters: Vec<Matter>,
    is_cut: bool,
}

impl Docket {
    /// `season` is that of the same games.
    #[cfg_attr(not(feature = "cli"), allow(dead_code))]
    pub(crate) fn of(games: &[Game<&str>], season: &Season, rules: &Tournament) -> Docket {
        let may_matter = may_matter(season, rules);
        let open = games.iter().filter(|game| game.acknowledged.is_none() && game.has_doubt());
        let games = open.filter(|game| may_matter(game)).map(Game::owned).collect();
        Docket { games, ..Docket::default() }
    }

    /// `season` has absorbed the later games already.
    #[cfg_attr(not(feature = "cli"), allow(dead_code))]
    pub(crate) fn absorb(
        &mut self,
        later: Docket,
        season: &Season,
        rules: &Tournament,
        top: usize,
    ) {
        self.games.extend(later.games);
        if self.games.len() < (2 * self.kept).clamp(FEW, 2 * WEIGHTIEST) {
            return;
        }
        let may_matter = may_matter(season, rules);
        self.games.retain(|game| may_matter(&game.borrowed()));
        if self.games.len() >= 2 * WEIGHTIEST {
            let listed = weigh(std::mem::take(&mut self.games), season, rules, top);
            self.games = listed.into_iter().take(WEIGHTIEST).map(|matter| matter.game).collect();
            self.is_cut = true;
        }
        self.kept = self.games.len();
    }

    #[cfg_attr(not(feature = "cli"), allow(dead_code))]
    pub(crate) fn review(&self, season: &Season, rules: &Tournament, top: usize) -> Review {
        Review {
            matters: weigh(self.games.iter().cloned(), season, rules, top),
            is_cut: self.is_cut,
        }
    }
}

impl Review {
    #[cfg_attr(not(feature = "cli"), allow(dead_code))]
    pub(crate) fn is_clear(&self) -> bool {
        self.matters.is_empty() && !self.is_cut
    }

    /// A sentence about the games that there was no room for.
    #[cfg_attr(not(feature = "cli"), allow(dead_code))]
    pub(crate) fn left_out(&self) -> Option<String> {
        let most = commas(2 * WEIGHTIEST);
        self.is_cut.then(|| {
            format!("over {most} games have something odd, so the list keeps only the weightiest")
        })
    }
}

/// Whether a game is listed whatever it is behind.
fn needs_person(game: &Game<&str>) -> bool {
    game.verdict.is_flagged() || game.has_no_line()
}

fn may_matter(season: &Season, rules: &Tournament) -> impl Fn(&Game<&str>) -> bool {
    let high: HashSet<u64> = season.highest.entries.iter().map(|one| one.game().row()).collect();
    move |game| {
        needs_person(game)
            || game.findings.iter().any(is_of_two_rows)
            || game.excluded.is_none() && (rules.is_win(game) || high.contains(&game.row()))
    }
}

fn weigh(
    games: impl IntoIterator<Item = Game>,
    season: &Season,
    rules: &Tournament,
    top: usize,
) -> Vec<Matter> {
    let (stakes, mut seen) = (Stakes::of(season, rules, top), HashSet::default());
    let matter = |owned: Game| {
        let game = owned.borrowed();
        let stakes = stakes.on(&game);
        let is_doubted = |stake: &Stake| {
            let bears = |finding| bears_on(finding, stake.trophy);
            stake.is_ranked && (game.is_without_dumplog() || game.findings.iter().any(bears))
        };
        // The same game from a second log is no second matter.
        let is_new = seen.insert(hash((start(&game), game.fields.points, game.codes())))
            || game.excluded != Some(Exclusion::Duplicate);
        let is_listed = is_new && (needs_person(&game) || stakes.iter().any(is_doubted));
        is_listed.then_some(Matter { game: owned, stakes })
    };
    let mut matters: Vec<Matter> = games.into_iter().filter_map(matter).collect();
    matters.sort_by_cached_key(|Matter { game, stakes }| {
        let places: Vec<usize> =
            stakes.iter().map(|stake| stake.place).chain([usize::MAX]).collect();
        let grave = [Verdict::Impossible, Verdict::Suspicious];
        let mildness = grave.iter().take_while(|&&verdict| verdict != game.verdict).count();
        (places, game.excluded.is_some(), mildness, Reverse(game.fields.points))
    });
    matters
}

/// The standings' entries, by what ties a game to them.
#[derive(Default)]
struct Stakes {
    by_row: HashMap<u64, Vec<Stake>>,
    by_start: HashMap<u64, Vec<Stake>>,
    streaks_by_player: HashMap<u64, Vec<Stake>>,
}

impl Stakes {
    fn of(season: &Season, rules: &Tournament, top: usize) -> Stakes {
        let mut all = Stakes::default();
        for award in season.awards(rules, top) {
            for standing in award.standings() {
                let (trophy, place) = (award.trophy, standing.place);
                let stake = Stake { trophy, place, is_ranked: standing.is_ranked };
                for game in standing.games.iter().map(|entry| entry.game()) {
                    all.by_row.entry(game.row()).or_default().push(stake);
                    all.by_start.entry(start(&game)).or_default().push(stake);
                }
                if trophy == Trophy::Streak {
                    let player = hash(standing.last().player());
                    all.streaks_by_player.entry(player).or_default().push(stake);
                }
            }
        }
        all
    }

    fn on(&self, game: &Game<&str>) -> Vec<Stake> {
        let found = if game.findings.iter().any(is_of_two_rows) {
            self.by_start.get(&start(game))
        } else if game.has_no_line() && !game.is_ascension() {
            // A loss is deleted to save a streak.
            self.streaks_by_player.get(&hash(game.fields.name))
        } else {
            self.by_row.get(&game.row())
        };
        let mut stakes = found.cloned().unwrap_or_default();
        stakes.sort_by_key(|stake| (stake.place, !stake.is_ranked));
        stakes.dedup_by_key(|stake| (stake.trophy, stake.place));
        stakes
    }
}

/// What the rows of one game share, if it has a start time.
fn start(game: &Game<&str>) -> u64 {
    game.fields.starttime.map_or_else(|| game.row(), |start| hash((game.fields.name, start)))
}
