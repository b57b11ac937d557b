//! The tombstone, and what 3.4.3 and its forks write around the last of the final lines.

use super::{Row, counted};
use crate::game::statement::{Fact, Witness};
use crate::game::{Dumplog, Ending, Span};

/// The most gold that 5.0's stone has room for.
const MOST_GOLD: i64 = 999_999_999;
/// The top ten cuts a name to this many bytes, or more.
const SHORTEST_CUT: usize = 10;
/// A shorter game is too like its player's others to be told from them in the top ten.
const TELLING_TURNS: i64 = 500;

pub(super) fn tombstone(rows: &[Row<'_>], dumplog: &mut Dumplog) {
    let Some(peace) = rows.iter().position(|row| row.text.contains(" PEACE ")) else { return };
    dumplog.state(Fact::Ending, Witness::Tombstone, Ending::Died, rows[peace].line);
    // The name comes between, and can imitate the gold.
    let Some(row) = rows.get(peace + 3) else { return };
    if let Some((gold, "Au")) = counted(row.text.trim_matches(['|', ' '])) {
        let most = if gold == MOST_GOLD { i64::MAX } else { gold };
        dumplog.state(Fact::Gold, Witness::Tombstone, Span::new(gold, most), row.line);
    }
}

pub(super) fn read(rows: &[Row<'_>], dumplog: &mut Dumplog) {
    let killer = rows.iter().find_map(|row| Some(row.seen(row.text.strip_prefix("Killer: ")?)));
    if let Some(killer) = killer.filter(|killer| killer.line > dumplog.closing.gold.line) {
        // Any words pass for a death, so only the game's own for one are taken as that.
        let ending = Ending::of_death(killer.value);
        let is_monster =
            killer.value.split(' ').all(|word| word.bytes().all(|b| b.is_ascii_alphabetic()));
        if ending == Ending::of_variant_death(killer.value)
            && (ending != Ending::Died || is_monster)
        {
            dumplog.state(Fact::Ending, Witness::Killer, ending, killer.line);
        }
    }
    if let Some((points, line)) = own_entry(rows, dumplog) {
        dumplog.state(Fact::Points, Witness::TopTen, points, line);
    }
}

/// The points and line of the hero's entry, where the game says that it has one. Of several that
/// fit, it may be any.
fn own_entry(rows: &[Row<'_>], dumplog: &Dumplog) -> Option<(i64, usize)> {
    let is_ranked = |row: &Row<'_>| {
        row.text == "You made the top ten list!" || row.text.starts_with("You reached the ")
    };
    let rows = &rows[rows.iter().position(is_ranked)?..];
    let (name, role, closing) =
        (dumplog.name.as_deref()?, dumplog.role.as_deref()?, &dumplog.closing);
    let most_hp = format!("[{}]", closing.maxhp);
    let is_own = |hero: &str| {
        hero.split_once(&format!("-{role}")).is_some_and(|(shown, _)| {
            shown == name || shown.len() >= SHORTEST_CUT && name.starts_with(shown)
        })
    };
    // An entry wraps, and ends with the hit points.
    let entries = rows.split_inclusive(|row| row.text.ends_with(']'));
    let own = entries.filter(|entry| entry.last().is_some_and(|row| row.text.ends_with(&most_hp)));
    let mut own = own.filter_map(|entry| {
        let (_rank, rest) = counted(entry[0].text.trim_start_matches(['*', ' ']))?;
        let (points, hero) = rest.trim_start().split_once("  ")?;
        Some((points.parse().ok().filter(|_| is_own(hero))?, entry[0].line))
    });
    let first = own.next().filter(|_| closing.turns >= TELLING_TURNS)?;
    Some(own.find(|entry| entry.0 == closing.points.value).unwrap_or(first))
}
