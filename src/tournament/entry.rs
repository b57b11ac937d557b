//! What a ranking remembers of a game. A whole `Game` is too large to keep for every win.

use std::hash::{BuildHasher, Hash};
use std::num::NonZeroU32;
use std::sync::Arc;

use foldhash::quality::FixedState;

use crate::audit::{Game, LowScore, Origin, Verdict};
use crate::game::{Conduct, Line, Named, Ruleset, Variant};

/// An `Option<i64>` in half the room. The least integer is kept as its neighbour.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Number(i64);

impl Number {
    const NONE: i64 = i64::MIN;

    fn of(value: Option<i64>) -> Number {
        Number(value.map_or(Number::NONE, |value| value.max(Number::NONE + 1)))
    }

    pub(crate) fn get(self) -> Option<i64> {
        (self.0 != Number::NONE).then_some(self.0)
    }
}

/// Where a game was played and under what, which most of a log's games share.
#[derive(Debug)]
struct Setting {
    source: String,
    origin: Option<Arc<Origin>>,
    variant: Option<Named<Variant>>,
    version: Option<String>,
    ruleset: Option<Ruleset>,
}

impl Setting {
    fn is_of(&self, game: &Game<&str>) -> bool {
        self.version.as_deref() == game.fields.version
            && self.variant.as_ref().map(Named::borrowed) == game.variant
            && self.ruleset == game.ruleset
            && self.source == game.source
            && self.origin == game.origin
    }
}

/// One game in a ranking.
#[derive(Debug)]
pub(crate) struct Entry {
    setting: Arc<Setting>,
    pub name: Option<Box<str>>,
    pub points: Number,
    pub turns: Number,
    pub excess: Number,
    pub endtime: Number,
    // These only say where the game and its dumplog are.
    line: Number,
    starttime: Number,
    birthdate: Number,
    deathdate: Number,
    uid: Number,
    /// The `dumplog` field that some variants log, key and all.
    dumplog_field: Option<Box<str>>,
    pub depth: Option<i16>,
    /// The low bits of these two, which hold every conduct that is counted.
    pub conduct: Option<u32>,
    achieve: u16,
    /// The typical score, if the claimed one is unusual beside it.
    typical: Option<NonZeroU32>,
    pub role: [u8; 3],
    pub multiplier: Option<f32>,
    pub low_score: Option<LowScore>,
    pub verdict: Verdict,
    pub has_dumplog: bool,
    pub reinstated: bool,
}

impl Entry {
    /// `None` for a nameless game, which belongs to nobody.
    pub(crate) fn player(&self) -> Option<&str> {
        self.name.as_deref().filter(|name| !name.is_empty())
    }

    /// How many times the typical score it claims, if that is unusual.
    pub(crate) fn unusual(&self) -> Option<f64> {
        Some(self.points.get()? as f64 / f64::from(self.typical?.get()))
    }

    pub(crate) fn minimum(&self) -> Option<i64> {
        self.points.get()?.checked_sub(self.excess.get()?)
    }

    pub(crate) fn variant(&self) -> Option<&str> {
        self.setting.variant.as_deref()
    }

    pub(crate) fn build(&self) -> Build<'_> {
        let Setting { variant, version, ruleset, .. } = &*self.setting;
        Build {
            variant: variant.as_ref().map(Named::borrowed),
            version: version.as_deref(),
            ruleset: *ruleset,
        }
    }

    /// From its start to its end by the clock, as tournaments time a game.
    pub(super) fn seconds(&self) -> Option<i64> {
        let start = self.starttime.get().filter(|&start| start > 0)?;
        self.endtime.get()?.checked_sub(start).filter(|&seconds| seconds > 0)
    }

    /// `None` if the log does not give them.
    pub(crate) fn conducts(&self) -> Option<Vec<&'static str>> {
        let Build { variant, version, .. } = self.build();
        let (conduct, achieve) = (Some(self.conduct?.into()), Some(self.achieve.into()));
        let line = Line { version, conduct, achieve, ..Line::default() };
        Some(Conduct::kept(&line, variant.and_then(|variant| variant.known())))
    }

    pub(crate) fn server(&self) -> Option<&str> {
        server(self.setting.origin.as_deref(), &self.setting.source, self.line.get())
    }

    /// Whether its verdict keeps it from a rank.
    pub(crate) fn is_barred(&self) -> bool {
        self.verdict == Verdict::Impossible && !self.reinstated
    }

    /// As much of the game as names its place and fills in a link to its dumplog.
    pub(crate) fn game(&self) -> Game<&str> {
        let fields = Line {
            name: self.name.as_deref(),
            version: self.setting.version.as_deref(),
            points: self.points.get(),
            starttime: self.starttime.get(),
            endtime: self.endtime.get(),
            birthdate: self.birthdate.get(),
            deathdate: self.deathdate.get(),
            uid: self.uid.get(),
            extra: self.dumplog_field.as_deref(),
            ..Line::default()
        };
        Game {
            source: &self.setting.source,
            line: self.line.get(),
            origin: self.setting.origin.clone(),
            variant: self.setting.variant.as_ref().map(Named::borrowed),
            verdict: self.verdict,
            fields,
            ..Game::default()
        }
    }
}

/// Makes entries, and lets them share their settings.
#[derive(Default)]
pub(crate) struct Entries {
    settings: Vec<Arc<Setting>>,
}

impl Entries {
    /// How far back to look for a setting. A log mixes only a few versions at a time.
    const RECENT: usize = 32;

    pub(crate) fn of(&mut self, game: &Game<&str>) -> Arc<Entry> {
        let (line, figures) = (&game.fields, &game.figures);
        let role = line.role.and_then(|role| role.as_bytes().first_chunk().copied());
        let typical = game.unusual_ratio().and(figures.usual());
        Arc::new(Entry {
            setting: self.setting(game),
            name: line.name.map(Box::from),
            points: Number::of(line.points),
            turns: Number::of(line.turns),
            excess: Number::of(figures.excess),
            endtime: Number::of(line.endtime),
            line: Number::of(game.line),
            starttime: Number::of(line.starttime),
            birthdate: Number::of(line.birthdate),
            deathdate: Number::of(line.deathdate),
            uid: Number::of(line.uid),
            dumplog_field: line.extra_field("dumplog").map(|file| format!("dumplog={file}").into()),
            depth: figures.depth.and_then(|depth| depth.try_into().ok()),
            conduct: line.conduct.map(|bits| bits as u32),
            achieve: line.achieve.unwrap_or(0) as u16,
            typical: typical
                .and_then(|typical| NonZeroU32::new(typical.clamp(1, u32::MAX.into()) as u32)),
            role: role.unwrap_or_default(),
            multiplier: figures.multiplier.map(|factor| factor as f32),
            low_score: game.low_score,
            verdict: game.verdict,
            has_dumplog: game.dumplog().is_some(),
            reinstated: game.reinstated,
        })
    }

    fn setting(&mut self, game: &Game<&str>) -> Arc<Setting> {
        let mut recent = self.settings.iter().rev().take(Entries::RECENT);
        if let Some(setting) = recent.find(|setting| setting.is_of(game)) {
            return Arc::clone(setting);
        }
        let setting = Arc::new(Setting {
            source: game.source.to_owned(),
            origin: game.origin.clone(),
            variant: game.variant.map(|variant| variant.map(|&name| name.to_owned())),
            version: game.fields.version.map(str::to_owned),
            ruleset: game.ruleset,
        });
        self.settings.push(Arc::clone(&setting));
        setting
    }
}

/// The game and version that were played.
#[derive(Clone, Copy)]
pub(crate) struct Build<'a> {
    pub variant: Option<Named<Variant, &'a str>>,
    version: Option<&'a str>,
    ruleset: Option<Ruleset>,
}

impl<'a> Build<'a> {
    pub(super) fn of(game: &Game<&'a str>) -> Build<'a> {
        Build { variant: game.variant, version: game.fields.version, ruleset: game.ruleset }
    }

    /// Which NetHack it is: 3.4.3, 3.6 and so on. Other variants are not told apart by version.
    pub(super) fn release(self) -> Option<&'a str> {
        self.variant.filter(|&variant| variant == Named::Known(Variant::NetHack))?;
        let series =
            |version: &'a str| version.rsplit_once('.').map_or(version, |(series, _)| series);
        self.ruleset.map(<&str>::from).or(self.version.map(series))
    }
}

/// With the same keys in every batch.
pub(super) fn hash(value: impl Hash) -> u64 {
    FixedState::default().hash_one(value)
}

impl Game<&str> {
    /// Tells its row from the others. An entry's game gives the same.
    pub(crate) fn row(&self) -> u64 {
        hash((self.source, self.line, self.fields.name, self.fields.starttime))
    }
}

/// A server is known by its name in a servers file, or else by its log. A line's own `server` field
/// is wrong in real logs, and a lone dumplog's file says nothing.
pub(super) fn server<'a>(
    origin: Option<&'a Origin>,
    source: &'a str,
    line: Option<i64>,
) -> Option<&'a str> {
    origin.map(|origin| origin.name.as_str()).or(line.map(|_| source))
}
