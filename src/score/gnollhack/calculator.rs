//! A GnollHack score from the facts that a player types.

use super::edition::{ACHIEVEMENTS, CONDUCTS, Edition};
use super::inputs::Inputs;
use super::spoils::Spoils;
use super::terms;
use crate::game::scoresheet::{Bits, TermsOfPlay};
use crate::game::{Achievement, Devotion, Ending, Role, Span};
use crate::score::{Form, Rules, Sum};
use crate::text::wording::{range, unknown};

#[rustfmt::skip]
const FLAGS: [&str; 9] = [
    "alignment", "converted", "turns", "achievement", "conduct", "difficulty", "modern", "deaths",
    "role-points",
];

/// No game is won without these: the six steps to the Amulet, a temple, the Planes and the win.
pub(super) const OF_EVERY_WIN: u64 = 0b11_1111 | 1 << 8 | 1 << 19 | 0b11 << 26;

/// A hero with nothing to show, at expert difficulty in classic mode.
pub(super) fn plain(role: Role, depth: i64, turns: i64) -> Inputs {
    Inputs {
        edition: Edition::RECORDED,
        role,
        play: TermsOfPlay { difficulty: 0, is_modern: false, is_scoring: true },
        turns,
        achieve: 0,
        conduct: Bits::default(),
        depth: Span::exactly(depth),
        penalties: Span::ZERO,
        codex: Span::ZERO,
        deaths: Span::ZERO,
        spoils: Spoils::exactly(0),
    }
}

pub(super) fn calculate(form: &Form<'_>, rules: &Rules) -> Result<Sum, String> {
    form.refuse_all_but(&FLAGS, rules)?;
    let (mut sum, state) = (Sum::default(), &form.state);
    let role = form.role_code(rules)?.and_then(Role::from_name).unwrap_or_else(|| {
        sum.remarks.push("The hero is taken to be a Valkyrie.".to_owned());
        Role::Valkyrie
    });
    let depth = form.depth.unwrap_or_else(|| form.default_depth(rules, &mut sum.remarks)).max(1);
    let is_win = form.ending == Ending::Ascended;
    let mut inputs = plain(role, depth, if is_win { form.turns(&mut sum.remarks) } else { 1 });
    inputs.achieve = Form::bits("achievement", &state.achievement, &ACHIEVEMENTS.map(|row| row.0))?;
    inputs.achieve &= !Achievement::Ascended.bit();
    inputs.achieve |= if is_win { OF_EVERY_WIN } else { 0 };
    inputs.conduct =
        Bits::exactly(Form::bits("conduct", &state.conduct, &CONDUCTS.map(|row| row.0))?);
    let converted = state.converted || form.devotion == Devotion::Restored;
    inputs.penalties =
        Span::exactly(i64::from(converted) + i64::from(form.devotion == Devotion::Changed));
    if let Some(name) = state.difficulty.as_deref() {
        inputs.play.difficulty = difficulty(name)?;
    }
    inputs.play.is_modern = state.modern || state.deaths.is_some();
    inputs.deaths = Span::exactly(state.deaths.unwrap_or(0));
    let (points, any) = (state.role_points.unwrap_or(0), Spoils::any(role, inputs.edition));
    inputs.spoils = Spoils::exactly(points);
    if points % any.step != 0 || points > 0 && any.range == Span::ZERO {
        sum.warnings.push(format!(
            "no {role}'s spoils come to --role-points {points}: see `nhaudit tables items`"
        ));
    }
    let sanctum = rules.book().dungeon.map_or(Span::at_least(1), |dungeon| dungeon.sanctum);
    if depth > sanctum.max || is_win && depth < sanctum.min {
        sum.warnings.push(format!(
            "the Sanctum lies at depth {}; no level is deeper, and every win reaches it",
            range(sanctum)
        ));
    }
    let choices = inputs.extremes();
    Ok(Sum { points: inputs.score(&choices[0]), terms: terms::of(&inputs, choices).into(), ..sum })
}

/// By its name, or by its number in the xlogfile.
fn difficulty(name: &str) -> Result<i64, String> {
    let all = TermsOfPlay::DIFFICULTIES.into_iter().zip(TermsOfPlay::EASIEST..);
    let is_named = |&(known, number): &(&str, i64)| {
        known.eq_ignore_ascii_case(&name.replace('-', " ")) || name.parse() == Ok(number)
    };
    let found = all.into_iter().find(is_named).map(|(_, number)| number);
    found.ok_or_else(|| unknown("difficulty", name, TermsOfPlay::DIFFICULTIES))
}
