//! A hero who goes through the events in order, and remembers what decides the later ones' worth.

use foldhash::{HashMap, HashSet};
use toml::Spanned;

use super::Award;
use super::file::{Event, File, Form, Kind};
use super::names::{ItemType, Names, Read};
use crate::game::Role;
use crate::score::awards::{self, Circumstances, Class, Lesson, Use};
use crate::score::{Change, Kill, MOST_DEATHS, POINTS_PER_XP, Rules, Species};
use crate::text::wording::commas;

pub(super) struct Adventurer<'a> {
    names: Names<'a>,
    rules: &'a Rules,
    /// The role's three letters.
    role: Option<&'static str>,
    is_orc: bool,
    known: HashSet<ItemType>,
    /// The awards that pay only once.
    done: HashSet<Kind>,
    photographed: HashSet<&'static str>,
    deaths: HashMap<&'static str, i64>,
}

/// One event, and the ways to state what it paid.
struct Turn<'a> {
    names: Names<'a>,
    event: &'a Spanned<Event>,
    kind: Kind,
}

impl Turn<'_> {
    fn name(&self) -> &'static str {
        self.kind.into()
    }

    fn needs<T>(&self, key: &str, value: Option<T>) -> Read<T> {
        let message = || format!("a `{}` event needs `{key}`", self.name());
        value.ok_or_else(|| self.names.fault(self.event.span(), message()))
    }

    fn species(&self) -> Read<&'static Species> {
        self.names.species(self.needs("species", self.event.get_ref().species.as_ref())?)
    }

    fn each(&self, points: i64) -> Award {
        let count = self.event.get_ref().count();
        self.told(&format!("{} x {}", commas(count), commas(points)), count * points)
    }

    fn told(&self, detail: &str, points: i64) -> Award {
        Award { what: format!("{}: {detail}", self.name()), points }
    }
}

impl<'a> Adventurer<'a> {
    pub(super) fn new(
        names: Names<'a>,
        role: Option<&'static str>,
        file: &File,
    ) -> Read<Adventurer<'a>> {
        let mut known: HashSet<ItemType> =
            file.known.iter().map(|name| names.item(name)).collect::<Read<_>>()?;
        known.extend(role.and_then(Role::from_name).into_iter().flat_map(awards::known_at_start));
        let is_orc = |race: &String| {
            ["orc", "orcish"].iter().any(|orc| race.trim().eq_ignore_ascii_case(orc))
        };
        Ok(Adventurer {
            names,
            rules: names.rules,
            role,
            is_orc: file.race.as_ref().is_some_and(is_orc),
            known,
            done: HashSet::default(),
            photographed: HashSet::default(),
            deaths: HashMap::default(),
        })
    }

    pub(super) fn undergo(&mut self, spanned: &Spanned<Event>) -> Read<Award> {
        let event = spanned.get_ref();
        let turn = Turn { names: self.names, event: spanned, kind: self.names.kind(&event.kind)? };
        if let Some(why) = self.why_unpaid(turn.kind) {
            return Ok(turn.told(&why, 0));
        }
        Ok(match turn.kind {
            _ if event.count() == 0 => turn.each(0),
            Kind::Kill => self.kill(&turn, event)?,
            Kind::Photo => self.photograph(&turn, event)?,
            Kind::Identify => self.identify(&turn, event)?,
            Kind::Amnesia | Kind::MindFlayer => self.forget(&turn, event)?,
            Kind::Novel | Kind::MinorConsultation | Kind::MajorConsultation => {
                self.once(&turn, event)?
            }
            Kind::Tripe if event.form.map_or(self.is_orc, |form| form != Form::Other) => {
                turn.told("pays no orc or carnivore", 0)
            }
            Kind::Tripe => turn.each(awards::TRIPE),
            Kind::SqueakyBoard => turn.each(awards::SQUEAKY_BOARD),
            Kind::Sink => turn.each(awards::SINK),
            Kind::Disarm => turn.each(awards::DISARM),
            Kind::DeadCat => turn.each(awards::DEAD_CAT),
            Kind::LiveCat => turn.each(awards::LIVE_CAT),
            Kind::NewLevel => {
                turn.each(POINTS_PER_XP * i64::from(turn.needs("difficulty", event.difficulty)?))
            }
            Kind::HealPet => turn.each(POINTS_PER_XP * i64::from(turn.needs("hp", event.hp)?)),
            Kind::GainLevel => turn.told("experience that comes free pays nothing", 0),
        })
    }

    fn why_unpaid(&self, kind: Kind) -> Option<String> {
        let (change, role) = kind.requires();
        if change.is_some_and(|change| !self.rules.has(change)) {
            return Some(format!("pays nothing in {}", self.rules.ruleset()));
        }
        let (needed, _) = role.zip(self.role).filter(|(needed, own)| needed.code() != *own)?;
        Some(format!("pays only a {needed}"))
    }

    fn victim(&self, species: &'static Species, event: &Event) -> Kill<'static> {
        let kill = Kill::new(species, event.level.map_or(species.level(), i64::from));
        let role = self.role.and_then(Role::from_name);
        Kill { ac: event.ac.map_or(kill.ac, i64::from), amphibious: event.amphibious, role, ..kill }
    }

    fn kill(&mut self, turn: &Turn<'_>, event: &Event) -> Read<Award> {
        let (species, count) = (turn.species()?, event.count());
        let kill = self.victim(species, event);
        let earlier = self.deaths.entry(species.name()).or_default();
        let at = |deaths: i64| {
            Kill { repeat: event.revived.then_some(deaths), deaths, ..kill }.points(self.rules)
        };
        // Once the game stops counting, every kill pays the same.
        let varying = count.min(MOST_DEATHS);
        let points = (1..=varying).map(|nth| at(*earlier + nth)).sum::<i64>()
            + (count - varying) * at(MOST_DEATHS);
        *earlier += count;
        Ok(turn.told(
            &format!("{} x {} of level {}", commas(count), species.name(), kill.level),
            points,
        ))
    }

    fn photograph(&mut self, turn: &Turn<'_>, event: &Event) -> Read<Award> {
        let species = turn.species()?;
        let is_first = self.photographed.insert(species.name());
        Ok(turn.told(
            species.name(),
            if is_first { self.victim(species, event).points(self.rules) } else { 0 },
        ))
    }

    fn once(&mut self, turn: &Turn<'_>, event: &Event) -> Read<Award> {
        let is_first = self.done.insert(turn.kind);
        let points = match turn.kind {
            _ if !is_first => return Ok(turn.told("only the first pays", 0)),
            Kind::Novel => awards::NOVEL,
            Kind::MinorConsultation => {
                awards::minor_consultation(self.done.contains(&Kind::MajorConsultation))
            }
            _ if event.underpaid => return Ok(turn.told("underpaid", 0)),
            _ => {
                let level = turn.needs("level", event.level)?.into();
                awards::major_consultation(level, self.done.contains(&Kind::MinorConsultation))
            }
        };
        Ok(Award { what: turn.name().to_owned(), points })
    }

    fn identify(&mut self, turn: &Turn<'_>, event: &Event) -> Read<Award> {
        let item @ (class, name) = self.names.item(turn.needs("item", event.item.as_ref())?)?;
        let how = event.by.as_ref().map_or(Ok(class.usual_use()), |by| self.names.way(by))?;
        let (remark, points) = match event.no_effect {
            true => (", to no effect", 0),
            false => self.learn(item, how, event.circumstances(), event.count()),
        };
        Ok(turn.told(&format!("{class} of {name} by {}{remark}", <&str>::from(how)), points))
    }

    /// A remark on using an item `times` times, and the points.
    fn learn(
        &mut self,
        item: ItemType,
        how: Use,
        state: Circumstances,
        times: i64,
    ) -> (&'static str, i64) {
        let (class, name) = item;
        let stays_unknown =
            class == Class::Wand && state.unseen && self.rules.has(Change::UnseenWandsStayUnknown);
        // Whoever lists one of these says that it identified the item.
        let is_stated = matches!(how, Use::ZapSelf | Use::Break | Use::Dip | Use::Watch);
        let lesson = class.lesson(name, how, state, self.rules);
        if self.known.contains(&item) {
            return (", already known", 0);
        }
        if !stays_unknown && (lesson != Lesson::None || is_stated) {
            self.known.insert(item);
        }
        match lesson {
            Lesson::Pays if stays_unknown => (", unseen", times * awards::IDENTIFICATION),
            Lesson::Pays => ("", awards::IDENTIFICATION),
            Lesson::Free | Lesson::None => (", which pays nothing", 0),
        }
    }

    fn forget(&mut self, turn: &Turn<'_>, event: &Event) -> Read<Award> {
        let names = event.forgets.iter().flatten();
        let items: Vec<ItemType> = names.map(|name| self.names.item(name)).collect::<Read<_>>()?;
        let keeps_all = self.rules.has(Change::DiscoveriesKept);
        let mut once = || {
            let erased = items.iter().filter(|item| !keeps_all && self.known.remove(item)).count();
            // The scroll identifies itself after the forgetting.
            let read = (turn.kind == Kind::Amnesia).then(|| {
                self.learn((Class::Scroll, "amnesia"), Use::Read, Circumstances::default(), 1).1
            });
            (erased, read.unwrap_or(0))
        };
        let (erased, first) = once();
        // Every later time is like the second.
        let later = if event.count() > 1 { (event.count() - 1) * once().1 } else { 0 };
        let detail = match keeps_all {
            true => format!("erases no discoveries in {}", self.rules.ruleset()),
            false => format!("{erased} forgotten"),
        };
        Ok(turn.told(&detail, first + later))
    }
}
