//! A player's runs of wins.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::Arc;

use foldhash::HashMap;

use super::entry::{self, Build, Entry, hash};
use super::trophy::Trophy;
use crate::audit::Game;
use crate::settings::tournament::{File, StreakOrder, Tournament};

/// What is kept of every game that bears on a streak, in 16 bytes.
#[derive(Clone, Copy)]
pub(super) struct Played {
    /// A hash of the name, and of what the rules keep apart. The last bit is set for a win.
    player: u64,
    /// A time that the log lacks is 0.
    start: u32,
    end: u32,
}

impl Played {
    /// `None` for a nameless game.
    pub(super) fn of(game: &Game<&str>, is_win: bool, rules: &Tournament) -> Option<Played> {
        let line = &game.fields;
        let server = entry::server(game.origin.as_deref(), game.source, game.line);
        let player = hash((
            line.name.filter(|name| !name.is_empty())?,
            Trophy::Streak.division(Build::of(game), rules),
            server.filter(|_| rules.file.streak_per_server),
            game.line.map(|_| game.source).filter(|_| rules.file.streak_per_log),
        ));
        let time = |time: Option<i64>| time.unwrap_or(0).clamp(0, u32::MAX.into()) as u32;
        let (start, end) = (time(line.starttime), time(line.endtime));
        Some(Played { player: player << 1 | u64::from(is_win), start, end })
    }

    fn player(&self) -> u64 {
        self.player >> 1
    }

    fn is_win(&self) -> bool {
        self.player & 1 == 1
    }
}

/// A game of a player with two wins or more, and its entry if it is one of them.
type Try<'a> = (&'a Played, Option<&'a Arc<Entry>>);
type Streak<'a> = Vec<&'a Arc<Entry>>;

/// Each player's longest streak of two wins or more; of equals, the first. Both lists are in the
/// order of the input.
pub(super) fn longest<'a>(
    played: impl Iterator<Item = &'a Played> + Clone,
    wins: &'a [Arc<Entry>],
    rules: &Tournament,
) -> Vec<Streak<'a>> {
    let mut counts: HashMap<u64, usize> = HashMap::default();
    for game in played.clone().filter(|game| game.is_win()) {
        *counts.entry(game.player()).or_default() += 1;
    }
    let mut wins = wins.iter().filter(|win| win.player().is_some());
    let tries = played.map(|game| (game, game.is_win().then(|| wins.next()).flatten()));
    let has_two = |(game, _): &Try<'a>| counts.get(&game.player()).is_some_and(|&count| count > 1);
    let mut games: Vec<Try<'a>> = tries.filter(has_two).collect();
    games.sort_by_key(|(game, _)| game.player());
    let longest_of = |games: &mut [Try<'a>]| {
        let streaks = match rules.streak_order() {
            StreakOrder::End => by_end(games, &rules.file),
            StreakOrder::Start => by_start(games),
        };
        streaks.into_iter().rev().max_by_key(Vec::len).filter(|streak| streak.len() > 1)
    };
    games.chunk_by_mut(|a, b| a.0.player() == b.0.player()).filter_map(longest_of).collect()
}

/// Wins with no loss between them, in the order that the games ended.
fn by_end<'a>(games: &mut [Try<'a>], rules: &File) -> Vec<Streak<'a>> {
    games.sort_by_key(|(game, _)| (game.end, game.start));
    let continues = |(last, _): &Try<'a>, (next, _): &Try<'a>| {
        let is_too_soon = rules.overlap_breaks_streak && next.start < last.end
            || rules.same_second_breaks_streak && next.start == last.end && last.end != 0;
        last.is_win() && next.is_win() && !is_too_soon
    };
    let wins = |run: &[Try<'a>]| run.iter().filter_map(|&(_, win)| win).collect();
    games.chunk_by(continues).map(wins).filter(|wins: &Streak<'_>| !wins.is_empty()).collect()
}

/// TNNT's rule, for players with games under way on several servers. A game meets every open streak
/// whose last game ended before it began. A loss closes them all; a win extends the oldest, or opens
/// a new one if it met none.
fn by_start<'a>(games: &mut [Try<'a>]) -> Vec<Streak<'a>> {
    games.sort_by_key(|(game, _)| game.start);
    let mut streaks: Vec<Streak<'a>> = Vec::new();
    // The open streaks: those whose last game is still under way, by its end, and the rest by age.
    let (mut under_way, mut met) = (BinaryHeap::new(), BinaryHeap::new());
    for &mut (game, win) in games {
        while let Some(&Reverse((end, streak))) = under_way.peek()
            && (end < game.start || game.start == 0)
        {
            under_way.pop();
            met.push(Reverse(streak));
        }
        let Some(win) = win else {
            met.clear();
            continue;
        };
        let streak = met.pop().map_or(streaks.len(), |Reverse(oldest)| oldest);
        match streaks.get_mut(streak) {
            Some(wins) => wins.push(win),
            None => streaks.push(vec![win]),
        }
        under_way.push(Reverse((game.end, streak)));
    }
    streaks
}
