//! In-play points from a list of what happened, as `score --events` reads it.

use foldhash::HashSet;
use serde::{Deserialize, Serialize};
use strum::{EnumString, IntoStaticStr, VariantArray};
use toml::Spanned;

use crate::game::Role;
use crate::score::awards::{self, Class, Use};
use crate::score::{Change, Kill, POINTS_PER_XP, Rules, Species};
use crate::settings::{self, SettingsError};
use crate::text::wording::{commas, unknown};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(rename = "format")]
    _format: Option<i64>,
    role: Option<Spanned<String>>,
    #[serde(default, alias = "events")]
    event: Vec<Spanned<Event>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Event {
    #[serde(alias = "type")]
    kind: Spanned<String>,
    count: Option<u32>,
    species: Option<Spanned<String>>,
    level: Option<u8>,
    ac: Option<i8>,
    #[serde(default)]
    revived: bool,
    #[serde(default)]
    amphibious: bool,
    item: Option<Spanned<String>>,
    by: Option<Spanned<String>>,
    #[serde(default)]
    unseen: bool,
    #[serde(default)]
    underpaid: bool,
    forgets: Option<Vec<Spanned<String>>>,
    difficulty: Option<u8>,
    hp: Option<u16>,
}

#[derive(Clone, Copy, PartialEq, Eq, EnumString, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
enum Kind {
    Kill,
    Identify,
    Amnesia,
    MindFlayer,
    SqueakyBoard,
    Tripe,
    Sink,
    Novel,
    MinorConsultation,
    MajorConsultation,
    Disarm,
    NewLevel,
    Photo,
    HealPet,
    DeadCat,
    LiveCat,
}

/// What one event paid.
#[derive(Debug, Serialize)]
pub(crate) struct Award {
    pub what: String,
    pub points: i64,
}

/// What happened in a game, and what each event paid.
#[derive(Debug)]
pub struct Play {
    pub(crate) role: Option<Role>,
    pub(crate) awards: Vec<Award>,
}

impl Play {
    /// Reads an events file, as docs/scoring.md describes it. `role` wins over the file's.
    pub fn from_toml(text: &str, rules: &Rules, role: Option<Role>) -> Result<Play, SettingsError> {
        let file: File = settings::read(text)?;
        let named = file.role.as_ref().map(|name| {
            let roles = Role::VARIANTS.iter().map(<&str>::from);
            Role::from_name(name.get_ref()).ok_or_else(|| {
                SettingsError::at(text, name.span(), unknown("role", name.get_ref(), roles))
            })
        });
        let mut hero = Hero {
            text,
            rules,
            role: role.or(named.transpose()?),
            known: HashSet::default(),
            done: HashSet::default(),
            deaths: Default::default(),
        };
        let awards =
            file.event.iter().map(|event| hero.undergo(event)).collect::<Result<_, _>>()?;
        Ok(Play { role: hero.role, awards })
    }
}

struct Hero<'a> {
    text: &'a str,
    rules: &'a Rules,
    role: Option<Role>,
    known: HashSet<(Class, &'static str)>,
    /// Awards that pay once: the novel, the consultations, and each species' photo.
    done: HashSet<&'static str>,
    deaths: foldhash::HashMap<&'static str, i64>,
}

type Read<T> = Result<T, SettingsError>;

impl Hero<'_> {
    fn undergo(&mut self, spanned: &Spanned<Event>) -> Read<Award> {
        let (text, event) = (self.text, spanned.get_ref());
        let kind = self.kind(&event.kind)?;
        let name: &'static str = kind.into();
        let count = i64::from(event.count.unwrap_or(1));
        let needs = |key: &str| {
            SettingsError::at(text, spanned.span(), format!("a `{name}` event needs `{key}`"))
        };
        let times = |each: i64| Award {
            what: format!("{name}: {} x {}", commas(count), commas(each)),
            points: each * count,
        };
        let nothing = |why: &str| Award { what: format!("{name}: {why}"), points: 0 };
        let (change, role) = match kind {
            Kind::Novel => (Some(Change::NovelsAndTaming), None),
            Kind::Disarm => (Some(Change::DisarmingPays), None),
            Kind::NewLevel | Kind::Photo => (Some(Change::TouristExperience), Some(Role::Tourist)),
            Kind::HealPet => (Some(Change::HealerExperience), Some(Role::Healer)),
            Kind::DeadCat => (Some(Change::DeadCatPays), None),
            Kind::LiveCat => (Some(Change::LiveCatPays), None),
            _ => (None, None),
        };
        if change.is_some_and(|change| !self.rules.has(change)) {
            return Ok(nothing(&format!("pays nothing in {}", self.rules.ruleset())));
        }
        if let Some((role, _)) = role.zip(self.role).filter(|(needed, own)| needed != own) {
            return Ok(nothing(&format!("pays only a {role}")));
        }
        let once = |points: i64| Award { what: name.to_owned(), points };
        let (had_minor, had_major) =
            (self.done.contains("minor-consultation"), self.done.contains("major-consultation"));
        Ok(match kind {
            _ if count == 0 => times(0),
            Kind::Kill => self.kill(
                self.species(event.species.as_ref().ok_or_else(|| needs("species"))?)?,
                event,
                count,
            ),
            Kind::Identify => {
                let (class, item) = self.item(event.item.as_ref().ok_or_else(|| needs("item"))?)?;
                let how = event
                    .by
                    .as_ref()
                    .map(|by| self.way(by))
                    .transpose()?
                    .unwrap_or(class.usual_use());
                self.identify(class, item, how, event.unseen.then_some(count))
            }
            Kind::Amnesia | Kind::MindFlayer => {
                let mut once = || -> Read<(String, i64)> {
                    let erased = self.forget(event.forgets.as_deref().unwrap_or_default())?;
                    // The scroll identifies itself after the forgetting.
                    let read = (kind == Kind::Amnesia)
                        .then(|| self.identify(Class::Scroll, "amnesia", Use::Read, None).points);
                    Ok((erased, read.unwrap_or(0)))
                };
                let (erased, first) = once()?;
                // Every later time is like the second.
                let later = if count > 1 { (count - 1) * once()?.1 } else { 0 };
                Award { what: format!("{name}: {erased}"), points: first + later }
            }
            Kind::SqueakyBoard => times(awards::SQUEAKY_BOARD),
            Kind::Tripe => times(awards::TRIPE),
            Kind::Sink => times(awards::SINK),
            Kind::Disarm => times(awards::DISARM),
            Kind::DeadCat => times(awards::DEAD_CAT),
            Kind::LiveCat => times(awards::LIVE_CAT),
            Kind::NewLevel => times(
                POINTS_PER_XP * i64::from(event.difficulty.ok_or_else(|| needs("difficulty"))?),
            ),
            Kind::HealPet => times(POINTS_PER_XP * i64::from(event.hp.ok_or_else(|| needs("hp"))?)),
            Kind::Photo => {
                let species =
                    self.species(event.species.as_ref().ok_or_else(|| needs("species"))?)?;
                let points = if self.done.insert(species.name()) {
                    victim(species, event, self.role).points(self.rules)
                } else {
                    0
                };
                Award { what: format!("photo: {}", species.name()), points }
            }
            Kind::Novel | Kind::MinorConsultation | Kind::MajorConsultation
                if !self.done.insert(name) =>
            {
                nothing("only the first pays")
            }
            Kind::Novel => once(awards::NOVEL),
            Kind::MinorConsultation => once(awards::minor_consultation(had_major)),
            Kind::MajorConsultation if event.underpaid => nothing("underpaid"),
            Kind::MajorConsultation => once(awards::major_consultation(
                event.level.ok_or_else(|| needs("level"))?.into(),
                had_minor,
            )),
        })
    }

    fn kill(&mut self, species: &'static Species, event: &Event, count: i64) -> Award {
        let deaths = self.deaths.entry(species.name()).or_default();
        let kill = victim(species, event, self.role);
        let at =
            |death: i64| Kill { repeat: event.revived.then_some(death), ..kill }.points(self.rules);
        // The game's count stops at 255, so every later kill pays the same.
        let varying = count.min(255);
        let points =
            (1..=varying).map(|nth| at(*deaths + nth)).sum::<i64>() + (count - varying) * at(255);
        *deaths += count;
        Award {
            what: format!("kill: {} x {} of level {}", commas(count), species.name(), kill.level),
            points,
        }
    }

    /// `unseen` is the number of zaps of a wand that a blind hero has never seen.
    fn identify(
        &mut self,
        class: Class,
        name: &'static str,
        how: Use,
        unseen: Option<i64>,
    ) -> Award {
        let pays = class.pays(name, how, self.rules)
            && (unseen.is_none() || class.pays_unseen(name, self.rules));

        let stays_unknown = unseen
            .filter(|_| class == Class::Wand && self.rules.has(Change::UnseenWandsStayUnknown));
        let (remark, times) = match stays_unknown {
            _ if self.known.contains(&(class, name)) => (", already known", 0),
            _ if !pays => (", which pays nothing", 0),
            Some(zaps) => (", unseen", zaps),
            None => ("", 1),
        };
        // A use that pays nothing mostly teaches nothing, so the type can still pay later.
        if stays_unknown.is_none()
            && (pays
                || matches!(how, Use::ZapSelf | Use::Break | Use::Dip | Use::Watch | Use::Identify))
        {
            self.known.insert((class, name));
        }
        Award {
            what: format!("identify: {class} of {name} by {}{remark}", <&str>::from(how)),
            points: times * awards::IDENTIFICATION,
        }
    }

    fn forget(&mut self, names: &[Spanned<String>]) -> Read<String> {
        let types = names.iter().map(|name| self.item(name)).collect::<Read<Vec<_>>>()?;
        if self.rules.has(Change::DiscoveriesKept) {
            return Ok(format!("erases no discoveries in {}", self.rules.ruleset()));
        }
        let erased = types.iter().filter(|one| self.known.remove(one)).count();
        Ok(format!("{erased} forgotten"))
    }

    fn look_up<T>(
        &self,
        what: &str,
        name: &Spanned<String>,
        found: Option<T>,
        known: impl FnOnce() -> Vec<String>,
    ) -> Read<T> {
        found.ok_or_else(|| {
            SettingsError::at(
                self.text,
                name.span(),
                unknown(what, name.get_ref(), known().iter().map(String::as_str)),
            )
        })
    }

    fn kind(&self, name: &Spanned<String>) -> Read<Kind> {
        let plain = name.get_ref().trim().to_lowercase().replace([' ', '_'], "-");
        let found = plain.parse().or_else(|_| plain.trim_end_matches('s').parse()).ok();
        self.look_up("event", name, found, || {
            Kind::VARIANTS.iter().map(|kind| <&str>::from(kind).to_owned()).collect()
        })
    }

    fn way(&self, name: &Spanned<String>) -> Read<Use> {
        self.look_up("use", name, name.get_ref().parse().ok(), || {
            Use::VARIANTS.iter().map(|how| <&str>::from(how).to_owned()).collect()
        })
    }

    fn species(&self, name: &Spanned<String>) -> Read<&'static Species> {
        let ruleset = self.rules.ruleset();
        let found = Species::find(name.get_ref(), ruleset);
        self.look_up("species", name, found, || {
            Species::all(ruleset).iter().map(|one| one.name().to_owned()).collect()
        })
    }

    fn item(&self, name: &Spanned<String>) -> Read<(Class, &'static str)> {
        let classes = [Class::Scroll, Class::Potion, Class::Wand];
        let all = || {
            classes.into_iter().flat_map(|class| {
                class.types(self.rules).into_iter().map(move |name| (class, name))
            })
        };
        let spelling = |(class, name): (Class, &str)| format!("{class} of {name}");
        let wanted = name.get_ref().trim().to_lowercase().replacen("s of ", " of ", 1);
        self.look_up("item", name, all().find(|&one| spelling(one) == wanted), || {
            all().map(spelling).collect()
        })
    }
}

fn victim(species: &'static Species, event: &Event, role: Option<Role>) -> Kill<'static> {
    let kill = Kill::new(species, event.level.map_or(species.level(), i64::from));
    Kill { ac: event.ac.map_or(kill.ac, i64::from), amphibious: event.amphibious, role, ..kill }
}
