use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, anyhow, bail};
use clap::value_parser;
use serde::Serialize;
use strum::VariantArray;

use super::Status;
use super::inputs::{ruleset, settings};
use super::output::Document;
use crate::explain::events::Award;
use crate::explain::{Play, Receipt, Term};
use crate::game::{Devotion, Ending, Role, Ruleset};
use crate::report::{receipt, terminal};
use crate::score::{Item, ItemKind, Rules, Score, Tally};
use crate::table::{Cell, Table};
use crate::text::wording::{commas, unknown};

const EXAMPLES: &str = "\
Examples:
  nhaudit score --ruleset 3.6 --ending ascended --depth 47 --alignment changed
  nhaudit score --ruleset 3.4.3 --ending escaped --depth 9 --gold 500 --item diamond=2 --item Sting
  nhaudit score --ruleset 5.0 --ending died --depth 5 --events events.toml --format json";

/// Calculate a score from its facts
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// 3.4.3, 3.6, 3.7 or 5.0
    #[arg(long, value_name = "R", value_parser = ruleset, default_value = "3.6")]
    ruleset: Ruleset,
    /// ascended, escaped, quit, trickery or died
    #[arg(long, value_parser = |text: &str| one_of::<Ending>("ending", text), default_value = "ascended")]
    ending: Ending,
    /// The deepest level reached, the Quest included
    #[arg(long, value_parser = value_parser!(i64).range(0..=127), default_value_t = 1)]
    depth: i64,
    /// Points earned during play, besides those of --events
    #[arg(long, value_name = "POINTS", value_parser = value_parser!(i64).range(0..), default_value_t = 0)]
    in_play: i64,
    /// A TOML file of what happened during play
    #[arg(long, value_name = "FILE")]
    events: Option<PathBuf>,
    /// Gold carried at the end, in containers too
    #[arg(long, value_parser = value_parser!(i64).range(0..), default_value_t = 0)]
    gold: i64,
    /// Gold at the start
    #[arg(long, value_name = "GOLD", value_parser = value_parser!(i64).range(0..), default_value_t = 0)]
    start_gold: i64,
    /// original, restored (converted, and helmed back) or changed
    #[arg(long, value_parser = |text: &str| one_of::<Devotion>("alignment", text), default_value = "original")]
    alignment: Devotion,
    /// A gem, amulet or artifact carried. Repeatable
    #[arg(long, value_name = "NAME[=COUNT]")]
    item: Vec<String>,
    /// The hit points of all pets alongside
    #[arg(long, value_name = "HP", value_parser = value_parser!(i64).range(0..), default_value_t = 0)]
    pet_hp: i64,
    /// The role, which decides some events and who is a beginner
    #[arg(long, value_parser = role)]
    role: Option<Role>,
    #[command(flatten)]
    document: Document,
}

fn one_of<T: std::str::FromStr + VariantArray + Copy + Into<&'static str>>(
    what: &str,
    text: &str,
) -> Result<T, String> {
    text.parse().map_err(|_| unknown(what, text, T::VARIANTS.iter().map(|&known| known.into())))
}

fn role(text: &str) -> Result<Role, String> {
    Role::from_name(text)
        .ok_or_else(|| unknown("role", text, Role::VARIANTS.iter().map(<&str>::from)))
}

#[derive(Serialize)]
struct Calculation<'a> {
    #[serde(flatten)]
    score: Score,
    ruleset: Ruleset,
    ending: Ending,
    running_score: i64,
    beginner: bool,
    terms: &'a [Term],
    events: &'a [Award],
}

pub(super) fn run(args: &Args) -> Result<Status> {
    let rules = Rules::new(args.ruleset);
    let items = args.item.iter().map(|text| item(text, &rules)).collect::<Result<Vec<_>>>()?;
    let play = args
        .events
        .as_ref()
        .map(|path| settings(path, |text| Play::from_toml(text, &rules, args.role)))
        .transpose()?;
    let (role, awards) = play.map_or((args.role, Vec::new()), |play| (play.role, play.awards));
    let worth = |artifacts: bool| {
        let chosen =
            items.iter().filter(|(item, _)| (item.kind == ItemKind::Artifact) == artifacts);
        chosen
            .map(|(item, count)| item.points().saturating_mul(*count))
            .fold(0, i64::saturating_add)
    };
    let tally = Tally {
        in_play: awards.iter().map(|award| award.points).fold(args.in_play, i64::saturating_add),
        gold: args.gold,
        start_gold: args.start_gold,
        devotion: args.alignment,
        valuables_points: worth(false),
        artifact_points: worth(true),
        pet_hp: args.pet_hp,
        ..Tally::new(args.ending, args.depth.max(1))
    };
    let source = match (awards.len(), args.in_play) {
        (0, _) => "as given".to_owned(),
        (_, 0) => "the events below".to_owned(),
        (_, given) => format!("{} as given + the events below", commas(given)),
    };
    let mut receipt = Receipt::calculated(&tally, &rules, source, &items);
    let (running_score, beginner) = (tally.running_score(), rules.is_beginner(role, tally.in_play));
    receipt.remarks.push(format!("The status line would show S:{running_score}."));
    receipt
        .remarks
        .push(format!("The hero is {} a beginner.", if beginner { "still" } else { "no longer" }));
    let (ruleset, ending) = (args.ruleset, args.ending);
    let calculation = Calculation {
        score: tally.score(&rules),
        ruleset,
        ending,
        running_score,
        beginner,
        terms: &receipt.terms,
        events: &awards,
    };
    args.document.print(&calculation, |out| {
        receipt::print(out, &receipt)?;
        if awards.is_empty() {
            return Ok(());
        }
        writeln!(out)?;
        let rows =
            awards.iter().map(|award| vec![Cell::Int(award.points), Cell::text(&award.what)]);
        terminal::table(out, &Table::new(&["points", "event"], rows), true)
    })?;
    Ok(Status::Clean)
}

fn item(text: &str, rules: &Rules) -> Result<(Item, i64)> {
    let (name, count) = text.rsplit_once('=').unwrap_or((text, "1"));
    let Ok(count @ 0..) = count.trim().parse::<i64>() else {
        bail!("--item {text}: the count must be a whole number, 0 or more")
    };
    let item = Item::find(name, rules).ok_or_else(|| {
        let unknown = unknown("item", name, Item::all(rules).map(|item| item.name));
        anyhow!(
            "--item: {unknown} Only gems, amulets and artifacts score: see `nhaudit tables items`"
        )
    })?;
    Ok((item, count))
}
