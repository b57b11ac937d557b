//! What a dumplog states: its parser's statements, and those that follow from its other parts.

use strum::VariantArray;

use super::{Testimony, line};
use crate::game::statement::{Fact, Statement, Witness};
use crate::game::{
    Achievement, Branch, Conduct, Dumplog, Ending, Line, Mode, Named, Span, Vanquished,
};
use crate::score::classic::CarriedGold;
use crate::score::{Release, Rules, Species, Trait, depth};

/// The printed times are local, and summer time can begin or end between them.
const SUMMER_TIME: i64 = 3600;

/// The species that EvilHack and UnNetHack count in fields of their own.
const COUNTED: [(&str, &str); 4] = [
    ("killed_nazgul", "Nazgul"),
    ("killed_erinyes", "erinys"),
    ("killed_archangels", "Archangel"),
    ("killed_weeping_archangels", "weeping archangel"),
];

pub(super) fn testify(dumplog: &Dumplog, rules: Option<&Rules>, testimony: &mut Testimony) {
    for Statement { fact, witness, value, line } in &dumplog.statements {
        // `tally` holds these names against the table of species.
        if !matches!(fact, Fact::Slain(_)) {
            testimony.hear(fact.clone(), *witness, Some(value.clone()), *line);
        }
    }
    final_lines(dumplog, testimony);
    hero(dumplog, testimony);
    conducts(dumplog, testimony);
    dumplog.vanquished.as_ref().inspect(|list| total(list, testimony));
    if let Some(rules) = rules.filter(|_| dumplog.whole) {
        gold(dumplog, rules, testimony);
        overview(dumplog, rules, testimony);
    }
}

fn final_lines(dumplog: &Dumplog, testimony: &mut Testimony) {
    let closing = &dumplog.closing;
    let last = dumplog.quotes.last().map_or(0, |quote| quote.line);
    testimony.hear(Fact::Ending, Witness::FinalLines, closing.ending, last);
    for (fact, figure, line) in [
        (Fact::Points, closing.points.value, closing.points.line),
        (Fact::Gold, closing.gold.value, closing.gold.line),
        (Fact::Turns, closing.turns, closing.gold.line),
        (Fact::Level, closing.level, last),
        (Fact::MaxHitPoints, closing.maxhp, last),
    ] {
        testimony.hear(fact, Witness::FinalLines, Some(figure), line);
    }
    // Only the first two branches have the same number in every build.
    let level = closing.branch_level.map(Span::exactly);
    let (number, depth) = match closing.branch.as_deref() {
        Some(Branch::DOOM) => (Some(Span::exactly(0)), level),
        Some(Branch::GEHENNOM) => (Some(Span::exactly(1)), level),
        Some(Branch::QUEST) => (Some(Span::at_least(2)), None),
        Some(name) if Branch::NUMBERED_BY_DEPTH.contains(&name) => (Some(Span::at_least(2)), level),
        Some(Branch::PLANES | Branch::ASTRAL) => (None, Some(Span::new(i64::MIN, 0))),
        _ => (None, None),
    };
    testimony.hear(Fact::Branch, Witness::FinalLines, number, closing.points.line);
    testimony.hear(Fact::Depth, Witness::FinalLines, depth, closing.points.line);
}

fn hero(dumplog: &Dumplog, testimony: &mut Testimony) {
    let (shown, release) = (dumplog.as_line(), dumplog.version.as_deref().and_then(Release::of));
    // A dumplog does not always show the mode, so only one that is not ranked is held to it.
    let mode = dumplog.mode.as_ref().filter(|mode| mode.known().is_some_and(Mode::is_unscored));
    for (fact, witness, word) in [
        (Fact::Role, Witness::Header, shown.role),
        (Fact::Race, Witness::Header, shown.race),
        (Fact::Gender, Witness::Header, shown.gender),
        (Fact::Alignment, Witness::Header, shown.align),
        (Fact::StartingGender, Witness::Attributes, dumplog.gender0.as_deref()),
        (Fact::StartingAlignment, Witness::Attributes, dumplog.align0.as_deref()),
        (Fact::Mode, Witness::Attributes, mode.map(|mode| &**mode)),
    ] {
        testimony.hear(fact, witness, word.map(str::to_owned), 0);
    }
    testimony.hear(Fact::Version, Witness::Header, release.map(|one| one.to_string()), 0);
    testimony.hear(Fact::Experience, Witness::Attributes, dumplog.experience, 0);
    if let Some(seen) = dumplog.devotion {
        testimony.hear(
            Fact::Converted,
            Witness::Attributes,
            Some(line::conversion(seen.value)),
            seen.line,
        );
    }
    let lasted =
        dumplog.clock.map(|clock| Span::exactly((clock.ended - clock.began).num_seconds()));
    let lasted = lasted.map(|lasted| lasted + Span::new(-SUMMER_TIME, SUMMER_TIME));
    testimony.hear(Fact::Duration, Witness::Clock, lasted, 0);
}

fn conducts(dumplog: &Dumplog, testimony: &mut Testimony) {
    let Some(bits) = dumplog.conduct.filter(|_| dumplog.whole) else { return };
    for &conduct in Conduct::VARIANTS {
        // A stricter conduct's sentence stands in for these, and does not prove them: blood breaks
        // a diet but not a fast, and a refused artifact is an artifact wish but no wish.
        let stricter = match conduct {
            Conduct::Vegan | Conduct::Vegetarian => Conduct::Foodless.bit(),
            Conduct::Artiwishless => Conduct::Wishless.bit(),
            _ => 0,
        };
        let kept = (bits & stricter == 0).then_some(bits & conduct.bit() != 0);
        testimony.hear(Fact::Conduct(conduct), Witness::Conducts, kept, 0);
    }
}

fn total(list: &Vanquished, testimony: &mut Testimony) {
    let Some(first) = list.entries.first() else { return };
    let sum = list.entries.iter().fold(0, |sum: i64, slain| sum.saturating_add(slain.count));
    if let Some(total) = list.total {
        testimony.hear(Fact::Vanquished, Witness::Vanquished, Some(sum), first.line);
        testimony.hear(Fact::Vanquished, Witness::VanquishedTotal, Some(total.value), total.line);
    } else {
        testimony.hear(
            Fact::Species,
            Witness::Vanquished,
            Some(list.entries.len() as i64),
            first.line,
        );
        testimony.hear(Fact::Species, Witness::NoTotal, Some(1), 0);
    }
}

fn gold(dumplog: &Dumplog, rules: &Rules, testimony: &mut Testimony) {
    let Some((carried, logs)) = CarriedGold::of(dumplog).zip(rules.book().logs) else { return };
    // Some games show loose gold only on a status line that is drawn before debts are settled.
    let loose = if logs.screen_before_settling { dumplog.status_gold } else { Some(carried.loose) };
    let held = loose.map(|loose| Span::exactly(loose) + carried.contained);
    testimony.hear(
        Fact::LooseGold,
        Witness::Inventory,
        loose.filter(|_| !logs.screen_before_settling),
        0,
    );
    // A shopkeeper takes a dead hero's pack after it has been listed.
    let closing = &dumplog.closing;
    let is_taken = closing.gold.value == 0 && closing.ending == Some(Ending::Died);
    if is_taken {
        testimony.statements.retain(|one| super::key(one) != (&Fact::Gold, Witness::Attributes));
    }
    let may_be_less = is_taken || logs.screen_before_settling;
    let held = held.map(|held| if may_be_less { Span::new(i64::MIN, held.max) } else { held });
    testimony.hear(Fact::Gold, Witness::Inventory, held, 0);
}

fn overview(dumplog: &Dumplog, rules: &Rules, testimony: &mut Testimony) {
    let Some((overview, dungeon)) = dumplog.overview.as_ref().zip(rules.book().dungeon) else {
        return;
    };
    let first = overview.branches.first().map_or(0, |branch| branch.line);
    testimony.hear(
        Fact::DeepestLevel,
        Witness::Overview,
        Some(depth::outside_quest(overview, &dungeon)),
        first,
    );
    // Wizard mode can teleport past a branch.
    if dumplog.mode == Some(Named::Known(Mode::Wizard)) {
        return;
    }
    for (achievement, name) in [
        (Achievement::EnteredGehennom, Branch::GEHENNOM),
        (Achievement::EnteredElementalPlanes, Branch::PLANES),
    ] {
        let line = overview.branch(name).map(|branch| branch.line);
        testimony.hear(
            Fact::Achievement(achievement),
            Witness::Overview,
            Some(line.is_some()),
            line.unwrap_or(first),
        );
    }
}

/// Asks each list of the dead about every unique monster that any of them names.
pub(super) fn tally(
    dumplog: &Dumplog,
    line: Option<&Line<&str>>,
    rules: &Rules,
    testimony: &mut Testimony,
) {
    let Some(list) =
        dumplog.vanquished.as_ref().filter(|_| dumplog.whole && rules.book().species.is_some())
    else {
        return;
    };
    let find = |name: &str| Species::find(name, rules);
    // A name that is not known may be any monster's.
    let slain: Option<Vec<_>> =
        list.entries.iter().map(|slain| Some((find(&slain.name)?, slain))).collect();
    let Some(slain) = slain else { return };
    let listed = |name: &str| {
        let own =
            slain.iter().filter(|(species, _)| species.name() == name).map(|&(_, slain)| slain);
        let place = own.clone().next().or(list.entries.first()).map_or(0, |slain| slain.line);
        (own.fold(0, |sum: i64, slain| sum.saturating_add(slain.count)), place)
    };
    let (deaths, place) = listed("Medusa");
    testimony.hear(
        Fact::Achievement(Achievement::DefeatedMedusa),
        Witness::Vanquished,
        Some(deaths > 0),
        place,
    );

    let logged = line.and_then(|line| line.extra_field("killed_uniques"));
    let is_whole = line.is_some_and(|line| line.extra_field("killed_nazgul").is_some());
    let events = dumplog.statements.iter().filter_map(|statement| match &statement.fact {
        Fact::Slain(name) => Some((&**name, statement.line)),
        _ => None,
    });
    let named = logged
        .into_iter()
        .flat_map(|list| list.split(','))
        .chain(events.clone().map(|(name, _)| name));
    let all = slain.iter().map(|&(species, _)| species).chain(named.filter_map(find));
    // High priests are marked as unique, but there are four.
    let is_unique =
        |species: &&Species| species.is(Trait::Unique) && !species.name().starts_with("high ");
    let mut uniques: Vec<&str> = all.filter(is_unique).map(Species::name).collect();
    uniques.sort_unstable();
    uniques.dedup();
    let silence =
        dumplog.statements.iter().find(|one| one.fact == Fact::OtherUniques).map(|one| one.line);
    let some = |died: bool| if died { Span::at_least(1) } else { Span::ZERO };
    for &name in &uniques {
        let fact = || Fact::Slain(name.into());
        let (deaths, place) = listed(name);
        testimony.hear(fact(), Witness::Vanquished, Some(deaths), place);
        testimony.hear(
            fact(),
            Witness::LineCounts,
            logged.and_then(|list| line::lists(list, name, is_whole)).map(some),
            0,
        );
        // An event can add words to a name, and then says nothing either way.
        let event =
            events.clone().find(|(words, _)| find(words).is_some_and(|one| one.name() == name));
        let is_unnamed = || !events.clone().any(|(words, _)| words.contains(name));
        if let Some(place) = event.map(|(_, line)| line).or(silence.filter(|_| is_unnamed())) {
            testimony.hear(fact(), Witness::Events, Some(some(event.is_some())), place);
        }
    }
    for (key, name) in COUNTED {
        if let Some(count) =
            line.and_then(|line| line::count(line, key)).filter(|_| find(name).is_some())
        {
            let (deaths, place) = listed(name);
            testimony.hear(Fact::Slain(name.into()), Witness::LineCounts, Some(count), 0);
            testimony.hear(Fact::Slain(name.into()), Witness::Vanquished, Some(deaths), place);
        }
    }
}
