//! A player's runs of wins.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::Arc;

use foldhash::HashMap;

use super::Entry;
use crate::settings::tournament::{StreakOrder, Tournament};

/// What is kept of every game that bears on a streak.
pub(super) struct Played {
    /// A hash of the name, and of the variant and server where the rules keep those apart.
    pub player: u64,
    /// A time that the log lacks is 0.
    pub start: i64,
    pub end: i64,
    pub win: Option<Arc<Entry>>,
}

type Streak<'a> = Vec<&'a Arc<Entry>>;

/// Each player's longest streak of two wins or more; of equals, the first.
pub(super) fn longest<'a>(played: &'a [Played], rules: &Tournament) -> Vec<Streak<'a>> {
    let mut wins: HashMap<u64, usize> = HashMap::default();
    for game in played.iter().filter(|game| game.win.is_some()) {
        *wins.entry(game.player).or_default() += 1;
    }
    let has_two = |game: &&Played| wins.get(&game.player).is_some_and(|&count| count > 1);
    let mut games: Vec<&Played> = played.iter().filter(has_two).collect();
    games.sort_by_key(|game| game.player);
    let longest_of = |games: &mut [&'a Played]| {
        let streaks = match rules.streak_order() {
            StreakOrder::End => by_end(games, rules.file.overlap_breaks_streak),
            StreakOrder::Start => by_start(games),
        };
        streaks.into_iter().rev().max_by_key(Vec::len).filter(|streak| streak.len() > 1)
    };
    games.chunk_by_mut(|a, b| a.player == b.player).filter_map(longest_of).collect()
}

/// Wins with no loss between them, in the order that the games ended.
fn by_end<'a>(games: &mut [&'a Played], overlap_breaks: bool) -> Vec<Streak<'a>> {
    games.sort_by_key(|game| (game.end, game.start));
    let continues = |a: &&Played, b: &&Played| {
        a.win.is_some() && b.win.is_some() && !(overlap_breaks && b.start < a.end)
    };
    let wins = |run: &[&'a Played]| run.iter().filter_map(|game| game.win.as_ref()).collect();
    games.chunk_by(continues).map(wins).filter(|wins: &Streak<'_>| !wins.is_empty()).collect()
}

/// TNNT's rule, for players with games under way on several servers. A game meets every open streak
/// whose last game ended before it began. A loss closes them all; a win extends the oldest, or opens
/// a new one if it met none.
fn by_start<'a>(games: &mut [&'a Played]) -> Vec<Streak<'a>> {
    games.sort_by_key(|game| game.start);
    let mut streaks: Vec<Streak<'a>> = Vec::new();
    // The open streaks: those whose last game is still under way, by its end, and the rest by age.
    let (mut under_way, mut met) = (BinaryHeap::new(), BinaryHeap::new());
    for game in games {
        while let Some(&Reverse((end, streak))) = under_way.peek()
            && (end < game.start || game.start == 0)
        {
            under_way.pop();
            met.push(Reverse(streak));
        }
        let Some(win) = &game.win else {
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
