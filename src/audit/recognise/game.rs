//! Tells which game wrote a dumplog: by its title, or else by its wording and contents.

use strum::VariantArray;

use crate::game::{Branch, Dumplog, Ending, Listed, Named, Role, Ruleset, Variant};
use crate::parse::{Style, Wording};
use crate::score::{Item, Rules, Species};

/// A variant's hero who killed this many kinds of monster would have killed one of its own.
const TELLING_SPECIES: usize = 25;

fn has_style(ruleset: Ruleset, wording: &Wording) -> bool {
    use Ruleset::*;
    let is_old = matches!(ruleset, V343 | UnNetHack | SlashEm | DNetHack | GruntHack | SporkHack);
    let is_later = matches!(ruleset, V36 | V37 | V50 | EvilHack | XNetHack | HackEm | SpliceHack);
    match wording.style {
        Style::V343 => is_old,
        Style::Later => is_later,
        Style::Unknown | Style::Mixed => is_old || is_later && !wording.names_killer,
    }
}

/// The three letters of a role, by its full name in any game.
fn role_code(name: &str) -> Option<&'static str> {
    let own = |&ruleset: &Ruleset| Some(Rules::new(ruleset).for_role(name).hero()?.code);
    let code = Role::from_name(name).map(Role::code);
    code.or_else(|| Ruleset::VARIANTS.iter().find_map(own)).filter(|_| name.len() > 3)
}

/// Sets the role, and the variant where that is settled, and otherwise the rulesets that are left.
pub(super) fn tell(wording: &Wording, dumplog: &mut Dumplog) {
    let mut titles = wording.titles.iter().map(String::as_str);
    let role = wording.role.as_deref().or_else(|| titles.find(|title| role_code(title).is_some()));
    dumplog.role = role.and_then(role_code).map(str::to_owned);
    let styled = Ruleset::VARIANTS.iter().copied().filter(|&ruleset| has_style(ruleset, wording));
    let (vanilla, variants): (Vec<_>, Vec<_>) = styled.partition(|ruleset| ruleset.is_vanilla());
    let rulesets = match (&dumplog.variant, &dumplog.version) {
        (Some(variant), _) if !variant.is_vanilla() => return,
        (_, Some(version)) => Ruleset::of_version(version).into_iter().collect(),
        (Some(_), None) => vanilla,
        (None, None) => untitled(&Contents { wording, dumplog, role }, vanilla, variants),
    };
    match rulesets[..] {
        [] if dumplog.variant.is_none() => dumplog.variant = Some(Named::Known(Variant::Unknown)),
        [only] if !only.is_vanilla() => dumplog.variant = Some(Named::Known(only.variant())),
        _ => dumplog.rulesets = rulesets,
    }
}

/// `vanilla` and `variants` are the rulesets that have the dumplog's style.
fn untitled(
    contents: &Contents<'_>,
    vanilla: Vec<Ruleset>,
    variants: Vec<Ruleset>,
) -> Vec<Ruleset> {
    let Contents { wording, dumplog, .. } = contents;
    let is_strange = dumplog.role.is_none() || dumplog.race.is_none();
    match wording.mark {
        _ if wording.role.is_some() && is_strange => return Vec::new(),
        Some(Ruleset::EvilHack) if !contents.fit(Ruleset::EvilHack) => {
            return vec![Ruleset::EvilHack, Ruleset::HackEm];
        }
        Some(marked) => return vec![marked],
        // In a paste it may be the poster's own.
        None if wording.has_strange_heading && dumplog.whole => return Vec::new(),
        None => {}
    }
    let fits_vanilla = vanilla.iter().any(|&ruleset| contents.fit(ruleset));
    let is_priced = vanilla.iter().any(|&ruleset| contents.are_priced_as(ruleset));
    if fits_vanilla && is_priced && contents.vouch_for_vanilla() {
        return vanilla;
    }
    // Of those that have tables, only SLASH'EM leaves no mark in a whole dumplog of today's.
    let may_be_slashem = dumplog.whole && !wording.states_alignment_record;
    let is_possible = |&ruleset: &Ruleset| match ruleset {
        _ if !dumplog.whole => true,
        Ruleset::SlashEm => may_be_slashem,
        _ => !fits_vanilla && !may_be_slashem,
    };
    let (tabled, untabled): (Vec<_>, Vec<_>) =
        variants.into_iter().partition(|&one| Rules::new(one).book().species.is_some());
    let tabled: Vec<Ruleset> = tabled.into_iter().filter(is_possible).collect();
    let mut fitting: Vec<Ruleset> =
        tabled.iter().copied().filter(|&one| contents.fit(one)).collect();
    if fits_vanilla {
        // A price that is no game's is a fault, and no sign of a variant.
        fitting.retain(|&one| contents.are_priced_as(one) && !contents.would_be_marked(one));
        fitting
            .retain(|&one| one != Ruleset::DNetHack || !is_priced || contents.may_need_dnethack());
        return [vanilla, fitting].concat();
    }
    if may_be_slashem && fitting == [Ruleset::SlashEm] {
        return fitting;
    }
    // A server can add a monster, an artifact or a branch to vanilla, but not a hero. And a name
    // that is in no table, such as a damaged one, rules out no game.
    let vanilla = if contents.have_vanilla_hero() { vanilla } else { Vec::new() };
    [vanilla, if fitting.is_empty() { tabled } else { fitting }, untabled].concat()
}

struct Contents<'a> {
    wording: &'a Wording,
    dumplog: &'a Dumplog,
    /// The role's full name.
    role: Option<&'a str>,
}

impl Contents<'_> {
    /// Whether a ruleset has everything that is named, as far as its book tells.
    fn fit(&self, ruleset: Ruleset) -> bool {
        let rules = Rules::new(ruleset);
        let has_role = self.role.is_none_or(|role| {
            Role::from_name(role).is_some() || rules.for_role(role).hero().is_some()
        });
        let mut slain = self.dumplog.vanquished.iter().flat_map(|list| &list.entries);
        let has_species = rules.book().species.is_none()
            || slain.all(|slain| Species::find(&slain.name, &rules).is_some());
        let has_items = rules.book().items.is_none()
            || self.listed().all(|listed| Item::find(&listed.name, &rules).is_some());
        let has_rest = !ruleset.is_vanilla()
            || self.have_vanilla_hero()
                && self.have_vanilla_branches()
                && !self.wording.has_variant_ending;
        has_role && has_species && has_items && has_rest
    }

    fn listed(&self) -> impl Iterator<Item = &Listed> {
        let closing = &self.dumplog.closing;
        closing.artifacts.iter().chain(&closing.valuables)
    }

    fn are_priced_as(&self, ruleset: Ruleset) -> bool {
        let rules = Rules::new(ruleset);
        self.listed().all(|listed| {
            let item = Item::find(&listed.name, &rules);
            item.is_none_or(|item| item.may_cost(listed.worth / listed.count.max(1), &rules))
        })
    }

    fn have_vanilla_hero(&self) -> bool {
        let Dumplog { race, role, .. } = self.dumplog;
        race.as_deref().is_none_or(|race| ["Hum", "Elf", "Dwa", "Gno", "Orc"].contains(&race))
            && role.as_deref().is_none_or(|role| Role::from_name(role).is_some())
    }

    fn have_vanilla_branches(&self) -> bool {
        let visited = self.dumplog.overview.iter().flat_map(|overview| &overview.branches);
        let mut names = visited.map(|branch| &branch.name).chain(&self.dumplog.closing.branch);
        names.all(|name| Branch::is_vanilla(name))
    }

    /// Whether a paste has a section after which this variant's mark would have followed.
    fn would_be_marked(&self, ruleset: Ruleset) -> bool {
        let Dumplog { conduct, vanquished, .. } = self.dumplog;
        let has_old_headings = self.wording.style == Style::V343;
        match ruleset {
            Ruleset::UnNetHack => has_old_headings,
            Ruleset::DNetHack => has_old_headings && conduct.is_some(),
            Ruleset::EvilHack => conduct.is_some() || vanquished.is_some(),
            _ => false,
        }
    }

    /// dNetHack's oldest dungeons are not known, so its books would excuse any low score. It is tried
    /// only for what sets it apart: its awards, and a win that is not doubled.
    fn may_need_dnethack(&self) -> bool {
        let Dumplog { closing, vanquished, .. } = self.dumplog;
        let is_win = closing.ending == Some(Ending::Ascended);
        let rules = Rules::new(Ruleset::DNetHack);
        let least =
            rules.book().dungeon.map(|dungeon| crate::score::depth_bonus(dungeon.sanctum.min));
        vanquished.is_some() || is_win && Some(closing.points.value) >= least
    }

    /// Whether there is so much of the dumplog that a variant would have shown.
    fn vouch_for_vanilla(&self) -> bool {
        let Dumplog { overview, conduct, vanquished, whole, .. } = self.dumplog;
        let species = vanquished.as_ref().map_or(0, |list| list.entries.len());
        self.wording.states_alignment_record
            || overview.is_some() && (conduct.is_some() || vanquished.is_some())
            || self.wording.style == Style::Later && conduct.is_some()
            || species >= TELLING_SPECIES && !whole
    }
}
