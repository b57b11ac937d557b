//! The last messages of the game.

use super::Row;
use crate::game::Dumplog;

const FORGETTING: [&str; 5] = [
    "Thinking of Maud",
    "Who was that Maud",
    "As your mind turns inward",
    "Your mind releases itself",
    "Your brain is eaten",
];

pub(super) fn read<'a>(rows: impl Iterator<Item = &'a Row<'a>>, dumplog: &mut Dumplog) {
    for row in rows {
        let text = row.text;
        let victim =
            text.strip_prefix("You kill the ").or_else(|| text.strip_prefix("You destroy the "));
        if let Some(species) = victim.and_then(|victim| victim.strip_suffix('!')) {
            dumplog.last_kills.push(row.seen(species.to_owned()));
        } else if FORGETTING.iter().any(|words| text.starts_with(words)) {
            dumplog.amnesia.push(row.seen(text.to_owned()));
        }
    }
}
