//! Every source of in-play points, and where the game differs from NetHackWiki's Score page.

use std::io::{self, Write};

use strum::VariantArray;

use crate::columns::{Cell, Kind, Table};
use crate::report::terminal::{self, BOLD};
use crate::score::awards::{self, Circumstances, Class, Lesson, Use};
use crate::score::rulebook::Awards;
use crate::score::{Change, LaterKills, Rules};

const COLUMNS: [(&str, Kind); 6] = [
    ("source", Kind::String),
    ("points", Kind::Int64),
    ("pays", Kind::String),
    ("free", Kind::String),
    ("remark", Kind::String),
    ("wiki", Kind::String),
];

#[derive(Default)]
struct Row {
    source: String,
    /// `None` where they vary.
    points: Option<i64>,
    /// For a type of item: the uses that pay, and those that identify it for nothing.
    uses: Option<[String; 2]>,
    remark: String,
    /// What the wiki has otherwise.
    wiki: &'static str,
}

fn row(source: &str, points: Option<i64>, remark: &str) -> Row {
    Row { source: source.to_owned(), points, remark: remark.to_owned(), ..Row::default() }
}

impl Row {
    fn wiki(self, wiki: &'static str) -> Row {
        Row { wiki, ..self }
    }

    fn cells(self) -> Vec<Cell<'static>> {
        let text = |text: String| Cell::from(Some(text).filter(|text| !text.is_empty()));
        let [pays, free] = self.uses.unwrap_or_default().map(text);
        vec![
            text(self.source),
            self.points.into(),
            pays,
            free,
            text(self.remark),
            text(self.wiki.to_owned()),
        ]
    }
}

pub(super) fn table(rules: &Rules, own: &Awards) -> Table {
    let mut rows = vec![kill(rules)];
    rows.extend(repeatable());
    // Where the awards have no limit, the Oracle and the items are the variant's own too.
    if own.are_bounded {
        rows.extend(oracle());
    }
    rows.extend(by_change(rules));
    rows.extend(own.own.iter().map(|award| row(award.event, award.points, award.remark)));
    rows.push(identification(rules));
    rows.extend(unpaid());
    if own.are_bounded {
        rows.extend(Class::ALL.into_iter().flat_map(|class| {
            class.types(rules).into_iter().map(move |name| item_type(class, name, rules))
        }));
    }
    Table::typed(&COLUMNS, rows.into_iter().map(Row::cells))
}

fn kill(rules: &Rules) -> Row {
    let worth = "4 x its experience: see `tables monsters`";
    match rules.later_kills() {
        Some(LaterKills::InFull) | None => row("Killing a monster", None, worth),
        Some(LaterKills::HalvedIfRevived) => {
            let remark = format!(
                "{worth}. A revived or cloned one pays less after 20 deaths of its species. Displacing a pet to its death pays as a kill"
            );
            row("Killing a monster", None, &remark).wiki("omits the repeats and the pet")
        }
        Some(LaterKills::Divided) => {
            row("Killing a monster", None, &format!("{worth}, divided by its species' deaths"))
        }
    }
}

fn repeatable() -> [Row; 3] {
    [
        row(
            "Eating a tripe ration",
            Some(awards::TRIPE),
            "Nothing as an orc, or as a carnivore that is not humanoid",
        ),
        row(
            "Sink water that tastes awful",
            Some(awards::SINK),
            "Kicking a sink or digging on it pays nothing",
        ),
        row("Oiling or greasing a squeaky board", Some(awards::SQUEAKY_BOARD), "No limit"),
    ]
}

fn oracle() -> [Row; 5] {
    let major = |source: &str, after_minor: bool| {
        let at = |level: i64| awards::major_consultation(level, after_minor);
        row(source, None, &format!("{} + {} x the hero's level", at(0), at(1) - at(0)))
    };
    [
        row("First minor consultation", Some(awards::minor_consultation(false)), ""),
        row(
            "First minor consultation, after a major one",
            Some(awards::minor_consultation(true)),
            "",
        ),
        major("First major consultation", false),
        major("First major consultation, after a minor one", true),
        row("An underpaid major consultation", Some(0), "It uses up the major award")
            .wiki("omits it"),
    ]
}

fn by_change(rules: &Rules) -> impl Iterator<Item = Row> {
    use Change::*;
    let later = [
        (DisarmingPays, row("Disarming a door or box trap", Some(awards::DISARM), "No limit")),
        (
            TouristExperience,
            row(
                "A Tourist enters a new level",
                None,
                "4 x its difficulty, so no Tourist reaches the minimum",
            ),
        ),
        (TouristExperience, row("A Tourist's first photo of a species", None, "As a kill")),
        (
            HealerExperience,
            row("A Healer heals a pet by spell", None, "4 x the hit points restored"),
        ),
        (
            DeadCatPays,
            row(
                "Finding Schroedinger's cat dead",
                Some(awards::DEAD_CAT),
                "Also when the game's end opens the box",
            ),
        ),
        (LiveCatPays, row("Finding Schroedinger's cat alive", Some(awards::LIVE_CAT), "")),
    ];
    let novel = match rules.has(NovelsAndTaming) {
        true => row("Reading a first novel", Some(awards::NOVEL), ""),
        false => row("Reading a first novel", Some(0), "This game has no novels")
            .wiki("gives 80 for every version"),
    };
    let later = later.into_iter().filter(|(change, _)| rules.has(*change));
    [novel].into_iter().chain(later.map(|(_, row)| row.wiki("omits it")))
}

fn identification(rules: &Rules) -> Row {
    let (forgetting, wiki) = match rules.has(Change::DiscoveriesKept) {
        true => ("Amnesia erases no discoveries", "says that amnesia can erase them"),
        false => (
            "A scroll of amnesia erases up to 24% of the discoveries one time in three, and a mind flayer's tentacle 25%; those pay again",
            "does not say that only a part is erased, nor that it pays again",
        ),
    };
    let unseen = match rules.has(Change::UnseenWandsStayUnknown) {
        true => ". A ray wand that a blind hero has never seen pays on every zap",
        false => "",
    };
    let remark =
        format!("Once for each type that is not known from the start. {forgetting}{unseen}");
    row("Identifying a scroll, potion or wand by use", Some(awards::IDENTIFICATION), &remark)
        .wiki(wiki)
}

fn unpaid() -> [Row; 4] {
    [
        row(
            "A level from a potion, wraith or foocubus",
            Some(0),
            "Lost levels come back free too. An unknown potion still pays for its type",
        ),
        row("A kill by a pet, a trap or another monster", Some(0), ""),
        row("Breaking a wand", Some(0), ""),
        row("Dipping", Some(0), "Even where it identifies a potion").wiki("warns against it"),
    ]
}

fn item_type(class: Class, name: &'static str, rules: &Rules) -> Row {
    let lesson = |how: Use, state: Circumstances| class.lesson(name, how, state, rules);
    let uses = |wanted: Lesson| {
        let uses =
            Use::VARIANTS.iter().filter(|&&how| lesson(how, Circumstances::default()) == wanted);
        uses.map(<&str>::from).collect::<Vec<_>>().join(", ")
    };
    let (pays, plain) = (uses(Lesson::Pays), Circumstances::default());
    let states = [
        ("confused", Circumstances { confused: true, ..plain }),
        ("naked", Circumstances { naked: true, ..plain }),
        ("in dragon scales", Circumstances { in_scales: true, ..plain }),
        ("blind", Circumstances { unseen: true, ..plain }),
    ];
    let how = class.usual_use();
    let is_spared = |state: &Circumstances| {
        lesson(how, plain) == Lesson::Pays && lesson(how, *state) != Lesson::Pays
    };
    let spared: Vec<&str> =
        states.iter().filter(|(_, state)| is_spared(state)).map(|(word, _)| *word).collect();
    let spared = (!spared.is_empty()).then(|| format!("Nothing while {}", spared.join(", or ")));
    let (condition, wiki) = peculiarity(class, name, &pays, rules);
    let remarks: Vec<String> = spared.into_iter().chain(condition.map(str::to_owned)).collect();
    Row {
        source: format!("{class} of {name}"),
        points: Some(if pays.is_empty() { 0 } else { awards::IDENTIFICATION }),
        uses: Some([pays, uses(Lesson::Free)]),
        remark: remarks.join(". "),
        wiki,
    }
}

/// A condition on a type's award, and what the wiki has otherwise.
fn peculiarity(
    class: Class,
    name: &str,
    pays: &str,
    rules: &Rules,
) -> (Option<&'static str>, &'static str) {
    const ALWAYS: &str = "says that it always pays";
    let is_later = rules.has(Change::UndirectedWandsMustBeSeen);
    match (class, name) {
        (Class::Scroll, "enchant weapon") => (None, "advises caution, but it never pays"),
        (Class::Scroll, "remove curse") if !pays.is_empty() => (
            Some("Only if it uncurses something known to be cursed"),
            "says that it never identifies itself",
        ),
        (Class::Scroll, "enchant armor") => (Some("Only if the armour's enchantment is known"), ""),
        (Class::Scroll, "amnesia") => (Some("It identifies itself after the forgetting"), ""),
        (Class::Potion, "water") => (Some("Only if uncursed"), ""),
        (Class::Potion, "see invisible") => (Some("Only if the hero is invisible"), ""),
        (Class::Wand, "light") => (None, ALWAYS),
        (Class::Wand, "create monster") => (Some("Only if the hero notices the monster"), ALWAYS),
        (Class::Wand, "secret door detection") if !is_later => {
            (Some("Only if it finds something"), ALWAYS)
        }
        (Class::Wand, "wishing") if is_later => (Some("Only if the wish is granted"), ALWAYS),
        (Class::Wand, "stasis") => (None, "says that a wand with no direction always pays"),
        (Class::Wand, "cold" | "death" | "magic missile" | "sleep") => {
            (None, "says that engraving pays")
        }
        (Class::Wand, "nothing") => (None, "says that any zap up or down pays"),
        (Class::Wand, "probing") => (None, ""),
        (Class::Wand, _) if pays == <&str>::from(Use::ZapDown) => {
            (Some("Only with a telling result, or at a steed"), "says that any zap up or down pays")
        }
        _ => (None, ""),
    }
}

/// The table is too wide for a screen, so each row becomes a short paragraph.
pub(super) fn print(out: &mut impl Write, table: &Table) -> io::Result<()> {
    let mut heading = "";
    for row in &table.rows {
        let [source, points, pays, free, remark, wiki] = &row[..] else { continue };
        let own = if *free == Cell::Null { "Events" } else { "Identifying by use" };
        if own != heading {
            writeln!(out, "{}{BOLD}{own}{BOLD:#}", if heading.is_empty() { "" } else { "\n" })?;
            heading = own;
        }
        let amount = if *points == Cell::Null { "varies".into() } else { points.plain() };
        terminal::wrapped(out, &format!("{amount:>6}  "), &source.plain())?;
        let details = [("pays: ", pays), ("free: ", free), ("", remark), ("NetHackWiki ", wiki)];
        for (label, cell) in details.into_iter().filter(|(_, cell)| **cell != Cell::Null) {
            terminal::wrapped(out, &" ".repeat(10), &format!("{label}{}", cell.plain()))?;
        }
    }
    Ok(())
}
