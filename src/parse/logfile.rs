//! The space-separated lines of `logfile` and `record`.

use nom::branch::alt;
use nom::bytes::complete::{tag, take_till1, take_while_m_n};
use nom::character::complete::{char, digit1, i64, satisfy, space1};
use nom::combinator::{opt, recognize, rest};
use nom::multi::fill;
use nom::sequence::{separated_pair, terminated};
use nom::{IResult, Parser};
use strum::VariantArray;

use super::Damage;
use crate::game::{Line, Role};

type Parsed<'a, T> = IResult<&'a str, T, ()>;

/// What can stand before the version: a mail's `>`, or the NULs that a crash leaves.
const JUNK: [char; 4] = ['>', ' ', '\t', '\0'];

/// Whether a line, even one that cannot be read, starts as one of these does.
pub(crate) fn resembles_logfile(text: &str) -> bool {
    (version, space1, i64).parse(text.trim_start_matches(JUNK)).is_ok()
}

/// `None` if the text is no such line.
pub(super) fn line(text: &str) -> Option<Result<Line<&str>, Damage>> {
    let text = text.trim_start_matches(JUNK);
    let (_, line) = fields(text).ok()?;
    Some(if runs_together(text, &line) { Err(Damage::RunTogether) } else { Ok(line) })
}

/// Whether the text is the end of such a line: a hero's codes, a name and a death.
pub(super) fn is_end_of_line(text: &str) -> bool {
    const CODES: [&str; 6] =
        ["Mal Law ", "Mal Neu ", "Mal Cha ", "Fem Law ", "Fem Neu ", "Fem Cha "];
    text.split_once(',').is_some_and(|(before, _)| CODES.iter().any(|codes| before.contains(codes)))
}

/// Whether the line is the start of one game and the whole of the next.
fn runs_together(text: &str, line: &Line<&str>) -> bool {
    // A cut after the first digit makes 3.6.7 into 33.6.7.
    let is_doubled = matches!(text.as_bytes(), [a, b, b'.', ..] if a == b && *a != b'1');
    let holds_game = |text: &str| {
        let starts_game =
            |at: usize| (numbers, hero.or(hero_before_33)).parse(&text[at + 1..]).is_ok();
        let follows_digit = |at: &usize| text[..*at].ends_with(|c: char| c.is_ascii_digit());
        memchr::memchr_iter(b' ', text.as_bytes()).filter(follows_digit).any(starts_game)
    };
    // The name's end is the next game's comma if the cut came before this one's.
    is_doubled || [line.name, line.death].into_iter().flatten().any(holds_game)
}

/// The ten that every game writes, and the turns, which NitroHack's forks add with the ending.
fn numbers(input: &str) -> Parsed<'_, ([i64; 10], Option<i64>)> {
    let mut numbers = [0; 10];
    let (input, ()) =
        fill(|input| terminated(i64, space1).parse(input), &mut numbers).parse(input)?;
    let (input, turns) = opt(terminated(i64, (space1, digit1, space1))).parse(input)?;
    Ok((input, (numbers, turns)))
}

/// SLASH'EM adds the conducts to the death text.
fn split_conduct(death: &str) -> (&str, Option<u64>) {
    let digits = death.trim_end_matches(|c: char| c.is_ascii_digit());
    let conduct = death[digits.len()..].parse().ok();
    digits
        .strip_suffix(" Conduct=")
        .zip(conduct)
        .map_or((death, None), |(death, bits)| (death, Some(bits)))
}

fn version(input: &str) -> Parsed<'_, &str> {
    let game = opt(alt((tag("UNH-"), tag("DNH-"), tag("slth-"), tag("slex-"))));
    recognize((game, digit1, char('.'), digit1, char('.'), digit1)).parse(input)
}

fn fields(input: &str) -> Parsed<'_, Line<&str>> {
    let (input, (version, (numbers, turns))) =
        (terminated(version, space1), numbers).parse(input)?;
    let [points, deathdnum, deathlev, maxlvl, hp, maxhp, deaths, deathdate, birthdate, uid] =
        numbers.map(Some);
    let (input, [role, race, gender, align]) = hero.or(hero_before_33).parse(input)?;
    let (input, (name, death)) =
        separated_pair(take_till1(|c| c == ','), char(','), rest).parse(input)?;
    if death.is_empty() {
        return Err(nom::Err::Error(()));
    }
    let is_slashem = version.starts_with("0.0.") || version.starts_with("sl");
    let (death, conduct) = if is_slashem { split_conduct(death) } else { (death, None) };
    let (version, name, death) = (Some(version), Some(name), Some(death));
    let line = Line {
        version,
        points,
        deathdnum,
        deathlev,
        maxlvl,
        hp,
        maxhp,
        deaths,
        deathdate,
        birthdate,
        uid,
        turns,
        role,
        race,
        gender,
        align,
        name,
        death,
        conduct,
        ..Line::default()
    };
    Ok((input, line))
}

fn hero(input: &str) -> Parsed<'_, [Option<&str>; 4]> {
    let code = |input| {
        terminated(take_while_m_n(3, 3, |c: char| c.is_ascii_graphic()), space1)
            .map(Some)
            .parse(input)
    };
    let mut codes = [None; 4];
    let (input, ()) = fill(code, &mut codes).parse(input)?;
    Ok((input, codes))
}

/// Up to 3.2 there is one letter for the role and one for the gender. Elf was a role then.
fn hero_before_33(input: &str) -> Parsed<'_, [Option<&str>; 4]> {
    let letter = || satisfy(|c| c.is_ascii_uppercase());
    let (input, (role, gender)) = terminated((letter(), letter()), space1).parse(input)?;
    let role = match role {
        'E' => Some("Elf"),
        'R' => Some(Role::Rogue.code()),
        _ => Role::VARIANTS.iter().map(|known| known.code()).find(|code| code.starts_with(role)),
    };
    Ok((input, [role, None, Some(if gender == 'F' { "Fem" } else { "Mal" }), None]))
}
