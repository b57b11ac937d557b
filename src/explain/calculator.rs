//! A score from facts that a player gives, for planning a run.

use serde::Serialize;

use super::events::Award;
use super::story::Story;
use super::terms::{depth_term, gold_term, item_sum, multiplier_term};
use super::{Play, Receipt, Term};
use crate::game::{Devotion, Ending, Role, Ruleset, Span};
use crate::score::{Item, ItemKind, Multipliers, Rules, Score, Tally};
use crate::text::wording::{commas, unknown};

/// The facts, as a player types them.
pub(crate) struct Form<'a> {
    pub ruleset: Ruleset,
    /// A name or three letters.
    pub role: Option<&'a str>,
    pub ending: Ending,
    pub depth: i64,
    /// Besides the points of `play`.
    pub in_play: i64,
    pub play: Play,
    pub gold: i64,
    pub start_gold: i64,
    pub devotion: Devotion,
    pub future_lost: bool,
    /// Each `NAME` or `NAME=COUNT`.
    pub items: &'a [String],
    pub pet_hp: i64,
}

/// It serialises as `score` prints it.
#[derive(Serialize)]
pub(crate) struct Calculation {
    #[serde(flatten)]
    pub score: Score,
    ruleset: Ruleset,
    ending: Ending,
    running_score: i64,
    beginner: bool,
    terms: Vec<Term>,
    pub events: Vec<Award>,
    /// Why no game can go so.
    pub warnings: Vec<String>,
    #[serde(skip)]
    pub receipt: Receipt,
}

/// Things that a hero carries, and how many of each.
pub(super) struct Pack(Vec<(Item, i64)>);

impl Form<'_> {
    /// The error names a role or an item that the game does not have.
    pub(crate) fn calculate(self) -> Result<Calculation, String> {
        let rules = Rules::new(self.ruleset);
        let named = self.role.map(|name| {
            rules.role_code(name).ok_or_else(|| unknown("role", name, rules.role_names()))
        });
        let role = named.transpose()?.or(self.play.role);
        let pack =
            Pack(self.items.iter().map(|text| item(text, &rules)).collect::<Result<_, _>>()?);
        let rules = role.map_or(rules, |role| rules.for_role(role));
        let pack = pack.scored_by(&rules);
        let tally = Tally {
            in_play: self.in_play.saturating_add(self.play.points()),
            gold: self.gold,
            start_gold: self.start_gold,
            devotion: self.devotion,
            future_lost: self.future_lost,
            valuables_points: pack.points(false),
            artifact_points: pack.points(true),
            pet_hp: self.pet_hp,
            ..Tally::new(self.ending, self.depth.max(1))
        };
        let source = match (self.play.awards.len(), self.in_play) {
            (0, _) => "as given".to_owned(),
            (_, 0) => "the events below".to_owned(),
            (_, given) => format!("{} as given + the events below", commas(given)),
        };
        let running_score = tally.running_score();
        let beginner = rules.is_beginner(role.and_then(Role::from_name), tally.in_play);
        let mut receipt = receipt(&tally, &rules, source, &pack);
        receipt.remarks.push(format!("The status line would show S:{running_score}."));
        receipt.remarks.push(format!(
            "The hero is {} a beginner.",
            if beginner { "still" } else { "no longer" }
        ));
        Ok(Calculation {
            score: tally.score(&rules),
            ruleset: self.ruleset,
            ending: self.ending,
            running_score,
            beginner,
            terms: receipt.terms.clone(),
            warnings: Story { tally: &tally, rules: &rules, role, pack: &pack }.faults(&self.play),
            events: self.play.awards,
            receipt,
        })
    }
}

fn item(text: &str, rules: &Rules) -> Result<(Item, i64), String> {
    let (name, count) = text.rsplit_once('=').unwrap_or((text, "1"));
    let Ok(count @ 0..) = count.trim().parse::<i64>() else {
        return Err(format!("item `{text}`: the count must be a whole number, 0 or more"));
    };
    match Item::find(name, rules) {
        Some(item) => Ok((item, count)),
        None if rules.book().items.is_none() => {
            Err(format!("the items of {} are not known", rules.book().title))
        }
        None => {
            let unknown = unknown("item", name, Item::all(rules).map(|item| item.name));
            Err(format!(
                "{unknown} (only gems, amulets and artifacts score: see `nhaudit tables items`)"
            ))
        }
    }
}

impl Pack {
    /// Without what scores nothing for this role.
    fn scored_by(mut self, rules: &Rules) -> Pack {
        self.0.retain(|(item, _)| Item::find(item.name, rules).is_some());
        self
    }

    pub(super) fn of_kind(
        &self,
        artifacts: bool,
    ) -> impl Iterator<Item = (&'static str, i64, i64)> {
        let chosen =
            self.0.iter().filter(move |(item, _)| (item.kind == ItemKind::Artifact) == artifacts);
        chosen.map(|(item, count)| (item.name, *count, item.points()))
    }

    fn points(&self, artifacts: bool) -> i64 {
        self.of_kind(artifacts)
            .map(|(_, count, each)| count.saturating_mul(each))
            .fold(0, i64::saturating_add)
    }

    pub(super) fn count(&self, name: &str) -> i64 {
        self.0
            .iter()
            .filter(|(item, _)| item.name == name)
            .fold(0, |sum, (_, count)| count.saturating_add(sum))
    }
}

/// `source` says where the in-play points came from.
fn receipt(tally: &Tally, rules: &Rules, source: String, pack: &Pack) -> Receipt {
    let (score, exactly) = (tally.score(rules), Span::exactly);
    let base = exactly(score.in_play) + exactly(score.gold_points) + exactly(score.depth_points);
    let mut terms = vec![
        Term::new("in play", exactly(score.in_play), source),
        gold_term(
            tally.ending,
            exactly(tally.gold),
            exactly(tally.start_gold),
            exactly(score.gold_points),
        ),
        depth_term(exactly(tally.depth), rules),
    ];
    if tally.ending == Ending::Ascended {
        terms.push(multiplier_term(Multipliers::only(score.multiplier), base, rules));
    }
    let mut remarks = Vec::new();
    if tally.ending.scores_possessions() {
        terms.extend([
            Term::new(
                "gems and amulets",
                exactly(score.valuables_points),
                item_sum(pack.of_kind(false)),
            ),
            Term::new("artifacts", exactly(score.artifact_points), item_sum(pack.of_kind(true))),
            Term::new("pets", exactly(score.pet_points), "their hit points".to_owned()),
        ]);
    } else if !pack.0.is_empty() || tally.pet_hp > 0 {
        remarks.push("Items and pets score only after an escape or ascension.".to_owned());
    }
    let deed = if tally.ending == Ending::Trickery { "was tricked" } else { tally.ending.into() };
    Receipt {
        title: format!("A hero who {deed}"),
        ruleset: Some(rules.ruleset()),
        points: Some(score.points),
        terms,
        remarks,
        ..Receipt::default()
    }
}
