//! The space-separated lines of `logfile` and `record`.

use nom::bytes::complete::{take_till1, take_while_m_n};
use nom::character::complete::{char, digit1, i64, satisfy, space1};
use nom::combinator::{recognize, rest};
use nom::multi::fill;
use nom::sequence::{separated_pair, terminated};
use nom::{IResult, Parser};

use crate::game::{Line, Role};
use strum::VariantArray;

type Parsed<'a, T> = IResult<&'a str, T, ()>;

pub(super) fn line(text: &str) -> Option<Line<&str>> {
    fields(text).ok().map(|(_, line)| line)
}

fn fields(input: &str) -> Parsed<'_, Line<&str>> {
    let version = recognize((digit1, char('.'), digit1, char('.'), digit1));
    let (input, version) = terminated(version, space1).parse(input)?;
    let mut numbers = [0; 10];
    let (input, ()) =
        fill(|input| terminated(i64, space1).parse(input), &mut numbers).parse(input)?;
    let [points, deathdnum, deathlev, maxlvl, hp, maxhp, deaths, deathdate, birthdate, uid] =
        numbers.map(Some);
    let (input, [role, race, gender, align]) = hero.or(hero_before_33).parse(input)?;
    let (input, (name, death)) =
        separated_pair(take_till1(|c| c == ','), char(','), rest).parse(input)?;
    if death.is_empty() {
        return Err(nom::Err::Error(()));
    }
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
        role,
        race,
        gender,
        align,
        name,
        death,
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
