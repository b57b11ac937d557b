//! Links from games to their dumplogs.

use crate::audit::Game;
use crate::settings::Template;

/// A player can make a name, and so a link, of any length.
const LONGEST_LINK: usize = 800;

/// Holds the template for games whose server has none of its own.
pub(crate) struct Links(pub Option<Template>);

impl Links {
    pub(super) fn to(&self, game: &Game<&str>) -> Option<String> {
        let own = game.origin.as_ref().and_then(|origin| origin.dumplog_url.as_deref());
        let url = match own {
            Some(own) => Template::for_urls(own).ok()?.url(&game.fields),
            None => self.0.as_ref()?.url(&game.fields),
        };
        url.filter(|url| url.len() < LONGEST_LINK)
    }
}
