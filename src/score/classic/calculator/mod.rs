//! A score from facts that a player gives, for planning a run.

pub(super) mod events;
mod story;

use serde_json::{Value, json};

use super::terms::{depth_term, gold_term, item_sum, multiplier_term};
use super::{Multipliers, Scoring, Tally};
use crate::game::{Ending, Role, Span};
use crate::score::{Form, Item, ItemKind, Rules, Sum, Term};
use crate::text::wording::commas;
use story::Story;

const FLAGS: [&str; 8] =
    ["in-play", "events", "gold", "start-gold", "alignment", "future-lost", "item", "pet-hp"];

/// Things that a hero carries, and how many of each.
pub(super) struct Pack(Vec<(Item, i64)>);

pub(super) fn calculate(form: Form<'_>, rules: Scoring) -> Result<Sum, String> {
    form.refuse_all_but(&FLAGS, &rules)?;
    let role = form.role_code(&rules)?.or(form.play.role);
    let pack = Pack(form.pack(&rules)?);
    let rules = role.map_or(rules, |role| rules.for_role(role));
    let pack = pack.scored_by(&rules);
    let mut remarks = Vec::new();
    let depth = form.depth.unwrap_or_else(|| form.default_depth(&rules, &mut remarks));
    let tally = Tally {
        in_play: form.in_play.saturating_add(form.play.points()),
        gold: form.gold,
        start_gold: form.start_gold(&rules, &mut remarks),
        devotion: form.devotion,
        future_lost: form.future_lost,
        valuables_points: pack.points(false),
        artifact_points: pack.points(true),
        pet_hp: form.pet_hp,
        ..Tally::new(form.ending, depth.max(1))
    };
    let source = match (form.play.awards.len(), form.in_play) {
        (0, _) => "as given".to_owned(),
        (_, 0) => "the events below".to_owned(),
        (_, given) => format!("{} as given + the events below", commas(given)),
    };
    let running_score = tally.running_score();
    let beginner = rules.is_beginner(role.and_then(Role::from_name), tally.in_play);
    let (terms, on_terms) = itemise(&tally, &rules, source, &pack);
    remarks.extend(on_terms);
    remarks.push(format!("The status line would show S:{running_score}."));
    remarks
        .push(format!("The hero is {} a beginner.", if beginner { "still" } else { "no longer" }));
    let score = tally.score_by(&rules);
    let mut own = if let Value::Object(own) = json!(score) { own } else { Default::default() };
    own.remove("points");
    own.extend([
        ("running_score".into(), running_score.into()),
        ("beginner".into(), beginner.into()),
    ]);
    Ok(Sum {
        points: score.points,
        own,
        terms,
        warnings: Story { tally: &tally, rules: &rules, role, pack: &pack }.faults(&form.play),
        events: form.play.awards,
        remarks,
    })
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

/// The terms and the remarks on them. `source` says where the in-play points came from.
fn itemise(
    tally: &Tally,
    rules: &Scoring,
    source: String,
    pack: &Pack,
) -> (Vec<Term>, Vec<String>) {
    let (score, exactly) = (tally.score_by(rules), Span::exactly);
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
    (terms, remarks)
}
