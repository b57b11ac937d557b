use std::io::Write;
use std::path::PathBuf;

use anyhow::{Error, Result};
use clap::value_parser;
use strum::VariantArray;

use super::game::GameFlags;
use super::inputs::settings;
use super::output::Document;
use super::{Status, warn};
use crate::columns::{Cell, Table};
use crate::explain::Play;
use crate::explain::calculator::Form;
use crate::game::{Devotion, Ending};
use crate::report::{receipt, terminal};
use crate::score::{FinalState, Rules, whole_number};
use crate::text::wording::unknown;

const EXAMPLES: &str = "\
Examples:
  nhaudit score --ruleset 3.6 --ending ascended --depth 47 --alignment changed
  nhaudit score --ruleset 3.4.3 --ending escaped --depth 9 --gold 500 --item diamond=2 --item Sting
  nhaudit score --ruleset 5.0 --ending died --depth 5 --events events.toml --format json
  nhaudit score --variant evilhack --depth 41 --item 'gold amulet of ESP'
  nhaudit score --variant gnollhack --role monk --turns 40000 --difficulty master --conduct vegan,vegetarian
  nhaudit score --variant fourk --ending died --depth 12 --level 10 --species 40 --achievement sokoban";

/// Calculate a score from its facts
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    #[command(flatten)]
    game: GameFlags,
    /// ascended, escaped, quit, trickery or died
    #[arg(long, value_parser = |text: &str| one_of::<Ending>("ending", text), default_value = "ascended")]
    ending: Ending,
    /// The deepest level reached, the Quest included [default: 1, or the shallowest Sanctum in a win]
    #[arg(long, value_parser = value_parser!(i64).range(0..=127))]
    depth: Option<i64>,
    /// Points earned during play, besides those of --events
    #[arg(long, value_name = "POINTS", value_parser = count, default_value_t = 0)]
    in_play: i64,
    /// A TOML file of what happened during play
    #[arg(long, value_name = "FILE")]
    events: Option<PathBuf>,
    /// Gold carried at the end, in containers too
    #[arg(long, value_parser = count, default_value_t = 0)]
    gold: i64,
    /// Gold at the start [default: the least for the role]
    #[arg(long, value_name = "GOLD", value_parser = count)]
    start_gold: Option<i64>,
    /// original, restored (converted, and helmed back) or changed
    #[arg(long, value_parser = |text: &str| one_of::<Devotion>("alignment", text), default_value = "original")]
    alignment: Devotion,
    /// A gem, amulet or artifact carried. Repeatable
    #[arg(long, value_name = "NAME[=COUNT]")]
    item: Vec<String>,
    /// The hit points of all pets alongside
    #[arg(long, value_name = "HP", value_parser = count, default_value_t = 0)]
    pet_hp: i64,
    /// The role, which decides some events and who is a beginner
    #[arg(long)]
    role: Option<String>,
    /// dNetHack: the Anachrononaut did not save the future, so the win is not doubled
    #[arg(long)]
    future_lost: bool,
    #[command(flatten)]
    document: Document,
    #[command(flatten)]
    state: StateFlags,
}

#[derive(Clone, clap::Args)]
#[command(next_help_heading = "For GnollHack, NetHack4, FIQHack and Fourk")]
struct StateFlags {
    /// Turns played [default: 1, or 50,000 in a win]
    #[arg(long, value_parser = count)]
    turns: Option<i64>,
    /// GnollHack, Fourk: achievements, as `nhaudit tables awards` names them
    #[arg(long, value_name = "NAME,...", value_delimiter = ',')]
    achievement: Vec<String>,
    /// GnollHack, Fourk: the conducts kept
    #[arg(long, value_name = "NAME,...", value_delimiter = ',')]
    conduct: Vec<String>,
    /// GnollHack: standard, experienced, adept, veteran, expert, master or grand-master [default: expert]
    #[arg(long, value_name = "NAME", allow_negative_numbers = true)]
    difficulty: Option<String>,
    /// GnollHack: modern mode
    #[arg(long)]
    modern: bool,
    /// GnollHack: the deaths in modern mode, without those that life saving averted
    #[arg(long, value_name = "N", value_parser = count)]
    deaths: Option<i64>,
    /// GnollHack: the hero converted at an altar, and did not only wear a helm
    #[arg(long)]
    converted: bool,
    /// GnollHack: the points for the role's spoils, which `nhaudit tables items` lists
    #[arg(long, value_name = "POINTS", value_parser = count)]
    role_points: Option<i64>,
    /// The other three: the experience level [default: 1]
    #[arg(long, value_parser = value_parser!(i64).range(1..=30))]
    level: Option<i64>,
    /// The other three: the Sanctum's depth [default: the shallowest that fits]
    #[arg(long, value_name = "DEPTH", value_parser = value_parser!(i64).range(2..=127))]
    sanctum: Option<i64>,
    /// The other three: how many species had a death
    #[arg(long, value_name = "N", value_parser = count)]
    species: Option<i64>,
    /// The other three: how many types of object were identified in play
    #[arg(long, value_name = "N", value_parser = count)]
    discoveries: Option<i64>,
    /// NetHack4, FIQHack: how many types were unknown at the start, which is about 300
    #[arg(long, value_name = "N", value_parser = count)]
    discoverable: Option<i64>,
    /// Fourk: challenge mode
    #[arg(long)]
    challenge: bool,
}

impl From<StateFlags> for FinalState {
    fn from(flags: StateFlags) -> FinalState {
        FinalState {
            level: flags.level,
            turns: flags.turns,
            sanctum: flags.sanctum,
            discoveries: flags.discoveries,
            discoverable: flags.discoverable,
            species: flags.species,
            achievement: flags.achievement,
            conduct: flags.conduct,
            challenge: flags.challenge,
            difficulty: flags.difficulty,
            modern: flags.modern,
            deaths: flags.deaths,
            converted: flags.converted,
            role_points: flags.role_points,
        }
    }
}

fn count(text: &str) -> Result<i64, &'static str> {
    whole_number(text).filter(|&count| count >= 0).ok_or("it must be a whole number, 0 or more")
}

fn one_of<T: std::str::FromStr + VariantArray + Copy + Into<&'static str>>(
    what: &str,
    text: &str,
) -> Result<T, String> {
    text.parse().map_err(|_| unknown(what, text, T::VARIANTS.iter().map(|&known| known.into())))
}

pub(super) fn run(args: &Args) -> Result<Status> {
    let (ruleset, role) = (args.game.ruleset()?, args.role.as_deref());
    let read = |text: &str| Play::from_toml(text, &Rules::new(ruleset), role);
    let form = Form {
        ruleset,
        role,
        ending: args.ending,
        depth: args.depth,
        in_play: args.in_play,
        play: args
            .events
            .as_ref()
            .map(|path| settings(path, read))
            .transpose()?
            .unwrap_or_default(),
        gold: args.gold,
        start_gold: args.start_gold,
        devotion: args.alignment,
        future_lost: args.future_lost,
        items: &args.item,
        pet_hp: args.pet_hp,
        state: args.state.clone().into(),
    };
    let calculation = form.calculate().map_err(Error::msg)?;
    calculation.sum.warnings.iter().for_each(warn);
    args.document.print(&calculation, |out| {
        receipt::print(out, &calculation.receipt)?;
        if calculation.sum.events.is_empty() {
            return Ok(());
        }
        writeln!(out)?;
        let rows = calculation
            .sum
            .events
            .iter()
            .map(|award| vec![Cell::Int(award.points), Cell::text(&award.what)]);
        terminal::table(out, &Table::new(&["points", "event"], rows), true)
    })?;
    Ok(Status::Clean)
}
