//! Decides which game wrote the logs, and so which rulebook judges them.

use super::checks::{self, reading};
use super::{Game, Severity, figures, first_turn};
use crate::game::{Dumplog, Ending, Mode, Named, Ruleset, Variant};
use crate::parse::Key;
use crate::score::{Release, Rules, Species};

/// No release's tables are thought to differ from the recorded one's by this factor.
const TABLES_DIFFER_BY: i64 = 2;

/// The choices that bear on every game of a run.
pub(crate) struct Judge<'a> {
    pub variant: Option<Named<Variant, &'a str>>,
    pub ruleset: Option<Ruleset>,
    pub low_score: i64,
}

impl<'a> Judge<'a> {
    /// Audits a game whose source, fields and dumplog are filled in. `marked` is the variant that
    /// the line or the dumplog was recognised as.
    pub(crate) fn judge(&self, game: &mut Game<&'a str>, marked: Option<Named<Variant, &'a str>>) {
        let variant = self.variant(game, marked);
        let vanilla = variant.is_vanilla();
        game.variant = Some(variant);
        game.mode = mode(game, vanilla).or(game.mode);
        game.ending = match game.fields.death {
            Some(death) if vanilla => Some(Ending::of_death(death)),
            Some(death) => Some(Ending::of_variant_death(death)),
            None => game.dumplog().and_then(|dumplog| dumplog.closing.ending),
        };
        if vanilla {
            self.as_vanilla(game, marked);
        } else {
            self.as_variant(game, variant.known());
        }
        checks::on_any_game(game);
    }

    fn variant(
        &self,
        game: &Game<&'a str>,
        marked: Option<Named<Variant, &'a str>>,
    ) -> Named<Variant, &'a str> {
        match (self.variant, self.ruleset) {
            (Some(named), _) => named,
            // A log that states nothing is that game's whose rules the user names.
            (None, Some(ruleset)) if game.fields.version.is_none() && marked.is_none() => {
                Named::Known(ruleset.variant())
            }
            _ if game.line.is_some() => marked.unwrap_or(Named::Known(Variant::Unknown)),
            _ => marked.unwrap_or(Named::Known(Variant::NetHack)),
        }
    }

    #[inline]
    fn as_vanilla(&self, game: &mut Game<&'a str>, marked: Option<Named<Variant, &'a str>>) {
        // The user's ruleset is for logs that leave it open, not for a dumplog of another style.
        let fits = |ruleset: &Ruleset| {
            let fitting = game.dumplog().map_or(&[][..], |dumplog| &dumplog.rulesets);
            ruleset.is_vanilla() && (fitting.is_empty() || fitting.contains(ruleset))
        };
        let logged = game.fields.version.and_then(Ruleset::of_version);
        if let Some(ruleset) = logged.or_else(|| self.ruleset.filter(fits)) {
            if !first_turn::recall(game, ruleset) {
                figures::work_out(game, Rules::new(ruleset), self.low_score);
            }
            return;
        }
        let is_settled = self.variant.or(marked).is_some() || game.line.is_some();
        let mut fitting = game.dumplog().map(fitting_rulesets).unwrap_or_default();
        fitting.retain(|ruleset| ruleset.is_vanilla() || !is_settled);
        let day = game.day_of_rules();
        self.under_mildest(
            game,
            fitting.iter().flat_map(|&ruleset| Rules::editions(ruleset, None, day)),
        );
        if let Some(ruleset) = game.ruleset.filter(|ruleset| !ruleset.is_vanilla()) {
            game.variant = Some(Named::Known(ruleset.variant()));
        }
        if fitting.len() > 1 {
            game.add(reading::ruleset_assumed(&fitting, game.ruleset));
        }
    }

    fn as_variant(&self, game: &mut Game<&'a str>, variant: Option<Variant>) {
        let release = game.fields.version.and_then(Release::of);
        match variant.and_then(Ruleset::of_variant) {
            Some(ruleset) => {
                self.under_mildest(game, Rules::editions(ruleset, release, game.day_of_rules()))
            }
            None => game.add(reading::unknown_rules(game)),
        }
    }

    /// Tries every rulebook that can have scored the game. Of equal verdicts, the first stands.
    fn under_mildest(&self, game: &mut Game<&'a str>, books: impl Iterator<Item = Rules>) {
        let mut books = books.peekable();
        let Some(first) = books.next() else { return game.add(reading::unknown_rules(game)) };
        let untried = books.peek().map(|_| game.clone());
        figures::work_out(game, first, self.low_score);
        let Some(untried) = untried else { return };
        let mut doubt = None;
        for rules in books {
            // Only another of vanilla's can do better than to clear the game.
            if !game.verdict.is_flagged() && !rules.ruleset().is_vanilla() {
                break;
            }
            let mut trial = untried.clone();
            figures::work_out(&mut trial, rules, self.low_score);
            if is_milder(&trial, game) {
                if trial.ruleset == game.ruleset && game.fields.version.is_none() {
                    doubt = doubt.or_else(|| Some(reading::release_assumed(game)));
                }
                *game = trial;
            }
        }
        doubt.into_iter().for_each(|finding| game.add(finding));
    }
}

/// Whether a trial under a later rulebook is to replace the verdict that stands.
fn is_milder(trial: &Game<&str>, standing: &Game<&str>) -> bool {
    let is_nethack = |game: &Game<&str>| game.ruleset.is_some_and(Ruleset::is_vanilla);
    if is_nethack(standing) && !is_nethack(trial) {
        // That a variant's book is less sure of itself does not soften what every book finds.
        return standing.verdict.is_flagged() && !trial.verdict.is_flagged();
    }
    let lacks_tables = trial.ruleset == standing.ruleset && trial.figures.ceiling.is_none();
    trial.verdict < standing.verdict && !(lacks_tables && is_only_far_above_ceiling(standing))
}

fn is_only_far_above_ceiling(game: &Game<&str>) -> bool {
    let (points, ceiling) = (game.fields.points, game.figures.ceiling);
    points.zip(ceiling).is_some_and(|(points, ceiling)| points / TABLES_DIFFER_BY > ceiling)
        && game.findings.iter().all(|finding| finding.severity < Severity::Impossible)
}

/// The rulesets whose dumplogs look like this one. Of vanilla's, only those that know all its
/// species, if any do.
fn fitting_rulesets(dumplog: &Dumplog) -> Vec<Ruleset> {
    /// More lines than any game has species.
    const MOST_TRIED: usize = 2000;
    let slain = dumplog.vanquished.iter().flat_map(|list| &list.entries).take(MOST_TRIED);
    let knows_all = |ruleset: Ruleset| {
        slain.clone().all(|slain| Species::find(&slain.name, &Rules::new(ruleset)).is_some())
    };
    let mut fitting = dumplog.rulesets.clone();
    if fitting.iter().any(|&ruleset| ruleset.is_vanilla() && knows_all(ruleset)) {
        fitting.retain(|&ruleset| !ruleset.is_vanilla() || knows_all(ruleset));
    }
    fitting
}

#[inline]
fn mode<'a>(game: &Game<&'a str>, vanilla: bool) -> Option<Named<Mode, &'a str>> {
    let line = &game.fields;
    let is_polyinit =
        || game.rare_field(Key::Polyinit).is_some_and(|form| !matches!(form, "none" | ""));
    let mode = match (line.flags, line.mode) {
        (Some(flags), _) if flags & 1 != 0 => Mode::Wizard,
        (Some(flags), _) if flags & 2 != 0 => Mode::Explore,
        _ if let Some(mode) = listed_mode(game) => mode,
        _ if !vanilla && is_polyinit() => Mode::Polyinit,
        (_, Some("normal" | "modern")) if line.extra_field("scoring") == Some("no") => {
            Mode::NonScoring
        }
        (_, Some(name)) => return Some(name.into()),
        (Some(_), None) => Mode::Normal,
        (None, None) => game.dumplog()?.mode.as_ref()?.known().unwrap_or(Mode::Explore),
    };
    Some(Named::Known(mode))
}

/// Wizard or explore mode, if one of the lists that some variants log has it.
#[inline]
fn listed_mode(game: &Game<&str>) -> Option<Mode> {
    let lists = [game.fields.mode, game.rare_field(Key::Modes), game.rare_field(Key::Gamemode)];
    lists.iter().find(|list| list.is_some())?;
    let names = lists.into_iter().flatten().flat_map(|list| list.split(','));
    let mut modes = names.filter_map(|name| name.trim().parse().ok());
    modes.find(|mode| matches!(mode, Mode::Wizard | Mode::Explore))
}
